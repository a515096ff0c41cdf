package mapper

import (
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
)

// Profile is what has been observed on one gateway, where its manual is silent. Each field
// answers one question. A zero field is an open question, and the mapper then uses the
// assumption in docs/mapping.md. Package calibrate learns profiles, and reads and writes them.
type Profile struct {
	// NSwag is the releases that the gateway's parser may be.
	NSwag nswag.Releases

	// OptInCase is x-mcp-enabled written as True or TRUE.
	OptInCase Handling
	// HandlerSchemaKeys is a handler with a key named type or properties.
	HandlerSchemaKeys Handling
	// NonASCIIName is the letters and digits outside ASCII in a tool's name.
	NonASCIIName Handling
	// EmptyName is a name of which nothing is left once it is sanitized.
	EmptyName Handling
	// SlugInNameLimit is whether the slug counts towards MaxNameLength.
	SlugInNameLimit Handling
	// DroppedOperationName is whether an operation that is dropped still takes its name.
	DroppedOperationName Handling
	// FallbackDescription is the choice between summary (first) and description (last).
	FallbackDescription Choice

	PathItemParameters Handling
	// OptionalHeader and RequiredHeader cover cookies too.
	OptionalHeader, RequiredHeader Handling
	// HeaderNamedLikeProperty is a header or cookie with the name of a body property.
	HeaderNamedLikeProperty Handling
	// SameNameInPathAndQuery is the choice between two such parameters.
	SameNameInPathAndQuery Choice
	// NamesDifferInCase is two arguments such as id and ID.
	NamesDifferInCase Handling
	// NamelessParameter is a path or query parameter without a name.
	NamelessParameter Handling
	// ParameterDescription is the choice between a parameter's description (first) and its schema's (last).
	ParameterDescription Choice

	// JSONVariant is application/json in another letter case, or with parameters such as a charset.
	JSONVariant Handling
	// SeveralMediaTypes is a body that has other media types beside JSON.
	SeveralMediaTypes Handling
	// RequestBodyRef is a requestBody that is a $ref, and EmptyBody one without content.
	RequestBodyRef, EmptyBody Handling
	BodyOnGet, BodyOnDelete   Handling
	// OptionalBodyRequired is the required list of a body that is not required itself.
	OptionalBodyRequired Handling

	AllOf Handling
	// AllOfRepeatedProperty is a property that two parts of a merged schema define.
	AllOfRepeatedProperty Choice
	// AllOfRequired is a required list that names a property of another part of a merged schema.
	AllOfRequired Handling
	// NullableUnion is a oneOf or anyOf with one branch besides null, and Union is any other.
	NullableUnion, Union Handling
	// NullableType is a list of one type and null.
	NullableType Handling
	SeveralTypes SeveralTypesHandling
	// UntypedObject is a schema with properties and no type, and UntypedValue any other without a type.
	UntypedObject Handling
	UntypedValue  MissingTypeHandling
	// ArrayWithoutItems is what becomes of the items of an array that doesn't describe them.
	ArrayWithoutItems MissingTypeHandling
	// FreeFormObject is a nested object without properties.
	FreeFormObject Handling
	// AdditionalProperties is the schema under that keyword.
	AdditionalProperties Handling
	ReadOnly             Handling
	// MaxDepth is how many objects and arrays may enclose a plain value, the input object included.
	MaxDepth int
	// EmptyLevel is whether an object without properties, or an array without items, counts as a level.
	EmptyLevel Handling

	Keywords KeywordProfile
	// YAMLValueTypes is the types of the values in enum and default, which NSwag reads from YAML as text.
	YAMLValueTypes Handling
}

// KeywordProfile is which keywords the gateway copies into a tool's input.
type KeywordProfile struct {
	Enum, Format, Default, Pattern Handling
	// Range is minimum and maximum, and ExclusiveRange their exclusive forms.
	Range, ExclusiveRange, MultipleOf Handling
	// Length, ItemCount and PropertyCount are each a pair, such as minLength and maxLength.
	Length, ItemCount, PropertyCount Handling
	UniqueItems                      Handling
}

// Of returns what the gateway does with a JSON Schema keyword.
func (k KeywordProfile) Of(keyword *schema.Keyword) Handling { return *k.Field(keyword) }

// Field returns the field that covers a keyword.
func (k *KeywordProfile) Field(keyword *schema.Keyword) *Handling {
	switch keyword {
	case schema.Enum:
		return &k.Enum
	case schema.Format:
		return &k.Format
	case schema.Default:
		return &k.Default
	case schema.Pattern:
		return &k.Pattern
	case schema.Minimum, schema.Maximum:
		return &k.Range
	case schema.ExclusiveMinimum, schema.ExclusiveMaximum:
		return &k.ExclusiveRange
	case schema.MultipleOf:
		return &k.MultipleOf
	case schema.MinLength, schema.MaxLength:
		return &k.Length
	case schema.MinItems, schema.MaxItems:
		return &k.ItemCount
	case schema.MinProperties, schema.MaxProperties:
		return &k.PropertyCount
	case schema.UniqueItems:
		return &k.UniqueItems
	}
	return new(NotObserved)
}

// IsCalibrated reports whether any question is answered.
func (p Profile) IsCalibrated() bool { return p != Profile{} }

// Handling is what a gateway does with a part of a document.
type Handling uint8

// The handlings.
const (
	NotObserved Handling = iota
	// Reads means that the part is used as its author meant.
	Reads
	// Ignores means that the operation is mapped as if the part were not there.
	Ignores
	// Refuses means that the operation is dropped.
	Refuses
)

// Choice is what a gateway does when two parts compete for one place.
type Choice uint8

// The choices. Zero is not observed.
const (
	TakesFirst Choice = iota + 1
	TakesLast
	CombinesBoth
	RefusesBoth
)

// MissingTypeHandling is what a gateway does with a value whose type is not given.
type MissingTypeHandling uint8

// The handlings of a missing type. Zero is not observed.
const (
	AllowsAnyType MissingTypeHandling = iota + 1
	AssumesString
	RefusesMissingType
)

// SeveralTypesHandling is what a gateway does with a list of two or more types besides null.
type SeveralTypesHandling uint8

// The handlings of several types. Zero is not observed.
const (
	KeepsAllTypes SeveralTypesHandling = iota + 1
	// PrefersPlainType takes the first of string, integer, number, boolean, array and object.
	PrefersPlainType
	// PrefersContainerType takes the first of object, array, string, integer, number and boolean.
	PrefersContainerType
	RefusesSeveralTypes
)
