package typo

import (
	"cmp"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// unexpectedEntry is a key or a value that is not where it belongs.
type unexpectedEntry struct {
	kind unexpectedKind
	// node is the key, or a list's item. It is in the map or list parent, which is at this place.
	node, parent *document.Node
	place        place
	// first is the earlier one of two equal keys.
	first *document.Node
	// offset is where it shows.
	offset int
}

// habit is the same for the unexpected entries that an author makes again and again.
type habit struct {
	kind unexpectedKind
	key  string
	role nswag.Role
}

func (m unexpectedEntry) habit() habit { return habit{m.kind, m.node.Text, m.place.Role} }

type unexpectedKind uint8

const (
	unknownKey unexpectedKind = iota
	repeatedKey
	wrongValue
	swallowed // a key or an item that has become part of the value above it
	// strayAnnotation starts no search, since rules of their own find and move these.
	strayAnnotation
)

// reading is what a line is part of.
type reading uint8

const (
	asOpenAPI    reading = iota
	asUnexpected         // a key or a value that doesn't fit
	asText               // a text that starts on an earlier line
	asData               // a free value, such as an example
)

func (f *fit) readingOf(line document.Span) reading {
	path, result := f.doc.PathTo(line.End), asText
	for _, step := range path {
		if slices.ContainsFunc(f.unexpected, func(m unexpectedEntry) bool {
			return m.kind != swallowed && (m.node == step.Key || m.node == step.Value)
		}) {
			return asUnexpected
		}
		if start := cmp.Or(step.Key, step.Value); start.Offset() >= line.Start && result == asText {
			result = asOpenAPI
			if f.isData[start] {
				result = asData
			}
		}
	}
	return result
}
