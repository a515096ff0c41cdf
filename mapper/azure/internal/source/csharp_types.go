package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/classes"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/azure/internal/tokens"
)

// The extension's table of types. Only int is an integer to it, and whatever it doesn't list is an object.
var dotNetTypes = map[string]string{
	"string": "string", "String": "string", "char": "string", "Guid": "string", "DateTime": "string", "DateTimeOffset": "string",
	"int": "integer", "Int32": "integer", "bool": "boolean", "Boolean": "boolean",
	"byte": "number", "sbyte": "number", "short": "number", "ushort": "number", "uint": "number", "long": "number",
	"ulong": "number", "float": "number", "double": "number", "decimal": "number",
	"Int64": "number", "Double": "number", "Decimal": "number",
	"object": "object", "dynamic": "object", "JsonElement": "object", "TimeSpan": "object", "DateOnly": "object",
	"TimeOnly": "object", "Uri": "object",
}

var (
	dotNetLists = []string{"IEnumerable", "ICollection", "IList", "List", "IReadOnlyList", "IReadOnlyCollection",
		"Collection", "HashSet", "ISet", "ImmutableArray", "ImmutableList"}
	// To the extension, a dictionary is a list of pairs.
	dotNetDictionaries = []string{"Dictionary", "IDictionary", "IReadOnlyDictionary"}
)

// typeName is a C# type without its ?, or the element type of a collection.
type typeName struct {
	dotted, simple string
	isCollection   bool
}

func readTypeName(code tokens.List) typeName {
	var name typeName
	for {
		base, _, _ := code.Cut("<", "[", "?")
		name.dotted, name.simple = base.Joined(), base.Last().Text
		arguments := code.At(len(base))
		switch {
		case slices.Contains(dotNetDictionaries, name.simple):
			return typeName{"object", "object", true}
		case arguments.Is("<") && (name.simple == "Nullable" || slices.Contains(dotNetLists, name.simple)):
			name.isCollection = name.isCollection || name.simple != "Nullable" || code.Index("[") >= 0
			code = arguments.Inside
		default:
			name.isCollection = name.isCollection || code.Index("[") >= 0
			return name
		}
	}
}

func isInterfaceName(name string) bool {
	return len(name) > 1 && name[0] == 'I' && unicode.IsUpper(rune(name[1])) &&
		!slices.Contains(dotNetLists, name) && !slices.Contains(dotNetDictionaries, name)
}

// setType gives a property the type of a parameter or of a class's property.
func (c *cSharp) setType(property *binding.Property, code tokens.List, from *classes.Type, trigger *binding.Trigger) {
	name, at := readTypeName(code), cmp.Or(code.Span(), property.At)
	property.IsArray = fold.NewBool(name.isCollection, at)
	property.Type = fold.NewText(cmp.Or(dotNetTypes[name.simple], "object"), at)
	switch parts, unknownBase := c.withBases(c.program.Resolve(name.dotted, from)); {
	case len(parts) > 0 && parts[0].Kind == classes.Enum:
		property.Type = fold.NewText("string", at)
		if c.Extension == Current {
			property.EnumValues = c.enumValues(parts[0])
		}
	case len(parts) == 0 && dotNetTypes[name.simple] == "", unknownBase != nil, slices.ContainsFunc(parts, hasCollectionBase):
		trigger.AddDoubt(binding.UnknownType, at)
	}
}

// withBases returns the parts of a class, and then those of its base classes, up to one that the app doesn't have.
func (c *cSharp) withBases(parts []*classes.Type) (all []*classes.Type, unknownBase tokens.List) {
	const maxBaseClasses = 20
	hasBase := func(t *classes.Type) bool {
		return len(t.Bases) > 0 && !isInterfaceName(readTypeName(t.Bases[0]).simple)
	}
	for depth := 0; len(parts) > 0 && depth <= maxBaseClasses; depth++ {
		all = append(all, parts...)
		i := slices.IndexFunc(parts, hasBase)
		if i < 0 {
			return all, nil
		}
		unknownBase = parts[i].Bases[0]
		parts = c.program.Resolve(readTypeName(unknownBase).dotted, parts[i])
	}
	return all, unknownBase
}

func hasCollectionBase(t *classes.Type) bool {
	return slices.ContainsFunc(t.Bases, func(base tokens.List) bool { return readTypeName(base).isCollection })
}

// enumValues returns the names of an enum's members, in the order of their numbers.
func (c *cSharp) enumValues(enum *classes.Type) *fold.Value {
	values := &fold.Value{Kind: fold.List, At: enum.At}
	numbers, taken := map[*fold.Value]uint64{}, map[uint64]bool{}
	var number uint64
	for _, member := range enum.Members {
		var err error
		if len(member.Value) > 0 {
			number, err = strconv.ParseUint(member.Value.Joined(), 10, 64)
		}
		if err != nil || taken[number] || member.Condition != nil {
			return fold.NewUnknown(cmp.Or(member.Condition.Span(), member.At))
		}
		name := fold.NewText(member.Name, member.At)
		if renamed := member.Annotation("EnumMember"); renamed != nil {
			name = cmp.Or(c.program.Constant(renamed.Arguments.Find(-1, "Value"), enum), name)
		}
		values.Items, numbers[name], taken[number] = append(values.Items, name), number, true
		number++
	}
	slices.SortFunc(values.Items, func(a, b *fold.Value) int { return cmp.Compare(numbers[a], numbers[b]) })
	return values
}

// previewType is the shorter table of 1.0.0-preview.7.
func previewType(name typeName) string {
	switch {
	case name.isCollection:
		return "array"
	case slices.Contains([]string{"string", "int", "int32", "bool", "boolean", "double"}, strings.ToLower(name.simple)):
		return dotNetTypes[name.simple]
	}
	return "object"
}
