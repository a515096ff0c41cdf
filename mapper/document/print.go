package document

import (
	"strings"
)

// Print makes a document from a tree of [NewMap], [NewList] and scalars, in which no node appears twice. The result is
// what parsing its text would give, at a fraction of the cost: each node gets its place and style as it is written.
//
// In YAML, a scalar's style is a wish, which gives way where the text needs other quotes. A list in the style
// [Flow] gets one line if it holds only scalars. In JSON, the text of a number or boolean must be valid there.
func Print(name string, root *Node, format Format) *Document {
	p := printer{out: make([]byte, 0, 2*new(Sizes).Of(root).Bytes)}
	if format == JSON {
		p.json(root, 0)
		p.out = append(p.out, '\n')
	} else {
		p.yamlValue(root, 0)
	}
	return &Document{Source: SourceOf(name, string(p.out)), Format: format, Root: root, Duplicates: p.duplicates}
}

type printer struct {
	builder
	out []byte
}

const indentStep = 2

var spaces = strings.Repeat(" ", 64)

func (p *printer) write(text string) { p.out = append(p.out, text...) }

func (p *printer) indent(width int) {
	for ; width > 0; width -= len(spaces) {
		p.write(spaces[:min(width, len(spaces))])
	}
}

func (p *printer) start(n *Node, style Style) { n.offset, n.Style = int32(len(p.out)), style }

func (p *printer) json(n *Node, indent int) {
	switch n.Kind {
	case String:
		p.start(n, DoubleQuoted)
		p.out = AppendQuoted(p.out, n.Text)
	case Map, List:
		p.jsonContainer(n, indent)
	default:
		p.start(n, Plain)
		p.write(n.Text)
	}
}

func (p *printer) jsonContainer(n *Node, indent int) {
	brackets := bracketsOf(n)
	p.start(n, Flow)
	p.write(brackets[:1])
	for i := range n.Len() {
		if i > 0 {
			p.write(",")
		}
		p.write("\n")
		p.indent(indent + indentStep)
		entry := n.Entry(i)
		if entry.Key != nil {
			p.json(entry.Key, 0)
			p.write(": ")
		}
		p.json(entry.Value, indent+indentStep)
	}
	if n.Len() > 0 {
		p.write("\n")
		p.indent(indent)
	}
	p.write(brackets[1:])
	if n.Kind == Map {
		p.linkEqualKeys(n.children())
	}
}

func bracketsOf(n *Node) string {
	if n.Kind == Map {
		return "{}"
	}
	return "[]"
}
