package mapper

import (
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Subject names a schema by where it is written, so that the name is the same for all operations that use it.
type Subject struct {
	// key leaves out a component's name, which callers of the tool never see.
	key, words string
	// isItem is set for the items of an array that is the named thing.
	isItem bool
}

// SubjectAt names the schema or parameter that a key or a value is in.
func SubjectAt(doc *document.Document, n *document.Node) Subject { return subjectOf(doc, n) }

// subjectOf names the schema that is written as node.
func subjectOf(doc *document.Document, node *document.Node) Subject {
	var subject Subject
	path := doc.PathTo(node.Offset())
	for i := 0; i < len(path); i++ {
		var entry document.Step
		if i+1 < len(path) {
			entry = path[i+1]
		}
		switch key := path[i].Key.Scalar(); {
		case key == "properties" && entry.Key != nil:
			subject, i = Subject{key: entry.Key.Text, words: "the property " + wording.Quote(entry.Key.Text)}, i+1
		case (key == "schemas" || key == "definitions" || key == "$defs") && entry.Key != nil:
			subject, i = Subject{words: "the schema " + wording.Quote(entry.Key.Text)}, i+1
		case key == "parameters" && entry.Value.Folded("name").IsScalar():
			name := entry.Value.Folded("name").Text
			subject, i = Subject{key: name, words: "the parameter " + wording.Quote(name)}, i+1
		case key == "requestBody" || key == "requestBodies":
			subject = Subject{words: "the request body"}
		case key == "items":
			subject.isItem = true
		}
		// A block map starts at its first key, so the path goes on into it.
		if path[i].Value.Identity() == node.Identity() {
			break
		}
	}
	return subject
}

// Key is for a reason's key.
func (s Subject) Key() string {
	if s.isItem {
		return s.key + "[]"
	}
	return s.key
}

// String returns words such as `the property "fee"`.
func (s Subject) String() string {
	switch {
	case s.words == "":
		return "this schema"
	case s.isItem:
		return "each item of " + s.words
	}
	return s.words
}
