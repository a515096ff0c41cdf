package document

import "strings"

// The YAML library rejects control characters anywhere, but NSwag's reads them, and fails
// later on only some. So the library gets a stand-in for each, from a private use area.
// It counts columns in characters, so positions stay right.

const firstStandIn = 0x10FE00

func isRejectedByLibrary(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r >= 0x7F && r <= 0x9F && r != 0x85 || r == 0xFFFE || r == 0xFFFF
}

func isStandIn(r rune) bool { return r >= firstStandIn && r <= firstStandIn+0xFF }

// hideControls returns the text with stand-ins, and whether it has any.
func hideControls(text string) (string, bool) {
	if !strings.ContainsFunc(text, isRejectedByLibrary) || strings.ContainsFunc(text, isStandIn) {
		return text, false
	}
	return strings.Map(func(r rune) rune {
		if isRejectedByLibrary(r) {
			return firstStandIn + r&0xFF
		}
		return r
	}, text), true
}

func restoreControl(r rune) rune {
	switch {
	case !isStandIn(r):
		return r
	case r&0xFF >= 0xFE:
		return 0xFF00 + r&0xFF
	}
	return r & 0xFF
}
