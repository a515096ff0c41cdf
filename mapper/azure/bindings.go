package azure

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// bindingsSeen sums up an app's bindings.
type bindingsSeen struct {
	any, otherMCPTrigger bool
	toolTriggers         int
	// The first HTTP trigger, and the first tool trigger whose arguments are unknown.
	httpTrigger, untyped document.Span
	byName               map[string]*mapper.Tool
}

func (r *reader) readBindings(doc *document.Document) {
	if doc.Root.Is(document.Map) {
		r.readFunction(doc, path.Base(path.Dir(doc.Name)), doc.Root)
	}
	for function := range doc.Root.Items() {
		if !nswag.True(function.Folded("isDisabled")) {
			r.readFunction(doc, function.Folded("name").Scalar(), cmp.Or(function.Folded("config"), function))
		}
	}
}

func (r *reader) readFunction(doc *document.Document, name string, config *document.Node) {
	bindings := config.Folded("bindings")
	r.bindings.any = r.bindings.any || bindings.Is(document.List)
	isDotNet := strings.HasPrefix(config.Folded("language").Scalar(), "dotnet") || strings.HasSuffix(config.Folded("scriptFile").Scalar(), ".dll")
	r.dotNet = r.dotNet || isDotNet
	var trigger *document.Node
	var properties []*document.Node
	for binding := range bindings.Items() {
		kind := strings.ToLower(binding.Folded("type").Scalar())
		r.signsOfMCP = r.signsOfMCP || strings.HasPrefix(kind, "mcp")
		switch {
		case kind == "mcptooltrigger":
			trigger = binding
		case kind == "mcptoolproperty":
			properties = append(properties, binding)
		case kind == "httptrigger":
			r.bindings.httpTrigger = cmp.Or(r.bindings.httpTrigger, doc.MemberSpan(binding.FoldedMember("type")))
		case strings.HasPrefix(kind, "mcp"):
			r.bindings.otherMCPTrigger = true
		}
	}
	if trigger == nil {
		return
	}
	if r.bindings.toolTriggers++; nswag.True(config.Folded("disabled")) {
		return
	}
	tool := r.newTool(doc, name, trigger)
	if isDotNet && path.Base(doc.Name) == "functions.metadata" && !describesArguments(trigger, properties) && tool.Verdict != mapper.Dropped {
		r.bindings.untyped = cmp.Or(r.bindings.untyped, tool.NameAt)
		return
	}
	(&inputReader{doc, tool}).read(trigger, properties)
	r.Tools = append(r.Tools, tool)
}

// describesArguments is false where the C# worker adds them only at start-up.
func describesArguments(trigger *document.Node, properties []*document.Node) bool {
	if trigger.Folded("toolProperties").Scalar() != "" || trigger.Folded("inputSchema").Scalar() != "" {
		return true
	}
	return len(properties) > 0 && !slices.ContainsFunc(properties, func(p *document.Node) bool { return p.Folded("propertyType").IsNull() })
}

func (r *reader) newTool(doc *document.Document, function string, trigger *document.Node) *mapper.Tool {
	at := doc.MemberSpan(trigger.FoldedMember("type"))
	tool := &mapper.Tool{
		Verdict: mapper.Published, Handler: mapper.Handler{Name: function}, Origin: mapper.Origin{Kind: mapper.Function, File: r.Folder, Function: function},
		NameFrom: "toolName", DescriptionFrom: "description", At: at, NameAt: at, DescriptionAt: at,
	}
	if description := trigger.FoldedMember("description"); description.Key != nil {
		tool.Description, tool.DescriptionAt = description.Value.Scalar(), doc.MemberSpan(description)
	}
	name := trigger.FoldedMember("toolName")
	if tool.Name = name.Value.Scalar(); strings.TrimSpace(tool.Name) == "" {
		tool.Add(reason(MalformedBinding, mapper.Drop, at, "its trigger has no toolName"))
		return tool
	}
	tool.NameAt = doc.MemberSpan(name)
	if holder := r.bindings.byName[strings.ToLower(tool.Name)]; holder != nil {
		duplicate := reason(DuplicateName, mapper.Drop, tool.NameAt, "the name "+wording.Quote(tool.Name)+" is taken by "+holder.Origin.Label()+", so the host throws at start-up")
		duplicate.Related = []mapper.Place{{At: holder.NameAt, Label: "the same name, in any letter case"}}
		tool.Add(duplicate)
		return tool
	}
	if r.bindings.byName == nil {
		r.bindings.byName = map[string]*mapper.Tool{}
	}
	r.bindings.byName[strings.ToLower(tool.Name)] = tool
	return tool
}
