package typo

import (
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// A line that is indented too far can become part of the value above it, where nothing reads it. This file finds those.

// costOfText keeps a correction from winning by turning keys into text.
func (f *fit) costOfText(n *document.Node) (cost int) {
	if f.isContinued(n) {
		return costMissing
	}
	if n.Style != document.BlockText || n.Shared() {
		return 0
	}
	for text := range strings.Lines(n.Text) {
		l := document.ReadYAMLLine(strings.TrimSuffix(text, "\n"))
		if slices.Contains(annotations, l.Key) {
			cost += costHidden
		} else if l.HasPlainKey() {
			cost += 2 * costFree
		}
	}
	return cost
}

// isContinued reports whether unquoted text goes on to a second line, although its first one is short.
func (f *fit) isContinued(n *document.Node) bool {
	if n.Style != document.Plain || n.Kind != document.String || strings.HasPrefix(f.doc.Text[n.Offset():], n.Text) {
		return false
	}
	rest := f.doc.Text[n.Offset():]
	return strings.Contains(rest[:min(len(rest), longValue/2)], "\n")
}

// continuedItem finds an item that has become a second line of the one above it.
func (f *fit) continuedItem(item *document.Node, in place) {
	if !f.isContinued(item) {
		return
	}
	second := f.doc.Line(f.doc.Position(item.Offset()).Line + 1)
	if strings.HasPrefix(strings.TrimSpace(f.doc.Text[second.Start:second.End]), "- ") || strings.Count(item.Text, " ") == 1 {
		f.add(swallowed, item, in)
		f.misfits[len(f.misfits)-1].offset = second.Start
	}
}

// endOfValue finds a key of the map n that has been indented into the text or the free map above it.
func (f *fit) endOfValue(n *document.Node, m document.Member, at place) {
	last := lastEntry(m.Value)
	if m.Value.Style == document.BlockText {
		last = f.lastEntryOfText(m)
	}
	below, isKnown := at.field(last.key)
	if last.key == "" || !isKnown || n.Get(last.key) != nil {
		return
	}
	if m.Value.Kind == document.Map && n.Get("properties", last.key) != nil {
		return // an example has the keys that its schema names
	}
	f.cost += costUnusual
	if isAlone := n.Len() == 1 && last.value != ""; !isAlone && last.isVital(below) {
		f.add(swallowed, m.Key, at)
		f.misfits[len(f.misfits)-1].offset = last.offset
	}
}

// entry is what looks like a key with its value. The value is "" if it is on the lines below.
type entry struct {
	key, value string
	offset     int
}

func lastEntry(n *document.Node) entry {
	if !n.Is(document.Map) || n.Len() < 2 || n.Style == document.Flow {
		return entry{}
	}
	last := n.Entry(n.Len() - 1)
	return entry{last.Key.Text, last.Value.Scalar(), last.Key.Offset()}
}

// lastEntryOfText looks at the last line of a block text that is level with its first.
func (f *fit) lastEntryOfText(m document.Member) (last entry) {
	if !strings.Contains(m.Value.Text, ":") {
		return last
	}
	keyColumn, textIndent := f.doc.Position(m.Key.Offset()).Column, -1
	isIntroduced := false // by a sentence that ends with a colon, which is never the end of a text
	for number := f.doc.Position(m.Value.Offset()).Line + 1; ; number++ {
		span := f.doc.Line(number)
		text := f.doc.Text[span.Start:span.End]
		indent := len(text) - len(strings.TrimLeft(text, " "))
		switch {
		case span.Start == len(f.doc.Text), indent < len(text) && indent < keyColumn:
			return last
		case indent == len(text):
		case textIndent < 0:
			textIndent, isIntroduced = indent, isIntroduction(text)
		case isIntroduced:
			last, isIntroduced = entry{}, isIntroduction(text)
		case indent == textIndent:
			// A list need not be indented below its key.
			if l := document.ReadYAMLLine(text); !l.IsItem() {
				last = entry{l.Key, l.Value, span.Start + indent}
			} else if last.value != "" {
				last = entry{}
			}
			isIntroduced = isIntroduction(text)
		}
	}
}

func isIntroduction(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasSuffix(line, ":") && strings.Contains(line, " ")
}

// isVital reports whether a tool can't do without the entry, and it is more likely OpenAPI than prose or an example.
func (e entry) isVital(at place) bool {
	switch e.key {
	case "type":
		return slices.Contains(mapper.Types, e.value)
	case "in":
		return isLocation(e.value)
	case "name", "operationId":
		return e.value != "" && !strings.Contains(e.value, " ")
	case "summary", mapper.EnabledKey, mapper.NameKey, mapper.DescriptionKey:
		return e.value != ""
	case "required":
		return e.value == "true" && at.TakesScalar(e.value) || e.value == "" && at.TakesList()
	case "paths", "parameters", "requestBody", "responses", "content", "schema", "properties", "items", "enum",
		"tags", "security", mapper.HandlerKey:
		return e.value == ""
	}
	return false
}

func isLocation(value string) bool {
	return slices.Contains([]string{"path", "query", "header", "cookie"}, value)
}
