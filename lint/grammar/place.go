// Package grammar says what a listener may have at each place: what OpenAPI allows, and the gateway's annotations.
// The rules use it to find mistakes, and the typo search to judge corrections.
package grammar

import (
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
)

// Place is a place in a listener.
type Place struct {
	nswag.Shape
	IsHandler bool
}

// Annotations are the keys that the gateway reads on an operation.
var Annotations = []string{mapper.EnabledKey, mapper.NameKey, mapper.DescriptionKey, mapper.HandlerKey}

var handlerKeys = []string{"name", "workflowSpaceId"}

// Of returns the place of a value with this role.
func Of(role nswag.Role, isSwagger2 bool) Place { return Place{Shape: nswag.ShapeOf(role, isSwagger2)} }

// HasFields reports whether the value can be a map with known keys.
func (p Place) HasFields() bool { return p.IsHandler || p.Shape.HasFields() }

// IsFree reports whether the value is the author's own, as an example is.
func (p Place) IsFree() bool { return !p.IsHandler && p.IsAnything() }

// Entry returns the place of a list's items, or of the values in a map of names.
func (p Place) Entry() Place { return Place{Shape: p.Shape.Entry()} }

// Field returns the place of a key's value, if the key belongs here. Other vendors' extensions don't count.
func (p Place) Field(key string) (Place, bool) {
	if p.IsHandler {
		return Place{Shape: p.Anything()}, slices.Contains(handlerKeys, key)
	}
	if shape, isKnown := p.Shape.Field(key); isKnown {
		return Place{Shape: shape}, true
	}
	free := Place{Shape: p.Anything()}
	switch p.Role {
	case nswag.OperationRole:
		free.IsHandler = key == mapper.HandlerKey
		return free, slices.Contains(Annotations, key)
	case nswag.SchemaRole:
		return free, schema.Lookup(key) != nil || strings.HasPrefix(key, "$") && !isMistakenKeyword(key) // as $id and $anchor
	default:
		return free, false
	}
}

// isMistakenKeyword holds for $reff and $type.
func isMistakenKeyword(key string) bool {
	return IsMisspelling(key, schema.Ref.Name) || schema.Lookup(key[1:]) != nil || Letters(key) == "reference"
}

// Keys returns those that [Place.Field] allows and that an author is likely to mean.
func (p Place) Keys() []string {
	switch {
	case p.IsHandler:
		return handlerKeys
	case !p.HasFields():
		return nil
	}
	keys := p.Shape.Keys()
	if p.Role == nswag.SchemaRole {
		for _, keyword := range schema.Keywords() {
			keys = append(keys, keyword.Name)
		}
	}
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool {
		return nswag.IsExtension(key) || key == "<<" || key[0] == '$' && key != schema.Ref.Name
	})
}

// TakesName reports whether a key can be one of the names in this map.
func (p Place) TakesName(key string) bool {
	switch p.Role {
	case nswag.PathsRole:
		return strings.HasPrefix(key, "/")
	case nswag.ContentRole:
		return strings.ContainsAny(key, "/*")
	case nswag.ResponsesRole:
		return key == "default" || len(key) == 3 && key[0] >= '1' && key[0] <= '5'
	default:
		return true
	}
}

// IsLocation reports whether a value is one that OpenAPI 3 allows for a parameter's in.
func IsLocation(value string) bool {
	return slices.Contains([]string{"path", "query", "header", "cookie"}, value)
}
