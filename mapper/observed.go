package mapper

import (
	"strings"

	"xmcplint/mapper/document"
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
	r.Effect, r.Observed, r.Cause = effect, true, strings.TrimSuffix(r.Cause, r.guess)+reaction
	return r
}

func (r *Reason) losingArguments() *Reason {
	r.LosesArguments = true
	return r
}

// featureRemark is about what raises no doubt without a profile. The name tells it from others of its feature.
func featureRemark(at document.Span, feature Feature, name, cause string) *Reason {
	return remark(IgnoredByGateway, at, string(feature)+" "+name, cause).about(feature)
}

func refusal(at document.Span, feature Feature, name, cause string) *Reason {
	reason := featureRemark(at, feature, name, cause)
	reason.Code = RefusedByGateway
	return reason.refused()
}

func omission(at document.Span, feature Feature, name, cause string) *Reason {
	return featureRemark(at, feature, name, cause).ignored().losingArguments()
}
