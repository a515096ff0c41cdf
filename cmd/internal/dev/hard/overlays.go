package hard

import (
	"fmt"
	"strings"
)

// overlays returns listeners whose overlays could search or copy without end, and two large ones that must work.
func overlays() []Project {
	const tooCostly, tooLarge = "takes too much work", "would be larger than the limit"
	deep := "openapi: 3.0.3\nx-a: " + strings.Repeat("{a: [1], b: ", 200) + "1" + strings.Repeat("}", 200) + "\n"
	wide := "openapi: 3.0.3\npaths:\n" + numbered(2000, "",
		"  /p%d: {get: {operationId: o%[1]d, summary: Reads %[1]d., responses: {}}}\n")
	removal := func(target string) string { return fmt.Sprintf("- {target: %q, remove: true}\n", target) }
	optIns := func(count int, target string) string {
		return repeat(count, "", func(i int) string { return fmt.Sprintf("- {target: \""+target+"\", update: {%s}}\n", i, optIn) })
	}
	var projects []Project
	for _, c := range []struct{ name, text, actions, want string }{
		{"descents", deep, removal("$" + strings.Repeat("..*", 100) + ".c"), "matches nothing"},
		{"unions", deep, removal("$['x-a']" + strings.Repeat("['b','b']", 100) + ".c"), "matches nothing"},
		{"filter-descents", deep, removal("$[?count(@" + strings.Repeat("..*", 8) + ") == 0]"), tooCostly},
		{"filter-unions", deep, removal("$[?@" + strings.Repeat("['b','b']", 100) + "]"), tooCostly},
		{"filter-roots", wide, removal("$.paths[?$.paths[?$.paths[?@.put]]]"), tooCostly},
		{"pattern", "openapi: 3.0.3\nx-a: [" + strings.Repeat("a", 500_000) + "]\n",
			removal("$['x-a'][?search(@, '" + strings.Repeat("a{1,900}", 50) + "b')]"), tooCostly},
		{"brackets", deep, removal("$[?" + strings.Repeat("(", 500_000) + "]"), "longer than the limit"},
		{"many-searches", wide, strings.Repeat(removal("$..none"), 20_000), tooCostly},
		{"doubling", deep, strings.Repeat("- {target: \"$['x-a'].a\", copy: \"$['x-a'].a\"}\n", 100), tooLarge},
		{"deepening", deep, strings.Repeat("- {target: \"$..a\", copy: \"$['x-a']\"}\n", 100), tooLarge},
		{"by-path", wide, optIns(2000, "$.paths['/p%d'].get"), "2000 published"},
		{"by-filter", wide, optIns(500, "$.paths.*[?@.operationId == 'o%d']"), "500 published"},
	} {
		name := "overlay-" + c.name + ".yaml"
		projects = append(projects, Project{
			Input: Input{name, c.text, c.want}, Overlay: "overlay: 1.1.0\nactions:\n" + c.actions,
			Config: "listeners: [{file: " + name + ", slug: hard, overlay: " + overlayName + "}]\n",
		})
	}
	return projects
}
