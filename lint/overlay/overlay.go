// Package overlay reads documents of the OpenAPI Overlay Specification, 1.0 and 1.1,
// and finds what their targets select. Package bundle makes the changes.
package overlay

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/wording"
)

// Overlay is for one use, because it counts the work that is done for it.
type Overlay struct {
	// Actions are in the order of the document's list.
	Actions []Action

	*selector
}

// Action is one change. At most one of Remove, Update and Copy is set.
type Action struct {
	Target *Query
	Remove bool
	Update *document.Node
	Copy   *Query
}

// Mistake is a reason why an overlay can't be used.
type Mistake struct {
	At            document.Span
	Message, Help string
}

// The keys that other packages need.
const (
	ActionsKey = "actions"
	UpdateKey  = "update"
)

var (
	rootKeys   = []string{"overlay", "info", "extends", ActionsKey}
	actionKeys = []string{"target", "description", UpdateKey, "copy", "remove"}

	knownVersion = lazy.Regexp(`^1\.[01](\.\d+)?$`)
	// comparesItems is how other dialects of JSONPath ask whether a list has a value.
	comparesItems = lazy.Regexp(`\?.*(\*\]? *==|'\s+in\s+@|\bcontains\b|\.(includes|indexOf)\()`)
)

type reader struct {
	doc      *document.Document
	overlay  *Overlay
	mistakes []Mistake
}

// Read returns the overlay in a document that has no syntax error, or else all of its mistakes.
// It doesn't look at info and extends, which change nothing.
func Read(doc *document.Document) (*Overlay, []Mistake) {
	r := reader{doc: doc, overlay: &Overlay{selector: newSelector()}}
	r.readRoot(doc.Root)
	if len(r.mistakes) > 0 {
		return nil, r.mistakes
	}
	return r.overlay, nil
}

func (r *reader) fail(at *document.Node, message, help string) {
	r.mistakes = append(r.mistakes, Mistake{r.doc.Span(at), message, help})
}

func (r *reader) readRoot(root *document.Node) {
	version := root.Get("overlay")
	switch {
	case version == nil:
		r.fail(root, `the file is not an overlay: it has no key "overlay"`, "start it with overlay: 1.0.0")
		return
	case !knownVersion().MatchString(version.Scalar()):
		r.fail(version, "the overlay's version "+wording.Quote(version.Scalar())+" is not supported", "use 1.0.0 or 1.1.0")
		return
	}
	r.checkKeys(root, rootKeys)
	for _, duplicate := range r.doc.Duplicates {
		r.fail(duplicate.Kept.Key, "the key "+wording.Quote(duplicate.Kept.Key.Text)+" appears twice in the overlay",
			"remove one, or put a - before the target if a new action starts here")
	}
	actions := root.Get(ActionsKey)
	switch {
	case actions == nil:
		r.fail(root, "the overlay has no actions", "add the key actions, with a list")
	case !actions.IsNull() && !actions.Is(document.List):
		r.fail(actions, "the overlay's actions are "+actions.Kind.String()+", not a list", "put a - before each action")
	}
	for action := range actions.Items() {
		// Aliases can repeat a large action.
		if !r.overlay.Spend(action.Len() + len(action.Get("target").Scalar()) + len(action.Get("copy").Scalar())) {
			r.fail(action, ErrTooCostly.Error(), "use fewer actions")
			return
		}
		r.readAction(action, strings.HasPrefix(version.Text, "1.0"))
	}
}

// checkKeys keeps a misspelt or misplaced key from being ignored. It reports only the first.
func (r *reader) checkKeys(n *document.Node, known []string) {
	for key := range n.Members() {
		switch {
		case strings.HasPrefix(key.Text, "x-mcp-") || key.Text == mapper.HandlerKey:
			r.fail(key, "the overlay has "+wording.Quote(key.Text)+" outside an update", "indent it, so that it is under update")
			return
		case !slices.Contains(known, key.Text) && !strings.HasPrefix(key.Text, "x-"):
			r.fail(key, "the overlay has the unknown key "+wording.Quote(key.Text),
				"check its spelling and indentation"+wording.HintOrChoices(key.Text, known))
			return
		}
	}
}

func (r *reader) readAction(n *document.Node, isVersion10 bool) {
	r.checkKeys(n, actionKeys)
	if n.Get("target") == nil {
		r.fail(n, "the overlay's action has no target", "add one, such as target: $.paths['/orders'].get")
		return
	}
	action := Action{Target: r.readQuery(n.Member("target"))}
	remove, update, source := n.Get("remove"), n.Get(UpdateKey), n.Member("copy")
	switch {
	case remove != nil && !remove.Is(document.Bool):
		r.fail(remove, `the value of "remove" in the overlay is `+remove.Kind.String(), "write true or false, without quotes")
	case remove == nil && update == nil && source.Key == nil && len(r.mistakes) == 0: // a misspelt key is reported already
		r.fail(n, "the overlay's action has a target, but does nothing with it", "add update or remove: true, or delete the action")
	case strings.EqualFold(remove.Scalar(), "true"):
		action.Remove = true
	case source.Key == nil:
		action.Update = update
	case isVersion10:
		r.fail(source.Key, "version 1.0 of the Overlay Specification has no copy", "write overlay: 1.1.0")
	case update != nil:
		r.fail(source.Key, "the overlay's action has both update and copy, so neither has an effect",
			"make two actions of it")
	default:
		action.Copy = r.readQuery(source)
	}
	r.overlay.Actions = append(r.overlay.Actions, action)
}

func (r *reader) readQuery(m document.Member) *Query {
	query, err := r.overlay.parse(m.Value.Scalar())
	if err != nil {
		help := "start with $, and put a key that has characters such as / or - in brackets, as in $.paths['/orders'].get"
		if comparesItems().MatchString(m.Value.Scalar()) {
			help = "test the items of a list with a second filter, as in $.paths.*[?(@.tags[?(@ == 'Orders')])]"
		}
		r.fail(m.Value, fmt.Sprintf("the overlay's %s is not valid JSONPath: %v", m.Key.Text, err), help)
		return nil
	}
	query.Node, query.At = m.Value, r.doc.Span(m.Value)
	return query
}
