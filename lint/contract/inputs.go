package contract

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/lint/contract/internal/accept"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// call is all that a valid call to a listener's tool depends on.
type call struct {
	input accept.Input
	// headers and cookies are the required ones, which agents can't send. They are sorted.
	headers, cookies []string
}

// callSource is where a listener's tool is declared, in a document or a snapshot. The call is read only on demand.
type callSource struct {
	// node is the same on both sides if the document is.
	node *document.Node
	read func() call
	// readLoosely is nil in a snapshot. See [schema.Reader.ReadsLoosely].
	readLoosely func() call
}

func callOf(op *mapper.Operation, reader *schema.Reader) call {
	c := call{input: accept.ReadOperation(reader, op)}
	for _, p := range op.Parameters {
		switch {
		case !p.Required:
		case p.In == mapper.InHeader:
			c.headers = append(c.headers, strings.ToLower(p.Name))
		case p.In == mapper.InCookie:
			c.cookies = append(c.cookies, p.Name)
		}
	}
	slices.Sort(c.headers)
	slices.Sort(c.cookies)
	return c
}

// schemaNode returns the input schema of a tool as it is written in its binding, snapshot or server's list.
func schemaNode(tool *mapper.Tool) *document.Node {
	input := cmp.Or(tool.Input, anyValue)
	if input.Verbatim {
		return input.Node
	}
	return document.ParseJSON(tool.Name, input.AppendJSON(nil)).Root
}

// writtenInput is for a tool whose input schema says all there is to say, such as a function's.
func writtenInput(tool *mapper.Tool) accept.Input { return accept.ReadInput(schemaNode(tool)) }

// inputComparer compares the inputs of the tools of two lists.
type inputComparer struct {
	base, head *List
	complete   *accept.Comparer
	previews   *accept.PreviewComparer
}

func newInputComparer(base, head *List) inputComparer {
	return inputComparer{base, head, accept.NewComparer(), accept.NewPreviewComparer()}
}

// compare returns changes that don't name their tool yet.
func (c inputComparer) compare(old, current *mapper.Tool) []Change {
	now := c.head.calls[current]
	changes := c.compareWith(old, current, now)
	if !c.base.isEarlySnapshot || now.readLoosely == nil || !slices.ContainsFunc(changes, Change.Fails) {
		return changes
	}
	certain := c.compareWith(old, current, callSource{read: now.readLoosely})
	for i, change := range changes {
		isSameBreak := func(other Change) bool { return other.Breaking && other.argument == change.argument }
		if change.Breaking && !slices.ContainsFunc(certain, isSameBreak) {
			changes[i] = Change{Kind: NotCompared, Message: change.Message + orNotSaved}
		}
	}
	return changes
}

// compareWith takes the zero callSource for a tool that is not a listener's.
func (c inputComparer) compareWith(old, current *mapper.Tool, now callSource) []Change {
	before, hasOldCall := c.base.calls[old]
	switch hasCall := now.read != nil; {
	case hasOldCall && hasCall && before.node == now.node:
		return nil
	case hasOldCall && hasCall:
		was, is := before.read(), now.read()
		differences := c.complete.Compare(was.input, is.input)
		return slices.Concat(argumentChanges(differences), argumentChanges(hiddenArguments(old, current, differences)),
			compareHeaders("header", was.headers, is.headers), compareHeaders("cookie", was.cookies, is.cookies))
	case hasOldCall:
		return argumentChanges(c.complete.Compare(before.read().input, writtenInput(current)))
	case hasCall:
		return argumentChanges(c.previews.Compare(schemaNode(old), now.read().input))
	default:
		return argumentChanges(c.complete.Compare(writtenInput(old), writtenInput(current)))
	}
}

// hiddenArguments finds the arguments that the schema still has but the tool doesn't, such as one
// that has moved into a branch of the body's oneOf. The gateway may not pass those on.
func hiddenArguments(old, current *mapper.Tool, known []accept.Change) []accept.Change {
	if len(known) == accept.MaxChanges && known[0].Kind.Breaking() {
		return nil // the list is full
	}
	accountedFor := map[string]bool{}
	for _, p := range current.Input.Properties {
		accountedFor[p.Name] = true
	}
	for _, change := range known {
		accountedFor[change.Path] = accountedFor[change.Path] || change.Kind == accept.Removed
	}
	var hidden []accept.Change
	for _, p := range old.Input.Properties {
		if !accountedFor[p.Name] {
			hidden = append(hidden,
				accept.Change{Path: p.Name, Kind: accept.Removed, Text: "is no longer one of the tool's arguments"})
		}
	}
	return hidden
}

func argumentChanges(differences []accept.Change) []Change {
	var changes []Change
	for _, d := range differences {
		changes = append(changes, Change{Kind: Kind(d.Kind), Breaking: d.Kind.Breaking(), Message: d.Message(), argument: d.Path})
	}
	return changes
}

func compareHeaders(noun string, old, current []string) []Change {
	var changes []Change
	for _, name := range current {
		if !slices.Contains(old, name) {
			changes = append(changes, Change{Kind: HeaderRequired, Breaking: true,
				Message: "it now requires the " + noun + " " + wording.Quote(name) + ", which agents can't send"})
		}
	}
	for _, name := range old {
		if !slices.Contains(current, name) {
			changes = append(changes, Change{Kind: HeaderOptional,
				Message: "it no longer requires the " + noun + " " + wording.Quote(name)})
		}
	}
	return changes
}
