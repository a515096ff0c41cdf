package contract

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/accept"
)

// List is one side of a comparison. The files in its origins are relative to the project.
type List struct {
	// Tools are in order, and include the dropped ones.
	Tools []*mapper.Tool
	// Candidates are the operations that are not opted in. They may have only an origin.
	Candidates []*mapper.Tool
	// Unreadable has the reason for each file whose tools are unknown, such as a syntax error.
	Unreadable map[string]string
	// Unchecked are the apps that may have more tools than are listed.
	Unchecked []string
	// SourceDigests has a hash of the code that may declare those tools, by app.
	SourceDigests map[string]string

	// dropped are the dropped tools of a snapshot, which are not in Tools. They have only a name and an origin.
	dropped []*mapper.Tool
	// calls has an entry for each tool of a listener, unless only its preview is known.
	calls map[*mapper.Tool]callSource
}

// ListOf returns the tools that a result reports on. The result must keep the mapping.
func ListOf(result *lint.Result, projectPath func(string) string) *List {
	list := &List{Unreadable: map[string]string{}, calls: map[*mapper.Tool]callSource{}}
	for listener := range result.Reported() {
		list.addListener(listener.Mapped, projectPath(listener.File))
	}
	list.SourceDigests = sourceDigestsOf(result.Apps, projectPath)
	for _, app := range result.Apps {
		for _, tool := range app.Tools {
			list.Tools = append(list.Tools, inFile(*tool, projectPath(tool.Origin.File)))
		}
		if app.Partial {
			list.Unchecked = append(list.Unchecked, projectPath(app.Folder))
		}
	}
	return list
}

func inFile(tool mapper.Tool, file string) *mapper.Tool {
	tool.Origin.File = file
	return &tool
}

func (l *List) addListener(listener *mapper.MappedListener, file string) {
	if err := listener.Document.Err; err != nil {
		l.Unreadable[file] = err.Message
		return
	}
	reader := accept.NewListenerReader(listener)
	for _, op := range listener.OptedIn() {
		tool := inFile(op.Tool, file)
		l.Tools = append(l.Tools, tool)
		l.calls[tool] = callSource{op.Node, func() call { return callOf(op, reader) }}
	}
	for _, op := range listener.Candidates {
		l.Candidates = append(l.Candidates, inFile(op.Tool, file))
	}
	for _, op := range listener.Declared {
		if len(listener.Candidates) == 0 && !mapper.OptsIn(op.Node.Get(mapper.EnabledKey)) {
			l.Candidates = append(l.Candidates, inFile(mapper.Tool{Origin: listener.OriginOf(op)}, file))
		}
	}
}

// Split divides a snapshot's list into count lists. indexesOf returns the index of the list for each origin.
func (l *List) Split(count int, indexesOf func([]mapper.Origin) []int) []*List {
	lists := make([]*List, count)
	for i := range lists {
		lists[i] = &List{Unreadable: map[string]string{}, Unchecked: l.Unchecked, dropped: l.dropped, calls: l.calls}
		lists[i].SourceDigests = map[string]string{}
	}
	var origins []mapper.Origin
	for _, tool := range l.Tools {
		origins = append(origins, tool.Origin)
	}
	for file := range l.Unreadable {
		origins = append(origins, mapper.Origin{File: file})
	}
	firstApp := len(origins)
	for app := range l.SourceDigests {
		origins = append(origins, mapper.Origin{File: app})
	}
	for i, index := range indexesOf(origins) {
		switch {
		case i < len(l.Tools):
			lists[index].Tools = append(lists[index].Tools, l.Tools[i])
		case i < firstApp:
			lists[index].Unreadable[origins[i].File] = l.Unreadable[origins[i].File]
		default:
			lists[index].SourceDigests[origins[i].File] = l.SourceDigests[origins[i].File]
		}
	}
	return lists
}

// Listed returns the tools that agents see.
func (l *List) Listed() []*mapper.Tool { return mapper.Listed(l.Tools) }

// HasOnlyPreviewsFor reports whether the list holds less about the tools of listeners than the
// other list does. That is true for a snapshot of format 1, and for a gateway's own list.
func (l *List) HasOnlyPreviewsFor(other *List) bool {
	return len(other.calls) > 0 && slices.ContainsFunc(l.Listed(), func(tool *mapper.Tool) bool {
		_, hasCall := l.calls[tool]
		return tool.Origin.Kind != mapper.Function && !hasCall
	})
}

// WithRemoteInput returns the names of the tools that take a part of their input from a URL.
func (l *List) WithRemoteInput() []string {
	var names []string
	for _, tool := range l.Listed() {
		isRemote := func(reason *mapper.Reason) bool {
			details, isUnfollowed := reason.Details.(mapper.UnfollowedRef)
			return isUnfollowed && details.Obstacle == mapper.RemoteTarget
		}
		if slices.ContainsFunc(tool.Reasons, isRemote) {
			names = append(names, tool.Name)
		}
	}
	return names
}
