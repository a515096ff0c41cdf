package lint

import (
	"cmp"
	"errors"
	"hash/maphash"
	"io/fs"
	"maps"

	"xmcplint/mapper/document"
)

// sources are the files that a listener is made from, with the edits so far. Only a bundled listener reads parts.
type sources struct {
	root *document.Document
	// edited has the parts that were edited, by their own names.
	edited map[string]*document.Document
	parts  *partReader
}

func newSources(file File, root *document.Document) sources {
	return sources{root: root, parts: &partReader{file: file}}
}

// readPart is a [bundle.Reader].
func (s sources) readPart(name string) (*document.Document, error) {
	doc, err := s.parts.read(name)
	if err != nil {
		return nil, err
	}
	return cmp.Or(s.edited[doc.Name], doc), nil
}

// named returns the root or a part that has been read, or nil.
func (s sources) named(name string) *document.Document {
	if name == s.root.Name {
		return s.root
	}
	return cmp.Or(s.edited[name], s.parts.byOwnName[name])
}

// with returns the sources with a new version of one of them.
func (s sources) with(doc *document.Document) sources {
	if doc.Name == s.root.Name {
		s.root = doc
		return s
	}
	edited := map[string]*document.Document{}
	maps.Copy(edited, s.edited)
	edited[doc.Name], s.edited = doc, edited
	return s
}

// partReader reads each part once. It hashes them, so that a change to a part counts as a change to the listener.
type partReader struct {
	file File
	hash uint64
	// wasRefused is set if a part exists, but could not be read, and hasFailed if reading it was allowed.
	wasRefused, hasFailed bool
	// One file may be asked for under several names.
	byName, byOwnName map[string]*document.Document
}

// NotAllowedError is what [File.ReadPart] returns for a file that it could read, but must not.
type NotAllowedError string

func (e NotAllowedError) Error() string { return string(e) }

func isFailure(err error) bool {
	_, isNotAllowed := errors.AsType[NotAllowedError](err)
	return !isNotAllowed && !errors.Is(err, fs.ErrNotExist)
}

var errNoParts = errors.New("other files are not available here")

func (p *partReader) read(name string) (*document.Document, error) {
	if doc := p.byName[name]; doc != nil {
		return doc, nil
	}
	p.hash++
	if p.file.ReadPart == nil {
		return nil, errNoParts
	}
	doc, err := p.file.ReadPart(name)
	if err != nil {
		p.wasRefused, p.hasFailed = p.wasRefused || !errors.Is(err, fs.ErrNotExist), p.hasFailed || isFailure(err)
		return nil, err
	}
	if p.byName == nil {
		p.byName, p.byOwnName = map[string]*document.Document{}, map[string]*document.Document{}
	}
	p.hash = 31*p.hash + maphash.String(hashSeed, doc.Text)
	doc = cmp.Or(p.byOwnName[doc.Name], doc)
	p.byName[name], p.byOwnName[doc.Name] = doc, doc
	return doc, nil
}
