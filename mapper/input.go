package mapper

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// readInput builds one object: the path and query parameters, then the body's properties.
func (b *builder) readInput(op *Operation, found nswag.Operation) {
	input := &Schema{Types: []string{"object"}, Properties: []Property{}, At: op.At}
	op.Input, op.Arguments = input, input
	arguments := map[string][]*Parameter{} // by lower-case name
	for i, via := range b.readParameters(op, found) {
		p := op.Parameters[i]
		for _, reason := range p.reasons {
			op.addVia(reason, via)
		}
		if !p.IsArgument() {
			continue
		}
		folded := strings.ToLower(p.Name)
		earlier := arguments[folded]
		if same := slices.IndexFunc(earlier, func(other *Parameter) bool { return other.Name == p.Name }); same >= 0 {
			b.addSecondWithName(op, earlier[same], p, via)
			continue
		}
		b.flaws.Each(p.schema, via.join(p.via), op.addVia)
		if len(earlier) > 0 {
			op.Add(namesDifferInCase(p.At, earlier[0].Name, p.Name).
				labelled("this parameter").relatedTo(earlier[0].At, "the other parameter").
				answered(b.profile.NamesDifferInCase))
		}
		arguments[folded] = append(earlier, p)
		input.Properties = append(input.Properties, Property{Name: p.Name, Schema: p.schema, At: p.At})
		if p.Required {
			input.Required = append(input.Required, p.Name)
		}
	}
	b.readBody(op, found)
	if found.Via != nil && usesReferences(found) {
		op.Add(b.unfollowed(found.Via, CopiedPathItem))
	}
	b.judgeExtent(op)
}

func namesDifferInCase(at document.Span, first, second string) *Reason {
	return doubt(AmbiguousArgument, at, "case "+min(first, second)+" "+max(first, second),
		wording.Quote(first)+" and "+wording.Quote(second)+" differ only in letter case")
}

// addSecondWithName handles a name that is both in the path and in the query.
func (b *builder) addSecondWithName(op *Operation, first, second *Parameter, via *Trail) {
	cause := wording.Quote(second.Name) + " is both a path and a query parameter"
	reason := doubt(AmbiguousArgument, second.At, "path and query "+second.Name, cause).
		labelled("in the "+string(second.In)).relatedTo(first.At, "in the "+string(first.In))
	keepsOnly := func(p *Parameter) *Reason {
		return reason.observed(Remark, ", and the gateway keeps only the "+string(p.In)+" parameter").losingArguments()
	}
	switch b.profile.SameNameInPathAndQuery {
	case TakesFirst:
		op.Add(keepsOnly(first))
		return
	case TakesLast:
		i := slices.IndexFunc(op.Input.Properties, func(p Property) bool { return p.Name == second.Name })
		op.Input.Properties[i] = Property{Name: second.Name, Schema: second.schema, At: second.At}
		op.Add(keepsOnly(second))
	case RefusesBoth:
		op.Add(reason.refused())
	default:
		op.Add(reason)
	}
	b.flaws.Each(second.schema, via.join(second.via), op.addVia)
	op.Input.Required = distinct(append(op.Input.Required, second.Name)) // one of the two is in the path
}

// addBody adds the properties of op.Body to the input, with the given required list.
func (b *builder) addBody(op *Operation, required []string) {
	input, body := op.Input, op.Body
	if len(op.Parameters) == 0 && body.Properties != nil {
		input.Properties, input.Required = body.Properties, required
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
			reason, answer := b.clash(p, property)
			reason.labelled("the "+string(p.In)+" parameter").
				relatedTo(property.At, "the body property"+b.componentOf(property.At))
			collides = collides || reason.Effect == Drop
			op.Add(reason.answered(answer))
		}
		if !collides {
			input.Properties = append(input.Properties, property)
		}
	}
	input.Required = distinct(append(input.Required, required...))
}

// clash returns the reason for a parameter and a property with similar names, and the profile's answer to it.
func (b *builder) clash(p *Parameter, property Property) (*Reason, Handling) {
	switch {
	case !p.IsArgument():
		answer := b.profile.HeaderNamedLikeProperty
		if answer == Refuses && p.Name != property.Name {
			answer = NotObserved // the probe has equal names
		}
		cause := wording.Quote(p.Name) + " is both a " + string(p.In) + " and a body property"
		return doubt(AmbiguousArgument, p.At, p.Name, cause), answer
	case p.Name != property.Name:
		return namesDifferInCase(p.At, p.Name, property.Name), b.profile.NamesDifferInCase
	}
	return collisionRule(p, property), NotObserved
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
