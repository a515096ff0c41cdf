package lint

import (
	"slices"
	"strings"

	"xmcplint/mapper"
)

// Preview is what a list shows of a tool, beyond its summary.
type Preview struct {
	Arguments []Argument
	// Bytes is the length of the tool as compact JSON.
	Bytes    int
	NameFrom mapper.TextSource
}

// Argument is one of a tool's top-level arguments.
type Argument struct {
	Name       string
	IsRequired bool
}

// addPreviews takes the tools that the summaries are of.
func (r *run) addPreviews(summaries []*Tool, tools []*mapper.Tool) {
	if !r.Previews {
		return
	}
	sizes := mapper.Sizes{}
	for i, tool := range tools {
		if tool.Verdict == mapper.Dropped {
			continue
		}
		preview := &Preview{Bytes: sizes.Of(tool), NameFrom: tool.NameFrom}
		isRequired := make(map[string]bool, len(tool.Input.Required))
		for _, name := range tool.Input.Required {
			isRequired[name] = true
		}
		preview.Arguments = slices.Grow(preview.Arguments, len(tool.Input.Properties))
		for _, p := range tool.Input.Properties {
			preview.Arguments = append(preview.Arguments, Argument{strings.Clone(p.Name), isRequired[p.Name]})
		}
		summaries[i].Preview = preview
	}
}
