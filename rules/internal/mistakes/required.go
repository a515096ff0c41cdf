package mistakes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// required checks the shape of a schema's required, and whether it is on the right level.
func (w *walker) required(n *document.Node, m document.Member, u use) {
	list := m.Value
	switch {
	case list.IsNull() && w.isBareWord(m):
		w.report(w.requiredFlag(w.at(m, Required, `"required" has no value`, ""), n, m, true, u), list)
	case list.IsNull():
		if list.Text == "" || w.doc.Origin != nil {
			w.reshape(m, Nothing, "a list of property names", nil)
		}
	case asBoolean(list) != nil && n.Get("properties", list.Text) == nil:
		if u.object == nil || !list.Is(document.Bool) { // for true and false on a property, there is a repair
			w.report(w.requiredFlag(w.at(m, Required, "", ""), n, m, isTrue(list), u), list)
		}
	case !list.Is(document.List):
		w.reshape(m, Required, "a list of property names", asNames(list))
	case isListOf(list, isMap):
		var names []string
		for _, entry := range joined(list) {
			if isTrue(entry.Value) {
				names = append(names, entry.Key.Text)
			}
		}
		w.reshape(m, Required, "a list of property names", listOf(names, schema.String))
		w.atFaults[list.Item(0)] = w.atFaults[list]
	case n.Get("properties") == nil && !u.isMember && (u.object != nil || u.parameter != nil) && typeOf(n) != 0 && typeOf(n) != schema.Object:
		mistake := w.at(m, Required, `"required" lists the properties of an object, and has no effect on this type`,
			"move it to the same level as properties").orTypo()
		if list.Len() == 1 && list.Item(0).Text == cmp.Or(u.name, u.parameter.Get("name").Scalar()) {
			w.requiredFlag(mistake, n, m, true, u)
		} else if u.object != nil {
			mistake.correct(edit.Move(w.doc, n, m, u.object))
		}
		if list.Len() > 0 {
			w.report(mistake)
		}
	default:
		w.joinedItems(m, schema.String, Required, func(words []string) bool {
			return !slices.ContainsFunc(words, func(word string) bool { return n.Get("properties", word) == nil })
		})
	}
}

// requiredFlag completes the mistake for a key that says whether its own schema is required.
func (w *walker) requiredFlag(mistake *Mistake, n *document.Node, m document.Member, isRequired bool, u use) *Mistake {
	removal, owner := edit.Remove(w.doc, n, m), cmp.Or(u.parameter, u.body)
	switch {
	case !isRequired, lists(u.object.Get("required"), u.name), isTrue(owner.Get("required")):
		mistake.Loss, mistake.Help = Nothing, "remove it"
		return mistake.correct(removal)
	case owner != nil:
		mistake.Help = "write required: true in the parameter or the request body, and not in its schema"
		flag := edit.Add(w.doc, owner, "in", field("required", edit.Bool(true)))
		return mistake.correct(edit.Together(w.doc, flag, removal))
	case u.object == nil:
		mistake.Help = "list the property under required in its parent"
		return mistake
	}
	mistake.Help = fmt.Sprintf("list %s under required in its parent", wording.Quote(u.name))
	return mistake.correct(edit.All(w.require(u.object, u.name), removal))
}

func (w *walker) require(object *document.Node, name string) *edit.Change {
	if object.Get("required") == nil {
		return edit.Add(w.doc, object, "type", field("required", edit.List(edit.String(name))))
	}
	return edit.AddItems(w.doc, object.Get("required"), edit.String(name))
}

func lists(names *document.Node, name string) bool {
	return slices.ContainsFunc(slices.Collect(names.Items()), func(item *document.Node) bool { return item.Text == name })
}

// Comparing every name with every property takes too long on more than this many.
const maxComparedProperties = 200

// UnknownRequirements returns the names in a schema's required that are not among its properties. OpenAPI
// allows those, but an agent is then told to send an argument that it knows nothing about.
func UnknownRequirements(reader *schema.Reader, doc *document.Document, s *mapper.Schema) (found []*Mistake) {
	if len(s.Required) == 0 || s.Node == nil || len(s.Properties) == 0 && s.Node.Get("properties") == nil {
		return nil
	}
	if len(s.Types) > 0 && !s.Is("object") { // the keywords are reported as those of another type
		return nil
	}
	isProperty := make(map[string]bool, len(s.Properties))
	for _, p := range s.Properties {
		isProperty[p.Name] = true
	}
	if !slices.ContainsFunc(s.Required, func(name string) bool { return !isProperty[name] }) {
		return nil
	}
	all := declarationsOf(reader.Schema(s.Node))
	optional := slices.DeleteFunc(slices.Sorted(maps.Keys(isProperty)), func(name string) bool { return slices.Contains(s.Required, name) })
	for _, e := range all.required {
		if isProperty[e.Name] || all.isDeclared[e.Name] || withoutMarks(e.Name) != e.Name {
			continue
		}
		mistake := &Mistake{
			At: doc.Span(e.Value), Key: "required " + e.Name, Loss: ExtraArgument, MayBeTypo: true,
			Cause: "required lists " + wording.Quote(e.Name) + ", but there is no property with that name",
			Help:  "add the property, or remove the name from required",
		}
		words := splitText(e.Name)
		switch meant := grammar.MeantName(e.Name, optional[:min(len(optional), maxComparedProperties)]); {
		case len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { return !isProperty[word] }):
			continue // it is reported as several names in one item
		case meant != "":
			mistake.Loss, mistake.Help = Required, "write "+wording.Quote(meant)
			mistake.correct(edit.Retext(doc, e.Value, meant)).locally()
		case all.takesOthers:
			continue
		default:
			mistake.Help += wording.Hint(e.Name, optional[:min(len(optional), maxComparedProperties)])
		}
		found = append(found, mistake)
	}
	return found
}

// declarations is what a schema and all its members say about the names of properties.
type declarations struct {
	// required leaves out those of the branches of oneOf and anyOf.
	required   schema.Entries
	isDeclared map[string]bool
	// takesOthers is set if it describes properties of any name, or may.
	takesOthers bool
}

func declarationsOf(root *schema.Schema) declarations {
	all, seen := declarations{isDeclared: map[string]bool{}}, map[*schema.Schema]bool{}
	var add func(s *schema.Schema, isBranch bool)
	add = func(s *schema.Schema, isBranch bool) {
		if s == nil || seen[s] {
			return
		}
		seen[s] = true
		for _, name := range s.Names(schema.Properties) {
			all.isDeclared[name] = true
		}
		if !isBranch {
			all.required = append(all.required, s.All(schema.Required)...)
		}
		others := s.Get(schema.AdditionalProperties).Schema
		all.takesOthers = all.takesOthers || others != nil && !others.IsFalse() ||
			s.Has(schema.PatternProperties) || s.Has(schema.UnresolvedRef) || s.Has(schema.Merged)
		for _, member := range s.Members() {
			add(member.Schema, isBranch || member.Keyword == schema.OneOf || member.Keyword == schema.AnyOf)
		}
	}
	add(root, false)
	return all
}
