package mapper

import (
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// This file turns a profile's answers into reasons. A doubt keeps its code and details when it is
// answered, so that its help and its fix still apply.

// answered settles a doubt. It returns nil if the gateway accepts what the doubt is about.
func (r *Reason) answered(answer Handling) *Reason {
	switch answer {
	case NotObserved:
		return r
	case Refuses:
		return r.refused()
	default:
		return nil
	}
}

// refused makes r a drop reason that was observed.
func (r *Reason) refused() *Reason { return r.observed(Drop, ", which the gateway doesn't accept") }

// ignored makes r a remark that the gateway was seen to skip what it is about.
func (r *Reason) ignored() *Reason { return r.observed(Remark, ", which the gateway ignores") }

// observed words r as its fact, followed by the gateway's reaction.
func (r *Reason) observed(effect Effect, reaction string) *Reason {
	if details, hasGuess := r.Details.(interface{ fact() string }); hasGuess {
		r.Cause = details.fact()
	}
	r.Effect, r.Observed, r.Cause = effect, true, r.Cause+reaction
	return r
}

func (r *Reason) losingArguments() *Reason {
	r.LosesArguments = true
	return r
}

// refusal and omission are for what raises no doubt without a profile.
func refusal(at document.Span, details Feature) *Reason {
	return drop(RefusedByGateway, at, details).refused()
}

func omission(at document.Span, details Feature) *Reason {
	return remark(IgnoredByGateway, at, details).ignored().losingArguments()
}

// Feature is a part of an operation that we assume to work, unless a profile says otherwise.
type Feature struct {
	Kind FeatureKind
	// Name is the value, parameter or method that it is about, and Subject the schema.
	Name    string
	Subject Subject
}

// FeatureKind is the kind of a [Feature].
type FeatureKind string

// The kinds of feature. Their values are part of a reason's key.
const (
	CapitalizedOptIn  FeatureKind = "opt-in"
	HeaderParameter   FeatureKind = "header"
	CookieParameter   FeatureKind = "cookie"
	PathItemParameter FeatureKind = "path-item"
	BodyOnMethod      FeatureKind = "body"
	TypeWithNull      FeatureKind = "null"
	FreeFormObject    FeatureKind = "free-form"
	NonTextEnum       FeatureKind = "enum"
)

// Describe implements [Details].
func (d Feature) Describe() (key, cause string) {
	key, name := string(d.Kind)+" "+d.Name+d.Subject.Key(), wording.Quote(d.Name)
	switch d.Kind {
	case CapitalizedOptIn:
		cause = EnabledKey + " is written as " + name
	case HeaderParameter:
		cause = name + " is a header parameter"
	case CookieParameter:
		cause = name + " is a cookie parameter"
	case PathItemParameter:
		cause = name + " is a parameter of the path item"
	case BodyOnMethod:
		cause = "it has a request body on " + d.Name
	case TypeWithNull:
		cause = d.Subject.String() + " has null in its list of types"
	case FreeFormObject:
		cause = d.Subject.String() + " is an object without properties"
	case NonTextEnum:
		cause = d.Subject.String() + " has an enum of numbers or booleans"
	}
	return key, cause
}
