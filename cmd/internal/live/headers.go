package live

import (
	"regexp"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

const headerKeyword = "x-mcp-header"

// excludeInvalidHeaders drops the tools that MCP 2026-07-28 tells a client to leave out of its list.
func excludeInvalidHeaders(tools []*mapper.Tool) {
	token := regexp.MustCompile("^[0-9A-Za-z!#$%&'*+.^_`|~-]+$") // RFC 9110
	for _, tool := range tools {
		check := headerCheck{token: token, names: map[string]bool{}, seen: map[*mapper.Schema]bool{}}
		if fault := check.fault(tool.Input, false, true); fault != "" {
			tool.Add(&mapper.Reason{Code: "invalid-header", Effect: mapper.Drop, Cause: fault})
		}
	}
}

type headerCheck struct {
	token *regexp.Regexp
	names map[string]bool
	seen  map[*mapper.Schema]bool
}

// fault returns what is wrong in or below a schema, or "". isReachable is set while only properties lead to it.
func (c headerCheck) fault(s *mapper.Schema, isProperty, isReachable bool) string {
	if c.seen[s] {
		return ""
	}
	c.seen[s] = true
	if header := s.Node.Get(headerKeyword); header != nil {
		name := "its " + headerKeyword + " " + wording.Shorten(header.JSON(), 60)
		switch {
		case !isProperty || !isReachable:
			return name + " is not on an argument that only properties lead to"
		case !header.Is(document.String) || !c.token.MatchString(header.Text):
			return name + " is not a valid header name"
		case len(s.Types) != 1 || !s.Is("string") && !s.Is("integer") && !s.Is("boolean"):
			return name + " is on an argument that is not a string, an integer or a boolean"
		case c.names[strings.ToLower(header.Text)]:
			return name + " is used twice"
		}
		c.names[strings.ToLower(header.Text)] = true
	}
	properties := make(map[*mapper.Schema]bool, len(s.Properties))
	for _, property := range s.Properties {
		properties[property.Schema] = true
	}
	for child := range s.Children() {
		if fault := c.fault(child, properties[child], isReachable && properties[child]); fault != "" {
			return fault
		}
	}
	return ""
}
