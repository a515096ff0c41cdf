package accept_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"xmcplint/lint/contract/internal/accept"
	"xmcplint/mapper"
	graph "xmcplint/mapper/schema"
)

const components = `
components:
  schemas:
    Speed: {type: string, enum: [slow, fast]}
    Crate: {type: object, required: [code], properties: {code: {type: string}}}
    Cat: {type: object, required: [kind], properties: {kind: {const: cat}, name: {type: string}}}
    Dog: {type: object, required: [kind], properties: {kind: {const: dog}}}
`

// listenerInput reads the input of a listener's only operation. "@Name" is short for a $ref.
func listenerInput(t *testing.T, version, operation, components string) accept.Input {
	t.Helper()
	text := "openapi: " + version + "\npaths: {/a: {post: {x-mcp-enabled: true, x-operation-handler: {name: H}, responses: {}, " +
		operation + "}}}\n" + components
	for _, name := range []string{"Speed", "Crate", "Cat", "Dog"} {
		text = strings.ReplaceAll(text, "@"+name, `$ref: "#/components/schemas/`+name+`"`)
	}
	listener := mapper.Map(mapper.Listener{File: "a.yaml", Slug: "depot", Version: "v1", Content: []byte(text)}).Listeners[0]
	if !listener.Loads() || listener.Operations[0].Verdict == mapper.Dropped {
		t.Fatalf("not published: %s", text)
	}
	return accept.ReadOperation(graph.NewOpenAPIReader(listener.Model), listener.Operations[0])
}

func body(schema string) string {
	return "requestBody: {content: {application/json: {schema: {" + schema + "}}}}"
}

func requiredBody(schema string) string {
	return strings.Replace(body(schema), "{", "{required: true, ", 1)
}

func withArgument(t *testing.T, schema string) accept.Input {
	t.Helper()
	return listenerInput(t, "3.1.0", body("type: object, properties: {p: {"+schema+"}}"), components)
}

// kinds lists the kinds of change, with "!" after the breaking ones.
func kinds(changes []accept.Change) string {
	var list []string
	for _, c := range changes {
		kind := strings.TrimPrefix(string(c.Kind), "argument-")
		if c.Kind.Breaking() {
			kind += "!"
		}
		list = append(list, kind)
	}
	return strings.Join(list, " ")
}

func expectKinds(t *testing.T, name string, old, current accept.Input, forward, backward string) {
	t.Helper()
	there, back := accept.NewComparer().Compare(old, current), accept.NewComparer().Compare(current, old)
	if kinds(there) != forward || kinds(back) != backward {
		t.Errorf("%s: want %q and back %q, got\n%v\n%v", name, forward, backward, there, back)
	}
}

func TestChangesToOneArgument(t *testing.T) {
	const (
		object, text, number = "type: object, properties: {a: {type: string}", "type: string, ", "type: number, "
		byA, byB             = "{type: object, required: [a], properties: {a: {}}}", "{type: object, required: [b], properties: {b: {}}}"
	)
	for _, c := range []struct{ old, current, forward, backward string }{
		// Types
		{"type: string", "type: integer", "retyped!", "retyped!"},
		{"type: number", "type: integer", "retyped!", "widened"},
		{"type: string", "", "widened", "retyped!"},
		{"properties: {a: {type: string}}", object + "}", "reworded", "reworded"},
		{"type: integer, format: int32", `type: [integer, string], format: int32, pattern: '^\d+$'`, "widened", "retyped!"},

		// Null
		{"type: string", text + "nullable: true", "widened", "narrowed!"},
		{"@Crate", `oneOf: [{type: "null"}, {@Crate}]`, "widened", "narrowed!"},
		{"@Speed", "allOf: [{@Speed}], nullable: true", "widened", "narrowed!"},
		{text + "nullable: true, enum: [a, null]", text + "nullable: true, enum: [a]", "narrowed!", "widened"},
		{"anyOf: [{type: string}, {nullable: true}]", "anyOf: [{type: integer}, {nullable: true}]", "retyped!", "retyped!"},
		{"anyOf: [{type: string}, {type: null}]", "anyOf: [{type: integer}, {type: null}]", "retyped!", "retyped!"},

		// Values
		{text + "enum: [a, b]", text + "enum: [a]", "narrowed!", "widened"},
		{text, text + "enum: [a]", "narrowed!", "widened"},
		{text, text + "const: a", "narrowed!", "widened"},
		{"const: a", "const: b", "narrowed! widened", "narrowed! widened"},
		{text + "enum: [a, bb]", text + "maxLength: 1", "widened narrowed!", "narrowed! widened"},
		{"@Speed", "allOf: [{@Speed}, {enum: [slow]}]", "narrowed!", "widened"},
		{`type: integer, enum: ["1", "2"]`, `type: integer, enum: ["1"]`, "narrowed!", "widened"},
		{"allOf: [{type: string}, {enum: [1, a]}]", "allOf: [{type: string}, {enum: [a]}]", "narrowed!", "widened"},
		{"allOf: [{type: string, enum: [a]}, {enum: [1, a]}]", text + "enum: [a]", "", ""},
		{"enum: [[1], [2]]", "enum: [[1]]", "narrowed!", "widened"},
		{"type: boolean", "const: true", "narrowed!", "widened"},
		{text + "enum: [a]", text + "enum: [a], pattern: '(?=b)'", "undecided!", "widened"},

		// Limits
		{text + "maxLength: 9", text + "maxLength: 8", "narrowed!", "widened"},
		{text + "maxLength: 5", "allOf: [{type: string, maxLength: 4}, {maxLength: 5}]", "narrowed!", "widened"},
		{text, text + "pattern: a", "narrowed!", "widened"},
		{text + "pattern: b", text + "pattern: a", "undecided!", "undecided!"},
		{text + "format: date", text + "format: date-time", "narrowed!", "narrowed!"},
		{text, text + "format: uuid", "narrowed!", "widened"},
		{text, text + "format: password", "reworded", "widened"},
		{"type: integer, format: int64", "type: integer, format: int32", "narrowed!", "widened"},
		{"type: integer", "type: integer, format: uint32", "narrowed!", "widened"},
		{"type: integer", "type: integer, format: uint64", "narrowed!", "widened"},
		{"type: integer, format: uint8", "type: integer, format: int16", "widened", "narrowed!"},
		{"type: integer, format: int32", "type: integer, format: uint32", "narrowed!", "narrowed!"},
		{"type: integer, minimum: 0, maximum: 9", "type: integer, minimum: 0, maximum: 9, format: uint8", "reworded", "widened"},
		{"enum: [-1, 1]", "enum: [-1, 1], format: uint16", "narrowed!", "widened"},
		{number + "minimum: -1", number + "minimum: 0.5", "narrowed!", "widened"},
		{number + "minimum: 0", number + "minimum: 0, exclusiveMinimum: true", "narrowed!", "widened"},
		{number + "maximum: 9007199254740993", number + "maximum: 9007199254740992", "narrowed!", "widened"},
		{number + "multipleOf: 0.1", number + "multipleOf: 0.3", "narrowed!", "widened"},

		// YAML's merge key, which NSwag ignores and other parsers apply
		{text, text + "<<: {maxLength: 5}", "narrowed!", "widened"},
		{text + "<<: [{maxLength: 9}]", text + "<<: [{<<: {maxLength: 5}}, {maxLength: 9}]", "narrowed!", "widened"},
		{text + "<<: {maxLength: 5}, maxLength: 9", text + "<<: {maxLength: 5}", "narrowed!", "narrowed!"},
		{text + "<<: {maxLength: 5}", text + "maxLength: 5", "narrowed!", "widened"},
		{object + ", <<: {b: {maxLength: 9}}}", object + ", <<: {b: {maxLength: 5}}}", "narrowed!", "widened"},

		// Arrays
		{"type: array, items: {type: string}", "type: array, items: {type: string}, uniqueItems: true", "narrowed!", "widened"},
		{"type: array", "type: array, items: {type: string}", "retyped!", "widened"},
		{"type: array, prefixItems: [{type: number}]", "type: array, prefixItems: [{type: integer}]", "retyped!", "widened"},

		// Objects
		{object + "}", object + ", b: {type: string}}", "added", "removed!"},
		{object + "}", object + ", b: {type: string}}, required: [b]", "required!", "removed!"},
		{object + "}", object + "}, required: [a]", "required!", "optional"},
		{object + "}", object + "}, additionalProperties: false", "narrowed!", "widened"},
		{"additionalProperties: {type: string}", "type: object, additionalProperties: {type: string}", "reworded", "reworded"},
		{"type: object, required: [a], properties: {a: {readOnly: true}}", "type: object, required: [a], properties: {a: {}}", "required! reworded", "reworded"},
		{"type: object, properties: {a: {readOnly: true}}", "type: object, required: [a], properties: {a: {readOnly: true}}", "required!", "optional"},
		{"type: object", object + "}", "added narrowed!", "removed!"},
		{"type: object, additionalProperties: {type: string}", object + "}, additionalProperties: {type: string}", "added", "removed!"},
		{"type: object, additionalProperties: {type: number}", "type: object, additionalProperties: {type: integer}", "retyped!", "widened"},
		{"allOf: [{@Crate, additionalProperties: false}, {properties: {n: {type: number}}}]",
			"allOf: [{@Crate, additionalProperties: false}, {properties: {n: {type: integer}}}]", "retyped!", "widened"},

		// Branches
		{"oneOf: [{@Cat}, {@Dog}]", "oneOf: [{@Cat}]", "narrowed!", "widened"},
		{"oneOf: [{@Cat}, {@Dog}]", "oneOf: [{@Cat}, {@Dog, properties: {name: {type: integer}}}]", "added", "removed!"},
		{"oneOf: [{@Cat}, {@Dog}]", "oneOf: [{@Dog}, {@Cat, required: [name]}]", "required!", "optional"},
		{"oneOf: [" + byA + "]", "oneOf: [" + byA + ", " + byB + "]", "widened", "narrowed!"},
		{"anyOf: [" + byA + ", " + byB + "]", "oneOf: [" + byA + ", " + byB + "]", "undecided!", "widened"},
		{"type: object, oneOf: [{required: [a]}, {required: [b]}]", "type: object, oneOf: [{required: [a]}, {required: [b]}, {required: [c]}]",
			"widened undecided!", "narrowed!"},
		{"oneOf: [{type: integer}]", "oneOf: [{type: integer}, {type: number}]", "widened undecided!", "narrowed!"},
		{"oneOf: [{@Cat}], discriminator: {propertyName: kind, mapping: {tom: '#/components/schemas/Cat'}}",
			"oneOf: [{@Cat}], discriminator: {propertyName: kind}", "narrowed!", "widened"},

		// What can't be decided
		{text, text + "not: {const: a}", "undecided!", "widened"},
		{text + "not: {const: a}", text + "not: {const: b}", "undecided!", "undecided!"},
		{object + "}", object + "}, dependentRequired: {a: [b]}", "undecided!", "widened"},
		{object + "}", object + "}, if: {required: [a]}, then: {required: [b]}", "undecided!", "widened"},
		{text + "not: {const: a}, maxLength: 8", text + "not: {const: a}, maxLength: 9", "widened", "narrowed!"},
		{"allOf: [{type: string}, {type: integer}]", "allOf: [{type: string}, {type: boolean}]", "undecided!", "undecided!"},
		{"$ref: 'https://example.com/a.json'", "$ref: 'https://example.com/b.json'", "undecided!", "undecided!"},
		{text + "contentEncoding: base64", text + "contentEncoding: base32", "undecided!", "undecided!"},

		// Notes
		{text + "maxItems: 9", text + "maxItems: 8", "reworded", "reworded"},
		{text + "description: a", text + "description: b", "reworded", "reworded"},
		{text + "default: a", text + "default: b", "reworded", "reworded"},
		{text, text + "readOnly: true", "reworded", "reworded"},
		{text + "not: {const: a, description: a}", text + "not: {const: a}", "reworded", "reworded"},
	} {
		expectKinds(t, c.old+" to "+c.current, withArgument(t, c.old), withArgument(t, c.current), c.forward, c.backward)
	}
}

func TestSpellingsOfOneSchema(t *testing.T) {
	for _, spellings := range [][]string{
		{"type: string, nullable: true", "type: string, x-nullable: true", `type: [string, "null"]`, `type: [null, string]`,
			`anyOf: [{type: string}, {type: "null"}]`, `oneOf: [{const: null}, {type: string}]`, "anyOf: [{type: string}, {enum: [null]}]",
			"anyOf: [{type: string}, {nullable: true}]"},
		{"@Speed, nullable: true", "allOf: [{@Speed}], nullable: true", "enum: [fast, null, slow]", `oneOf: [{type: "null"}, {@Speed}]`,
			"type: string, enum: [slow, fast], nullable: true", "allOf: [{@Speed}, {nullable: true}]"},
		{"@Speed", "enum: [fast, slow, fast]", "oneOf: [{const: slow}, {const: fast}]", "allOf: [{enum: [a, slow, fast]}, {@Speed}]"},
		{"@Crate", "allOf: [{type: object, properties: {code: {}}}, {required: [code], properties: {code: {type: string}}}]",
			"@Crate, additionalProperties: true", "@Crate, additionalProperties: {}", "@Crate, minProperties: 0"},
		{"@Crate, maxProperties: 1", "allOf: [{maxProperties: 3}, {@Crate}, {maxProperties: 1}]"},
		{"oneOf: [{@Cat}, {@Dog}]", "oneOf: [{@Dog}, {@Cat}]", "anyOf: [{@Dog}, {anyOf: [{@Cat}]}]"},
		{"type: integer, minimum: 1, maximum: 3", "type: integer, exclusiveMinimum: 0, exclusiveMaximum: 4", "enum: [1, 2.0, 3]",
			"type: number, multipleOf: 1, minimum: 0.5, maximum: 3e0"},
		{"type: number, multipleOf: 6", "type: integer, allOf: [{multipleOf: 2}, {multipleOf: 3}]"},
		{"type: number", "type: [integer, number]", "anyOf: [{type: integer}, {type: number}]"},
		{"type: string", "type: string, minLength: 0", `type: string, not: {type: "null"}`, "type: string, example: a, x-note: b"},
		{"type: string, enum: [1, true]", `type: string, enum: ["true", "1"]`},
		{"type: boolean", "enum: [true, false]"},
		{"type: object, properties: {a: {}}, additionalProperties: false", "type: object, properties: {a: {}}, unevaluatedProperties: false"},
		{"type: object, dependentRequired: {a: [b, c]}", "type: object, dependencies: {a: [c, b]}"},
		{"type: string, not: {enum: [a, b]}", "type: string, not: {anyOf: [{const: b}, {const: a}]}"},
	} {
		for _, other := range spellings[1:] {
			expectKinds(t, spellings[0]+" to "+other, withArgument(t, spellings[0]), withArgument(t, other), "", "")
		}
	}
}

func TestChangesToTheWholeCall(t *testing.T) {
	const (
		inQuery = "parameters: [{name: q, in: query, schema: {type: string}}], "
		a, aq   = "type: object, properties: {a: {}}", "type: object, properties: {a: {}, q: {type: string}}"
		closed  = ", additionalProperties: false"
	)
	for _, c := range []struct{ old, current, forward, backward string }{
		{inQuery + body(a), body(aq), "", ""},
		{inQuery + body(a+closed), body(aq + closed), "", ""},
		{inQuery + body(a+", maxProperties: 1"), body(aq + ", maxProperties: 1"), "undecided!", "undecided!"},
		{inQuery, inQuery + body(a+closed), "added", "removed!"},
		{body(a), requiredBody(a), "undecided!", "optional"},
		{body(a + ", required: [a]"), requiredBody(a + ", required: [a]"), "", ""},
		{"", inQuery, "added", "removed!"},
		{body(a), body(a + closed), "narrowed!", "widened"},
		{body(a), body(a + ", nullable: true, description: b"), "", ""},
		{body(aq + ", anyOf: [{required: [a]}, {required: [q]}]"), body(aq + ", anyOf: [{required: [a]}]"), "narrowed!", "widened"},
		{inQuery, "parameters: [{name: q, in: query, type: string}]", "", ""},
		{inQuery, "parameters: [{name: q, in: query, content: {application/json: {schema: {type: integer}}}}]", "retyped!", "retyped!"},
	} {
		old, current := listenerInput(t, "3.1.0", c.old, ""), listenerInput(t, "3.1.0", c.current, "")
		expectKinds(t, c.old+" to "+c.current, old, current, c.forward, c.backward)
	}
}

func TestKeywordsBesideARefCountFromOpenAPI31(t *testing.T) {
	for version, want := range map[string][2]string{"3.0.3": {"", ""}, "3.1.0": {"narrowed!", "widened"}} {
		old := listenerInput(t, version, body("type: object, properties: {p: {@Speed}}"), components)
		current := listenerInput(t, version, body("type: object, properties: {p: {@Speed, enum: [slow]}}"), components)
		expectKinds(t, version, old, current, want[0], want[1])
	}
}

func TestKeywordsBesideARefInANamedSchema(t *testing.T) {
	for _, c := range []struct{ version, old, current, forward, backward string }{
		{"3.1.0", "maxLength: 50", "maxLength: 4", "narrowed!", "widened"},
		{"3.0.3", "maxLength: 50", "maxLength: 4", "", ""},
		{"3.0.3", "nullable: true", "", "narrowed!", "widened"},
	} {
		input := func(beside string) accept.Input {
			return listenerInput(t, c.version, body("type: object, properties: {p: {@Crate}}"),
				"components: {schemas: {Speed: {type: string}, Crate: {@Speed, "+beside+"}}}")
		}
		expectKinds(t, c.version+" "+c.old, input(c.old), input(c.current), c.forward, c.backward)
	}
}

func TestAURLMayMeanASchemaWithThatID(t *testing.T) {
	input := func(typeName string) accept.Input {
		return listenerInput(t, "3.1.0", body("type: object, properties: {p: {$ref: 'https://example.com/code'}}"),
			"components: {schemas: {Code: {$id: 'https://example.com/code', type: "+typeName+"}}}")
	}
	expectKinds(t, "changed", input("string"), input("integer"), "undecided!", "undecided!")
	expectKinds(t, "unchanged", input("string"), input("string"), "", "")
}

func TestMessages(t *testing.T) {
	for _, c := range []struct{ old, current, want string }{
		{"oneOf: [{@Cat}, {@Dog}]", "oneOf: [{@Cat}]", `the argument "p" no longer accepts an object with "kind": "dog" (Dog)`},
		{"type: array, items: {@Crate}", "type: array, items: {@Crate, properties: {code: {maxLength: 3}}}",
			`the argument "p[].code" now has maxLength 3`},
		{"type: string, nullable: true", "type: string", `the argument "p" no longer accepts null`},
		{"type: string", "type: string, not: {const: a}", `the argument "p" has a new or changed "not"; ` +
			"xmcplint can't tell whether every old call is still valid, so this counts as breaking"},
	} {
		changes := accept.NewComparer().Compare(withArgument(t, c.old), withArgument(t, c.current))
		if len(changes) != 1 || changes[0].Message() != c.want {
			t.Errorf("want %s, got %v", c.want, changes)
		}
	}
}

// The first input enters the cycle at Node, and the second at Leaf, whose result depends on Node's.
func TestAChangeInACycleIsFoundFromEveryEntry(t *testing.T) {
	inputs := func(limit int) []accept.Input {
		definitions := schema{
			"node": schema{"type": "object", "properties": schema{
				"leaf": schema{"$ref": "#/$defs/leaf"}, "text": schema{"type": "string", "maxLength": limit}}},
			"leaf": schema{"type": "object", "properties": schema{"node": schema{"$ref": "#/$defs/node"}}},
		}
		return inputsOf(schema{"$defs": definitions}, "node", "leaf")
	}
	old, current, comparer := inputs(9), inputs(8), accept.NewComparer()
	for i, path := range []string{"text", "node.text"} {
		changes := comparer.Compare(old[i], current[i])
		if len(changes) == 0 || changes[0] != (accept.Change{Path: path, Kind: accept.Narrowed, Text: "now has maxLength 8, not maxLength 9"}) {
			t.Errorf("%s: got %v", path, changes)
		}
	}
}

func TestANewOverlapInARecursiveSchemaIsReported(t *testing.T) {
	input := func(other string) accept.Input {
		return inputsOf(schema{"$defs": schema{"node": schema{
			"type": "object", "properties": schema{"next": schema{"$ref": "#/$defs/node"}},
			"oneOf": []any{schema{"type": "object"}, schema{"type": other}},
		}}}, "node")[0]
	}
	changes := accept.NewComparer().Compare(input("string"), input("object"))
	if !slices.ContainsFunc(changes, func(c accept.Change) bool { return strings.Contains(c.Text, "more than one branch") }) ||
		!slices.ContainsFunc(changes, isBreaking) {
		t.Errorf("got %v", changes)
	}
}

// Each of these means 10^30 schemas or combinations.
func TestFanOutsAreNotExpanded(t *testing.T) {
	for keyword, want := range map[string]accept.Kind{
		"properties": accept.Narrowed, "allOf": accept.Narrowed, "anyOf": accept.Undecided, "oneOf": accept.Undecided,
	} {
		input := func(limit int) accept.Input {
			definitions := schema{"0": schema{"type": "object", "properties": schema{"a": schema{"type": "string", "maxLength": limit}}}}
			for level := 1; level <= 30; level++ {
				members, properties := []any{}, schema{}
				for i := range 10 {
					members = append(members, schema{"$ref": fmt.Sprint("#/$defs/", level-1)})
					properties[fmt.Sprint("p", i)] = members[i]
				}
				next := schema{"type": "object", keyword: members}
				if keyword == "properties" {
					next[keyword] = properties
				}
				definitions[fmt.Sprint(level)] = next
			}
			return inputsOf(schema{"$defs": definitions}, "30")[0]
		}
		if changes := accept.NewComparer().Compare(input(9), input(9)); len(changes) > 0 {
			t.Errorf("%s, unchanged: got %v", keyword, changes)
		}
		changes := accept.NewComparer().Compare(input(9), input(8))
		if len(changes) == 0 || len(changes) > 100 || changes[0].Kind != want {
			t.Errorf("%s: got %v", keyword, changes)
		}
	}
}
