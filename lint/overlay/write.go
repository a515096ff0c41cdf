package overlay

import (
	"fmt"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
)

// Empty returns an overlay without actions, in the format that its name asks for.
func Empty(name string) []byte {
	const version, title = "1.0.0", "MCP tools"
	format := "overlay: %s\ninfo:\n  title: %s\n  version: 1.0.0\nactions:\n"
	if document.SourceOf(name, "").NaturalFormat() == document.JSON {
		format = "{\n  \"overlay\": %q,\n  \"info\": {\n    \"title\": %q,\n    \"version\": \"1.0.0\"\n  },\n  \"actions\": []\n}\n"
	}
	return fmt.Appendf(nil, format, version, title)
}

// NewUpdate returns an action that merges some members into its target.
func NewUpdate(target string, members ...edit.Field) edit.Tree {
	return edit.Map(edit.Field{Key: "target", Value: edit.String(target)}, edit.Field{Key: UpdateKey, Value: edit.Map(members...)})
}

// Append adds actions after the others. Like package edit, it returns nil where it can't do that safely.
func Append(doc *document.Document, actions ...edit.Tree) *edit.Change {
	list := doc.Root.Member(ActionsKey)
	if list.Key != nil && list.Value.Len() == 0 {
		return edit.Set(doc, list, edit.List(actions...))
	}
	return edit.AddItems(doc, list.Value, actions...)
}

// LastUpdate returns the last update that has exactly this target and this key, or nil.
func LastUpdate(doc *document.Document, target, key string) (update *document.Node) {
	for action := range doc.Root.Get(ActionsKey).Items() {
		if action.Get("target").Scalar() == target && action.Get(UpdateKey, key) != nil {
			update = action.Get(UpdateKey)
		}
	}
	return update
}

// NewRemoval returns an action that removes its target.
func NewRemoval(target string) edit.Tree {
	return edit.Map(edit.Field{Key: "target", Value: edit.String(target)}, edit.Field{Key: "remove", Value: edit.Bool(true)})
}

// NewCopy returns an action that merges another part of the document into its target. It needs [AllowCopies].
func NewCopy(target, source string) edit.Tree {
	return edit.Map(edit.Field{Key: "target", Value: edit.String(target)}, edit.Field{Key: "copy", Value: edit.String(source)})
}

// AllowCopies raises an overlay's version to 1.1. It returns nil if that is its version already.
func AllowCopies(doc *document.Document) *edit.Change {
	if version := doc.Root.Member("overlay"); strings.HasPrefix(version.Value.Scalar(), "1.0") {
		return edit.Set(doc, version, edit.String("1.1.0"))
	}
	return nil
}
