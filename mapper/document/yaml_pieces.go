package document

import (
	"maps"
	"runtime"
	"strings"
	"sync/atomic"

	"go.yaml.in/yaml/v4"
	"golang.org/x/sync/errgroup"
)

// A large block map is cut between its members, and the library parses the pieces
// in parallel. That also keeps its own tree, which is several times the size of
// ours, from ever being whole.
//
// A cut is only a guess from indentation. One inside quotes or brackets, or between
// an anchor and its alias, makes a piece fail to parse; then, as for any error, the
// text is parsed whole.

// Small enough for the library's tree of a piece to stay in the processor's cache.
const pieceBytes = 32 << 10

// piece is some members of a block map or, where it has parts, only the line with one member's key.
type piece struct {
	start, end, indent int
	parts              []*piece

	reader *yamlReader
	root   Node
}

// readYAMLInPieces reports whether it has read the document.
func (d *Document) readYAMLInPieces(size int) bool {
	if len(d.Text) < 2*size || !canBeCut(d.Text) {
		return false
	}
	pieces := cut(d.Text, 0, len(d.Text), 0, size)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var failed atomic.Bool
	var parseAll func([]*piece)
	parseAll = func(pieces []*piece) {
		for _, p := range pieces {
			group.Go(func() error {
				if !failed.Load() && !p.tryParse(d) {
					failed.Store(true)
				}
				return nil
			})
			parseAll(p.parts)
		}
	}
	parseAll(pieces)
	_ = group.Wait() // no piece returns an error
	if failed.Load() {
		return false
	}
	whole := yamlReader{tags: map[int32]string{}}
	root := whole.join(pieces)
	d.Root, d.Duplicates, d.tags = &root, whole.duplicates, whole.tags
	return true
}

// canBeCut is false for text with unusual line ends, or with a line that ends a YAML document.
func canBeCut(text string) bool { return hasOnlyNewlines(text) && !strings.Contains(text, "\n...") }

// Deeper maps are left whole, so that the text is passed over only a few times.
const maxCutIndent = 16

func cut(text string, start, end, indent, size int) []*piece {
	var pieces []*piece
	for member := start; member < end; {
		keyLine := nextContent(text, member, end, func(int, byte) bool { return true })
		below := lineAfter(text, keyLine, end)
		next := nextContent(text, below, end, func(at int, first byte) bool {
			return at == indent && !strings.ContainsRune("-?:\t", rune(first))
		})
		var last *piece
		if len(pieces) > 0 {
			last = pieces[len(pieces)-1]
		}
		switch inner := innerIndent(text, keyLine, below, next); {
		case next-member > size && inner > indent && inner <= maxCutIndent:
			pieces = append(pieces, &piece{start: member, end: below, indent: indent, parts: cut(text, below, next, inner, size)})
		case last != nil && last.parts == nil && last.end-last.start < size:
			last.end = next
		default:
			pieces = append(pieces, &piece{start: member, end: next, indent: indent})
		}
		member = next
	}
	return pieces
}

// innerIndent returns the indentation of the map below a line that is only a key, or 0.
func innerIndent(text string, keyLine, below, end int) (indent int) {
	if strings.HasSuffix(strings.TrimRight(text[keyLine:below], " \r\n"), ":") {
		nextContent(text, below, end, func(at int, first byte) bool {
			if first != '-' {
				indent = at
			}
			return true
		})
	}
	return indent
}

// nextContent returns the first line from start on that is neither blank nor a comment, and is wanted.
func nextContent(text string, start, end int, wanted func(indent int, first byte) bool) int {
	for ; start < end; start = lineAfter(text, start, end) {
		at := start
		for at < end && text[at] == ' ' {
			at++
		}
		if at < end && text[at] != '\n' && text[at] != '\r' && text[at] != '#' && wanted(at-start, text[at]) {
			break
		}
	}
	return start
}

func lineAfter(text string, start, end int) int {
	if length := strings.IndexByte(text[start:end], '\n'); length >= 0 {
		return start + length + 1
	}
	return end
}

// tryParse treats a panic as a failure. Parsing the whole text then repeats it on the caller's goroutine.
func (p *piece) tryParse(d *Document) (ok bool) {
	defer func() { _ = recover() }()
	return p.parse(d)
}

// parse reports whether the piece is what it was cut as.
func (p *piece) parse(d *Document) bool {
	text := d.Text[p.start:p.end]
	first, second, err := loadYAML(text)
	if err != nil || second != nil || p.start > 0 && strings.HasPrefix(text, "\uFEFF") ||
		first.Kind != yaml.MappingNode || first.Style != 0 || first.Anchor != "" ||
		first.Tag != "!!map" || first.Column != p.indent+1 {
		return false
	}
	start := cursor{text: d.Text, offset: p.start, lineStart: p.start, line: 1, column: 1, onlyNewlines: true}
	p.reader = newYAMLReader(d, start, first)
	p.root = Node{Kind: Map, offset: int32(p.reader.cursor.seek(first.Line, first.Column))}
	p.reader.convertChildren(first, &p.root)
	if p.parts != nil {
		value := p.root.children()[len(p.root.children())-1]
		return p.root.Len() == 1 && value.Kind == Null && value.Text == "" && value.flags == 0
	}
	return p.reader.err == nil
}

func (r *yamlReader) join(pieces []*piece) Node {
	count := 0
	for _, p := range pieces {
		count += len(p.root.children())
	}
	members := make([]Node, 0, count)
	for _, p := range pieces {
		members = append(members, p.root.children()...)
		if p.parts != nil {
			members[len(members)-1] = r.join(p.parts)
		}
		r.duplicates = append(r.duplicates, p.reader.duplicates...)
		maps.Copy(r.tags, p.reader.tags)
	}
	r.linkEqualKeys(members)
	return Node{Kind: Map, offset: pieces[0].root.offset, below: &members}
}
