package mistakes

import (
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// Each as… function returns a value in the shape that OpenAPI wants, or nil if it is not clear what the value means.

func looksLikeSchema(n *document.Node) bool {
	if !n.Is(document.Map) {
		return false
	}
	written := n.Get("type")
	return typeWords[grammar.Letters(written.Scalar())] != "" || written.Is(document.List) || n.Get("$ref").IsScalar() ||
		n.Get("properties").Is(document.Map) && !looksLikeSchema(n.Get("properties")) ||
		slices.ContainsFunc([]string{"enum", "allOf", "oneOf", "anyOf"}, func(key string) bool { return n.Get(key).Is(document.List) })
}

// looksLikeProperties reports whether each value of a map is a schema, or the name of a type.
func looksLikeProperties(n *document.Node) bool {
	for _, value := range n.Members() {
		if !looksLikeSchema(value) && !isTypeWord(value) {
			return false
		}
	}
	return n.Is(document.Map) && n.Len() > 0 && !isTypeWord(n.Get("type"))
}

func isListOf(n *document.Node, test func(*document.Node) bool) bool {
	for item := range n.Items() {
		if !test(item) {
			return false
		}
	}
	return n.Is(document.List) && n.Len() > 0
}

func isMap(n *document.Node) bool { return n.Is(document.Map) }

func kept(n *document.Node, except ...string) (fields []edit.Field) {
	for m := range members(n) {
		if !slices.Contains(except, m.Key.Text) {
			fields = append(fields, edit.Keep(m))
		}
	}
	return fields
}

// joined returns the members of all maps in a list, as when each line was given a dash. It is nil if a key repeats.
func joined(list *document.Node) (all []document.Member) {
	if !isListOf(list, isMap) {
		return nil
	}
	isTaken := map[string]bool{}
	for item := range list.Items() {
		for m := range members(item) {
			if isTaken[m.Key.Text] {
				return nil
			}
			all, isTaken[m.Key.Text] = append(all, m), true
		}
	}
	return all
}

func keepAll(all []document.Member) (fields []edit.Field) {
	for _, m := range all {
		fields = append(fields, edit.Keep(m))
	}
	return fields
}

func (w *walker) asSchema(n *document.Node) *edit.Tree {
	var keywords []edit.Field
	switch {
	case n.Is(document.Map):
		return new(edit.Existing(n))
	case n.Is(document.String):
		keywords = w.keywordsFor(n.Text)
	case n.Len() == 1 && n.Item(0).IsScalar():
		keywords = w.keywordsFor(n.Item(0).Text + "[]")
	case n.Style != document.Flow:
		keywords = keepAll(joined(n))
	}
	if keywords == nil {
		return nil
	}
	return new(edit.Map(keywords...))
}

// asItems takes [string] for string, since the list is said by the type.
func (w *walker) asItems(n *document.Node) *edit.Tree {
	if n.Is(document.List) && n.Len() == 1 {
		n = n.Item(0)
	}
	return w.asSchema(n)
}

// asProperties takes a map, a list of maps with one key each, or a list of schemas with a name each.
func (w *walker) asProperties(n *document.Node) *edit.Tree {
	var properties []edit.Field
	all := slices.Collect(members(n))
	if isListOf(n, func(item *document.Node) bool { return item.Get("name").IsScalar() && item.Len() > 1 }) {
		for item := range n.Items() {
			properties = append(properties, field(item.Get("name").Text, edit.Map(kept(item, "name")...)))
		}
	} else if n.Is(document.List) {
		all = joined(n)
	}
	for _, m := range all {
		property, tree := edit.Keep(m), w.asSchema(m.Value)
		if tree == nil {
			return nil
		}
		if !m.Value.Is(document.Map) {
			property = field(m.Key.Text, *tree)
		}
		properties = append(properties, property)
	}
	if properties == nil {
		return nil
	}
	return new(edit.Map(properties...))
}

var (
	separator = lazy.Regexp(`\s*[,|;\x{ff0c}\x{ff1b}\x{3001}\x{2022}\x{00b7}\x{25cf}\n]\s*| [-*/\x{2013}\x{2014}] | or `)
	// slashed needs three words, because image/png is one value.
	slashed     = lazy.Regexp(`^[\pL_]+(/[\pL_]+){2,}$`)
	unclearWord = lazy.Regexp(`[^\pL\pN_.+-]|^[^\pL\pN]+$|\.$`)
	oneWord     = lazy.Regexp(`^[\pL\pN_.+/:-]+$`)
)

// splitText returns the words in a text such as "a, b" or "a | b". Spaces part them only if nothing else does.
func splitText(text string) []string {
	text = strings.Trim(text, "[](){} \n")
	words := separator().Split(text, -1)
	if slashed().MatchString(text) {
		words = strings.Split(text, "/")
	} else if len(words) == 1 {
		words = strings.Fields(text)
	}
	for i, word := range words {
		words[i] = strings.Trim(withoutCurlyQuotes(strings.TrimLeft(word, "-\u2013\u2014")), `"' `)
		if _, isNumber := document.CanonicalNumber(word); isNumber {
			words[i] = word
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// asValues takes a text with several values, or a map from values to their descriptions. The types are those of the values.
func asValues(n *document.Node, types schema.Types) *edit.Tree {
	words := splitText(n.Scalar())
	for key := range n.Members() {
		words = append(words, key.Text)
	}
	if isListOf(n, func(item *document.Node) bool { return item.Get("value").IsScalar() }) {
		for item := range n.Items() {
			words = append(words, item.Get("value").Text)
		}
	} else if isListOf(n, func(item *document.Node) bool { return item.Len() == 1 }) {
		for _, m := range joined(n) {
			words = append(words, m.Key.Text)
		}
	}
	// A text without a separator that we know may have one that we don't, as yes/no and "1. low 2. high" have.
	if slices.Contains(words, "$ref") || !separator().MatchString(n.Scalar()) && n.IsScalar() && slices.ContainsFunc(words, unclearWord().MatchString) {
		return nil
	}
	return listOf(words, types)
}

func listOf(words []string, types schema.Types) *edit.Tree {
	items := make([]edit.Tree, len(words))
	for i, word := range words {
		items[i] = edit.String(word)
		if types == schema.Integer || types == schema.Number {
			number, isNumber := document.CanonicalNumber(word)
			if !isNumber {
				return nil
			}
			items[i] = edit.Number(number)
		}
	}
	if len(items) == 0 {
		return nil
	}
	return new(edit.List(items...))
}

// asNames takes a text with several names, or a map from names to true or false.
func asNames(n *document.Node) *edit.Tree {
	names := splitText(n.Scalar())
	for key, value := range n.Members() {
		if isTrue(value) || value.IsNull() {
			names = append(names, key.Text)
		}
	}
	return listOf(names, schema.String)
}

func isTrue(n *document.Node) bool { return booleans[grammar.Letters(n.Scalar())] == "true" }

func asBoolean(n *document.Node) *edit.Tree {
	if booleans[grammar.Letters(n.Scalar())] == "" {
		return nil
	}
	return new(edit.Bool(isTrue(n)))
}

var numberWithUnit = lazy.Regexp(`^(-?\d{1,3}(?:[,_ ]\d{3})+|-?\d+(?:\.\d+)?)(?: ?\pL{2,}|[,;])?$`)

var longDashes = strings.NewReplacer("\u2212", "-", "\u2013", "-")

// asNumber takes 1,000 and 20 characters.
func asNumber(n *document.Node) *edit.Tree {
	match := numberWithUnit().FindStringSubmatch(longDashes.Replace(withoutCurlyQuotes(n.Scalar())))
	if match == nil {
		return nil
	}
	return new(edit.Number(strings.NewReplacer(",", "", "_", "", " ", "").Replace(match[1])))
}

// asText takes what YAML has read as a list or a map because it starts with a bracket, as the pattern [a-z] does.
func (w *walker) asText(n *document.Node) *edit.Tree {
	text := strings.TrimSpace(w.doc.Text[n.Offset():w.doc.Line(w.doc.Position(n.Offset()).Line).End])
	if n.Style != document.Flow || w.doc.Format != document.YAML || strings.ContainsAny(text, `"'#`) ||
		strings.Count(text, "[")+strings.Count(text, "{") != 1 || strings.IndexAny(text, "]}") != len(text)-1 {
		return nil
	}
	return new(edit.String(text))
}

// reshape reports a value that has the wrong shape. The tree is nil if it is not clear what was meant.
func (w *walker) reshape(m document.Member, loss Loss, wanted string, tree *edit.Tree) {
	what := "this item"
	if m.Key != nil {
		what = wording.Quote(m.Key.Text)
	}
	mistake := w.at(m, loss, what+" is "+m.Value.Kind.String()+", but it must be "+wanted, "write it as "+wanted)
	if m.Value.Is(document.List) && strings.HasPrefix(wanted, "a list") {
		mistake.Cause = "the items of " + what + " are " + m.Value.Item(0).Kind.String() + " each, but it must be " + wanted
	}
	if m.Value.IsNull() {
		mistake.Cause, mistake.Help = what+" has no value", "give it "+wanted+", or remove it"
	}
	// Wrong indentation makes a map or an empty value, and a missing dash a map or a text of several lines.
	mistake.MayBeTypo = tree == nil || m.Value.Is(document.Map) && !looksLikeNamed(m.Value) || m.Value.Is(document.List)
	if tree != nil {
		if text := tree.String(); len(text) < 70 && !strings.Contains(text, "…") {
			mistake.Help = "write " + text
		}
		if m.Key == nil {
			mistake.correct(edit.Replace(w.doc, m.Value, *tree))
		} else {
			mistake.correct(edit.Set(w.doc, m, *tree))
		}
	}
	w.report(mistake, m.Value)
}

// looksLikeNamed reports whether all values of a map are maps, so that its keys are names.
func looksLikeNamed(n *document.Node) bool {
	for _, value := range n.Members() {
		if !value.Is(document.Map) {
			return false
		}
	}
	return true
}
