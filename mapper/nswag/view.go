package nswag

import (
	"iter"
	"strings"

	"xmcplint/mapper/document"
)

// Object is a map as one of NSwag's classes reads it. If its node is nil or not a map, it has no fields.
type Object struct {
	Node  *document.Node
	class *class
	model *Model
}

// Schema returns n as a schema.
func (m *Model) Schema(n *document.Node) Object { return Object{n, schema, m} }

// Parameter returns n as a parameter, which is also a schema.
func (m *Model) Parameter(n *document.Node) Object { return Object{n, parameter, m} }

// RequestBody returns n as a request body.
func (m *Model) RequestBody(n *document.Node) Object { return Object{n, requestBody, m} }

// MediaType returns n as an entry of a body's content.
func (m *Model) MediaType(n *document.Node) Object { return Object{n, mediaType, m} }

// Fields yields the members that fill a field, in text order, with the field's own spelling.
func (o Object) Fields() iter.Seq2[string, document.Member] {
	return func(yield func(string, document.Member) bool) {
		for key, value := range o.Node.WrittenMembers() {
			f, fills := o.class.match(key.Text, o.model.dialect)
			if fills && !o.model.skips(key) && !yield(f.name, document.Member{Key: key, Value: value}) {
				return
			}
		}
	}
}

// Field returns the last member that fills the field.
func (o Object) Field(name string) document.Member {
	var last document.Member
	for key, value := range o.Node.WrittenMembers() {
		if document.SameFolded(key.Text, name) {
			if _, fills := o.class.match(key.Text, o.model.dialect); fills {
				last = document.Member{Key: key, Value: value}
			}
		}
	}
	return last
}

// Items returns the entries of a list field. Where the field is filled twice,
// as JSON and keys in another letter case allow, Newtonsoft adds to the list.
func (o Object) Items(name string) []*document.Node {
	var items []*document.Node
	for field, member := range o.Fields() {
		if field != name {
			continue
		}
		if o.class == pathItem { // its converter makes a new list each time
			items = nil
		}
		for item := range member.Value.Items() {
			items = append(items, item)
		}
	}
	return items
}

// Entries returns the entries of a dictionary field. As with [Object.Items], a
// second filling adds to it, and there replaces the entries with equal keys.
func (o Object) Entries(name string) []document.Member {
	var entries []document.Member
	for field, member := range o.Fields() {
		if field != name {
			continue
		}
		earlier := make(map[string]int, len(entries))
		for i, entry := range entries {
			earlier[entry.Key.Text] = i
		}
		for key, value := range member.Value.Members() {
			if i, found := earlier[key.Text]; found {
				entries[i] = document.Member{Key: key, Value: value}
			} else {
				entries = append(entries, document.Member{Key: key, Value: value})
			}
		}
	}
	return entries
}

// Misspelt returns the field that a key would fill but for its letter case, or "".
func (o Object) Misspelt(key string) string {
	if f, fills := o.class.match(key, o.model.dialect); f != nil && !fills {
		return f.name
	}
	return ""
}

// Reference returns the object's $ref, or nil.
func (o Object) Reference() *Reference {
	ref := o.Field("$ref")
	if !ref.Value.IsScalar() {
		return nil
	}
	if known := o.model.references[o.Node.Identity()]; known != nil {
		return known
	}
	return &Reference{Member: ref, Status: Unvisited}
}

// Operation is what NSwag lists as one: any key of a path item that is not a field or an extension.
type Operation struct {
	Object
	Path, Method *document.Node
	PathItem     Object
	// Via is the $ref of a path item that is defined elsewhere, or nil.
	Via *Reference
}

// Operations returns the document's operations in order. Webhooks and callbacks are not among them.
func (m *Model) Operations() []Operation {
	var operations []Operation
	for _, path := range (Object{m.Document.Root, root, m}).Entries("paths") {
		item := Object{path.Value, pathItem, m}
		via := item.Reference()
		if via != nil && via.Status == Resolved {
			item.Node = via.Target
		}
		for key, value := range item.Node.Members() {
			if _, isField := pathItem.match(key.Text, m.dialect); !isField && !IsExtension(key.Text) && value.Is(document.Map) {
				operations = append(operations, Operation{Object{value, operation, m}, path.Key, key, item, via})
			}
		}
	}
	return operations
}

// Location returns where a parameter goes, in OpenAPI's spelling, or "" if it doesn't say.
func (o Object) Location() string {
	location := strings.TrimSpace(o.Field("in").Value.Scalar())
	for _, name := range parameter.byName["in"].is.choices {
		if strings.EqualFold(name, location) {
			return name
		}
	}
	return ""
}
