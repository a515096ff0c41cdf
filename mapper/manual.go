package mapper

import (
	"slices"
	"strings"
	"unicode"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// This file is sections 3 to 5 of the gateway's manual, "Configure Workflows as MCP Tools" V11.4, in the manual's order.
// The manual calls this code HttpListenerToolMapper and DynamicHttpListenerToolProvider. The numbers of the rules are ours,
// one for each bullet of section 4. A function that returns a *Reason returns nil if its rule is met.
//
// The other files read the document as NSwag does and call these functions. They also handle what the manual leaves
// open: each such case is a doubt, which a gateway profile can answer (observed.go).

// Section 3: the annotations.

// The annotations count only on the operation itself, and their keys are exact.
const (
	EnabledKey     = "x-mcp-enabled"
	NameKey        = "x-mcp-name"
	DescriptionKey = "x-mcp-description"
	HandlerKey     = "x-operation-handler"
)

// OptsIn reports whether a value of x-mcp-enabled opts an operation in. The gateway skips all other operations.
// We assume that the letter case of true doesn't matter.
func OptsIn(value *document.Node) bool { return strings.EqualFold(value.Scalar(), "true") }

// An operation needs a handler with a name.
func handlerRule(doc *document.Document, op *Operation) *Reason {
	handler := op.Node.Member(HandlerKey)
	cause := HandlerKey + " has no name"
	switch {
	case handler.Key == nil:
		return drop(MissingHandler, op.At, "", "it has no "+HandlerKey).about(NoHandlerName{})
	case !isBlank(op.Handler.Name):
		return nil
	case !handler.Value.Is(document.Map):
		cause = HandlerKey + " is " + handler.Value.Kind.String() + ", but it must be a map with a name"
	}
	return drop(MissingHandler, doc.MemberSpan(handler), "", cause).about(NoHandlerName{handler})
}

// Without their annotations, the name and the description come from these fields, and else from the method and path.
// We assume the order of summary and description.
var (
	nameFallbacks        = []string{"operationId"}
	descriptionFallbacks = []string{"summary", "description"}
)

// The name is the listener's slug and the operation's own name, joined with an underscore and sanitized (section 5).
func toolName(profile Profile, slug, ownName string) string {
	return profile.Sanitize(slug + "_" + ownName)
}

// Section 4: the input.

// Rule 1: path and query parameters become arguments.
func (in ParameterIn) isArgument() bool { return in == InPath || in == InQuery }

// Rule 1: a path parameter is required, whatever it says.
func isRequired(in ParameterIn, saysRequired bool) bool { return in == InPath || saysRequired }

// JSONMediaType is the only media type that the gateway reads.
const JSONMediaType = "application/json"

// Rule 2: the body must be JSON. It takes the entries of the body's content.
func mediaTypeRule(doc *document.Document, content *document.Node, entries []document.Member) *Reason {
	if jsonEntry(entries).Key != nil {
		return nil
	}
	cause := "the request body is " + mediaTypes(content) + ", and the gateway reads only " + JSONMediaType
	return drop(NonJSONBody, doc.Span(entries[0].Key), "", cause)
}

// Rule 2: the body's schema must be an object with properties. [builder.judgeBodySchema] words the reason.
func isObjectWithProperties(s *Schema) bool {
	return !s.hasOtherTypeThanObject() && s.Properties != nil
}

// Rule 3: a parameter can't have in: body. Form data is no JSON either, so rule 2 applies to it.
func locationRule(p *Parameter, in document.Span) *Reason {
	switch p.In {
	case InBody:
		return drop(BodyParameter, in, p.Name, p.label()+" has in: body, which the gateway doesn't support")
	case InForm:
		return drop(NonJSONBody, in, "form "+p.Name, p.label()+" is form data, and the gateway sends only JSON")
	}
	return nil
}

// Rule 4: only these methods are supported.
var supportedMethods = []string{"GET", "POST", "PUT", "PATCH", "DELETE"}

func methodRule(op *Operation, written string) *Reason {
	if slices.Contains(supportedMethods, op.Origin.Method) {
		return nil
	}
	cause := "the gateway takes only " + wording.Choices(supportedMethods)
	return drop(UnsupportedMethod, op.At, "", cause).about(OtherMethod{written})
}

// MaxDepth is how many levels of objects and arrays an input may have.
const MaxDepth = 8

// Rule 5: the input is at most that deep. We assume that the object which holds the arguments is the first level.
func depthRule(argument Property, limit int) *Reason {
	if 1+argument.Schema.extent.depth <= limit {
		return nil
	}
	return tooDeep(argument, limit)
}

// Rule 5: an object or an array is one level deeper than the deepest schema in it. Any other value is no level.
func depthOf(s *Schema, deepestChild int, countsEmptyLevel bool) int {
	if !s.isLeaf() || (s.Is("object") || s.Is("array")) && countsEmptyLevel {
		return deepestChild + 1
	}
	return 0
}

// Rule 6: a parameter and a property of the body can't have the same name.
func collisionRule(p *Parameter, property Property) *Reason {
	if !p.IsArgument() || p.Name != property.Name {
		return nil
	}
	cause := wording.Quote(p.Name) + " is both a parameter and a body property"
	return drop(ParamBodyCollision, p.At, p.Name, cause).about(ParameterInBodyToo{p.Name, p.In})
}

// Types are those that the gateway supports.
var Types = []string{"string", "integer", "number", "boolean", "array", "object"}

// Rule 7: any other type drops the operation, and so does null alone. [merger.addType] words the reason.
func isSupportedType(name string) bool { return slices.Contains(Types, name) }

// Section 5: names.

// IsReserved reports whether name is that of a tool built into the gateway.
func IsReserved(name string) bool {
	return slices.Contains([]string{"echo", "calculator", "get_time"}, name)
}

// A tool can't have a reserved name.
func reservedNameRule(op *Operation) *Reason {
	if !IsReserved(op.Name) {
		return nil
	}
	return drop(ReservedName, op.NameAt, op.Name, wording.Quote(op.Name)+" is the name of a built-in tool")
}

// Of two operations with the same name, in any listeners, the first keeps it. This returns the index of that one for
// each name, and [FindCollisions] words the reasons. We assume that an operation which is dropped anyway takes no name.
func firstWithEachName(claims []Claim) map[string]int {
	holders := make(map[string]int, len(claims))
	for i, claim := range slices.Backward(claims) {
		if !claim.Dropped || claim.KeepsNameIfDropped {
			holders[claim.Name] = i
		}
	}
	return holders
}

// MaxNameLength is where a tool's name is cut, slug included.
const MaxNameLength = 128

// Sanitize lowercases text, turns each run of other characters than a-z and 0-9
// into one underscore, trims those from the ends, and cuts it to [MaxNameLength].
func Sanitize(text string) string { return Profile{}.Sanitize(text) }

// Sanitize is the function [Sanitize], but it keeps letters and digits outside ASCII if the gateway does.
func (p Profile) Sanitize(text string) string {
	var buffer [MaxNameLength + 2]rune
	name, gap := buffer[:0], false
	for _, r := range text {
		if len(name) >= MaxNameLength {
			break
		}
		isKept := r <= unicode.MaxASCII && isLetterOrDigit(r) || p.NonASCIIName == Reads && isForeignLetterOrDigit(r)
		if !isKept {
			gap = len(name) > 0
			continue
		}
		if gap {
			name, gap = append(name, '_'), false
		}
		name = append(name, unicode.ToLower(r))
	}
	return string(name[:min(len(name), MaxNameLength)])
}
