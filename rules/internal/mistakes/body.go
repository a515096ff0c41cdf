package mistakes

import (
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// isJSON reports whether a key or a value is meant to be application/json.
func isJSON(text string) bool {
	letters := strings.TrimPrefix(grammar.Letters(text), "contenttype")
	return letters == "json" || letters == "applicationjson" || letters == "appjson" ||
		!strings.Contains(text, "+") && grammar.IsMisspelling(letters, "applicationjson") && !strings.HasSuffix(letters, "jsonl")
}

func (w *walker) body(m document.Member, at site) {
	n := m.Value
	if w.listener.Model.Swagger2() {
		return // the whole body is ignored, and that is reported
	}
	if n.Is(document.Map) && n.Get("$ref") != nil && w.resolved(n).Get("content") != nil {
		w.besideBodyRef(n)
		target := w.target(n)
		w.share(target, func() { w.body(document.Member{Value: target}, at) })
		return
	}
	wrong, isRight := w.wrongInBody(m)
	if !isRight {
		w.bodyShape(m, wrong)
		return
	}
	for own := range members(n) {
		w.swallowed(n, own, grammar.Of(nswag.RequestBodyRole, false))
	}
	for key, mediaType := range n.Folded("content").Members() {
		if mapper.IsJSON(key.Text) && at.hasInput && mediaType.Folded("schema") != nil {
			w.enter(mediaType, func() { w.schema(mediaType.FoldedMember("schema"), use{body: n, isDescribed: true}) })
		}
	}
}

// wrongInBody returns the first member that is not where OpenAPI wants it, from the body down to its schema.
func (w *walker) wrongInBody(body document.Member) (wrong document.Member, isRight bool) {
	n := body.Value
	if !n.Is(document.Map) {
		return body, n.IsNull() && (n.Text != "" && w.doc.Origin == nil || body.Key == nil)
	}
	if ref := n.Member("$ref"); ref.Key != nil { // a schema, where a body should be
		return ref, !looksLikeSchema(w.target(n))
	}
	content := n.FoldedMember("content")
	if wrong = w.strayIn(n, grammar.Of(nswag.RequestBodyRole, false), content.Key == nil); wrong.Key != nil {
		return wrong, false
	}
	if required := n.Member("required"); w.isAtFault[required.Value] {
		return required, false
	}
	if content.Key != nil && !content.Value.Is(document.Map) {
		return content, false
	}
	hasJSON := false
	for key := range content.Value.Members() {
		hasJSON = hasJSON || mapper.IsJSON(key.Text)
	}
	for entry := range members(content.Value) {
		switch key := entry.Key.Text; {
		case mapper.IsJSON(key) && !entry.Value.Is(document.Map):
			return entry, false
		case mapper.IsJSON(key):
			if wrong = w.strayIn(entry.Value, grammar.Of(nswag.MediaTypeRole, false), entry.Value.Folded("schema") == nil); wrong.Key != nil {
				return wrong, false
			}
		case !isOwn(key) && (!strings.ContainsAny(key, "/*") || !hasJSON && isJSON(key)):
			return entry, false
		}
	}
	return wrong, true
}

// strayIn returns the first unknown key that matters. It reports the harmless ones, unless the map lacks its content.
func (w *walker) strayIn(n *document.Node, at grammar.Place, lacksContent bool) document.Member {
	for m := range members(n) {
		if _, isKnown := at.Field(m.Key.Text); isKnown || isOwn(m.Key.Text) {
			continue
		}
		_, isOfOperation := w.operationPlace.Field(m.Key.Text)
		isHarmless := !m.Value.IsContainer() && !LossOf(m.Key.Text).IsError() || isOfOperation && !matters(m.Key.Text) ||
			at.Role == nswag.MediaTypeRole && m.Key.Text == "required" && !m.Value.IsContainer() ||
			slices.Contains([]string{"example", "examples", "headers"}, m.Key.Text)
		if lacksContent || !isHarmless {
			return m
		}
		w.report(w.unknown(m, Nothing, "a request body").ofKind(IgnoredKey))
	}
	return document.Member{}
}

// bodyShape reports a body with a missing, misnamed or misplaced level.
func (w *walker) bodyShape(body, wrong document.Member) {
	const help = "write the schema under requestBody, content, application/json and schema"
	if wrong.Key == nil {
		return
	}
	cause := "the key " + wording.Quote(wrong.Key.Text) + " is ignored here"
	switch {
	case wrong.Value.IsNull():
		cause = wording.Quote(wrong.Key.Text) + " has no value"
	case wrong == body, wrong.Key.Text == "content":
		cause = wording.Quote(wrong.Key.Text) + " is " + wrong.Value.Kind.String() + ", but it must be a map"
	case wrong.Key.Text == "$ref":
		cause = "this $ref leads to a schema, and not to a request body"
	case isJSON(wrong.Key.Text) && !mapper.IsJSON(wrong.Key.Text):
		cause = wording.Quote(wrong.Key.Text) + " is not the media type " + mapper.JSONMediaType
	}
	mistake := w.at(wrong, Arguments, cause, help).ofKind(IgnoredKey).orTypo()
	if loss := LossOf(wrong.Key.Text); loss > Type {
		mistake.Loss = loss
	}
	switch tree := w.asBody(body.Value); {
	case wrong.Key.Text == "required" && asBoolean(wrong.Value) != nil && w.isAtFault[wrong.Value]:
		mistake.Help = "write required: true or false"
		mistake.correct(edit.Set(w.doc, wrong, *asBoolean(wrong.Value)))
	case isJSON(wrong.Key.Text) && wrong.Value.Get("schema") != nil && body.Value.Get("content", wrong.Key.Text) == wrong.Value:
		mistake.Help = "write " + mapper.JSONMediaType
		mistake.correct(w.rename(wrong, mapper.JSONMediaType, nil))
	case tree != nil:
		mistake.correct(edit.Replace(w.doc, body.Value, *tree))
	}
	// The other keys on a wrong level may be faults too.
	values := []*document.Node{wrong.Value}
	for _, value := range body.Value.Get("content").Members() {
		values = append(values, value)
	}
	w.report(mistake, values...)
}

// bodyLevelMissing reports a level of a body that is directly in the operation.
func (w *walker) bodyLevelMissing(operation *document.Node, m document.Member) {
	mistake := w.at(m, Arguments, "the key "+wording.Quote(m.Key.Text)+" is ignored here",
		"write the schema under requestBody, content, application/json and schema").ofKind(IgnoredKey).orTypo()
	parts := bodyParts{walker: w}
	if parts.add(m) && parts.tree() != nil {
		switch body := operation.Member("requestBody"); {
		case body.Key == nil:
			mistake.correct(w.rename(m, "requestBody", parts.tree()))
		case body.Value.IsNull():
			fields := kept(operation, m.Key.Text)
			fields[slices.IndexFunc(fields, func(f edit.Field) bool { return f.Key == "requestBody" })] = field("requestBody", *parts.tree())
			mistake.correct(edit.Rewrite(w.doc, operation, fields...))
		}
	}
	w.report(mistake)
}

// asBody finds the schema of a body, on whichever level it is.
func (w *walker) asBody(n *document.Node) *edit.Tree {
	parts := bodyParts{walker: w}
	if !parts.addAll(n) {
		return nil
	}
	return parts.tree()
}

// bodyParts are the members of a body's levels, sorted by where they belong.
type bodyParts struct {
	*walker
	// schema is kept whole if nothing is added to it, since it may be a $ref in a bundle's source.
	schema                                    document.Member
	ofBody, ofMediaType, keywords, properties []edit.Field
}

// addAll takes the value of any level.
func (p *bodyParts) addAll(n *document.Node) bool {
	all := slices.Collect(members(n))
	switch {
	case n.IsNull(), isJSON(n.Scalar()):
		return true
	case n.IsScalar():
		keywords := p.keywordsFor(n.Text)
		p.keywords = append(p.keywords, keywords...)
		return keywords != nil
	case n.Is(document.List):
		all = joined(n)
	}
	for _, m := range all {
		if !p.add(m) {
			return false
		}
	}
	return len(all) > 0
}

// add reports whether it knows where a member belongs.
func (p *bodyParts) add(m document.Member) bool {
	key, value := m.Key.Text, m.Value
	meant, _ := p.meantKey(key, p.schemaPlace)
	switch letters := grammar.Letters(key); {
	case isJSON(value.Scalar()): // as in contentType: application/json
	case key == "schema" && value.Is(document.Map) && value.Get("schema") == nil:
		p.keywords, p.schema = append(p.keywords, kept(value)...), m
	case isJSON(key), mapper.IsJSON(key), grammar.MeantName(key, []string{"content", "schema"}) != "",
		slices.Contains([]string{"body", "model", "payload", "contenttype", "mediatype"}, letters) && !isProperty(value):
		return p.addAll(value)
	case key == "required" && asBoolean(value) != nil:
		p.ofBody = append(p.ofBody, field(key, *asBoolean(value)))
	case key == "description" && value.IsScalar(), isOwn(key):
		p.ofBody = append(p.ofBody, edit.Keep(m))
	case key == "example" || key == "examples" || key == "encoding":
		p.ofMediaType = append(p.ofMediaType, edit.Keep(m))
	case key == "required" && value.IsScalar():
		return p.addKeyword(key, asNames(value))
	case isProperty(value) && key != "items" && key != "type" && key != "additionalProperties":
		property := p.asSchema(value)
		if property == nil {
			return false
		}
		p.properties = append(p.properties, field(key, *property))
	case meant != "" && !value.IsNull():
		p.keywords = append(p.keywords, edit.Keep(m))
	default:
		return false
	}
	return true
}

func (p *bodyParts) addKeyword(key string, value *edit.Tree) bool {
	if value != nil {
		p.keywords = append(p.keywords, field(key, *value))
	}
	return value != nil
}

func isProperty(n *document.Node) bool {
	return looksLikeSchema(n) && n.Get("properties") == nil && n.Get("$ref") == nil || isTypeWord(n)
}

// tree returns nil if there is no schema, or a key would be there twice.
func (p *bodyParts) tree() *edit.Tree {
	keywords := slices.Clone(p.keywords)
	if len(p.properties) > 0 {
		keywords = append(keywords, field("properties", edit.Map(p.properties...)))
	}
	if hasKey(keywords, "properties") && !hasKey(keywords, "type") {
		keywords = slices.Insert(keywords, 0, field("type", edit.String("object")))
	}
	if len(keywords) == 0 || hasRepeats(keywords) || hasRepeats(p.ofBody) {
		return nil
	}
	schema := field("schema", edit.Map(keywords...))
	if p.schema.Value.Len() == len(keywords) {
		schema = edit.Keep(p.schema)
	}
	mediaType := edit.Map(append([]edit.Field{schema}, p.ofMediaType...)...)
	return new(edit.Map(append(slices.Clone(p.ofBody), field("content", edit.Map(field(mapper.JSONMediaType, mediaType))))...))
}

func hasKey(fields []edit.Field, key string) bool {
	return slices.ContainsFunc(fields, func(f edit.Field) bool { return f.Key == key })
}

func hasRepeats(fields []edit.Field) bool {
	isTaken := map[string]bool{}
	for _, f := range fields {
		if isTaken[f.Key] {
			return true
		}
		isTaken[f.Key] = true
	}
	return false
}
