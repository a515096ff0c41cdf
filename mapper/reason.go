package mapper

import "xmcplint/mapper/document"

// Code names a kind of reason. It is also the id of the rule that reports it.
type Code string

// Drop reasons.
const (
	DocumentRejected   Code = "document-rejected"
	MissingHandler     Code = "missing-handler"
	UnsupportedMethod  Code = "unsupported-method"
	BodyParameter      Code = "body-parameter"
	NonJSONBody        Code = "non-json-body"
	BodyNotObject      Code = "body-not-object"
	UnsupportedType    Code = "unsupported-type"
	SchemaTooDeep      Code = "schema-too-deep"
	SchemaTooLarge     Code = "schema-too-large"
	ParamBodyCollision Code = "param-body-collision"
	ReservedName       Code = "reserved-name"
	DuplicateName      Code = "duplicate-name"
	RefusedByGateway   Code = "refused-by-gateway"
)

// Doubts. A [Profile] removes a doubt, or makes it a drop reason or a remark with the same code.
const (
	AmbiguousMediaType Code = "ambiguous-media-type"
	ComposedSchema     Code = "composed-schema"
	UntypedSchema      Code = "untyped-schema"
	AmbiguousArgument  Code = "ambiguous-argument"
	AmbiguousName      Code = "ambiguous-name"
	AmbiguousHandler   Code = "ambiguous-handler"
	FragileRef         Code = "fragile-ref"
	RequestBodyRef     Code = "request-body-ref"
	NSwagVersion       Code = "nswag-version"
)

// Remarks.
const (
	IgnoredRequestBody Code = "ignored-request-body"
	LatentCollision    Code = "latent-collision"
	DuplicateKey       Code = "duplicate-key"
	UnquotedRef        Code = "unquoted-ref"
	IgnoredKey         Code = "ignored-key"
	IgnoredByGateway   Code = "ignored-by-gateway"
)

// Effect is what a reason does to a verdict.
type Effect uint8

// The effects.
const (
	// Remark doesn't change the verdict, but the tool is not what its author wrote.
	Remark Effect = iota
	Doubt
	Drop
)

// Reason is one cause of a verdict. Operations share the reasons that they have in
// common, and a reason never changes once its listener is mapped.
type Reason struct {
	Code   Code
	Effect Effect
	// Key tells this reason from an operation's other reasons with the same code. It stays
	// the same when lines move, a count changes or the message is reworded.
	Key string
	// Details say exactly what is wrong. Code that depends on that switches on their type.
	Details Details
	// Cause is the details in words, such as "it has no x-operation-handler". It is only for display.
	Cause string
	// Observed is set where the effect comes from a gateway profile.
	Observed bool
	// LosesArguments is set on an observed remark where the tool lacks arguments that its author wrote.
	LosesArguments bool

	// Place is what to edit, and Related is what else takes part.
	Place
	Related []Place
}

// Details are the facts of one kind of reason. The details_*.go files define them.
type Details interface {
	// Describe returns the reason's [Reason.Key] and [Reason.Cause].
	Describe() (key, cause string)
}

// ComparableDetails lets equal reasons be recognized with ==.
type ComparableDetails interface {
	comparable
	Details
}

// Place is a span, with a label if it needs one.
type Place struct {
	At    document.Span
	Label string
}

// NewReason returns a reason with the key and cause that its details give.
func NewReason[D ComparableDetails](code Code, effect Effect, at document.Span, details D) *Reason {
	key, cause := details.Describe()
	return &Reason{Code: code, Effect: effect, Key: key, Details: details, Cause: cause, Place: Place{At: at}}
}

func drop[D ComparableDetails](code Code, at document.Span, details D) *Reason {
	return NewReason(code, Drop, at, details)
}

func doubt[D ComparableDetails](code Code, at document.Span, details D) *Reason {
	return NewReason(code, Doubt, at, details)
}

func remark[D ComparableDetails](code Code, at document.Span, details D) *Reason {
	return NewReason(code, Remark, at, details)
}

func (r *Reason) labelled(label string) *Reason {
	r.Label = label
	return r
}

func (r *Reason) relatedTo(at document.Span, label string) *Reason {
	r.Related = append(r.Related, Place{at, label})
	return r
}
