package schema

import (
	"fmt"
	"hash/crc32"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// A longer chain of $refs is taken for a cycle.
const maxHops = 32

// Follow returns the node that a JSON pointer such as "#/a/b" names, or nil.
func (r *Reader) Follow(pointer string) *document.Node {
	if pointer == "#" {
		return r.root
	}
	return r.index.Follow(r.root, pointer)
}

// Target returns where the $ref of a map leads, or nil. That may be another $ref.
func (r *Reader) Target(holder *document.Node) *document.Node {
	pointer := holder.Folded("$ref").Scalar()
	if pointer == "" {
		return nil
	}
	written := r.Follow(pointer)
	// NSwag follows some pointers that the standard doesn't. But it skips a
	// named schema that is itself a $ref, and so loses the keywords beside that.
	if r.model != nil && written.Folded("$ref") == nil {
		if ref := r.model.Schema(holder).Reference(); ref != nil && ref.Status == nswag.Resolved {
			return ref.Target
		}
	}
	return written
}

// Chain returns n, and each node that the one before refers to. If the
// last one still has a $ref, that can't be followed or is part of a cycle.
func (r *Reader) Chain(n *document.Node) []*document.Node {
	chain := []*document.Node{n}
	for n = r.Target(n); n != nil && len(chain) < maxHops; n = r.Target(n) {
		chain = append(chain, n)
	}
	return chain
}

// End returns the last node of the [Reader.Chain] that starts at n.
func (r *Reader) End(n *document.Node) *document.Node {
	chain := r.Chain(n)
	return chain[len(chain)-1]
}

// skipReferences returns the schema at the end of a chain of maps that hold only a $ref.
func (r *Reader) skipReferences(n *document.Node) *Schema {
	chain, pointer := map[*document.Node]bool{}, n.Folded("$ref").Scalar()
	for n.Is(document.Map) && n.Len() == 1 && r.schemas[n.Identity()] == nil {
		target := r.Target(n)
		if target == nil {
			break
		}
		if chain[n.Identity()] {
			r.schemas[n.Identity()] = Anything // a loop says nothing about the value
			break
		}
		chain[n.Identity()], n = true, target
	}
	s := r.named(n, pointer)
	for link := range chain {
		r.schemas[link] = s
	}
	return s
}

func (r *Reader) named(target *document.Node, pointer string) *Schema {
	s := r.Schema(target)
	if s.Name == "" && s != Anything && s != Nothing {
		s.Name = lastSegment(pointer)
	}
	return s
}

func lastSegment(pointer string) string { return pointer[strings.LastIndexByte(pointer, '/')+1:] }

// unresolved identifies the target of a reference that we can't follow.
func (r *Reader) unresolved(pointer string) string {
	switch r.dialect {
	case JSONSchema:
		// Through $id or $anchor, it may lead anywhere in the tool's schema.
		return fmt.Sprintf("%s in %x", pointer, r.hash(r.root))
	case Saved, Preview:
		return pointer
	default:
		// It goes into snapshots, so a short checksum replaces the parts that may be secret.
		if public := nswag.WithoutSecrets(pointer); public != pointer {
			pointer = fmt.Sprintf("%s (checksum %04x)", public, uint16(crc32.ChecksumIEEE([]byte(pointer))))
		}
		return pointer + r.identified()
	}
}

// identified returns a checksum of the document's schemas that have an $id or an anchor, or "" if there are none.
// To a validator, a URL or a $dynamicRef may mean one of those.
func (r *Reader) identified() string {
	if r.identifiedText != nil {
		return *r.identifiedText
	}
	var sums []byte
	document.Walk(r.root, func(path document.Path) bool {
		n := path.Last().Value
		isIdentified := n.Get("$id").IsScalar() || n.Get("$anchor").IsScalar() || n.Get("$dynamicAnchor").IsScalar()
		if isIdentified {
			sums = fmt.Appendf(sums, "%x", r.hash(n))
		}
		return !isIdentified
	})
	r.identifiedText = new("")
	if sums != nil {
		*r.identifiedText = fmt.Sprintf(" in %08x", crc32.ChecksumIEEE(sums))
	}
	return *r.identifiedText
}

// StandsForMember returns the only member of a schema that NSwag replaces by that member, if the member is a $ref.
// It returns the zero Entry for a schema in which NSwag sees more than that.
func (s *Schema) StandsForMember() Entry {
	members := s.Members()
	if len(members) != 1 || s.Get(AdditionalProperties).Value.Is(document.Map) {
		return Entry{}
	}
	for _, content := range [...]*Keyword{Type, UnknownType, MultipleOf, Properties, PatternProperties, Enum} {
		if s.Has(content) {
			return Entry{}
		}
	}
	return members[0]
}
