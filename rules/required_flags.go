package rules

import (
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// requiredFlag is a property's own "required: true" or "required: false".
type requiredFlag struct {
	at       document.Span
	property string
	isSet    bool
	removal  *edit.Change
}

// requiredFlagFixes returns the fix for each flag, by its fault's place. The flags
// of one parent share a fix, since they all edit its one list.
func requiredFlagFixes(l *mapper.MappedListener) map[document.Span]*lint.Fix {
	byParent := map[*document.Node][]requiredFlag{}
	for _, fault := range l.Model.Faults {
		if fault.Kind != nswag.RequiredOnProperty {
			continue
		}
		path := l.Document.PathTo(fault.At.Start)
		if len(path) < 4 {
			continue
		}
		flag, property, parent := path[len(path)-1], path[len(path)-2], path[len(path)-4].Value
		if removal := edit.Remove(l.Document, property.Value, flag.Member); removal != nil {
			byParent[parent] = append(byParent[parent], requiredFlag{fault.At, property.Key.Scalar(), nswag.True(flag.Value), removal})
		}
	}
	fixes := map[document.Span]*lint.Fix{}
	for parent, flags := range byParent {
		fix := lint.UnsafeFix("move required to the parent", moveRequiredFlags(l.Document, parent, flags))
		for _, flag := range flags {
			fixes[flag.at] = fix
		}
	}
	return fixes
}

func moveRequiredFlags(doc *document.Document, parent *document.Node, flags []requiredFlag) *edit.Change {
	list, listed := parent.Get("required"), map[string]bool{}
	for item := range list.Items() {
		listed[item.Text] = true
	}
	var removals []*edit.Change
	var names []string
	for _, flag := range flags {
		removals = append(removals, flag.removal)
		if flag.isSet && !listed[flag.property] {
			listed[flag.property], names = true, append(names, edit.Text(doc, flag.property))
		}
	}
	switch {
	case len(names) == 0:
		return edit.All(removals...)
	case list == nil:
		return edit.All(edit.All(removals...), edit.Insert(doc, parent, "type", "required", "["+strings.Join(names, ", ")+"]"))
	}
	return edit.All(edit.All(removals...), edit.Append(doc, list, names...))
}
