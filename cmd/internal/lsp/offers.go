package lsp

import (
	"errors"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// enableOffer is an operation that can be enabled.
type enableOffer struct {
	argument
	// method is its key, and firstKey the first one inside it. They are in two files if the operation is a $ref.
	method, firstKey document.Span
}

func (o enableOffer) title() string {
	if o.Listener == "" {
		return enableTitle
	}
	return enableTitle + " of " + o.Listener
}

// nameOf tells one of the buffer's listeners from the others, if it has any.
func (v *view) nameOf(slug, version string) string {
	if len(v.listeners) < 2 {
		return ""
	}
	return slug + " " + version
}

// offersIn returns the operations that are not opted in, also those in other files of the buffer's listeners.
func (s *server) offersIn(v *view) (offers []enableOffer) {
	if !s.client.Workspace.ApplyEdit {
		return nil
	}
	isOffered := map[string]bool{} // listeners with the same overlay, or with none, would get the same edit
	for _, l := range v.listeners {
		hasOverlayOfFile := func(other *lint.Listener) bool { return other.File == l.File && other.Overlay() != "" }
		if isOffered[l.Overlay()] || l.Overlay() == "" && slices.ContainsFunc(v.listeners, hasOverlayOfFile) {
			continue
		}
		isOffered[l.Overlay()] = true
		doc, isOptedIn := l.Mapped.Document, map[mapper.Origin]bool{}
		for _, op := range l.Mapped.OptedIn() {
			isOptedIn[op.Origin] = true
		}
		for _, op := range l.Mapped.Declared {
			origin := l.Mapped.OriginOf(op)
			if isOptedIn[origin] {
				continue
			}
			o := enableOffer{method: doc.Span(op.Method), argument: argument{
				URI: v.uri, Operation: origin.Label(), Listener: v.nameOf(l.Slug, l.Version),
				Summary:      wording.Shorten(op.Field("summary").Value.Scalar(), 200),
				NeedsHandler: op.Node.Get(mapper.HandlerKey, "name").Scalar() == "",
			}}
			if first := op.Node.Entry(0).Key; first != nil {
				o.firstKey = doc.Span(first)
			}
			offers = append(offers, o)
		}
	}
	return offers
}

// startOf returns where an offer's operation starts in the buffer, if it is written there.
func (v *view) startOf(o enableOffer) (offset int, isHere bool) {
	for _, at := range []document.Span{o.method, o.firstKey} {
		if at.Source != nil && !v.isOverlay && v.holds(at) {
			return at.Original().Start, true
		}
	}
	return 0, false
}

func (s *server) listOffers(v *view) ([]argument, error) {
	arguments := []argument{}
	for _, o := range s.offersIn(v) {
		arguments = append(arguments, o.argument)
	}
	if l := v.listeners[0]; len(arguments) == 0 && l.Bundle == nil && len(l.Parts) > 0 {
		return nil, errors.New(l.File + " refers to other files: to reach their operations, give it bundle: true in the config")
	}
	return arguments, nil
}

func (s *server) enableActions(v *view, cursor position) (actions []codeAction) {
	// A cursor in the indentation stands for the line's text.
	offset := len(v.text.content) - len(strings.TrimLeft(v.text.content[v.text.offsetOf(cursor):], " \t"))
	offers := s.offersIn(v)
	if len(offers) == 0 {
		return nil
	}
	around := v.document().PathTo(offset)
	for _, o := range offers {
		start, isHere := v.startOf(o)
		if !isHere || start > offset {
			continue
		}
		path := v.document().PathTo(start)
		if !v.holds(o.method) && len(path) > 0 {
			path = path[:len(path)-1]
		}
		if isInside(around, path) {
			actions = append(actions, codeAction{Title: o.title(), Kind: rewrite, Command: new(o.command(o.title()))})
		}
	}
	return actions
}
