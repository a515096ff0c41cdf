package contract

import (
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// List is one side of a comparison. Its origins' files are relative to the project.
type List struct {
	// Tools are in order, dropped ones too.
	Tools []*mapper.Tool
	// Candidates are the operations that are not opted in. Only their origins need be set.
	Candidates []*mapper.Tool
	// Unreadable gives the syntax error of each file that has one.
	Unreadable map[string]string
	// Unchecked are the apps that may have more tools than are listed.
	Unchecked []string
}

// ListOf returns what a result reports on. The result must keep the mapping.
func ListOf(result *lint.Result, projectPath func(string) string) *List {
	list := &List{Unreadable: map[string]string{}}
	relocated := func(original *mapper.Tool) *mapper.Tool {
		tool := *original
		tool.Origin.File = projectPath(tool.Origin.File)
		return &tool
	}
	for _, tool := range result.Tools() {
		list.Tools = append(list.Tools, relocated(tool))
	}
	for listener := range result.Reported() {
		l := listener.Mapped
		if err := l.Document.Err; err != nil {
			list.Unreadable[projectPath(listener.File)] = err.Message
		}
		for _, op := range l.Candidates {
			list.Candidates = append(list.Candidates, relocated(&op.Tool))
		}
		for _, op := range l.Declared {
			if len(l.Candidates) == 0 && !mapper.OptsIn(op.Node.Get(mapper.EnabledKey)) {
				list.Candidates = append(list.Candidates, relocated(&mapper.Tool{Origin: l.OriginOf(op)}))
			}
		}
	}
	for _, app := range result.Apps {
		if app.Partial {
			list.Unchecked = append(list.Unchecked, projectPath(app.Folder))
		}
	}
	return list
}

// Listed returns the tools that agents see.
func (l *List) Listed() []*mapper.Tool { return mapper.Listed(l.Tools) }

// route is an operation or function within its source. The names of a path's placeholders are arguments, not part of it.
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
