package contract

import (
	"slices"

	"xmcplint/mapper"
)

// IsParserDoubt reports whether a doubt comes from what NSwag was seen to do, and not from a gap in the manual.
// A live tool that gains one is lost or changed on some gateways.
func IsParserDoubt(code mapper.Code) bool {
	codes := []mapper.Code{mapper.NSwagVersion, mapper.FragileRef, mapper.RequestBodyRef, mapper.AmbiguousHandler}
	return slices.Contains(codes, code)
}

func (d *differ) compareDoubts(old, current *mapper.Tool) {
	if old.Origin.Kind == mapper.Function && current.SourceDigest != "" && current.SourceDigest != old.SourceDigest {
		// Before format 3, an import inside try was taken to succeed, and the first snapshots have other digests.
		isInTry := slices.ContainsFunc(current.Reasons, func(r *mapper.Reason) bool {
			return r.At.Source != nil && r.At.Source.Text[r.At.Start:r.At.End] == "try"
		})
		isKnown := d.base.sourceOf[old].settings != nil && (d.base.format != 2 || !isInTry)
		d.addChange(Change{Kind: BecameUncertain, Tool: old.Name, Breaking: isKnown,
			Message: "it may no longer be registered: " + causes(current, mapper.Doubt)})
		return
	}
	// A server's list has no doubts, and a snapshot of format 1 lacks some, so these may not be new.
	_, knowsOldDoubts := d.base.calls[old]
	var fromParser, others []*mapper.Reason
	for _, reason := range current.Reasons {
		switch {
		case reason.Effect != mapper.Doubt || d.base.hadDoubt(old, reason):
		case knowsOldDoubts && IsParserDoubt(reason.Code):
			fromParser = append(fromParser, reason)
		default:
			others = append(others, reason)
		}
	}
	if len(fromParser) > 0 {
		d.addBreaking(old, BecameUncertain, "the gateway may now drop or change it: "+causesOf(fromParser))
	}
	if len(others) > 0 {
		d.add(old, BecameUncertain, "it is now uncertain: "+causesOf(others))
	}
}

// hadDoubt compares codes, since a gateway that reads one such place reads them all. But a
// limitation of NSwag is new if it affects a version that no old one did.
func (l *List) hadDoubt(tool *mapper.Tool, doubt *mapper.Reason) bool {
	if slices.Contains(l.savedDoubts[tool], doubt.Code) {
		return true
	}
	rejection, isRejection := doubt.Details.(mapper.RejectedBySomeVersions)
	if !isRejection {
		return slices.Contains(tool.CodesOf(mapper.Doubt), doubt.Code)
	}
	newlyRejectedBy := rejection.Fault.RejectedBy
	for _, reason := range tool.Reasons {
		if old, wasRejection := reason.Details.(mapper.RejectedBySomeVersions); wasRejection {
			newlyRejectedBy &^= old.Fault.RejectedBy
		}
	}
	return newlyRejectedBy == 0
}
