package mistakes

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// unknownKeywords handles the keys of a schema that are no keywords.
func (w *walker) unknownKeywords(n *document.Node, unknown []document.Member, u use) {
	types := typeOf(n)
	isIncomplete := !u.isMember && (n.Get("type") == nil && n.Get("allOf") == nil && n.Get("oneOf") == nil && n.Get("anyOf") == nil ||
		types == schema.Array && n.Get("items") == nil)
	if w.areProperties(n, unknown, u) {
		return
	}
	for _, m := range unknown {
		meant, isMisspelt := w.meantKeyword(n, m)
		_, isOfParameter := w.parameterPlace.Field(m.Key.Text)
		_, isOfOperation := w.operationPlace.Field(m.Key.Text)
		switch {
		case m.Key.Text == "schema" && m.Value.Is(document.Map), lossInWrapper(m.Value).IsError(), namesItem(n, m, u):
			mistake := w.at(m, cmp.Or(lossInWrapper(m.Value), Type), "the key "+wording.Quote(m.Key.Text)+" is ignored here",
				"write its keywords one level higher")
			mistake.MayBeTypo = m.Key.Text == "schema"
			w.report(mistake.correct(edit.ReplaceMember(w.doc, m, kept(m.Value)...)))
		case isArrayFlag(m) && types != schema.Array:
			w.arrayFlag(n, m)
		case u.parameter != nil && isOfParameter && u.parameter.Get(m.Key.Text) == nil:
			mistake := w.at(m, LossOf(m.Key.Text), "the key "+wording.Quote(m.Key.Text)+" is ignored inside the schema",
				"move it to the same level as schema")
			w.report(mistake.correct(edit.Move(w.doc, n, m, u.parameter)).orTypo())
		case meant != "":
			w.otherWord(n, m, meant, isMisspelt, u)
		case looksLikeSchema(m.Value):
			mistake := w.at(m, Arguments, wording.Quote(m.Key.Text)+" looks like a property, but it is not under properties",
				"move it under properties").orTypo()
			if properties := n.Get("properties"); properties.Len() > 0 {
				mistake.correct(edit.Together(w.doc, edit.Add(w.doc, properties, lastKey(properties), edit.Keep(m)), edit.Remove(w.doc, n, m)))
			}
			w.report(mistake)
		case isOfOperation && LossOf(m.Key.Text).IsError():
			w.report(w.unknown(m, LossOf(m.Key.Text), "a schema"))
		case isIncomplete && u.object != nil && schema.Lookup(u.name) != nil: // as an example that is among the properties
			w.report(w.unknown(m, ExtraArgument, "a schema"))
		case isIncomplete:
			w.report(w.unknown(m, Type, "a schema"))
		case types == schema.Object && n.Get("properties") == nil && m.Value.IsContainer() && !u.isMember,
			types == schema.Object && (holdsOtherProperties(n, m.Value) || strings.HasPrefix(m.Value.Scalar(), "#/components/schemas/")):
			w.report(w.unknown(m, Arguments, "a schema"))
		default:
			w.report(w.unknown(m, Nothing, "a schema"))
		}
	}
}

// namesItem reports whether all that an array's items have is a schema under a name for one of them, as dish is for dishes.
func namesItem(items *document.Node, m document.Member, u use) bool {
	return u.array != nil && items.Len() == 1 && looksLikeSchema(m.Value) && grammar.MeantName(m.Key.Text, []string{u.name, "item"}) != ""
}

// holdsOtherProperties reports whether a map has schemas under names that an object's properties lack.
func holdsOtherProperties(object, n *document.Node) bool {
	return looksLikeProperties(n) && n.Entry(0).Value.Is(document.Map) && object.Get("properties", n.Entry(0).Key.Text) == nil
}

// lossInWrapper returns what is lost in a map that has only limits and the like, as under validation or constraints.
func lossInWrapper(n *document.Node) (worst Loss) {
	for key := range n.Members() {
		loss := LossOf(key.Text)
		if loss != Limit && loss != Values && loss != Required && key.Text != "format" && key.Text != "default" {
			return Nothing
		}
		worst = max(worst, loss)
	}
	return worst
}

func isArrayFlag(m document.Member) bool {
	words := []string{"isarray", "array", "islist", "list", "multiple", "allowmultiple", "repeated", "many"}
	return isTrue(m.Value) && slices.Contains(words, grammar.Letters(m.Key.Text))
}

// arrayFlag reports a key that says that there are several values of the schema's type.
func (w *walker) arrayFlag(n *document.Node, m document.Member) {
	mistake := w.at(m, Type, "the key "+wording.Quote(m.Key.Text)+" is ignored, so this is one value and not a list",
		"write type: array, and move the schema into items")
	outer := []edit.Field{field("type", edit.String("array"))}
	var inner []edit.Field
	for _, f := range kept(n, m.Key.Text) {
		if k := schema.Lookup(f.Key); k == schema.Description || k == schema.Default || k != nil && k.For == schema.Array {
			outer = append(outer, f)
		} else {
			inner = append(inner, f)
		}
	}
	if len(inner) > 0 {
		mistake.correct(edit.Rewrite(w.doc, n, append(outer, field("items", edit.Map(inner...)))...))
	}
	w.report(mistake)
}

// areProperties reports the properties of an object that lacks the level properties, and whether that is the case.
func (w *walker) areProperties(n *document.Node, unknown []document.Member, u use) bool {
	types, written := typeOf(n), n.Member("properties")
	if types != schema.Object && n.Get("type") != nil || !written.Value.IsNull() {
		return false
	}
	var properties []edit.Field
	for _, m := range unknown {
		meant, _ := w.meantKeyword(n, m)
		isWrapper := m.Key.Text == "schema" || lossInWrapper(m.Value).IsError() || meant == "properties" ||
			n.Len() == 1 && m.Value.Get("properties") != nil || namesItem(n, m, u)
		if isWrapper || !looksLikeSchema(m.Value) && (!isTypeWord(m.Value) || meant == "type" && len(unknown) == 1) {
			return false
		}
		properties = append(properties, field(m.Key.Text, *w.asSchema(m.Value)))
	}
	// A property may have the name of a keyword.
	fields, values := []edit.Field{}, []*document.Node{}
	for m := range members(n) {
		k := schema.Lookup(m.Key.Text)
		switch {
		case k != nil && k.Holds == schema.Text && (looksLikeSchema(m.Value) || isTypeWord(m.Value)):
			properties, values = append(properties, field(m.Key.Text, *w.asSchema(m.Value))), append(values, m.Value)
		case !hasKey(properties, m.Key.Text) && m != written:
			fields = append(fields, edit.Keep(m))
		}
	}
	if types == 0 {
		fields = slices.Insert(fields, 0, field("type", edit.String("object")))
	}
	mistake := w.at(unknown[0], Arguments, wording.Quote(unknown[0].Key.Text)+" looks like a property, but it is not under properties",
		"list the properties under the key properties")
	mistake.MayBeTypo = written.Key != nil || types == 0
	// One alone may as well be the next property of the parent, indented too far.
	first := unknown[0]
	if len(properties) == 1 && u.object != nil && first.Value.Is(document.Map) && !lists(n.Get("required"), first.Key.Text) {
		mistake.Help += ", or move it to the properties of the parent"
		mistake.MayBeTypo = mistake.MayBeTypo || lists(u.object.Get("required"), first.Key.Text)
	} else {
		mistake.correct(edit.Rewrite(w.doc, n, append(fields, field("properties", edit.Map(properties...)))...))
	}
	w.report(mistake, values...)
	return true
}

// meantKeyword returns the keyword that an unknown key of a schema stands for, by its name or else by its value.
func (w *walker) meantKeyword(n *document.Node, m document.Member) (meant string, isMisspelt bool) {
	value, types := m.Value, typeOf(n)
	if types == schema.Object && looksLikeSchema(value) || value.IsNull() && m.Key.Text != "ref" {
		meant, isMisspelt = w.meantKey(m.Key.Text, w.schemaPlace)
		if isMisspelt && (value.IsNull() || meant == "properties") {
			return meant, true
		}
		return "", false // a property, whatever its name
	}
	meant, isMisspelt = w.meantKey(m.Key.Text, w.schemaPlace)
	if limit := meantLimit(m, types); limit != nil && !isMisspelt && (meant == "" || !schema.Lookup(meant).IsLimit()) {
		return limit.Name, false
	}
	isValues := isListOf(value, (*document.Node).IsScalar)
	switch {
	case meant == "enum" && types == schema.Array && looksLikeSchema(value):
		return "items", false
	case !isMisspelt && meant != "items" && meant != "properties" && looksLikeSchema(value):
		return "", false
	case meant == "enum" && grammar.Letters(m.Key.Text) == "value" && !isValues, meant == "type" && w.keywordsFor(value.Scalar()) == nil:
		return "", false
	case meant != "":
		return meant, isMisspelt
	case grammar.Letters(m.Key.Text) == "optional" && asBoolean(value) != nil:
		return "required", false
	case n.Get("type") == nil && isTypeWord(value):
		return "type", false
	case n.Get("properties") == nil && (types == schema.Object || types == 0) && looksLikeProperties(value):
		return "properties", false
	case n.Get("items") == nil && types == schema.Array && (looksLikeSchema(value) || isTypeWord(value)):
		return "items", false
	case n.Get("required") == nil && isValues && n.Get("properties", value.Item(0).Text) != nil &&
		strings.Contains(grammar.Letters(m.Key.Text), "req"):
		return "required", false
	case strings.HasPrefix(value.Scalar(), "^") && n.Get("pattern") == nil:
		return "pattern", false
	case strings.HasPrefix(value.Scalar(), "#/") && n.Len() == 1:
		return "$ref", false
	}
	return "", false
}

// otherWord reports an unknown key that stands for a keyword.
func (w *walker) otherWord(n *document.Node, m document.Member, meant string, isMisspelt bool, u use) {
	mistake, value := w.ignored(m, meant), m.Value
	mistake.MayBeTypo = isMisspelt
	switch own := n.Get(meant); {
	case meant == "required" && asBoolean(value) != nil:
		isRequired := isTrue(value) != (grammar.Letters(m.Key.Text) == "optional")
		w.requiredFlag(mistake, n, m, isRequired, u)
	case own != nil:
		mistake.Help = "remove it, or move its value to " + wording.Quote(meant)
		if !isMisspelt || document.Equal(own, value) {
			mistake.Loss = Nothing
		}
	case meant == "uniqueItems" && (typeOf(n) != schema.Array || !isTrue(value)):
		mistake = w.unknown(m, Nothing, "a schema")
	case meant == "$ref" && value.IsNull():
		if comment := w.doc.CommentedReference(m.Key); comment.Source != nil {
			mistake.Help += ", and put its value in quotes"
		}
	case isRange(m):
		mistake.Help = "write the two limits as keywords of their own"
		mistake.correct(edit.ReplaceMember(w.doc, m, rangeOf(m, typeOf(n))...))
	case isOpenLimit(m):
		mistake.Help = "write the limit with a keyword such as " + meant
	default:
		if tree, fits := w.valueFor(n, schema.Lookup(meant), value); fits {
			mistake.correct(w.rename(m, meant, tree))
		}
	}
	mistake.MayBeTypo = mistake.MayBeTypo || mistake.Fix == nil
	w.report(mistake)
}

// valueFor returns the value in the shape that a keyword takes, or nil if it has that shape already.
func (w *walker) valueFor(n *document.Node, k *schema.Keyword, value *document.Node) (tree *edit.Tree, fits bool) {
	switch {
	case k == nil, k == schema.Default:
		return nil, true
	case k == schema.Enum && !value.Is(document.List):
		tree = asValues(value, typeOf(n))
	case k == schema.Required && !value.Is(document.List):
		tree = asNames(value)
	case k == schema.Properties && !looksLikeNamed(value) || k == schema.Properties && !value.Is(document.Map):
		tree = w.asProperties(value)
	case k == schema.Items && !value.Is(document.Map):
		tree = w.asItems(value)
	case k.Holds == schema.Flag && !value.Is(document.Bool):
		tree = asBoolean(value)
	case k == schema.Ref:
		if pointer := w.meantReference(value.Scalar(), nswag.Schemas); pointer != "" && pointer != value.Text {
			return new(edit.String(pointer)), true
		}
		return nil, value.IsScalar()
	default:
		return nil, !value.IsNull() && (value.IsContainer() == k.HoldsSchemas() || k.Holds == schema.Data || value.Is(document.List))
	}
	return tree, tree != nil
}
