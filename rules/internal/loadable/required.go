package loadable

import (
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// requiredFlag is a property's own "required: true" or "required: false".
type requiredFlag struct {
	faultKey string
	property string
	isSet    bool
	removal  *edit.Change
}

// moveRequiredFlags gives the flags of one parent the same fix, since they all edit its one list.
func (f *fixer) moveRequiredFlags(faults []nswag.Fault) {
	byParent := map[*document.Node][]requiredFlag{}
	for _, fault := range faults {
		flag := fault.Member
		property, parent := f.above(flag.Key, 1), f.above(flag.Key, 3).Value
		if removal := edit.Remove(f.doc, property.Value, flag); removal != nil {
			found := requiredFlag{fault.Key, property.Key.Scalar(), nswag.True(flag.Value), removal}
			byParent[parent] = append(byParent[parent], found)
		}
	}
	for parent, flags := range byParent {
		fix := autofix.NewRepair("move required to the parent", listRequired(f.doc, parent, flags))
		for _, flag := range flags {
			f.fixes[flag.faultKey] = fix
		}
	}
}

func listRequired(doc *document.Document, parent *document.Node, flags []requiredFlag) *edit.Change {
	list, listed := parent.Get("required"), map[string]bool{}
	for item := range list.Items() {
		listed[item.Text] = true
	}
	var changes []*edit.Change
	var names []edit.Tree
	for _, flag := range flags {
		changes = append(changes, flag.removal)
		if flag.isSet && !listed[flag.property] {
			listed[flag.property], names = true, append(names, edit.String(flag.property))
		}
	}
	switch {
	case len(names) == 0:
	case list == nil:
		changes = append(changes, edit.Add(doc, parent, "type", edit.Field{Key: "required", Value: edit.List(names...)}))
	default:
		changes = append(changes, edit.AddItems(doc, list, names...))
	}
	return edit.All(changes...)
}
