package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"xmcplint/mapper/document"
)

// Verify checks that after differs from before by exactly the changes, and has lost no comment.
// The changes must be made from before, and be in the order in which their edits were given to [document.Apply].
func Verify(before *document.Document, changes []*Change, after *document.Document) error {
	if after.Err != nil {
		return fmt.Errorf("the edited text can't be read: %w", after.Err)
	}
	c := comparison{
		before: before, after: after,
		splices: map[*document.Node][]splice{}, scalars: map[*document.Node]newScalar{}, equal: map[[2]*document.Node]bool{},
	}
	for _, change := range changes {
		for _, s := range change.splices {
			c.splices[s.container] = append(c.splices[s.container], s)
		}
		for _, s := range change.scalars {
			c.scalars[s.old] = s
		}
	}
	if !c.isChanged(before.Root, after.Root) {
		return fmt.Errorf("the edited text is not what was intended, at line %d", after.Position(c.last.Offset()).Line)
	}
	if len(after.Duplicates) > len(before.Duplicates) {
		return errors.New("the edited text has a key twice")
	}
	return c.keepsComments()
}

type comparison struct {
	before, after *document.Document
	splices       map[*document.Node][]splice
	scalars       map[*document.Node]newScalar
	// equal holds the anchors that were compared, so that their aliases need not be.
	equal map[[2]*document.Node]bool
	// last is the node of after that was looked at last.
	last *document.Node
}

// isChanged reports whether got is old with the changes that were meant for it.
func (c *comparison) isChanged(old, got *document.Node) bool {
	c.last = got
	if s, replaced := c.scalars[old]; replaced {
		return c.is(s.value, got)
	}
	if c.before.Tag(old) != c.after.Tag(got) {
		return false
	}
	if old.Shared() || !old.IsContainer() {
		return c.isSame(old, got)
	}
	splices := c.splices[old]
	if splices == nil {
		return old.Kind == got.Kind && old.Len() == got.Len() && c.areChanged(old, got)
	}
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	olds, gots, done := entries(old), entries(got), 0
	for _, s := range append(splices, splice{from: len(olds), to: len(olds)}) {
		kept := s.from - done
		if kept < 0 || len(gots) < kept+len(s.entries) ||
			!sameEntries(olds[done:s.from], gots[:kept], c.isChanged) || !c.are(s.entries, gots[kept:kept+len(s.entries)]) {
			return false
		}
		gots, done = gots[kept+len(s.entries):], s.to
	}
	return old.Kind == got.Kind && len(gots) == 0
}

// areChanged is for a map or list that keeps all its entries, as most do. It allocates nothing.
func (c *comparison) areChanged(old, got *document.Node) bool {
	for i := range old.Len() {
		was, is := old.Entry(i), got.Entry(i)
		if was.Key != nil && !c.isChanged(was.Key, is.Key) || !c.isChanged(was.Value, is.Value) {
			return false
		}
	}
	return true
}

func entries(n *document.Node) []document.Member {
	all := make([]document.Member, n.Len())
	for i := range all {
		all[i] = n.Entry(i)
	}
	return all
}

func sameEntries(olds, gots []document.Member, same func(old, got *document.Node) bool) bool {
	return slices.EqualFunc(olds, gots, func(old, got document.Member) bool {
		return (old.Key == nil) == (got.Key == nil) && (old.Key == nil || same(old.Key, got.Key)) && same(old.Value, got.Value)
	})
}

func (c *comparison) isSame(want, got *document.Node) bool {
	c.last = got
	switch {
	case want.Kind != got.Kind:
		return false
	case !want.IsContainer():
		return want.Text == got.Text || want.Kind != document.String && want.JSON() == got.JSON()
	case !want.Shared():
		return c.hasSameEntries(want, got)
	}
	pair := [2]*document.Node{want.Identity(), got.Identity()}
	if !c.equal[pair] {
		c.equal[pair] = c.hasSameEntries(want, got)
	}
	return c.equal[pair]
}

// hasSameEntries compares keys as text, since a copy of the key 200 may be written "200".
func (c *comparison) hasSameEntries(want, got *document.Node) bool {
	return c.are(opened(want).entries, values(got))
}

// values is [entries] without the members that an equal key replaces.
func values(n *document.Node) []document.Member {
	if !n.Is(document.Map) {
		return entries(n)
	}
	all := make([]document.Member, 0, n.Len())
	for key, value := range n.Members() {
		all = append(all, document.Member{Key: key, Value: value})
	}
	return all
}

func (c *comparison) are(want []Field, got []document.Member) bool {
	return slices.EqualFunc(want, got, func(f Field, m document.Member) bool {
		return (m.Key == nil || m.Key.Text == f.Key) && c.is(f.Value, m.Value)
	})
}

func (c *comparison) is(want Tree, got *document.Node) bool {
	switch {
	case want.isCopy:
		return c.isSame(want.node, got)
	case want.kind == document.Map || want.kind == document.List:
		return want.kind == got.Kind && c.are(want.entries, entries(got))
	}
	return c.isSame(&document.Node{Kind: want.kind, Text: want.text}, got)
}

func (c *comparison) keepsComments() error {
	old := layout{c.before}.comments(0, len(c.before.Text), c.before.Root)
	if len(old) == 0 {
		return nil
	}
	counts := map[string]int{}
	for _, comment := range (layout{c.after}).comments(0, len(c.after.Text), c.after.Root) {
		counts[commentWords(comment)]++
	}
	uncommented := map[int]int{}
	for _, s := range c.scalars {
		if s.comment.Source != nil {
			uncommented[s.comment.Start] = s.comment.End
		}
	}
	for _, comment := range old {
		comment.Start = max(comment.Start, uncommented[comment.Start])
		words := commentWords(comment)
		counts[words]--
		if words != "" && counts[words] < 0 {
			return fmt.Errorf("the edited text has lost the comment on line %d", comment.Position().Line)
		}
	}
	return nil
}

// commentWords ignores white space, which changes when a comment over several lines is indented.
func commentWords(comment document.Span) string {
	return strings.Join(strings.Fields(comment.Source.Text[comment.Start:comment.End]), " ")
}
