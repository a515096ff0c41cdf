// Package loadable works out the fixes that make NSwag load a document. Each fault that
// has one clear remedy gets one. Where a fix loses something, its title says so.
package loadable

import (
	"strings"

	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/rules/internal/repair"
)

// Fixes returns a fix for each fault that has one, by the fault's key. Some faults share a fix.
func Fixes(model *nswag.Model, faults []nswag.Fault) map[string]*autofix.Fix {
	f := fixer{model: model, doc: model.Document, repairer: repair.New(model), fixes: map[string]*autofix.Fix{}}
	var flags, extensions, references []nswag.Fault
	for _, fault := range faults {
		switch {
		case fault.Kind == nswag.RequiredOnProperty:
			flags = append(flags, fault)
		case fault.Kind == nswag.StrayExtension:
			extensions = append(extensions, fault)
		case f.sectionFor(fault.Wanted) != nil && hasUnreadableTarget(fault.Kind):
			references = append(references, fault)
		default:
			f.fixes[fault.Key] = f.fix(fault)
		}
	}
	f.moveRequiredFlags(flags)
	f.moveExtensions(extensions)
	f.moveTargets(references)
	return f.fixes
}

type fixer struct {
	model    *nswag.Model
	doc      *document.Document
	repairer *repair.Repairer
	index    document.Index
	fixes    map[string]*autofix.Fix
	// inputs is nil until [fixer.isToolInput] needs it.
	inputs map[*document.Node]bool
}

func (f *fixer) fix(fault nswag.Fault) *autofix.Fix {
	m := fault.Member
	if isEnumDescriptions(m) {
		return f.fixEnumDescriptions(m)
	}
	switch fault.Kind {
	case nswag.BoundOutOfRange:
		return f.removeBound(m)
	case nswag.NumberSpelling:
		digits, _ := nswag.PlainDigits(m.Value.Text)
		return autofix.NewRepair("write the number in plain digits", edit.Set(f.doc, m, edit.Number(digits)))
	case nswag.BooleanSpelling:
		return autofix.NewRepair("write it in lower case", edit.Set(f.doc, m, edit.Bool(strings.EqualFold(m.Value.Text, "true"))))
	case nswag.BooleanSchema:
		return f.replaceBooleanSchema(m.Value)
	case nswag.MisplacedKeyword:
		return f.fixMisplacedKeyword(m)
	case nswag.MissingResponses:
		return f.addResponses(m.Value)
	case nswag.Kind(nswag.NullExplode):
		return autofix.NewRepair("remove explode, which has no value", edit.Remove(f.doc, f.above(m.Key, 1).Value, m))
	case nswag.ControlCharacter:
		return f.removeControlCharacters(m.Value)
	case nswag.Kind(nswag.WideCharacter):
		return f.removeEmoji(m.Value)
	case nswag.Kind(nswag.NullKey), nswag.Kind(nswag.FlowPunctuation):
		return autofix.NewRepair("put it in quotes", edit.Quote(f.doc, m.Value))
	case nswag.SpacesAfterBlockStart, nswag.TabIndentation, nswag.SecondDocument:
		return f.deleteBlank(fault)
	}
	return f.fixReference(fault)
}

// above returns the member or item that is some levels above a node. Level 0 has the node
// itself. The root has no key, and what is above the root has no value either.
func (f *fixer) above(n *document.Node, levels int) document.Member {
	path := f.doc.PathTo(n.Offset())
	switch index := len(path) - 1 - levels; {
	case index >= 0:
		return path[index].Member
	case index == -1:
		return document.Member{Value: f.doc.Root}
	}
	return document.Member{}
}

// keyBefore returns the key that comes before another in a map, or the last key if the other is nil.
func keyBefore(n, other *document.Node) string {
	var previous *document.Node
	for key := range n.Members() {
		if key == other {
			break
		}
		previous = key
	}
	return previous.Scalar()
}
