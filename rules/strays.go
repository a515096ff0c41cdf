package rules

import (
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// stray is an annotation that stands elsewhere than on an operation.
type stray struct {
	document.Member
	parent *document.Node
	// where ends the sentence "it stands …".
	where string
	// meant are the operations that it may be meant for, and that lack it.
	meant []nswag.Operation
	// unreachable is set where no operation is above or below it, so that moving it is no simple matter.
	unreachable bool
}

// Below these keys, maps are data and not OpenAPI.
var dataKeys = []string{"example", "examples", "default", "enum", "const", "value"}

// strays finds an annotation by its text, which is much faster than walking the tree.
func strays(l *mapper.MappedListener, annotation string) []stray {
	doc, placed := l.Document, map[int]bool{}
	for _, op := range l.Declared {
		if key := op.Node.Member(annotation).Key; key != nil {
			placed[key.Offset()] = true
		}
	}
	var found []stray
	var under map[*document.Node][]nswag.Operation
	for offset := 0; doc.Root != nil; offset += len(annotation) {
		distance := strings.Index(doc.Text[offset:], annotation)
		if distance < 0 {
			break
		}
		if offset += distance; placed[offset] || placed[offset-1] {
			continue
		}
		path := doc.PathTo(offset)
		if len(path) == 0 || path.Last().Key.Scalar() != annotation || offset-path.Last().Key.Offset() > 1 || path.Last().Key.Replaced() {
			continue
		}
		if under == nil {
			under = operationsUnder(l, annotation)
		}
		if s, isSlip := classify(doc, path, under); isSlip {
			found = append(found, s)
		}
	}
	return found
}

// operationsUnder files the operations that lack an annotation under their own map, their path item and the root.
func operationsUnder(l *mapper.MappedListener, annotation string) map[*document.Node][]nswag.Operation {
	under := map[*document.Node][]nswag.Operation{}
	for _, op := range l.Declared {
		if op.Node.Get(annotation) == nil {
			for _, owner := range []*document.Node{op.Node, op.PathItem.Node, l.Document.Root} {
				under[owner.Identity()] = append(under[owner.Identity()], op)
			}
		}
	}
	return under
}

func classify(doc *document.Document, path document.Path, under map[*document.Node][]nswag.Operation) (s stray, isSlip bool) {
	s = stray{Member: path.Last().Member, parent: doc.Root, where: "on the root"}
	above := path[:len(path)-1]
	keys := make([]string, len(above))
	for i, step := range above {
		keys[i], s.parent = step.Key.Scalar(), step.Value
		isData := slices.Contains(dataKeys, keys[i]) && (i == 0 || keys[i-1] != "responses" && keys[i-1] != "properties")
		isOtherExtension := strings.HasPrefix(keys[i], "x-") && keys[i] != mapper.HandlerKey && keys[i] != "x-webhooks" && (i == 0 || keys[i-1] != "headers")
		if isData || isOtherExtension || keys[i] == "<<" || step.Key != nil && step.Key.Replaced() {
			return s, false
		}
	}
	owner := doc.Root
	switch inPaths := len(keys) > 1 && strings.EqualFold(keys[0], "paths"); {
	case len(keys) > 0 && keys[len(keys)-1] == "properties" && s.Value.Is(document.Map):
		return s, false
	case slices.Contains(keys, "callbacks"):
		s.where, s.unreachable = "in a callback, which is no operation to the gateway", true
	case len(keys) > 0 && strings.HasSuffix(keys[0], "webhooks"):
		s.where, s.unreachable = "in a webhook, which is no operation to the gateway", true
	case len(keys) > 3 && slices.ContainsFunc(keys[3:], isMethodOrPath), len(keys) > 0 && nswag.IsMethod(keys[len(keys)-1]):
		s.where, s.unreachable = "on an operation that is indented wrongly, so the gateway doesn't see it", true
	case inPaths && len(keys) > 2 && keys[2] != "parameters" && keys[2] != "servers":
		s.where, owner = "inside "+keys[min(3, len(keys)-1)], above[2].Value
	case inPaths:
		s.where, owner = strings.Join(append([]string{"on the path"}, keys[2:min(3, len(keys))]...), "'s "), above[1].Value
	case len(keys) > 0:
		s.where, s.unreachable = "under "+keys[0], keys[0] != "info" && !strings.EqualFold(keys[0], "paths")
	}
	if !s.unreachable {
		s.meant = under[owner.Identity()]
	}
	return s, s.unreachable || len(s.meant) > 0
}

func isMethodOrPath(key string) bool { return nswag.IsMethod(key) || strings.HasPrefix(key, "/") }

// move returns the edits that put the annotation on its operation, if there is just one.
func (s stray) move(doc *document.Document) *edit.Change {
	if len(s.meant) != 1 {
		return nil
	}
	return edit.Move(doc, s.parent, s.Member, s.meant[0].Node)
}

func (s stray) subjects(l *mapper.MappedListener) []*mapper.Tool {
	var tools []*mapper.Tool
	for _, op := range s.meant {
		tools = append(tools, subject(l, op))
	}
	return tools
}
