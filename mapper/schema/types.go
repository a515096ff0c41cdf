package schema

import (
	"slices"

	"xmcplint/mapper/document"
)

// Types is a set of the names that the type keyword may have.
type Types uint8

// The types. Every integer is also a number.
const (
	String Types = 1 << iota
	Integer
	Number
	Boolean
	Array
	Object
	Null

	// AnyType has each type that a JSON value can have.
	AnyType = String | Number | Boolean | Array | Object | Null
)

var typeNames = []string{"string", "integer", "number", "boolean", "array", "object", "null"}

// TypeNamed returns the type with a name in any letter case. It is empty if there is none.
func TypeNamed(name string) Types {
	if i := slices.IndexFunc(typeNames, func(known string) bool { return document.SameFolded(known, name) }); i >= 0 {
		return 1 << i
	}
	return 0
}

// Has reports whether the two sets share a name.
func (t Types) Has(some Types) bool { return t&some != 0 }

// Allowed returns the types of JSON value that a schema with these types may accept.
func (t Types) Allowed() Types {
	switch {
	case t == 0:
		return AnyType
	case t.Has(Integer):
		return t&^Integer | Number
	}
	return t
}

// OnlyWholeNumbers reports whether the set has integer, but not number.
func (t Types) OnlyWholeNumbers() bool { return t&(Integer|Number) == Integer }

// Intersect returns the types that both sets allow. It is empty if they contradict each other.
func (t Types) Intersect(other Types) Types {
	common := t.Allowed() & other.Allowed()
	if common.Has(Number) && (t.OnlyWholeNumbers() || other.OnlyWholeNumbers()) {
		return common&^Number | Integer
	}
	return common
}

// Names returns the names in the set.
func (t Types) Names() []string {
	var names []string
	for i, name := range typeNames {
		if t.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

// readTypes fails for a name that JSON Schema doesn't have.
func readTypes(value *document.Node) (types Types, areKnown bool) {
	if value.IsNull() { // YAML's unquoted null
		return Null, true
	}
	if !value.Is(document.List) {
		types = TypeNamed(value.Scalar())
		return types, types != 0
	}
	for item := range value.Items() {
		one, isKnown := readTypes(item)
		if !isKnown || item.IsContainer() {
			return 0, false
		}
		types |= one
	}
	return types, true
}
