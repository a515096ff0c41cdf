// Package nswag predicts whether NSwag 14.7.1 loads a document and what it then contains, and
// which earlier releases reject the document (release.go, limitation.go).
//
// NSwag turns YAML into JSON (yamlstep.go), picks a dialect (dialect.go), fills
// its classes (classes.go, walk.go) and resolves references (references.go). It
// stops at the first fault; this model goes on and reports them all.
package nswag

import (
	"slices"
	"sync"

	"xmcplint/mapper/document"
)

// Model is what NSwag makes of one document. It is never changed after [Load] returns.
type Model struct {
	Document *document.Document
	// Faults are the reasons why the [Newest] release rejects the document, in text order.
	Faults []Fault
	// VersionFaults are the reasons that apply only to earlier releases, in text order.
	VersionFaults []VersionFault
	// Version is the key that chose the dialect, if any did.
	Version document.Span
	// RemoteReferences are the http(s) references that NSwag would fetch.
	RemoteReferences []document.Member

	rejectedBy Releases
	dialect    dialect
	references map[*document.Node]*Reference // by the identity of the map that has the $ref
}

// Load models the loading of doc. A document that is over our limit, or in a
// dialect that NSwag may read and we can't, has no faults and no operations.
func Load(doc *document.Document) *Model {
	m := &Model{Document: doc, dialect: swagger2, references: map[*document.Node]*Reference{}}
	if err := doc.Err; err != nil {
		if err.IsCertain() {
			m.Faults = []Fault{{
				Kind: InvalidSyntax, Key: err.Key(), RejectedBy: AllReleases,
				At: err.At, Message: err.Message, Help: err.Help, Opened: err.Opened,
			}}
		}
		return m
	}
	m.detectVersion()

	// The checks on the text share nothing with the walk, and take as long.
	// If they panic, the call below repeats that on the caller's goroutine, where it can be recovered.
	textFaults := sync.OnceValue(func() []Fault { return checkText(doc) })
	var meanwhile sync.WaitGroup
	meanwhile.Go(func() {
		defer func() { _ = recover() }()
		textFaults()
	})
	defer meanwhile.Wait()
	w := newWalker(m)
	w.read(document.Member{Value: doc.Root}, notNull(a(root)))
	m.record(slices.Concat(w.faults, m.resolve(w.references), textFaults()))
	return m
}

// Swagger2 reports whether NSwag reads the document as Swagger 2.
func (m *Model) Swagger2() bool { return m.dialect == swagger2 }
