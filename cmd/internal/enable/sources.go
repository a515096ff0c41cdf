package enable

import (
	"errors"
	"fmt"

	"xmcplint/lint"
	"xmcplint/lint/edit"
	"xmcplint/lint/overlay"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// File is the content of a file before and after its changes.
type File struct {
	Name          string
	Before, After []byte
}

// source is an overlay, or a file that holds operations. A bundled listener may have several of those.
type source struct {
	content []byte
	doc     *document.Document
	changes []*edit.Change
	edited  map[*document.Node]bool
	// actions are to be added to an overlay.
	actions []edit.Tree
}

func (a *annotator) open(name string) (*source, error) {
	if a.sources[name] == nil {
		content, err := a.read(name)
		if err != nil {
			return nil, err
		}
		a.sources[name] = &source{content: content, doc: document.Parse(name, content), edited: map[*document.Node]bool{}}
	}
	return a.sources[name], nil
}

// written returns the file that an operation is written in, and its map there.
func (a *annotator) written(op nswag.Operation) (*source, *document.Node, error) {
	s, path, err := a.original(op.Method)
	if err != nil {
		return nil, nil, err
	}
	node := path.Last().Value
	// In a bundle's sources, the operation itself may be a $ref.
	if responses := op.Node.Member("responses").Key; node.Get("$ref") != nil && responses != nil {
		s, path, err = a.original(responses)
		if err != nil {
			return nil, nil, err
		}
		node = s.doc.Root
		if len(path) > 1 {
			node = path[len(path)-2].Value
		}
	}
	if !node.Is(document.Map) || node.Get("$ref") != nil {
		return nil, nil, errNotWritten
	}
	return s, node, nil
}

var errNotWritten = errors.New("it is not written out in one place; add the annotations by hand")

// original returns the way to a key of the listener's document in the file that it comes from.
func (a *annotator) original(key *document.Node) (*source, document.Path, error) {
	at := a.listener.Document.Span(key).Original()
	s, err := a.open(at.Source.Name)
	if err != nil {
		return nil, nil, err
	}
	if s.doc.Text != at.Source.Text {
		return nil, nil, fmt.Errorf("%s changed while it was being read", s.doc.Name)
	}
	path := s.doc.PathTo(at.Start)
	if len(path) == 0 || path.Last().Key.Scalar() != key.Text {
		return nil, nil, errNotWritten
	}
	return s, path, nil
}

// changed returns the file with its changes, in its own encoding. It is nil if there are none.
func (s *source) changed() (*File, error) {
	if len(s.actions) > 0 {
		change := overlay.Append(s.doc, s.actions...)
		if change == nil {
			return nil, errors.New("its actions have a YAML anchor, so other places would change too")
		}
		s.changes = append(s.changes, change)
	}
	var edits []edit.Edit
	for _, change := range s.changes {
		edits = append(edits, change.Edits...)
	}
	text := document.Apply(s.doc.Text, edits)
	if text == s.doc.Text {
		return nil, nil
	}
	err := edit.Verify(s.doc, s.changes, document.ParseSource(document.SourceOf(s.doc.Name, text), s.doc.Format))
	if err != nil {
		return nil, err
	}
	content, err := (&lint.Rewrite{Original: s.content, Text: text}).Content()
	return &File{s.doc.Name, s.content, content}, err
}
