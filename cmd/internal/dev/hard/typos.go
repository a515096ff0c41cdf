package hard

import (
	"fmt"
	"strings"
)

// blockOperations writes each operation with some lines in the middle, which get its indentation.
func blockOperations(count int, lines func(i int) string) string {
	return "openapi: 3.0.3\npaths:\n" + repeat(count, "", func(i int) string {
		members := "x-mcp-enabled: true\nx-operation-handler:\n  name: H\n" + lines(i) + "\nresponses: {}"
		return fmt.Sprintf("  /p%d:\n    post:\n      %s\n", i, strings.ReplaceAll(members, "\n", "\n      "))
	})
}

// typoInputs have very many typos, or very many ways to correct one.
func typoInputs() []Input {
	always := func(lines string) func(int) string { return func(int) string { return lines } }
	const parameter = "\n  - {name: a, in: query, schema: {type: string}}"
	properties := "requestBody:\n  content:\n    application/json:\n      schema:\n        type: object\n        properties:\n"
	staircase := repeat(400, "\n", func(i int) string { return strings.Repeat("  ", i) + "x-a:" })
	return []Input{
		{"typo-everywhere.yaml", blockOperations(2000, always("paramters:"+parameter)), "is a misspelling"},
		{"typos-in-syntax.yaml", blockOperations(2000, always("summary: a\n  operationId: b")), "is indented too far"},
		{"typos-in-structure.yaml", blockOperations(2000, always("  parameters:"+strings.ReplaceAll(parameter, "\n", "\n  "))),
			"loses arguments"},
		{"unknown-keys.yaml", blockOperations(2000, func(i int) string { return fmt.Sprintf("key%d:\n  a: b", i) }), "2000 published"},
		{"typo-in-long-map.yaml", blockOperations(1, always(properties+numbered(5000, "\n",
			"        p%d:\n          type: string"))), `"p0" is not indented enough`},
		{"typo-in-deep-map.yaml", blockOperations(1, always(staircase+"\n"+strings.Repeat("  ", 200)+" x-b: c")),
			"document-rejected"},
		{"typo-after-blank-lines.yaml", blockOperations(1, always("summary: a"+strings.Repeat("\n", 30_000)+"  operationId: b")),
			"is indented too far"},
		{"typo-in-long-text.yaml", blockOperations(1, always("description: |\n"+strings.Repeat("  a: b\n", 30_000)+" c: d")),
			"document-rejected"},
		{"typos-on-one-line.json", `{"openapi":"3.0.3","paths":{` + numbered(2000, ",",
			`"/p%d":{"get":{"x-mcp-enabled":true,"x-operation-handler":{"nme":"H"},"responses":{}}}`) + "}}", `ignores the key "nme"`},
	}
}
