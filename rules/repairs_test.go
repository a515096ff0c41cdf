package rules_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/mapper"
	"xmcplint/rules"
)

const repairedOperation = "x-mcp-enabled: true, x-mcp-name: add, x-mcp-description: Adds a crate., x-operation-handler: {name: H}, responses: {}"

// wantRepair checks a document's unsafe fixes. Where none is wanted, some help must contain the obstacle.
func wantRepair(t *testing.T, before, after, obstacle string) {
	t.Helper()
	if got := checkPromises(t, "a.yaml", before, true); got != after {
		t.Errorf("%s\n%s", before, udiff.Unified("want", "got", after, got))
	}
	wantNoBreak(t, "a.yaml", before, after)
	var helps string
	for _, f := range check("a.yaml", after).Findings {
		if helps += f.Help + "\n"; f.Fix != nil {
			t.Errorf("%s is counted as fixable in\n%s", f.Message(), after)
		}
	}
	if !strings.Contains(helps, obstacle) || strings.Contains(helps, "…") {
		t.Errorf("want %q for\n%s\ngot %s", obstacle, before, helps)
	}
}

// wantNoBreak checks that diff passes after repairs.
func wantNoBreak(t failer, name, before, after string) {
	list := func(text string) *contract.List {
		return contract.ListOf(check(name, text), func(name string) string { return name })
	}
	// No change to a schema that accepts nothing can be decided, and a random schema may be one.
	fails := func(c contract.Change) bool {
		return c.Fails() && !strings.Contains(c.Message, "contradict each other")
	}
	if changes := contract.Diff(list(before), list(after)); slices.ContainsFunc(changes, fails) {
		t.Fatalf("diff fails: %v\n%s\n=====\n%s", changes, before, after)
	}
}

func TestSchemaRepairs(t *testing.T) {
	const (
		crate  = "{$ref: '#/components/schemas/Crate'}"
		speed  = "{$ref: '#/components/schemas/Speed'}"
		closed = "{$ref: '#/components/schemas/Closed'}"
	)
	for _, c := range []struct{ version, schema, want, obstacle string }{
		{"3.0.3", "{allOf: [" + speed + ", {description: Own., maxLength: 9, enum: [fast, other]}]}",
			`{type: string, description: "Own.\n\nHow fast.", enum: [fast], maxLength: 9}`, ""},
		{"3.0.3", "{allOf: [" + crate + "], required: [kilos], properties: {kilos: {type: number}, code: {maxLength: 3}}}",
			"{type: object, required: [code, kilos], properties: {code: {type: string, maxLength: 3}, kilos: {type: number}}}", ""},
		{"3.0.3", "{allOf: [{type: number, minimum: 1, exclusiveMinimum: true, maximum: 9}, {type: integer, minimum: 2, maximum: 9, exclusiveMaximum: true}]}",
			"{type: integer, minimum: 2, maximum: 9, exclusiveMaximum: true}", ""},
		{"3.1.0", "{anyOf: [{type: string, maxLength: 3}, {type: 'null'}], title: Note}", `{type: [string, "null"], maxLength: 3, title: Note}`, ""},
		{"3.1.0", "{oneOf: [{type: 'null'}, " + speed + "]}", `{type: [string, "null"], description: How fast., enum: [slow, fast, null]}`, ""},
		{"3.0.3", "{oneOf: [{type: integer}, {nullable: true, enum: [null]}]}", "{type: integer, nullable: true}", ""},
		{"3.0.3", "{allOf: [{type: string, enum: [1, 2, a]}, {enum: ['1', a]}]}", "{type: string, enum: [1, a]}", ""},
		{"3.0.3", "{allOf: [{type: integer, enum: [1, 3]}, {type: integer, enum: ['1', '2', 3]}]}", "{type: integer, enum: [1, 3]}", ""},
		{"3.0.3", "{allOf: [{type: string}, {enum: [1, 2]}]}", "", "the enum value 1 doesn't have the type"},
		{"3.0.3", "{enum: [1, 2.5]}", "{type: number, enum: [1, 2.5]}", ""},
		{"3.0.3", "{enum: [a, null]}", "{type: string, nullable: true, enum: [a, null]}", ""},
		{"3.0.3", "{items: {enum: [true]}}", "{type: array, items: {type: boolean, enum: [true]}}", ""},
		{"3.1.0", "{type: [integer, number]}", "{type: number}", ""},
		{"3.0.3", "{allOf: [{type: integer, enum: [1, 2], x-enumNames: [A, B]}, {enum: [3, 2, 1]}]}",
			"{type: integer, enum: [1, 2], x-enumNames: [A, B]}", ""},
		{"3.0.3", "{allOf: [" + crate + ", {nullable: true}]}",
			"{type: object, nullable: true, required: [code], properties: {code: {type: string}}}", ""},
		{"3.0.3", "{anyOf: [{type: string}, {nullable: true}]}", "{type: string, nullable: true}", ""},
		{"3.0.3", "{additionalProperties: {type: string}}", "{type: object, additionalProperties: {type: string}}", ""},
		{"3.0.3", "{allOf: [{type: number, multipleOf: 0.2}, {multipleOf: 0.25}]}", "{type: number, multipleOf: 1}", ""},
		{"3.0.3", "{allOf: [" + closed + ", {type: object, additionalProperties: false, properties: {b: {type: string}}}]}",
			"{type: object, additionalProperties: false, properties: {a: {type: string}, b: {type: string}}}", ""},
		{"3.0.3", "{type: object, allOf: [" + closed + "], properties: {b: {type: string}}, additionalProperties: false}",
			"{type: object, properties: {a: {type: string}, b: {type: string}}, additionalProperties: false}", ""},

		{"3.0.3", "{allOf: [{type: integer, enum: [1, 2, 3], x-enumNames: [A, B, C]}, {enum: [2, 3]}]}", "", `"x-enumNames" would no longer`},
		{"3.0.3", "{allOf: [{type: integer, enum: [2, 1]}, {enum: [1, 2], x-labels: [A, B]}]}", "", `"x-labels" would no longer`},
		{"3.0.3", "{allOf: [{$ref: '#/components/schemas/MaybeSpeed'}, {maxLength: 4}]}", "", "validators disagree"},
		{"3.0.3", "{allOf: [" + crate + ", {properties: {<<: {code: {maxLength: 5}}}}]}", "", "merge key"},
		{"3.0.3", "{allOf: [" + crate + ", {$ref: '#/components/schemas/Merging'}]}", "", "merge key"},
		{"3.0.3", "{<<: {type: number}, enum: [1, 2]}", "", "add a type"},
		{"3.0.3", "{enum: [1, a]}", "", "add a type"},
		{"3.0.3", "{oneOf: [{type: string}, {type: integer}]}", "", "for alternatives"},
		{"3.1.0", "{oneOf: [{type: [string, 'null']}, {type: 'null'}]}", "", "null matches both"},
		{"3.0.3", "{allOf: [{type: string, pattern: a}, {pattern: b}]}", "", `different values for "pattern"`},
		{"3.0.3", "{allOf: [{type: string}, {type: integer}]}", "", "no single type"},
		{"3.0.3", "{allOf: [" + speed + ", {enum: [other]}]}", "", "no enum value in common"},
		{"3.0.3", "{allOf: [" + crate + ", {properties: {a: {type: string}}, additionalProperties: false}]}", "", `applies to the property "code"`},
		{"3.0.3", "{type: object, nullable: true, allOf: [" + crate + "]}", "", "validators disagree"},
		{"3.0.3", "{allOf: [" + crate + ", {discriminator: {propertyName: code}}]}", "", "discriminator"},
		{"3.1.0", "{allOf: [" + crate + ", {unevaluatedProperties: false}]}", "", `"unevaluatedProperties"`},
		{"3.0.3", "{allOf: [" + crate + ", &more {required: [code]}]}", "", "YAML anchor"},
		{"3.0.3", "{allOf: [" + crate + ", {required: [a]}], x-see: {$ref: '#/components/schemas/Value/allOf/1'}}", "", "points into it"},
		{"3.0.3", "{allOf: [" + crate + ", {properties: {next: {$ref: '#/components/schemas/Value'}}}]}", "", "recursive"},
	} {
		document := func(schema string) string {
			return "openapi: " + c.version + "\npaths: {/a: {post: {" + repairedOperation + ",\n" +
				"  requestBody: {content: {application/json: {schema: {type: object, properties: {value: {$ref: '#/components/schemas/Value'}}}}}}}}}\n" +
				"components:\n  schemas:\n    Crate: {type: object, required: [code], properties: {code: {type: string}}}\n" +
				"    Closed: {type: object, additionalProperties: false, properties: {a: {type: string}}}\n" +
				"    MaybeSpeed: {nullable: true, allOf: [" + speed + "]}\n" +
				"    Merging: {type: object, properties: {note: {type: string, <<: {maxLength: 5}}}}\n" +
				"    Speed: {type: string, title: Speed, description: How fast., enum: [slow, fast]}\n    Value: " + schema + "\n"
		}
		want := c.want
		if want == "" {
			want = c.schema
		}
		wantRepair(t, document(c.schema), document(want), c.obstacle)
	}
}

func TestBodyAndParameterRepairs(t *testing.T) {
	const (
		schema = "{schema: {type: object, properties: {code: {type: string}}}}"
		both   = "{required: true, content: {text/xml: " + schema + ", application/json: " + schema + "}}"
		json   = "{required: true, content: {application/json: " + schema + "}}"
		bay    = "{name: bay, in: query, schema: {type: string}}"
		list   = "{schema: {type: array, items: {type: string}}}"
	)
	parameter := func(rest string) string { return "parameters: [{name: bay, in: query, " + rest + "}]" }
	versions := func(second string) string {
		return "requestBody: {required: true, content: {application/json;v=1: " + schema + ", application/json;v=2: " + second + "}}"
	}
	for _, c := range []struct{ input, other, want, obstacle string }{
		{input: "requestBody: " + both, want: "requestBody: " + json},
		{input: "requestBody: {$ref: '#/components/requestBodies/Both'}", want: "requestBody: " + json},
		{input: "requestBody: {$ref: '#/components/requestBodies/Again'}", want: "requestBody: " + json},
		{input: "requestBody: {$ref: '#/components/requestBodies/Form'}"},
		{input: "requestBody: {content: {text/xml: {}, application/json: {schema: {type: string}}}}"},
		{input: "requestBody: " + both, other: "requestBody: {$ref: '#/paths/a/post/requestBody'}", obstacle: "other operations"},
		{input: "parameters: [{$ref: '#/components/parameters/Again'}]", want: "parameters: [{$ref: '#/components/parameters/Bay'}]"},
		{input: "parameters: [{$ref: '#/components/schemas/Bay'}]", want: "parameters: [" + bay + "]"},
		{input: "parameters: [{name: bay, in: query, content: {text/plain: {schema: {type: string}}}}]", want: "parameters: [" + bay + "]"},
		{input: "parameters: [{$ref: '#/components/parameters/Content'}]", obstacle: "other operations"},
		{input: parameter("content: {application/json: " + list + "}"), want: parameter(list[1 : len(list)-1])},
		{input: parameter("content: {application/json: " + schema + "}"), obstacle: "plain form)"},
		{input: parameter("content: {application/json: {schema: {type: array, items: {type: array, items: {type: string}}}}}"),
			obstacle: "plain form)"},
		{input: parameter("example: [b], content: {text/plain: {example: [a], " + list[1:] + "}"), obstacle: "have an example"},
		{input: versions(schema), want: "requestBody: " + json},
		{input: versions("{schema: {type: object, properties: {kilos: {type: number}}}}"), obstacle: "different schemas"},
		{input: versions("{}"), obstacle: "different schemas"},
		{input: "requestBody: {$ref: '#/components/requestBodies/Merging'}", obstacle: "merge key"},
	} {
		document := func(input string) string {
			return "openapi: 3.0.3\npaths: {a: {post: {" + repairedOperation + ",\n  " + input + "},\n  put: {responses: {}, " + c.other + "}}}\n" +
				"components:\n  schemas: {Bay: " + bay + "}\n  requestBodies:\n    Both: " + both + "\n" +
				"    Again: {$ref: '#/components/requestBodies/Both'}\n    Form: {content: {multipart/form-data: " + schema + "}}\n" +
				"    Merging: {<<: {required: true}, content: {application/json: " + schema + "}}\n" +
				"  parameters:\n    Bay: " + bay + "\n    Again: {$ref: '#/components/parameters/Bay'}\n" +
				"    Content: {name: q, in: query, content: {application/json: " + schema + "}}\n"
		}
		if c.want == "" {
			c.want = c.input
		}
		wantRepair(t, document(c.input), document(c.want), c.obstacle)
	}
}

func TestAPropertyThatRepeatsAParameterIsLeftOut(t *testing.T) {
	const (
		code     = "code: {type: string}"
		readOnly = "{$ref: '#/components/schemas/Crate'}"
		optional = "{type: object, properties: {id: {type: string}, " + code + "}}"
		without  = "{type: object, properties: {" + code + "}}"
		required = "{type: object, required: [code], properties: {" + code + "}}"
	)
	body := func(schema string) string { return "{content: {application/json: {schema: " + schema + "}}}" }
	for _, c := range []struct {
		in, body, other, want, obstacle string
		isRepair                        bool
	}{
		{in: "path", body: body(readOnly), want: body(required), isRepair: true},
		{in: "query", body: body(readOnly), want: body(required), isRepair: true},
		{in: "path", body: "{$ref: '#/components/requestBodies/Crate'}", want: body(required), isRepair: true},
		{in: "path", body: body("{allOf: [" + readOnly + ", {maxProperties: 9}]}"), isRepair: true,
			want: body(strings.TrimSuffix(required, "}") + ", maxProperties: 9}")},
		{in: "path", body: body("{type: object, required: [id], properties: {id: {type: string, readOnly: true}, " + code + "}}"),
			want: body(without), isRepair: true},
		{in: "path", body: body(optional), want: body(without)},
		{in: "query", body: body(optional)},
		{in: "path", body: body("{required: [id], " + optional[1:])},
		{in: "path", body: body(optional), other: "requestBody: {$ref: '#/paths/a/put/requestBody'}", obstacle: "other operations"},
	} {
		document := func(body string) string {
			return "openapi: 3.0.3\npaths: {a: {put: {" + repairedOperation + ",\n" +
				"  parameters: [{name: id, in: " + c.in + ", required: true, schema: {type: string}}],\n  requestBody: " + body + "},\n" +
				"  post: {responses: {}, " + c.other + "}}}\n" +
				"components:\n  requestBodies: {Crate: {content: {application/json: {schema: " + readOnly + "}}}}\n" +
				"  schemas: {Crate: {type: object, required: [id, code], properties: {id: {type: string, readOnly: true}, " + code + "}}}\n"
		}
		wantRepair(t, document(c.body), document(cmp.Or(c.want, c.body)), c.obstacle)
		bundled := rules.Check(lint.Project{Files: []lint.File{{Name: "a.yaml", Content: []byte(document(c.body)), Bundle: &lint.Bundling{}}}})
		if tool := bundled.Summaries()[0]; (tool.Verdict != mapper.Dropped) != c.isRepair {
			t.Errorf("in a bundle, the tool with %s is %s", c.body, tool.Verdict)
		}
	}
}

func TestFlatteningKeepsTheLayoutAndComments(t *testing.T) {
	const start = "openapi: 3.0.3\npaths: {/a: {post: {" + repairedOperation + `,
  requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Pallet'}}}}}}}
components:
    schemas:
        Crate:
            type: object
            properties:
                # Printed on the label.
                code:
                    type: string
                    description: |
                        Two
                        lines.
        Pallet:
            title: Pallet
`
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	wantRepair(t, crlf(start+`            allOf:  # since May
                - $ref: '#/components/schemas/Crate'
                - properties:
                      kilos: {type: number}  # gross
            xml: {name: pallet}
`), crlf(start+`            # since May
            type: object
            properties:
                # Printed on the label.
                code:
                    type: string
                    description: |
                        Two
                        lines.
                kilos: {type: number}  # gross
            xml: {name: pallet}
`), "")
}

func TestAReferenceThatNSwagNeverResolvesIsReplacedByItsTarget(t *testing.T) {
	document := func(item string) string {
		return "openapi: 3.0.3\npaths: {/a: {post: {" + repairedOperation + ",\n" +
			"  parameters: [{name: q, in: query, schema: {$ref: '#/definitions/Codes'}}]}}}\n" +
			"definitions:\n  Code: {type: string}\n  Codes: {type: array, items: " + item + "}\n"
	}
	wantRepair(t, document("{$ref: '#/definitions/Code'}"), document("{type: string}"), "")
}

func TestNestedAlternativesAreFlattenedInOneStep(t *testing.T) {
	text := "openapi: 3.1.0\npaths: {/a: {get: {" + repairedOperation + ",\n" +
		"  parameters: [{name: q, in: query, schema: {$ref: '#/components/schemas/N40'}}]}}}\n" +
		"components:\n  schemas:\n    N0: {type: string}\n"
	for i := range 40 {
		text += fmt.Sprintf("    N%d: {type: string, oneOf: [{$ref: '#/components/schemas/N%d'}, {type: 'null'}]}\n", i+1, i)
	}
	others, _, _ := strings.Cut(text, "    N40:")
	wantRepair(t, text, others+"    N40: {type: string}\n", "")
}
