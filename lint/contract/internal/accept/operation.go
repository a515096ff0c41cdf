package accept

import (
	"slices"

	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
)

// ReadOperation reads the input of an operation, with the reader of its document.
func ReadOperation(r *schema.Reader, op *mapper.Operation) Input {
	var properties, required schema.Entries
	position := make(map[string]int, len(op.Parameters))
	for _, p := range op.Parameters {
		if !p.IsArgument() {
			continue
		}
		s := readParameter(r, p)
		if i, repeated := position[p.Name]; repeated { // in both the path and the query; a preview shows only the first
			first := properties[i].Schema
			both := slices.Collect(first.Where((*schema.Keyword).IsAnnotation))
			properties[i].Schema = schema.New(append(both,
				schema.Entry{Keyword: schema.Ref, Schema: first}, schema.Entry{Keyword: schema.AllOf, Schema: s})...)
		} else {
			position[p.Name] = len(properties)
			properties = append(properties, schema.Entry{Keyword: schema.Properties, Name: p.Name, Schema: s})
		}
		if p.Required {
			required = append(required, schema.Entry{Keyword: schema.Required, Name: p.Name})
		}
	}
	input := Input{Parameters: schema.New(slices.Concat(properties, required)...)}
	if op.Body != nil {
		input.Body = r.Schema(op.BodyNode)
		input.BodyRequired = nswag.True(r.End(op.Node.Folded("requestBody")).Folded("required"))
	}
	return input
}

// readParameter returns a parameter's schema, with the parameter's own description.
func readParameter(r *schema.Reader, p *mapper.Parameter) *Schema {
	var described Schema
	switch inner := r.Schema(p.SchemaNode); {
	case inner != nil && inner.Name == "":
		described = *inner
	case inner != nil:
		described = *referenceTo(inner)
	default:
		// NSwag ignores content, but the handler still expects such a value. As a branch, it stays out of previews.
		for _, mediaType := range p.Node.Get("content").Members() {
			if s := r.Schema(mediaType.Get("schema")); s != nil {
				described.Entries = append(described.Entries, schema.Entry{Keyword: schema.AnyOf, Schema: referenceTo(s)})
			}
		}
	}
	own := r.Own(p.Node)
	if own.Has(schema.Deprecated) {
		described.Entries = described.With(own.Get(schema.Deprecated))
	}
	if own.Has(schema.Description) {
		described.Entries, described.Node = described.With(own.Get(schema.Description)), nil
	}
	return &described
}

func referenceTo(s *Schema) *Schema { return schema.New(schema.Entry{Keyword: schema.Ref, Schema: s}) }
