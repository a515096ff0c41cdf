package document

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"
)

// Edit replaces the bytes from Start to End of a source's text.
type Edit struct {
	Start, End int
	Text       string
}

// SortedEdits returns edits in the order of the text. Insertions at one place keep their order.
func SortedEdits(edits []Edit) []Edit {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return edits
}

// Apply returns text with edits that don't overlap.
func Apply(text string, edits []Edit) string {
	var out strings.Builder
	size := len(text)
	for _, e := range edits {
		size += len(e.Text) - (e.End - e.Start)
	}
	out.Grow(size)
	done := 0
	for _, e := range SortedEdits(edits) {
		out.WriteString(text[done:e.Start])
		out.WriteString(e.Text)
		done = e.End
	}
	out.WriteString(text[done:])
	return out.String()
}

// Edited returns what parsing the text with some edits gives. In YAML, it parses only the members that the
// edits touch, as pieces, and copies the rest of the tree. If a piece does not parse, the whole text is parsed.
func (d *Document) Edited(edits []Edit) *Document {
	source := SourceOf(d.Name, Apply(d.Text, edits))
	if edited := d.rereadTouched(source, SortedEdits(edits)); edited != nil {
		return edited
	}
	return ParseSource(source, d.Format)
}

// A copied node keeps the text of its version in memory, so the whole text is parsed now and then.
const maxRevisions = 30

// Revised returns what parsing a later version of the text gives. It is quick if the two differ in one small part.
func (d *Document) Revised(source *Source) *Document {
	old, text := d.Text, source.Text
	start := 0
	for start < min(len(old), len(text)) && old[start] == text[start] {
		start++
	}
	kept := 0
	for start+kept < min(len(old), len(text)) && old[len(old)-1-kept] == text[len(text)-1-kept] {
		kept++
	}
	e, format := Edit{start, len(old) - kept, text[start : len(text)-kept]}, source.NaturalFormat()
	isSmall := len(e.Text) < pieceBytes && e.End-e.Start < pieceBytes
	if isSmall && format == YAML && d.Format == YAML && d.Err == nil && d.revisions < maxRevisions {
		if edited := d.rereadTouched(source, []Edit{e}); edited != nil {
			edited.revisions = d.revisions + 1
			return edited
		}
	}
	return ParseSource(source, format)
}

func (d *Document) rereadTouched(source *Source, edits []Edit) *Document {
	if len(d.tags)+len(d.Duplicates) > 0 || d.SecondDocument.Source != nil || !isBlockMap(d.Root) ||
		source.NotUnicode >= 0 || !canBeCut(d.Text) {
		return nil
	}
	r := rereader{before: d, after: &Document{Source: source, Format: d.Format}, edits: edits, growth: make([]int, len(edits)+1)}
	for i, e := range edits {
		r.growth[i+1] = r.growth[i] + len(e.Text) - (e.End - e.Start)
	}
	root, isRead := r.readMap(d.Root, 0, len(d.Text)+1)
	if !isRead || r.sawAnchor {
		return nil
	}
	r.after.Root, r.after.Duplicates = &root, r.duplicates
	return r.after
}

func isBlockMap(n *Node) bool { return n.Is(Map) && n.Style == Plain && !n.Shared() }

type rereader struct {
	builder
	before, after *Document
	edits         []Edit
	// growth has the number of bytes that the edits before each index add.
	growth []int
	// sawAnchor is set if a copied node has an anchor or is an alias, since the other end may have changed.
	sawAnchor bool
}

// editsBefore counts the edits that start before an old offset.
func (r *rereader) editsBefore(offset int) int {
	return sort.Search(len(r.edits), func(i int) bool { return r.edits[i].Start >= offset })
}

// touches reports whether an edit reaches the old text from one offset to another, or borders on it.
func (r *rereader) touches(from, to int) bool {
	count := r.editsBefore(to + 1)
	return count > 0 && r.edits[count-1].End >= from
}

func (r *rereader) newOffset(old int) int {
	return min(old+r.growth[r.editsBefore(old)], len(r.after.Text))
}

// lineStarts returns where the lines of a block map's members start, and then its end. It returns
// nil if a key does not start its line, as after the dash of a list item.
func (r *rereader) lineStarts(old *Node, end int) (starts []int, indent int) {
	text := r.before.Text
	indent = old.Offset() - (strings.LastIndexByte(text[:old.Offset()], '\n') + 1)
	for key := range old.WrittenMembers() {
		start := strings.LastIndexByte(text[:key.Offset()], '\n') + 1
		if key.Offset()-start != indent || strings.TrimLeft(text[start:key.Offset()], " ") != "" || key.IsNull() || key.Shared() {
			return nil, 0
		}
		starts = append(starts, start)
	}
	return append(starts, end), indent
}

// readMap reads a block map that had the old text from start to end.
func (r *rereader) readMap(old *Node, start, end int) (n Node, isRead bool) {
	starts, indent := r.lineStarts(old, end)
	if starts == nil {
		return n, false
	}
	starts[0] = start
	// An edit at the start of the next key can add lines to a member.
	isTouched := func(i int) bool { return i < old.Len() && r.touches(starts[i], min(starts[i+1]+indent, end)) }
	var members []Node
	offset := int32(r.newOffset(old.Offset()))
	for i := 0; i < old.Len(); {
		entry, next := old.Entry(i), i+1
		if !isTouched(i) {
			shift := r.newOffset(starts[i]) - starts[i]
			members, i = append(members, r.copied(entry.Key, shift), r.copied(entry.Value, shift)), next
			continue
		}
		for isTouched(next) && r.touches(starts[next], starts[next]+indent) {
			next++
		}
		if below := r.readBelow(entry, starts[i], starts[next], next == i+1); below != nil {
			members, i = append(members, below...), next
			continue
		}
		read := r.readPiece(starts[i], starts[next], indent)
		if read == nil {
			return n, false
		}
		if i == 0 {
			offset = read.offset
		}
		members, i = append(members, read.children()...), next
	}
	r.linkEqualKeys(members)
	return Node{Kind: Map, offset: offset, below: &members}, true
}

// readBelow returns a member whose edits are all inside the map that it holds, or nil.
func (r *rereader) readBelow(entry Member, start, end int, isAlone bool) []Node {
	if !isAlone || !isBlockMap(entry.Value) || r.touches(start, entry.Value.Offset()) {
		return nil
	}
	found := len(r.duplicates)
	value, isRead := r.readMap(entry.Value, strings.LastIndexByte(r.before.Text[:entry.Value.Offset()], '\n')+1, end)
	if !isRead {
		r.duplicates = r.duplicates[:found]
		return nil
	}
	return []Node{r.copied(entry.Key, r.newOffset(start)-start), value}
}

func (r *rereader) readPiece(start, end, indent int) *Node {
	p := piece{start: r.newOffset(start), end: r.newOffset(end), indent: indent}
	if text := r.after.Text[p.start:p.end]; !canBeCut(text) || !p.tryParse(r.after) {
		return nil
	}
	if r.after.tags == nil {
		r.after.tags = map[int32]string{}
	}
	maps.Copy(r.after.tags, p.reader.tags)
	r.duplicates = append(r.duplicates, p.reader.duplicates...)
	return &p.root
}

func (r *rereader) copied(old *Node, shift int) Node {
	n := *old
	n.offset += int32(shift)
	r.sawAnchor = r.sawAnchor || n.Shared()
	if n.IsContainer() && !r.sawAnchor {
		n.below = r.allocate(len(old.children()))
		for i := range old.children() {
			(*n.below)[i] = r.copied(&old.children()[i], shift)
		}
	}
	return n
}
