// Package validate asks kin-openapi whether declarations are valid OpenAPI, and
// whether values fit schemas. It hands over only small, bounded pieces, and no
// pattern: those are .NET's, which Go's regexp would misjudge.
package validate

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// Problem is something invalid, and the node that it is about.
type Problem struct {
	At *document.Node
	// Key is stable, as a finding's must be.
	Key, Message, Help string
	// AllowsNoValue is set for an enum of which no value fits the schema.
	AllowsNoValue bool
}

// Values returns the problem with a schema's default, and with the first enum value that has one.
func Values(s *mapper.Schema) []Problem {
	// The mapper itself reports values that the gateway turns into text.
	if !s.Keywords.Has(schema.Default) && s.Enum().Len() == 0 || s.HasTextValues {
		return nil
	}
	fallback, enum := s.Default(), slices.Collect(s.Enum().Items())
	var problems []Problem
	report := func(value *document.Node, kind, fault, help string) {
		subject, what := s.Subject(), "enum value"
		if fallback != nil && fallback.Offset() == value.Offset() {
			what = "default"
		}
		message := "the " + what + " " + wording.Shorten(value.JSON(), 60) + " of " + subject.String() + " " + fault
		problems = append(problems, Problem{At: value, Key: kind + " " + subject.Key(), Message: message, Help: help})
	}
	if len(s.Unquoted) > 0 {
		report(s.Unquoted[0], "unquoted", "is "+s.Unquoted[0].Kind.String()+", not a string", "put the value in quotes")
	}
	matches := func(converted *openapi3.Schema, value *document.Node, kind string) bool {
		err := converted.VisitJSON(decode(value))
		if err != nil {
			report(value, kind, "doesn't match its schema: "+reasonOf(err), "correct the value or the schema")
		}
		return err == nil
	}
	converted := converter{}.own(s)
	if fallback.IsContainer() {
		converted = converter{}.whole(s)
	}
	// Values that only have quotes too many are reported as a mistake, with a fix.
	isQuoted := func(value *document.Node) bool { return isNumberAsText(value) && !s.Is("string") && len(s.Types) > 0 }
	if !slices.ContainsFunc(enum, func(value *document.Node) bool { return !isQuoted(value) }) {
		enum = nil
	}
	if fallback != nil && !isQuoted(fallback) {
		matches(converted, fallback, "default")
	}
	converted.Enum = nil // or each value would be compared with all the others
	// An array with an enum of other values is reported as a keyword on the wrong type.
	for _, value := range enum {
		if (!s.Is("array") || value.Is(document.List)) && !matches(converted, value, "enum") {
			fits := func(value *document.Node) bool { return converted.VisitJSON(decode(value)) == nil }
			problems[len(problems)-1].AllowsNoValue = !slices.ContainsFunc(enum, fits)
			break
		}
	}
	if repeated := firstRepeated(enum); repeated != nil {
		report(repeated, "repeated", "is listed twice", "remove one of the two")
	}
	return problems
}

// isNumberAsText holds for "1" and "true".
func isNumberAsText(value *document.Node) bool {
	_, isNumber := document.CanonicalNumber(value.Scalar())
	return value.Is(document.String) && (isNumber || value.Text == "true" || value.Text == "false")
}

func firstRepeated(values []*document.Node) *document.Node {
	seen := make(map[string]bool, len(values))
	for _, value := range values {
		key := value.JSON()
		if seen[key] {
			return value
		}
		seen[key] = true
	}
	return nil
}

// Arguments returns why the JSON arguments of a call don't fit a tool's input, or nil.
func Arguments(input *mapper.Schema, arguments *document.Node) error {
	var reasons []string
	names := make([]string, len(input.Properties))
	for i, p := range input.Properties {
		names[i] = p.Name
	}
	takesOnlyListed := isClosed(input) || input.Node.Get(schema.AdditionalProperties.Name) == nil
	for key := range arguments.Members() {
		if takesOnlyListed && !slices.Contains(names, key.Text) {
			reasons = append(reasons, "it has no argument "+wording.Quote(key.Text)+wording.Hint(key.Text, names))
		}
	}
	converted := converter{}.whole(input)
	converted.AdditionalProperties.Has = nil // those have been reported, with a hint
	var all openapi3.MultiError
	if err := converted.VisitJSON(decode(arguments), openapi3.MultiErrors()); err != nil && !errors.As(err, &all) {
		all = openapi3.MultiError{err}
	}
	for _, err := range all {
		reasons = append(reasons, reasonOf(err))
	}
	if len(reasons) == 0 {
		return nil
	}
	return errors.New(strings.Join(reasons, "; "))
}

// reasonOf leaves out the dump of schema and value that kin-openapi's message ends with.
func reasonOf(err error) string {
	mismatch, isMismatch := errors.AsType[*openapi3.SchemaError](err)
	if !isMismatch {
		return err.Error()
	}
	reason := wording.Shorten(mismatch.Reason, 160)
	if path := mismatch.JSONPointer(); len(path) > 0 && mismatch.SchemaField != "required" {
		return strings.Join(path, ".") + ": " + reason
	}
	return reason
}

func decode(n *document.Node) any {
	if n.Kind == document.String {
		return n.Text
	}
	var value any
	_ = json.Unmarshal(n.AppendJSON(nil), &value) // a number past float64 stays nil
	return value
}
