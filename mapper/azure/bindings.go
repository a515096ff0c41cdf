package azure

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// metadataFile is what a .NET build writes. The worker adds to its bindings at start-up.
const metadataFile = "functions.metadata"

// readBindingFiles reads function.json files, a functions.metadata or a saved reply from /admin/functions.
func readBindingFiles(docs ...*document.Document) declarations {
	var d declarations
	for _, doc := range docs {
		if doc.Root.Is(document.Map) {
			d.readFunction(doc, path.Base(path.Dir(doc.Name)), doc.Root)
		}
		for function := range doc.Root.Items() {
			if !nswag.True(function.Folded("isDisabled")) {
				d.readFunction(doc, function.Folded("name").Scalar(), cmp.Or(function.Folded("config"), function))
			}
		}
	}
	return d
}

func (d *declarations) readFunction(doc *document.Document, name string, config *document.Node) {
	bindings := config.Folded("bindings")
	if !bindings.Is(document.List) {
		return
	}
	d.hasFunctions = true
	d.isDotNet = d.isDotNet || strings.HasPrefix(config.Folded("language").Scalar(), "dotnet") ||
		strings.HasSuffix(config.Folded("scriptFile").Scalar(), ".dll")
	var trigger *binding.Trigger
	var properties []binding.Property
	var others []*fold.Value
	for node := range bindings.Items() {
		kind := node.FoldedMember("type")
		is := func(name string) bool { return strings.EqualFold(kind.Value.Scalar(), name) }
		switch {
		case is(binding.ToolTrigger):
			trigger = binding.NewTrigger(name, fold.FromNode(node, doc.Span), doc.MemberSpan(kind))
		case is(binding.ToolProperty):
			properties = append(properties, binding.NewProperty(fold.FromNode(node, doc.Span)))
		case is(binding.HTTPTrigger):
			d.HTTPTrigger = cmp.Or(d.HTTPTrigger, doc.MemberSpan(kind))
		case is(binding.PromptTrigger):
			d.HasOtherMCP = true
		case is(binding.ResourceTrigger):
			d.HasOtherMCP, d.Resources = true, append(d.Resources, fold.FromNode(node.Folded("uri"), doc.Span))
		default:
			others = append(others, fold.FromNode(node, doc.Span))
		}
	}
	d.hasToolTrigger = d.hasToolTrigger || trigger != nil
	if trigger != nil && !nswag.True(config.Folded("disabled")) {
		trigger.OtherBindings = others
		d.addTrigger(trigger, properties, path.Base(doc.Name) == metadataFile)
	}
}

// addTrigger adds a trigger whose function has these mcpToolProperty bindings. The host itself doesn't read them:
// the .NET worker and the Maven plugin copy them into toolProperties.
func (d *declarations) addTrigger(trigger *binding.Trigger, properties []binding.Property, isBeforeWorker bool) {
	lacksType := func(p binding.Property) bool { return p.Type.IsAbsent() }
	switch {
	case !trigger.ToolProperties.IsAbsent() || trigger.InputSchema.Scalar() != "" || trigger.Name.Scalar() == "":
	case isBeforeWorker && (len(properties) == 0 || slices.ContainsFunc(properties, lacksType)):
		const cause = "functions.metadata doesn't have the types of the arguments"
		d.missing = cmp.Or(d.missing, notChecked(trigger.Name.At, "metadata", cause))
		return
	case isBeforeWorker:
		for _, property := range properties {
			property.Keys = nil // those of a binding
			trigger.Properties = append(trigger.Properties, property)
		}
	case len(properties) > 0:
		trigger.Ignored = []Problem{{
			At: cmp.Or(properties[0].Name, trigger.Name).At, Key: "property-binding ",
			Help:  "list the arguments in the trigger's toolProperties",
			Cause: "clients see none of its arguments, because the host doesn't list mcpToolProperty bindings",
		}}
	}
	d.Triggers = append(d.Triggers, trigger)
}
