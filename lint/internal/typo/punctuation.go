package typo

import (
	"strings"
	"unicode/utf8"

	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
)

// This file proposes corrections that add a dash, a colon, a space, a bracket or quotes.

var (
	joinedValue = lazy.Regexp(`^(?:[\w$./-]+|"[^"]*"|'[^']*'):[^\s/]`)
	assignment  = lazy.Regexp(`^([\w$-]+)( *= *)[^\s=]`)
	joinedItem  = lazy.Regexp(`^-[^\s-]`)
	bareKey     = lazy.Regexp(`^(?:[\w$./{}-]+|"[^"]*"|'[^']*')(?: |$)`)
	// Prose has more words than a key and its value.
	keyWithoutColon = lazy.Regexp(`^\S+( +\S+)? *( #.*)?$`)
	// Chinese and Japanese input methods type this colon.
	keyWithWideColon = lazy.Regexp(`^([\w$./{}-]+|"[^"]*"|'[^']*')(\x{ff1a} ?)(.?)`)
)

// punctuation returns the ways to add what one line may lack: a dash, a colon, or the space after one of them.
func (o *outline) punctuation(index int) []Correction {
	l := o.lines[index]
	var found []Correction
	add := func(kind correctionKind, column int, text string, cost int) {
		found = append(found, Correction{kind: kind, first: index, end: index + 1, column: column - l.Indent, text: text, cost: cost})
	}
	content := l.text[l.Column:]
	if match := joinedValue().FindString(content); match != "" {
		_, size := utf8.DecodeLastRuneInString(match)
		add(addSpaceAfterColon, l.Column+len(match)-size, " ", 0)
	} else if match := assignment().FindStringSubmatch(content); match != nil {
		add(replaceEquals, l.Column+len(match[1]), ": ", 0)
		found[0].old = match[2]
	} else if match := bareKey().FindString(content); match != "" && l.Key == "" {
		cost := costUnusual
		if keyWithoutColon().MatchString(content) {
			cost = 0
		}
		add(addColon, l.Column+len(strings.TrimSuffix(match, " ")), ":", cost)
	} else if match := keyWithWideColon().FindStringSubmatch(content); match != nil {
		key, colon, text := match[1], match[2], ":"
		if match[3] != "" {
			text = ": "
		}
		add(replaceWideColon, l.Column+len(key), text, 0)
		found[0].old = colon
	}
	if joinedItem().MatchString(content) {
		add(addSpaceAfterDash, l.Column+1, " ", 0)
	}
	if !l.IsItem() {
		found = append(found, o.dashes(index)...)
	}
	return found
}

// dashes writes a "- " as wide as the nearest one.
func (o *outline) dashes(index int) []Correction {
	width := 2
	for _, parent := range o.withParents(o.lines[index].above) {
		if l := o.lines[parent]; l.IsItem() {
			width = max(width, l.Column-l.Indent)
			break
		}
	}
	found := []Correction{{kind: insertDash, first: index, end: index + 1, width: width, cost: costDash}}
	if o.lines[index].Indent >= width {
		found = append(found, Correction{kind: fillInDash, first: index, end: index + 1, width: width, cost: costDash})
	}
	return found
}

// closing returns the way to close the nearest bracket that a line leaves open although no line continues it.
// A parser may notice that many lines later.
func (o *outline) closing(shown int) []Correction {
	for index := shown; index >= 0; index = o.lines[index].above {
		l := o.lines[index]
		if l.Value == "" || l.valueEnd > index+1 {
			continue
		}
		value, _, _ := strings.Cut(l.Value, " #")
		for _, pair := range []string{"[]", "{}"} {
			if value[0] == pair[0] && strings.Count(value, pair[:1]) > strings.Count(value, pair[1:]) && o.valueAround(index) < 0 {
				column := l.ValueColumn + len(strings.TrimRight(value, " ")) - l.Indent
				return []Correction{{kind: addBracket, first: index, end: index + 1, column: column, text: pair[1:]}}
			}
		}
	}
	return nil
}

var afterValue = lazy.Regexp(`^(.*[\]}"'])(?:[,;]|[,;]? +//(.*))$`)

// lineEnd returns the way to remove the comma, or to change the // comment, that follows a closing bracket or quote.
func (o *outline) lineEnd(shown int) []Correction {
	l := o.lines[shown]
	match := afterValue().FindStringSubmatch(strings.TrimRight(l.text, " "))
	if match == nil || l.Key == "" && !l.IsItem() {
		return nil
	}
	text := match[1]
	if match[2] != "" {
		text += " #" + match[2]
	}
	corrected := l
	corrected.text = text
	if !isReadable([]line{corrected}) {
		return nil
	}
	return []Correction{wholeLine(cleanLineEnd, shown, l.text, text)}
}

// spacing returns the way to part a key from its value inside { }, where YAML reads "type:string" as one key.
func (s *search) spacing(m unexpectedEntry) []Correction {
	key, value, hasColon := strings.Cut(m.node.Text, ":")
	if m.kind != unknownKey || !hasColon || m.node.Style != document.Plain || m.parent.Get(m.node.Text).Kind != document.Null {
		return nil
	}
	if _, isKnown := m.place.Field(key); !isKnown {
		return nil
	}
	return []Correction{replacement(addSpaceAfterColon, s.doc.Span(m.node), m.node.Text, key+": "+value)}
}

func replacement(kind correctionKind, at document.Span, old, text string) Correction {
	number := at.Position().Line
	before := at.Source.Text[at.Source.Line(number).Start:at.Start]
	return Correction{kind: kind, first: number - 1, end: number, column: len(strings.TrimLeft(before, " ")), old: old, text: text}
}
