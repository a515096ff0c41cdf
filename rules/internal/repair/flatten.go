package repair

import (
	"errors"
	"fmt"
	"slices"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Flatten replaces a schema's allOf, and its oneOf or anyOf of the form "X or null", by one flat
// schema that allows the same values. What it refers to is copied, and stays as it is.
func (r *Repairer) Flatten(schema *document.Node) (*edit.Change, error) {
	if schema.Get("oneOf").Len() > 2 || schema.Get("anyOf").Len() > 2 {
		return nil, ErrAlternatives
	}
	if r.expandedBytes(schema) > maxExpandedBytes {
		return nil, errTooLarge
	}
	if err := r.spend(schema); err != nil {
		return nil, err
	}
	fields, err := r.intersect(part{Node: schema})
	if err != nil {
		return nil, err
	}
	for _, key := range compositions {
		if r.referred().passed[schema.Get(key)] {
			return nil, errReferredTo
		}
	}
	return written(edit.Rewrite(r.doc, schema, inOrderOf(schema, fields)...))
}

// inOrderOf leaves a schema's own keys where they are, and puts the new ones in the place of its composition.
func inOrderOf(schema *document.Node, fields []edit.Field) []edit.Field {
	added := slices.DeleteFunc(slices.Clone(fields), func(f edit.Field) bool { return schema.Get(f.Key) != nil })
	var ordered []edit.Field
	for key := range schema.Members() {
		if index := slices.IndexFunc(fields, func(f edit.Field) bool { return f.Key == key.Text }); index >= 0 {
			ordered = append(ordered, fields[index])
		} else if slices.Contains(compositions, key.Text) {
			ordered, added = append(ordered, added...), nil
		}
	}
	return ordered
}

// use is a keyword in one part.
type use struct {
	document.Member
	part part
}

// intersection works out the keywords of the one schema that allows what all its parts allow.
type intersection struct {
	*Repairer
	parts []part
	uses  map[string][]use
}

func (r *Repairer) intersect(schemas ...part) ([]edit.Field, error) {
	parts, err := r.partsOf(schemas...)
	if err != nil {
		return nil, err
	}
	x := intersection{r, parts, map[string][]use{}}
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

// merge returns what a keyword becomes. Keywords that are not listed here may depend on their neighbours.
func (x intersection) merge(keyword string) ([]edit.Field, error) {
	uses := x.uses[keyword]
	switch keyword {
	case "$ref", "allOf", "oneOf", "anyOf", "type":
		return nil, nil
	case x.nullableKey():
		if x.usesJSONSchema2020() { // where it is not a keyword
			return []edit.Field{edit.Keep(uses[len(uses)-1].Member)}, nil
		}
		return nil, nil
	case "enum", "const":
		return x.mergeValues(keyword)
	case "description":
		return mergeDescriptions(uses), nil
	case "required":
		return mergeRequired(uses)
	case "properties":
		return x.mergeProperties(uses)
	case "additionalProperties":
		return x.mergeAdditionalProperties(uses)
	case "items":
		return x.mergeSubschemas(uses)
	case "minimum", "minLength", "minItems", "minProperties":
		return mergeLimit(uses, lower)
	case "maximum", "maxLength", "maxItems", "maxProperties":
		return mergeLimit(uses, upper)
	case "exclusiveMinimum":
		return x.mergeExclusiveLimit(uses, lower)
	case "exclusiveMaximum":
		return x.mergeExclusiveLimit(uses, upper)
	case "uniqueItems", "readOnly", "writeOnly", "deprecated":
		return mergeFlags(uses), nil
	case "pattern", "format", "multipleOf", "propertyNames", "contentEncoding", "contentMediaType":
		return mergeEqual(uses)
	case "not":
		// With a type, "X or null" could no longer let null through.
		if !slices.ContainsFunc(uses, func(u use) bool { return u.part.orNull }) {
			return mergeEqual(uses)
		}
	case "discriminator":
		if len(uses) == 1 && uses[0].part == x.parts[len(x.parts)-1] && !uses[0].part.stays {
			return mergeEqual(uses)
		}
		return nil, errors.New("the discriminator of one of its members depends on the composition")
	}
	if isAnnotation(keyword) {
		return mergeAnnotations(uses)
	}
	return nil, fmt.Errorf("%s can't be moved to another schema without changing its meaning", wording.Quote(keyword))
}

// isAnnotation reports whether a keyword has no effect on which values are valid.
func isAnnotation(keyword string) bool {
	switch keyword {
	case "title", "description", "default", "example", "examples", "deprecated", "externalDocs", "xml", "$comment":
		return true
	}
	return isExtension(keyword) && keyword != "x-nullable"
}

func (x intersection) mergeType() ([]edit.Field, error) {
	t, err := x.typeOfAll(x.parts)
	if err != nil {
		return nil, err
	}
	// OpenAPI 3.0.3 says that this doesn't allow null, but NSwag and several validators say that it does.
	overrulesMembers := func(p part) bool {
		isComposed := slices.ContainsFunc(compositions, func(key string) bool { return p.Get(key) != nil })
		return isComposed && x.saysNullable(p)
	}
	if !t.nullable && slices.ContainsFunc(x.parts, overrulesMembers) {
		return nil, errors.New("a schema is nullable but one of its members is not, and validators disagree on which counts")
	}
	fields := x.typeFields(t)
	// What the schema says already is left as it is written.
	own := x.parts[len(x.parts)-1]
	name, flag := own.Member("type"), own.Member(x.nullableKey())
	needsList := t.nullable && x.usesJSONSchema2020()
	if name.Value.Scalar() == t.name && !needsList {
		fields[0] = edit.Keep(name)
	}
	if flag.Key != nil && !x.usesJSONSchema2020() && x.saysNullable(own) == t.nullable {
		fields = append(fields[:1], edit.Keep(flag))
	}
	return fields, nil
}

func (x intersection) mergeProperties(uses []use) ([]edit.Field, error) {
	if slices.ContainsFunc(uses, func(u use) bool { return !u.Value.Is(document.Map) }) {
		return nil, errors.New("its properties are not a map")
	}
	if len(uses) == 1 {
		return []edit.Field{edit.Keep(uses[0].Member)}, nil
	}
	var names []string
	byName := map[string][]use{}
	for _, u := range uses {
		for _, property := range members(u.Value) {
			name := property.Key.Text
			if byName[name] == nil {
				names = append(names, name)
			}
			byName[name] = append(byName[name], use{property, u.part})
		}
	}
	var properties []edit.Field
	for _, name := range names {
		merged, err := x.mergeSubschemas(byName[name])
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
		if !u.part.stays && x.referred().passed[u.Value] {
			return nil, errReferredTo
		}
		// Only what is measured for the whole schema is known not to be recursive.
		if x.expandedBytes(u.Value) > maxExpandedBytes {
			return nil, errTooLarge
		}
		schemas[i] = part{Node: u.Value, stays: u.part.stays}
	}
	fields, err := x.intersect(schemas...)
	return []edit.Field{{Key: uses[0].Key.Text, Value: edit.Map(fields...)}}, err
}

// mergeAdditionalProperties declines unless each part that limits other properties lists all those of the result.
func (x intersection) mergeAdditionalProperties(uses []use) ([]edit.Field, error) {
	limiting := slices.DeleteFunc(slices.Clone(uses), func(u use) bool {
		return u.Value.JSON() == "true" || u.Value.JSON() == "{}"
	})
	if len(limiting) == 0 {
		return mergeEqual(uses[len(uses)-1:])
	}
	for _, u := range limiting {
		listed := u.part.Get("properties")
		for _, properties := range x.uses["properties"] {
			for name := range properties.Value.Members() {
				if x.index.Member(listed, name.Text).Key == nil {
					return nil, fmt.Errorf("additionalProperties in one member applies to the property %s of another",
						wording.Quote(name.Text))
				}
			}
		}
	}
	return mergeEqual(limiting)
}
