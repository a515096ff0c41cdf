package contract_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"xmcplint/lint/contract"
)

const optIn = "x-mcp-enabled: true, x-mcp-description: Adds., x-operation-handler: {name: H}, responses: {}"

func listener(paths string) *contract.List {
	return listOf("a.yaml", []byte("openapi: 3.1.0\npaths:\n"+paths))
}

// operation is a line under paths.
func operation(path, name, rest string) string {
	return "  " + path + ": {post: {x-mcp-name: " + name + ", " + optIn + ", " + rest + "}}\n"
}

func withProperties(properties string) string {
	return "requestBody: {content: {application/json: {schema: {type: object, properties: {" + properties + "}}}}}"
}

// kinds lists the kinds of change, with "!" after the breaking ones.
func kinds(changes []contract.Change) string {
	var list []string
	for _, c := range changes {
		kind := strings.TrimPrefix(string(c.Kind), "argument-")
		if c.Breaking {
			kind += "!"
		}
		list = append(list, kind)
	}
	return strings.Join(list, " ")
}

func saved(t *testing.T, list *contract.List) *contract.List {
	t.Helper()
	text, err := json.Marshal(list.Snapshot())
	if err != nil {
		t.Fatal(err)
	}
	return read(t, string(text))
}

func read(t *testing.T, text string) *contract.List {
	t.Helper()
	list, err := contract.ReadSnapshot("tools.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestChangesSinceARevisionOrASnapshot(t *testing.T) {
	const header = "parameters: [{name: X-Tenant, in: header, required: true}]"
	text, add := withProperties("p: {type: string}"), operation("/a", "add", "")
	for name, c := range map[string]struct{ old, current, want string }{
		"a required header":         {add, operation("/a", "add", header), "header-required!"},
		"a required cookie":         {add, operation("/a", "add", strings.Replace(header, "header", "cookie", 1)), "header-required!"},
		"an optional header":        {add, operation("/a", "add", strings.Replace(header, "true", "false", 1)), ""},
		"a header in another case":  {operation("/a", "add", header), operation("/a", "add", strings.ToLower(header)), ""},
		"a header that is gone":     {operation("/a", "add", header), add, "header-optional"},
		"a new path":                {add, operation("/b", "add", ""), "moved"},
		"a new path and argument":   {add, operation("/b", "add", text), "moved added"},
		"a new path and less input": {operation("/a", "add", text), operation("/b", "add", ""), "operation-changed! removed!"},
		"a new path and method":     {add, strings.Replace(operation("/b", "add", ""), "post", "put", 1), "operation-changed!"},
		"a new path and handler": {add, strings.Replace(operation("/b", "add", ""), "name: H", "name: G", 1),
			"operation-changed! handler-changed!"},
		"a name that is taken over":       {add, operation("/a", "old", "") + operation("/b", "add", ""), "operation-changed! added"},
		"a new tool under a repeated key": {add, operation("/a", "new", "") + add, "never-published"},
		"a tool lost to a repeated key":   {add, add + operation("/a", "new", ""), "dropped! added"},
		"a new tool in a rejected document": {add + "tags: 1", add + operation("/b", "new", "") + "tags: 1",
			"never-published"},
		"a keyword that previews leave out": {operation("/a", "add", text),
			operation("/a", "add", withProperties("p: {type: string, const: a}")), "narrowed!"},
		"an argument that moves into a branch": {operation("/a", "add", withProperties("p: {}, q: {}")),
			operation("/a", "add", strings.Replace(withProperties("p: {}"), "type:", "anyOf: [{properties: {q: {}}}, {required: [p], properties: {q: {}}}], type:", 1)),
			"became-uncertain removed!"},
		"a secret in a remote $ref": {operation("/a", "add", withProperties("p: {$ref: 'https://example.com/a?key=1'}")),
			operation("/a", "add", withProperties("p: {$ref: 'https://example.com/a?key=2'}")), "undecided!"},
	} {
		for _, old := range []*contract.List{listener(c.old), saved(t, listener(c.old))} {
			if changes := contract.Diff(old, listener(c.current)); kinds(changes) != c.want {
				t.Errorf("%s: want %q, got %v", name, c.want, changes)
			}
			if changes := contract.Diff(old, listener(c.old)); len(changes) > 0 {
				t.Errorf("%s, unchanged: got %v", name, changes)
			}
		}
	}
}

// Each preview is what the first release wrote for a schema.
func TestFormat1ComparesOnlyWhatItHolds(t *testing.T) {
	const crate = `{"type": "object", "properties": {"code": {"type": "string"}}}`
	for _, c := range []struct{ preview, current, want string }{
		{`{"type": "string"}`, `type: [string, "null"], const: a, not: {const: b}`, ""},
		{`{"type": "object"}`, `type: object, additionalProperties: false, oneOf: [{required: [a]}, {required: [b]}]`, ""},
		{`{}`, `anyOf: [{type: string, maxLength: 3}, {type: "null"}]`, ""},
		{`{"type": "string", "maxLength": 9}`, "allOf: [{type: string, maxLength: 3}, {maxLength: 9}]", ""},
		{crate, "allOf: [" + crate + ", {properties: {code: {enum: [a]}}}]", ""},
		{crate, `oneOf: [{type: "null"}, ` + crate + "]", ""},
		{`{}`, "type: string", "not-recorded"},
		{`{"type": "object"}`, "type: object, properties: {code: {type: string}}", "added"},
		{`{"type": "string", "maxLength": 9}`, "type: string, maxLength: 3", "narrowed!"},
		{crate, `oneOf: [{type: "null"}, {type: object, properties: {code: {type: integer}}}]`, "retyped!"},
	} {
		old := read(t, `{"formatVersion": 1, "tools": [{"name": "depot_add", "description": "Adds.",
			"inputSchema": {"type": "object", "properties": {"p": `+c.preview+`}}, "_meta": {"verdict": "uncertain", "rules": ["composed-schema"], "handler": {"name": "H"},
			"source": {"file": "a.yaml", "slug": "depot", "version": "v1", "method": "POST", "path": "/a"}}}]}`)
		rest := withProperties("p: {"+c.current+"}") + ", parameters: [{name: X-Tenant, in: header, required: true}]"
		if changes := contract.Diff(old, listener(operation("/a", "add", rest))); kinds(changes) != c.want {
			t.Errorf("%s to %s: want %q, got %v", c.preview, c.current, c.want, changes)
		}
	}
}

func function(t *testing.T, name, schema string, unresolved bool) *contract.List {
	t.Helper()
	return read(t, fmt.Sprintf(`{"apps": {"app": {}}, "tools": [{"name": %q, "inputSchema": {"type": "object", %s},
		"_meta": {"source": {"file": "app", "function": "Add"}, "unresolved": %t}}]}`, name, schema, unresolved))
}

func TestToolsOfFunctions(t *testing.T) {
	const nullable, plain = `"properties": {"p": {"type": ["string", "null"]}}`, `"properties": {"p": {"type": "string"}}`
	const anchored = `"properties": {"p": {"$ref": "#p"}}, "$defs": {"a": {"$anchor": "p", "type": `
	served := read(t, `[{"name": "add", "inputSchema": {"type": "object", `+nullable+`}}]`)
	for name, c := range map[string]struct {
		old, current *contract.List
		want         string
	}{
		"narrowed":            {function(t, "add", nullable, false), function(t, "add", plain, false), "narrowed!"},
		"since a served list": {served, function(t, "add", plain, false), "narrowed!"},
		"behind an anchor": {function(t, "add", anchored+`"string"}}`, false), function(t, "add", anchored+`"integer"}}`, false),
			"undecided!"},
		"unresolved":            {function(t, "add", plain, true), function(t, "add", plain, true), "not-compared"},
		"unresolved and edited": {function(t, "add", nullable, true), function(t, "add", plain, true), "not-compared!"},
		"newly unresolved":      {function(t, "add", plain, false), function(t, "<expression>", `"properties": {}`, true), "not-compared!"},
	} {
		for _, old := range []*contract.List{c.old, saved(t, c.old)} {
			if changes := contract.Diff(old, c.current); kinds(changes) != c.want {
				t.Errorf("%s: want %q, got %v", name, c.want, changes)
			}
		}
	}
}
