package typo

import (
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
)

// place is what a listener may have at one place: what OpenAPI allows, and the gateway's annotations.
type place struct {
	nswag.Shape
	isHandler bool
}

var (
	annotations = []string{mapper.EnabledKey, mapper.NameKey, mapper.DescriptionKey, mapper.HandlerKey}
	handlerKeys = []string{"name", "workflowSpaceId"}
)

func (p place) hasFields() bool { return p.isHandler || p.HasFields() }

func (p place) isFree() bool { return !p.isHandler && p.IsAnything() }

func (p place) entry() place { return place{Shape: p.Entry()} }

// field returns the place of a key's value, if the key belongs here. Other vendors' extensions don't count.
func (p place) field(key string) (place, bool) {
	if p.isHandler {
		return place{Shape: p.Anything()}, slices.Contains(handlerKeys, key)
	}
	if shape, isKnown := p.Field(key); isKnown {
		return place{Shape: shape}, true
	}
	free := place{Shape: p.Anything()}
	if p.Role == nswag.OperationRole {
		free.isHandler = key == mapper.HandlerKey
		return free, slices.Contains(annotations, key)
	}
	if p.Role != nswag.SchemaRole {
		return free, false
	}
	return free, schema.Lookup(key) != nil || strings.HasPrefix(key, "$") && !isSlip(key, schema.Ref.Name) // as $id and $anchor
}

// keys returns those that [place.field] allows and that an author is likely to mean.
func (p place) keys() []string {
	switch {
	case p.isHandler:
		return handlerKeys
	case !p.HasFields():
		return nil
	}
	keys := p.Keys()
	if p.Role == nswag.SchemaRole {
		for _, keyword := range schema.Keywords() {
			keys = append(keys, keyword.Name)
		}
	}
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool {
		return isExtension(key) || key[0] == '$' && key != schema.Ref.Name
	})
}

func isExtension(key string) bool {
	return strings.HasPrefix(key, "x-") || strings.HasPrefix(key, "X-")
}

// takesName reports whether a key can be one of the names in this map.
func (p place) takesName(key string) bool {
	switch p.Role {
	case nswag.PathsRole:
		return strings.HasPrefix(key, "/")
	case nswag.ContentRole:
		return strings.ContainsAny(key, "/*")
	case nswag.ResponsesRole:
		return key == "default" || len(key) == 3 && key[0] >= '1' && key[0] <= '5'
	}
	return true
}

// expected returns the keys that a map at this place almost always has. One of each group is enough.
func (p place) expected() [][]string {
	if p.isHandler {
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
	for _, group := range at.expected() {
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
