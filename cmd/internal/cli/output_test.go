package cli

import (
	"slices"
	"strings"
	"testing"

	"xmcplint/lint/report"
)

// A report that is refused would make the second run of a CI job fail.
func TestEveryReportCanBeReplaced(t *testing.T) {
	const head = "openapi: 3.0.3\ninfo: {title: t, version: '1'}\n"
	const operation = "paths:\n  /a:\n    get:\n      responses: {'200': {description: ok}}\n      x-mcp-enabled: true\n" +
		"      x-operation-handler: {name: H}\n      x-mcp-description: Returns the list of all open orders.\n"
	projects := map[string]map[string]string{
		"errors":     {"a.yaml": readFile(t, repository, "testdata/example/listeners/orders.yaml")},
		"clean":      {"a.yaml": head + operation + "      x-mcp-name: list\n"},
		"notes":      {"a.yaml": head + operation, ".xmcplint.yaml": "rules: {fallback-name: info}"},
		"no opt-in":  {"a.yaml": head + "paths: {}\n", ".xmcplint.yaml": "rules: {missing-opt-in: 'off'}"},
		"unreadable": {"a.yaml": head + "paths: [\n", ".xmcplint.yaml": "rules: {unreadable-document: 'off'}"},
		"probes":     {},
		"quotes":     {"a.yaml": "{openapi: 3.0.3, paths: {/a: {head: {x-mcp-enabled: true, responses: {}}}}}"},
		"app":        {"host.json": `{"version": "2.0", "extensions": {"mcp": {}}}`},
	}
	for name, texts := range projects {
		folder := project(t, texts)
		if name == "probes" {
			run(t, folder, "calibrate", "init", "probes", "--handler", "H").expect(t, exitClean)
		}
		for _, output := range []string{"r.txt", "r.txt"} {
			for _, format := range slices.Concat(report.Formats, report.Formats[:1]) {
				run(t, folder, "check", "--fail-on", "never", "--format", format.Name, "-o", output).expect(t, exitClean)
			}
		}
	}
}

func TestAReportReplacesAnyFileButThoseOfAProject(t *testing.T) {
	const listener = "openapi: 3.0.3\npaths: {}\n"
	stored := func(name string) string { return readFile(t, repository, "testdata/stored", name) }
	for _, c := range []struct{ name, text, refusal string }{
		{"notes.md", "# Notes\n", ""},
		{"data.json", `{"a": 1}`, ""},
		{"empty.sarif", "{}", ""},
		{".xmcplint.log", "old", ""},
		{"other.yaml", listener, "an OpenAPI document"},
		{"broken.txt", listener + "a: [\n", "an OpenAPI document"},
		{"a.overlay.yaml", "overlay: 1.0.0\nactions: []\n", "an overlay"},
		{"broken.overlay.yaml", "overlay: 1.0.0\nactions: [\n", "an overlay"},
		{"sub/.xmcplint.yml", "listeners: [\n", "a config"},
		{"ci.yaml", "clients: []\n", "a config"},
		{"tools.json", stored("snapshot-format-1.json"), "a snapshot"},
		{"gateway.yaml", stored("gateway-profile-1.yaml"), "a gateway profile"},
		{"app/host.json", `{"version": "2.0"}`, "of an app"},
		{"app/function_app.py", "import azure.functions\n", "of an app"},
		{"app/f/function.json", `{"bindings": [{"type": "mcpToolTrigger", "toolName": "a"}]}`, "of an app"},
	} {
		folder := project(t, map[string]string{"a.yaml": listener, c.name: c.text})
		result := run(t, folder, "check", "a.yaml", "-o", c.name)
		isKept := readFile(t, folder, c.name) == c.text
		if isKept != (c.refusal != "") || isKept != (result.code == exitCannotRun) || !strings.Contains(result.stderr, c.refusal) {
			t.Errorf("%s: kept %v, exit %d: %s", c.name, isKept, result.code, result.stderr)
		}
	}
}
