package contract

import (
	"strings"

	"xmcplint/mapper"
)

// route identifies an operation or function within its file. It leaves out the names of
// a path's placeholders, because those are arguments.
func route(o mapper.Origin) string {
	parts := strings.Split(o.Path, "{")
	for i := 1; i < len(parts); i++ {
		_, parts[i], _ = strings.Cut(parts[i], "}")
	}
	return o.Method + " " + strings.Join(parts, "{}") + o.Function
}

// operations finds an operation again after its file, or its slug and version, have changed.
type operations map[mapper.Origin]*mapper.Tool

func keysOf(o mapper.Origin) []mapper.Origin {
	keys := []mapper.Origin{o, {File: o.File, Path: route(o)}}
	if o.Slug != "" {
		keys = append(keys, mapper.Origin{Slug: o.Slug, Version: o.Version, Path: route(o)})
	}
	return keys
}

func indexOperations(tools []*mapper.Tool) operations {
	index := make(operations, 3*len(tools))
	for _, tool := range tools {
		for _, key := range keysOf(tool.Origin) {
			if index[key] == nil {
				index[key] = tool
			}
		}
	}
	return index
}

func (index operations) find(o mapper.Origin) *mapper.Tool {
	for _, key := range keysOf(o) {
		if tool := index[key]; tool != nil {
			return tool
		}
	}
	return nil
}
