package typo

import (
	"slices"

	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
)

type place = grammar.Place

// expectedAt returns the keys that a map at this place almost always has. One of each group is enough.
func expectedAt(p place) [][]string {
	if p.IsHandler {
		return expectedInHandler
	}
	return expectedKeys[p.Role]
}

var (
	expectedInHandler = [][]string{{"name"}}
	expectedKeys      = map[nswag.Role][][]string{
		nswag.RootRole:        {{"paths"}},
		nswag.PathItemRole:    {nswag.Methods},
		nswag.OperationRole:   {{"responses"}},
		nswag.ParameterRole:   {{"name"}, {"in"}, {"schema", "content", "type"}},
		nswag.RequestBodyRole: {{"content"}},
		nswag.MediaTypeRole:   {{"schema"}},
		nswag.ResponseRole:    {{"description"}},
		nswag.SchemaRole:      {{"type", "allOf", "oneOf", "anyOf"}},
	}
)

// unusualness returns the cost of what is allowed in a map, but rare.
func unusualness(n *document.Node, at place) (cost int) {
	if n.Get("$ref") != nil {
		return min(n.Len()-1, 1) * costFree
	}
	for _, group := range expectedAt(at) {
		if !slices.ContainsFunc(group, func(key string) bool { return n.Get(key) != nil }) {
			cost += costMissing
		}
	}
	if at.Role != nswag.SchemaRole {
		return cost
	}
	written := n.Get(schema.Type.Name)
	if written.Is(document.Map) {
		cost += costWrong
	}
	types := schema.TypeNamed(written.Scalar())
	if types == schema.Array && n.Get(schema.Items.Name) == nil {
		cost += costMissing
	}
	for key := range n.Members() {
		if keyword := schema.Lookup(key.Text); keyword != nil && types != 0 && !isUsualFor(keyword, types) {
			cost += costMissing
		}
	}
	return cost
}

func isUsualFor(keyword *schema.Keyword, types schema.Types) bool {
	if keyword == schema.Enum || keyword == schema.Format {
		return !types.Has(schema.Array | schema.Object)
	}
	return keyword.For == 0 || keyword.For.Has(types.Allowed())
}
