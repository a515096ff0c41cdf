package mistakes

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// use is where a schema is written.
type use struct {
	// parameter or body is what it is the schema of, if it is.
	parameter, body *document.Node
	// object is the schema that has it as the property with this name.
	object *document.Node
	name   string
	// array is the schema that has it as its items. The name is then that of the array.
	array *document.Node
	// isParameter is set if the map is a parameter itself, as in Swagger 2.
	isParameter bool
	// isDescribed is set if its own description would not be shown anyway.
	isDescribed bool
	// isMember is set in allOf, oneOf and anyOf, where a schema need not be complete.
	isMember bool
}

func (w *walker) schema(m document.Member, u use) {
	switch n := m.Value; {
	case n == nil, n.Is(document.Bool):
	case n.Is(document.Map):
		w.enter(n, func() { w.keywords(n, u) })
	case m.Key.Scalar() == "items":
		w.reshape(m, Type, "one schema, such as {type: string}", w.asItems(n))
	default:
		w.reshape(m, Type, "a schema, such as {type: string}", w.asSchema(n))
	}
}

// keywords accounts for the members of a schema.
func (w *walker) keywords(n *document.Node, u use) {
	if w.isReference(n, u) || w.isCutByComma(n) {
		return
	}
	var unknown []document.Member
	for m := range members(n) {
		key := m.Key.Text
		if k := schema.Lookup(key); k != nil {
			if !u.isParameter || k != schema.Required {
				w.keyword(n, m, k, u)
			}
		} else if _, isKnown := w.schemaPlace.Field(key); !isKnown && !isOwn(key) && !u.isParameter {
			unknown = append(unknown, m)
		}
		if !u.isParameter && (m.Value.Style == document.BlockText || m.Value.Is(document.Map) && key != "properties") {
			w.swallowed(n, m, w.schemaPlace)
		}
	}
	if len(unknown) > 0 {
		w.unknownKeywords(n, unknown, u)
	}
}

func (w *walker) keyword(n *document.Node, m document.Member, k *schema.Keyword, u use) {
	value := m.Value
	if (k == schema.Items && typeOf(n) == schema.Object || k == schema.AdditionalProperties) && n.Get("properties") == nil &&
		looksLikeProperties(value) && !looksLikeSchema(value) {
		mistake := w.at(m, Arguments, "the properties of an object are under properties, and not under "+k.Name, `rename it to "properties"`)
		w.report(mistake.correct(w.rename(m, "properties", nil)))
		return
	}
	if (k.For != 0 || k == schema.Enum || k == schema.Format) && w.isForAnotherType(n, m, k, u) {
		return
	}
	switch {
	case k == schema.Type:
		w.typeKeyword(n, m, u)
	case k == schema.Properties:
		w.properties(n, m)
	case k == schema.Required:
		w.required(n, m, u)
	case k == schema.Enum:
		w.enum(n, m)
	case k == schema.Const:
		w.constant(n, m)
	case k == schema.Items && (value.Len() < 2 || value.Is(document.Map) || joined(value) != nil):
		w.schema(m, use{array: n, name: u.name})
	case k == schema.AdditionalProperties && (value.Is(document.Map) || w.isAtFault[value]):
		w.schema(m, use{isDescribed: true})
	case k == schema.AllOf, k == schema.AnyOf, k == schema.OneOf:
		w.composition(n, m)
	case k == schema.Default:
		w.curlyQuotes(value, Default)
		w.quotedValues(m, typeOf(n), Nothing)
		w.cutByComment(m, Default)
	case k == schema.Pattern:
		w.pattern(m)
	case k == schema.Format:
		w.format(m)
	case k == schema.Description:
		w.text(m, Description)
	case k.IsLimit():
		w.limit(m, k)
	case k.Holds == schema.Flag && w.isAtFault[value]:
		w.reshape(m, LossOf(k.Name), "true or false", asBoolean(value))
	case (k.Role == schema.Condition || k == schema.PrefixItems) && k.PartOf == "" && !strings.HasPrefix(k.Name, "unevaluated"):
		cause := "the keyword " + wording.Quote(k.Name) + " probably doesn't reach agents, since the gateway's manual doesn't name it"
		w.report(w.at(m, Nothing, cause, "say in the description which values are allowed").ofKind(IgnoredKey))
	}
}

func (w *walker) properties(n *document.Node, m document.Member) {
	properties := m.Value
	switch {
	case properties.IsNull() && !w.isFollowedByStray(m, w.schemaPlace):
		return
	case !properties.Is(document.Map):
		w.reshape(m, Arguments, "a map from names to schemas", w.asProperties(properties))
		return
	}
	w.enter(properties, func() {
		for p := range members(properties) {
			if p.Key.Text == "<<" || w.curlyQuotes(p.Key, Arguments) || w.isMarkedName(n, p) {
				continue
			}
			if !p.Value.Is(document.Map) && w.isKeywordAmongProperties(n, p) {
				continue
			}
			w.schema(p, use{object: n, name: p.Key.Text})
		}
	})
}

var markedName = lazy.Regexp(`^(\pL[\pL\pN_-]*) ?([*?!])$`)

// isMarkedName reports a property such as name* or note?, as forms and TypeScript write them, and whether it is one.
func (w *walker) isMarkedName(object *document.Node, m document.Member) bool {
	if !strings.ContainsAny(m.Key.Text, "*?!") || lists(object.Get("required"), m.Key.Text) {
		return false
	}
	match := markedName().FindStringSubmatch(m.Key.Text)
	if match == nil {
		return false
	}
	name, change := match[1], edit.Retext(w.doc, m.Key, match[1])
	mistake := w.at(m, ExtraArgument, "the "+match[2]+" is read as a part of the name "+wording.Quote(m.Key.Text), "remove the "+match[2])
	if match[2] != "?" && !lists(object.Get("required"), name) {
		mistake.Help += ", and list the property under required"
		change = edit.All(change, w.require(object, name))
	}
	w.report(mistake.correct(change))
	return true
}

// isKeywordAmongProperties reports a keyword such as required that belongs one level up, and whether it is one.
func (w *walker) isKeywordAmongProperties(object *document.Node, m document.Member) bool {
	key := m.Key.Text
	if key == "type" && followsUntypedProperty(object.Get("properties"), m) {
		w.reshape(m, Type, "a schema, or a part of the property above", nil)
		return true
	}
	isKeyword := key == "required" && m.Value.Is(document.List) || key == "type" && m.Value.Scalar() == "object" || key == "$ref"
	if isKeyword {
		properties := object.Get("properties")
		mistake := w.at(m, LossOf(key), "the key "+wording.Quote(key)+" is among the properties", "move it to the same level as properties")
		if key == "$ref" && properties.Len() == 1 && object.Len() <= 2 {
			mistake.Help = "write the $ref in place of the whole schema"
			mistake.correct(edit.Rewrite(w.doc, object, edit.Keep(m)))
		} else if key != "$ref" {
			mistake.correct(edit.Move(w.doc, properties, m, object))
		}
		mistake.MayBeTypo = key != "$ref"
		w.report(mistake, m.Value, properties)
	}
	return isKeyword
}

func followsUntypedProperty(properties *document.Node, m document.Member) bool {
	for i := 1; i < properties.Len(); i++ {
		if properties.Entry(i) == m {
			above := properties.Entry(i - 1).Value
			return !above.IsScalar() && above.Get("type") == nil && above.Get("$ref") == nil
		}
	}
	return false
}

func (w *walker) composition(n *document.Node, m document.Member) {
	list := m.Value
	switch {
	case isListOf(list, (*document.Node).IsScalar) && !isListOf(list, isTypeWord) && !strings.Contains(list.Item(0).Text, "#") &&
		n.Get("enum") == nil && m.Key.Text != "allOf":
		mistake := w.at(m, Values, m.Key.Text+" takes schemas, and not values", "list the values under enum")
		w.report(mistake.correct(w.rename(m, "enum", nil)), slices.Collect(list.Items())...)
	case list.Is(document.Map) && len(w.doc.Duplicates) == 0:
		w.reshape(m, Arguments, "a list of schemas", new(edit.List(edit.Existing(list))))
	default:
		for item := range list.Items() {
			w.schema(document.Member{Value: item}, use{isMember: true, isDescribed: true})
		}
	}
}

func (w *walker) enum(n *document.Node, m document.Member) {
	list, reference, types := m.Value, m.Value, typeOf(n)
	if list.Len() == 1 && list.Is(document.List) {
		reference = list.Item(0)
	}
	isDescribed := types != 0 && types != schema.Object && isListOf(list, isMap)
	switch {
	case list.IsNull() && list.Text != "" && w.doc.Origin == nil: // serializers write null for a keyword that is absent
	case reference.Get("$ref") != nil && types != schema.Object:
		mistake := w.at(m, Values, "an enum can't be a $ref", "list the values here, or replace the whole schema with the $ref")
		if values := cmp.Or(w.resolved(reference).Get("enum"), w.target(reference)); values.Is(document.List) {
			mistake.correct(edit.Set(w.doc, m, edit.Existing(values)))
		}
		w.report(mistake, list)
	case !list.Is(document.List), isDescribed:
		w.reshape(m, Values, "a list of values", asValues(list, types))
	case list.Len() == 1 && list.Item(0).Is(document.List) && types != schema.Array && types != 0:
		w.reshape(m, Values, "one list of values", new(edit.Existing(list.Item(0))))
	case w.quotedValues(m, types, NoValidCall), w.hasCommentedItem(list, Values):
	default:
		w.joinedItems(m, types, Values, func(words []string) bool {
			// One value may have a comma too, as "Washington, DC" has.
			text, fallback := list.Item(0).Text, n.Get("default").Scalar()
			isOnlyItem := list.Len() == 1 && fallback != text
			if !strings.ContainsAny(text, " \uff0c\uff1b\u3001") { // some APIs take a,b or a|b as one value
				return isOnlyItem && slices.Contains(words, fallback)
			}
			isOneCase := text == strings.ToLower(text) || text == strings.ToUpper(text)
			looksLikeList := separator().MatchString(text) && !strings.Contains(text, " - ") && (isOneCase || len(words) > 2)
			return isOnlyItem && (looksLikeList || slices.Contains(words, fallback))
		})
	}
}

// joinedItems reports the items of a list that hold several values each. That is certain for an item whose
// second line starts with a dash. For another, isJoined decides.
func (w *walker) joinedItems(m document.Member, types schema.Types, loss Loss, isJoined func(words []string) bool) {
	if w.hasStrayMarks(m, loss) {
		return
	}
	for item := range m.Value.Items() {
		if !item.Is(document.String) || !strings.ContainsAny(item.Text, " ,|;/\uff0c\uff1b\u3001") {
			continue
		}
		written := w.doc.Span(item).Original()
		isContinued := item.Style == document.Plain && !strings.HasPrefix(written.Source.Text[written.Start:], item.Text) &&
			written.Source.NaturalFormat() == document.YAML
		words := splitText(item.Text)
		hasSlipped := isContinued && slippedItem().MatchString(written.Source.Text[written.Start:])
		if hasSlipped {
			words = strings.Split(item.Text, " - ")
		} else if len(words) < 2 || slices.ContainsFunc(words, func(word string) bool { return !oneWord().MatchString(word) }) {
			continue
		}
		mistake := w.at(document.Member{Value: item}, loss, wording.Quote(item.Text)+" is read as one item", "give each its own list item")
		switch {
		case hasSlipped, isJoined(words):
			w.report(mistake.correct(w.splitItem(m, item, listOf(words, types))).orTypo())
		case isContinued && len(words) == 2:
			mistake.Loss, mistake.Help = Nothing, "if these are two values, start the second line with a dash"
			w.report(mistake.ofKind(SwallowedKey))
		}
	}
}

var slippedItem = lazy.Regexp(`^.*\n *- `)

func (w *walker) splitItem(m document.Member, item *document.Node, words *edit.Tree) *edit.Change {
	if words == nil {
		return nil
	}
	var items []edit.Tree
	for other := range m.Value.Items() {
		if other == item {
			items = append(items, words.Items()...)
		} else {
			items = append(items, edit.Existing(other))
		}
	}
	return edit.Set(w.doc, m, edit.List(items...))
}

// constant handles const, which NSwag doesn't know.
func (w *walker) constant(n *document.Node, m document.Member) {
	if n.Get("enum").Len() == 1 || m.Value.IsNull() {
		return
	}
	mistake := w.at(m, Values, "NSwag ignores the keyword const", "write the value as an enum with one item").ofKind(IgnoredKey)
	mistake.Fix = autofix.NewRepair(mistake.Help, edit.ReplaceMember(w.doc, m, field("enum", edit.List(edit.Existing(m.Value)))))
	w.report(mistake)
}
