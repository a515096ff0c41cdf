package hard

import (
	"fmt"
	"strconv"
	"strings"
)

// LargestReply is close to the most that verify reads from a server.
const LargestReply = 30_000_000

// Replies returns tool lists for verify. The flat ones have about size bytes. Want is in the summary of a run.
func Replies(size int) []Input {
	list := func(name string, count int, tool func(i int) string) Input {
		return Input{name, `{"tools":[` + repeat(count, ",", tool) + "]}", fmt.Sprintf("lists %d tool", count)}
	}
	tool := func(i int, schema string) string {
		return fmt.Sprintf(`{"name":"tool_%06d","description":"Reads record %06[1]d.","inputSchema":%s}`, i, schema)
	}
	one := func(name, schema string) Input { return list(name, 1, func(i int) string { return tool(i, schema) }) }
	many := func(name, schema string) Input {
		return list(name, size/len(tool(0, schema)), func(i int) string { return tool(i, schema) })
	}
	properties := func(count int, schema string) string {
		return `{"type":"object","properties":{` + repeat(count, ",", func(i int) string {
			return fmt.Sprintf(`"p%d":%s`, i, schema)
		}) + "}}"
	}
	nested := func(opening, core, closing string, depth int) string {
		return strings.Repeat(opening, depth) + core + strings.Repeat(closing, depth)
	}
	const text = `{"type":"string","description":"What the agent should put here."}`
	const notification = "data: {\"jsonrpc\":\"2.0\",\"method\":\"notifications/progress\"}\n\n"
	notifications := strings.Repeat(notification, size/len(notification))
	references := repeat(size/400, ",", func(i int) string { return fmt.Sprintf(`"d%d":{"$ref":"#/$defs/d%d"}`, i, i+1) })
	return []Input{
		one("deep-default.json", `{"default":`+nested("[", strings.Repeat("0,", 200_000)+"0", "]", 500)+"}"),
		one("deep-properties.json", nested(`{"properties":{"p":`, properties(15_000, `{"type":"string"}`), "}}", 250)),
		one("reference-chain.json", `{"properties":{"p":{"$ref":"#/$defs/d0"}},"$defs":{`+references+"}}"),
		many("many-tools.json", properties(5, text)),
		many("schemas-in-strings.json", strconv.Quote(properties(1, text))),
		one("many-properties.json", properties(size/(len(text)+10), text)),
		one("long-description.json", `{"description":"`+strings.Repeat("A few words, 1 more. ", size/21)+`"}`),
		{"many-events.txt", notifications + "data: [" + tool(0, "{}") + "]", "lists 1 tool"},
	}
}
