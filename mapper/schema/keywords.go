package schema

import (
	"slices"

	"xmcplint/mapper/document"
)

// The keyword table. Reading, writing, walking and intersecting all go by it. A new row with the role
// Condition or Annotation needs nothing else. Its order is that of a snapshot's keys.
var (
	Type      = define(Keyword{Name: "type", Holds: TypeNames, Role: Typing})
	Nullable  = define(Keyword{Name: "nullable", Holds: Flag, Role: Typing})
	XNullable = define(Keyword{Name: "x-nullable", Holds: Flag, Role: Typing})

	ContentEncoding  = define(Keyword{Name: "contentEncoding", Holds: Text, Role: Annotation, Narrows: IfEqual})
	ContentMediaType = define(Keyword{Name: "contentMediaType", Holds: Text, Role: Annotation, Narrows: IfEqual})
	Default          = define(Keyword{Name: "default", Holds: Instance, Role: Annotation})
	Deprecated       = define(Keyword{Name: "deprecated", Holds: Flag, Role: Annotation, Narrows: IfAny})
	Description      = define(Keyword{Name: "description", Holds: Text, Role: Annotation})
	_                = define(Keyword{Name: "example", Holds: Data, Role: Illustration})
	Examples         = define(Keyword{Name: "examples", Holds: Data, Role: Illustration})
	ReadOnly         = define(Keyword{Name: "readOnly", Holds: Flag, Role: Annotation, Narrows: IfAny})
	Title            = define(Keyword{Name: "title", Holds: Text, Role: Illustration})
	WriteOnly        = define(Keyword{Name: "writeOnly", Holds: Flag, Role: Annotation, Narrows: IfAny})
	_                = define(Keyword{Name: "x-extensible-enum", Holds: Data, Role: Annotation})

	Format  = define(Keyword{Name: "format", Holds: Text, Narrows: IfEqual})
	Pattern = define(Keyword{Name: "pattern", Holds: Text, For: String, Narrows: IfEqual})
	Enum    = define(Keyword{Name: "enum", Holds: Instances})
	Const   = define(Keyword{Name: "const", Holds: Instance})

	ExclusiveMaximum = define(Keyword{Name: "exclusiveMaximum", Holds: Decimal, For: Number, Narrows: ToLeast})
	ExclusiveMinimum = define(Keyword{Name: "exclusiveMinimum", Holds: Decimal, For: Number, Narrows: ToGreatest})
	MaxItems         = define(Keyword{Name: "maxItems", Holds: Count, For: Array, Narrows: ToLeast})
	MaxLength        = define(Keyword{Name: "maxLength", Holds: Count, For: String, Narrows: ToLeast})
	MaxProperties    = define(Keyword{Name: "maxProperties", Holds: Count, For: Object, Narrows: ToLeast})
	Maximum          = define(Keyword{Name: "maximum", Holds: Decimal, For: Number, Narrows: ToLeast})
	MinItems         = define(Keyword{Name: "minItems", Holds: Count, For: Array, Narrows: ToGreatest})
	MinLength        = define(Keyword{Name: "minLength", Holds: Count, For: String, Narrows: ToGreatest})
	MinProperties    = define(Keyword{Name: "minProperties", Holds: Count, For: Object, Narrows: ToGreatest})
	Minimum          = define(Keyword{Name: "minimum", Holds: Decimal, For: Number, Narrows: ToGreatest})
	MultipleOf       = define(Keyword{Name: "multipleOf", Holds: Decimal, For: Number, Narrows: ToCommonMultiple})
	UniqueItems      = define(Keyword{Name: "uniqueItems", Holds: Flag, For: Array, Narrows: IfAny})

	Properties           = define(Keyword{Name: "properties", Holds: SchemaMap, For: Object})
	Required             = define(Keyword{Name: "required", Holds: Names, For: Object})
	AdditionalProperties = define(Keyword{Name: "additionalProperties", Holds: OneSchema, For: Object})
	PrefixItems          = define(Keyword{Name: "prefixItems", Holds: SchemaList, For: Array})
	Items                = define(Keyword{Name: "items", Holds: OneSchema, For: Array})
	additionalItems      = define(Keyword{Name: "additionalItems", Holds: OneSchema, For: Array}) // read as Items

	// [Schema.Members] relies on the order of these four.
	AllOf = define(Keyword{Name: "allOf", Holds: SchemaList})
	AnyOf = define(Keyword{Name: "anyOf", Holds: SchemaList})
	OneOf = define(Keyword{Name: "oneOf", Holds: SchemaList})
	Ref   = define(Keyword{Name: "$ref", Holds: Reference})

	// Discriminator has the name of its property as its text. Each value that selects a schema is a Selection.
	Discriminator = define(Keyword{Name: "discriminator", Holds: Text})
	Selection     = derive(Keyword{Name: "mapping", Holds: SchemaMap})
	// Merged is what YAML's merge key adds to a schema, for the parsers that support it.
	Merged = define(Keyword{Name: "<<", Holds: OneSchema})

	_ = condition(Keyword{Name: "$dynamicRef", Holds: Reference})
	_ = condition(Keyword{Name: "$recursiveRef", Holds: Reference})
	// UnresolvedRef is a $ref that we can't follow.
	UnresolvedRef     = derive(Keyword{Name: "$ref", Holds: Reference, Role: Condition})
	_                 = condition(Keyword{Name: "contains", Holds: OneSchema, For: Array})
	_                 = condition(Keyword{Name: "contentSchema", Holds: OneSchema, For: String})
	dependencies      = condition(Keyword{Name: "dependencies", Holds: SchemaMap, For: Object}) // read as the next two
	DependentRequired = condition(Keyword{Name: "dependentRequired", Holds: NamesMap, For: Object})
	DependentSchemas  = condition(Keyword{Name: "dependentSchemas", Holds: SchemaMap, For: Object})
	Else              = condition(Keyword{Name: "else", Holds: OneSchema, PartOf: "if"})
	If                = condition(Keyword{Name: "if", Holds: OneSchema})
	_                 = condition(Keyword{Name: "maxContains", Holds: Data, For: Array, PartOf: "contains"})
	_                 = condition(Keyword{Name: "minContains", Holds: Data, For: Array, PartOf: "contains"})
	Not               = condition(Keyword{Name: "not", Holds: OneSchema, Narrows: IfEqual})
	PatternProperties = condition(Keyword{Name: "patternProperties", Holds: SchemaMap, For: Object})
	PropertyNames     = condition(Keyword{Name: "propertyNames", Holds: OneSchema, For: Object, Narrows: IfEqual})
	Then              = condition(Keyword{Name: "then", Holds: OneSchema, PartOf: "if"})
	// UnknownType is a type such as "file". We don't know which values it has.
	UnknownType           = derive(Keyword{Name: "type", Holds: Data, Role: Condition})
	UnevaluatedItems      = condition(Keyword{Name: "unevaluatedItems", Holds: OneSchema, For: Array})
	UnevaluatedProperties = condition(Keyword{Name: "unevaluatedProperties", Holds: OneSchema, For: Object})

	_ = define(Keyword{Name: "$defs", Holds: SchemaMap, Role: Storage})
	_ = define(Keyword{Name: "definitions", Holds: SchemaMap, Role: Storage})
	_ = define(Keyword{Name: "$comment", Holds: Text, Role: Comment})
	_ = define(Keyword{Name: "externalDocs", Holds: Data, Role: Comment})
	_ = define(Keyword{Name: "xml", Holds: Data, Role: Comment})
)

// Keyword is a row of the table.
type Keyword struct {
	Name  string
	Holds Content
	Role  Role
	// For is the type of value that it applies to. It is empty if it applies to all.
	For     Types
	Narrows Narrowing
	// PartOf names the keyword without which it means nothing.
	PartOf string

	order int
}

// Content is the kind of value that a keyword holds.
type Content uint8

// The kinds of value.
const (
	Text Content = iota
	Flag         // it has an entry only if it is true
	Decimal
	Count
	TypeNames
	Data
	Instance // a value that the schema may accept, and so has the schema's type
	Instances
	Reference
	OneSchema
	Names
	NamesMap
	SchemaList
	SchemaMap
)

// Role is what a keyword is for.
type Role uint8

// The roles.
const (
	// Assertion can refuse a value, and the comparison knows which.
	Assertion Role = iota
	// Condition can refuse a value, but we can only tell whether it has changed.
	Condition
	// Typing has its meaning in [Schema.Types] and [Schema.Nullable].
	Typing
	// Annotation refuses no value, but can change what an agent sends.
	Annotation
	// Illustration is an annotation that the gateway's agents never see. It has no entry in an OpenAPI document.
	Illustration
	// Storage only holds schemas for references. It has entries only in the result of [Reader.Own].
	Storage
	// Comment has no entry.
	Comment
)

// Narrowing says which value a keyword has in the intersection of schemas that each have one.
type Narrowing uint8

// The ways to narrow.
const (
	// NoRule is for a keyword that depends on its neighbours, or that has a method of its own in [Parts].
	NoRule Narrowing = iota
	IfEqual
	IfAny
	ToGreatest
	ToLeast
	ToCommonMultiple
)

// CanRefuse reports whether the keyword's entries can make a value invalid.
func (k *Keyword) CanRefuse() bool { return k.Role == Assertion || k.Role == Condition }

// IsAnnotation reports whether the keyword only describes.
func (k *Keyword) IsAnnotation() bool {
	return k.Role == Annotation || k.Role == Illustration || k.Role == Comment
}

// IsLimit reports whether the keyword limits a number, or the size of a string, array or object.
func (k *Keyword) IsLimit() bool { return k.Holds == Decimal || k.Holds == Count }

// IsExclusive reports whether the keyword is a bound that refuses its own value.
func (k *Keyword) IsExclusive() bool { return k == ExclusiveMinimum || k == ExclusiveMaximum }

// HoldsSchemas reports whether the values of the keyword's entries are schemas.
func (k *Keyword) HoldsSchemas() bool {
	return k.Holds == OneSchema || k.Holds == SchemaList || k.Holds == SchemaMap
}

func (k *Keyword) holdsMap() bool { return k.Holds == SchemaMap || k.Holds == NamesMap }

func (k *Keyword) holdsSeveral() bool {
	return k.holdsMap() || k.Holds == SchemaList || k.Holds == Names
}

var (
	rows     int
	byLength [32][]*Keyword
)

// derive adds a row that no key is looked up as.
func derive(k Keyword) *Keyword {
	rows++
	k.order = rows
	return &k
}

func define(row Keyword) *Keyword {
	k := derive(row)
	byLength[len(k.Name)] = append(byLength[len(k.Name)], k)
	return k
}

func condition(row Keyword) *Keyword {
	row.Role = Condition
	return define(row)
}

// Lookup returns the keyword that a key spells in any letter case, or nil.
func Lookup(key string) *Keyword {
	if len(key) >= len(byLength) {
		return nil
	}
	for _, k := range byLength[len(key)] {
		if k.Name[0]|0x20 == key[0]|0x20 && (k.Name == key || document.SameFolded(k.Name, key)) {
			return k
		}
	}
	return nil
}

// Keywords returns the table, in its order.
func Keywords() []*Keyword {
	return slices.SortedFunc(slices.Values(slices.Concat(byLength[:]...)), func(a, b *Keyword) int {
		return a.order - b.order
	})
}
