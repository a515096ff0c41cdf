// Package mapper turns the OpenAPI documents of HTTP listeners into the tools that
// the Cora Orchestration gateway would publish, and gives every reason why an
// operation is dropped.
//
// It is a reimplementation from the gateway's manual and from the behaviour of
// its parser, NSwag; docs/mapping.md lists what is assumed beyond those. It
// touches no file, network or global state, and is safe for concurrent use.
package mapper

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Listener is what the gateway is given. The slug and version are not in the document.
type Listener struct {
	// File names the document in reasons. Its extension sets the format, as in [document.Parse].
	File          string
	Slug, Version string
	Content       []byte
}

// Map maps listeners and settles their names. Where two tools collide, the earlier listener's wins.
func Map(listeners ...Listener) *Catalog {
	mapped := make([]*MappedListener, len(listeners))
	for i, l := range listeners {
		mapped[i] = MapDocument(document.Parse(l.File, l.Content), l.Slug, l.Version, Options{})
	}
	return Settle(mapped)
}

// Options adjust [MapDocument].
type Options struct {
	// WhatIf also judges the operations that are not opted in, as if they were and had a handler.
	WhatIf bool
	// Profile is what has been observed on the gateway.
	Profile Profile
}

// MapDocument is the first half of [Map], for callers that map in parallel or keep
// results. The verdicts are not final until [Settle] has seen all listeners.
func MapDocument(doc *document.Document, slug, version string, options Options) *MappedListener {
	l := &MappedListener{Document: doc, Model: nswag.Load(doc), Slug: slug, Version: version, Profile: options.Profile}
	b := newBuilder(l)
	l.Declared = l.Model.Operations()
	for _, found := range l.Declared {
		switch {
		case OptsIn(found.Node.Get(EnabledKey)):
			l.Operations = append(l.Operations, b.operation(found))
		case options.WhatIf:
			l.Candidates = append(l.Candidates, b.operation(found))
		}
	}
	b.findReplacedOperations()
	return l
}

// Catalog is every listener with its final verdicts.
type Catalog struct {
	Listeners []*MappedListener
}

// Tools returns what agents will see: the published and the uncertain tools, in order.
func (c *Catalog) Tools() []*Tool {
	var tools []*Tool
	for _, l := range c.Listeners {
		for _, op := range l.Operations {
			if op.Verdict != Dropped {
				tools = append(tools, &op.Tool)
			}
		}
	}
	return tools
}

// MappedListener is a listener with its operations judged.
type MappedListener struct {
	Slug, Version string
	Document      *document.Document
	// Model has only the faults of the NSwag releases that the profile allows.
	Model   *nswag.Model
	Profile Profile
	// Rejection is the first reason why the gateway can't load the document, or nil.
	Rejection *Reason
	// Declared is every operation that NSwag lists, opted in or not.
	Declared []nswag.Operation
	// Operations are those that are opted in, in document order.
	Operations []*Operation
	// Candidates are the others, judged as if they were. It is filled only under [Options.WhatIf].
	Candidates []*Operation
	// VersionReasons are why the gateway's NSwag may reject the document, although the newest loads it.
	// Each operation has the first of each kind among its reasons.
	VersionReasons []*Reason
	// Replaced are opted-in operations that NSwag never sees, because a key appears twice. They have no input.
	Replaced []*Operation
}

// OptedIn returns every operation that its author has opted in, dropped ones too.
func (l *MappedListener) OptedIn() []*Operation { return slices.Concat(l.Operations, l.Replaced) }

// Tools returns those of [MappedListener.OptedIn].
func (l *MappedListener) Tools() []*Tool {
	var tools []*Tool
	for _, op := range l.OptedIn() {
		tools = append(tools, &op.Tool)
	}
	return tools
}

// Loads reports whether we could read the document and predict that NSwag loads it.
func (l *MappedListener) Loads() bool { return l.Document.Err == nil && l.Rejection == nil }

// OriginOf returns the origin of one of the listener's declared operations.
func (l *MappedListener) OriginOf(op nswag.Operation) Origin {
	return l.origin(op.Path, op.Method)
}

func (l *MappedListener) origin(path, method *document.Node) Origin {
	return Origin{
		Kind: ListenerOperation, File: l.Document.Name, Slug: l.Slug, Version: l.Version,
		Method: strings.ToUpper(method.Text), Path: path.Text,
	}
}

// Operation is an OpenAPI operation and the tool that it is, or would be.
type Operation struct {
	Tool
	// Node is the operation's map.
	Node *document.Node
	// NameBase is what the name is made from, before the slug is added and it is sanitized.
	NameBase string
	// PathAt is its path's key.
	PathAt document.Span
	// Body is the schema that the body's arguments come from. It is nil where there is none, or Input is.
	Body *Schema
	// Arguments is like Input, but is never nil. Look only at its top level, since it may be recursive.
	Arguments *Schema
	// BodyNode is the body's JSON schema as it is written, or nil.
	BodyNode *document.Node
	// Parameters are its own, then the path item's that it doesn't override, wherever they go.
	Parameters []*Parameter
}
