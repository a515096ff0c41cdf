package mistakes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

func (w *walker) parameter(n *document.Node, at site) {
	if ref := n.Member("$ref"); ref.Key != nil && w.resolved(n).Get("in") == nil && looksLikeSchema(w.resolved(n)) {
		mistake := w.at(ref, Arguments, "this $ref leads to a schema, and not to a parameter", "put the $ref under schema")
		if n.Get("name") != nil {
			mistake.correct(edit.ReplaceMember(w.doc, ref, field("schema", edit.Map(edit.Keep(ref)))))
		}
		w.report(mistake, ref.Value)
		return
	}
	if n.Get("$ref") != nil {
		w.besideParameterRef(n)
		target := w.target(n)
		w.share(target, func() { w.parameterComponent(target, n.Get("$ref").Scalar(), at) })
		return
	}
	in := strings.ToLower(n.Folded("in").Scalar())
	if in == "header" || in == "cookie" || in == "formdata" || in == "body" {
		if len(w.isAtFault) == 0 {
			return // it is no argument
		}
		defer func(argument *part) { w.current = argument }(w.current)
		w.startPart()
	}
	if w.isCutByComma(n) {
		return
	}
	var keywords []document.Member
	isExplained := false
	for m := range members(n) {
		_, isKnown := w.parameterPlace.Field(m.Key.Text)
		switch key := m.Key.Text; {
		case isKnown:
			w.parameterField(n, m, at)
		case isOwn(key):
		case w.parameterKey(n, m):
			isExplained = true
		default:
			keywords = append(keywords, m)
		}
		isExplained = w.swallowed(n, m, w.parameterPlace) && n.Folded("in") == nil || isExplained
	}
	if w.parameterPlace.IsSwagger2() && n.Get("schema") == nil {
		if at.hasInput {
			w.keywords(n, use{isParameter: true})
		}
	} else if len(keywords) > 0 {
		w.outsideSchema(n, keywords)
	}
	name := n.Folded("name")
	if name == nil && n.Folded("in") != nil && !isExplained {
		mistake := w.at(n.Entry(0), Arguments, "this parameter has no name, so it is left out", "add a name").orTypo()
		if at.component != "" {
			mistake.Help = "add name: " + at.component
			mistake.correct(edit.Add(w.doc, n, "", field("name", edit.String(at.component))))
		}
		w.report(mistake)
	}
	if n.Folded("in") == nil && n.Len() > 0 {
		location := at.locationOf(name.Scalar())
		mistake := w.at(document.Member{Value: cmp.Or(name, n)}, Arguments,
			"the parameter "+wording.Quote(name.Scalar())+` has no "in", so it is left out`, "add in: "+location).orTypo()
		if name != nil && !isExplained {
			mistake.correct(edit.Add(w.doc, n, "name", field("in", edit.String(location))))
		}
		w.report(mistake)
	}
}

// parameterComponent walks the target of a reference.
func (w *walker) parameterComponent(n *document.Node, reference string, at site) {
	if n.Is(document.Map) {
		at.component = reference[strings.LastIndexByte(reference, '/')+1:]
		w.parameter(n, at)
	} else if all := joined(n); all != nil {
		w.reshape(document.Member{Value: n}, Arguments, "one parameter, without a dash", new(edit.Map(keepAll(all)...)))
	}
}

func (w *walker) parameterField(n *document.Node, m document.Member, at site) {
	switch value := m.Value; strings.ToLower(m.Key.Text) {
	case "name":
		w.parameterName(m, n.Folded("in").Scalar())
	case "in":
		if w.isAtFault[value] {
			w.location(n, m, at)
		}
	case "required":
		if w.isAtFault[value] && value.Len() == 1 && value.Item(0).Scalar() == n.Get("name").Scalar() {
			w.reshape(m, Required, "true or false", new(edit.Bool(true)))
		} else if w.isAtFault[value] {
			w.reshape(m, Required, "true or false", asBoolean(value))
		}
	case "description":
		w.text(m, Description)
	case "schema":
		if at.hasInput && (!value.IsNull() || n.Get("type") == nil) {
			w.schema(m, use{parameter: n, isDescribed: n.Get("description") != nil})
		}
	}
}

var decoratedName = lazy.Regexp(`^(?:[:?]|\{)([\w.-]+)\}?$`)

// parameterName finds the marks of a path or a query string in a name. YAML reads {id} as a map.
func (w *walker) parameterName(m document.Member, in string) {
	name := m.Value.Scalar()
	if m.Value.Is(document.Map) && m.Value.Len() == 1 && m.Value.Entry(0).Value.IsNull() {
		name = "{" + m.Value.Entry(0).Key.Text + "}"
	}
	if w.hasStrayMarks(m, Arguments) || name == "" || !strings.ContainsAny(name[:1], ":?{") {
		return
	}
	// Some APIs do have a query parameter whose name starts with a colon.
	if match := decoratedName().FindStringSubmatch(name); match != nil && (name[0] != ':' || in == "path") {
		mistake := w.at(m, Arguments, "the name "+wording.Quote(name)+" has marks that belong only in the path", "write name: "+match[1])
		w.report(mistake.correct(edit.Set(w.doc, m, edit.String(match[1]))), m.Value)
	}
}

// location handles a value of in that NSwag rejects.
func (w *walker) location(n *document.Node, m document.Member, at site) {
	written := m.Value.Scalar()
	if m.Value.Len() == 1 {
		written = m.Value.Item(0).Scalar()
	}
	meant := cmp.Or(locations[grammar.Letters(written)], wording.Closest(written, []string{"path", "query", "header", "cookie"}))
	if meant == "url" {
		meant = at.locationOf(n.Get("name").Scalar())
	}
	if meant != "" {
		w.reshape(m, Arguments, "path or query", new(edit.String(meant)))
	}
}

// parameterKey reports an unknown key of a parameter, unless it belongs in the schema. It says whether it has.
func (w *walker) parameterKey(n *document.Node, m document.Member) bool {
	key := m.Key.Text
	meant, isMisspelt := w.meantKey(key, w.parameterPlace)
	switch {
	case grammar.IsLocation(m.Value.Scalar()) && n.Folded("in") == nil && key != "default":
		meant = "in"
	case schema.Lookup(key) != nil:
		return false
	case isArrayFlag(m) && typeOf(w.resolved(n.Get("schema"))) != schema.Array:
		mistake := w.at(m, Type, "the key "+wording.Quote(key)+" is ignored, so this is one value and not a list",
			"give the schema type: array, with its keywords under items")
		if items := n.Get("schema"); items.Is(document.Map) {
			array := edit.Map(field("type", edit.String("array")), field("items", edit.Existing(items)))
			mistake.correct(edit.Rewrite(w.doc, n, append(kept(n, key, "schema"), field("schema", array))...))
		}
		w.report(mistake)
		return true
	case meant == "" && looksLikeSchema(m.Value) && n.Get("schema") == nil:
		meant = "schema"
	case grammar.Letters(key) == "optional" && asBoolean(m.Value) != nil && n.Get("required") == nil:
		mistake := w.ignored(m, "required")
		mistake.Help = "write required: " + strconv.FormatBool(!isTrue(m.Value))
		if isTrue(m.Value) || n.Get("in").Scalar() == "path" {
			mistake.Loss = Nothing
		}
		w.report(mistake.correct(w.rename(m, "required", new(edit.Bool(!isTrue(m.Value))))))
		return true
	}
	if meant == "" || n.Folded(meant) != nil {
		if inSchema, _ := w.meantKeyword(cmp.Or(n.Get("schema"), n), m); inSchema != "" && inSchema != "description" {
			return false
		}
		loss := Nothing
		if _, isOfOperation := w.operationPlace.Field(key); isOfOperation {
			loss = LossOf(key)
		} else if n.Get("schema") == nil && n.Get("type") == nil && n.Get("content") == nil {
			loss = Type
		}
		w.report(w.unknown(m, loss, "a parameter"))
		return true
	}
	mistake := w.ignored(m, meant)
	mistake.MayBeTypo = isMisspelt
	if meant == "required" && (!isTrue(m.Value) || n.Get("in").Scalar() == "path") {
		mistake.Loss = Nothing
	}
	switch {
	case meant == "required" && !m.Value.Is(document.Bool):
		if flag := asBoolean(m.Value); flag != nil {
			mistake.correct(w.rename(m, meant, flag))
		}
	case meant == "schema" && !m.Value.Is(document.Map):
		if tree := w.asSchema(m.Value); tree != nil {
			mistake.correct(w.rename(m, meant, tree))
		}
	default:
		mistake.correct(w.rename(m, meant, nil))
	}
	w.report(mistake)
	return true
}

// outsideSchema reports the keywords that are directly in a parameter, as in Swagger 2. NSwag reads them there
// if the parameter has a type and no schema.
func (w *walker) outsideSchema(n *document.Node, keywords []document.Member) {
	target, loss := n.Member("schema"), Nothing
	isRead := target.Value.IsNull() && n.Get("type") != nil
	var moved []edit.Field
	worst := keywords[0]
	for _, m := range keywords {
		key, f := m.Key.Text, edit.Keep(m)
		if schema.Lookup(key) == nil {
			key, _ = w.meantKeyword(cmp.Or(target.Value, n), m)
		}
		own := w.resolved(target.Value).Get(key)
		if (!isRead || key != m.Key.Text) && !document.Equal(own, m.Value) && LossOf(key) > loss {
			worst, loss = m, LossOf(key)
		}
		if target.Value.Get(key) == nil || !document.Equal(own, m.Value) {
			moved = append(moved, f)
		}
	}
	mistake := w.at(worst, loss, fmt.Sprintf("the parameter %s has %s outside its schema",
		wording.Quote(n.Get("name").Scalar()), wording.Quote(worst.Key.Text)), "move it under schema").orTypo()
	removal := edit.Remove(w.doc, n, keywords...)
	switch {
	case loss == Nothing && isRead:
		if len(w.isAtFault) == 0 {
			w.keywords(n, use{isParameter: true})
		}
		fallthrough
	case target.Value.IsNull():
		fields := slices.DeleteFunc(kept(n, "schema"), func(f edit.Field) bool {
			return slices.ContainsFunc(keywords, func(m document.Member) bool { return m.Key.Text == f.Key })
		})
		mistake.correct(edit.Rewrite(w.doc, n, append(fields, field("schema", edit.Map(moved...)))...))
	case len(moved) == 0:
		mistake.Help = "remove it, since the schema has it too"
		mistake.correct(removal)
	default:
		mistake.correct(edit.Together(w.doc, edit.Add(w.doc, target.Value, lastKey(target.Value), moved...), removal))
	}
	w.report(mistake)
}
