package typo

import (
	"strings"

	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
)

// This file proposes corrections for what comes with text that is pasted from a chat, a web page or a word processor.

const oddSpaces = `\x{a0}\x{2002}\x{2003}\x{2007}\x{202f}\x{3000}`

var (
	// pastedStart matches a line's indentation, dash and key, up to where its value starts.
	pastedStart = lazy.Regexp(`^[ ` + oddSpaces + `]*(?:[-–—−•*][ ` + oddSpaces + `]+)?` +
		`(?:[^\s` + oddSpaces + `]+:(?:[ ` + oddSpaces + `]+|$))?`)
	pastedDash  = lazy.Regexp(`^( *)[–—−•*] `)
	oddSpace    = lazy.Regexp(`[` + oddSpaces + `]`)
	curlyQuotes = strings.NewReplacer("“", `"`, "”", `"`)
)

// pasted returns one typo for all the lines of a kind, since it is one accident and the text may need all corrections.
func (s *search) pasted() Typo {
	if s.triedPasted {
		return Typo{}
	}
	corrections := s.fences()
	if len(corrections) == 0 {
		corrections, s.triedPasted = s.pastedCharacters(), true
	}
	if len(corrections) == 0 {
		return Typo{}
	}
	return Typo{Corrections: corrections[:1], Repeats: corrections[1:]}
}

func (s *search) fences() (corrections []Correction) {
	if s.doc.Err == nil || !strings.Contains(s.doc.Text, "```") {
		return nil
	}
	for index, l := range s.lines().lines {
		if strings.HasPrefix(l.text, "```") {
			corrections = append(corrections, wholeLine(removeFence, index, l.text, ""))
		}
	}
	return corrections
}

func (s *search) pastedCharacters() (corrections []Correction) {
	if s.doc.Err == nil && grammar.PastedKey(s.doc) == nil {
		return nil
	}
	o := s.lines()
	for index, l := range o.lines {
		// The lines of a text belong to the author, unless they only look like that for lack of a plain space.
		owner := o.valueAround(index)
		if owner >= 0 && o.lines[owner].Key != "" && !pastedDash().MatchString(o.lines[owner].text) && s.doc.Format == document.YAML {
			continue
		}
		start := pastedStart().FindString(l.text)
		text := pastedDash().ReplaceAllString(oddSpace().ReplaceAllString(start, " "), "$1- ") + l.text[len(start):]
		if s.doc.Format == document.JSON && !strings.Contains(text, `"`) {
			text = curlyQuotes.Replace(text)
		}
		if text != l.text {
			corrections = append(corrections, wholeLine(replacePasted, index, l.text, text))
		}
	}
	return corrections
}

// wholeLine returns the correction that gives a line another text, which is indented at least as far.
func wholeLine(kind correctionKind, index int, old, text string) Correction {
	indent := len(old) - len(strings.TrimLeft(old, " "))
	return Correction{kind: kind, first: index, end: index + 1, old: old[indent:], text: text[indent:]}
}
