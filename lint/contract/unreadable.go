package contract

import (
	"maps"
	"path"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper/document"
)

// addUnknownListeners fails for the old documents that can't be read, because any of their tools may be lost.
// It also fails while a listener is out of sight, since no change to it would ever be compared.
func (d *differ) addUnknownListeners() {
	messages := map[string]string{}
	for file, reason := range d.old.Unreadable {
		if canHideLoss(d.old.unread[file], d.current.unread[file]) {
			messages[file] = "it can't be read in the base (" + reason + "), so a tool may be lost or broken"
		}
	}
	for file, listener := range d.current.unread {
		if listener.IsOutOfSight && listener.Deployment != lint.NotDeployed {
			messages[file] = "its tools can't be compared, because " + d.current.Unreadable[file]
		}
	}
	for _, file := range slices.Sorted(maps.Keys(messages)) {
		d.changes = append(d.changes, Change{
			Kind: NotCompared, Tool: file, Breaking: true, aliases: []string{path.Base(file)}, Message: messages[file],
		})
	}
}

// canHideLoss takes nil for an old file from a snapshot, and for a file that can be read today or is gone.
func canHideLoss(old, current *lint.Listener) bool {
	switch {
	case old != nil && !mayHaveTools(old):
		return false
	case current == nil:
		return true
	case old == nil:
		return current.State != lint.Malformed
	}
	// No parser can read a malformed document, so the gateway has no tools from it on either side.
	return !old.HasSameContent(current) && (old.State != lint.Malformed || current.State != lint.Malformed)
}

func mayHaveTools(unread *lint.Listener) bool {
	doc := unread.Mapped.Document
	isAllInText := unread.Bundle == nil &&
		slices.Contains([]document.Cause{document.Malformed, document.Dialect, document.Empty}, doc.Err.Cause)
	return unread.Deployment != lint.NotDeployed && (!isAllInText || lint.HasAnnotations([]byte(doc.Text)))
}
