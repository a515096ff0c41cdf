package contract

import (
	"slices"
	"sync"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/schema"
)

// List is one side of a comparison. The files in its origins are relative to the project.
type List struct {
	// Tools are those of all sources in order, and include the dropped ones.
	Tools   []*mapper.Tool
	Sources []*Source
	// Projects has each [Source.Project], and the projects without sources.
	Projects map[string]bool
	// Accepted are the accept entries that the configs had when a snapshot was saved. They have expired against it.
	Accepted []Acceptance
	// Bundled is set in a snapshot if some bundles may be on the gateway, although no config says so.
	// It is the same list with those bundles.
	Bundled *List
	// FindHidden, if set, gives the hidden arguments of a bundle that doesn't record them. It is slow.
	FindHidden func(*lint.Listener) []bundle.HiddenArgument

	// format is that of the snapshot that it was read from, or 0.
	format int
	// isEarlySnapshot is set for a snapshot that may have been written without some limits. See [schema.Reader.ReadsLoosely].
	isEarlySnapshot bool
	sourceOf        map[*mapper.Tool]*Source
	// outranked are the tools that are dropped only because another listener has their name.
	// The order of listeners on the gateway is unknown, so it may keep them.
	outranked map[*mapper.Tool]bool
	// savedDoubts are those of a snapshot's tools, which have no reasons.
	savedDoubts map[*mapper.Tool][]mapper.Code
	// calls has an entry for each tool of a listener, unless only its preview is known.
	calls map[*mapper.Tool]callSource
}

// NewList returns an empty list.
func NewList() *List {
	return &List{
		Projects: map[string]bool{}, sourceOf: map[*mapper.Tool]*Source{}, outranked: map[*mapper.Tool]bool{},
		savedDoubts: map[*mapper.Tool][]mapper.Code{}, calls: map[*mapper.Tool]callSource{},
	}
}

// ListOf returns the list of one project.
func ListOf(result *lint.Result, projectPath func(string) string) *List {
	list := NewList()
	list.Add("", result, projectPath)
	return list
}

// ListOfServed returns the list of a server's tools.
func ListOfServed(tools []*mapper.Tool) *List {
	list, server := NewList(), &Source{}
	list.Sources = []*Source{server}
	for _, tool := range tools {
		list.addTool(server, tool)
	}
	return list
}

// Add adds a project. Unless its result keeps the mappings, the list is good only for [Match].
func (l *List) Add(project string, result *lint.Result, projectPath func(string) string) {
	l.Projects[project] = true
	for _, listener := range result.Listeners {
		s := &Source{
			File: projectPath(listener.File), Slug: listener.Slug, Version: listener.Version, Project: project,
			Deployment: listener.Deployment, IsBackground: listener.Background, Listener: listener, hidden: listener.Hidden,
			IsBundle: listener.BundleOf != "",
		}
		l.Sources = append(l.Sources, s)
		for _, tool := range listener.Tools {
			s.addTraits(tool.Name, tool.Description, tool.Origin)
		}
		if listener.Mapped != nil {
			l.addOperations(s, listener.Mapped)
		}
	}
	listsApps := slices.ContainsFunc(result.Apps, func(app *lint.App) bool { return app.IsListed })
	for _, app := range result.Apps {
		s := &Source{
			File: projectPath(app.Folder), Project: project, IsApp: true,
			isPartial: app.Partial, digest: app.SourceDigest, settings: settingsOf(app),
		}
		if app.IsListed {
			s.Deployment = lint.Deployed
		} else if listsApps {
			s.Deployment = lint.MaybeDeployed
		}
		l.Sources = append(l.Sources, s)
		for _, tool := range app.Tools {
			l.addTool(s, inFile(*tool, projectPath(tool.Origin.File)))
			s.addTraits(tool.Name, tool.Description, tool.Origin)
		}
	}
}

func (l *List) addTool(s *Source, tool *mapper.Tool) {
	l.Tools, s.tools.all, l.sourceOf[tool] = append(l.Tools, tool), append(s.tools.all, tool), s
}

func inFile(tool mapper.Tool, file string) *mapper.Tool {
	tool.Origin.File = file
	return &tool
}

func (l *List) addOperations(s *Source, listener *mapper.MappedListener) {
	if err := listener.Document.Err; err != nil {
		s.unreadable = err.Message
		return
	}
	reader, hasName := schema.NewOpenAPIReader(listener.Model), map[string]bool{}
	loose := schema.NewOpenAPIReader(listener.Model)
	loose.ReadsLoosely = true
	for _, op := range listener.OptedIn() {
		tool := inFile(op.Tool, s.File)
		l.addTool(s, tool)
		read := sync.OnceValue(func() call { return callOf(op, reader) }) // the page compares one list with each edit
		l.calls[tool] = callSource{op.Node, read, func() call { return callOf(op, loose) }}
		// Within a document, the order is known.
		if tool.Verdict == mapper.Dropped && !hasName[tool.Name] && losesOnlyToAnotherListener(tool) {
			l.outranked[tool], hasName[tool.Name] = true, true
		}
	}
	for _, op := range listener.Candidates {
		s.candidates.all = append(s.candidates.all, inFile(op.Tool, s.File))
	}
	for _, op := range listener.Declared {
		if len(listener.Candidates) == 0 && !mapper.OptsIn(op.Node.Get(mapper.EnabledKey)) {
			s.candidates.all = append(s.candidates.all, inFile(mapper.Tool{Origin: listener.OriginOf(op)}, s.File))
		}
	}
}

func losesOnlyToAnotherListener(tool *mapper.Tool) bool {
	return !slices.ContainsFunc(tool.Reasons, func(reason *mapper.Reason) bool {
		shared, isAboutName := reason.Details.(mapper.SharedName)
		return reason.Effect == mapper.Drop && (!isAboutName || !shared.OtherListener || shared.HolderIsDropped)
	})
}

// Remove takes some sources out, with their tools.
func (l *List) Remove(isUnwanted func(*Source) bool) {
	l.Sources = slices.DeleteFunc(l.Sources, isUnwanted)
	l.Tools = slices.DeleteFunc(l.Tools, func(tool *mapper.Tool) bool { return isUnwanted(l.sourceOf[tool]) })
}

// AddUnreadable adds a source whose tools are unknown, in the place of one from another list.
func (l *List) AddUnreadable(like *Source, reason string) {
	l.Sources = append(l.Sources, &Source{File: like.File, Slug: like.Slug, Version: like.Version, Project: like.Project, unreadable: reason})
}

func (l *List) hiddenIn(s *Source) []bundle.HiddenArgument {
	if s.hidden == nil && s.IsBundle && l.FindHidden != nil {
		s.hidden = append([]bundle.HiddenArgument{}, l.FindHidden(s.Listener)...)
	}
	return s.hidden
}

// Reported returns the tools that are not in the background, dropped ones too.
func (l *List) Reported() []*mapper.Tool {
	return slices.DeleteFunc(slices.Clone(l.Tools), func(tool *mapper.Tool) bool { return l.sourceOf[tool].IsBackground })
}

// Listed returns those of [List.Reported] that agents see.
func (l *List) Listed() []*mapper.Tool { return mapper.Listed(l.Reported()) }

// IsEmpty reports whether it is known to have no tools to report on.
func (l *List) IsEmpty() bool { return len(l.Reported())+len(l.filesWhere(isUnreadable)) == 0 }

// IsFromServer reports whether it was saved from a server, which doesn't say where its tools come from.
func (l *List) IsFromServer() bool {
	return slices.ContainsFunc(l.Tools, func(tool *mapper.Tool) bool { return tool.Origin.Kind == mapper.Served })
}

// HasFormat3 reports whether a snapshot saves [Source.OtherProject] and [List.Bundled].
func (l *List) HasFormat3() bool { return l.format >= 3 }

// reportedSources leaves out those in the background.
func (l *List) reportedSources() []*Source {
	return slices.DeleteFunc(slices.Clone(l.Sources), func(s *Source) bool { return s.IsBackground })
}

// filesWhere returns the sorted files of the reported sources that pass a test.
func (l *List) filesWhere(test func(*Source) bool) (files []string) {
	for _, s := range l.reportedSources() {
		if test(s) {
			files = append(files, s.File)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func isUnreadable(s *Source) bool { return s.unreadable != "" }
func isPartial(s *Source) bool    { return s.isPartial }

// isMeantForAgents is false for calibration probes, and for the tools of a file that is known not to be deployed.
func (l *List) isMeantForAgents(tool *mapper.Tool) bool {
	_, isProbe := tool.ProbeID()
	return !isProbe && l.sourceOf[tool].Deployment != lint.NotDeployed
}

// mayServe reports whether a call to the tool's name can reach it.
func (l *List) mayServe(tool *mapper.Tool) bool {
	return (tool.Verdict != mapper.Dropped || l.outranked[tool]) && l.isMeantForAgents(tool)
}

func (l *List) servedBy(s *Source) []*mapper.Tool {
	return slices.DeleteFunc(slices.Clone(s.tools.all), func(tool *mapper.Tool) bool { return !l.mayServe(tool) })
}
