package contract

import (
	"cmp"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// operations finds an operation in its listener, also after the placeholders in its path are renamed.
type operations map[mapper.Origin]*mapper.Tool

func byRoute(o mapper.Origin) mapper.Origin {
	return mapper.Origin{File: o.File, Slug: o.Slug, Version: o.Version, Path: lint.Route(o)}
}

func indexOperations(tools []*mapper.Tool) operations {
	index := make(operations, 2*len(tools))
	for _, tool := range tools {
		for _, key := range []mapper.Origin{tool.Origin, byRoute(tool.Origin)} {
			index[key] = cmp.Or(index[key], tool)
		}
	}
	return index
}

func (index operations) find(o mapper.Origin) *mapper.Tool {
	return cmp.Or(index[o], index[byRoute(o)])
}
