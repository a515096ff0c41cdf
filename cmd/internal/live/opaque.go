package live

import (
	"iter"
	"strings"
	"sync"

	"xmcplint/mapper"
)

func isLetter(c byte) bool       { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }

// words yields the start and end of each run of letters, digits and the punctuation that keys and tokens have.
func words(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start := 0
		for i := 0; i <= len(text); i++ {
			if i < len(text) && (isAlphanumeric(text[i]) || strings.IndexByte("+/=_-.%", text[i]) >= 0) {
				continue
			}
			if i > start && !yield(start, i) {
				return
			}
			start = i + 1
		}
	}
}

// randomLength returns how much of a word looks random. Names, paths, GUIDs and numbers don't. Neither do hashes and
// trace ids, which are hexadecimal: [echoFinder] recognises a credential in that form.
func randomLength(word string) (length int) {
	const shortestRun = 8
	for run := range strings.FieldsFuncSeq(word, func(r rune) bool { return !isAlphanumeric(byte(r)) }) {
		if len(run) >= shortestRun && strings.Trim(run, "0123456789abcdefABCDEF") != "" && !looksLikeName(run) {
			length += len(run)
		}
	}
	return length
}

// looksLikeName reports whether letters and digits are in capitals only, or mostly in small letters with few numbers.
func looksLikeName(run string) bool {
	small, numbers := 0, 0
	for i := range len(run) {
		if run[i] >= 'a' {
			small++
		}
		if isDigit(run[i]) && (i == 0 || !isDigit(run[i-1])) {
			numbers++
		}
	}
	return numbers <= 2 && (small == 0 || small*10 >= len(run)*7)
}

// Allowing returns the secrets with an exception for the random-looking words that these tools have, such as the id in
// a link. The user wrote those, and removing them from a reply would show as a difference.
func (s Secrets) Allowing(tools []*mapper.Tool) Secrets {
	ours := sync.OnceValue(func() map[string]bool {
		found := map[string]bool{}
		withoutEscapes := strings.NewReplacer(`\\`, " ", `\n`, " ", `\r`, " ", `\t`, " ")
		for _, tool := range tools {
			text := tool.Name + " " + tool.Description + " "
			if tool.Input != nil {
				text += withoutEscapes.Replace(string(tool.Input.AppendJSON(nil)))
			}
			for start, end := range words(text) {
				if end-start >= s.opaqueLength {
					found[text[start:end]] = true
				}
			}
		}
		return found
	})
	s.isOurs = func(word string) bool { return ours()[word] }
	return s
}
