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
	startsText := above.Key == "" && (above.IsItem() || f.doc.lineAbove(above).Value == "")
	switch {
	case here.Key != "" && f.offset >= here.valueAt:
		return f.errorAt(f.offset, "the value of "+wording.Quote(here.Key)+" contains a colon and a space, so it needs quotes",
			"put the value in quotes; if this is a second key, move it to its own line")
	case !here.HasPlainKey() || above.number == 0:
		return f.errorAt(f.offset, "unquoted text continues on this line, and contains a colon and a space",
			"put all of the text in quotes, or start it with >- after its key")
	case above.Key == "" && strings.HasSuffix(above.Value, fullWidthColon):
		return f.missingColon(above)
	case startsText && (!above.IsItem() || here.Indent == above.Column):
		return f.missingColon(above)
	}
	return f.misaligned(here)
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
	if f.offset > here.start+here.Column && here.Value != "" && f.offset > here.valueAt {
		return f.textAfterValue(here)
	}
	if here.Key == "" && !here.IsItem() {
		return f.notAnEntry(here)
	}
	return f.misaligned(here)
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
	word, _, _ := strings.Cut(line.Value, " ")
	key, afterColon, hasColon := strings.Cut(word, ":")
	beforeWide, _, hasWideColon := strings.Cut(line.Value, fullWidthColon)
	switch {
	case line.Key != "" || word == "":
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

// misaligned doesn't guess which line is wrong. In OpenAPI, package typo finds that out.
func (f yamlFailure) misaligned(here yamlLine) *SyntaxError {
	return f.errorAt(here.contentAt(), "the indentation of "+here.name()+" doesn't fit the lines above",
		"give entries on the same level the same indentation; the mistake may also be on an earlier line")
}

func (f yamlFailure) textAfterValue(here yamlLine) *SyntaxError {
	switch here.Value[0] {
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
		if strings.HasPrefix(above.Value, quote) && strings.Count(above.Value, quote) == 1 {
			return f.errorAt(above.valueAt, fmt.Sprintf("this quote is not closed, so the text continues to line %d", here.number),
				"add the closing quote at the end of the text")
		}
		if strings.Contains(above.Key+above.Value, quote) {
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
