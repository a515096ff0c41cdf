package validate

import (
	"slices"
	"strconv"

	"github.com/getkin/kin-openapi/openapi3"

	"xmcplint/mapper"
	"xmcplint/mapper/schema"
)

func isClosed(s *mapper.Schema) bool {
	return s.Node.Get(schema.AdditionalProperties.Name).Scalar() == "false"
}

// converter makes kin-openapi's schemas from ours, each shared one once.
type converter map[*mapper.Schema]*openapi3.Schema

func (c converter) whole(s *mapper.Schema) *openapi3.Schema {
	if known := c[s]; known != nil {
		return known
	}
	converted := c.own(s)
	c[s], converted.Required, converted.Properties = converted, s.Required, openapi3.Schemas{}
	if s.Items != nil {
		converted.Items = c.whole(s.Items).NewRef()
	}
	for _, p := range s.Properties {
		converted.Properties[p.Name] = c.whole(p.Schema).NewRef()
	}
	// Beside patternProperties, which we don't hand over, additionalProperties applies to fewer names.
	if s.Node.Get(schema.PatternProperties.Name) == nil {
		if s.AdditionalProperties != nil {
			converted.AdditionalProperties.Schema = c.whole(s.AdditionalProperties).NewRef()
		} else if isClosed(s) {
			converted.AdditionalProperties.Has = new(false)
		}
	}
	return converted
}

func (converter) own(s *mapper.Schema) *openapi3.Schema {
	converted := &openapi3.Schema{Nullable: s.Nullable || len(s.Types) == 0, UniqueItems: s.Keywords.Has(schema.UniqueItems)}
	isUnknown := func(name string) bool { return !slices.Contains(mapper.Types, name) }
	if len(s.Types) > 0 && !slices.ContainsFunc(s.Types, isUnknown) {
		converted.Type = new(openapi3.Types(s.Types))
	}
	for value := range s.Enum().Items() {
		converted.Enum = append(converted.Enum, decode(value))
	}
	for bound := range s.Keywords.Where((*schema.Keyword).IsLimit) {
		number, _ := strconv.ParseFloat(bound.Text, 64)
		setBound(converted, bound.Keyword, number)
	}
	return converted
}

// multipleOf is left out: kin-openapi divides floats, and so refuses 0.3 as a multiple of 0.1.
func setBound(converted *openapi3.Schema, keyword *schema.Keyword, number float64) {
	switch keyword {
	case schema.Minimum:
		converted.WithMin(number)
	case schema.ExclusiveMinimum:
		converted.WithExclusiveMinValue(number)
	case schema.Maximum:
		converted.WithMax(number)
	case schema.ExclusiveMaximum:
		converted.WithExclusiveMaxValue(number)
	case schema.MinLength:
		converted.WithMinLength(int64(number))
	case schema.MaxLength:
		converted.WithMaxLength(int64(number))
	case schema.MinItems:
		converted.WithMinItems(int64(number))
	case schema.MaxItems:
		converted.WithMaxItems(int64(number))
	case schema.MinProperties:
		converted.WithMinProperties(int64(number))
	case schema.MaxProperties:
		converted.WithMaxProperties(int64(number))
	}
}
