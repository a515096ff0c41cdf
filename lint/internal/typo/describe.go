package typo

import (
	"fmt"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Lines returns the numbers of the first and the last line that the correction covers.
func (c Correction) Lines() (first, last int) { return c.first + 1, c.end }

// At returns where the mistake starts, in a text that has it. Earlier corrections may be missing from that text.
func (c Correction) At(source *document.Source) document.Span {
	span := source.Line(c.first + 1)
	text := source.Text[span.Start:span.End]
	l := document.ReadYAMLLine(text)
	start, length := l.Indent, l.ValueColumn-l.Indent
	switch {
	case c.old != "":
		start, length = l.Indent+c.column, len(c.old)
	case c.kind == expandTabs:
		length = 1
	case l.Key == "":
		length = len(text) - start
	default:
		length = len(strings.TrimRight(text[start:start+length], ": \t"))
	}
	return source.Range(min(span.Start+start, span.End), min(span.Start+start+length, span.End))
}

func (s *search) describe(c *Correction) {
	c.Key = c.old
	if c.kind != respell && c.kind != addQuotes {
		c.Key = s.lines().lines[c.first].Key
	}
	line := fmt.Sprintf("line %d", c.first+1)
	switch c.kind {
	case reindent:
		s.outline.describeShift(c)
	case expandTabs:
		c.Cause = "this line is indented with a tab"
		c.Advice = fmt.Sprintf("replace each tab at the start of %s with %s", c.linesName(), wording.Count(c.width, "space"))
	case fillInDash, insertDash:
		c.Cause, c.Advice = `a list item starts here, but its "- " is missing`, `start `+line+` with "- "`
	case respell:
		c.Cause = fmt.Sprintf("the key %s is a misspelling of %q", wording.Quote(c.old), c.text)
		c.Advice = fmt.Sprintf("rename %s to %q", wording.Quote(c.old), c.text)
	case addSpaceAfterColon:
		c.Cause, c.Advice = "the colon after this key has no space after it", "add a space after the colon on "+line
	case addSpaceAfterDash:
		c.Cause, c.Advice = "the - of this list item has no space after it", "add a space after the - on "+line
	case addColon:
		c.Cause, c.Advice = "this key has no colon after it", "add a colon after the key on "+line
	case replaceWideColon:
		c.Cause, c.Advice = "this is a full-width colon (U+FF1A), not an ordinary colon", "replace it with : and a space on "+line
	case replaceEquals:
		c.Cause, c.Advice = "YAML has a colon between a key and its value, and not =", "replace the = with a colon on "+line
	case cleanLineEnd:
		c.Cause = "YAML allows no comma, semicolon or // after this value"
		c.Advice = "remove it from the end of " + line + "; a comment starts with #"
	case addBracket:
		c.Cause, c.Advice = "the bracket on this line is not closed", "add "+c.text+" after the value on "+line
	case addQuotes:
		c.Cause, c.Advice = "the key "+wording.Quote(c.old)+" has no quotes", "put the key on "+line+" in double quotes"
	case quoteText:
		c.Cause, c.Advice = "YAML reads a character of this text as syntax", "put the text on "+line+" in quotes"
	case keepBackslashes:
		c.Cause = "inside double quotes a backslash starts an escape, and this one is not valid"
		c.Advice = "use single quotes on " + line
		if s.doc.Format == document.JSON {
			c.Advice = "write each backslash on " + line + " twice"
		}
	case replacePasted:
		c.Cause = "this line has a no-break space, a long dash, a bullet or a curly quote, which is not read as the plain character"
		c.Advice = "replace these with plain spaces, dashes and quotes"
	case removeFence:
		c.Cause, c.Advice = "this line is a Markdown code fence, and not a part of the document", "remove the lines that start with ```"
	}
}

func (c Correction) linesName() string {
	switch first, last := c.Lines(); last - first {
	case 0:
		return fmt.Sprintf("line %d", first)
	case 1:
		return fmt.Sprintf("lines %d and %d", first, last)
	default:
		return fmt.Sprintf("lines %d to %d", first, last)
	}
}

func (o *outline) describeShift(c *Correction) {
	l := o.lines[c.first]
	subject := "this line"
	if l.IsItem() {
		subject = "this list item"
	} else if l.HasPlainKey() {
		subject = "the key " + wording.Quote(l.Key)
	}
	if c.shift > 0 {
		c.Cause = subject + " is not indented enough"
		c.Advice = fmt.Sprintf("indent %s by %d more %s", c.linesName(), c.shift, wording.Plural(c.shift, "space", "spaces"))
	} else {
		c.Cause = subject + " is indented too far"
		c.Advice = fmt.Sprintf("remove %s from the start of %s", wording.Count(-c.shift, "space"), c.linesName())
	}
	for sibling := c.first; sibling >= 0 && sibling < c.end; sibling = o.sibling(sibling) {
		c.Entries++
	}
	moved := l.YAMLLine
	moved.Indent, moved.Column = l.Indent+c.shift, l.Column+c.shift
	c.Destination = "at the top level"
	for _, parent := range o.withParents(l.above) {
		if outer := o.lines[parent]; depth(outer.YAMLLine) < depth(moved) {
			c.Destination = fmt.Sprintf("inside the list item on line %d", parent+1)
			if outer.Key != "" && depth(moved) > 2*outer.Column {
				c.Destination = "inside " + wording.Quote(outer.Key)
			}
			break
		}
	}
}
