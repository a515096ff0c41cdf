package contract

import (
	"cmp"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper/document"
)

// checkReadable fails for a document of the base that can't be read, because any of its tools may be lost.
func (d *differ) checkReadable(was *Source) {
	is := d.matches.Head[was]
	if was.unreadable != "" && canHideLoss(was, is) && (is == nil || !is.isNotVisible()) {
		d.addNotCompared(cmp.Or(is, was), "it can't be read in the base ("+was.unreadable+"), so a tool may be lost or broken")
	}
}

// checkVisible fails while we can't see a listener of the head, since no change to it would ever be compared.
func (d *differ) checkVisible(is *Source) {
	switch was := d.matches.Base[is]; {
	case is.isNotVisible():
		d.addNotCompared(is, "its tools can't be compared, because "+is.unreadable)
	case is.isPartial && is.digest != "" && (was == nil || !was.isPartial):
		d.addChange(Change{Kind: NotCompared, Tool: is.File,
			Message: "this app now has code that may declare tools but can't be read completely; xmcplint check shows it"})
	}
}

func (d *differ) addNotCompared(s *Source, message string) {
	d.addChange(Change{Kind: NotCompared, Tool: s.File, Breaking: true, Message: message})
}

func (s *Source) isNotVisible() bool {
	return s.Listener != nil && s.Listener.IsNotVisible && s.Deployment != lint.NotDeployed
}

// canHideLoss takes an unreadable source of the base, and its match or nil.
func canHideLoss(was, is *Source) bool {
	switch {
	case was.Listener != nil && (was.Deployment == lint.NotDeployed || !mayHaveTools(was.Listener)):
		return false
	case is == nil || is.unreadable == "":
		return true
	case was.Listener == nil:
		return is.Listener.State != lint.Malformed
	case was.Listener.IsNotVisible:
		return true
	}
	// No parser can read a malformed document, so the gateway has no tools from it on either side.
	areMalformed := was.Listener.State == lint.Malformed && is.Listener.State == lint.Malformed
	return !was.Listener.HasSameContent(is.Listener) && !areMalformed
}

// mayHaveTools holds for every listed file, since the damage may have taken its annotations too.
func mayHaveTools(unread *lint.Listener) bool {
	doc := unread.Mapped.Document
	isAllInText := unread.Bundle == nil && unread.Deployment != lint.Deployed &&
		slices.Contains([]document.Cause{document.Malformed, document.Dialect, document.Empty}, doc.Err.Cause)
	return !isAllInText || lint.HasAnnotations([]byte(doc.Text))
}
