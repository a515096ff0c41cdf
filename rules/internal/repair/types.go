package repair

import (
	"errors"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

const nullType = "null"

var errNoSingleType = errors.New("it has no single type")

// typesOf returns the types that a part allows, with null among them in any version of OpenAPI.
func (r *Repairer) typesOf(p part) (names []string, typed bool) {
	value := p.Get("type")
	if value == nil {
		return nil, false
	}
	written := slices.Collect(value.Items())
	if !value.Is(document.List) {
		written = append(written, value)
	}
	for _, name := range written {
		names = append(names, name.Text) // YAML's unquoted null has that text too
	}
	if (p.orNull || r.saysNullable(p)) && !slices.Contains(names, nullType) {
		names = append(names, nullType)
	}
	return names, true
}

func (r *Repairer) saysNullable(p part) bool {
	return !r.usesJSONSchema2020() && nswag.True(p.Get(r.nullableKey()))
}

// commonTypes returns the types in both lists. Every integer is a number.
func commonTypes(a, b []string) []string {
	allows := func(names []string, name string) bool {
		return slices.Contains(names, name) || name == "integer" && slices.Contains(names, "number")
	}
	var common []string
	for _, name := range slices.Concat(a, b) {
		if allows(a, name) && allows(b, name) && !slices.Contains(common, name) {
			common = append(common, name)
		}
	}
	if slices.Contains(common, "number") {
		return slices.DeleteFunc(common, func(name string) bool { return name == "integer" })
	}
	return common
}

// valuesOf returns the values that a part's enum or const allows.
func valuesOf(p part) (values []*document.Node, limited bool) {
	switch enum, constant := p.Get("enum"), p.Get("const"); {
	case enum != nil && constant != nil:
		values = commonValues(slices.Collect(enum.Items()), []*document.Node{constant})
	case enum != nil:
		values = slices.Collect(enum.Items())
	case constant != nil:
		values = []*document.Node{constant}
	default:
		return nil, false
	}
	if p.orNull && !slices.ContainsFunc(values, (*document.Node).IsNull) {
		values = append(values, &document.Node{Kind: document.Null})
	}
	return values, true
}

func commonValues(a, b []*document.Node) []*document.Node {
	inB := make(map[string]bool, len(b))
	for _, value := range b {
		inB[value.JSON()] = true
	}
	return slices.DeleteFunc(slices.Clone(a), func(value *document.Node) bool { return !inB[value.JSON()] })
}

func typesOfValues(values []*document.Node) []string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = typeNames[value.Kind]
		if value.Is(document.Number) && !strings.ContainsAny(value.JSON(), ".eE") {
			names[i] = "integer"
		}
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	return commonTypes(names, names)
}

var typeNames = [...]string{
	document.Null: nullType, document.Bool: "boolean", document.Number: "number",
	document.String: "string", document.Map: "object", document.List: "array",
}

// schemaType is one of the gateway's types, and whether null is allowed too.
type schemaType struct {
	name     string
	nullable bool
}

func singleType(names []string) (schemaType, error) {
	others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == nullType })
	if len(others) != 1 || !slices.Contains(mapper.Types, others[0]) {
		return schemaType{}, errNoSingleType
	}
	return schemaType{others[0], len(others) < len(names)}, nil
}

// impliedTypes returns the types of parts that don't name any.
//
// An enum's types are exact. For properties and items, JSON Schema would also let values of
// every other type through, but their author and code generators mean an object or an array.
func (r *Repairer) impliedTypes(parts []part) []string {
	if values, limited := allowedValues(parts); limited {
		return typesOfValues(values)
	}
	has := func(key string) bool {
		return slices.ContainsFunc(parts, func(p part) bool { return p.Get(key).Is(document.Map) })
	}
	var names []string
	if has("properties") || has("additionalProperties") {
		names = append(names, "object")
	}
	if has("items") {
		names = append(names, "array")
	}
	if slices.ContainsFunc(parts, func(p part) bool { return p.orNull || r.saysNullable(p) }) {
		names = append(names, nullType)
	}
	return names
}

func allowedValues(parts []part) (values []*document.Node, limited bool) {
	for _, p := range parts {
		switch own, hasOwn := valuesOf(p); {
		case hasOwn && limited:
			values = commonValues(values, own)
		case hasOwn:
			values, limited = own, true
		}
	}
	return values, limited
}

func (r *Repairer) typeOfAll(parts []part) (schemaType, error) {
	var common []string
	anyTyped := false
	for _, p := range parts {
		switch names, typed := r.typesOf(p); {
		case typed && anyTyped:
			common = commonTypes(common, names)
		case typed:
			common, anyTyped = commonTypes(names, names), true
		}
	}
	if !anyTyped {
		common = r.impliedTypes(parts)
	}
	return singleType(common)
}

// typeFields writes a type as the document's version of OpenAPI does.
func (r *Repairer) typeFields(t schemaType) []edit.Field {
	name := edit.String(t.name)
	switch {
	case !t.nullable:
		return []edit.Field{{Key: "type", Value: name}}
	case r.usesJSONSchema2020():
		return []edit.Field{{Key: "type", Value: edit.List(name, edit.String(nullType))}}
	}
	return []edit.Field{{Key: "type", Value: name}, {Key: r.nullableKey(), Value: edit.Bool(true)}}
}

// SetType gives a schema the one type that its enum, properties or items imply, or that its list of types comes to.
// It returns the type's name even if the document can't be edited there.
func (r *Repairer) SetType(schema *document.Node) (name string, change *edit.Change) {
	if edit.IsMergeKey(schema.Member("<<").Key) { // it may bring in another type, which ours would replace
		return "", nil
	}
	if schema.Get("const") != nil && r.spend(schema) != nil { // comparing it with an enum expands aliases
		return "", nil
	}
	t, err := r.typeOfAll([]part{{Node: schema}})
	if err != nil {
		return "", nil
	}
	fields := r.typeFields(t)
	if schema.Get(r.nullableKey()) != nil {
		if len(fields) > 1 && !r.saysNullable(part{Node: schema}) {
			return t.name, nil
		}
		fields = fields[:1]
	}
	if old := schema.Member("type"); old.Key != nil {
		return t.name, edit.ReplaceMember(r.doc, old, fields...)
	}
	return t.name, edit.Add(r.doc, schema, "", fields...)
}
