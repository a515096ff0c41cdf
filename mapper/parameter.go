package mapper

import (
	"cmp"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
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

func (in ParameterIn) isArgument() bool { return in == InPath || in == InQuery }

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
	// lost is shared by the operations that lose it, because the gateway ignores their path item's parameters.
	lost *Reason
}

// IsArgument reports whether the parameter becomes an argument of the tool.
func (p *Parameter) IsArgument() bool { return p.In.isArgument() && p.Name != "" }

// IsHeaderOrCookie reports whether the parameter goes where agents can send nothing.
func (p *Parameter) IsHeaderOrCookie() bool { return p.In == InHeader || p.In == InCookie }

// readParameters returns the trail to each parameter that it adds to op.
func (b *builder) readParameters(op *Operation, found nswag.Operation) []*Trail {
	type key struct {
		name string
		in   ParameterIn
	}
	type place struct {
		at    document.Span
		isOwn bool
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
				op.addVia(b.lostWithPathItem(p), via)
			}
		case p.Name == "" || !repeated:
			seen[key{p.Name, p.In}] = place{p.At, isOwn}
			op.Parameters, trails = append(op.Parameters, p), append(trails, via)
		case first.isOwn == isOwn && p.IsArgument() && first.at != p.At:
			op.Add(remark(DuplicateKey, p.At, RepeatedParameter{p.Name}).labelled("ignored").relatedTo(first.at, "the first"))
		}
	}
	return trails
}

func (b *builder) lostWithPathItem(p *Parameter) *Reason {
	if p.lost == nil {
		p.lost = omission(p.At, Feature{Kind: PathItemParameter, Name: p.Name})
	}
	return p.lost
}

func (b *builder) parameter(n *document.Node) *Parameter {
	if known := b.parameters[n.Identity()]; known != nil {
		return known
	}
	object := b.model.Parameter(n)
	name := object.Field("name").Value
	p := &Parameter{Name: name.Scalar(), In: ParameterIn(object.Location()), Node: n, At: b.doc.Span(cmp.Or(name, n))}
	p.Required = p.In == InPath || nswag.True(object.Field("required").Value)
	b.parameters[n.Identity()] = p

	switch in := object.Field("in"); {
	case p.IsArgument():
		b.readParameterSchema(p, object)
		return p
	case p.In == InBody:
		p.reasons = []*Reason{drop(BodyParameter, b.doc.MemberSpan(in), ParameterInBody{p.Name})}
	case p.In == InForm:
		p.reasons = []*Reason{drop(NonJSONBody, b.doc.MemberSpan(in), FormParameter{p.Name})}
	case p.In.isArgument():
		p.reasons = []*Reason{doubt(AmbiguousArgument, p.At, NamelessParameter{p.In}).answered(b.profile.NamelessParameter)}
	case p.In == InHeader && b.refusesHeader(p):
		p.reasons = []*Reason{refusal(p.At, Feature{Kind: HeaderParameter, Name: p.Name})}
	case p.In == InCookie && b.refusesHeader(p):
		p.reasons = []*Reason{refusal(p.At, Feature{Kind: CookieParameter, Name: p.Name})}
	}
	p.reasons = append(p.reasons, b.quirks(object)...)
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
	reason := doubt(UntypedSchema, p.At, ParameterWithoutSchema{p, p.Node.Member("content")})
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
