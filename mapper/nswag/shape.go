package nswag

import (
	"maps"
	"slices"
)

// Shape is what OpenAPI allows at one place in a document. It is read from NSwag's classes,
// and from the keys that OpenAPI has beyond them.
type Shape struct {
	Role    Role
	t       *fieldType
	dialect dialect
}

// Role names the places that a tool is made from.
type Role uint8

// The roles.
const (
	OtherRole Role = iota
	RootRole
	PathsRole
	PathItemRole
	OperationRole
	ParameterRole
	HeaderRole
	RequestBodyRole
	ContentRole
	MediaTypeRole
	ResponsesRole // those of an operation
	ResponseRole
	SchemaRole
	ComponentsRole
)

var roles = map[*class]Role{
	pathItem: PathItemRole, operation: OperationRole, parameter: ParameterRole, requestBody: RequestBodyRole,
	mediaType: MediaTypeRole, response: ResponseRole, schema: SchemaRole, property: SchemaRole,
	components: ComponentsRole,
}

// skipped are the keys of OpenAPI that NSwag's classes lack, apart from schema keywords.
var skipped = map[*class]map[string]*fieldType{
	root:           {"webhooks": dictionaryOf(aPathItem), "jsonSchemaDialect": text},
	info:           {"summary": text},
	license:        {"identifier": text},
	components:     {"pathItems": dictionaryOf(aPathItem)},
	parameter:      {"content": dictionaryOf(a(mediaType))},
	response:       {"examples": anything},
	mediaType:      {"example": anything},
	encoding:       {"contentType": text},
	example:        {"value": anything},
	link:           {"requestBody": anything},
	securityScheme: {"$ref": reference},
}

// parameterKeys are those of OpenAPI 3. NSwag also takes every schema keyword there, as Swagger 2 does.
var parameterKeys = []string{
	"$ref", "name", "in", "description", "required", "deprecated", "allowEmptyValue", "style", "explode",
	"allowReserved", "schema", "example", "examples", "content",
}

// ShapeOf returns the shape of a value with a role. For a role that many shapes have, it is that of a free value.
func ShapeOf(role Role, isSwagger2 bool) Shape {
	s := Shape{role, anything, openAPI3}
	if isSwagger2 {
		s.dialect = swagger2
	}
	switch role {
	case RootRole:
		s.t = a(root)
	case PathItemRole:
		s.t = aPathItem
	case SchemaRole:
		s.t = aSchema
	default:
		for c, own := range roles {
			if own == role {
				s.t = a(c)
			}
		}
	}
	return s
}

// Named returns the shape of a map whose values have this shape, under names of the author's choice.
func (s Shape) Named() Shape { return Shape{OtherRole, dictionaryOf(s.t), s.dialect} }

func (s Shape) below(t *fieldType) Shape {
	below := Shape{OtherRole, t, s.dialect}
	switch {
	case t == paths:
		below.Role = PathsRole
	case s.t == headers:
		below.Role = HeaderRole
	case t.class != nil:
		below.Role = roles[t.class]
	case t.form != formDictionary:
	case t.entry.class == mediaType:
		below.Role = ContentRole
	case t.entry.class == response && s.Role == OperationRole:
		below.Role = ResponsesRole
	}
	return below
}

// Anything returns the shape of a value that is free, such as an example.
func (s Shape) Anything() Shape { return s.below(anything) }

// IsSwagger2 reports whether the shape is one of Swagger 2.
func (s Shape) IsSwagger2() bool { return s.dialect == swagger2 }

// IsAnything reports whether the value is free.
func (s Shape) IsAnything() bool { return s.t.form == formAnything }

// HasFields reports whether the value can be a map with known keys. Ask [Shape.Field] about them.
func (s Shape) HasFields() bool { return s.t.class != nil && s.t.form != formMappingTarget }

// HasNames reports whether the value is a map with keys of the author's choice. Ask [Shape.Entry] about their values.
func (s Shape) HasNames() bool { return s.t.form == formDictionary }

// TakesList reports whether the value can be a list. Ask [Shape.Entry] about its items.
func (s Shape) TakesList() bool { return s.t.form == formList || s.t.form == formSchemaOrList }

// TakesScalar reports whether the value can be this scalar.
func (s Shape) TakesScalar(text string) bool {
	switch s.t.form {
	case formList, formDictionary, formPathItem, formObject, formSchemaOrList:
		return false
	case formBoolean, formSchemaOrBoolean:
		return isBooleanText(text)
	}
	return true
}

// Entry returns the shape of a list's items, or of the values in a map of names.
func (s Shape) Entry() Shape {
	if s.t.form == formSchemaOrList {
		return s.below(aSchema)
	}
	return s.below(s.t.entry)
}

// Field returns the shape of a key's value, if the key is allowed here in some letter case.
func (s Shape) Field(key string) (Shape, bool) {
	c := s.t.class
	var t *fieldType
	switch f, _ := c.match(key, s.dialect); {
	case f != nil:
		t, key = f.is, f.name
	case c == pathItem && IsMethod(key):
		t = anOperation
	default:
		t = skipped[c][key]
	}
	if c == parameter && s.dialect == openAPI3 {
		if !slices.Contains(parameterKeys, key) {
			return Shape{}, false
		}
		if t == nil {
			t = anything
		}
	}
	if t == nil {
		return Shape{}, false
	}
	return s.below(t), true
}

// Keys returns the keys that [Shape.Field] allows, in order.
func (s Shape) Keys() []string {
	c := s.t.class
	keys := slices.Concat(slices.Collect(maps.Keys(c.byName)), slices.Collect(maps.Keys(skipped[c])), Methods, parameterKeys)
	keys = slices.DeleteFunc(keys, func(key string) bool {
		_, isAllowed := s.Field(key)
		return !isAllowed
	})
	slices.Sort(keys)
	return slices.Compact(keys)
}
