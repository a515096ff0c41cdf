package rules_test

import (
	"strings"
	"testing"

	"xmcplint/lint/since"
)

func TestWhatIsNewSinceAnEarlierState(t *testing.T) {
	const start = "openapi: 3.0.3\npaths:\n"
	operation := func(path, members string) string {
		return "  " + path + ": {post: {x-mcp-enabled: true, x-mcp-name: " + path + ", x-mcp-description: Adds to " + path +
			"., x-operation-handler: {name: H}, responses: {}, " + members + "}}\n"
	}
	body := func(schema string) string {
		return "requestBody: {content: {application/json: {schema: " + schema + "}}}"
	}
	object := func(properties string) string { return "{type: object, properties: {" + properties + "}}" }
	deep := func(levels int) string {
		return operation("/a", body(strings.Repeat("{type: object, properties: {a: ", levels)+"{type: string}"+strings.Repeat("}}", levels)))
	}
	colliding := func(names ...string) string {
		var parameters, properties string
		for _, name := range names {
			parameters += "{name: " + name + ", in: query, schema: {type: string}}, "
			properties += name + ": {type: string}, "
		}
		return operation("/a", "parameters: ["+parameters+"], "+body(object(properties)))
	}
	const rejected = "info: {}\n"
	for _, c := range []struct{ name, before, after, want string }{
		{"less deep, but still too deep", deep(11), deep(10), ""},
		{"one collision fewer", colliding("a", "b", "c"), colliding("b", "c"), ""},
		{"one collision more", colliding("a"), colliding("a", "b"), "param-body-collision"},
		{"another property has the fault", operation("/a", body(object("a: {type: int}"))), operation("/a", body(object("b: {type: int}"))), "unsupported-type"},
		{"the body moves to components", operation("/a", body(object("a: {type: int}"))),
			operation("/a", body(`{$ref: "#/components/schemas/A"}`)) + "components: {schemas: {A: " + object("a: {type: int}") + "}}", ""},
		{"a rejected document gains a tool", operation("/a", "") + rejected, operation("/a", "") + operation("/b", "") + rejected, "document-rejected"},
		{"a rejected document loses a fault", operation("/a", "") + rejected, operation("/a", "") + "info: {title: T}\n", ""},
		{"a broken document changes", operation("/a", "") + "[", operation("/a", "") + operation("/b", "") + "[", "document-rejected"},
		{"a broken document stays", operation("/a", "") + "[", operation("/a", "") + "[", ""},
		{"a new tool is lost under a repeated path", operation("/a", ""),
			strings.Replace(operation("/a", ""), "post", "put", 1) + operation("/a", ""), "duplicate-key"},
	} {
		var got []string
		for _, f := range (since.Base{Result: check("a.yaml", start+c.before)}).NewFindings(check("a.yaml", start+c.after)).Findings {
			if f.Severity == "error" {
				got = append(got, f.Rule.ID)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %q", c.name, got, c.want)
		}
	}
}
