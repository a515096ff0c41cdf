package clients

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// SchemaLimit is a kind of schema that some client rejects, wherever it is in the input.
type SchemaLimit struct {
	id         string
	What, Help string
	// Keyword is set where the fault reaches clients only if the gateway copies that keyword.
	Keyword *schema.Keyword
	// MayBeRewritten is set where even a gateway that copies it may write it in an accepted form.
	MayBeRewritten bool
	IsBrokenBy     func(*mapper.Schema) bool
}

// ArrayWithoutItems is rejected by most clients.
var ArrayWithoutItems = &SchemaLimit{
	id: "no-items", What: "the type array, but no items", Help: "add a schema for the items",
	IsBrokenBy: func(s *mapper.Schema) bool { return s.Is("array") && s.Items == nil && served(s, "items") == nil },
}

var (
	anyAllOf = &SchemaLimit{
		id: "all-of", What: "allOf", Help: "write one flat schema",
		IsBrokenBy: func(s *mapper.Schema) bool { return served(s, "allOf") != nil },
	}
	anyAnyOf = &SchemaLimit{
		id: "any-of", What: "anyOf", Help: "choose one type; leave an optional argument out of required instead of allowing null",
		IsBrokenBy: func(s *mapper.Schema) bool { return served(s, "anyOf") != nil },
	}
	anyOneOf = &SchemaLimit{
		id: "one-of", What: "oneOf", Help: "use anyOf, or choose one type",
		IsBrokenBy: func(s *mapper.Schema) bool { return served(s, "oneOf") != nil },
	}
	anyNot = &SchemaLimit{
		id: "not", What: "the keyword not", Help: "explain the rule in the description instead",
		IsBrokenBy: func(s *mapper.Schema) bool { return served(s, "not") != nil },
	}
	// Anthropic's libraries move these three into the description, so they fail only in other clients.
	numericLimit = &SchemaLimit{
		id: "numeric-limit", What: "a minimum, a maximum or multipleOf", Keyword: schema.Minimum, Help: limitHelp,
		IsBrokenBy: hasAny(schema.Minimum, schema.Maximum, schema.ExclusiveMinimum, schema.ExclusiveMaximum, schema.MultipleOf),
	}
	lengthLimit = &SchemaLimit{
		id: "length-limit", What: "minLength or maxLength", Keyword: schema.MaxLength, Help: limitHelp,
		IsBrokenBy: hasAny(schema.MinLength, schema.MaxLength),
	}
	itemLimit = &SchemaLimit{
		id: "item-limit", What: "maxItems, uniqueItems, or a minItems over 1", Keyword: schema.MaxItems, Help: limitHelp,
		IsBrokenBy: func(s *mapper.Schema) bool {
			return hasAny(schema.MaxItems, schema.UniqueItems)(s) ||
				s.Keywords.Has(schema.MinItems) && !slices.Contains([]string{"0", "1"}, s.Keywords.Get(schema.MinItems).Text)
		},
	}
	boundaryPattern = &SchemaLimit{
		id: "boundary", What: "a pattern with a word boundary or a backreference", Keyword: schema.Pattern,
		Help:       `write the pattern without \b, \B and \1, or explain the rule in the description`,
		IsBrokenBy: func(s *mapper.Schema) bool { return boundary.MatchString(s.Keywords.Get(schema.Pattern).Text) },
	}
	conditional = &SchemaLimit{
		id: "conditional", What: "not, if, then, else, dependentRequired or dependentSchemas",
		Help: "explain the rule in the description instead",
		IsBrokenBy: func(s *mapper.Schema) bool {
			has := func(keyword string) bool { return served(s, keyword) != nil }
			return slices.ContainsFunc([]string{"not", "if", "then", "else", "dependentRequired", "dependentSchemas"}, has)
		},
	}
	longEnum = &SchemaLimit{
		id: "long-enum", What: "over 250 enum values that have over 15,000 characters in all", Keyword: schema.Enum,
		Help:       "use fewer or shorter values",
		IsBrokenBy: func(s *mapper.Schema) bool { return s.Enum().Len() > 250 && enumLength(s) > 15_000 },
	}
	otherFormat = &SchemaLimit{
		id: "format", What: "a string format other than " + strings.Join(strictFormats, ", "), Keyword: schema.Format,
		Help: "remove the format, and name it in the description",
		IsBrokenBy: func(s *mapper.Schema) bool {
			return s.Is("string") && s.Keywords.Has(schema.Format) && !slices.Contains(strictFormats, s.Keywords.Get(schema.Format).Text)
		},
	}
	// A client can add additionalProperties: false where it is missing, but can't keep other keys then.
	openObject = &SchemaLimit{
		id: "open-object", What: "additionalProperties other than false", Help: "list every key under properties",
		IsBrokenBy: func(s *mapper.Schema) bool {
			additional := served(s, "additionalProperties")
			return additional != nil && additional.Scalar() != "false"
		},
	}
	booleanExclusiveBound = &SchemaLimit{
		id: "boolean-bound", What: "a boolean exclusiveMinimum or exclusiveMaximum",
		Help:    "use only minimum and maximum, or write the bound as the value of the exclusive keyword",
		Keyword: schema.ExclusiveMinimum, MayBeRewritten: true,
		IsBrokenBy: func(s *mapper.Schema) bool {
			return s.HasBooleanBound || served(s, "exclusiveMinimum").Is(document.Bool) || served(s, "exclusiveMaximum").Is(document.Bool)
		},
	}
	enumOfOtherThanText = &SchemaLimit{
		id: "enum-type", What: "an enum on a type other than string", Keyword: schema.Enum,
		Help:       "use minimum and maximum, or list the values in the description",
		IsBrokenBy: func(s *mapper.Schema) bool { return s.Enum().Len() > 0 && len(s.Types) > 0 && !s.Is("string") },
	}
	typeList = &SchemaLimit{
		id: "type-list", What: "a list of types", Help: "choose one type",
		IsBrokenBy: func(s *mapper.Schema) bool { return len(s.Types) > 1 || served(s, "type").Is(document.List) },
	}
	anyReference = &SchemaLimit{
		id: "ref", What: "a $ref", Help: "copy the target here",
		IsBrokenBy: func(s *mapper.Schema) bool { return served(s, "$ref") != nil },
	}
	numericExclusiveMinimum = &SchemaLimit{
		id: "exclusive-minimum", What: "a numeric exclusiveMinimum", Help: "use minimum", Keyword: schema.ExclusiveMinimum,
		IsBrokenBy: func(s *mapper.Schema) bool { return s.Keywords.Has(schema.ExclusiveMinimum) },
	}
	lookaroundPattern = &SchemaLimit{
		id: "lookaround", What: "a pattern with a lookahead or lookbehind", Keyword: schema.Pattern,
		Help: "write the pattern without (?=, (?!, (?<= and (?<!, or explain the rule in the description",
		IsBrokenBy: func(s *mapper.Schema) bool {
			pattern := s.Keywords.Get(schema.Pattern).Text
			return strings.Contains(pattern, "(?") && lookaround.MatchString(pattern)
		},
	}
)

const limitHelp = "remove it, and state the limit in the description"

func hasAny(keywords ...*schema.Keyword) func(*mapper.Schema) bool {
	return func(s *mapper.Schema) bool { return slices.ContainsFunc(keywords, s.Keywords.Has) }
}

var strictFormats = []string{"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}

func enumLength(s *mapper.Schema) (length int) {
	for value := range s.Enum().Items() {
		length += utf8.RuneCountInString(value.Scalar())
	}
	return length
}

// anyStart skips the escapes and character classes of a pattern.
const anyStart = `(?s)^(?:\\.|\[(?:\\.|[^\]\\])*\]|[^\\\[])*`

var (
	lookaround = regexp.MustCompile(anyStart + `\(\?<?[=!]`)
	boundary   = regexp.MustCompile(anyStart + `\\[bB1-9]`)
)

// served returns a keyword that clients are known to get, although a preview never has it.
func served(s *mapper.Schema, keyword string) *document.Node {
	if !s.Verbatim {
		return nil
	}
	return s.Node.Get(keyword)
}

// InputLimit is a kind of whole input that some client rejects.
type InputLimit struct {
	id         string
	What, Help string
	IsBrokenBy func(*mapper.Schema, Sizes) bool
}

var (
	composedRoot = &InputLimit{
		id: "composed-root", What: "oneOf, allOf or anyOf at the root", Help: "list the arguments under properties",
		IsBrokenBy: func(s *mapper.Schema, _ Sizes) bool {
			return cmp.Or(served(s, "oneOf"), served(s, "allOf"), served(s, "anyOf")) != nil
		},
	}
	manyProperties = &InputLimit{
		id: "properties", What: "over 5000 properties", Help: "give the tool a smaller input",
		IsBrokenBy: func(s *mapper.Schema, sizes Sizes) bool { return sizes.of(s).properties > 5000 },
	}
	manyEnumValues = &InputLimit{
		id: "enum-values", What: "over 1000 enum values", Help: "give the tool a smaller input",
		IsBrokenBy: func(s *mapper.Schema, sizes Sizes) bool { return sizes.of(s).enumValues > 1000 },
	}
	longNames = &InputLimit{
		id: "characters", What: "over 120,000 characters in its names, enum values and const values",
		Help:       "give the tool a smaller input",
		IsBrokenBy: func(s *mapper.Schema, sizes Sizes) bool { return sizes.of(s).characters > 120_000 },
	}
	manyLevels = &InputLimit{
		id: "levels", What: "over 10 levels", Help: "flatten the input",
		IsBrokenBy: func(s *mapper.Schema, sizes Sizes) bool { return sizes.of(s).levels > 10 },
	}
)

// Sizes remembers the totals of schemas that tools share.
type Sizes map[*mapper.Schema]totals

type totals struct{ properties, enumValues, characters, levels int }

func (known Sizes) of(s *mapper.Schema) totals {
	total, found := known[s]
	if found {
		return total
	}
	total = totals{properties: len(s.Properties), enumValues: s.Enum().Len()}
	total.characters = enumLength(s) + utf8.RuneCountInString(served(s, "const").Scalar())
	for _, property := range s.Properties {
		total.characters += utf8.RuneCountInString(property.Name)
	}
	for name := range cmp.Or(served(s, "$defs"), served(s, "definitions")).Members() {
		total.characters += utf8.RuneCountInString(name.Text)
	}
	for child := range s.Children() {
		const ceiling = 1 << 30
		below := known.of(child)
		total.properties = min(total.properties+below.properties, ceiling)
		total.enumValues = min(total.enumValues+below.enumValues, ceiling)
		total.characters = min(total.characters+below.characters, ceiling)
		if !slices.Contains(s.Others, child) { // a branch describes the same value as its schema
			below.levels++
		}
		total.levels = max(total.levels, below.levels)
	}
	known[s] = total
	return total
}
