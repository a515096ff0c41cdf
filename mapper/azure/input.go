package azure

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// inputReader builds one tool's input as the host does.
type inputReader struct {
	doc  *document.Document
	tool *mapper.Tool
}

// declarations are property declarations, and where their nodes stand in the app's files.
type declarations struct {
	nodes []*document.Node
	place func(*document.Node) document.Span
	// strict is set where System.Text.Json reads them, which converts nothing.
	strict bool
}

func (r *inputReader) read(trigger *document.Node, propertyBindings []*document.Node) {
	if output := trigger.FoldedMember("outputSchema"); !output.Value.IsNull() && (output.Value.Kind != document.String || output.Value.Text != "") {
		r.objectSchema(output)
	}
	if metadata := trigger.FoldedMember("metadata"); metadata.Value.Is(document.String) && strings.TrimSpace(metadata.Value.Text) != "" {
		if inner := r.embedded(metadata); inner != nil && !inner.Root.Is(document.Map) {
			r.malformed(r.doc.Span(metadata.Key), "metadata holds "+inner.Root.Kind.String()+", not a map")
		}
	}
	input, listed := trigger.FoldedMember("inputSchema"), trigger.FoldedMember("toolProperties")
	switch useInput := trigger.FoldedMember("useWorkerInputSchema"); {
	case nswag.True(useInput.Value) && input.Value.IsNull():
		r.malformed(r.doc.MemberSpan(useInput), "useWorkerInputSchema is true and there is no inputSchema")
	case nswag.True(useInput.Value):
		r.tool.Input = r.objectSchema(input)
	case listed.Value.IsNull():
		r.build(declarations{nodes: propertyBindings, place: r.doc.Span})
	default:
		inner := r.embedded(listed)
		if inner == nil {
			return
		}
		if !inner.Root.Is(document.List) && !inner.Root.IsNull() {
			r.malformed(r.doc.Span(listed.Key), "toolProperties holds "+inner.Root.Kind.String()+", not a list of properties")
			return
		}
		r.build(declarations{slices.Collect(inner.Root.Items()), func(n *document.Node) document.Span { return r.outer(listed.Value, inner.Span(n)) }, true})
	}
	if in := r.tool.Input; in != nil && len(in.Properties) == 0 && input.Value.Scalar() != "" && !nswag.True(trigger.Folded("useWorkerInputSchema")) {
		r.tool.Add(reason(IgnoredKey, mapper.Remark, r.doc.Span(input.Key), "inputSchema is ignored unless useWorkerInputSchema is true"))
	}
}

func (r *inputReader) malformed(at document.Span, cause string) {
	r.tool.Add(reason(MalformedBinding, mapper.Drop, at, cause+", so the host throws at start-up"))
}

// embedded parses the JSON that a field holds as a string.
func (r *inputReader) embedded(field document.Member) *document.Document {
	if !field.Value.Is(document.String) {
		r.malformed(r.doc.Span(field.Key), field.Key.Text+" is "+field.Value.Kind.String()+", not JSON in a string")
		return nil
	}
	inner := document.Parse(".json", []byte(field.Value.Text))
	switch {
	case inner.Err != nil:
		r.malformed(r.outer(field.Value, inner.Err.At), field.Key.Text+" can't be read ("+strings.Replace(inner.Err.Message, "the file", "it", 1)+")")
	case !json.Valid([]byte(field.Value.Text)):
		r.malformed(r.doc.Span(field.Key), field.Key.Text+" has a comment or a trailing comma")
	default:
		return inner
	}
	return nil
}

// outer finds a span of a string's content in the file. Past a \u escape outside ASCII it may be a little off.
func (r *inputReader) outer(text *document.Node, inner document.Span) document.Span {
	whole := r.doc.Span(text)
	advance := func(offset, characters int) int {
		for ; characters > 0 && offset < whole.End-1; characters-- {
			switch {
			case strings.HasPrefix(r.doc.Text[offset:], `\u`):
				offset += len(`\u0000`)
			case r.doc.Text[offset] == '\\':
				offset += len(`\n`)
			default:
				offset++
			}
		}
		return offset
	}
	start := advance(whole.Start+1, inner.Start)
	return r.doc.Range(start, advance(start, inner.End-inner.Start))
}

func (r *inputReader) objectSchema(field document.Member) *mapper.Schema {
	inner := r.embedded(field)
	if inner == nil {
		return nil
	}
	properties, required := inner.Root.Get("properties"), inner.Root.Get("required")
	if inner.Root.Get("type").Scalar() != "object" || properties != nil && !properties.Is(document.Map) || required != nil && !required.Is(document.List) {
		r.malformed(r.doc.Span(field.Key), field.Key.Text+" is not a schema of type object, with a map of properties and a list of required ones")
		return nil
	}
	schema := mapper.ReadSchema(inner, inner.Root)
	moved := map[*document.Span]bool{} // a $ref shares its target's properties
	move := func(at *document.Span) {
		if at.Source == inner.Source && !moved[at] {
			*at, moved[at] = r.outer(field.Value, *at), true
		}
	}
	relocator := mapper.Inspector[struct{}]{Inspect: func(s *mapper.Schema) []struct{} {
		move(&s.At)
		for i := range s.Properties {
			move(&s.Properties[i].At)
		}
		return nil
	}}
	relocator.Each(schema, nil, nil)
	return schema
}

// hostSchema is a property as the host writes it.
type hostSchema struct {
	Type        *string     `json:"type"`
	Enum        []string    `json:"enum,omitempty"`
	Items       *hostSchema `json:"items,omitempty"`
	Description *string     `json:"description,omitempty"`
}

func (r *inputReader) build(from declarations) {
	var members []string
	required, declared := []string{}, map[string]*document.Node{}
	for _, declaration := range from.nodes {
		if from.strict && !r.hasRightKinds(declaration, from) || declaration.IsNull() {
			continue
		}
		name, isRequired := declaration.Folded("propertyName").Scalar(), nswag.True(declaration.Folded("isRequired"))
		if strings.TrimSpace(name) == "" {
			r.tool.Add(reason(IgnoredKey, mapper.Remark, from.place(declaration), "a property without a propertyName is left out"))
			continue
		}
		if old := declaration.FoldedMember("required"); nswag.True(old.Value) && !isRequired {
			r.tool.Add(reason(IgnoredKey, mapper.Remark, from.place(old.Key), "the key required is ignored, so "+wording.Quote(name)+" is optional"))
		}
		if isRequired && !slices.Contains(required, name) {
			required = append(required, name)
		}
		members, declared[name] = append(members, marshal(name)+":"+marshal(schemaOf(declaration))), declaration
	}
	built := document.Parse(".json", []byte(`{"type":"object","properties":{`+strings.Join(members, ",")+`},"required":`+marshal(required)+"}"))
	input := mapper.ReadSchema(built, built.Root)
	input.At = r.tool.At
	for i, p := range input.Properties {
		declaration := declared[p.Name]
		input.Properties[i].At = from.place(declaration.Folded("propertyName"))
		for s := p.Schema; s != nil; s = s.Items {
			s.At = from.place(cmp.Or(declaration.Folded("propertyType"), declaration.Folded("propertyName")))
		}
	}
	r.tool.Input = input
}

func schemaOf(declaration *document.Node) hostSchema {
	var s hostSchema
	if kind := declaration.Folded("propertyType"); kind.IsScalar() {
		s.Type = &kind.Text
	}
	for value := range declaration.Folded("enumValues").Items() {
		s.Enum = append(s.Enum, value.Scalar())
	}
	if nswag.True(declaration.Folded("isArray")) {
		s = hostSchema{Type: new("array"), Items: new(s)}
	}
	s.Description = new(declaration.Folded("description").Scalar())
	return s
}

func marshal(value any) string {
	text, _ := json.Marshal(value) // only strings and structs of them
	return string(text)
}

var declarationKinds = map[string]document.Kind{
	"propertyname": document.String, "propertytype": document.String, "description": document.String,
	"isrequired": document.Bool, "isarray": document.Bool, "enumvalues": document.List,
}

func (r *inputReader) hasRightKinds(declaration *document.Node, from declarations) bool {
	before := len(r.tool.Reasons)
	need := func(n *document.Node, kind document.Kind, what string) {
		if n.Kind != kind && (n.Kind != document.Null || kind == document.Bool) {
			r.malformed(from.place(n), what+" in toolProperties is "+n.Kind.String()+", not "+kind.String())
		}
	}
	need(declaration, document.Map, "a property")
	for key, value := range declaration.Members() {
		if kind, known := declarationKinds[strings.ToLower(key.Text)]; known {
			need(value, kind, key.Text)
		}
	}
	for value := range declaration.Folded("enumValues").Items() {
		need(value, document.String, "an enum value")
	}
	return len(r.tool.Reasons) == before
}
