package mapper

import (
	"slices"
	"strings"
	"unicode"
)

// MaxNameLength is where a tool's name is cut, slug included.
const MaxNameLength = 128

// IsReserved reports whether name is that of a tool built into the gateway.
func IsReserved(name string) bool {
	return slices.Contains([]string{"echo", "calculator", "get_time"}, name)
}

// Sanitize lowercases text, turns each run of other characters than a-z and 0-9
// into one underscore, trims those from the ends, and cuts it to [MaxNameLength].
func Sanitize(text string) string {
	name := make([]byte, 0, min(len(text), MaxNameLength+2))
	gap := false
	for i := 0; i < len(text) && len(name) < MaxNameLength; i++ {
		c := text[i]
		if c >= 'A' && c <= 'Z' {
			c += 'a' - 'A'
		}
		if (c < 'a' || c > 'z') && (c < '0' || c > '9') {
			gap = len(name) > 0
			continue
		}
		if gap {
			name, gap = append(name, '_'), false
		}
		name = append(name, c)
	}
	return string(name[:min(len(name), MaxNameLength)])
}

func judgeName(op *Operation) {
	switch {
	case strings.ContainsFunc(op.NameBase, isForeignLetterOrDigit):
		op.Add(doubt(AmbiguousName, op.NameAt, NonASCIIName{op.NameBase}))
	case Sanitize(op.NameBase) == "":
		op.Add(doubt(AmbiguousName, op.NameAt, PunctuationName{op.NameBase}))
	}
	if IsReserved(op.Name) {
		op.Add(drop(ReservedName, op.NameAt, BuiltInName{op.Name}))
	}
}

func isForeignLetterOrDigit(r rune) bool {
	return r > unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}
