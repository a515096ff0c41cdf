package rules_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestWhatAnAgentStumblesOn(t *testing.T) {
	operation := func(path, description, members string) string {
		return fmt.Sprintf("/%s: {post: {x-mcp-enabled: true, x-mcp-name: %[1]s, x-mcp-description: '%s', "+
			"x-operation-handler: {name: H}, responses: {}, %s}}, ", path, description, members)
	}
	described := func(description string) string { return operation("a", description, "") }
	body := func(properties string) string {
		return operation("a", "Adds a crate.", "requestBody: {content: {application/json: {schema: {type: object, properties: {"+properties+"}}}}}")
	}
	many := func(count int) (properties string) {
		for i := range count {
			properties += fmt.Sprintf("p%d: {type: string, description: A.}, ", i)
		}
		return body(properties)
	}
	for paths, want := range map[string]string{
		body("a: {type: string}, b: {type: string, description: ' '}"):                      "undescribed-argument",
		body("a: {type: object, description: A., properties: {inner: {type: string}}}"):     "",
		body("a: {type: array, description: A., items: {type: string, format: binary}}"):    "binary-argument",
		body("a: {type: string, description: A., format: byte}"):                            "",
		body("a: {type: string, description: A., format: binary, contentEncoding: base64}"): "",
		many(30):                           "",
		many(31):                           "too-many-arguments",
		described("Get All"):               "empty-description",
		described("Update One (POST /a)"):  "empty-description",
		described("Get all unpaid bills."): "",
		described("List crates"):           "",
		described("Lists crates.") + operation("b", "Lists crates. (POST /b)", ""):   "duplicate-description",
		described("Lists crates.") + operation("b", "Lists crates. (only open)", ""): "",
	} {
		// Some strict clients refuse these formats too.
		got := strings.TrimSpace(strings.ReplaceAll(rulesThatFire("openapi: 3.0.3\npaths: {"+paths+"}"), "client-schema", ""))
		if got != want {
			t.Errorf("%s: got %q, want %q", paths, got, want)
		}
	}
}

func TestASafeFixDoesNotCopyAnEmptySummary(t *testing.T) {
	text := strings.Replace(meantListener, "x-mcp-description: Adds a crate to a bay.", "summary: Create One", 1)
	if got := fixed("depot.yaml", text, false); got != text {
		t.Errorf("got\n%s", got)
	}
}
