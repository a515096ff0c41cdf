package nswag

import "xmcplint/mapper/document"

// form is how Newtonsoft reads a value into a .NET type.
type form uint8

const (
	formAnything form = iota
	formText
	formBoolean
	formInt32
	formDecimal
	formChoice
	formList
	formDictionary
	formObject
	formPathItem

	// Fields declared as object, whose setters sort the value themselves.
	formExclusiveBound  // a boolean, or a decimal
	formSchemaOrBoolean // additionalProperties
	formSchemaOrList    // items
	formDiscriminator   // a name, or an object
	formReference       // the text of a $ref
	formMappingTarget   // text that is resolved like a $ref
)

// fieldType is the type of a field, or of the entries of a list or dictionary.
type fieldType struct {
	form form
	// notNull is set for value types, and where a setter or event handler dereferences the value.
	notNull bool
	entry   *fieldType
	class   *class
	choices []string
}

var (
	anything        = &fieldType{form: formAnything}
	text            = &fieldType{form: formText}
	boolean         = &fieldType{form: formBoolean, notNull: true}
	optionalBoolean = &fieldType{form: formBoolean}
	integer         = &fieldType{form: formInt32, notNull: true}
	optionalInteger = &fieldType{form: formInt32}
	decimal         = &fieldType{form: formDecimal}
	reference       = &fieldType{form: formReference}
	jsonArray       = listOf(anything) // JArray, which takes no empty text for null
)

func choice(names ...string) *fieldType {
	return &fieldType{form: formChoice, notNull: true, choices: names}
}
func listOf(entry *fieldType) *fieldType       { return &fieldType{form: formList, entry: entry} }
func dictionaryOf(entry *fieldType) *fieldType { return &fieldType{form: formDictionary, entry: entry} }
func a(c *class) *fieldType                    { return &fieldType{form: formObject, class: c} }

func notNull(t *fieldType) *fieldType {
	strict := *t
	strict.notNull = true
	return &strict
}

// dialect is the set of fields that NSwag reads, chosen by the document's version.
type dialect uint8

const (
	swagger2 dialect = iota + 1
	openAPI3
)

// spelling says in which letter cases a key fills its field. Newtonsoft takes any,
// unless an ignored C# property of the same name catches the key first.
type spelling uint8

const (
	anyCase        spelling = iota
	notCapitalized          // the C# property catches only its own spelling
	exactCase               // the C# property comes first, and catches all others
)

type field struct {
	name     string
	is       *fieldType
	required bool
	// getOnly collections have no setter, so Newtonsoft fills them in place and skips a scalar.
	getOnly  bool
	only     dialect // 0 for both
	spelling spelling
	// unknownTo are the releases that don't have the field, and so skip it.
	unknownTo Releases
	// limitation is set where some releases gave the field a stricter type.
	limitation Limitation
}

// class is one of NSwag's or NJsonSchema's classes. Keys that it doesn't know are skipped.
type class struct {
	noun string
	base *class
	// component is set on a class that can have a $ref, except for parameters.
	component Component
	// extensible classes keep unknown keys, where a $ref can reach them. They are
	// read by a converter that takes no empty text for null.
	extensible bool

	byName   map[string]*field
	byLength [24][]*field
	required []*field
}

func (c *class) has(fields ...field) {
	c.byName = map[string]*field{}
	if c.base != nil {
		c.extensible = c.base.extensible
		for name, inherited := range c.base.byName {
			c.byName[name] = inherited
		}
	}
	for i := range fields {
		c.byName[fields[i].name] = &fields[i]
		if fields[i].required {
			c.required = append(c.required, &fields[i])
		}
	}
	for name, f := range c.byName {
		c.byLength[len(name)] = append(c.byLength[len(name)], f)
	}
}

// root returns the class that a $ref's target is cast to.
func (c *class) root() *class {
	if c.base != nil {
		return c.base.root()
	}
	return c
}

// match returns the field that a key names in any letter case, and whether the key fills it.
func (c *class) match(key string, in dialect) (f *field, fills bool) {
	if len(key) >= len(c.byLength) {
		return nil, false
	}
	for _, f := range c.byLength[len(key)] {
		if f.name[0]|0x20 != key[0]|0x20 || f.only != 0 && f.only != in {
			continue
		}
		if f.name == key {
			return f, true
		}
		if document.SameFolded(f.name, key) {
			capitalized := key[1:] == f.name[1:]
			return f, f.spelling == anyCase || f.spelling == notCapitalized && !capitalized
		}
	}
	return nil, false
}
