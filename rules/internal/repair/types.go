package repair

import (
	"errors"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

var errNoSingleType = errors.New("it has no single type")

// saysNullable reports whether a part has nullable: true, in a version of OpenAPI where that is a keyword.
func (p part) saysNullable() bool {
	return p.Dialect != schema.OpenAPI31 && p.Has(p.Dialect.NullableKeyword())
}

func (p part) addsNull() bool { return p.orNull || p.saysNullable() }

func (p part) rejectsNull() bool {
	lacksValue := p.Values != nil && !schema.Contains(p.Values, schema.NullValue)
	return !p.addsNull() && (lacksValue || !p.Types.Allowed().Has(schema.Null))
}

// schemaType is one of the gateway's types, and whether null is allowed too.
type schemaType struct {
	name     string
	nullable bool
}

// typeOfAll returns the type that parts name or, if they name none, the one that they imply.
func typeOfAll(parts []part) (schemaType, error) {
	schemas := schemasOf(parts)
	types, nullable := schemas.Types(), !slices.ContainsFunc(parts, part.rejectsNull)
	switch values := schemas.Values(); {
	case slices.ContainsFunc(parts, func(p part) bool { return p.Types != 0 }):
	case values != nil:
		types = typesOfValues(values)
	default:
		types, nullable = schemas.EvidentTypes(), slices.ContainsFunc(parts, part.addsNull)
	}
	names := (types &^ schema.Null).Names()
	if len(names) != 1 || schemas.Has(schema.UnknownType) {
		return schemaType{}, errNoSingleType
	}
	return schemaType{names[0], nullable}, nil
}

func typesOfValues(values []schema.Value) schema.Types {
	var types schema.Types
	hasFractions := false
	for _, v := range values {
		types |= v.Type
		hasFractions = hasFractions || v.Type == schema.Number && strings.ContainsAny(v.JSON, ".eE")
	}
	if types.Has(schema.Number) && !hasFractions {
		return types&^schema.Number | schema.Integer
	}
	return types
}

// fields writes a type as a version of OpenAPI does.
func (t schemaType) fields(dialect schema.Dialect) []edit.Field {
	fields := []edit.Field{{Key: schema.Type.Name, Value: edit.String(t.name)}}
	switch {
	case !t.nullable:
	case dialect == schema.OpenAPI31:
		fields[0].Value = edit.List(fields[0].Value, edit.String("null"))
	default:
		fields = append(fields, edit.Field{Key: dialect.NullableKeyword().Name, Value: edit.Bool(true)})
	}
	return fields
}

// SetType gives a schema the one type that its enum, properties or items imply, or that its list of types comes to.
// It returns the type's name even if the document can't be edited there.
func (r *Repairer) SetType(n *document.Node) (name string, change *edit.Change) {
	// A merge key may bring in another type, which ours would replace.
	if n == nil || edit.IsMergeKey(n.Member("<<").Key) {
		return "", nil
	}
	own := part{Schema: r.schemas.Schema(n)}
	t, err := typeOfAll([]part{own})
	if err != nil {
		return "", nil
	}
	fields := t.fields(own.Dialect)
	if n.Get(own.Dialect.NullableKeyword().Name) != nil {
		if len(fields) > 1 && !own.saysNullable() {
			return t.name, nil
		}
		fields = fields[:1]
	}
	if old := n.Member(schema.Type.Name); old.Key != nil {
		return t.name, edit.ReplaceMember(r.doc, old, fields...)
	}
	return t.name, edit.Add(r.doc, n, "", fields...)
}
