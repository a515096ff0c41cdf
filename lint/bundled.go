package lint

import "xmcplint/mapper/document"

// Bundler makes the document that the gateway gets from a file that refers to others.
type Bundler func(source *document.Document) (*Bundled, error)

// Bundled is a generated document, and the way back to its sources.
type Bundled struct {
	Document *document.Document
	// SourceOf returns where a span of the document comes from.
	SourceOf func(document.Span) document.Span
}
