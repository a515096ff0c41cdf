// Package hard makes small documents that would take a careless linter hours or gigabytes.
package hard

import (
	"fmt"
	"strings"
)

// Input is one such document.
type Input struct {
	Name, Text string
	// Want is in the right result of check --format concise.
	Want string
}

const optIn = "x-mcp-enabled: true, x-operation-handler: {name: H}, responses: {}"

func repeat(count int, separator string, item func(i int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}

// numbered repeats a format that takes the number of the item.
func numbered(count int, separator, format string) string {
	return repeat(count, separator, func(i int) string { return fmt.Sprintf(format, i) })
}

func ref(i int) string { return fmt.Sprintf(`{$ref: "#/components/schemas/S%d"}`, i) }

func object(count int, schema string) string {
	return "{type: object, properties: {" + numbered(count, ", ", "p%d: "+schema) + "}}"
}

func operations(count int, members string) string {
	return "paths:\n" + numbered(count, "", "  /p%d: {post: {"+optIn+", "+members+"}}\n")
}

func body(schema string) string {
	return "requestBody: {content: {application/json: {schema: " + schema + "}}}"
}

// chain defines S0 as first, and each next schema from the one before. Its users take the last.
func chain(length, users int, first string, next func(i int) string) string {
	return "openapi: 3.0.3\ncomponents:\n  schemas:\n    S0: &s0 " + first + "\n" +
		repeat(length, "", func(i int) string { return fmt.Sprintf("    S%d: &s%d %s\n", i+1, i+1, next(i)) }) +
		operations(users, body(ref(length)))
}

// Inputs returns the documents that are deep, long or expand greatly.
func Inputs() []Input {
	leaf, alias := object(1, "{type: string}"), func(i int) string { return fmt.Sprintf("*s%d", i) }
	tenOf := func(item string) string { return "[" + strings.Repeat(item+", ", 10) + "]" }
	laughs := "x-0: &s0 [a]\n" + repeat(12, "", func(i int) string {
		return fmt.Sprintf("x-%d: &s%d %s\n", i+1, i+1, tenOf(alias(i)))
	})
	return []Input{
		{"alias-fan-out.yaml", chain(12, 1, leaf, func(i int) string { return object(10, alias(i)) }), "schema-too-large"},
		{"alias-default.yaml", "openapi: 3.0.3\n" + laughs +
			operations(1, body(object(1, "{type: array, default: *s12, enum: *s12, const: *s12}"))), "schema-too-large"},
		{"alias-everywhere.yaml", "openapi: 3.0.3\n" + laughs +
			operations(1, "<<: *s12, x-mcp-name: *s12, tags: *s12, parameters: *s12, x-a: *s12, x-a: *s11"), "document-rejected"},
		{"ref-fan-out.yaml", chain(6, 100, object(40, "{type: string}"),
			func(i int) string { return object(40, ref(i)) }), "schema-too-large"},
		{"largest-tool.yaml", chain(4, 3, object(9, "{type: string}"),
			func(i int) string { return object(9, ref(i)) }), "3 published"},
		{"allof-fan-out.yaml", chain(30, 1, leaf, func(i int) string { return "{allOf: " + tenOf(ref(i)) + "}" }), "1 uncertain"},
		{"ref-chain.yaml", chain(20_000, 100, leaf, ref), "100 published"},
		{"allof-chain.yaml", chain(20_000, 1, leaf, func(i int) string { return "{allOf: [" + ref(i) + ", {}]}" }), "1 uncertain"},
		{"property-chain.yaml", chain(20_000, 100, leaf, func(i int) string { return object(1, ref(i)) }), "20001 levels deep"},
		{"ref-loop.yaml", chain(20_000, 100, ref(20_000), ref), "form a cycle"},
		{"many-cycles.yaml", chain(2000, 500, object(1, ref(2000)), func(i int) string {
			return fmt.Sprintf("{type: object, properties: {a: %s, b: %s, c: %s}}", ref(i), ref(i*7%2000), ref(2000))
		}), "recursive"},
		{"open-brackets.yaml", "openapi: 3.0.3\npaths: " + strings.Repeat("[", 500_000), "levels deep"},
		{"open-brackets.json", `{"openapi":"3.0.3","paths":` + strings.Repeat(`{"a":[`, 250_000), "levels deep"},
		{"open-blocks.yaml", "openapi: 3.0.3\npaths:\n" + strings.Repeat("- ", 500_000), "levels deep"},
		{"one-name.yaml", operations(5000, "x-mcp-name: same, summary: Same."), "1 published, 0 uncertain, 4999 dropped"},
		{"one-line.yaml", "openapi: 3.0.3\n" + operations(1, body(object(5000, "{type: bool}"))), "5000 errors"},
		{"one-line.json", `{"paths":{` + numbered(5000, ",",
			`"/é%d":{"get":{"x-mcp-enabled":true,"summary":"Reads %[1]d.","responses":{}}}`) + "}}", "5000 dropped"},
		{"shared-faults.yaml", chain(0, 1000, object(200, "{type: int}"), ref), "1000 dropped"},
		{"dangling-refs.yaml", chain(5000, 5000, leaf, func(i int) string { return ref(-i - 1) }), "none of its 5000 tools"},
		{"equal-keys.yaml", "openapi: 3.0.3\n" + operations(1, numbered(20_000, ", ", "x-a: %d")), "duplicate-key"},
		{"empty.yaml", "", "the file is empty"},
		{"binary.yaml", strings.Repeat("\x89PNG\r\n\x1a\n\x00\xff", 10_000), "not-openapi"},
	}
}
