package nswag

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// This file classifies and explains the walker's faults. It decides none of them.

// Methods are the HTTP methods that OpenAPI 3.1 has.
var Methods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace"}

// IsMethod reports whether key is one of [Methods], in any letter case.
func IsMethod(key string) bool { return slices.Contains(Methods, strings.ToLower(key)) }

func (w *walker) fault(kind Kind, at document.Member, message, help string) {
	w.faults = append(w.faults, Fault{
		Kind: kind, RejectedBy: w.readBy, At: w.spanOf(at), Member: at, Message: message, Help: help,
	})
}

func (w *walker) spanOf(at document.Member) document.Span {
	if at.Key == nil {
		return w.Document.Span(at.Value)
	}
	return w.Document.MemberSpan(at)
}

func (w *walker) mismatch(at document.Member, t *fieldType) {
	place, found := "here", at.Value.Kind.String()
	if at.Key != nil {
		place = "for " + wording.Quote(at.Key.Text)
	}
	if at.Value.IsScalar() {
		found = wording.Quote(at.Value.Text)
	}
	kind, help := w.diagnose(at, t)
	w.fault(kind, at, fmt.Sprintf("NSwag needs %s %s, not %s", t.expectation(), place, found), help)
}

func (t *fieldType) expectation() string {
	switch t.form {
	case formBoolean:
		return "true or false"
	case formInt32:
		return "a whole number up to 2147483647"
	case formDecimal:
		return "a number between -7.9e28 and 7.9e28"
	case formExclusiveBound:
		return "true, false or a number in plain digits between -7.9e28 and 7.9e28"
	case formChoice:
		return wording.Choices(t.choices)
	case formList:
		return "a list"
	case formDictionary:
		return "a map"
	case formObject, formPathItem, formSchemaOrList:
		if noun := t.class.noun; strings.HasPrefix(noun, "a ") || strings.HasPrefix(noun, "an ") {
			return noun + " (a map)"
		}
		return "a map"
	case formSchemaOrBoolean:
		return "a schema, true or false"
	case formDiscriminator:
		return "a name or a map"
	default:
		return "text"
	}
}

// diagnose returns the kind of a value that doesn't fit its type, and how to fix it.
func (w *walker) diagnose(at document.Member, t *fieldType) (Kind, string) {
	key, isBoolean := at.Key.Scalar(), isBooleanText(at.Value.Scalar())
	isNumeric := t.form == formInt32 || t.form == formDecimal || t.form == formExclusiveBound
	switch {
	case at.Value.Kind == document.Null:
		return WrongValue, "give it a value or remove it; if the lines below belong to it, move them inside it"
	case isBoolean && t == texts && document.SameFolded(key, "required"):
		return w.diagnoseRequiredFlag(at)
	case isBoolean && (t.form == formSchemaOrBoolean || t.form == formExclusiveBound):
		return BooleanSpelling, "write it in lower case"
	case t.class == property && key == "required":
		return WrongValue, `move "required" out of "properties", to the same level as "properties"`
	case isBoolean && t.class == property && key == "additionalProperties":
		return MisplacedKeyword, `move it out of "properties", to the same level as "properties"`
	case isBoolean && t.isSchema():
		return BooleanSchema, "NSwag doesn't support boolean schemas: write {} for true, or {not: {}} for false"
	case isNumeric && at.Value.IsScalar():
		return diagnoseNumber(at, t)
	}
	return WrongValue, wrongValueHelp(at, t)
}

func (t *fieldType) isSchema() bool { return t.class == schema || t.class == property }

func diagnoseNumber(at document.Member, t *fieldType) (Kind, string) {
	digits, isNumber := PlainDigits(at.Value.Text)
	key := strings.ToLower(at.Key.Scalar())
	isBound := strings.Contains(key, "min") || strings.Contains(key, "max")
	switch fits := isInt32(digits) || t.form != formInt32 && isDecimal(digits, false); {
	case isNumber && fits:
		return NumberSpelling, "write it as " + digits
	case isNumber && isBound && !strings.Contains(digits, "."):
		return BoundOutOfRange, "remove the bound, or use one in that range; such a value is usually only the limit of a type"
	}
	return WrongValue, "write " + t.expectation() + ", or remove it"
}

func wrongValueHelp(at document.Member, t *fieldType) string {
	value := at.Value
	switch {
	case t.isSchema() && at.Key.Scalar() == "$ref":
		return `put the $ref on the schema itself, instead of "properties"`
	case t.isSchema() && value.IsScalar():
		return "write a schema, such as {type: string}; if this key belongs to the schema above, move it there"
	case t.form == formChoice && wording.Closest(value.Scalar(), t.choices) != "":
		return "write " + wording.Closest(value.Scalar(), t.choices)
	case t.form == formList && value.IsScalar():
		return fmt.Sprintf("write it as a list: [%s]", wording.Shorten(value.Text, 40))
	case t == jsonArray && strings.Contains(strings.ToLower(at.Key.Scalar()), "descriptions"):
		return "write a list with only the texts, in the order of enum"
	case t.form == formList:
		return `start each entry with "- ", or put the entries in [ ]`
	case t.form == formText || t.form == formReference || t.form == formMappingTarget:
		return "put the text in quotes, or move the entries below it to another level"
	case t.class == nil && t.form != formDictionary:
		return "write " + t.expectation()
	case value.Kind == document.List:
		return `write "key: value" entries instead of the list`
	default:
		return `write "key: value" entries here; if this key belongs elsewhere, move it there`
	}
}

func (w *walker) diagnoseRequiredFlag(at document.Member) (Kind, string) {
	path := w.Document.PathTo(at.Key.Offset())
	if len(path) < 3 || path[len(path)-3].Key.Scalar() != "properties" {
		return WrongValue, "in a schema, required is a list of property names: move `required: " + at.Value.Text +
			"` up to the parameter or request body, or remove it"
	}
	if !True(at.Value) {
		return RequiredOnProperty, "remove it: a property is optional unless its parent lists it"
	}
	name := path[len(path)-2].Key.Scalar()
	return RequiredOnProperty, fmt.Sprintf("move `required: true` to the parent as `required: [%s]`", name)
}

// BundleHelp is the advice for a reference to another file.
const BundleHelp = "copy the target into the document, " +
	"or run xmcplint bundle FILE -o OUT, deploy OUT and set bundle: true on the listener in .xmcplint.yaml"

const (
	mergeKeyHelp       = "NSwag doesn't support << merge keys: copy the entries here"
	strayReferenceHelp = "NSwag doesn't follow a $ref here: replace it with a copy of its target"
)

func (w *walker) missing(at document.Member, c *class, f *field) {
	kind, help := MissingField, "add "+f.name
	switch {
	case at.Value.Get("$ref") != nil:
		kind, help = StrayReference, strayReferenceHelp
	case at.Value.Get("<<") != nil:
		help = mergeKeyHelp
	case c == operation:
		kind, help = MissingResponses, `add responses: {"200": {description: OK}}`
	}
	w.fault(kind, at, fmt.Sprintf("NSwag needs %q in %s", f.name, c.noun), help)
	w.faults[len(w.faults)-1].Field = f.name
}

// blameStrayKey replaces the faults from index first on, when the real mistake is
// that the key doesn't belong here and so is read as something that it isn't.
func (w *walker) blameStrayKey(at document.Member, readAs *fieldType, first int) {
	if !rejects(w.faults[first:]) {
		return
	}
	kind, help := StrayKey, ""
	switch key := at.Key.Text; {
	case readAs.class == nil || readAs.class.root() == schema:
		return
	case key == "<<":
		help = mergeKeyHelp
	case key == "$ref":
		kind, help = StrayReference, strayReferenceHelp
	case IsExtension(key):
		kind, help = StrayExtension, "NSwag doesn't allow an extension here: move it to an operation, a path item or the root"
	case readAs.class == operation && !IsMethod(key):
		help = "a path item can have only methods, summary, description, parameters, servers and x- keys: move this key, or remove it"
	case readAs.class == pathItem && w.section == "paths" && !strings.ContainsAny(key, "/{") && !hasMethod(at.Value):
		help = `every key directly under "paths" must be a path, such as /orders: move this one to the level where it belongs`
	default:
		return
	}
	w.faults = w.faults[:first]
	message := fmt.Sprintf("NSwag tries to read %s as %s, and fails", wording.Quote(at.Key.Text), readAs.class.noun)
	w.fault(kind, at, message, help)
}

// rejects reports whether any of the faults applies to the newest release.
func rejects(faults []Fault) bool {
	return slices.ContainsFunc(faults, func(f Fault) bool { return f.RejectedBy.Overlaps(Newest) })
}

func hasMethod(n *document.Node) bool {
	return slices.ContainsFunc(Methods, func(method string) bool { return n.Get(method) != nil })
}
