package nswag

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Fault is one reason why NSwag rejects a whole document.
type Fault struct {
	Kind Kind
	// Key identifies the fault within its document. It stays the same when lines
	// move, list items are inserted or messages are reworded.
	Key string
	// RejectedBy are the releases that reject the document for this reason.
	RejectedBy Releases

	At      document.Span
	Message string
	Help    string
	// Opened is where the construct that a syntax error breaks begins, if known.
	Opened document.Span

	// Member is the value at fault, if there is one. Its Key is nil for a list item, or where the value is itself a key.
	Member document.Member
	// Field is the name that is absent, for [MissingField] and [MissingResponses].
	Field string
	// Wanted is what a reference must point to, where the fault is that NSwag can't follow it.
	// It is [NoComponent] if the target is known to be something else.
	Wanted Component
}

// Component is a kind of object that a reference can point to. Its value is its section under components.
type Component string

// The components. A path item counts as one, although NSwag has no section for it.
const (
	NoComponent   Component = ""
	Schemas       Component = "schemas"
	Parameters    Component = "parameters"
	Headers       Component = "headers"
	Responses     Component = "responses"
	RequestBodies Component = "requestBodies"
	Examples      Component = "examples"
	Links         Component = "links"
	PathItems     Component = "pathItems"
)

// Kind says what is wrong. It is part of [Fault.Key], so its values never change.
type Kind string

// Faults of the text.
const (
	InvalidSyntax         Kind = "syntax"
	SecondDocument        Kind = "second-document"
	InvalidKey            Kind = "invalid-key"
	UnknownTag            Kind = "unknown-tag"
	ControlCharacter      Kind = "control-character"
	UnindentedLine        Kind = "unindented-line"
	SpacesAfterBlockStart Kind = "spaces-after-block-start"
	TabIndentation        Kind = "tab-indentation"
	TooDeep               Kind = "too-deep"
	TooLarge              Kind = "too-large"
)

// Faults of a field.
const (
	WrongValue         Kind = "wrong-value"          // a value of the wrong type that no other kind describes
	RequiredOnProperty Kind = "required-on-property" // required: true or false
	BoundOutOfRange    Kind = "bound-out-of-range"
	NumberSpelling     Kind = "number-spelling"   // in range, but written as 10.0 or 0xFF
	BooleanSpelling    Kind = "boolean-spelling"  // False, where only false is read
	MisplacedKeyword   Kind = "misplaced-keyword" // additionalProperties among the properties
	BooleanSchema      Kind = "boolean-schema"
	MissingField       Kind = "missing-field"
	MissingResponses   Kind = "missing-responses"
	StrayExtension     Kind = "stray-extension"
	StrayKey           Kind = "stray-key"
	StrayReference     Kind = "stray-reference" // a $ref where NSwag follows none
	CommentInPathItem  Kind = "comment-in-path-item"
	DuplicateMethod    Kind = "duplicate-method"
)

// Faults of a reference.
const (
	ExternalReference    Kind = "external-reference"
	MalformedReference   Kind = "malformed-reference"
	BareMappingName      Kind = "bare-mapping-name"
	DanglingReference    Kind = "dangling-reference"
	UnreachableReference Kind = "unreachable-reference" // the target exists, but not in NSwag's classes
	ChainedReference     Kind = "chained-reference"
	WrongTarget          Kind = "wrong-target"
)

// concernsWholeDocument reports whether a document has the fault only once, wherever it shows.
func (k Kind) concernsWholeDocument() bool {
	return k == SecondDocument || k == TooDeep || k == TooLarge || k == Kind(DeepJSON)
}

// finish puts faults in text order, removes repetitions and sets the keys.
func finish(doc *document.Document, faults []Fault) []Fault {
	slices.SortStableFunc(faults, func(a, b Fault) int { return cmp.Compare(a.At.Start, b.At.Start) })
	// An anchor's fault is found again through its aliases.
	faults = slices.CompactFunc(faults, func(a, b Fault) bool { return a.At == b.At && a.Kind == b.Kind && a.Field == b.Field })
	keys := keyMaker{doc: doc, used: map[string]int{}}
	for i := range faults {
		faults[i].Key = keys.next(faults[i])
	}
	return faults
}

type keyMaker struct {
	doc   *document.Document
	index document.Index
	used  map[string]int
}

// Longer names are cut, so that many faults below one huge key don't each copy it.
const maxKeyPart = 200

func (k *keyMaker) next(fault Fault) string {
	parts := []string{string(fault.Kind)}
	if !fault.Kind.concernsWholeDocument() {
		for _, step := range k.doc.PathTo(fault.At.Start) {
			parts = append(parts, wording.Shorten(k.nameOf(step), maxKeyPart))
		}
	}
	if fault.Field != "" {
		parts = append(parts, fault.Field)
	}
	key := strings.Join(parts, " ")
	k.used[key]++
	if count := k.used[key]; count > 1 {
		return key + " #" + strconv.Itoa(count)
	}
	return key
}

// nameOf names a list item by its content, since its index changes when another is inserted.
func (k *keyMaker) nameOf(step document.Step) string {
	if step.Key != nil {
		return step.Key.Text
	}
	for _, field := range []string{"$ref", "name", "url", "title"} {
		if name := k.index.Member(step.Value, field).Value; name.IsScalar() {
			return "[" + name.Text + "]"
		}
	}
	return "[" + step.Value.Scalar() + "]"
}
