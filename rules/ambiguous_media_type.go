package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.AmbiguousMediaType),
	Severity: lint.Warning,
	Basis:    lint.Assumed,
	Summary:  "The request body is application/json, but not only or not exactly.",
	Doc: `
The manual says that only ´application/json´ is read, and also that any other content type makes an operation
unusable. It doesn't say what happens when a body has both, or has ´application/json; charset=utf-8´.

## How to fix it

Write the media type exactly as ´application/json´, and remove the others.

´--unsafe-fixes´ keeps only ´application/json´, without a suffix. Other HTTP callers of this operation lose the other
media types. A body that is a ´$ref´ is copied into the operation first, so other operations keep theirs. There
is no fix if the body has only variants, such as ´; version=1´ and ´; version=2´, and their schemas differ.` + calibrateHint,
	HasRepairs: true,
	OnListener: repairs(mapper.AmbiguousMediaType, func(r repairable, p *lint.Problem) {
		switch details := r.Details.(type) {
		case mapper.InexactMediaType:
			p.Help = "write the media type exactly as application/json"
			offerOnlyJSON(r, details.JSON, "write application/json", p)
		case mapper.SeveralMediaTypes:
			p.Help = "keep only application/json; other HTTP callers of this operation lose the other media types"
			offerOnlyJSON(r, details.JSON, "keep only application/json, for all callers", p)
		}
	}),
})

func offerOnlyJSON(r repairable, entry document.Member, title string, p *lint.Problem) {
	var changes []*edit.Change
	for _, op := range r.affected() {
		if bodyNeedsRedesign(op) {
			return
		}
		change, obstacle := r.KeepOnlyJSON(op.Node.Get("requestBody"), entry)
		if obstacle != nil {
			offer(p, title, nil, obstacle)
			return
		}
		changes = append(changes, change)
	}
	offerForAllCallers(p, title, edit.All(changes...), nil)
}
