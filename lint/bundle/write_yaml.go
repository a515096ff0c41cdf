package bundle

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"xmcplint/mapper/document"
)

// yamlWriter hands the library a large document in pieces, because the library keeps
// several hundred bytes for each value until it is done. Each piece is some members of
// a map, below the keys that lead to that map, so the library does all the indenting.
type yamlWriter struct {
	out *strings.Builder
	// opened counts the keys above the current map whose lines have been written.
	opened int
}

const (
	pieceSize = 16 << 10
	// Deeper maps stay whole, so that the tree is measured only a few times.
	maxPieceDepth = 4
)

func (w *yamlWriter) writeMap(n *node, above []*node) error {
	if len(n.children) == 0 {
		return w.writePiece(n, above)
	}
	piece, size := n.newMap(), 0
	flush := func() error {
		if len(piece.children) == 0 {
			return nil
		}
		defer func() { piece.children, size = nil, 0 }()
		return w.writePiece(piece, above)
	}
	for key, value := range n.members() {
		valueSize := value.size()
		isCut := valueSize > pieceSize && value.is(document.Map) && len(above) < maxPieceDepth && isOneLineKey(key.text)
		if isCut || size > pieceSize {
			if err := flush(); err != nil {
				return err
			}
		}
		if !isCut {
			piece.add(key, value)
			size += valueSize
			continue
		}
		if err := w.writeMap(value, append(above, key)); err != nil {
			return err
		}
		w.opened = len(above)
	}
	return flush()
}

// The library spreads a key over two lines if it is long or has a line break.
func isOneLineKey(key string) bool {
	return len(key) <= 100 && !strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' })
}

func (w *yamlWriter) writePiece(piece *node, above []*node) error {
	tree := yamlNode(piece)
	for _, key := range slices.Backward(above) {
		tree = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{yamlScalar(key), tree}}
	}
	text, err := yaml.Dump(tree, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
	for range w.opened {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	w.out.Write(text)
	w.opened = len(above)
	return err
}

func yamlNode(n *node) *yaml.Node {
	if !n.isContainer() {
		return yamlScalar(n)
	}
	out := &yaml.Node{Kind: yaml.MappingNode, Content: make([]*yaml.Node, len(n.children))}
	for i, child := range n.children {
		out.Content[i] = yamlNode(child)
	}
	if n.kind == document.List {
		out.Kind = yaml.SequenceNode
		wasOneLine := n.style == document.Flow && n.file.doc.Format == document.YAML
		if wasOneLine && !slices.ContainsFunc(n.children, (*node).isContainer) {
			out.Style = yaml.FlowStyle
		}
	}
	return out
}

func yamlScalar(n *node) *yaml.Node {
	out := &yaml.Node{Kind: yaml.ScalarNode, Value: n.text}
	switch {
	case n.kind == document.Null:
		out.Value = "null"
	case n.kind != document.String || isMergeKey(n):
	case n.style == document.BlockText:
		out.Tag, out.Style = "!!str", yaml.LiteralStyle
	case n.style == document.DoubleQuoted && n.file.doc.Format == document.YAML:
		out.Tag, out.Style = "!!str", yaml.DoubleQuotedStyle
	case (n.style == document.SingleQuoted || n.style == document.DoubleQuoted) && mayBeTypedInYAML11(n.text):
		out.Tag, out.Style = "!!str", yaml.SingleQuotedStyle
	default:
		out.Tag = "!!str" // the library adds the quotes that YAML 1.2 needs
	}
	return out
}

var yaml11Words = []string{"y", "n", "yes", "no", "on", "off", "="}

// mayBeTypedInYAML11 holds for all that its readers take for a boolean, a number such as 1:30 or 1_000, or a date.
func mayBeTypedInYAML11(text string) bool {
	if digits := strings.TrimLeft(text, "+-."); digits != "" && digits[0] >= '0' && digits[0] <= '9' {
		return !strings.Contains(text, "\n")
	}
	return len(text) <= 3 && slices.Contains(yaml11Words, strings.ToLower(text))
}
