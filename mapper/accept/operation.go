package accept

import (
	"slices"

	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
)

// ListenerReader reads the inputs of one listener's operations. It is not safe for concurrent use.
type ListenerReader struct{ schemas *schema.Reader }

// NewListenerReader returns a reader of a listener's operations.
func NewListenerReader(l *mapper.MappedListener) *ListenerReader {
	return &ListenerReader{schema.NewOpenAPIReader(l.Model)}
}

// Operation reads the input of one of the listener's operations.
func (r *ListenerReader) Operation(op *mapper.Operation) Input {
	var properties, required schema.Entries
	position := make(map[string]int, len(op.Parameters))
	for _, p := range op.Parameters {
		if !p.IsArgument() {
			continue
		}
		s := r.parameter(p)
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
		input.Body = r.schemas.Schema(op.BodyNode)
		input.BodyRequired = nswag.True(r.schemas.End(op.Node.Folded("requestBody")).Folded("required"))
	}
	return input
}

// parameter returns a parameter's schema, with the parameter's own description.
func (r *ListenerReader) parameter(p *mapper.Parameter) *Schema {
	var described Schema
	switch inner := r.schemas.Schema(p.SchemaNode); {
	case inner != nil && inner.Name == "":
		described = *inner
	case inner != nil:
		described = *referenceTo(inner)
	default:
		// NSwag ignores content, but the handler still expects such a value. As a branch, it stays out of previews.
		for _, mediaType := range p.Node.Get("content").Members() {
			if s := r.schemas.Schema(mediaType.Get("schema")); s != nil {
				described.Entries = append(described.Entries, schema.Entry{Keyword: schema.AnyOf, Schema: referenceTo(s)})
			}
		}
	}
	own := r.schemas.Own(p.Node)
	if own.Has(schema.Deprecated) {
		described.Entries = described.With(own.Get(schema.Deprecated))
	}
	if own.Has(schema.Description) {
		described.Entries, described.Node = described.With(own.Get(schema.Description)), nil
	}
	return &described
}

func referenceTo(s *Schema) *Schema { return schema.New(schema.Entry{Keyword: schema.Ref, Schema: s}) }
