package typo

import (
	"slices"
	"strings"
	"unicode"

	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
)

// This file proposes corrections that add or change quotes.

// quoting returns the way to quote the key at which JSON can't be read, if that is a key.
func quoting(at document.Span) []Correction {
	key := document.UnquotedKey(at.Source.Text[at.Start:])
	if key == "" {
		return nil
	}
	return []Correction{replacement(addQuotes, at, key, `"`+key+`"`)}
}

var (
	doubleQuoted = lazy.Regexp(`"(?:[^"\\]|\\.)*"`)
	escape       = lazy.Regexp(`\\.`)
)

// backslashes returns the way to keep the backslashes of a text in double quotes, such as the pattern "^\d+$".
func backslashes(at document.Span, format document.Format) []Correction {
	line := at.Source.Line(at.Position().Line)
	if !strings.Contains(at.Source.Text[max(at.Start-1, line.Start):min(at.Start+1, line.End)], `\`) {
		return nil
	}
	for _, match := range doubleQuoted().FindAllStringIndex(at.Source.Text[line.Start:line.End], -1) {
		quoted := at.Source.Range(line.Start+match[0], line.Start+match[1])
		if at.Start < quoted.Start || at.Start >= quoted.End {
			continue
		}
		old := at.Source.Text[quoted.Start:quoted.End]
		meant := escape().ReplaceAllStringFunc(old[1:len(old)-1], func(pair string) string {
			if pair == `\\` || pair == `\"` {
				return pair[1:]
			}
			return pair
		})
		if format == document.JSON {
			return []Correction{replacement(keepBackslashes, quoted, old, string(document.AppendQuoted(nil, meant)))}
		}
		return []Correction{replacement(keepBackslashes, quoted, old, "'"+strings.ReplaceAll(meant, "'", "''")+"'")}
	}
	return nil
}

// quotedText returns the way to quote a text that has a colon, or that starts with a character such as " or [.
func (o *outline) quotedText(shown int) Typo {
	first := o.textAround(shown)
	if first < 0 {
		return Typo{}
	}
	var steps []Correction
	last := o.lines[first].valueEnd - 1
	for index := first; index <= last; index++ {
		l := o.lines[index]
		start, opening := l.Indent, ""
		switch {
		case index == first:
			start, opening = len(l.text)-len(strings.TrimLeft(l.text[l.ValueColumn:], " ")), "'"
		case l.IsBlank():
			continue
		case l.IsItem() || l.HasPlainKey() && unicode.IsLower(rune(l.Key[0])): // more likely a line that has slipped
			return Typo{}
		}
		value := strings.TrimRight(l.text[start:], " ")
		text := opening + strings.ReplaceAll(value, "'", "''")
		if index == last {
			text += "'"
		}
		if first == last && strings.ContainsAny(value[:1], `"'`) && strings.Count(value, value[:1]) == 1 {
			text = value + value[:1]
		} else if inner, isQuoted := betweenQuotes(value); isQuoted && first == last {
			text = "'" + strings.ReplaceAll(inner, "'", "''") + "'"
		}
		steps = append(steps, wholeLine(quoteText, index, l.text, l.text[:start]+text))
	}
	return Typo{Corrections: steps[:1], Repeats: steps[1:]}
}

var (
	withApostrophe = lazy.Regexp(`^'([^']*(?:\pL'\pL|\\').*)'$`)
	withQuotation  = lazy.Regexp(`^"([^"]* "[^ ].*)"$`)
)

// betweenQuotes returns the text of 'it's' and "say "yes" now". The quotes of "a" or "b" are a part of the text.
// Markdown's backticks count as quotes too.
func betweenQuotes(value string) (string, bool) {
	if len(value) > 2 && value[0] == '`' && strings.IndexByte(value[1:], '`') == len(value)-2 {
		return value[1 : len(value)-1], true
	}
	if match := withApostrophe().FindStringSubmatch(value); match != nil {
		return strings.ReplaceAll(match[1], `\'`, "'"), true
	}
	if match := withQuotation().FindStringSubmatch(value); match != nil && !strings.Contains(value, `\`) {
		return match[1], true
	}
	return "", false
}

// textAround returns the line of the key whose text a syntax error is in, or -1. A parser may notice it a line later.
func (o *outline) textAround(shown int) int {
	for _, index := range []int{o.valueAround(shown), shown, o.lines[shown].above} {
		if index < 0 {
			continue
		}
		l := o.lines[index]
		isText := slices.Contains(proseKeys, l.Key) || l.Key == "pattern" || l.Key != "" && strings.HasSuffix(l.text, "`")
		if isText && !opens(l.YAMLLine) && !startsBlockText(l.YAMLLine) && !isReadable(o.lines[index:l.valueEnd]) {
			return index
		}
	}
	return -1
}

// isReadable reports whether the lines of one member can be read on their own.
func isReadable(lines []line) bool {
	texts := []string{strings.Repeat(" ", lines[0].Column) + lines[0].text[lines[0].Column:]}
	for _, l := range lines[1:] {
		texts = append(texts, l.text)
	}
	return document.ParseSource(document.SourceOf("", strings.Join(texts, "\n")), document.YAML).Err == nil
}
