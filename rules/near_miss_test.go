package rules_test

import (
	"maps"
	"strings"
	"testing"
)

func TestNearMisses(t *testing.T) {
	const responses = "responses: {}"
	operation := func(members string) string { return "paths: {/a: {get: {" + members + ", " + responses + "}}}" }
	cases := map[string]string{
		"x-mcp-enabled: true\n" + operation("summary: a"):                                              "misplaced-opt-in",
		"paths: {/a: {x-mcp-enabled: true, get: {" + responses + "}}}":                                 "misplaced-opt-in",
		"paths: {/a: {x-mcp-enabled: true, get: {x-mcp-enabled: false, " + responses + "}}}":           "",
		"webhooks: {a: {post: {x-mcp-enabled: true}}}":                                                 "misplaced-opt-in",
		operation("callbacks: {a: {b: {post: {x-mcp-enabled: true, " + responses + "}}}}"):             "misplaced-opt-in",
		operation("parameters: [{name: a, in: query, x-mcp-enabled: true}], x-mcp-name: a"):            "misplaced-opt-in",
		operation("requestBody: {x-mcp-enabled: true}"):                                                "misplaced-opt-in",
		operation("x-operation-handler: {name: H, x-mcp-enabled: true}"):                               "misplaced-opt-in",
		"paths: {/a: {get: {responses: {default: {x-mcp-enabled: true}}}}}":                            "misplaced-opt-in",
		operation("parameters: [{name: a, in: query, example: {x-mcp-enabled: true}}]"):                "",
		operation("description: 'Set x-mcp-enabled: true to opt in.'"):                                 "",
		"components: {schemas: {A: {properties: {x-mcp-enabled: {type: boolean}}}}}":                   "",
		"x-a: &a {x-mcp-enabled: true}\nx-b: &b {<<: *a}\n" + operation("<<: [*b]"):                    "merged-opt-in",
		"x-a: &a {x-mcp-enabled: true}\n" + operation("<<: *a, x-mcp-enabled: false"):                  "",
		"paths: {/a: {get: {x-mcp-enabled: true, " + responses + "}}, /a: {put: {" + responses + "}}}": "duplicate-key",
		operation("x-mcp-name: a"):                       "missing-opt-in",
		operation("x-mcp-name: a, x-mcp-enabled: false"): "",
		operation("x-operation-handler: {name: H}"):      "",
	}
	maps.Copy(cases, map[string]string{
		operation("x-mcp-enabled:true"): "misspelt-opt-in",
		"paths:\n  /a:\n    get:\n      responses: {}\n      description: |\n        Text.\n        x-mcp-enabled: true\n": "misplaced-opt-in",
		operation("x-mcp-enabled: false, /b: {get: {x-mcp-enabled: true}}"):                                                "misplaced-opt-in",
		"/a: {get: {x-mcp-enabled: true}}":                  "misplaced-opt-in",
		operation("x-mcp-tool-name: a"):                     "",
		operation("x-mcp: {enabled: true}"):                 "misspelt-opt-in",
		operation("x-mcp: {enabled: false}"):                "",
		operation("x-mcp: true"):                            "missing-opt-in",
		operation("x-mcp-tool: {name: a}"):                  "missing-opt-in",
		operation("x-mcp-tool: false"):                      "",
		operation("x-mcp-tool: true, x-mcp-enabled: false"): "",
	})
	for _, key := range []string{"X-MCP-Enabled", "x_mcp_enabled", "x-mcp-enable", "x-mcp-enbaled", "x-mpc-enabled", "mcp-enabled", "x-mcpEnabled", "x\u2013mcp\u2013enabled", "\u00a0x-mcp-enabled"} {
		cases[operation(key+": true")], cases[operation(key+": false")] = "misspelt-opt-in", ""
	}
	for _, key := range []string{"x-ms-enabled", "x-gcp-enabled", "x-mcp-disabled", "x-speakeasy-mcp", "x-map-name", "x-eov-operation-handler"} {
		cases[operation(key+": true")] = ""
	}
	for value, want := range map[string]string{"yes": "invalid-opt-in", "on": "invalid-opt-in", "1": "invalid-opt-in", "": "invalid-opt-in", "ture": "invalid-opt-in", "no": "", "False": ""} {
		cases[operation("x-mcp-enabled: "+value)] = want
	}
	for text, want := range cases {
		if got := rulesThatFire("openapi: 3.1.0\n" + text); got != want {
			t.Errorf("%s\ngot %v, want %q", text, got, want)
		}
	}
}

func TestMistakesThatQuietlyChangeATool(t *testing.T) {
	const start = "openapi: 3.0.3\npaths: {/a: {post: {x-mcp-enabled: true, x-mcp-name: a, x-mcp-description: Adds one., x-operation-handler: {name: H}, "
	const text = "{type: string, description: A.}"
	body := func(schema string) string {
		return "responses: {}, requestBody: {content: {application/json: {schema: " + schema + "}}}"
	}
	for members, want := range map[string]string{
		"responses: {}, paramters: []":        "ignored-key",
		"responses: {}, body: {}":             "ignored-key",
		"responses: {}, request_body: {}":     "ignored-key",
		"responses: {200: {requestBody: {}}}": "ignored-key",
		"responses: {}, produces: [a]":        "",
		"responses: {}, parameters: [{name: q, in: query, schema: " + text + "}, {name: q, in: query, schema: " + text + "}]": "duplicate-key",
		"responses: {}, parameters: [{name: id, in: path, schema: " + text + "}]":                                             "invalid-input",
		body("{type: object, required: [customerID], properties: {customerId: " + text + "}}"):                                "invalid-input",
		body("{type: object, requried: [a], properties: {a: " + text + "}}"):                                                  "invalid-input",
		body("{type: object, properties: {zip: {type: string, description: A., default: 02134}}}"):                            "invalid-value",
	} {
		if got := rulesThatFire(start + members + "}}}"); got != want {
			t.Errorf("%s: got %q", members, got)
		}
	}
}

func rulesThatFire(text string) string {
	var ids []string
	for _, f := range check("a.yaml", text).Findings {
		ids = append(ids, f.Rule.ID)
	}
	return strings.Join(ids, " ")
}
