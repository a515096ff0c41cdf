package mistakes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

const spaceKey = "workflowSpaceId"

var guid = lazy.Regexp(`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// meantInHandler returns the key of a handler that an unknown one stands for, or "".
func meantInHandler(m document.Member) string {
	letters := grammar.Letters(m.Key.Text)
	switch {
	case strings.Contains(letters, "space") && !strings.Contains(letters, "namespace"), guid().MatchString(m.Value.Scalar()),
		guid().MatchString(m.Key.Text), m.Value.Get(spaceKey) != nil:
		return spaceKey
	case strings.HasSuffix(letters, "name"), grammar.IsMisspelling(letters, "name"),
		slices.Contains([]string{"handler", "workflow", "id", "class", "function"}, letters):
		return "name"
	}
	return ""
}

func (w *walker) handler(handler document.Member) {
	n := handler.Value
	if all := joined(n); all != nil {
		w.reshape(handler, Handler, "a map", new(edit.Map(keepAll(all)...)))
	}
	for m := range members(n) {
		key, meant := m.Key.Text, meantInHandler(m)
		_, isOfOperation := w.operationPlace.Field(key)
		switch {
		case key == "name" && n.Get(spaceKey) == nil && strings.Contains(m.Value.Scalar(), " "+spaceKey):
			mistake := w.at(m, WorkflowSpace, "YAML reads "+spaceKey+" as a part of the name", "write it as a key of its own")
			w.report(mistake.ofKind(IgnoredKey).orTypo())
		case key == "name":
			w.hasStrayMarks(m, Handler)
		case key == spaceKey && m.Value.IsContainer():
			w.reshape(m, WorkflowSpace, "text", onlyGUID(m.Value))
		case key == spaceKey:
			w.workflowSpace(m)
		case n.Len() == 1 && m.Value.Get(spaceKey) != nil && m.Value.Get("name") == nil && !isOwn(key):
			mistake := w.at(m, Handler, "a handler's name is the value of the key name, and not a key itself", "write name: "+key)
			fields := append([]edit.Field{field("name", edit.String(key))}, kept(m.Value)...)
			w.report(mistake.correct(edit.Rewrite(w.doc, n, fields...)).ofKind(IgnoredKey))
		case isOwn(key) && meant != spaceKey, key == "type", key == "properties", key == "$ref", strings.Contains(key, ":"):
			// Other rules report these.
		case meant != "" && n.Get(meant) == nil:
			w.report(w.handlerKey(m, meant))
		case isOfOperation && LossOf(key).IsError():
			w.report(w.unknown(m, LossOf(key), "a handler").ofKind(IgnoredKey))
		default:
			mistake := w.unknown(m, Nothing, "a handler").ofKind(IgnoredKey)
			mistake.Help = "correct or remove it; the gateway's manual names only name and " + spaceKey
			w.report(mistake)
		}
	}
}

func (w *walker) workflowSpace(m document.Member) {
	written := m.Value.Scalar()
	// .NET also reads a GUID between braces or parentheses.
	if id := guid().FindString(written); id != "" && id != strings.Trim(written, "{}() ") {
		mistake := w.at(m, WorkflowSpace, wording.Quote(written)+" has other characters around the GUID", "write only "+id)
		w.report(mistake.correct(edit.Retext(w.doc, m.Value, id)).ofKind(IgnoredKey))
	}
}

// onlyGUID takes a GUID between braces, as Windows tools print it, or in a list or map of its own.
func onlyGUID(n *document.Node) *edit.Tree {
	id := cmp.Or(guid().FindString(n.Entry(0).Key.Scalar()), guid().FindString(n.Entry(0).Value.Scalar()))
	if n.Len() != 1 || id == "" {
		return nil
	}
	return new(edit.String(id))
}

func (w *walker) handlerKey(m document.Member, meant string) *Mistake {
	mistake := w.ignored(m, meant).ofKind(IgnoredKey)
	mistake.Cause = fmt.Sprintf("the gateway ignores the key %s of the handler; it reads only %q", wording.Quote(m.Key.Text), meant)
	mistake.Loss, mistake.MayBeTypo = Handler, grammar.IsMisspelling(m.Key.Text, meant)
	if meant == spaceKey {
		mistake.Loss = WorkflowSpace
	}
	switch {
	case guid().MatchString(m.Key.Text):
		mistake.Help = "write " + spaceKey + ": " + guid().FindString(m.Key.Text)
		if m.Value.IsNull() {
			mistake.correct(w.rename(m, meant, new(edit.String(guid().FindString(m.Key.Text)))))
		}
	case m.Value.IsScalar():
		mistake.correct(w.rename(m, meant, nil))
	case m.Value.Len() == 1 && m.Value.Entry(0).Value.IsScalar(): // workflowSpace: {id: …}
		mistake.correct(w.rename(m, meant, new(edit.Existing(m.Value.Entry(0).Value))))
	}
	return mistake
}

// strayHandlerKey reports a key of the operation that belongs in its handler, and whether it is one.
func (w *walker) strayHandlerKey(operation *document.Node, m document.Member) bool {
	meant := w.meantForHandler(operation, m)
	if meant == "" {
		return false
	}
	var strays []document.Member
	var fields []edit.Field
	for other := range members(operation) {
		if key := w.meantForHandler(operation, other); key != "" {
			strays, fields = append(strays, other), append(fields, field(key, edit.Existing(other.Value)))
		}
	}
	if m != strays[0] { // one fix moves them all
		return true
	}
	mistake := w.at(m, Handler, "the gateway ignores the key "+wording.Quote(m.Key.Text)+" on an operation",
		"write it as "+meant+" inside "+mapper.HandlerKey).ofKind(IgnoredKey).orTypo()
	if meant == spaceKey {
		mistake.Loss = WorkflowSpace
	}
	switch handler := operation.Member(mapper.HandlerKey); {
	case handler.Key == nil:
		others := slices.DeleteFunc(kept(operation), func(f edit.Field) bool {
			return f.Key != m.Key.Text && slices.ContainsFunc(strays, func(stray document.Member) bool { return stray.Key.Text == f.Key })
		})
		others[slices.IndexFunc(others, func(f edit.Field) bool { return f.Key == m.Key.Text })] = field(mapper.HandlerKey, edit.Map(fields...))
		mistake.correct(edit.Rewrite(w.doc, operation, others...))
	case handler.Value.Is(document.Map):
		mistake.correct(edit.Together(w.doc,
			edit.Add(w.doc, handler.Value, lastKey(handler.Value), fields...), edit.Remove(w.doc, operation, strays...)))
	}
	w.report(mistake)
	return true
}

// meantForHandler takes x-operation-handler.name, and a workflow space beside the handler.
func (w *walker) meantForHandler(operation *document.Node, m document.Member) string {
	if !m.Value.IsScalar() || len(m.Key.Text) < len("spaceId") {
		return ""
	}
	letters, handler := grammar.Letters(m.Key.Text), operation.Get(mapper.HandlerKey)
	switch {
	case strings.HasSuffix(letters, "spaceid") && (strings.Contains(letters, "workflow") || !nswag.IsExtension(m.Key.Text)) ||
		strings.HasSuffix(letters, "workflowspace"):
		if handler.Get(spaceKey) == nil {
			return spaceKey
		}
	case strings.HasSuffix(letters, "handlername") && handler.Get("name") == nil:
		return "name"
	}
	return ""
}
