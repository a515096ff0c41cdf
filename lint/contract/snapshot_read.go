package contract

import (
	"fmt"
	"strconv"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/accept"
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
	list := newList()
	list.Tools, list.Unchecked = tools, texts(doc.Root.Get("notChecked"))
	for _, file := range texts(doc.Root.Get("unreadable")) {
		list.Unreadable[file] = "the snapshot lists it as unreadable"
	}
	for app, digest := range doc.Root.Get("sourceDigests").Members() {
		list.SourceDigests[app.Text] = digest.Scalar()
	}
	for app, settings := range doc.Root.Get("apps").Members() {
		text := func(key string) string { return settings.Get(key).Scalar() }
		list.apps[app.Text] = appSettings{text("listed") == "true", text("instructions"), text("authorizationLevel")}
	}
	for entry := range doc.Root.Get("accepted").Items() {
		text := func(key string) string { return entry.Get(key).Scalar() }
		list.Accepted = append(list.Accepted, Acceptance{text("tool"), Kind(text("kind")), text("reason")})
	}
	reader := schema.NewReader(doc.Root, schema.Saved)
	addMeta := func(tool *mapper.Tool, meta *document.Node) {
		readMeta(tool, meta)
		list.listeners[lint.SourceOf(tool.Origin)] = listenerFacts{deployment: lint.Deployment(meta.Get("deployment").Scalar())}
		for _, code := range texts(meta.Get("rules")) {
			list.savedDoubts[tool] = append(list.savedDoubts[tool], mapper.Code(code))
		}
		if saved := meta.Get("accepts"); version >= 2 && saved.Get("parameters") != nil {
			list.calls[tool] = callSource{saved, func() call { return readCall(saved, reader) }}
		}
	}
	for i, tool := range tools {
		addMeta(tool, nodes[i].Get("_meta"))
	}
	for node := range doc.Root.Get("dropped").Items() {
		tool := &mapper.Tool{Name: node.Get("name").Scalar(), Origin: readOrigin(node.Get("source"))}
		if node.Get("accepts") == nil {
			list.dropped = append(list.dropped, tool)
			continue
		}
		if tool.Input, err = readInput(doc, node, tool); err != nil {
			return nil, fmt.Errorf("%s is not a snapshot: the dropped tool %s %w", name, tool.Name, err)
		}
		tool.Description = node.Get("description").Scalar()
		tool.Add(&mapper.Reason{Code: mapper.DuplicateName, Effect: mapper.Drop})
		addMeta(tool, node)
		list.Tools, list.outranked[tool] = append(list.Tools, tool), true
	}
	return list, nil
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
