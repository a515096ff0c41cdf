package mapper

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// readInput builds one object: the path and query parameters, then the body's properties.
func (b *builder) readInput(op *Operation, found nswag.Operation) {
	input := &Schema{Types: []string{"object"}, Properties: []Property{}, At: op.At}
	op.Input = input
	arguments := map[string][]*Parameter{} // by lower-case name
	for i, via := range b.readParameters(op, found) {
		p := op.Parameters[i]
		for _, reason := range p.reasons {
			op.addVia(reason, via)
		}
		if !p.IsArgument() {
			continue
		}
		b.flaws.Each(p.schema, via.join(p.via), op.addVia)
		folded := strings.ToLower(p.Name)
		if !addsNewName(op, p, arguments[folded]) {
			continue
		}
		arguments[folded] = append(arguments[folded], p)
		input.Properties = append(input.Properties, Property{Name: p.Name, Schema: p.schema, At: p.At})
		if p.Required {
			input.Required = append(input.Required, p.Name)
		}
	}
	if op.Body = b.readBody(op, found); op.Body != nil {
		b.addBody(op, op.Body)
	}
	if found.Via != nil && usesReferences(found) {
		op.Add(b.unfollowed(found.Via, CopiedPathItem))
	}
	b.judgeExtent(op)
}

// addsNewName compares a parameter with the earlier ones that have its name in some letter case.
func addsNewName(op *Operation, p *Parameter, earlier []*Parameter) bool {
	if i := slices.IndexFunc(earlier, func(other *Parameter) bool { return other.Name == p.Name }); i >= 0 {
		op.Add(doubt(AmbiguousArgument, p.At, ParameterInPathAndQuery{p.Name}).
			labelled("in the "+string(p.In)).relatedTo(earlier[i].At, "in the "+string(earlier[i].In)))
		op.Input.Required = distinct(append(op.Input.Required, p.Name)) // one of the two is in the path
		return false
	}
	if len(earlier) > 0 {
		op.Add(doubt(AmbiguousArgument, p.At, NamesDifferInCase{earlier[0].Name, p.Name}).
			labelled("this parameter").relatedTo(earlier[0].At, "the other parameter"))
	}
	return true
}

func (b *builder) addBody(op *Operation, body *Schema) {
	input := op.Input
	if len(op.Parameters) == 0 && body.Properties != nil {
		input.Properties, input.Required = body.Properties, body.Required
		return
	}
	parameters := map[string][]*Parameter{}
	for _, p := range op.Parameters {
		if p.IsArgument() || p.IsHeaderOrCookie() {
			parameters[strings.ToLower(p.Name)] = append(parameters[strings.ToLower(p.Name)], p)
		}
	}
	for _, property := range body.Properties {
		collides := false
		for _, p := range parameters[strings.ToLower(property.Name)] {
			reason := clash(p, property).labelled("the "+string(p.In)+" parameter").
				relatedTo(property.At, "the body property"+b.componentOf(property.At))
			collides = collides || reason.Effect == Drop
			op.Add(reason)
		}
		if !collides {
			input.Properties = append(input.Properties, property)
		}
	}
	input.Required = distinct(append(input.Required, body.Required...))
}

func clash(p *Parameter, property Property) *Reason {
	switch {
	case !p.IsArgument():
		return doubt(AmbiguousArgument, p.At, ParameterInBodyToo{p.Name, p.In})
	case p.Name != property.Name:
		return doubt(AmbiguousArgument, p.At, NamesDifferInCase{p.Name, property.Name})
	}
	return drop(ParamBodyCollision, p.At, ParameterInBodyToo{p.Name, p.In})
}

func (b *builder) componentOf(at document.Span) string {
	if path := b.doc.PathTo(at.Start); len(path) > 3 && path[0].Key.Scalar() == "components" {
		return ", in " + path[:3].Pointer()
	}
	return ""
}

func usesReferences(found nswag.Operation) bool {
	uses := false
	parts := []document.Member{found.Field("parameters"), found.Field("requestBody"), found.PathItem.Field("parameters")}
	for _, part := range parts {
		document.Walk(part.Value, func(path document.Path) bool {
			uses = uses || path.Last().Key.Scalar() == "$ref"
			return !uses
		})
	}
	return uses
}
