package azure

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// readInput gives the tool the input schema that the host would, and finds what the host would throw on.
func (b *toolBuilder) readInput() {
	t := b.trigger
	usesInputSchema := strings.EqualFold(b.text(t.UseInputSchema), "true")
	properties := t.Properties
	switch {
	case usesInputSchema && t.InputSchema.IsAbsent():
		b.malformed(t.UseInputSchema.At, "inputSchema", "is missing from its trigger")
	case usesInputSchema:
		schema := b.decode("inputSchema", t.InputSchema)
		if schema != nil && b.isKnown(schema) && b.isObjectSchema("inputSchema", schema) {
			b.isOptionalByDefault = !schema.Has("required")
			b.setInput(schema)
			return
		}
	case !t.ToolProperties.IsAbsent():
		properties = b.decodeProperties()
	}
	b.setInput(b.schemaOf(properties))
	if !usesInputSchema && len(properties) == 0 && (t.InputSchema.Scalar() != "" || t.InputSchema.Is(fold.JSON)) {
		b.ignored(t.InputSchema.At, "inputSchema", "the host ignores inputSchema, because useWorkerInputSchema is not true",
			"set useWorkerInputSchema to true, or list the arguments in toolProperties")
	}
}

func (b *toolBuilder) setInput(schema *fold.Value) {
	b.Input = toSchema(schema, b.At)
	b.checkBindings(b.trigger.OtherBindings, cmp.Or(schema.Get("properties"), &fold.Value{}).Keys)
}

// decode returns the JSON that a field holds as a string, or nil if it has none.
func (b *toolBuilder) decode(name string, field *fold.Value) *fold.Value {
	switch field.Kind {
	case fold.JSON:
		return field.Items[0]
	case fold.String:
	case fold.Unknown:
		b.doubt(binding.UnknownValue, field.At)
		return nil
	default:
		b.Add(newReason(MalformedBinding, mapper.Drop, Problem{
			At: field.At, Key: name, Help: "encode it as JSON, for example with json.dumps or JSON.stringify",
			Cause: name + " is " + field.Kind.String() + " instead of a string that holds JSON" + hostFails,
		}))
		return nil
	}
	inner := document.Parse(".json", []byte(field.Text))
	switch {
	case inner.Err != nil:
		b.malformed(field.Locate(inner.Err.At.Start, inner.Err.At.End), name, "can't be read ("+inner.Err.Message+")")
	case !json.Valid([]byte(field.Text)):
		b.malformed(field.At, name, "can't be read (JSON allows no comments and no trailing commas)")
	default:
		return fold.FromNode(inner.Root, func(n *document.Node) document.Span {
			at := inner.Span(n)
			return field.Locate(at.Start, at.End)
		})
	}
	return nil
}

func (b *toolBuilder) isObjectSchema(name string, schema *fold.Value) bool {
	properties, required := schema.Get("properties"), schema.Get("required")
	hasWrongKinds := properties != nil && !properties.Is(fold.Map) || required != nil && !required.Is(fold.List)
	if schema.Get("type").Scalar() != "object" || hasWrongKinds {
		b.malformed(schema.At, name, `is not a schema with "type": "object", an object as "properties" and a list as "required"`)
		return false
	}
	return true
}

func (b *toolBuilder) decodeProperties() []binding.Property {
	list := b.decode("toolProperties", b.trigger.ToolProperties)
	if !b.hasKind(list, fold.List, "toolProperties") {
		return nil
	}
	var properties []binding.Property
	for _, item := range list.Items {
		if b.hasKind(item, fold.Map, "an item of toolProperties") {
			properties = append(properties, binding.NewProperty(item))
		}
	}
	return properties
}

// hasKind reports whether a value is of the kind that the host needs. System.Text.Json converts nothing.
func (b *toolBuilder) hasKind(value *fold.Value, kind fold.Kind, name string) bool {
	switch {
	case value.Is(kind):
		return true
	case value.Is(fold.Undefined), value.Is(fold.Null) && kind != fold.Bool:
	case value.Is(fold.Unknown) || value.Kind >= fold.JSON:
		b.doubt(binding.UnknownValue, value.At)
	default:
		b.malformed(value.At, name, "is "+value.Kind.String()+" instead of "+kind.String())
	}
	return false
}

// schemaOf builds the schema that the host writes for some properties.
func (b *toolBuilder) schemaOf(properties []binding.Property) *fold.Value {
	members, required := &fold.Value{Kind: fold.Map}, &fold.Value{Kind: fold.List}
	isRequired := map[string]bool{}
	for _, p := range properties {
		b.reportIgnoredKeys(p)
		schema := b.propertySchema(p)
		b.isOptionalByDefault = b.isOptionalByDefault || p.IsRequired == nil && p.Required == nil
		mustBeGiven := b.hasKind(p.IsRequired, fold.Bool, "isRequired") && p.IsRequired.IsTrue()
		switch {
		case !b.hasKind(p.Name, fold.String, "propertyName") && !p.Name.IsAbsent():
		case strings.TrimSpace(p.Name.Scalar()) == "":
			if b.Verdict != mapper.Dropped {
				b.ignored(p.At, "nameless", "a property has no propertyName, so the host leaves it out", "give it a propertyName")
			}
		default:
			members.Put(p.Name, schema)
			if mustBeGiven && !isRequired[p.Name.Text] {
				required.Items, isRequired[p.Name.Text] = append(required.Items, p.Name), true
			}
		}
	}
	schema := newSchema(fold.NewText("object", b.At), b.At)
	put(schema, "properties", members)
	put(schema, "required", required)
	return schema
}

func newSchema(kind *fold.Value, at document.Span) *fold.Value {
	schema := &fold.Value{Kind: fold.Map, At: at}
	if kind != nil {
		put(schema, "type", kind)
	}
	return schema
}

func put(schema *fold.Value, keyword string, value *fold.Value) {
	schema.Put(fold.NewText(keyword, schema.At), value)
}

func (b *toolBuilder) propertySchema(p binding.Property) *fold.Value {
	var kind *fold.Value // a type that is unknown is left out
	switch {
	case b.hasKind(p.Type, fold.String, "propertyType"):
		kind = p.Type
	case p.Type.IsAbsent():
		kind = &fold.Value{Kind: fold.Null}
	}
	schema := newSchema(kind, placeOf(kind, placeOf(p.Name, p.At)))
	if b.hasKind(p.EnumValues, fold.List, "enumValues") && len(p.EnumValues.Items) > 0 {
		isNotText := func(value *fold.Value) bool {
			return !b.hasKind(value, fold.String, "an item of enumValues")
		}
		if !slices.ContainsFunc(p.EnumValues.Items, isNotText) {
			put(schema, "enum", p.EnumValues)
		}
	}
	if b.hasKind(p.IsArray, fold.Bool, "isArray") && p.IsArray.IsTrue() {
		items := schema
		schema = newSchema(fold.NewText("array", items.At), items.At)
		put(schema, "items", items)
	}
	description := fold.NewText("", schema.At)
	if b.hasKind(p.Description, fold.String, "description") {
		description = p.Description
	}
	put(schema, "description", description)
	return schema
}

// Keys from JSON Schema and from earlier samples, and the keys that the host reads instead.
var keysMeant = map[string]string{
	"name": "propertyName", "type": "propertyType", "propertyvalue": "propertyType", "enum": "enumValues", "items": "isArray",
}

func (b *toolBuilder) reportIgnoredKeys(p binding.Property) {
	name := p.Name.Scalar()
	// "required": false is reported too: it shows that the author takes the other properties to be required.
	if p.Required.Is(fold.Bool) && p.Required.Text != p.IsRequired.Scalar() {
		at := p.Required.At
		if i := slices.IndexFunc(p.Keys, func(key *fold.Value) bool { return strings.EqualFold(key.Text, "required") }); i >= 0 {
			at = p.Keys[i].At
		}
		b.ignored(at, "required "+name, `the host ignores "required" on the property `+wording.Quote(name)+
			`; every property without "isRequired": true is optional`, "write isRequired instead")
	}
	for _, key := range p.Keys {
		isKey := func(known string) bool { return strings.EqualFold(key.Text, known) }
		if isKey("required") || slices.ContainsFunc(binding.PropertyKeys, isKey) {
			continue
		}
		property, help := "a property", "remove the key, and say it in the description if agents need to know"
		if name != "" {
			property = "the property " + wording.Quote(name)
		}
		meant := cmp.Or(keysMeant[strings.ToLower(key.Text)], wording.Closest(key.Text, binding.PropertyKeys))
		if meant == "propertyType" && p.Type.IsAbsent() && name != "" {
			continue // the missing type is an error of its own
		}
		if meant != "" {
			help = "use " + meant + " instead"
		}
		b.ignored(key.At, key.Text+" "+name, "the host ignores the key "+wording.Quote(key.Text)+" of "+property, help)
	}
}
