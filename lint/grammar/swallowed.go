package grammar

import (
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
)

// Swallowed is a key of a map that may have been indented into the text or the free map above it, where nothing reads
// it. It may as well be a part of that value, which belongs to the author.
type Swallowed struct {
	Key    string
	Offset int
	// IsLikely is set if a tool can't do without the key, and it looks more like OpenAPI than like prose or an example.
	IsLikely bool
}

// No map with known keys has this many, unless it was made to slow us down.
const manyKeys = 100

// SwallowedBy looks at the end of one member of the map n, which is at this place.
func (p Place) SwallowedBy(doc *document.Document, n *document.Node, m document.Member) (Swallowed, bool) {
	if n.Len() >= manyKeys || m.Value.Style != document.BlockText && m.Value.Kind != document.Map {
		return Swallowed{}, false
	}
	last := lastEntry(m.Value)
	if m.Value.Style == document.BlockText {
		last = lastEntryOfText(doc, m)
	}
	if last.key == "" || n.Get(last.key) != nil {
		return Swallowed{}, false
	}
	below, isKnown := p.Field(last.key)
	if m.Value.Style == document.BlockText && !isKnown && startsWithDeclaration(doc.Text[last.offset:]) {
		return Swallowed{last.key, last.offset, true}, true
	}
	own, isField := p.Field(m.Key.Text)
	// An example has the keys that its schema names.
	isNoCandidate := m.Value.Kind == document.Map && (isField && !own.IsFree() || n.Get("properties", last.key) != nil)
	if !isKnown || isNoCandidate {
		return Swallowed{}, false
	}
	isAlone := n.Len() == 1 && last.value != ""
	return Swallowed{last.key, last.offset, !isAlone && last.isVital(below)}, true
}

var declaration = lazy.Regexp(`^(?:[\w-]+: *\r?\n +type: (?:string|integer|number|boolean|array|object)|- name: \S+\s+in: (?:query|path))\b`)

// startsWithDeclaration looks for the first two lines of a property or of a parameter.
func startsWithDeclaration(text string) bool {
	return declaration().MatchString(text[:min(len(text), 300)])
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
func lastEntryOfText(doc *document.Document, m document.Member) (last entry) {
	if !strings.Contains(m.Value.Text, ":") {
		return last
	}
	keyColumn, textIndent := doc.Position(m.Key.Offset()).Column, -1
	isIntroduced := false // by a sentence that ends with a colon, which is never the end of a text
	for number := doc.Position(m.Value.Offset()).Line + 1; ; number++ {
		span := doc.Line(number)
		text := doc.Text[span.Start:span.End]
		indent := len(text) - len(strings.TrimLeft(text, " "))
		switch {
		case span.Start == len(doc.Text), indent < len(text) && indent < keyColumn:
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
			} else if l.Key == "name" && startsWithDeclaration(doc.Text[span.Start+indent:]) && (last.key == "" || last.value != "") {
				last = entry{strings.TrimSpace(text), l.Value, span.Start + indent}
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
func (e entry) isVital(at Place) bool {
	isFlowList := strings.HasPrefix(e.value, "[") && strings.HasSuffix(e.value, "]")
	switch e.key {
	case "type":
		return slices.Contains(mapper.Types, e.value)
	case "in":
		return IsLocation(e.value)
	case "name", "operationId", "format":
		return e.value != "" && !strings.Contains(e.value, " ")
	case "summary", mapper.EnabledKey, mapper.NameKey, mapper.DescriptionKey:
		return e.value != ""
	case "required":
		return e.value == "true" && at.TakesScalar(e.value) || (e.value == "" || isFlowList) && at.TakesList()
	case "enum":
		return e.value == "" || isFlowList
	case "paths", "parameters", "requestBody", "responses", "content", "schema", "properties", "items",
		"tags", "security", mapper.HandlerKey:
		return e.value == ""
	}
	return false
}
