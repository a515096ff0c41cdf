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

// Remarks. A duplicate key can also be a drop reason, if it replaces an operation.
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
	// Cause says what is wrong, such as "it has no x-operation-handler". It is only for display.
	Cause string
	// Details is nil, or a comparable value that says exactly what is wrong. Code that depends
	// on that switches on its type. This package's types are in details.go.
	Details any
	// Observed is set where the effect comes from a gateway profile.
	Observed bool
	// LosesArguments is set on an observed remark where the tool lacks arguments that its author wrote.
	LosesArguments bool

	// Place is what to edit, and Related is what else takes part.
	Place
	Related []Place

	// guess is the end of a doubt's Cause that an observation replaces.
	guess string
}

// Place is a span, with a label if it needs one.
type Place struct {
	At    document.Span
	Label string
}

func drop(code Code, at document.Span, key, cause string) *Reason {
	return &Reason{Code: code, Effect: Drop, Key: key, Cause: cause, Place: Place{At: at}}
}

func doubt(code Code, at document.Span, key, cause string) *Reason {
	return &Reason{Code: code, Effect: Doubt, Key: key, Cause: cause, Place: Place{At: at}}
}

func remark(code Code, at document.Span, key, cause string) *Reason {
	return &Reason{Code: code, Effect: Remark, Key: key, Cause: cause, Place: Place{At: at}}
}

func (r *Reason) about(details any) *Reason {
	r.Details = details
	return r
}

// guessing continues the cause with what the gateway may make of it.
func (r *Reason) guessing(guess string) *Reason {
	r.Cause, r.guess = r.Cause+guess, guess
	return r
}

func (r *Reason) labelled(label string) *Reason {
	r.Label = label
	return r
}

func (r *Reason) relatedTo(at document.Span, label string) *Reason {
	r.Related = append(r.Related, Place{at, label})
	return r
}
