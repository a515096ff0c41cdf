package rules

import (
	"sync"

	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/rules/internal/nearmiss"
)

// pinner writes the value that an operation falls back on into the annotation that it lacks.
type pinner struct {
	doc        *document.Document
	annotation string
	merges     nearmiss.Merges
	// unpinnable returns the operations whose author put the annotation on the wrong level,
	// and those that several paths share through a $ref.
	unpinnable func() map[*document.Node]bool
}

func newPinner(l *mapper.MappedListener, annotation string) pinner {
	return pinner{l.Document, annotation, nearmiss.Merges{}, sync.OnceValue(func() map[*document.Node]bool {
		unpinnable := map[*document.Node]bool{}
		for _, op := range l.Operations {
			_, isRepeat := unpinnable[op.Node]
			unpinnable[op.Node] = isRepeat
		}
		for _, stray := range nearmiss.Strays(l, annotation) {
			if len(stray.Meant) == 1 {
				unpinnable[stray.Meant[0].Node] = true
			}
		}
		return unpinnable
	})}
}

// pin declines if the author has tried to set the annotation: then the value to keep is theirs.
func (p pinner) pin(op *mapper.Operation, value string) *edit.Change {
	if op.Node.Shared() || p.unpinnable()[op.Node] ||
		nearmiss.Misspelling(op.Node, p.annotation).Key != nil || p.merges.Member(op.Node, p.annotation).Key != nil {
		return nil
	}
	if blank := op.Node.Member(p.annotation); blank.Key != nil {
		return edit.Set(p.doc, blank, edit.String(value))
	}
	after := mapper.EnabledKey
	if op.NameFrom == mapper.NameKey {
		after = mapper.NameKey
	}
	return edit.Add(p.doc, op.Node, after, edit.Field{Key: p.annotation, Value: edit.String(value)})
}
