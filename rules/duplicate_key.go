package rules

import (
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/rules/internal/mistakes"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.DuplicateKey),
	Severity: lint.Warning,
	Basis:    lint.NSwag,
	Summary:  "A key appears twice, and that changes or removes a tool.",
	Doc: `
NSwag accepts equal keys and keeps the last, so a path that is written twice silently replaces the first. If that
removes an opted-in operation, the operation is dropped and the finding is an error. So it is if
a tool loses an argument, a type or a limit.

In JSON, NSwag merges lists and maps such as ´parameters´ and ´properties´. If a parameter is listed twice, it keeps
the first. Duplicate keys that affect no tool are not reported.

## How to fix it

Merge the two entries, or remove one. All the methods of a path go under one key.

´--unsafe-fixes´ merges two paths, and two ´parameters´, ´properties´, ´required´ or ´enum´.`,
	Typos: lint.TyposNearby,
	OnListener: reasons(mapper.DuplicateKey, func(c cause, p *lint.Problem) {
		p.Help = "merge the two, or remove one"
		if c.Details == (mapper.RepeatedParameter{Differs: true}) {
			setLoss(p, mistakes.Arguments)
		}
		repeated, isRepeatedKey := c.Details.(mapper.RepeatedKey)
		if isRepeatedKey && c.Effect == mapper.Drop && strings.HasPrefix(repeated.Kept.Key.Text, "/") {
			p.Fix = autofix.NewCorrection("merge the two", mergePaths(c.doc, repeated))
		}
		if !isRepeatedKey || c.Effect != mapper.Remark || repeated.IsMerged || document.Equal(repeated.Lost.Value, repeated.Kept.Value) {
			return
		}
		path, loss := c.doc.PathTo(c.At.Start), mistakes.LossOf(repeated.Kept.Key.Text)
		if len(path) < 2 {
			return
		}
		parent := path[len(path)-2]
		if parent.Key.Scalar() == "properties" {
			loss = mistakes.Arguments
		} else if slices.Contains([]string{"parameters", "properties", "required", "enum"}, repeated.Kept.Key.Text) {
			p.Fix = autofix.NewCorrection("merge the two", mergeRepeated(c.doc, parent.Value, repeated))
		}
		setLoss(p, loss)
	}),
})

// mergePaths declines if one has parameters, which would then apply to the operations of the other too.
func mergePaths(doc *document.Document, key mapper.RepeatedKey) *edit.Change {
	if key.Lost.Value.Get("parameters") != nil || key.Kept.Value.Get("parameters") != nil {
		return nil
	}
	return mergeRepeated(doc, doc.Root.Get("paths"), key)
}

func mergeRepeated(doc *document.Document, parent *document.Node, key mapper.RepeatedKey) *edit.Change {
	lost, kept := key.Lost.Value, key.Kept.Value
	var fields []edit.Field
	for name, value := range lost.Members() {
		fields = append(fields, edit.Keep(document.Member{Key: name, Value: value}))
	}
	addition := edit.Add(doc, kept, "", fields...)
	if lost.Is(document.List) {
		var items []edit.Tree
		for item := range lost.Items() {
			items = append(items, edit.Existing(item))
		}
		addition = edit.AddItems(doc, kept, items...)
	}
	return edit.Together(doc, addition, edit.Remove(doc, parent, key.Lost))
}
