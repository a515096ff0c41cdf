package accept_test

import (
	"maps"
	"math/rand/v2"
	"path"
	"slices"

	"pgregory.net/rapid"
)

// The generators use few names and values, so that random calls often hit the edge of a schema.

type schema = map[string]any

var (
	names   = []string{"a", "b", "c"}
	scalars = []any{nil, true, false, -1, 0, 1, 2, 3, 4, 6, 0.5, 1.5, "", "a", "b", "ab", "ba", "abc", "2024-02-29"}
	types   = []any{"string", "integer", "number", "boolean", "array", "object", "null"}

	keywordsOfType = map[any][]string{
		"string":  {"minLength", "maxLength", "pattern", "format", "enum", "const"},
		"integer": {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "enum"},
		"number":  {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "const"},
		"boolean": {"const", "description"},
		"null":    {"description"},
		"array":   {"items", "items", "items", "prefixItems", "minItems", "maxItems", "uniqueItems", "contains", "unevaluatedItems"},
		"object": {"properties", "properties", "properties", "required", "required", "additionalProperties",
			"additionalProperties", "minProperties", "maxProperties", "patternProperties", "dependentRequired",
			"dependentSchemas", "propertyNames", "unevaluatedProperties"},
	}
	generalKeywords = []string{"allOf", "allOf", "anyOf", "anyOf", "oneOf", "oneOf", "oneOf", "nullable", "type", "not",
		"if", "then", "else", "enum", "description"}
)

// generator draws from a seeded source of its own: rapid's draws favour small values, and so trivial schemas.
type generator struct{ *rand.Rand }

func newGenerator(t *rapid.T) generator {
	return generator{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")))}
}

func pick[T any](g generator, from []T) T { return from[g.IntN(len(from))] }

func some[T any](g generator, from []T, most int) []any {
	var chosen []any
	for _, i := range g.Perm(len(from))[:1+g.IntN(most)] {
		chosen = append(chosen, from[i])
	}
	return chosen
}

// document returns a schema that may refer to its definitions. One may refer
// to itself, and the other is a $ref to that one with keywords beside it.
func (g generator) document() schema {
	alias, argument := g.schema(1, "object"), g.schema(2, pick(g, types))
	alias["$ref"] = "#/$defs/node"
	if g.IntN(5) == 0 {
		argument = schema{"$ref": "#/$defs/alias"}
	}
	return schema{
		"type": "object", "properties": schema{"v": argument}, "required": []any{"v"},
		"$defs": schema{"node": g.schema(2, "object"), "alias": alias},
	}
}

func (g generator) schema(depth int, typeName any) schema {
	s := schema{}
	if g.IntN(8) > 0 {
		s["type"] = typeName
	}
	if typeName == "object" && g.IntN(4) > 0 {
		g.set(s, "properties", depth, typeName)
	}
	for range g.IntN(3) {
		g.set(s, pick(g, keywordsOfType[typeName]), depth, typeName)
	}
	if depth > 0 && g.IntN(2) == 0 {
		g.set(s, pick(g, generalKeywords), depth, typeName)
	}
	return s
}

// child is the schema of a property or an item. Only there is recursion allowed.
func (g generator) child(depth int) any {
	switch g.IntN(12) {
	case 0:
		return g.IntN(2) == 0
	case 1, 2:
		return schema{"$ref": pick(g, []string{"#/$defs/node", "#/$defs/alias"})}
	}
	if depth <= 0 {
		return g.schema(0, pick(g, types[:4]))
	}
	return g.schema(depth-1, pick(g, types))
}

func (g generator) member(depth int, typeName any) schema {
	if g.IntN(4) == 0 {
		typeName = pick(g, types)
	}
	return g.schema(depth-1, typeName)
}

func (g generator) set(s schema, keyword string, depth int, typeName any) {
	switch keyword {
	case "type":
		s[keyword] = some(g, types, 3)
	case "enum":
		s[keyword] = some(g, append(slices.Clone(scalars), []any{1}, schema{"a": 1}, schema{}), 8)
	case "const":
		s[keyword] = pick(g, scalars)
	case "description":
		s[keyword] = pick(g, names)
	case "pattern":
		s[keyword] = pick(g, []string{"^a", "b$", "^.?$"})
	case "format":
		s[keyword] = pick(g, []string{"date", "uuid"})
	case "nullable", "uniqueItems":
		s[keyword] = true
	case "multipleOf":
		s[keyword] = pick(g, []any{0.5, 1, 1.5, 2, 3})
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
		s[keyword] = pick(g, []any{-1, 0, 0.5, 1, 2, 3, 4})
	case "required":
		s[keyword] = some(g, names, 2)
	case "dependentRequired":
		s[keyword] = schema{pick(g, names): some(g, names, 2)}
	case "dependentSchemas":
		s[keyword] = schema{pick(g, names): schema{"required": some(g, names, 2)}}
	case "patternProperties":
		s[keyword] = schema{pick(g, []string{"^[ab]", "^[cz]"}): g.child(0)}
	case "propertyNames":
		s[keyword] = schema{"pattern": pick(g, []string{"^[ab]", "^[acz]"})}
	case "properties":
		properties := schema{}
		for _, name := range some(g, names, 3) {
			properties[name.(string)] = g.child(depth)
		}
		s[keyword] = properties
	case "additionalProperties", "unevaluatedProperties", "unevaluatedItems":
		s[keyword] = pick(g, []any{false, false, g.child(0)})
	case "items", "contains":
		s[keyword] = g.child(depth)
	case "prefixItems":
		s[keyword] = []any{g.child(0), g.child(0)}[:1+g.IntN(2)]
	case "not", "then", "else":
		s[keyword] = g.member(depth, typeName)
	case "if":
		s[keyword], s["then"] = g.member(depth, typeName), g.member(depth, typeName)
	case "allOf", "anyOf", "oneOf":
		s[keyword] = []any{g.member(depth, typeName), g.member(depth, typeName), g.member(depth, typeName)}[:1+g.IntN(3)]
	default:
		s[keyword] = g.IntN(4)
	}
}

var (
	schemaKeywords = []string{"items", "contains", "additionalProperties", "unevaluatedProperties", "unevaluatedItems"}
	testKeywords   = []string{"not", "if", "then", "else"}
	branchKeywords = []string{"allOf", "anyOf", "oneOf"}
	mapKeywords    = []string{"properties", "patternProperties", "$defs"}
)

// transform copies a schema, and passes each schema in it through change, innermost first, with the keyword above it.
func transform(value any, under string, change func(s schema, under string) schema) any {
	s, isSchema := value.(schema)
	if !isSchema {
		return value
	}
	s = maps.Clone(s)
	for _, keyword := range slices.Sorted(maps.Keys(s)) {
		switch {
		case slices.Contains(schemaKeywords, keyword), slices.Contains(testKeywords, keyword):
			s[keyword] = transform(s[keyword], keyword, change)
		case slices.Contains(branchKeywords, keyword), keyword == "prefixItems":
			list := slices.Clone(s[keyword].([]any))
			for i := range list {
				list[i] = transform(list[i], keyword, change)
			}
			s[keyword] = list
		case slices.Contains(mapKeywords, keyword):
			members := maps.Clone(s[keyword].(schema))
			for _, name := range slices.Sorted(maps.Keys(members)) {
				members[name] = transform(members[name], keyword, change)
			}
			s[keyword] = members
		}
	}
	if under == "" {
		return s
	}
	return change(s, under)
}

// changeOne applies edit to one schema below the root.
func (g generator) changeOne(root schema, edit func(schema) schema) schema {
	count := 0
	transform(root, "", func(s schema, _ string) schema { count++; return s })
	chosen := g.IntN(count)
	return transform(root, "", func(s schema, _ string) schema {
		chosen--
		if chosen != -1 || s["$ref"] != nil && len(s) == 1 {
			return s
		}
		return edit(s)
	}).(schema)
}

// edit makes a change such as an author would.
func (g generator) edit(s schema) schema {
	typeName, hasOneType := s["type"].(string)
	if !hasOneType {
		typeName = pick(g, types).(string)
	}
	keyword := pick(g, append(slices.Sorted(maps.Keys(s)), "type"))
	if keyword == "$ref" {
		keyword = "type"
	}
	list, isList := s[keyword].([]any)
	properties, hasProperties := s["properties"].(schema)
	switch edit := g.IntN(10); {
	case edit == 0:
		return schema{pick(g, branchKeywords): []any{s, g.member(1, typeName)}}
	case edit == 1 && slices.Contains(branchKeywords, keyword):
		delete(s, keyword)
		s[pick(g, branchKeywords)] = list
	case edit == 2 && slices.Contains(branchKeywords, keyword):
		s[keyword] = append(list, g.member(1, typeName))
	case edit == 3 && isList && len(list) > 1:
		s[keyword] = list[1:]
	case edit <= 4 && hasProperties:
		properties[pick(g, names)] = g.child(0)
	case edit <= 6:
		delete(s, keyword)
	case edit == 7:
		g.set(s, keyword, 1, typeName)
	default:
		g.set(s, pick(g, slices.Concat(keywordsOfType[typeName], generalKeywords)), 1, typeName)
	}
	return s
}

// rewrite returns a schema that accepts the same values, written another way.
func (g generator) rewrite(s schema) schema {
	enum, hasEnum := s["enum"].([]any)
	typeList, hasTypeList := s["type"].([]any)
	branches := func(keyword string, values []any) []any {
		var list []any
		for _, v := range values {
			list = append(list, schema{keyword: v})
		}
		return list
	}
	switch {
	case s["nullable"] != nil:
		delete(s, "nullable")
		return schema{"anyOf": []any{schema{"type": "null"}, s}}
	case hasEnum && s["anyOf"] == nil:
		delete(s, "enum")
		s["anyOf"] = branches("const", enum)
	case hasTypeList && s["anyOf"] == nil:
		delete(s, "type")
		s["anyOf"] = branches("type", typeList)
	case s["oneOf"] != nil:
		slices.Reverse(s["oneOf"].([]any))
	case s["required"] != nil && s["allOf"] == nil:
		s["allOf"] = branches("required", []any{s["required"]})
		delete(s, "required")
	default:
		return schema{pick(g, branchKeywords): []any{s}}
	}
	return s
}

// value returns a value that is often valid under a schema, or nearly valid.
func (g generator) value(root schema, under any, depth int) any {
	var parts []schema
	var collect func(any)
	collect = func(v any) {
		s, _ := v.(schema)
		if pointer, isReference := s["$ref"].(string); isReference {
			collect(root["$defs"].(schema)[path.Base(pointer)])
		}
		parts = append(parts, s)
		for _, keyword := range branchKeywords {
			members, _ := s[keyword].([]any)
			chosen := g.IntN(max(len(members), 1))
			for i, member := range members {
				if keyword == "allOf" || i == chosen {
					collect(member)
				}
			}
		}
	}
	collect(under)
	find := func(keyword, key string) any {
		for _, i := range g.Perm(len(parts)) {
			found := parts[i][keyword]
			if members, isMap := found.(schema); isMap && key != "" {
				found = members[key]
			}
			if found != nil {
				return found
			}
		}
		return nil
	}
	typeName := find("type", "")
	if list, isList := typeName.([]any); isList {
		typeName = pick(g, list)
	}
	if typeName == nil || g.IntN(10) == 0 {
		typeName = pick(g, types)
	}
	switch enum, hasEnum := find("enum", "").([]any); {
	case hasEnum && g.IntN(2) == 0:
		return pick(g, enum)
	case typeName == "object" && depth > 0:
		object := schema{}
		for _, name := range []string{"a", "b", "c", unlistedName} {
			if property := find("properties", name); g.IntN(5) == 0 || property != nil && g.IntN(3) > 0 {
				object[name] = g.value(root, property, depth-1)
			}
		}
		return object
	case typeName == "array" && depth > 0:
		array := []any{}
		for range g.IntN(4) {
			array = append(array, g.value(root, find("items", ""), depth-1))
		}
		return array
	case typeName == "string":
		return pick(g, scalars[12:])
	case typeName == "integer" || typeName == "number":
		return pick(g, scalars[3:12])
	}
	return pick(g, scalars[:3])
}
