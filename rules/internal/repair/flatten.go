package repair

import (
	"errors"
	"fmt"
	"slices"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// Flatten replaces a schema's allOf, and its oneOf or anyOf of the form "X or null", by one flat
// schema that allows the same values. What it refers to is copied, and stays as it is.
//
// Unlike the mapper's merger, which keeps only what the gateway reads, it must keep every keyword or refuse.
// Both take the parts from [schema.Parts].
func (r *Repairer) Flatten(n *document.Node) (*edit.Change, error) {
	if n.Get(schema.OneOf.Name).Len() > 2 || n.Get(schema.AnyOf.Name).Len() > 2 {
		return nil, ErrAlternatives
	}
	fields, err := r.flatFields(n, nil, false)
	if err != nil {
		return nil, err
	}
	for key, value := range n.Members() {
		if isComposition(key.Text) && r.doc.Referred().Passed[value] {
			return nil, errReferredTo
		}
	}
	return written(edit.Rewrite(r.doc, n, inOrderOf(n, fields)...))
}

// flatFields returns the keywords of a schema's flat form, without the omitted properties. See [part] for stays.
func (r *Repairer) flatFields(n *document.Node, omitted []string, stays bool) ([]edit.Field, error) {
	p := part{stays: stays}.below(r.schemas.Schema(n), n)
	if r.expandedBytes(p.Schema) > maxExpandedBytes {
		return nil, errTooLarge
	}
	if err := r.spend(n); err != nil {
		return nil, err
	}
	return r.intersect(omitted, p)
}

// inOrderOf leaves a schema's own keys where they are, and puts the new ones in the place of its composition.
func inOrderOf(n *document.Node, fields []edit.Field) []edit.Field {
	added := slices.DeleteFunc(slices.Clone(fields), func(f edit.Field) bool { return n.Get(f.Key) != nil })
	var ordered []edit.Field
	for key := range n.Members() {
		if index := slices.IndexFunc(fields, func(f edit.Field) bool { return f.Key == key.Text }); index >= 0 {
			ordered = append(ordered, fields[index])
		} else if isComposition(key.Text) {
			ordered, added = append(ordered, added...), nil
		}
	}
	return ordered
}

// keywordOf returns the keyword that a key spells exactly, or nil.
func keywordOf(key string) *schema.Keyword {
	if k := schema.Lookup(key); k != nil && k.Name == key {
		return k
	}
	return nil
}

func isComposition(key string) bool {
	k := keywordOf(key)
	return k == schema.Ref || k == schema.AllOf || k == schema.AnyOf || k == schema.OneOf
}

// onlyDescribes reports whether no parser takes a key into account when it validates a call.
func onlyDescribes(key string) bool {
	if k := keywordOf(key); k != nil {
		return k.IsAnnotation() && k.Narrows == schema.NoRule || k == schema.Deprecated
	}
	return nswag.IsExtension(key)
}

// use is a key in one part. It may be one that the graph leaves out, such as an extension.
type use struct {
	document.Member
	part part
}

// intersection works out the keywords of the one schema that allows what all its parts allow.
type intersection struct {
	*Repairer
	parts []part
	uses  map[string][]use
	// omitted are the names of properties to leave out.
	omitted []string
}

func (r *Repairer) intersect(omitted []string, schemas ...part) ([]edit.Field, error) {
	parts, err := r.partsOf(schemas...)
	if err != nil {
		return nil, err
	}
	x := intersection{r, parts, map[string][]use{}, omitted}
	var keywords []string
	for _, p := range parts {
		for _, m := range members(p.Node) {
			keyword := m.Key.Text
			if x.uses[keyword] == nil {
				keywords = append(keywords, keyword)
			}
			x.uses[keyword] = append(x.uses[keyword], use{m, p})
		}
	}
	fields, err := x.mergeType()
	if err != nil {
		return nil, err
	}
	for _, keyword := range keywords {
		merged, err := x.merge(keyword)
		if err != nil {
			return nil, err
		}
		fields = append(fields, merged...)
	}
	return fields, nil
}

// merge returns what a key becomes.
func (x intersection) merge(key string) ([]edit.Field, error) {
	uses, k, dialect := x.uses[key], keywordOf(key), x.uses[key][0].part.Dialect
	switch {
	case k == schema.Type, isComposition(key):
		return nil, nil
	case k == dialect.NullableKeyword() && dialect != schema.OpenAPI31:
		return nil, nil // it is part of the type
	case k == dialect.NullableKeyword():
		return mergeFlags(uses), nil
	case k == schema.Enum, k == schema.Const:
		return x.mergeValues(k)
	case k == schema.Description:
		return mergeDescriptions(uses), nil
	case k == schema.Required:
		return mergeRequired(uses, x.omitted)
	case k == schema.Properties:
		return x.mergeProperties(uses)
	case k == schema.AdditionalProperties:
		return x.mergeAdditionalProperties(uses)
	case k == schema.Items:
		return x.mergeSubschemas(uses)
	case k == schema.Discriminator:
		if len(uses) == 1 && uses[0].part == x.parts[len(x.parts)-1] && !uses[0].part.stays {
			return keep(uses[0]), nil
		}
		return nil, errors.New("the discriminator of one of its members depends on the composition")
	case k == schema.Not && slices.ContainsFunc(uses, func(u use) bool { return u.part.orNull }):
		// With a type, "X or null" could no longer let null through.
	case k != nil && k.Narrows != schema.NoRule:
		return x.narrow(k, uses)
	case onlyDescribes(key):
		return mergeAnnotations(uses)
	}
	return nil, fmt.Errorf("%s can't be moved to another schema without changing its meaning", wording.Quote(key))
}

func (x intersection) mergeType() ([]edit.Field, error) {
	t, err := typeOfAll(x.parts)
	if err != nil {
		return nil, err
	}
	// OpenAPI 3.0.3 says that this doesn't allow null, but NSwag and several validators say that it does.
	overrulesMembers := func(p part) bool { return len(p.Members()) > 0 && p.saysNullable() }
	if !t.nullable && slices.ContainsFunc(x.parts, overrulesMembers) {
		return nil, errors.New("a schema is nullable but one of its members is not, and validators disagree on which counts")
	}
	// What the schema says already is left as it is written.
	own := x.parts[len(x.parts)-1]
	fields, hasNullType := t.fields(own.Dialect), own.Dialect == schema.OpenAPI31
	name, flag := own.Node.Member(schema.Type.Name), own.Node.Member(own.Dialect.NullableKeyword().Name)
	if needsList := t.nullable && hasNullType; name.Value.Scalar() == t.name && !needsList {
		fields[0] = edit.Keep(name)
	}
	if flag.Key != nil && !hasNullType && own.saysNullable() == t.nullable {
		fields = append(fields[:1], edit.Keep(flag))
	}
	return fields, nil
}

func (x intersection) mergeProperties(uses []use) ([]edit.Field, error) {
	if slices.ContainsFunc(uses, func(u use) bool { return !u.Value.Is(document.Map) }) {
		return nil, errors.New("its properties are not a map")
	}
	if len(uses) == 1 && x.omitted == nil {
		return []edit.Field{edit.Keep(uses[0].Member)}, nil
	}
	var properties []edit.Field
	for _, declarations := range schemasOf(x.parts).Properties() {
		name, uses := declarations[0].Name, make([]use, len(declarations))
		if slices.Contains(x.omitted, name) {
			continue
		}
		for i, declaration := range declarations {
			uses[i] = use{declaration.Member, x.parts[declaration.Part]}
		}
		merged, err := x.mergeSubschemas(uses)
		if err != nil {
			return nil, fmt.Errorf("the property %s is defined more than once, and %w", wording.Quote(name), err)
		}
		properties = append(properties, merged...)
	}
	return []edit.Field{{Key: "properties", Value: edit.Map(properties...)}}, nil
}

// mergeSubschemas returns one member for several whose values are schemas.
func (x intersection) mergeSubschemas(uses []use) ([]edit.Field, error) {
	if fields, err := mergeEqual(uses); err == nil {
		return fields, nil
	}
	schemas := make([]part, len(uses))
	for i, u := range uses {
		if !u.part.stays && x.doc.Referred().Passed[u.Value] {
			return nil, errReferredTo
		}
		schemas[i] = u.part.below(x.schemas.Schema(u.Value), u.Value)
		// Only what is measured for the whole schema is known not to be recursive.
		if x.expandedBytes(schemas[i].Schema) > maxExpandedBytes {
			return nil, errTooLarge
		}
	}
	fields, err := x.intersect(nil, schemas...)
	return []edit.Field{{Key: uses[0].Key.Text, Value: edit.Map(fields...)}}, err
}

// mergeAdditionalProperties declines unless each part that limits other properties
// lists all those of the result, or the parts are classes.
func (x intersection) mergeAdditionalProperties(uses []use) ([]edit.Field, error) {
	limiting := slices.DeleteFunc(slices.Clone(uses), func(u use) bool { return x.schemas.Schema(u.Value).AcceptsAll() })
	if len(limiting) == 0 {
		return mergeEqual(uses[len(uses)-1:])
	}
	if x.isClassHierarchy() {
		return mergeEqual(limiting)
	}
	for _, u := range limiting {
		listed := u.part.Node.Get(schema.Properties.Name)
		for _, property := range schemasOf(x.parts).Uses(schema.Properties) {
			if x.index.Member(listed, property.Name).Key == nil {
				return nil, fmt.Errorf("additionalProperties in one member applies to the property %s of another",
					wording.Quote(property.Name))
			}
		}
	}
	return mergeEqual(limiting)
}

// isClassHierarchy recognises what C# generators write for a derived class: an object for each class, all with
// additionalProperties: false. To a validator they refuse each other's properties, but one closed object is meant.
func (x intersection) isClassHierarchy() bool {
	return !slices.ContainsFunc(x.parts, func(p part) bool {
		others := p.Get(schema.AdditionalProperties).Schema
		return others == nil && p.Has(schema.Properties) || others != nil && !others.IsFalse()
	})
}
