package mistakes

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

func (w *walker) parameters(list document.Member, at site) {
	n := list.Value
	switch {
	case n.IsNull():
		if n.Text == "" && w.isFollowedByStray(list, w.operationPlace) {
			w.reshape(list, Arguments, "a list of parameters", nil)
		}
	case !n.Is(document.List):
		w.reshape(list, Arguments, "a list, with a name in each parameter", w.asParameters(n, "", at))
	case w.hasSplitParameters(list), w.hasBodyParameters(list, at):
	default:
		w.enter(n, func() {
			for item := range n.Items() {
				w.parameterItem(item, at)
			}
		})
	}
}

// isFollowedByStray reports whether the key after an empty one doesn't belong there, and so may be its value.
func (w *walker) isFollowedByStray(empty document.Member, at grammar.Place) bool {
	path := w.doc.PathTo(empty.Key.Offset())
	if len(path) < 2 {
		return false
	}
	next := path[len(path)-2].Value.Entry(path.Last().Index + 1).Key
	_, isKnown := at.Field(next.Scalar())
	return next != nil && !isKnown && !isOwn(next.Text)
}

func (w *walker) parameterItem(item *document.Node, at site) {
	isNamedByKey := item.Is(document.Map) && item.Folded("name") == nil && item.Get("$ref") == nil && item.Len() > 0
	if isNamedByKey {
		first := item.Entry(0)
		_, isKnown := w.parameterPlace.Field(first.Key.Text)
		meant, _ := w.meantKey(first.Key.Text, w.parameterPlace)
		isNamedByKey = !isKnown && !isOwn(first.Key.Text) && (meant == "" || !first.Value.IsScalar() || isTypeWord(first.Value))
	}
	switch {
	case isNamedByKey:
		first := item.Entry(0)
		mistake := w.at(first, Arguments, "a parameter's name is the value of the key name, and not a key itself",
			"write name: "+first.Key.Text)
		if fields := w.namedParameter(first, "", at); fields != nil {
			others := kept(item, first.Key.Text)
			fields = slices.DeleteFunc(fields, func(f edit.Field) bool { return item.Get(f.Key) != nil && f.Key != first.Key.Text })
			mistake.correct(edit.Replace(w.doc, item, edit.Map(append(fields, others...)...)))
		}
		w.report(mistake)
	case !item.Is(document.Map):
		w.reshape(document.Member{Value: item}, Arguments, "a map with name, in and schema", w.asParameter(item))
	default:
		w.enter(item, func() { w.parameter(item, at) })
	}
}

// asParameter takes a reference without its $ref.
func (w *walker) asParameter(n *document.Node) *edit.Tree {
	if pointer := w.meantReference(n.Scalar(), nswag.Parameters); pointer != "" {
		return new(edit.Map(field("$ref", edit.String(pointer))))
	}
	return nil
}

// asParameters takes one parameter, a map of them by name, or such maps by location. The location may be "".
func (w *walker) asParameters(n *document.Node, in string, at site) *edit.Tree {
	items := w.parameterItems(n, in, at)
	if items == nil {
		return nil
	}
	return new(edit.List(items...))
}

func (w *walker) parameterItems(n *document.Node, in string, at site) (items []edit.Tree) {
	if n.Get("$ref").IsScalar() || n.Get("name").IsScalar() && n.Get("in") != nil {
		if len(w.doc.Duplicates) > 0 { // several parameters, of which only the last one is left
			return nil
		}
		return []edit.Tree{edit.Existing(n)}
	}
	for item := range n.Items() {
		if item.Get("name") != nil && item.Get("in") == nil && in != "" {
			items = append(items, edit.Map(slices.Insert(kept(item), 1, field("in", edit.String(in)))...))
		} else {
			items = append(items, edit.Existing(item))
		}
	}
	for m := range members(n) {
		group := locations[grammar.Letters(m.Key.Text)]
		if grammar.IsLocation(group) && in == "" && (m.Value.Is(document.List) || m.Value.Len() > 0 && !isParameter(m.Value)) {
			inner := w.parameterItems(m.Value, group, at)
			if items = append(items, inner...); inner == nil {
				return nil
			}
			continue
		}
		fields := w.namedParameter(m, in, at)
		if fields == nil {
			return nil
		}
		items = append(items, edit.Map(fields...))
	}
	return items
}

func isParameter(n *document.Node) bool {
	return looksLikeSchema(n) || n.Get("in").IsScalar() || looksLikeSchema(n.Get("schema"))
}

// namedParameter returns the members of a parameter that is written under its name, or nil.
func (w *walker) namedParameter(m document.Member, in string, at site) []edit.Field {
	n := m.Value
	if n.Get("$ref") != nil && w.resolved(n).Get("in") != nil {
		return kept(n)
	}
	var fields, keywords []edit.Field
	if n.Get("name") == nil {
		fields = append(fields, field("name", edit.String(m.Key.Text)))
	}
	if n.Get("in") == nil {
		fields = append(fields, field("in", edit.String(cmp.Or(in, at.locationOf(m.Key.Text)))))
	}
	for own := range members(n) {
		if _, isKnown := w.parameterPlace.Field(own.Key.Text); isKnown && own.Key.Text != "$ref" || n.Get("schema") != nil {
			fields = append(fields, edit.Keep(own))
		} else {
			keywords = append(keywords, edit.Keep(own))
		}
	}
	if !n.Is(document.Map) && !n.IsNull() {
		if keywords = w.keywordsFor(n.Scalar()); keywords == nil {
			return nil
		}
	}
	if keywords != nil {
		fields = append(fields, field("schema", edit.Map(keywords...)))
	}
	return fields
}

// locationOf returns where a parameter goes that doesn't say.
func (s site) locationOf(name string) string {
	isNamed := func(p Placeholder) bool { return grammar.Letters(p.Name) == grammar.Letters(name) }
	if slices.ContainsFunc(Placeholders(s.path), isNamed) {
		return "path"
	}
	return "query"
}

// joinParameters makes a member such as queryParams the parameters of a map, or adds it to those.
func (w *walker) joinParameters(n *document.Node, m document.Member, at site) *edit.Change {
	in, letters := "", grammar.Letters(m.Key.Text)
	if strings.HasPrefix(letters, "quer") {
		in = "query"
	}
	existing := n.Get("parameters")
	isComplete := isListOf(m.Value, func(item *document.Node) bool { return item.Get("in") != nil || in == "" })
	items := w.parameterItems(m.Value, in, at)
	switch {
	case existing == nil && isComplete:
		return w.rename(m, "parameters", nil)
	case items == nil:
		return nil
	case existing == nil:
		return w.rename(m, "parameters", new(edit.List(items...)))
	}
	return edit.Together(w.doc, edit.AddItems(w.doc, existing, items...), edit.Remove(w.doc, n, m))
}

// hasSplitParameters reports a list in which a parameter's other keys have dashes of their own.
func (w *walker) hasSplitParameters(list document.Member) bool {
	continues := func(i int) bool {
		item, earlier := list.Value.Item(i), list.Value.Item(i-1)
		if i == 0 || item.Len() == 0 || !item.Is(document.Map) || item.Get("name") != nil || item.Get("$ref") != nil {
			return false
		}
		_, isKnown := w.parameterPlace.Field(item.Entry(0).Key.Text)
		return isKnown && earlier.Is(document.Map) && earlier.Get(item.Entry(0).Key.Text) == nil && earlier.Get("$ref") == nil
	}
	first := 0
	for first < list.Value.Len() && !continues(first) {
		first++
	}
	if first == list.Value.Len() {
		return false
	}
	var groups [][]edit.Field
	for i := range list.Value.Len() {
		if !continues(i) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], kept(list.Value.Item(i))...)
	}
	items := make([]edit.Tree, len(groups))
	for i, group := range groups {
		items[i] = edit.Map(group...)
	}
	mistake := w.at(list.Value.Item(first).Entry(0), Arguments, "this key starts a new list item, so it is not part of the parameter above",
		"give each parameter only one dash, before its first key")
	if isListOf(list.Value, isMap) {
		mistake.correct(edit.Set(w.doc, list, edit.List(items...)))
	}
	w.report(mistake)
	return true
}
