package validate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// Declarations checks the parameters and schemas of one document.
type Declarations struct {
	swagger2 bool
	options  []openapi3.ValidationOption
	sizes    document.Sizes
	// verdicts are by the JSON handed over: documents repeat the same few keywords.
	verdicts map[string]string
}

// NewDeclarations returns a checker for one document.
func NewDeclarations(dialect schema.Dialect) *Declarations {
	d := &Declarations{swagger2: dialect == schema.Swagger2, verdicts: map[string]string{}}
	d.options = append(d.options, openapi3.DisableSchemaPatternValidation(), openapi3.DisableExamplesValidation(),
		openapi3.DisableSchemaDefaultsValidation())
	if dialect == schema.OpenAPI31 {
		d.options = append(d.options, openapi3.IsOpenAPI31OrLater())
	}
	return d
}

var (
	// These hold other schemas, free text or values, or have rules of their own.
	checkedElsewhere = []string{"type", "description", "properties", "items", "format", "enum", "default", "example",
		"title", "pattern", "nullable", "allOf", "oneOf", "anyOf", "not", "additionalProperties", "discriminator",
		"definitions", "$ref", "<<"}
	schemaKeywords  = commonKeywords()
	parameterFields = []string{"name", "in", "description", "required", "deprecated", "allowEmptyValue", "style",
		"explode", "allowReserved", "schema", "example", "examples", "content"}
	anySchema = openapi3.NewSchema().NewRef()
)

// commonKeywords returns those that every version of OpenAPI has, which a misspelt key is likely to mean.
func commonKeywords() []string {
	names := slices.Clone(checkedElsewhere)
	others := []*schema.Keyword{schema.Required, schema.ReadOnly, schema.WriteOnly, schema.Deprecated}
	for _, k := range slices.Concat(mapper.PreviewKeywords, others) {
		names = append(names, k.Name)
	}
	return names
}

// Larger values are not the result of a typo.
const maxKeywordBytes = 4096

// Schema checks the keywords of one schema, and none below it.
func (d *Declarations) Schema(s *mapper.Schema) []Problem {
	problems := misspeltRequirements(s)
	for key, value := range s.Node.Members() {
		isKnown := func(name string) bool { return document.SameFolded(name, key.Text) }
		if slices.ContainsFunc(checkedElsewhere, isKnown) || strings.HasPrefix(key.Text, "x-") ||
			d.sizes.Of(value).Bytes > maxKeywordBytes {
			continue
		}
		if key.Text == "required" && !value.Is(document.List) {
			continue // NSwag rejects the document
		}
		if fault := d.keyword(key.Text, value); fault != "" {
			subject, help := s.Subject(), "correct or remove it"+hint(key.Text, schemaKeywords)
			message := subject.String() + " is not valid OpenAPI: " + fault
			problems = append(problems, Problem{key, subject.Key() + " " + key.Text, message, help})
		}
	}
	return problems
}

// Comparing every name with every property takes too long on more than this many.
const maxComparedProperties = 200

// misspeltRequirements goes beyond OpenAPI, which lets required name anything.
func misspeltRequirements(s *mapper.Schema) []Problem {
	required := s.Node.Get("required")
	if required.Len() == 0 || len(s.Properties) > maxComparedProperties {
		return nil
	}
	var problems []Problem
	for name := range required.Items() {
		if slices.ContainsFunc(s.Properties, func(p mapper.Property) bool { return p.Name == name.Text }) {
			continue
		}
		var optional []string
		for _, p := range s.Properties {
			if !slices.Contains(s.Required, p.Name) {
				optional = append(optional, p.Name)
			}
		}
		if help := helpForRequirement(name.Scalar(), optional); help != "" {
			message := "required lists " + wording.Quote(name.Text) + ", but there is no property with that name"
			problems = append(problems, Problem{name, "required " + name.Text, message, help})
		}
	}
	return problems
}

// helpForRequirement returns "" if the name is like none of the optional properties.
func helpForRequirement(name string, optional []string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" ,;\uff0c\u3001", r) })
	if len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(optional, word) }) {
		return "give each name its own list item, as in [" + wording.Shorten(strings.Join(words, ", "), 60) + "]"
	}
	if meant := wording.Hint(name, optional); meant != "" {
		return "correct the name" + meant
	}
	return ""
}

func hint(key string, known []string) string {
	if slices.Contains(known, key) {
		return ""
	}
	return wording.Hint(key, known)
}

// keyword hands kin-openapi one keyword at a time, so that each problem has its place.
func (d *Declarations) keyword(name string, value *document.Node) string {
	text := string(append(value.AppendJSON(append(document.AppendQuoted([]byte("{"), name), ':')), '}'))
	// kin-openapi would report a reference as unresolved, so it gets an empty schema instead.
	if strings.Contains(text, `"$ref":`) && value.IsContainer() {
		empty := "{}"
		if value.Is(document.List) {
			empty = "[{}]"
		}
		text = string(document.AppendQuoted([]byte("{"), name)) + ":" + empty + "}"
	}
	message, known := d.verdicts[text]
	if known {
		return message
	}
	var parsed openapi3.Schema
	if err := parsed.UnmarshalJSON([]byte(text)); err != nil {
		message = wording.Quote(name) + " can't be " + wording.Shorten(value.JSON(), 60)
	} else if len(parsed.Extensions) > 0 {
		message = wording.Quote(name) + " is not a schema keyword"
	} else if err := parsed.Validate(context.Background(), d.options...); err != nil {
		message = reasonOf(err)
	}
	d.verdicts[text] = message
	return message
}

// Parameter checks a parameter's own fields. inPath says whether the operation's path has a placeholder for it.
func (d *Declarations) Parameter(p *mapper.Parameter, inPath bool) []Problem {
	var problems []Problem
	report := func(at *document.Node, key, fault, help string) {
		problems = append(problems, Problem{at, p.Name + " " + key, "the parameter " + wording.Quote(p.Name) + " " + fault, help})
	}
	switch {
	case p.In == mapper.InPath && p.Name != "" && !inPath:
		report(p.Node.Folded("name"), "path", "has in: path, but the path has no placeholder for it",
			"add it to the path in braces, or make it a query parameter")
	case p.In == "" && p.Node.Get("$ref") == nil:
		report(p.Node, "in", `has no "in", so it is left out`, "add in: path or in: query")
	}
	if problems != nil || !p.IsArgument() || d.swagger2 {
		return problems
	}
	// The gateway requires every path parameter, whatever it says.
	parameter := openapi3.Parameter{Name: p.Name, In: string(p.In), Required: p.Required, Schema: anySchema}
	for key, value := range p.Node.Members() {
		isKnown := func(name string) bool { return document.SameFolded(name, key.Text) }
		switch {
		case key.Text == "style":
			parameter.Style = value.Scalar()
		case key.Text == "explode":
			parameter.Explode = new(strings.EqualFold(value.Scalar(), "true"))
		case strings.HasPrefix(key.Text, "x-") || key.Text == "<<" || slices.ContainsFunc(parameterFields, isKnown):
		case slices.ContainsFunc(schemaKeywords, isKnown):
			report(key, key.Text, "has "+wording.Quote(key.Text)+" outside its schema", "move it under schema")
		default:
			report(key, key.Text, "has the unknown field "+wording.Quote(key.Text),
				"correct or remove it"+hint(key.Text, parameterFields))
		}
	}
	if parameter.Style != "" && parameter.Style != "deepObject" || parameter.Explode != nil {
		if err := new(parameter).Validate(context.Background(), d.options...); err != nil {
			report(cmp.Or(p.Node.Member("style").Key, p.Node), "style", "is not valid OpenAPI: "+reasonOf(err),
				"remove style and explode, or choose values that a "+string(p.In)+" parameter allows")
		}
	}
	return problems
}
