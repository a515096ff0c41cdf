package mapper_test

import (
	"fmt"
	"strings"
	"testing"

	"xmcplint/mapper"
)

const (
	handler  = "x-operation-handler: {name: H}, responses: {}"
	enabled  = "x-mcp-enabled: true, " + handler
	anObject = "{type: object, properties: {a: {type: string}}}"
)

func mapText(text string) []*mapper.Operation {
	return mapper.Map(mapper.Listener{File: "a.yaml", Slug: "orders", Version: "1", Content: []byte(text)}).Listeners[0].Operations
}

// mapOne maps one opted-in POST with more members, in a document with more top-level ones.
func mapOne(members, more string) *mapper.Operation {
	return mapText(fmt.Sprintf("openapi: 3.0.3\npaths:\n  /a:\n    post: {%s, %s}\n%s", enabled, members, more))[0]
}

func body(schema string) string {
	return "requestBody: {content: {application/json: {schema: " + schema + "}}}"
}
func property(schema string) string { return body("{type: object, properties: {p: " + schema + "}}") }
func schemas(named string) string   { return "components: {schemas: {" + named + "}}" }
func ref(name string) string        { return `{$ref: "#/components/schemas/` + name + `"}` }

func nested(objects int, innermost string) string {
	return strings.Repeat("{type: object, properties: {a: ", objects) + innermost + strings.Repeat("}}", objects)
}

func outcome(op *mapper.Operation) string {
	return strings.TrimSpace(strings.NewReplacer("[", "", "]", "").Replace(fmt.Sprint(op.Verdict, " ", op.Codes())))
}

func TestTheManualsExample(t *testing.T) {
	const start = `paths:
  /orders/{orderId}/status:
    get:
      x-mcp-enabled: true
      x-operation-handler: {name: GetOrderStatusHandler}
      parameters: [{name: orderId, in: path, required: true, schema: {type: string}, description: The id.}]
      responses: {"200": {description: OK}}
`
	for more, want := range map[string]string{
		"      operationId: getOrderStatus\n      x-mcp-name: get_order_status": "orders_get_order_status",
		"      x-mcp-name: _status":                                "orders_status", // an assumption
		"      x-mcp-name: Get Order Status!!":                     "orders_get_order_status",
		"      operationId: getOrderStatus\n      x-mcp-name: ' '": "orders_getorderstatus",
		"": "orders_get_orders_orderid_status",
	} {
		op := mapText(start + more)[0]
		const input = `{"type":"object","properties":{"orderId":{"type":"string","description":"The id."}},"required":["orderId"]}`
		if got := string(op.Input.AppendJSON(nil)); op.Name != want || op.Verdict != mapper.Published || got != input || len(op.Reasons) > 0 {
			t.Errorf("%q: got %s, %s, %s", more, op.Name, outcome(op), got)
		}
	}
}

// The names of the assumptions are those in docs/mapping.md.
var verdicts = []struct{ name, members, more, want string }{
	{"echo is not reserved behind a slug", "x-mcp-name: echo", "", "published"},
	{"every reason at once", "parameters: [{name: b, in: body}, {name: f, in: formData}, {name: q, in: query, schema: {type: file}}]", "", "dropped body-parameter non-json-body unsupported-type"},
	{"a rejected document keeps other reasons", property("{type: int}"), "info: {}", "dropped document-rejected unsupported-type"},
	{"a dangling reference is only the document's fault", body(ref("None")), "", "dropped document-rejected"},
	{"+json", "requestBody: {content: {application/problem+json: {schema: " + anObject + "}}}", "", "dropped non-json-body"},
	{"any media type", `requestBody: {content: {"*/*": {schema: ` + anObject + "}}}", "", "dropped non-json-body"},
	{"json in capitals", "requestBody: {content: {Application/JSON: {schema: " + anObject + "}}}", "", "uncertain ambiguous-media-type"},
	{"json beside xml", "requestBody: {content: {text/xml: {}, application/json: {schema: " + anObject + "}}}", "", "uncertain ambiguous-media-type"},
	{"empty body: it is dropped", "requestBody: {}", "", "dropped body-not-object"},
	{"no schema", "requestBody: {content: {application/json: {}}}", "", "dropped body-not-object"},
	{"no properties", body("{type: object}"), "", "dropped body-not-object"},
	{"root oneOf", body("{oneOf: [" + anObject + ", " + anObject + "]}"), "", "dropped body-not-object"},
	{"unquoted null", property("{type: null}"), "", "dropped unsupported-type"},
	{"type in capitals", property("{type: String}"), "", "dropped unsupported-type"},
	{"bad type in a list", property("{type: [string, bool]}"), "", "dropped unsupported-type"},
	{"several types", property("{type: [string, integer]}"), "", "uncertain untyped-schema"},
	{"below an untyped schema", property("{items: {type: int}}"), "", "dropped unsupported-type untyped-schema"},
	{"parameter without a schema", "parameters: [{name: q, in: query}]", "", "uncertain untyped-schema"},
	{"type on the parameter", "parameters: [{name: q, in: query, type: integer}]", "", "published"},
	{"siblings of a reference", property(`{$ref: "#/components/schemas/A", type: bool}`), schemas("A: {type: string}"), "published"},
	{"a lone reference collapses", property("{nullable: true, anyOf: [" + ref("A") + "]}"), schemas("A: {type: string}"), "published"},
	{"but not beside a type", property("{type: string, allOf: [" + ref("A") + "]}"), schemas("A: {type: string}"), "uncertain composed-schema"},
	{"loop of references", body(ref("A")), schemas("A: " + ref("B") + ", B: " + ref("A")), "dropped schema-too-deep"},
	{"loop of allOfs", body(ref("A")), schemas("A: {allOf: [" + anObject + ", " + ref("A") + "]}"), "dropped schema-too-deep composed-schema"},
	{"a fault beside a cycle", body(ref("B")), schemas("A: {type: object, properties: {b: " + ref("B") + ", c: {type: int}}}, B: {type: object, properties: {a: " + ref("A") + "}}"), "dropped schema-too-deep unsupported-type"},
	{"one name in path and query", "parameters: [{name: a, in: path, type: string}, {name: a, in: query, type: string}]", "", "uncertain ambiguous-argument"},
	{"header named like a property", "parameters: [{name: a, in: header}], " + body(anObject), "", "uncertain ambiguous-argument"},
	{"name of punctuation", "x-mcp-name: '!!'", "", "uncertain ambiguous-name"},
	{"remote schema", body(`{$ref: "https://example.com/a.json"}`), "", "uncertain fragile-ref"},
	{"body behind two references", `requestBody: {$ref: "#/components/requestBodies/A"}`, `components: {requestBodies: {A: {$ref: "#/components/requestBodies/B"}, B: {content: {application/json: {schema: ` + anObject + "}}}}}", "uncertain fragile-ref"},
	{"reference inside an extension", body(`{$ref: "#/x-a"}`), "x-a: {type: object, properties: {b: " + ref("B") + "}}\n" + schemas("B: {type: string}"), "uncertain fragile-ref"},
	{"NSwag skips a capitalized Properties", body("{type: object, Properties: {a: {type: string}}}"), "", "dropped body-not-object"},
	{"NSwag reads other keys in any case", "RequestBody: {Content: {application/json: {SCHEMA: {TYPE: array}}}}", "", "dropped body-not-object"},

	{"depth: 8 is published", body(nested(8, "{type: string}")), "", "published"},
	{"depth: 9 is dropped", body(nested(9, "{type: string}")), "", "dropped schema-too-deep"},
	{"depth: an array is a level", body(nested(8, "{type: array, items: {type: string}}")), "", "dropped schema-too-deep"},
	{"depth: a parameter is below the input", "parameters: [{name: q, in: query, schema: " + nested(8, "{type: string}") + "}]", "", "dropped schema-too-deep"},
	{"headers: they are not judged", "parameters: [{name: h, in: header, schema: {type: file}}]", "", "published"},
	{"allOf: the merged result is judged", body("{allOf: [" + anObject + ", {properties: {b: {type: int}}}]}"), "", "dropped unsupported-type composed-schema"},
	{"branches: they are not judged", property("{oneOf: [{type: file}, {type: int}]}"), "", "uncertain composed-schema"},
	{"branches: nor is additionalProperties", property("{type: object, additionalProperties: {type: int}}"), "", "published"},
	{"nullable: it is its type", body(`{type: object, properties: {a: {type: string, nullable: true}, b: {type: [string, "null"]}}}`), "", "published"},
	{"nullable: a body that is X or null", body("{oneOf: [{nullable: true}, " + anObject + "]}"), "", "uncertain composed-schema"},
	{"allOf: recursion through a narrowed property", body(ref("A")), schemas("A: {allOf: [{type: object, properties: {a: " + ref("A") + "}}, {properties: {a: {minProperties: 1}}}]}"), "dropped schema-too-deep composed-schema"},
	{"body behind one reference", `requestBody: {$ref: "#/components/requestBodies/B"}`, "components: {requestBodies: {B: {content: {application/json: {schema: " + anObject + "}}}}}", "uncertain request-body-ref"},
	{"an emoji in YAML", "summary: 😀", "", "uncertain nswag-version"},
	{"free-form: a nested one is fine", property("{type: object}"), "", "published"},
}

func TestVerdicts(t *testing.T) {
	for _, c := range verdicts {
		if got := outcome(mapOne(c.members, c.more)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPreviews(t *testing.T) {
	for _, c := range []struct{ name, members, more, want string }{
		{"headers: they are left out", "parameters: [{name: h, in: header, required: true}, {name: c, in: cookie}]", "", `{}`},
		{"required: the body's list carries over", "parameters: [{name: id, in: path, type: string}, {name: q, in: query, type: string}], " + body("{type: object, required: [a, a], properties: {a: {type: string}}}"), "",
			`{"id":{"type":"string"},"q":{"type":"string"},"a":{"type":"string"}},"required":["id","a"]`},
		{"keywords: those of the preview", property(`{type: [number, "null"], title: T, example: 1, description: D, format: f, enum: [1.0, 2], default: 2, maximum: "9", minimum: 0, exclusiveMinimum: true, multipleOf: 0}`), "",
			`{"p":{"type":"number","description":"D","format":"f","enum":[1,2],"default":2,"exclusiveMinimum":0,"maximum":9}}`},
		{"keywords: a string's values are text", property("{type: string, enum: [01, 1.10, true], default: 01}"), "", `{"p":{"type":"string","enum":["01","1.10","true"],"default":"01"}}`},
		{"allOf: members are merged in order", body("{allOf: [" + ref("A") + ", {required: [b], properties: {b: {type: integer}, a: {description: more}}}]}"), schemas("A: {required: [a], type: object, properties: {a: {type: string}}}"),
			`{"a":{"type":"string","description":"more"},"b":{"type":"integer"}},"required":["a","b"]`},
		{"allOf: it is an intersection", property("{allOf: [{type: integer, enum: [1, 2, 3], minimum: 1, maximum: 5}, {type: number, enum: [3, 2, 9], minimum: 0, maximum: 4}]}"), "",
			`{"p":{"type":"integer","enum":[2,3],"minimum":1,"maximum":4}}`},
		{"allOf: a value is a multiple of every step", property("{allOf: [{type: integer, multipleOf: 2}, {multipleOf: 3}]}"), "", `{"p":{"type":"integer","multipleOf":6}}`},
		{"allOf: values are compared as the schema's type", property(`{allOf: [{type: integer, enum: [1, 2, 3]}, {enum: [1.0, "2"]}]}`), "", `{"p":{"type":"integer","enum":[1,2]}}`},
		{"allOf: a member narrows a property", body("{allOf: [" + ref("A") + ", {properties: {a: {enum: [x]}, l: {items: {maxLength: 2}}}}]}"), schemas("A: {type: object, properties: {a: {type: string, enum: [x, y]}, l: {type: array, items: {type: string}}}}"),
			`{"a":{"type":"string","enum":["x"]},"l":{"type":"array","items":{"type":"string","maxLength":2}}}`},
		{"nullable: X or null is X", property(`{description: D, anyOf: [{type: "null"}, ` + ref("A") + "]}"), schemas("A: {type: string, maxLength: 3}"), `{"p":{"type":"string","description":"D","maxLength":3}}`},
		{"read-only: it is an argument", property("{type: string, readOnly: true}"), "", `{"p":{"type":"string"}}`},
		{"branches: they are not previewed", property("{oneOf: [{type: string}, {type: integer}]}"), "", `{"p":{}}`},
	} {
		if got, want := string(mapOne(c.members, c.more).Input.AppendJSON(nil)), `{"type":"object","properties":`+c.want+"}"; got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, want)
		}
	}
}

func TestOptInIsTrueInAnyCase(t *testing.T) {
	for value, want := range map[string]int{"true": 1, "TRUE": 1, `"True"`: 1, "yes": 0, "on": 0, "1": 0, "false": 0, "null": 0, "[true]": 0} {
		if got := len(mapText("paths: {/a: {get: {x-mcp-enabled: " + value + ", " + handler + "}}}")); got != want {
			t.Errorf("%s: %d operations are opted in", value, got)
		}
	}
}

func TestLengthIncludesTheSlug(t *testing.T) {
	if got, want := mapOne("x-mcp-name: "+strings.Repeat("a", 200), "").Name, "orders_"+strings.Repeat("a", 121); got != want {
		t.Errorf("got %s", got)
	}
}

func TestDescriptionFallsBack(t *testing.T) {
	for members, want := range map[string]string{"x-mcp-description: X, summary: S": "X", "description: D, summary: S": "S", "description: D, summary: ''": "D", "": "POST /a"} {
		if got := mapOne(members, "").Description; got != want {
			t.Errorf("%s: got %q", members, got)
		}
	}
}

func TestOwnParametersComeFirstAndOverride(t *testing.T) {
	op := mapText("openapi: 3.0.3\npaths: {/a: {parameters: [{name: a, in: query, type: string}, {name: b, in: query, type: string}], " +
		"get: {parameters: [{name: b, in: query, type: integer}], " + enabled + "}}}")[0]
	if got := string(op.Input.AppendJSON(nil)); got != `{"type":"object","properties":{"b":{"type":"integer"},"a":{"type":"string"}}}` {
		t.Errorf("got %s", got)
	}
}

func TestBodyOnGetIsRead(t *testing.T) {
	if op := mapText("openapi: 3.0.3\npaths: {/a: {get: {" + enabled + ", " + body(anObject) + "}}}")[0]; op.Verdict != mapper.Published || len(op.Input.Properties) != 1 {
		t.Errorf("got %s with %v", outcome(op), op.Input.Properties)
	}
}

func TestSwagger2IgnoresTheBody(t *testing.T) {
	op := mapText("paths: {/a: {post: {" + enabled + ", " + body(anObject) + "}}}")[0]
	if op.Verdict != mapper.Published || len(op.Input.Properties) != 0 || op.Reasons[0].Code != mapper.IgnoredRequestBody {
		t.Errorf("got %s with %v", outcome(op), op.Input.Properties)
	}
}

func TestJSONMergesARepeatedList(t *testing.T) {
	text := `{"paths": {"/a": {"get": {"x-mcp-enabled": true, "x-operation-handler": {"name": "H"}, "responses": {},
		"parameters": [{"name": "a", "in": "query", "type": "string"}], "parameters": [{"name": "b", "in": "query", "type": "string"}]}}}}`
	for file, want := range map[string]int{"a.json": 2, "a.yaml": 1} { // as recorded for dup-parameters-key
		if got := mapper.Map(mapper.Listener{File: file, Slug: "s", Version: "1", Content: []byte(text)}).Tools()[0].Input.Properties; len(got) != want {
			t.Errorf("%s: got %d arguments", file, len(got))
		}
	}
}

func TestOnlyASoundOperationTakesAName(t *testing.T) {
	listener := func(version, members string) mapper.Listener {
		return mapper.Listener{File: version + ".yaml", Slug: "orders", Version: version, Content: []byte("paths: {/a: {get: {x-mcp-enabled: true, responses: {}, " + members + "}}}")}
	}
	const sound = "x-operation-handler: {name: H}"
	var got []string
	for _, l := range mapper.Map(listener("v1", ""), listener("v2", sound), listener("v3", sound)).Listeners {
		op := l.Operations[0]
		if got = append(got, outcome(op)); len(op.Reasons) > 0 {
			got = append(got, op.Reasons[len(op.Reasons)-1].Cause)
		}
	}
	const want = `dropped missing-handler
once it is fixed, its name "orders_get_a" will collide with GET /a of orders v2 (the gateway may keep either)
published
dropped duplicate-name
the name "orders_get_a" is already used by GET /a of orders v2 (the gateway may keep either)`
	if strings.Join(got, "\n") != want {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestSizeLimitIsCountedExactly(t *testing.T) {
	wide := func(count int, schema string) string {
		var properties []string
		for i := range count {
			properties = append(properties, fmt.Sprintf("p%d: %s", i, schema))
		}
		return "{type: object, properties: {" + strings.Join(properties, ", ") + "}}"
	}
	// 1 + 369 × (1 + 270) is 100,000.
	for parameters, want := range map[string]string{"": "published", "parameters: [{name: q, in: query, type: string}],": "dropped schema-too-large"} {
		if got := outcome(mapOne(parameters+body(wide(369, ref("A"))), schemas("A: "+wide(270, "{type: string}")))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
