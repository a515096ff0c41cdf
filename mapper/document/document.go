// Package document reads YAML and JSON into one ordered tree with positions.
//
// It keeps what other parsers discard and NSwag cares about: a scalar's text,
// tag and quoting, equal keys, merge keys and JSON comments.
package document

import (
	"fmt"
	"hash/crc32"
	"path"
	"strings"
	"sync"
)

// Limits on what is read.
const (
	MaxBytes = 128 << 20
	MaxDepth = 512
)

// Format is the language that a document is read as.
type Format uint8

// The formats.
const (
	YAML Format = iota
	JSON
)

// Document is a parsed file. It is never changed after [Parse] returns.
type Document struct {
	*Source
	Format Format
	// Root is nil where Err says why nothing could be read.
	Root *Node
	Err  *SyntaxError

	// Duplicates are the keys that a later key of the same map replaces.
	Duplicates []Duplicate
	// Comments are those of a JSON document.
	Comments []Comment
	// SecondDocument is where a YAML stream goes on after its first document, if it does.
	SecondDocument Span

	tags map[int32]string
	// revisions counts the calls of [Document.Revised] since the text was last parsed whole.
	revisions int

	referredOnce sync.Once
	referred     Referred
}

// Duplicate is a member that is replaced by a later one with the same key.
type Duplicate struct {
	Lost, Kept Member
	// Parent is the [Node.Identity] of their map.
	Parent *Node
}

// Comment is a run of comments between two JSON tokens.
type Comment struct {
	Span
	// Container is the offset of the map or list that directly contains it, or -1.
	Container int
}

// Cause sorts syntax errors by what a reader may conclude from them.
type Cause uint8

// The causes of a [SyntaxError].
const (
	Malformed  Cause = iota // breaks the grammar
	Empty                   // has no value at all
	Dialect                 // breaks the grammar in a way that some parsers allow
	OverLimit               // larger than [MaxBytes]
	NotOpenAPI              // is some other kind of file, so its text was discarded; [Parse] never says this
)

// SyntaxError says why a document can't be read.
type SyntaxError struct {
	Cause   Cause
	Message string
	Help    string
	At      Span
	// Opened is the start of the construct that was being read, if known.
	Opened Span
}

// IsCertain reports whether every parser rejects the text, and not only ours.
func (e *SyntaxError) IsCertain() bool { return e.Cause == Malformed || e.Cause == Empty }

// The key covers this many bytes on each side of the error, since a minified file is all one line.
const keyContext = 40

// Key identifies the error by the text around it, so it stays the same when lines move or
// messages are reworded. It is a hash, because the text may be secret.
func (e *SyntaxError) Key() string {
	source := e.At.Source
	line := source.Line(e.At.Position().Line)
	at := min(e.At.Start, line.End)
	around := source.Text[max(line.Start, at-keyContext):min(line.End, at+keyContext)]
	return fmt.Sprintf("syntax %d %08x", e.Cause, crc32.ChecksumIEEE([]byte(strings.TrimSpace(around))))
}

func (e *SyntaxError) Error() string { return e.Unwrap().Error() }

func (e *SyntaxError) Unwrap() error { return &Mistake{e.At, e.Message} }

// Mistake is an error at a place in a file.
type Mistake struct {
	At      Span
	Message string
}

func (e *Mistake) Error() string {
	at := e.At.Position()
	return fmt.Sprintf("%s:%d:%d: %s", e.At.Source.Name, at.Line, at.Column, e.Message)
}

// Parse reads content. A name ending in .json, .yaml or .yml sets the format;
// under any other name, text that opens with a bracket is JSON.
func Parse(name string, content []byte) *Document {
	if len(content) > MaxBytes {
		return TooLarge(name)
	}
	source := NewSource(name, content)
	return ParseSource(source, source.NaturalFormat())
}

// ParseJSON reads content as JSON, whatever its name.
func ParseJSON(name string, content []byte) *Document {
	return ParseSource(NewSource(name, content), JSON)
}

// TooLarge returns what [Parse] does for content over [MaxBytes], so that it need not be read.
func TooLarge(name string) *Document {
	doc := &Document{Source: NewSource(name, nil)}
	doc.Err = doc.syntaxError(OverLimit, 0, fmt.Sprintf("the file is over the limit of %d MiB", MaxBytes>>20),
		"split it into several listeners")
	return doc
}

// ParseSource reads decoded text in the given format.
func ParseSource(source *Source, format Format) *Document {
	doc := &Document{Source: source, Format: format}
	switch nul := strings.IndexByte(source.Text, 0); {
	case nul >= 0:
		doc.Err = doc.syntaxError(Malformed, nul, "the file has NUL bytes: it is binary, or UTF-16 with no byte-order mark",
			"save it as UTF-8")
	case strings.TrimSpace(source.Text) == "":
		doc.Err = doc.emptyError()
	case strings.HasPrefix(source.Text, "```"):
		doc.Err = doc.syntaxError(Malformed, 0, "the text is inside a Markdown code fence", "remove the first and last lines")
	case format == JSON:
		doc.readJSONWithComments()
	// JSON is YAML too, but only the JSON library reads all of it.
	case opensWithBracket(source.Text) && doc.readJSON(source.Text) == nil:
	case !doc.readYAMLInPieces(pieceBytes):
		doc.readYAML()
	}
	return doc
}

// NaturalFormat returns what [Parse] reads the source as.
func (s *Source) NaturalFormat() Format {
	switch strings.ToLower(path.Ext(s.Name)) {
	case ".json":
		return JSON
	case ".yaml", ".yml":
		return YAML
	}
	if opensWithBracket(s.Text) || strings.HasPrefix(s.Text, "//") || strings.HasPrefix(s.Text, "/*") {
		return JSON
	}
	return YAML
}

func opensWithBracket(text string) bool {
	text = strings.TrimLeft(text, " \t\r\n")
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}

// Tag returns a node's explicit YAML tag, such as "!!int", or "".
func (d *Document) Tag(n *Node) string {
	if n.flags&tagged == 0 {
		return ""
	}
	return d.tags[n.offset]
}

func (d *Document) syntaxError(cause Cause, offset int, message, help string) *SyntaxError {
	return &SyntaxError{Cause: cause, Message: message, Help: help, At: d.Range(offset, offset)}
}

func (d *Document) emptyError() *SyntaxError {
	return d.syntaxError(Empty, 0, "the file is empty", "write the document, or delete the file")
}

// mergeConflict returns nil if the text has no conflict marker.
func (d *Document) mergeConflict() *SyntaxError {
	marker := strings.Index("\n"+d.Text, "\n<<<<<<< ")
	if marker < 0 {
		return nil
	}
	return d.syntaxError(Malformed, marker, "the file contains an unresolved merge conflict", "resolve the conflict")
}

func (d *Document) depthError(offset int) *SyntaxError {
	return d.syntaxError(Malformed, offset, fmt.Sprintf("the text is nested more than %d levels deep", MaxDepth),
		"look for brackets that are never closed")
}
