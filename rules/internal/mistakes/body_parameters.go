package mistakes

import (
	"slices"

	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// hasBodyParameters works out the fix for the parameters with in: body in OpenAPI 3, and reports whether there is one.
func (w *walker) hasBodyParameters(list document.Member, at site) bool {
	var inBody []*document.Node
	var others []edit.Tree
	for item := range list.Value.Items() {
		if item.Get("in").Scalar() == "body" {
			inBody = append(inBody, item)
		}
	}
	if len(inBody) == 0 || w.listener.Model.Swagger2() || at.operation == nil || at.operation.Folded("requestBody") != nil {
		return false
	}
	for item := range list.Value.Items() {
		if !slices.Contains(inBody, item) {
			others = append(others, edit.Existing(item))
		}
	}
	parts := bodyParts{walker: w}
	if !parts.addParameters(inBody) || parts.tree() == nil {
		return false
	}
	fields := []edit.Field{field("requestBody", *parts.tree())}
	if len(others) > 0 {
		fields = slices.Insert(fields, 0, field("parameters", edit.List(others...)))
	}
	fix := autofix.NewCorrection("move it to requestBody", edit.ReplaceMember(w.doc, list, fields...))
	for _, parameter := range inBody {
		w.atBodyParameters[parameter.Member("in").Key.Offset()] = fix
	}
	return true
}

// BodyParameterFix returns the fix for the in: body at a place, or nil.
func (f *Found) BodyParameterFix(at document.Span) *autofix.Fix { return f.atBodyParameters[at.Start] }

// addParameters takes one parameter that is the whole body, or several that are its properties.
func (p *bodyParts) addParameters(parameters []*document.Node) bool {
	if only := parameters[0]; len(parameters) == 1 && p.resolved(only.Get("schema")).Get("properties") != nil {
		for m := range members(only) {
			if key := m.Key.Text; key != "name" && key != "in" && !p.add(m) {
				return false
			}
		}
		return true
	}
	var required []string
	for _, parameter := range parameters {
		name := parameter.Get("name").Scalar()
		keywords := append(kept(parameter.Get("schema")), kept(parameter, "name", "in", "required", "schema")...)
		if name == "" || name == "body" || hasRepeats(keywords) {
			return false
		}
		p.properties = append(p.properties, field(name, edit.Map(keywords...)))
		if isTrue(parameter.Get("required")) {
			required = append(required, name)
		}
	}
	if len(required) > 0 {
		p.ofBody, p.keywords = []edit.Field{field("required", edit.Bool(true))}, []edit.Field{field("required", *listOf(required, schema.String))}
	}
	return true
}
