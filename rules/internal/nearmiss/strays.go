package nearmiss

import (
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Stray is an annotation that is not directly on an operation.
type Stray struct {
	document.Member
	// Where ends the sentence "it is …".
	Where string
	// Route is the keys on the way to it.
	Route string
	// Meant are the operations that it may be meant for, and that lack it. There are none if no operation is near it.
	Meant []nswag.Operation

	parent *document.Node
}

// Below these keys, maps are data and not OpenAPI.
var dataKeys = []string{"example", "examples", "default", "enum", "const", "value"}

// Strays finds an annotation by its text, which is much faster than walking the tree.
func Strays(l *mapper.MappedListener, annotation string) []Stray {
	doc, placed := l.Document, map[int]bool{}
	for _, op := range l.Declared {
		if key := op.Node.Member(annotation).Key; key != nil {
			placed[key.Offset()] = true
		}
	}
	var found []Stray
	var under map[*document.Node][]nswag.Operation
	for offset := 0; doc.Root != nil; offset += len(annotation) {
		distance := strings.Index(doc.Text[offset:], annotation)
		if distance < 0 {
			break
		}
		offset += distance
		if placed[offset] || placed[offset-1] {
			continue
		}
		path := doc.PathTo(offset)
		if len(path) == 0 {
			continue
		}
		if key := path.Last().Key; key.Scalar() != annotation || offset-key.Offset() > 1 || key.Replaced() {
			continue
		}
		if under == nil {
			under = operationsUnder(l, annotation)
		}
		if s, isMistake := classify(doc, path, under); isMistake {
			found = append(found, s)
		}
	}
	return limitMeant(found)
}

// Each stray on the root may be meant for every operation. Only the first few say so, or findings would be their product.
const maxWithManyOperations = 10

func limitMeant(strays []Stray) []Stray {
	counts := map[*nswag.Operation]int{}
	for i, s := range strays {
		if len(s.Meant) == 0 {
			continue
		}
		counts[&s.Meant[0]]++
		if counts[&s.Meant[0]] > maxWithManyOperations {
			strays[i].Meant = nil
		}
	}
	return strays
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

func classify(doc *document.Document, path document.Path, under map[*document.Node][]nswag.Operation) (Stray, bool) {
	s, above := Stray{Member: path.Last().Member, parent: doc.Root}, path[:len(path)-1]
	keys := make([]string, len(above))
	for i, step := range above {
		keys[i], s.parent = step.Key.Scalar(), step.Value
		if step.Key != nil && step.Key.Replaced() || holdsOtherData(keys[:i+1]) {
			return s, false
		}
	}
	s.Route = strings.Join(keys, " ")
	var owner *document.Node
	switch inPaths := len(keys) > 1 && strings.EqualFold(keys[0], "paths"); {
	case len(keys) == 0:
		s.Where, owner = "on the root", doc.Root
	case keys[len(keys)-1] == "properties" && s.Value.Is(document.Map):
		return s, false
	case slices.Contains(keys, "callbacks"):
		s.Where = "in a callback, which the gateway doesn't treat as an operation"
	case strings.HasSuffix(keys[0], "webhooks"):
		s.Where = "in a webhook, which the gateway doesn't treat as an operation"
	case nswag.IsMethod(keys[len(keys)-1]), len(keys) > 3 && slices.ContainsFunc(keys[3:], isMethodOrPath):
		s.Where = `on an operation that is not directly under a path in "paths", so the gateway doesn't see it`
	case inPaths && len(keys) > 2 && keys[2] != "parameters" && keys[2] != "servers":
		s.Where, owner = "inside "+keys[min(3, len(keys)-1)], above[2].Value
	case inPaths:
		s.Where, owner = strings.Join(append([]string{"on the path"}, keys[2:min(3, len(keys))]...), "'s "), above[1].Value
	case keys[0] == "info" || strings.EqualFold(keys[0], "paths"):
		s.Where, owner = "under "+keys[0], doc.Root
	default:
		s.Where = "under " + keys[0]
	}
	if owner == nil {
		return s, true
	}
	s.Meant = under[owner.Identity()]
	return s, len(s.Meant) > 0
}

// holdsOtherData reports whether the last of the keys leads to a value, another extension or a merge, and not to OpenAPI.
func holdsOtherData(keys []string) bool {
	key, parent := keys[len(keys)-1], ""
	if len(keys) > 1 {
		parent = keys[len(keys)-2]
	}
	if nswag.IsExtension(key) {
		return key != mapper.HandlerKey && key != "x-webhooks" && parent != "headers"
	}
	return key == "<<" || slices.Contains(dataKeys, key) && parent != "responses" && parent != "properties"
}

func isMethodOrPath(key string) bool { return nswag.IsMethod(key) || strings.HasPrefix(key, "/") }

// Move returns the change that puts the annotation on its operation, if there is just one.
func (s Stray) Move(doc *document.Document) *edit.Change {
	if len(s.Meant) != 1 {
		return nil
	}
	return edit.Move(doc, s.parent, s.Member, s.Meant[0].Node)
}

// OptInWithinText finds the flag as a line of one of an operation's block texts, unless that is a Markdown example.
func OptInWithinText(doc *document.Document, operation *document.Node) document.Span {
	const flag = mapper.EnabledKey + ": true"
	for _, value := range operation.Members() {
		if value.Style != document.BlockText || strings.Contains(value.Text, "```") {
			continue
		}
		// The block has the flag at most as often as its text does, which says where to stop.
		end := value.Offset()
		for range strings.Count(value.Text, flag) {
			distance := strings.Index(doc.Text[end:], flag)
			if distance < 0 {
				break
			}
			start := end + distance
			end = start + len(flag)
			before, after := strings.TrimRight(doc.Text[:start], " "), strings.TrimLeft(doc.Text[end:], " ")
			if strings.HasSuffix(before, "\n") && (after == "" || after[0] == '\r' || after[0] == '\n') &&
				operation.Get(mapper.EnabledKey) == nil && doc.PathTo(start).Last().Value == value {
				return doc.Range(start, end)
			}
		}
	}
	return document.Span{}
}
