package config

import (
	"fmt"
	"regexp"
	"strings"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint/contract"
	"xmcplint/mapper/document"
)

const listenersHeading = `# Each tool's name starts with its listener's slug.
# Use the same slug and version as on the gateway.
# A document with an opt-in must be listed here, or under exclude.
listeners:
`

const exampleOfExclude = `
# exclude: ["archive/**"]            # what the search skips`

const optionalKeys = `
# handlers: [GetOrderStatusHandler]  # when given, any other handler name is an error
# clients: [openai, anthropic]       # the clients whose limits apply
# rules: {fallback-name: "off"}      # error, warning, info or off; see xmcplint rules
# ignore:
#   - {rule: composed-schema, operation: POST /orders, reason: verified live}
# accept:                            # intended breaking changes, for xmcplint diff
#   - {tool: orders_cancel_order, kind: removed, reason: replaced by orders_return_order}
`

// Template returns the text of a new config with c's listeners, apps and excluded paths.
func (c *Config) Template() string {
	var text strings.Builder
	if len(c.Listeners) > 0 {
		text.WriteString(listenersHeading)
	}
	for _, l := range c.Listeners {
		fmt.Fprintf(&text, "  - {file: %s, slug: %s, version: %s",
			scalar(files.Relative(c.Folder(), l.Path)), scalar(l.Slug), scalar(l.Version))
		if l.Overlay != "" {
			text.WriteString(", overlay: " + scalar(files.Relative(c.Folder(), l.Overlay)))
		}
		if l.Output != "" {
			text.WriteString(", output: " + scalar(files.Relative(c.Folder(), l.Output)))
		}
		if l.Bundle && l.Overlay+l.Output == "" {
			text.WriteString(", bundle: true")
		}
		text.WriteString("}\n")
	}
	if len(c.Apps) > 0 {
		text.WriteString("apps:\n")
	}
	for _, folder := range c.Apps {
		fmt.Fprintf(&text, "  - %s\n", scalar(files.Relative(c.Folder(), folder)))
	}
	if len(c.Exclude) == 0 {
		return text.String() + exampleOfExclude + optionalKeys
	}
	text.WriteString("# What the search skips.\nexclude:\n")
	for _, pattern := range c.Exclude {
		fmt.Fprintf(&text, "  - %s\n", scalar(pattern))
	}
	return text.String() + optionalKeys
}

// AcceptLines returns the lines to add to the config so that it accepts these breaks.
func (c *Config) AcceptLines(entries []contract.Acceptance) []string {
	var lines []string
	if len(c.Accepts) == 0 {
		lines = append(lines, "accept:")
	}
	for _, entry := range entries {
		lines = append(lines, fmt.Sprintf("  - {tool: %s, kind: %s, reason: %s}",
			scalar(entry.Tool), entry.Kind, scalar(entry.Reason)))
	}
	return lines
}

var plain = regexp.MustCompile(`^[A-Za-z][\w./-]*$`)

func scalar(text string) string {
	if plain.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return string(document.AppendQuoted(nil, text))
}
