package mapper

import (
	"fmt"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Details of the reasons that are about an operation's parameters and request body.

// ParameterInBody is a Swagger 2 body parameter.
type ParameterInBody struct{ Name string }

// Describe implements [Details].
func (d ParameterInBody) Describe() (key, cause string) {
	return d.Name, "the parameter " + wording.Quote(d.Name) + " has in: body, which the gateway doesn't support"
}

// FormParameter is a Swagger 2 formData parameter.
type FormParameter struct{ Name string }

// Describe implements [Details].
func (d FormParameter) Describe() (key, cause string) {
	return "form " + d.Name, "the parameter " + wording.Quote(d.Name) + " is form data, and the gateway sends only JSON"
}

// NamelessParameter is a path or query parameter without a name.
type NamelessParameter struct{ In ParameterIn }

// Describe implements [Details].
func (d NamelessParameter) Describe() (key, cause string) {
	return "nameless", "a " + string(d.In) + " parameter has no name"
}

// ParameterWithoutSchema is an argument with neither a schema nor a type.
type ParameterWithoutSchema struct {
	Parameter *Parameter
	// Content is the member that the parameter has in place of a schema, if it has one.
	Content document.Member
}

// Describe implements [Details].
func (d ParameterWithoutSchema) Describe() (key, cause string) {
	key = "no schema " + d.Parameter.Name
	if d.Content.Key != nil {
		return key, d.fact() + ", and NSwag ignores content"
	}
	return key, d.fact()
}

func (d ParameterWithoutSchema) fact() string {
	subject := "the parameter " + wording.Quote(d.Parameter.Name)
	if d.Content.Key != nil {
		return subject + " has content instead of a schema"
	}
	return subject + " has no schema"
}

// ParameterInPathAndQuery is one name in both places.
type ParameterInPathAndQuery struct{ Name string }

// Describe implements [Details].
func (d ParameterInPathAndQuery) Describe() (key, cause string) {
	return "path and query " + d.Name, wording.Quote(d.Name) + " is both a path and a query parameter"
}

// NamesDifferInCase are two arguments whose names are equal but for letter case.
type NamesDifferInCase struct{ First, Second string }

// Describe implements [Details].
func (d NamesDifferInCase) Describe() (key, cause string) {
	key = "case " + min(d.First, d.Second) + " " + max(d.First, d.Second)
	return key, wording.Quote(d.First) + " and " + wording.Quote(d.Second) + " differ only in letter case"
}

// ParameterInBodyToo is a parameter with the name of a top-level body property.
type ParameterInBodyToo struct {
	Name string
	In   ParameterIn
}

// Describe implements [Details].
func (d ParameterInBodyToo) Describe() (key, cause string) {
	kind := "parameter"
	if !d.In.isArgument() {
		kind = string(d.In)
	}
	return d.Name, wording.Quote(d.Name) + " is both a " + kind + " and a body property"
}

// BodyInSwagger2 is a requestBody in a document that NSwag reads as Swagger 2.
type BodyInSwagger2 struct{}

// Describe implements [Details].
func (BodyInSwagger2) Describe() (key, cause string) {
	return "", "NSwag reads this document as Swagger 2, which has no requestBody"
}

// ReferencedBody is an operation's requestBody that is a $ref, and the map that it points to.
type ReferencedBody struct {
	RequestBody document.Member
	Target      *document.Node
}

// Describe implements [Details].
func (d ReferencedBody) Describe() (key, cause string) {
	return "", d.fact() + ", which NSwag before 14.2 can't read, and later versions read only if the gateway asks for it"
}

func (ReferencedBody) fact() string { return "requestBody is a $ref" }

// NoJSONMediaType has the content of a body that is never JSON.
type NoJSONMediaType struct{ Content *document.Node }

// Describe implements [Details].
func (d NoJSONMediaType) Describe() (key, cause string) {
	return "", "the request body is " + mediaTypes(d.Content) + ", and the gateway reads only " + JSONMediaType
}

// SeveralMediaTypes has the content of a body, and the entry that is JSON.
type SeveralMediaTypes struct {
	Content *document.Node
	JSON    document.Member
}

// Describe implements [Details].
func (d SeveralMediaTypes) Describe() (key, cause string) {
	return "several", d.fact() + ", and the gateway may allow only " + JSONMediaType
}

func (d SeveralMediaTypes) fact() string {
	return "the request body has several media types (" + mediaTypes(d.Content) + ")"
}

// InexactMediaType is JSON in another letter case, or with parameters.
type InexactMediaType struct{ JSON document.Member }

// Describe implements [Details].
func (d InexactMediaType) Describe() (key, cause string) {
	return "inexact", d.fact() + ", and the gateway may look for exactly " + JSONMediaType
}

func (d InexactMediaType) fact() string {
	return "the request body is " + wording.Quote(d.JSON.Key.Text)
}

func mediaTypes(content *document.Node) string {
	var names []string
	for key := range content.Members() {
		names = append(names, key.Text)
	}
	return wording.ListOf(names, wording.Quote)
}

// EmptyBody is a request body without a schema. Lacks is the key that is missing.
type EmptyBody struct{ Lacks string }

// Describe implements [Details].
func (d EmptyBody) Describe() (key, cause string) { return "", "the request body has no " + d.Lacks }

// BodyOfOtherType is a body whose schema is not an object.
type BodyOfOtherType struct{ Schema *Schema }

// Describe implements [Details].
func (d BodyOfOtherType) Describe() (key, cause string) {
	return "", "the request body has the type " + wording.Choices(d.Schema.Types) +
		", but it must be an object with properties"
}

// BodyWithoutProperties is a body with nothing to make arguments from.
type BodyWithoutProperties struct {
	Schema *Schema
	// Alternatives is its oneOf or anyOf, if it has one.
	Alternatives document.Member
}

// Describe implements [Details].
func (d BodyWithoutProperties) Describe() (key, cause string) {
	if d.Alternatives.Key != nil {
		return "", "the request body uses " + d.Alternatives.Key.Text + " and has no properties of its own"
	}
	return "", "the request body has no properties"
}

// DeepArgument is an argument that is nested too deeply.
type DeepArgument struct {
	Name string
	// Path leads from the argument to the first level past the limit, as in "a.b[].c".
	Path         string
	Depth, Limit int
}

// Describe implements [Details].
func (d DeepArgument) Describe() (key, cause string) {
	return "deep " + d.Name, fmt.Sprintf("the input is %d levels deep through %s, and the gateway allows %d",
		d.Depth, wording.Quote(d.Path), d.Limit)
}

// TooManySchemas is an input past [MaxSchemas].
type TooManySchemas struct{}

// Describe implements [Details].
func (TooManySchemas) Describe() (key, cause string) {
	return "", "the input has over 100,000 schemas once its references are expanded"
}

// TooManyBytes is an input whose text is past the limit.
type TooManyBytes struct{}

// Describe implements [Details].
func (TooManyBytes) Describe() (key, cause string) {
	return "", fmt.Sprintf("the input is over %d MiB once its references are expanded", maxSchemaBytes>>20)
}
