package schema

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Reader reads the schemas of one document. It is not safe for concurrent use.
type Reader struct {
	// CountsRefSiblings reads the keywords beside a $ref, also where the dialect ignores them. Set it before the first use.
	CountsRefSiblings bool
	// ReadsLoosely reads as the first snapshots were written: without merge keys, with an unquoted type: null for
	// any type, and with the numbers of an untyped enum as text too. Set it before the first use.
	ReadsLoosely bool

	root    *document.Node
	dialect Dialect
	// model is set for an OpenAPI document.
	model *nswag.Model

	sizes   document.Sizes
	hashes  map[*document.Node][sha256.Size]byte
	index   document.Index
	schemas map[*document.Node]*Schema
	// These two are filled in on first use.
	subtypes       map[*document.Node][]namedNode
	identifiedText *string

	scratch Entries
}

// NewReader returns a reader of JSON Schema or of saved schemas, whose references start at root.
// Keywords match in any letter case, because some servers write them that way.
func NewReader(root *document.Node, dialect Dialect) *Reader {
	return &Reader{
		root: root, dialect: dialect,
		schemas: map[*document.Node]*Schema{}, hashes: map[*document.Node][sha256.Size]byte{},
	}
}

// NewOpenAPIReader returns a reader of a document's schemas. Keywords match in the letter cases that NSwag takes.
func NewOpenAPIReader(model *nswag.Model) *Reader {
	r := NewReader(model.Document.Root, DialectOf(model))
	r.model = model
	return r
}

// IgnoresRefSiblings reports whether the keywords beside a $ref refuse nothing.
func (r *Reader) IgnoresRefSiblings() bool {
	return r.dialect.IgnoresRefSiblings() && !r.CountsRefSiblings
}

// Schema reads a schema and all that it leads to, each only once. A map that holds only a $ref is
// its target. It returns nil for a node that is absent.
func (r *Reader) Schema(n *document.Node) *Schema {
	switch {
	case n == nil:
		return nil
	case !n.Is(document.Map) && strings.EqualFold(n.Scalar(), "false"):
		return Nothing
	case !n.Is(document.Map):
		return Anything
	}
	s := r.schemas[n.Identity()]
	if s != nil {
		return s
	}
	if n.Len() == 1 && r.Target(n) != nil {
		return r.skipReferences(n)
	}
	// It is registered first, so that a recursive schema finds itself.
	s = r.Own(n)
	r.schemas[n.Identity()] = s
	r.normalize(s)
	r.readValues(s)
	r.link(s)
	return s
}

// normalize gives one spelling to what can be written in several.
func (r *Reader) normalize(s *Schema) {
	isTuple, hasItems := s.Has(PrefixItems), s.Has(Items)
	// With nothing else that could evaluate a property, unevaluatedProperties is additionalProperties.
	evaluatesOthers := len(s.Members()) > 0 || slices.ContainsFunc(s.Entries, func(e Entry) bool {
		return e.Keyword.Role == Condition && e.Keyword != UnevaluatedProperties
	})
	entries := make(Entries, 0, len(s.Entries))
	for _, e := range s.Entries {
		switch k := e.Keyword; {
		case k == additionalItems && isTuple && !hasItems:
			e.Keyword = Items
		case k == additionalItems, k.Role == Storage:
			continue
		case k == UnevaluatedProperties && !evaluatesOthers:
			if s.Has(AdditionalProperties) {
				continue
			}
			e.Keyword = AdditionalProperties
		case k == Ref && r.Target(s.Node) == nil:
			e.Keyword = UnresolvedRef
		}
		entries = append(entries, e)
	}
	if merged := r.merged(s.Node); merged != nil && !r.ReadsLoosely {
		entries = append(entries, Entry{Keyword: Merged, Member: document.Member{Value: merged}})
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		if a.Keyword == b.Keyword && a.Keyword.Role == Condition {
			return cmp.Compare(a.Name, b.Name)
		}
		return cmp.Compare(a.Keyword.order, b.Keyword.order)
	})
	s.Entries = entries
}

// readValues fills in the text of the entries that hold data, and the schema's Values.
func (r *Reader) readValues(s *Schema) {
	for i := range s.Entries {
		switch e := &s.Entries[i]; e.Keyword.Holds {
		case Data:
			e.Text = r.value(e.Value).JSON
		case Instance:
			e.Text = r.Instance(e.Value, s.Types).JSON
		case Instances:
			s.Values = make([]Value, 0, e.Value.Len())
			for item := range e.Value.Items() {
				s.Values = append(s.Values, r.Instance(item, s.Types))
				if r.ReadsLoosely && s.Types == 0 {
					s.Values = append(s.Values, r.Instance(item, String))
				}
			}
			s.Values = SortedValues(s.Values)
			e.Text = string(document.AppendList(nil, "[]", s.Values, func(out []byte, v Value) []byte {
				return append(out, v.JSON...)
			}))
		case NamesMap:
			e.Text = string(appendStrings(nil, slices.Compact(slices.Sorted(slices.Values(scalars(e.Value))))))
		default:
		}
	}
	if constant := s.Get(Const).Value; constant != nil {
		s.Values = Parts{s, {Values: []Value{r.Instance(constant, s.Types)}}}.Values()
	}
}

// link reads the schemas that s holds or refers to.
func (r *Reader) link(s *Schema) {
	for i := range s.Entries {
		switch e := &s.Entries[i]; {
		case e.Keyword == Ref:
			e.Schema, e.Text = r.named(r.Target(s.Node), e.Text), ""
		case e.Keyword.Holds == Reference:
			e.Text = r.unresolved(e.Text)
		case e.Keyword.HoldsSchemas():
			e.Schema = r.Schema(e.Value)
		}
	}
	s.applyNullIdioms()
	if s.Has(Discriminator) {
		r.readDiscriminator(s)
	}
}

func scalars(list *document.Node) []string {
	var texts []string
	for item := range list.Items() {
		if item.IsScalar() {
			texts = append(texts, item.Text)
		}
	}
	return texts
}
