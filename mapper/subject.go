package mapper

import (
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Subject names a schema by where it is written, so that the name is the same for all operations that use it.
type Subject struct {
	Kind SubjectKind
	Name string
	// Items is set for the items of an array that is the named thing.
	Items bool
}

// SubjectKind is what a schema is the schema of.
type SubjectKind uint8

// The kinds of subject.
const (
	UnnamedSubject SubjectKind = iota
	PropertySubject
	ParameterSubject
	ComponentSubject
	BodySubject
)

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
			subject, i = Subject{Kind: PropertySubject, Name: entry.Key.Text}, i+1
		case (key == "schemas" || key == "definitions" || key == "$defs") && entry.Key != nil:
			subject, i = Subject{Kind: ComponentSubject, Name: entry.Key.Text}, i+1
		case key == "parameters" && entry.Value.Folded("name").IsScalar():
			subject, i = Subject{Kind: ParameterSubject, Name: entry.Value.Folded("name").Text}, i+1
		case key == "requestBody" || key == "requestBodies":
			subject = Subject{Kind: BodySubject}
		case key == "items":
			subject.Items = true
		}
		// A block map starts at its first key, so the path goes on into it.
		if path[i].Value.Identity() == node.Identity() {
			break
		}
	}
	return subject
}

// Key is for a reason's key. It leaves out a component's name, which callers of the tool never see.
func (s Subject) Key() string {
	key := s.Name
	if s.Kind == ComponentSubject {
		key = ""
	}
	if s.Items {
		key += "[]"
	}
	return key
}

// String returns words such as `the property "fee"`.
func (s Subject) String() string {
	var text string
	switch s.Kind {
	case PropertySubject:
		text = "the property " + wording.Quote(s.Name)
	case ParameterSubject:
		text = "the parameter " + wording.Quote(s.Name)
	case ComponentSubject:
		text = "the schema " + wording.Quote(s.Name)
	case BodySubject:
		text = "the request body"
	case UnnamedSubject:
		text = "this schema"
	}
	if s.Items && s.Kind != UnnamedSubject {
		return "each item of " + text
	}
	return text
}
