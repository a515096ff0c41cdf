package hard

import (
	"fmt"
	"slices"
	"strings"
)

// Project is a hard input with its config.
type Project struct {
	Input
	Config, Overlay string
}

const overlayName = "hard.overlay.yaml"

// Files returns the project's files by name.
func (p Project) Files() map[string]string {
	files := map[string]string{p.Name: p.Text}
	if p.Config != "" {
		files[".xmcplint.yaml"] = p.Config
	}
	if p.Overlay != "" {
		files[overlayName] = p.Overlay
	}
	return files
}

// Projects returns the [Inputs], and those whose cost could be the product of two long lists.
func Projects() []Project {
	var projects []Project
	for _, input := range slices.Concat(Inputs(), wideInputs(), typoInputs()) {
		projects = append(projects, Project{Input: input})
	}
	entries := func(key, format string) string {
		return key + ":\n" + numbered(5000, "", "  - "+format+"\n")
	}
	plain := "openapi: 3.0.3\n" + operations(5000, "x-mcp-description: Same.")
	handlers := "paths:\n" + numbered(5000, "",
		"  /p%d: {get: {x-mcp-enabled: true, x-operation-handler: {name: Order%[1]dHandlr}, responses: {}}}\n")
	return append(projects,
		Project{Input: Input{"ignores.yaml", plain, "5000 ignored"},
			Config: entries("ignore", "{rule: fallback-name, file: '**/ignores.yaml', operation: POST /p%d, reason: r}")},
		Project{Input: Input{"ignored-files.yaml", plain, "5000 published"},
			Config: entries("ignore", "{rule: fallback-name, file: 'other%d/*.yaml', reason: r}")},
		Project{Input: Input{"ignored-alike.yaml", plain, "5000 ignored"},
			Config: entries("ignore", "{rule: fallback-name, reason: r%d}")},
		Project{Input: Input{"handlers.yaml", handlers, "5000 errors"}, Config: entries("handlers", "Order%dHandler")},
	)
}

func wideInputs() []Input {
	const width = 400
	members := func(format, value string) string {
		return numbered(width, ", ", format+": "+value)
	}
	threeLevels := "x-0: &a {" + members("k%d", "1") + "}\nx-1: &b {" + members("k%d", "*a") +
		"}\nx-2: &c {" + members("k%d", "*b") + "}\n"
	mentions := "paths:\n" + numbered(3000, "",
		"  /p%d:\n    get:\n      responses: {}\n      description: |\n        Set x-mcp-enabled: true to opt in.\n")
	mergeChain := "x-0: &s0 {a: 1}\n" +
		repeat(5000, "", func(i int) string { return fmt.Sprintf("x-%d: &s%[1]d {<<: *s%d}\n", i+1, i) })
	parameters := "x-p: &p [" + numbered(width, ", ",
		"{name: p%d, in: query, schema: {type: string}}") + "]\n"
	named := func(path, flag string, i int) string {
		return fmt.Sprintf("  /%s%d: {get: {%s: true, x-mcp-name: n%[2]d, x-mcp-description: Reads %[1]s %[2]d., "+
			"x-operation-handler: {name: H}, responses: {}}}\n", path, i, flag)
	}
	// Correcting every tenth of these typos would take the name of a live tool.
	rivals := "openapi: 3.0.3\npaths:\n" + repeat(3600, "", func(i int) string { return named("new", "x-mcp-enable", i) }) +
		repeat(360, "", func(i int) string { return named("live", "x-mcp-enabled", 10*i) })
	// Quoting every tenth of these references would make NSwag reject the document, since it has no target.
	unquoted := "openapi: 3.0.3\ncomponents: {schemas: {S0: {type: string}}}\npaths:\n" + repeat(3600, "", func(i int) string {
		const parameter = "      parameters:\n        - name: q\n          in: query\n          schema:\n"
		return fmt.Sprintf("  /p%d:\n    get:\n      %s\n%s            $ref: #/components/schemas/S%d\n",
			i, strings.ReplaceAll(optIn, ", ", "\n      "), parameter, i%10/9)
	})
	withContent := "parameters: [" + numbered(20_000, ", ",
		"{name: p%d, in: query, content: {application/json: {schema: {type: string}}}}") + "]"
	return []Input{
		{"rival-typos.yaml", rivals, "3240 fixable"},
		{"unquoted-refs.yaml", unquoted, "3240 fixable with --unsafe-fixes"},
		{"content-parameters.yaml", "openapi: 3.0.3\n" + operations(1, withContent), "20000 fixable"},
		{"flag-in-texts.yaml", mentions, "no operation is opted in"},
		{"wide-aliases.yaml", "openapi: 3.0.3\n" + threeLevels + operations(1, members("x-k%d", "*c")), "1 dropped"},
		{"wide-path-items.yaml", "x-o: &o {" + members("x-k%d", "1") + ", responses: {}}\nx-i: &i {" +
			members("m%d", "*o") + "}\npaths: {" + members("/p%d", "*i") + "}\n", "no operation is opted in"},
		{"wide-parameters.yaml", "openapi: 3.0.3\n" + parameters + operations(1000, "parameters: *p"), "1000 published"},
		{"merge-chain.yaml", "openapi: 3.0.3\n" + mergeChain + operations(5000, "<<: *s5000"), "5000 dropped"},
		{"root-opt-ins.yaml", "info: {title: T, version: '1', " + members("k%d", "{x-mcp-enabled: true}") + "}\npaths:\n" +
			numbered(5000, "", "  /p%d: {get: {responses: {}}}\n"), "misplaced-opt-in"},
		{"repeated-paths.yaml", "paths:\n" + repeat(5000, "", func(i int) string {
			return fmt.Sprintf("  /p: {get: {%s, x-mcp-name: n%d}}\n", optIn, i)
		}), "4999 dropped"},
		{"narrowed-cycles.yaml", chain(30, 1, object(2, ref(30)), func(i int) string {
			return fmt.Sprintf("{allOf: [{properties: {p0: %s, p1: %s}}, {properties: {p0: %s, p1: %s}}]}",
				ref(i), ref(i), ref(30), ref(i*7%30))
		}), "recursive"},
	}
}
