package loadable

import (
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
)

// Redoc and others take a map from each value to its description. NSwag takes a list in the order of enum.
func isEnumDescriptions(m document.Member) bool {
	key := m.Key.Scalar()
	return m.Value.IsContainer() &&
		(document.SameFolded(key, "x-enumDescriptions") || document.SameFolded(key, "x-enum-descriptions"))
}

// fixEnumDescriptions writes the list if that loses no text, and otherwise moves them to a key that NSwag doesn't read.
func (f *fixer) fixEnumDescriptions(m document.Member) *autofix.Fix {
	var texts []edit.Tree
	used := map[*document.Node]bool{}
	for value := range f.above(m.Key, 1).Value.Get("enum").Items() {
		text := f.index.Member(m.Value, value.Text).Value
		if text.IsScalar() {
			used[text] = true
		}
		texts = append(texts, edit.String(text.Scalar()))
	}
	if len(used) == m.Value.Len() {
		return autofix.NewRepair("write the descriptions as a list, although other tools may expect the map",
			edit.Set(f.doc, m, edit.List(texts...)))
	}
	name := "x-original-" + m.Key.Text[len("x-"):]
	return autofix.NewRepair("rename it to "+name+", although other tools may look for the old name",
		edit.Retext(f.doc, m.Key, name))
}
