package mapper

import (
	"cmp"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// ParameterIn is where a parameter goes. It is "" where the parameter doesn't say.
type ParameterIn string

// The values of a parameter's in.
const (
	InPath   ParameterIn = "path"
	InQuery  ParameterIn = "query"
	InHeader ParameterIn = "header"
	InCookie ParameterIn = "cookie"
	InBody   ParameterIn = "body"
	InForm   ParameterIn = "formData"
)

// Parameter is an OpenAPI parameter, with its references followed.
type Parameter struct {
	Name     string
	In       ParameterIn
	Required bool
	// Node is its map, and At its name there.
	Node *document.Node
	At   document.Span

	// SchemaNode is the schema of an argument as it is written, or nil. In Swagger 2 that is Node.
	SchemaNode *document.Node

	schema  *Schema // only for an argument
	via     *Trail
	reasons []*Reason
}

// IsArgument reports whether the parameter becomes an argument of the tool.
func (p *Parameter) IsArgument() bool { return p.In.isArgument() && p.Name != "" }

// IsHeaderOrCookie reports whether the parameter goes where agents can send nothing.
func (p *Parameter) IsHeaderOrCookie() bool { return p.In == InHeader || p.In == InCookie }

func (p *Parameter) label() string { return "the parameter " + wording.Quote(p.Name) }

// readParameters returns the trail to each parameter that it adds to op.
func (b *builder) readParameters(op *Operation, found nswag.Operation) []*Trail {
	type key struct {
		name string
		in   ParameterIn
	}
	type place struct {
		at    document.Span
		isOwn bool
		node  *document.Node
	}
	var trails []*Trail
	seen, own := map[key]place{}, found.Items("parameters")
	for i, n := range slices.Concat(own, found.PathItem.Items("parameters")) {
		target, via := b.followOnce(op, b.model.Parameter(n), b.model.Parameter, ParameterBehindTwoRefs)
		if !target.Is(document.Map) {
			continue
		}
		p, isOwn := b.parameter(target), i < len(own)
		switch first, repeated := seen[key{p.Name, p.In}]; {
		case !isOwn && b.profile.PathItemParameters == Ignores:
			if p.IsArgument() && !repeated {
				cause := wording.Quote(p.Name) + " is a parameter of the path item"
				op.addVia(omission(p.At, PathItemParameter, p.Name, cause), via)
			}
		case p.Name == "" || !repeated:
			seen[key{p.Name, p.In}] = place{p.At, isOwn, p.Node}
			op.Parameters, trails = append(op.Parameters, p), append(trails, via)
		case first.isOwn == isOwn && p.IsArgument() && first.at != p.At:
			cause := p.label() + " is listed twice, and NSwag keeps only the first"
			differs := nswag.True(first.node.Folded("required")) != nswag.True(p.Node.Folded("required")) ||
				!document.Equal(first.node.Folded("schema"), p.Node.Folded("schema"))
			op.Add(remark(DuplicateKey, p.At, "parameter "+p.Name, cause).about(RepeatedParameter{differs}).
				labelled("ignored").relatedTo(first.at, "the first"))
		}
	}
	return trails
}

func (b *builder) parameter(n *document.Node) *Parameter {
	if known := b.parameters[n.Identity()]; known != nil {
		return known
	}
	object := b.model.Parameter(n)
	name := object.Field("name").Value
	p := &Parameter{Name: name.Scalar(), In: ParameterIn(object.Location()), Node: n, At: b.doc.Span(cmp.Or(name, n))}
	p.Required = isRequired(p.In, nswag.True(object.Field("required").Value))
	b.parameters[n.Identity()] = p

	var reason *Reason
	switch in := object.Field("in"); {
	case p.IsArgument():
		b.readParameterSchema(p, object)
		return p
	case p.In == InBody, p.In == InForm:
		reason = locationRule(p, b.doc.MemberSpan(in))
	case p.In.isArgument():
		reason = doubt(AmbiguousArgument, p.At, "nameless", "a "+string(p.In)+" parameter has no name").
			answered(b.profile.NamelessParameter)
	case p.IsHeaderOrCookie() && b.refusesHeader(p):
		reason = refusal(p.At, Feature(p.In), p.Name, wording.Quote(p.Name)+" is a "+string(p.In)+" parameter")
	}
	p.reasons = append([]*Reason{reason}, b.quirks(object)...)
	return p
}

func (b *builder) refusesHeader(p *Parameter) bool {
	if p.Required {
		return b.profile.RequiredHeader == Refuses
	}
	return b.profile.OptionalHeader == Refuses
}

func (b *builder) readParameterSchema(p *Parameter, object nswag.Object) {
	field := object.Field("schema")
	if field.Value.IsNull() {
		field = object.Field("x-schema")
	}
	switch {
	case !field.Value.IsNull():
		var end link
		p.SchemaNode = field.Value
		p.schema, end = b.schemaAt(field.Value)
		p.via, p.reasons = p.via.then(end.ref), b.quirks(object)
		if end.reason != nil {
			p.reasons = append(p.reasons, end.reason)
		}
	case object.Field("type").Key != nil:
		p.schema = b.read(object, b.reader.Own(object.Node))
		p.SchemaNode, p.schema.Node = p.Node, nil // it is the parameter's
	default:
		p.schema = &Schema{At: p.At}
		p.reasons = append(b.quirks(object), b.judgeParameterWithoutSchema(p))
	}
	b.measure(p.schema)
	description := object.Field("description").Value.Scalar()
	keepsSchemas := b.profile.ParameterDescription == TakesLast && p.schema.Description != ""
	if description != "" && description != p.schema.Description && !keepsSchemas {
		described := *p.schema
		described.Description = description
		p.schema = &described
	}
}

func (b *builder) judgeParameterWithoutSchema(p *Parameter) *Reason {
	content, fault, guess := p.Node.Member("content"), " has no schema", ""
	if content.Key != nil {
		fault, guess = " has content instead of a schema", ", and NSwag ignores content"
	}
	reason := doubt(UntypedSchema, p.At, "no schema "+p.Name, p.label()+fault).guessing(guess).
		about(ParameterWithoutSchema{p, content})
	switch b.profile.UntypedValue {
	case AllowsAnyType:
		return nil
	case AssumesString:
		p.schema.assumeString() // every parameter is sent as text, so nothing is lost
		return nil
	case RefusesMissingType:
		return reason.refused()
	}
	return reason
}
