package contract

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

// operations finds an operation again after its file, or its slug and version, have changed.
type operations map[mapper.Origin]*mapper.Tool

func keysOf(o mapper.Origin) []mapper.Origin {
	keys := []mapper.Origin{o, {File: o.File, Path: lint.Route(o)}}
	if o.Slug != "" {
		keys = append(keys, mapper.Origin{Slug: o.Slug, Version: o.Version, Path: lint.Route(o)})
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
