package document

import (
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

type yamlReader struct {
	builder
	doc     *Document
	cursor  cursor
	anchors map[*yaml.Node]*Node
	tags    map[int32]string
	err     *SyntaxError

	hasStandIns bool // for control characters
}

// The library follows YAML 1.2 but rejects a directive that says so.
var versionDirective = regexp.MustCompile(`\A(?:\s*#.*\n)*\s*%YAML[ \t]+1\.([23])\b`)

func (d *Document) readYAML() {
	text := d.Text
	if match := versionDirective.FindStringSubmatchIndex(text); match != nil {
		text = text[:match[2]] + "1" + text[match[3]:]
	}
	text, hasStandIns := hideControls(text)
	first, second, err := loadYAML(text)
	if err != nil {
		d.Err = d.explainYAML(err)
		return
	}
	r, root := newYAMLReader(d, newCursor(d.Text), first), new(Node)
	r.hasStandIns = hasStandIns
	r.convert(first, root)
	if r.err != nil {
		d.Err = r.err
		return
	}
	d.Root, d.Duplicates, d.tags = root, r.duplicates, r.tags
	if second != nil {
		start := r.cursor.seek(second.Line, second.Column)
		d.SecondDocument = d.Range(start, start+len("---"))
	}
}

// loadYAML returns the content of a stream's first document, and its second document if it has one.
func loadYAML(text string) (first, second *yaml.Node, err error) {
	loader, err := yaml.NewLoader(strings.NewReader(text), yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(MaxDepth))))
	if err != nil {
		return nil, nil, err
	}
	first, second = new(yaml.Node), new(yaml.Node)
	if err := loader.Load(first); err != nil {
		return nil, nil, err
	}
	err = loader.Load(second)
	if errors.Is(err, io.EOF) {
		second, err = nil, nil
	}
	return first.Content[0], second, err
}

func newYAMLReader(d *Document, at cursor, root *yaml.Node) *yamlReader {
	return &yamlReader{
		builder: builder{block: newBlock(countBelow(root))}, doc: d, cursor: at,
		anchors: map[*yaml.Node]*Node{}, tags: map[int32]string{},
	}
}

func countBelow(n *yaml.Node) int {
	count := len(n.Content)
	for _, child := range n.Content {
		count += countBelow(child)
	}
	return count
}

func (r *yamlReader) convert(from *yaml.Node, to *Node) {
	offset := r.cursor.seek(from.Line, from.Column)
	if from.Kind == yaml.AliasNode {
		anchor := r.anchors[from.Alias]
		if anchor == nil {
			r.err = r.doc.syntaxError(Malformed, offset, "the alias *"+from.Value+" is inside its own anchor",
				"use a $ref for a recursive schema")
			return
		}
		*to = *anchor
		to.flags |= alias
		return
	}
	hasTag := from.Style&yaml.TaggedStyle != 0 || from.Tag == "!"
	if hasTag || from.Anchor != "" {
		offset = skipProperties(r.doc.Text, offset)
	}
	*to = Node{Text: from.Value, offset: int32(offset), Kind: kindOf(from), Style: styleOf(from)}
	if r.hasStandIns {
		to.Text = strings.Map(restoreControl, to.Text)
	}
	if hasTag {
		to.flags |= tagged
		r.tags[to.offset] = from.Tag
	}
	if to.IsContainer() {
		r.convertChildren(from, to)
	} else if verbatim := strings.TrimLeft(r.doc.Text[offset:], `"'`); strings.HasPrefix(verbatim, to.Text) {
		to.Text = verbatim[:len(to.Text)] // lets the library's copy go
	}
	if to.Kind == Map {
		r.linkEqualKeys(to.children())
	}
	if from.Anchor != "" {
		to.flags |= shared
		anchor := *to
		r.anchors[from] = &anchor
	}
}

func (r *yamlReader) convertChildren(from *yaml.Node, to *Node) {
	to.below = r.allocate(len(from.Content))
	for i, child := range from.Content {
		r.convert(child, &to.children()[i])
	}
}

var nodeProperties = regexp.MustCompile(`\A(?:[&!][^\s,\]}]*(?:\s+#.*)*\s*)+`)

// skipProperties moves past an anchor and a tag, to the text of the node itself.
func skipProperties(text string, offset int) int {
	return offset + len(nodeProperties.FindString(text[offset:]))
}

func kindOf(n *yaml.Node) Kind {
	switch {
	case n.Kind == yaml.MappingNode:
		return Map
	case n.Kind == yaml.SequenceNode:
		return List
	case n.Tag == "!!null":
		return Null
	case n.Tag == "!!bool":
		return Bool
	case n.Tag == "!!int" || n.Tag == "!!float":
		if _, isNumber := CanonicalNumber(n.Value); isNumber {
			return Number
		}
	}
	return String
}

func styleOf(n *yaml.Node) Style {
	switch {
	case n.Style&yaml.DoubleQuotedStyle != 0:
		return DoubleQuoted
	case n.Style&yaml.SingleQuotedStyle != 0:
		return SingleQuoted
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return BlockText
	case n.Style&yaml.FlowStyle != 0:
		return Flow
	}
	return Plain
}
