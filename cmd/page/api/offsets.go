package api

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// span counts UTF-16 code units, as JavaScript does.
type span struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// offsets has an entry for each character outside ASCII.
type offsets []wideCharacter

type wideCharacter struct {
	// end is the byte offset after it, and surplus is how many more bytes than code units the text has up to there.
	end, surplus int
}

func newOffsets(text string) offsets {
	var o offsets
	surplus := 0
	// The linter's offsets start after a byte-order mark, and the editor's before it.
	if rest, hasMark := strings.CutPrefix(text, "\uFEFF"); hasMark {
		o, text, surplus = offsets{{0, -1}}, rest, -1
	}
	for start, r := range text {
		if r >= utf8.RuneSelf {
			surplus += utf8.RuneLen(r) - utf16.RuneLen(r)
			o = append(o, wideCharacter{start + utf8.RuneLen(r), surplus})
		}
	}
	return o
}

func (o offsets) span(start, end int) span { return span{o.units(start), o.units(end)} }

func (o offsets) units(offset int) int {
	before := sort.Search(len(o), func(i int) bool { return o[i].end > offset })
	if before == 0 {
		return offset
	}
	return offset - o[before-1].surplus
}
