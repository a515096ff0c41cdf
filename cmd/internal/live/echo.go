package live

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

// convincingLength is how many letters and digits of a credential must appear in order for a text to be its echo.
const convincingLength = 12

// longestEscape is how many bytes may replace one character.
const longestEscape = 12

// echoFinder finds a credential by its letters and digits, in any letter case.
//
// Escaping leaves letters and digits alone, and puts something short that starts with punctuation in place of the other
// characters: \u002B, %252b, &plus; and _x002B_ all do. So the finder skips such gaps without reading them. Text that
// has no character as it was sent still has their numbers, so those are searched for in the same way.
type echoFinder struct {
	// starts are the places at which an echo can begin, by their character.
	starts [256][]echoStart
}

type echoStart struct {
	form   *form
	offset int
}

// form is one way to write a credential.
type form struct {
	// characters are its letters and digits, in lower case.
	characters []byte
	// punctuation counts the other characters in front of each of those.
	punctuation []int
	// needed is how many characters must match.
	needed int
}

func newEchoFinder(secrets []string) *echoFinder {
	f := &echoFinder{}
	for _, secret := range secrets {
		var decimal []byte
		for _, c := range []byte(secret) {
			decimal = strconv.AppendInt(decimal, int64(c), 10)
		}
		f.add(secret, convincingLength)
		f.add(hex.EncodeToString([]byte(secret)), 2*convincingLength)
		f.add(string(decimal), 3*convincingLength)
		// Base64 writes three bytes at a time, and the credential can start at any of them.
		for skipped := range 3 {
			f.add(base64.StdEncoding.EncodeToString([]byte(secret[skipped:][:(len(secret)-skipped)/3*3])), convincingLength)
		}
	}
	return f
}

func (f *echoFinder) add(written string, needed int) {
	const shortestForm, mostStarts = 6, 32
	added, punctuation := &form{}, 0
	for _, c := range []byte(written) {
		if !isAlphanumeric(c) {
			punctuation++
			continue
		}
		added.characters, added.punctuation = append(added.characters, c|0x20), append(added.punctuation, punctuation)
		punctuation = 0
	}
	length := len(added.characters)
	if length < shortestForm {
		return
	}
	added.needed = min(needed, length)
	// A server may echo only a part, so an echo can also start in the middle.
	for offset := 0; offset+added.needed <= length; offset += max(4, length/mostStarts) {
		first := added.characters[offset]
		f.starts[first] = append(f.starts[first], echoStart{added, offset})
	}
}

// next returns the first echo in a text, or an empty span.
func (f *echoFinder) next(text string) (start, end int) {
	longest := 0
	// A letter just before an echo can match by chance, so a later start with as many characters wins.
	for i := 0; i < len(text)-1 && (longest == 0 || i < min(end, start+longestEscape*2)); i++ {
		if !isAlphanumeric(text[i]) {
			continue
		}
		for _, s := range f.starts[text[i]|0x20] {
			if isAlphanumeric(text[i+1]) && text[i+1]|0x20 != s.form.characters[s.offset+1] {
				continue // nearly always, and much cheaper than follow
			}
			matched, matchEnd := s.form.follow(s.offset, text, i)
			if matched >= max(s.form.needed, longest) {
				start, end, longest = i, matchEnd, matched
			}
		}
	}
	return start, end
}

// follow matches as many characters as it can, from the form's character number offset at text[start].
func (f *form) follow(offset int, text string, start int) (matched, end int) {
	// A gap can have letters and digits of its own, so there can be several readings. These are their ends.
	var buffers [2][8]int
	ends, next := append(buffers[0][:0], start+1), buffers[1][:0]
	for matched = 1; offset+matched < len(f.characters); matched++ {
		next = next[:0]
		for _, end := range ends {
			next = f.appendMatches(next, offset+matched, text, end)
		}
		if len(next) == 0 {
			break
		}
		ends, next = next, ends
	}
	return matched, slices.Min(ends)
}

// appendMatches appends each place after the form's character number index, at text[from] or after a gap there.
func (f *form) appendMatches(ends []int, index int, text string, from int) []int {
	const mostReadings = 8
	last := from + longestEscape*(1+f.punctuation[index])
	sawAlphanumeric := false
	for i := from; i <= last && i < len(text) && len(ends) < mostReadings; i++ {
		if !isAlphanumeric(text[i]) {
			if sawAlphanumeric && strings.IndexByte(" \t\r\n", text[i]) >= 0 { // a word, and not an escape
				break
			}
			continue
		}
		if text[i]|0x20 == f.characters[index] && !slices.Contains(ends, i+1) {
			ends = append(ends, i+1)
		}
		if i == from { // a gap starts with punctuation
			break
		}
		sawAlphanumeric = true
	}
	return ends
}
