package schema

import (
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Dialect is the set of rules that a schema is written by.
type Dialect uint8

// The dialects.
const (
	// JSONSchema is the input of a tool that agents get as it is written, such as a function's.
	JSONSchema Dialect = iota
	// Saved is an OpenAPI schema as a [Writer] has written it.
	Saved
	// Preview is an OpenAPI schema as a gateway lists it, or as we predict that it does.
	Preview
	Swagger2
	OpenAPI30
	// OpenAPI31 also covers later versions. Null is a type there, and the keywords beside a $ref count.
	OpenAPI31
)

// DialectOf returns the dialect of an OpenAPI document.
func DialectOf(model *nswag.Model) Dialect {
	switch {
	case model.Swagger2():
		return Swagger2
	case IsOpenAPI31(model.Document):
		return OpenAPI31
	}
	return OpenAPI30
}

// IsOpenAPI31 reports whether a document says that it is OpenAPI 3.1 or later.
func IsOpenAPI31(doc *document.Document) bool {
	version := doc.Root.Folded("openapi").Scalar()
	return strings.HasPrefix(version, "3.") && !strings.HasPrefix(version, "3.0")
}

// IgnoresRefSiblings reports whether the keywords beside a $ref refuse nothing.
func (d Dialect) IgnoresRefSiblings() bool { return d == Swagger2 || d == OpenAPI30 }

func (d Dialect) isDocument() bool { return d == Swagger2 || d == OpenAPI30 || d == OpenAPI31 }

// convertsValues reports whether the values in enum, const and default may be written as another type than their own.
func (d Dialect) convertsValues() bool { return d.isDocument() || d == Preview }

// NullableKeyword returns the keyword that allows null in a document that has no null type.
func (d Dialect) NullableKeyword() *Keyword {
	if d == Swagger2 {
		return XNullable
	}
	return Nullable
}
