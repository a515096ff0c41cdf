package mistakes

import (
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// operation takes nil for the mapping of an operation that is not opted in.
func (w *walker) operation(declared nswag.Operation, mapped *mapper.Operation) {
	n := declared.Node
	at := site{path: declared.Path.Text, operation: n, hasInput: mapped == nil || mapped.Input != nil}
	for m := range members(n) {
		_, isKnown := w.operationPlace.Field(m.Key.Text)
		switch key := m.Key.Text; {
		case key == "parameters":
			w.parameters(m, at)
		case document.SameFolded(key, "requestBody"):
			w.body(m, at)
		case key == mapper.HandlerKey:
			w.handler(m)
		case key == mapper.NameKey || key == "operationId":
			w.curlyQuotes(m.Value, Nothing)
		case key == mapper.DescriptionKey:
			w.cutByComment(m, Description)
		case document.SameFolded(key, "responses"):
			w.responses(n, m)
		case key == "tags" && w.isAtFault[m.Value] && m.Value.IsScalar():
			w.reshape(m, Nothing, "a list of tags", listOf(separator().Split(m.Value.Text, -1), schema.String))
		case key == "produces", key == "consumes", key == "schemes": // left over from Swagger 2
		case !isKnown && !w.strayHandlerKey(n, m) && !isOwn(key):
			w.operationKey(n, m, at)
		}
		if m.Key.Text != mapper.HandlerKey {
			w.swallowed(n, m, w.operationPlace)
		}
	}
	if item := declared.PathItem.Node; item.Get("parameters") != nil {
		at.operation = nil
		w.share(item.Get("parameters"), func() { w.parameters(item.Member("parameters"), at) })
	}
}

// site is the operation that an input is written in.
type site struct {
	path string
	// operation is nil for a path item's parameters.
	operation *document.Node
	// component is the name under which a parameter is defined, if it is a component.
	component string
	// hasInput is false if the input is recursive or too large, so that its schemas matter to no tool.
	hasInput bool
}

// operationKey handles an unknown key of an operation. Other tools add some that are harmless, such as owner: sales.
func (w *walker) operationKey(n *document.Node, m document.Member, at site) {
	meant, isMisspelt := w.meantKey(m.Key.Text, w.operationPlace)
	isList := isListOf(m.Value, func(item *document.Node) bool { return item.Get("name") != nil || item.Get("$ref") != nil })
	isBodyKey := slices.Contains([]string{"content", "schema", "properties"}, m.Key.Text)
	switch {
	case isBodyKey && m.Value.Is(document.Map), isJSON(m.Key.Text):
		w.bodyLevelMissing(n, m)
		return
	case isList && (meant != "" || m.Value.Item(0).Get("in") != nil):
		meant = "parameters"
	case meant == "" && m.Value.Get("content") != nil && n.Get("requestBody") == nil:
		meant = "requestBody"
	}
	mistake := w.ignored(m, meant)
	switch {
	case meant == "parameters" && m.Value.IsContainer():
		mistake.correct(w.joinParameters(n, m, at))
	case meant == "requestBody" && !m.Value.IsNull() && n.FoldedMember(meant).Key == nil:
		mistake.correct(w.rename(m, meant, w.asBody(m.Value)))
	case meant == "requestBody" && m.Value.IsContainer():
		mistake.Help = "move its content into requestBody"
	case meant == "operationId" && n.Get(meant) == nil && n.Get(mapper.NameKey) == nil:
		mistake.Loss = Name
		mistake.correct(w.rename(m, meant, nil))
	case (meant == "summary" || meant == "description") && n.Get(meant) == nil && n.Get(mapper.DescriptionKey) == nil:
		mistake.Loss = Description
		mistake.correct(w.rename(m, meant, nil))
	case meant == "" && m.Value.IsContainer(), m.Key.Text == "required", m.Key.Text == "in":
		mistake = w.unknown(m, Nothing, "an operation")
		if m.Key.Text == "in" || m.Key.Text == "required" && (m.Value.IsContainer() || n.Get("parameters") != nil) {
			mistake.Loss = LossOf(m.Key.Text)
		}
	default:
		return
	}
	mistake.MayBeTypo = mistake.MayBeTypo || isMisspelt || mistake.Fix == nil
	w.report(mistake.ofKind(IgnoredKey))
}

// responses finds an operation's input that has been indented into them.
func (w *walker) responses(operation *document.Node, responses document.Member) {
	const deepest = 4 // a media type
	var search func(n *document.Node, depth int)
	search = func(n *document.Node, depth int) {
		for m := range members(n) {
			key := m.Key.Text
			switch {
			case (key == "parameters" || key == "requestBody") && operation.FoldedMember(key).Key == nil:
				mistake := w.at(m, Arguments, "the key "+wording.Quote(key)+" is inside responses, so it is not part of the input",
					"move it to the same level as responses")
				w.report(mistake.correct(edit.Move(w.doc, n, m, operation)).ofKind(IgnoredKey).orTypo(), m.Value)
			case depth == 1 && w.isAtFault[m.Value] && isResponseText(m):
				w.reshape(m, Nothing, "a map with a description", new(edit.Map(field("description", edit.Existing(m.Value)))))
			case depth < deepest && (depth != 2 || key == "content"):
				search(m.Value, depth+1)
			}
		}
	}
	search(responses.Value, 1)
}

func isResponseText(m document.Member) bool {
	isStatus := grammar.Of(nswag.ResponsesRole, false).TakesName(m.Key.Text)
	return isStatus && m.Value.Is(document.String) && !strings.Contains(m.Value.Text, "#/")
}

// document looks at what is outside the opted-in operations. Only the mistakes in the whole document, and those that
// NSwag rejects, can matter to a tool.
func (w *walker) document() {
	l := w.listener
	w.version()
	for _, op := range l.Declared {
		if op.Node.Get(mapper.EnabledKey) == nil {
			w.swallowedOptIn(op)
		}
	}
	for _, m := range w.current.mistakes {
		if m.Kind != SwallowedKey {
			m.Tools = w.listener.Tools()
		}
	}
	w.Mistakes = append(w.Mistakes, w.current.mistakes...)
	if len(l.Model.Faults) == 0 {
		return
	}
	w.startPart()
	w.references()
	for _, item := range w.doc.Root.Get("paths").Members() {
		for m := range members(item) {
			if w.isAtFault[m.Value] {
				w.pathItemKey(item, m)
			}
		}
	}
	for _, op := range l.Declared {
		w.operation(op, nil)
		for _, response := range op.Node.Get("responses").Members() {
			for _, mediaType := range response.Get("content").Members() {
				w.schema(mediaType.Member("schema"), use{})
			}
		}
	}
	for m := range members(w.doc.Root.Get("components", "schemas")) {
		w.share(m.Value, func() { w.schema(m, use{}) })
	}
	w.walkPending()
}

// swallowedOptIn looks at maps only, since the rule misplaced-opt-in finds one in a text.
func (w *walker) swallowedOptIn(op nswag.Operation) {
	for m := range members(op.Node) {
		if m.Value.Get(mapper.EnabledKey) != nil && m.Key.Text != mapper.HandlerKey && nswag.IsExtension(m.Key.Text) {
			w.swallowed(op.Node, m, w.operationPlace)
		}
	}
}

func (w *walker) pathItemKey(item *document.Node, m document.Member) {
	meant, isMisspelt := w.meantKey(m.Key.Text, grammar.Of(nswag.PathItemRole, false))
	if meant == "parameters" && m.Key.Text != meant {
		mistake := w.ignored(m, meant).correct(w.joinParameters(item, m, site{}))
		mistake.MayBeTypo = isMisspelt
		w.report(mistake, m.Value)
	}
}
