package contract

import (
	"maps"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/schema"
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
	// Accepted are the accept entries that the configs had when a snapshot was saved. They have expired against it.
	Accepted []Acceptance

	// apps has the settings of each Functions app, by its folder.
	apps map[string]appSettings
	// background are the tools outside the command's paths. They matter only where they share a name with another.
	background []*mapper.Tool
	// dropped are the dropped tools of a snapshot, which are not in Tools. They have only a name and an origin.
	dropped []*mapper.Tool
	// listenerOrder has the listeners of a result, also those without tools.
	listenerOrder []lint.SourceID
	listeners     map[lint.SourceID]listenerFacts
	// unread has the listeners of the files in Unreadable, unless they are from a snapshot.
	unread map[string]*lint.Listener
	// outranked are the tools that are dropped only because another listener has their name.
	// The order of listeners on the gateway is unknown, so it may keep them.
	outranked map[*mapper.Tool]bool
	// savedDoubts are those of a snapshot's tools, which have no reasons.
	savedDoubts map[*mapper.Tool][]mapper.Code
	// calls has an entry for each tool of a listener, unless only its preview is known.
	calls map[*mapper.Tool]callSource
}

type listenerFacts struct {
	deployment lint.Deployment
	// isBundle is set on a file that xmcplint bundle wrote.
	isBundle bool
}

func newList() *List {
	return &List{
		Unreadable: map[string]string{}, SourceDigests: map[string]string{}, listeners: map[lint.SourceID]listenerFacts{},
		apps: map[string]appSettings{}, unread: map[string]*lint.Listener{},
		outranked: map[*mapper.Tool]bool{}, savedDoubts: map[*mapper.Tool][]mapper.Code{}, calls: map[*mapper.Tool]callSource{},
	}
}

// ListOf returns the tools that a result reports on. The result must keep the mapping.
func ListOf(result *lint.Result, projectPath func(string) string) *List {
	list := newList()
	for _, listener := range result.Listeners {
		list.addListener(listener, projectPath(listener.File))
	}
	for _, app := range result.Apps {
		for _, tool := range app.Tools {
			list.Tools = append(list.Tools, inFile(*tool, projectPath(tool.Origin.File)))
		}
		folder := projectPath(app.Folder)
		list.apps[folder] = settingsOf(app)
		if app.SourceDigest != "" {
			list.SourceDigests[folder] = app.SourceDigest
		}
		if app.Partial {
			list.Unchecked = append(list.Unchecked, folder)
		}
	}
	return list
}

func inFile(tool mapper.Tool, file string) *mapper.Tool {
	tool.Origin.File = file
	return &tool
}

func (l *List) addListener(listener *lint.Listener, file string) {
	id := lint.SourceID{File: file, Slug: listener.Slug, Version: listener.Version}
	l.listeners[id] = listenerFacts{listener.Deployment, listener.BundleOf != ""}
	l.listenerOrder = append(l.listenerOrder, id)
	mapped := listener.Mapped
	switch {
	case listener.Background:
		l.background = append(l.background, l.toolsOf(mapped, file)...)
	case mapped.Document.Err != nil:
		l.Unreadable[file], l.unread[file] = mapped.Document.Err.Message, listener
	default:
		l.Tools = append(l.Tools, l.toolsOf(mapped, file)...)
		l.addCandidates(mapped, file)
	}
}

func (l *List) toolsOf(listener *mapper.MappedListener, file string) []*mapper.Tool {
	var tools []*mapper.Tool
	reader, hasName := schema.NewOpenAPIReader(listener.Model), map[string]bool{}
	for _, op := range listener.OptedIn() {
		tool := inFile(op.Tool, file)
		tools = append(tools, tool)
		l.calls[tool] = callSource{op.Node, func() call { return callOf(op, reader) }}
		// Within a document, the order is known.
		if tool.Verdict == mapper.Dropped && !hasName[tool.Name] && losesOnlyToAnotherListener(tool) {
			l.outranked[tool], hasName[tool.Name] = true, true
		}
	}
	return tools
}

func losesOnlyToAnotherListener(tool *mapper.Tool) bool {
	return !slices.ContainsFunc(tool.Reasons, func(reason *mapper.Reason) bool {
		shared, isAboutName := reason.Details.(mapper.SharedName)
		return reason.Effect == mapper.Drop && (!isAboutName || !shared.OtherListener || shared.RivalIsDropped)
	})
}

func (l *List) addCandidates(listener *mapper.MappedListener, file string) {
	for _, op := range listener.Candidates {
		l.Candidates = append(l.Candidates, inFile(op.Tool, file))
	}
	for _, op := range listener.Declared {
		if len(listener.Candidates) == 0 && !mapper.OptsIn(op.Node.Get(mapper.EnabledKey)) {
			l.Candidates = append(l.Candidates, inFile(mapper.Tool{Origin: listener.OriginOf(op)}, file))
		}
	}
}

// Narrow keeps only what a command reports on. For a file or an app as a whole, the origin has only a file.
func (l *List) Narrow(isReported func(mapper.Origin) bool) {
	l.Tools = slices.DeleteFunc(l.Tools, func(tool *mapper.Tool) bool {
		if tool.Origin.Kind == mapper.Served || isReported(tool.Origin) {
			return false
		}
		l.background = append(l.background, tool)
		return true
	})
	isOutside := func(file, _ string) bool { return !isReported(mapper.Origin{File: file}) }
	maps.DeleteFunc(l.Unreadable, isOutside)
	maps.DeleteFunc(l.SourceDigests, isOutside)
	maps.DeleteFunc(l.apps, func(app string, _ appSettings) bool { return isOutside(app, "") })
}

// Split divides a snapshot's list into count lists. indexesOf returns the index of the list for each origin.
func (l *List) Split(count int, indexesOf func([]mapper.Origin) []int) []*List {
	lists := make([]*List, count)
	for i := range lists {
		part := *l
		part.Tools, part.background, part.dropped = nil, nil, nil
		part.Unreadable, part.SourceDigests = map[string]string{}, map[string]string{}
		part.apps = map[string]appSettings{}
		lists[i] = &part
	}
	var origins []mapper.Origin
	var adders []func(to *List)
	add := func(origin mapper.Origin, adder func(*List)) {
		origins, adders = append(origins, origin), append(adders, adder)
	}
	for _, tool := range l.Tools {
		add(tool.Origin, func(to *List) { to.Tools = append(to.Tools, tool) })
	}
	for _, tool := range l.background {
		add(tool.Origin, func(to *List) { to.background = append(to.background, tool) })
	}
	for _, tool := range l.dropped {
		add(tool.Origin, func(to *List) { to.dropped = append(to.dropped, tool) })
	}
	for file, reason := range l.Unreadable {
		add(mapper.Origin{File: file}, func(to *List) { to.Unreadable[file] = reason })
	}
	for app, digest := range l.SourceDigests {
		add(mapper.Origin{File: app}, func(to *List) { to.SourceDigests[app] = digest })
	}
	for app, settings := range l.apps {
		add(mapper.Origin{File: app}, func(to *List) { to.apps[app] = settings })
	}
	for i, index := range indexesOf(origins) {
		adders[i](lists[index])
	}
	return lists
}

// Listed returns the tools that agents see.
func (l *List) Listed() []*mapper.Tool { return mapper.Listed(l.Tools) }

// DropsToolsOf reports whether a snapshot has a dropped tool in a file.
func (l *List) DropsToolsOf(file string) bool {
	return slices.ContainsFunc(l.dropped, func(tool *mapper.Tool) bool { return tool.Origin.File == file })
}

func (l *List) factsOf(tool *mapper.Tool) listenerFacts {
	return l.listeners[lint.SourceOf(tool.Origin)]
}

// isMeantForAgents is false for calibration probes, and for the tools of a file that is known not to be deployed.
func (l *List) isMeantForAgents(tool *mapper.Tool) bool {
	_, isProbe := tool.ProbeID()
	return !isProbe && l.factsOf(tool).deployment != lint.NotDeployed
}

// mayServe reports whether a call to the tool's name can reach it.
func (l *List) mayServe(tool *mapper.Tool) bool {
	return (tool.Verdict != mapper.Dropped || l.outranked[tool]) && l.isMeantForAgents(tool)
}

func (l *List) servable(tools []*mapper.Tool) []*mapper.Tool {
	return slices.DeleteFunc(slices.Clone(tools), func(tool *mapper.Tool) bool { return !l.mayServe(tool) })
}

// sources returns the listeners that may be deployed, in order.
func (l *List) sources() []lint.SourceID {
	ids := slices.Clone(l.listenerOrder)
	for _, tool := range slices.Concat(l.Tools, l.background, l.dropped) {
		if tool.Origin.Kind == mapper.ListenerOperation {
			ids = append(ids, lint.SourceOf(tool.Origin))
		}
	}
	seen := map[lint.SourceID]bool{}
	return slices.DeleteFunc(ids, func(id lint.SourceID) bool {
		isRepeated := seen[id]
		seen[id] = true
		return isRepeated || l.listeners[id].deployment == lint.NotDeployed
	})
}
