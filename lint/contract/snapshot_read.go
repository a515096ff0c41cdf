package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/lint/contract/internal/accept"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// ReadSnapshot reads what [List.Snapshot] gave in any format so far, or any tool list that [ReadTools] takes.
func ReadSnapshot(name string, content []byte) (*List, error) {
	doc := document.ParseJSON(name, content)
	version, _ := strconv.Atoi(doc.Root.Get("formatVersion").Scalar())
	if version > formatVersion {
		return nil, fmt.Errorf("%s is a snapshot of format %d, from a newer xmcplint than this one", name, version)
	}
	tools, nodes, err := readTools(doc, nil)
	if err != nil {
		return nil, err
	}
	r := snapshotReader{List: NewList(), schemas: schema.NewReader(doc.Root, schema.Saved), repeats: map[savedTool]int{}}
	// Two releases wrote format 2, and only the later one saved merge keys.
	r.format, r.isEarlySnapshot = version, version == 1 || version == 2 && !hasMergeKey(doc)
	for i, tool := range tools {
		r.addSaved(tool, nodes[i].Get("_meta"))
	}
	for node := range doc.Root.Get("dropped").Items() {
		tool := &mapper.Tool{Name: node.Get("name").Scalar(), Description: node.Get("description").Scalar()}
		tool.Add(&mapper.Reason{Code: mapper.DuplicateName, Effect: mapper.Drop})
		if node.Get("accepts") != nil {
			r.outranked[tool] = true
			if tool.Input, err = readInput(doc, node, tool); err != nil {
				return nil, fmt.Errorf("%s is not a snapshot: the dropped tool %s %w", name, tool.Name, err)
			}
		}
		r.addSaved(tool, node)
	}
	r.readSources(doc.Root)
	for entry := range doc.Root.Get("accepted").Items() {
		text := func(key string) string { return entry.Get(key).Scalar() }
		r.Accepted = append(r.Accepted, Acceptance{text("tool"), Kind(text("kind")), text("reason")})
	}
	if bundled := doc.Root.Get("bundled"); bundled != nil && bundled.Get("bundled") == nil {
		r.Bundled, err = ReadSnapshot(name, []byte(bundled.JSON())) // its $refs start at its own top
		if err != nil {
			return nil, err
		}
	}
	for _, s := range r.Sources {
		s.IsBundle = slices.ContainsFunc(cmp.Or(r.Bundled, r.List).Sources, func(b *Source) bool { return b.File == s.File && b.IsUnlistedBundle() })
	}
	return r.List, nil
}

// snapshotReader puts the sources together again, since a snapshot names them only in its tools.
type snapshotReader struct {
	*List
	schemas *schema.Reader
	// Several configs may list one file with one slug. Format 3 names the project of each tool.
	// Before that, only a tool that is repeated shows where the next source starts.
	repeats map[savedTool]int
}

type savedTool struct {
	origin    mapper.Origin
	name      string
	isDropped bool
}

func (r snapshotReader) addSaved(tool *mapper.Tool, meta *document.Node) {
	readMeta(tool, meta)
	origin, key := tool.Origin, savedTool{tool.Origin, tool.Name, tool.Verdict == mapper.Dropped}
	repeat := 0
	if r.format < 3 && origin.Kind == mapper.ListenerOperation {
		whole := savedTool{origin: mapper.Origin{File: origin.File, Slug: origin.Slug, Version: origin.Version}, isDropped: key.isDropped}
		repeat = max(r.repeats[key], r.repeats[whole])
		r.repeats[key], r.repeats[whole] = repeat+1, repeat
	}
	wanted := Source{File: origin.File, Slug: origin.Slug, Version: origin.Version, IsApp: origin.Kind == mapper.Function}
	wanted.OtherProject = meta.Get("project").Scalar()
	s := r.source(wanted, repeat)
	s.Deployment = cmp.Or(s.Deployment, lint.Deployment(meta.Get("deployment").Scalar()))
	s.Output = cmp.Or(s.Output, meta.Get("output").Scalar())
	s.addTraits(tool.Name, tool.Description, origin)
	r.addTool(s, tool)
	for _, code := range texts(meta.Get("rules")) {
		r.savedDoubts[tool] = append(r.savedDoubts[tool], mapper.Code(code))
	}
	if saved := meta.Get("accepts"); r.format >= 2 && saved.Get("parameters") != nil {
		r.calls[tool] = callSource{node: saved, read: func() call { return readCall(saved, r.schemas) }}
	}
}

// source returns the source with the same file, slug, version and project, after skipping some. It adds one if it must.
func (r snapshotReader) source(wanted Source, skipped int) *Source {
	for _, s := range r.Sources {
		if s.File == wanted.File && s.Slug == wanted.Slug && s.Version == wanted.Version && (s.IsApp || s.OtherProject == wanted.OtherProject) {
			if skipped == 0 {
				return s
			}
			skipped--
		}
	}
	r.Sources = append(r.Sources, &wanted)
	return &wanted
}

func (r snapshotReader) readSources(root *document.Node) {
	app := func(folder string) *Source { return r.source(Source{File: folder, IsApp: true}, 0) }
	for _, file := range texts(root.Get("unreadable")) {
		r.source(Source{File: file}, 0).unreadable = "the snapshot lists it as unreadable"
	}
	for _, folder := range texts(root.Get("notChecked")) {
		app(folder).isPartial = true
	}
	for folder, digest := range root.Get("sourceDigests").Members() {
		app(folder.Text).digest = digest.Scalar()
	}
	for folder, saved := range root.Get("apps").Members() {
		text := func(key string) string { return saved.Get(key).Scalar() }
		s := app(folder.Text)
		s.settings = &appSettings{text("listed") == "true", text("instructions"), text("authorizationLevel")}
		if s.settings.IsListed {
			s.Deployment = lint.Deployed
		}
	}
	for _, s := range r.Sources {
		for saved := range root.Get("hiddenArguments", s.File).Items() {
			text := func(key string) string { return saved.Get(key).Scalar() }
			s.hidden = append(s.hidden, bundle.HiddenArgument{Name: text("name"), Path: text("path"), Method: text("method")})
		}
	}
}

func readMeta(tool *mapper.Tool, meta *document.Node) {
	text := func(path ...string) string { return meta.Get(path...).Scalar() }
	tool.Origin, tool.Unresolved = readOrigin(meta.Get("source")), text("unresolved") == "true"
	tool.SourceDigest = text("sourceDigest")
	tool.HiddenFromModel = tool.HiddenFromModel || text("hiddenFromModel") == "true"
	tool.Handler = mapper.Handler{Name: text("handler", "name"), WorkflowSpaceID: text("handler", "workflowSpaceId")}
	tool.NameFrom, tool.DescriptionFrom = mapper.TextSource(text("nameFrom")), mapper.TextSource(text("descriptionFrom"))
	if mapper.Verdict(text("verdict")) == mapper.Uncertain {
		tool.Verdict = mapper.Uncertain
	}
}

func readOrigin(source *document.Node) mapper.Origin {
	text := func(key string) string { return source.Get(key).Scalar() }
	origin := mapper.Origin{
		File: text("file"), Slug: text("slug"), Version: text("version"),
		Method: text("method"), Path: text("path"), Function: text("function"),
	}
	switch { // a snapshot has no kind, only the fields that go with one
	case origin.Method != "":
		origin.Kind = mapper.ListenerOperation
	case origin.Function != "":
		origin.Kind = mapper.Function
	}
	return origin
}

func readCall(saved *document.Node, reader *schema.Reader) call {
	return call{
		input: accept.Input{
			Parameters: reader.Schema(saved.Get("parameters")), Body: reader.Schema(saved.Get("body")),
			BodyRequired: saved.Get("bodyRequired").Scalar() == "true",
		},
		headers: texts(saved.Get("requiredHeaders")), cookies: texts(saved.Get("requiredCookies")),
	}
}

func texts(list *document.Node) []string {
	var items []string
	for item := range list.Items() {
		items = append(items, item.Scalar())
	}
	return items
}

// takeDeployments lets the head's config say which files of a snapshot were only copies, if the snapshot doesn't.
// It may be from before the config. The first snapshots don't say which files are unlisted either.
func (l *List) takeDeployments(head *List) {
	inHead, isBundle := map[string]lint.Deployment{}, map[string]bool{}
	for _, is := range slices.Backward(head.Sources) {
		inHead[is.File], isBundle[is.File] = is.Deployment, is.IsBundle
	}
	for _, was := range l.Sources {
		isOriginal := func(s *Source) bool {
			return sameSlug(s, was) && s.Deployment == lint.Presumed && inHead[s.File] == lint.Deployed
		}
		deployment := inHead[was.File]
		isCopy := deployment == lint.NotDeployed && (l.isEarlySnapshot && isBundle[was.File] || slices.ContainsFunc(l.Sources, isOriginal))
		if was.Deployment == lint.Presumed && !was.IsApp && (isCopy || l.isEarlySnapshot && deployment == lint.MaybeDeployed) {
			was.Deployment = deployment
		}
	}
}
