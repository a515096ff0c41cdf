package accept

import (
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Reader reads the schemas of one document. It reads each only once. It is not safe for concurrent use.
type Reader struct {
	root *document.Node
	// model is nil for plain JSON Schema.
	model *nswag.Model
	// ignoresRefSiblings is set before OpenAPI 3.1, where the keywords beside a $ref refuse nothing.
	ignoresRefSiblings bool
	// convertsValues is set where enum values are read as the declared type.
	convertsValues bool
	// rootIsOneTool is set where the root is the input schema of one tool.
	rootIsOneTool bool

	valueReader
	index   document.Index
	schemas map[*document.Node]*Schema
	// subtypes is filled in on first use.
	subtypes map[*document.Node][]namedNode
}

// NewReader returns a reader of plain JSON Schema, whose references start at root.
// Keywords match in any letter case, because some servers write them that way.
func NewReader(root *document.Node) *Reader {
	return &Reader{root: root, schemas: map[*document.Node]*Schema{}}
}

// ReadInput reads the input schema of a tool that agents get as it is written, such as a function's.
func ReadInput(root *document.Node) Input {
	r := NewReader(root)
	r.rootIsOneTool = true
	return Input{Body: r.Schema(root)}
}

// Schema reads a schema. It returns nil for a node that is absent.
func (r *Reader) Schema(n *document.Node) *Schema {
	switch {
	case n == nil:
		return nil
	case !n.Is(document.Map) && strings.EqualFold(n.Scalar(), "false"):
		return nothing
	case !n.Is(document.Map):
		return anything
	}
	s := r.schemas[n.Identity()]
	if s != nil {
		return s
	}
	if n.Len() == 1 && r.target(n) != nil {
		return r.skipReferences(n)
	}
	// It is registered first, so that a recursive schema finds itself.
	s = &Schema{}
	r.schemas[n.Identity()] = s
	r.fill(s, n)
	return s
}

// skipReferences returns the schema at the end of a chain of maps that hold only a $ref.
func (r *Reader) skipReferences(n *document.Node) *Schema {
	chain, pointer := map[*document.Node]bool{}, ""
	for n.Is(document.Map) && n.Len() == 1 && r.schemas[n.Identity()] == nil {
		target := r.target(n)
		if target == nil {
			break
		}
		if chain[n.Identity()] {
			r.schemas[n.Identity()] = anything // a loop says nothing about the value
			break
		}
		chain[n.Identity()], pointer, n = true, n.Folded("$ref").Scalar(), target
	}
	s := r.named(n, pointer)
	for link := range chain {
		r.schemas[link] = s
	}
	return s
}

func (r *Reader) named(target *document.Node, pointer string) *Schema {
	s := r.Schema(target)
	if s.name == "" && s != anything && s != nothing {
		s.name = lastSegment(pointer)
	}
	return s
}

func lastSegment(pointer string) string { return pointer[strings.LastIndexByte(pointer, '/')+1:] }

// target returns where the $ref of a map leads, or nil.
func (r *Reader) target(n *document.Node) *document.Node {
	pointer := n.Folded("$ref")
	if !pointer.IsScalar() {
		return nil
	}
	if r.model != nil {
		if ref := r.model.Schema(n).Reference(); ref != nil && ref.Status == nswag.Resolved {
			return ref.Target
		}
	}
	if pointer.Text == "#" {
		return r.root
	}
	return r.index.Follow(r.root, pointer.Text)
}
