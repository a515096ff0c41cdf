package mapper

import (
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// Details of the reasons that are about one schema or reference.

// UnknownType is a type outside [Types].
type UnknownType struct {
	Subject Subject
	Name    string
	// Written is the scalar with the name, in the type keyword or its list.
	Written *document.Node
}

// Describe implements [Details].
func (d UnknownType) Describe() (key, cause string) {
	key = d.Subject.Key() + " " + d.Name
	if d.Written.Is(document.Map) {
		return key, d.Subject.String() + " has a map as its type, and the gateway needs the name of a type"
	}
	return key, d.Subject.String() + " has the type " + wording.Quote(d.Name) + ", which the gateway doesn't support"
}

// Composition is a schema with allOf, oneOf or anyOf.
type Composition struct {
	Schema *Schema
	// Keyword is the key of the first of the three. It may be in a member of the schema's allOf.
	Keyword *document.Node
	// Repeated is the key of a property that two members define, where only that is in question.
	Repeated *document.Node
}

// Describe implements [Details].
func (d Composition) Describe() (key, cause string) {
	key = d.Schema.Subject().Key() + " " + d.Keyword.Text
	return key, d.fact() + ", and the manual doesn't say how the gateway reads that"
}

func (d Composition) fact() string {
	text := d.Schema.Subject().String() + " uses " + d.Keyword.Text
	if d.Repeated != nil {
		text += " and defines the property " + wording.Quote(d.Repeated.Text) + " more than once"
	}
	return text
}

// NoType is a schema without a type.
type NoType struct{ Schema *Schema }

// Describe implements [Details].
func (d NoType) Describe() (key, cause string) {
	subject := d.Schema.Subject()
	return "none " + subject.Key(), subject.String() + " has no type"
}

// SeveralTypes is a schema with more than one type besides null.
type SeveralTypes struct{ Schema *Schema }

// Describe implements [Details].
func (d SeveralTypes) Describe() (key, cause string) {
	subject := d.Schema.Subject()
	return "several " + subject.Key(), subject.String() + " has several types"
}

// NoItems is an array without a schema for its items.
type NoItems struct{ Schema *Schema }

// Describe implements [Details].
func (d NoItems) Describe() (key, cause string) {
	subject := d.Schema.Subject()
	return "items " + subject.Key(), subject.String() + " is an array with no schema for its items"
}

// Cycle is a list of $refs whose last leads back to the first. Reasons hold a pointer to it.
type Cycle struct {
	Refs []*document.Node
	// Recursive is set where it runs through properties or items. Otherwise it never reaches a schema.
	Recursive bool
}

// Describe implements [Details].
func (d *Cycle) Describe() (key, cause string) {
	const shown = 8
	var names []string
	for _, ref := range d.Refs[:min(len(d.Refs), shown)] {
		names = append(names, ref.Text[strings.LastIndexByte(ref.Text, '/')+1:])
	}
	if len(d.Refs) > shown {
		names = append(names, "…")
	}
	route := " (" + strings.Join(append(names, names[0]), " -> ") + ")"
	if d.Recursive {
		return "recursive", "the input is recursive" + route
	}
	return "cycle", "the input's references form a cycle" + route
}

// UnfollowedRef is a $ref that NSwag loads, but whose target the gateway may not get.
type UnfollowedRef struct {
	Ref      document.Member
	Obstacle RefObstacle
}

// RefObstacle is why a $ref may not be followed.
type RefObstacle uint8

// The obstacles.
const (
	RemoteTarget RefObstacle = iota
	// UnvisitedPlace is inside an extension, $defs or a section of the other OpenAPI version.
	UnvisitedPlace
	ParameterBehindTwoRefs
	BodyBehindTwoRefs
	TargetIsNoParameter
	// CopiedPathItem is a path item that is a $ref, with more $refs inside.
	CopiedPathItem
)

// Describe implements [Details].
func (d UnfollowedRef) Describe() (key, cause string) {
	key = nswag.WithoutSecrets(d.Ref.Value.Text)
	switch d.Obstacle {
	case RemoteTarget:
		return key, "the gateway must download " + wording.Quote(key) + ", which xmcplint can't check"
	case UnvisitedPlace:
		return key, "this $ref is inside an extension, $defs or a section of another OpenAPI version, " +
			"where NSwag doesn't resolve it"
	case ParameterBehindTwoRefs:
		return key, "this $ref points to another $ref, so NSwag loses the parameter"
	case BodyBehindTwoRefs:
		return key, "this $ref points to another $ref, so NSwag loses the request body"
	case TargetIsNoParameter:
		return key, "NSwag reads the target of this $ref as a schema, and loses the parameter"
	default:
		return key, "this path item is a $ref, so NSwag loses the $refs inside it"
	}
}
