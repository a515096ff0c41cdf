package document

import (
	"fmt"
	"strings"

	"xmcplint/mapper/wording"
)

// The library reports many different mistakes in indentation, colons and quotes with the
// same few messages, often a line too late. This file tells them apart by the lines around.

// unexpectedColon explains a ": " where no key can end.
func (f yamlFailure) unexpectedColon() *SyntaxError {
	here := f.doc.lineAt(f.offset)
	above := f.doc.lineAbove(here)
	if err := f.noBreakSpace(above, here); err != nil {
		return err
	}
	if err := f.quoteFromAbove(here); err != nil {
		return err
	}
	startsText := above.key == "" && (above.isItem() || f.doc.lineAbove(above).value == "")
	switch {
	case here.key != "" && f.offset >= here.valueAt:
		return f.errorAt(f.offset, "the value of "+wording.Quote(here.key)+" contains a colon and a space, so it needs quotes",
			"put the value in quotes; if this is a second key, move it to its own line")
	case !here.hasPlainKey() || above.number == 0:
		return f.errorAt(f.offset, "unquoted text continues on this line, and contains a colon and a space",
			"put all of the text in quotes, or start it with >- after its key")
	case above.key == "" && strings.HasSuffix(above.value, fullWidthColon):
		return f.missingColon(above)
	case startsText && (!above.isItem() || here.indent == above.column):
		return f.missingColon(above)
	case above.key == "" && !above.isItem():
		return f.errorAt(here.contentAt(), here.name()+" is indented as if it were part of the text above it",
			"indent it less; if it is part of the text, put all of the text in quotes")
	}
	return f.tooFarRight(here, above)
}

// unexpectedEntry explains a key, list item or text that fits into no open map or list.
func (f yamlFailure) unexpectedEntry() *SyntaxError {
	here := f.doc.lineAt(f.offset)
	if err := f.noBreakSpace(f.doc.lineAbove(here), here); err != nil {
		return err
	}
	if err := f.quoteFromAbove(here); err != nil {
		return err
	}
	if f.offset > here.start+here.column && here.value != "" && f.offset > here.valueAt {
		return f.textAfterValue(here)
	}
	deeper, outer := f.doc.levelsAround(here)
	switch isAligned := outer.line.number > 0 && outer.indent == here.indent; {
	case isAligned && here.isItem() && !outer.isList:
		return f.errorAt(here.contentAt(), "this list item is on the same level as "+onLine(outer),
			"indent it under the key that it belongs to, or add that key; a map can't have list items between its keys")
	case isAligned && here.key != "" && !here.isItem() && outer.isList:
		return f.errorAt(here.contentAt(), here.name()+" is on the same level as "+onLine(outer),
			`indent it more if it belongs to that item, or less if it follows the list; a new item starts with "- "`)
	case isAligned || deeper.line.number == 0 && outer.line.number == 0:
		return f.notAnEntry(here)
	case deeper.line.number == 0:
		return f.tooFarRight(here, outer.line)
	}
	return f.betweenLevels(here, deeper, outer)
}

// lineWithoutKey explains text in a map that no colon follows. The library notices it on the next line.
func (f yamlFailure) lineWithoutKey() *SyntaxError {
	line := f.doc.lineAt(f.opened)
	if err := f.noBreakSpace(line); err != nil {
		return err
	}
	return f.missingColon(line)
}

// Chinese and Japanese input methods type this colon.
const (
	fullWidthColon        = "\uff1a"
	fullWidthColonProblem = "this is a full-width colon (U+FF1A), not an ordinary colon"
)

func (f yamlFailure) missingColon(line yamlLine) *SyntaxError {
	word, _, _ := strings.Cut(line.value, " ")
	key, afterColon, hasColon := strings.Cut(word, ":")
	beforeWide, _, hasWideColon := strings.Cut(line.value, fullWidthColon)
	switch {
	case line.key != "" || word == "":
		return f.notAnEntry(line)
	case hasWideColon && !strings.ContainsAny(strings.TrimSpace(beforeWide), " :"):
		return f.errorAt(line.valueAt+len(beforeWide), fullWidthColonProblem,
			"replace it with : and a space; if this line continues the text above, indent it more")
	case hasColon && !strings.HasPrefix(afterColon, "//"):
		return f.errorAt(line.valueAt+len(key), "the colon after "+wording.Quote(key)+" has no space after it", "add the space")
	case word[0] == '-':
		return f.errorAt(line.valueAt, "the - of this list item has no space after it", "add the space")
	}
	return f.errorAt(line.valueAt, wording.Quote(word)+" is where a key belongs, but no colon follows it",
		"add the colon; if this line continues the text above, indent it more")
}

func (f yamlFailure) notAnEntry(line yamlLine) *SyntaxError {
	return f.errorAt(f.offset, "this is neither a key with a value nor a list item, or it doesn't fit the lines above",
		fmt.Sprintf("check the indentation, colons and quotes of line %d and the line above it", line.number))
}

func (f yamlFailure) tooFarRight(here, above yamlLine) *SyntaxError {
	other := level{above.column, false, above}
	if above.key == "" {
		other = level{above.indent, true, above}
	}
	return f.errorAt(here.contentAt(), here.name()+" is indented more than "+onLine(other)+", which already has a value",
		"give both the same indentation, or add the missing key that this line belongs to")
}

func (f yamlFailure) betweenLevels(here yamlLine, deeper, outer level) *SyntaxError {
	problem := fmt.Sprintf("%s is indented by %s, which matches no level above it",
		here.name(), wording.Count(here.indent, "space"))
	help := fmt.Sprintf("indent it by %d like %s", deeper.indent, onLine(deeper))
	if outer.line.number > 0 {
		help += fmt.Sprintf(", or by %d like %s", outer.indent, onLine(outer))
	}
	// Few people indent by an odd number on purpose.
	for _, other := range []level{deeper, outer} {
		if here.indent%2 == 0 && other.indent%2 == 1 {
			return f.errorAt(other.line.start+other.indent,
				fmt.Sprintf("%s is indented by %s, but %s on line %d by %d",
					other.name(), wording.Count(other.indent, "space"), here.name(), here.number, here.indent),
				"give entries on the same level the same indentation")
		}
	}
	return f.errorAt(here.contentAt(), problem, help+"; if this line is right, fix the one above")
}

func onLine(l level) string { return fmt.Sprintf("%s on line %d", l.name(), l.line.number) }

func (f yamlFailure) textAfterValue(here yamlLine) *SyntaxError {
	switch here.value[0] {
	case '\'':
		return f.errorAt(f.offset, "text follows the closing quote", "inside single quotes, write an apostrophe twice: ''")
	case '"':
		return f.errorAt(f.offset, "text follows the closing quote",
			`put all of the text inside the quotes, and write \" for a quote in it; no comma follows a value`)
	case '[', '{':
		return f.errorAt(f.offset, "text follows the closing bracket", "if the value is text, put all of it in quotes")
	}
	return f.notAnEntry(here)
}

// quoteFromAbove finds a quote that wasn't closed on its own line, and so ends at the first quote of this one.
func (f yamlFailure) quoteFromAbove(here yamlLine) *SyntaxError {
	before := f.doc.Text[here.start:max(f.offset, here.start)]
	first := strings.IndexAny(before, `"'`)
	if first < 0 {
		return nil
	}
	quote := before[first : first+1]
	for above := f.doc.lineAbove(here); above.number > 0; above = f.doc.lineAbove(above) {
		if strings.HasPrefix(above.value, quote) && strings.Count(above.value, quote) == 1 {
			return f.errorAt(above.valueAt, fmt.Sprintf("this quote is not closed, so the text continues to line %d", here.number),
				"add the closing quote at the end of the text")
		}
		if strings.Contains(above.key+above.value, quote) {
			break
		}
	}
	return nil
}

// noBreakSpace finds one in the indentation or after the colon, where text from a web page often has it.
func (f yamlFailure) noBreakSpace(lines ...yamlLine) *SyntaxError {
	for _, line := range lines {
		if line.number == 0 {
			continue
		}
		span := f.doc.Line(line.number)
		before, _, found := strings.Cut(f.doc.Text[span.Start:span.End], "\u00a0")
		word := strings.TrimLeft(before, " -")
		if found && (word == "" || strings.HasSuffix(word, ":") && !strings.Contains(word, " ")) {
			return f.errorAt(span.Start+len(before), "this is a no-break space (U+00A0), not an ordinary space",
				"replace it with an ordinary space")
		}
	}
	return nil
}
