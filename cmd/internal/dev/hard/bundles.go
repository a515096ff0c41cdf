package hard

import (
	"fmt"
	"strings"
)

// Bundles returns listeners with bundle: true that could make a careless bundler copy without end.
// Each refers to itself by its file name, which takes the same way as a reference to another file.
func Bundles() []Project {
	const name, tooLarge = "api.yaml", "would be larger than the limit"
	const head = "openapi: 3.0.3\ninfo: {title: T, version: '1'}\n"
	to := func(format string, i int) string { return fmt.Sprintf("{$ref: '%s#/"+format+"'}", name, i) }
	levels := func(count int, first string, next func(i int) string) string {
		return "x-0: &s0 " + first + "\n" +
			repeat(count, "", func(i int) string { return fmt.Sprintf("x-%d: &s%[1]d %s\n", i+1, next(i)) })
	}
	list := func(count int, item string) string {
		return "[" + repeat(count, ", ", func(int) string { return item }) + "]"
	}
	merged := func(i int) string { return fmt.Sprintf("{<<: *s%d, k%[1]d: 1}", i) }
	previous := func(i int) string { return to("x-%d", i) }
	leaf := object(1, "{type: string}")
	mediaTypes := "[" + numbered(5000, ", ", "text/t%d") + "]"
	inputs := []Input{
		{"aliases", head + levels(12, "[a]", func(i int) string { return list(10, fmt.Sprintf("*s%d", i)) }), tooLarge},
		{"long-text", head + "x-0: &s0 " + strings.Repeat("a ", 100_000) + "\nx-1: " + list(5000, "*s0"), tooLarge},
		{"merge-keys", head + levels(5000, "{a: 1}", merged), tooLarge},
		{"inlined-refs", head + levels(12, "[a]", func(i int) string { return list(10, previous(i)) }), tooLarge},
		{"inlined-chain", head + levels(20_000, "{a: 1}", previous), tooLarge},
		{"deep-refs", head + levels(2000, "[a]", func(i int) string { return list(1, previous(i)) }), tooLarge},
		{"schema-refs", head + levels(30, leaf, func(i int) string { return object(10, previous(i)) }) +
			operations(100, body(previous(30))), "100 dropped"},
		{"pointer-cycle", head + "x-0: {$ref: '#/x-0/a/b/c/d/e/f'}\n" +
			operations(1000, body(to("x-%d/a/b", 0))), "1000 errors"},
		{"missing-files", head + "paths:\n" + numbered(5000, "", "  /p%d: {$ref: p%[1]d.yaml}\n"), "5000 errors"},
		{"one-name", head + "x-all:\n" + numbered(10_000, "", "  k%d: {same: {type: string}}\n") +
			"components:\n  schemas:\n    All:\n      anyOf:\n" + repeat(10_000, "", func(i int) string {
			return "        - " + to("x-all/k%d/same", i) + "\n"
		}), "no operation is opted in"},
		{"media-types", "swagger: '2.0'\nconsumes: " + mediaTypes + "\n" +
			operations(5000, "parameters: [{name: b, in: body, schema: "+leaf+"}]"), tooLarge},
	}
	projects := make([]Project, len(inputs))
	for i, input := range inputs {
		input.Name = "bundle-" + input.Name + ".yaml"
		input.Text = strings.ReplaceAll(input.Text, name, input.Name)
		projects[i] = Project{Input: input, Config: "listeners: [{file: " + input.Name + ", slug: hard, bundle: true}]\n"}
	}
	return append(projects, overlays()...)
}
