package accept

import (
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// NewListenerReader returns a reader of a listener's operations.
func NewListenerReader(l *mapper.MappedListener) *Reader {
	r := NewReader(l.Document.Root)
	version := l.Document.Root.Folded("openapi").Scalar()
	r.model, r.convertsValues = l.Model, true
	r.ignoresRefSiblings = l.Model.Swagger2() || version == "3" || strings.HasPrefix(version, "3.0")
	return r
}

// Operation reads the input of one of the listener's operations.
func (r *Reader) Operation(op *mapper.Operation) Input {
	parameters := &Schema{}
	position := make(map[string]int, len(op.Parameters))
	for _, p := range op.Parameters {
		if !p.IsArgument() {
			continue
		}
		schema := r.parameter(p.Node)
		i, repeated := position[p.Name]
		if repeated { // in both the path and the query; a preview shows only the first
			first := parameters.properties[i].schema
			parameters.properties[i].schema = &Schema{
				ref: first, allOf: []*Schema{schema}, notes: first.notes, isParameter: first.isParameter,
			}
		} else {
			position[p.Name] = len(parameters.properties)
			parameters.properties = append(parameters.properties, property{p.Name, schema})
		}
		if p.Required {
			parameters.required = append(parameters.required, p.Name)
		}
	}
	if op.Body == nil {
		return Input{Parameters: parameters}
	}
	return Input{Parameters: parameters, Body: r.Schema(op.BodyNode), BodyRequired: r.requiresBody(op)}
}

func (r *Reader) requiresBody(op *mapper.Operation) bool {
	body := op.Node.Folded("requestBody")
	for visited := map[*document.Node]bool{}; r.target(body) != nil && !visited[body]; body = r.target(body) {
		visited[body] = true
	}
	return nswag.True(body.Folded("required"))
}

func (r *Reader) parameter(n *document.Node) *Schema {
	object := r.model.Parameter(n)
	schema := object.Field("schema").Value
	if schema.IsNull() {
		schema = object.Field("x-schema").Value
	}
	var described Schema
	switch {
	case !schema.IsNull():
		inner := r.Schema(schema)
		if inner.name == "" {
			described = *inner
			described.notes = slices.Clone(inner.notes)
		} else {
			described.ref = inner
		}
	case object.Field("type").Key != nil:
		return r.Schema(n) // in Swagger 2 a parameter is its own schema
	default:
		// NSwag ignores content, but the handler still expects such a value. As a branch, it stays out of previews.
		for _, mediaType := range n.Get("content").Members() {
			if mediaType.Get("schema") != nil {
				described.anyOf = append(described.anyOf, &Schema{ref: r.Schema(mediaType.Get("schema"))})
			}
		}
	}
	r.addNote(&described, "description", object.Field("description").Value)
	r.addNote(&described, "deprecated", object.Field("deprecated").Value)
	described.isParameter = object.Field("description").Value.Scalar() != ""
	return &described
}
