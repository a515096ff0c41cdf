package azure

import (
	"cmp"

	"xmcplint/mapper"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/document"
)

// toSchema reads plain data as a JSON Schema, whose parts keep the places that they are written at.
func toSchema(value *fold.Value, fallback document.Span) *mapper.Schema {
	root := toNode(value)
	places := schemaPlaces{map[*document.Node]document.Span{}, map[*document.Node]document.Span{}}
	places.add(&root, value)
	schema := mapper.ReadSchema(&document.Document{Source: document.SourceOf("", "")}, &root)
	seen := map[*mapper.Schema]bool{}
	var locate func(s *mapper.Schema)
	locate = func(s *mapper.Schema) {
		if seen[s] {
			return
		}
		seen[s], s.At = true, cmp.Or(places.values[s.Node], fallback)
		for child := range s.Children() {
			locate(child)
		}
		for i, property := range s.Properties {
			s.Properties[i].At = cmp.Or(places.keys[property.Schema.Node], fallback)
		}
	}
	locate(schema)
	return schema
}

func toNode(value *fold.Value) document.Node {
	var below []document.Node
	for i, item := range value.Items {
		if value.Is(fold.Map) {
			below = append(below, toNode(value.Keys[i]))
		}
		below = append(below, toNode(item))
	}
	switch value.Kind {
	case fold.Map:
		return document.NewMap(below...)
	case fold.List:
		return document.NewList(below...)
	case fold.String:
		return document.Node{Kind: document.String, Text: value.Text}
	case fold.Bool:
		return document.Node{Kind: document.Bool, Text: value.Text}
	case fold.Number:
		if number, ok := document.CanonicalNumber(value.Text); ok {
			return document.Node{Kind: document.Number, Text: number}
		}
	}
	return document.Node{Kind: document.Null}
}

// schemaPlaces says where each node is written, and where its key is.
type schemaPlaces struct {
	values, keys map[*document.Node]document.Span
}

func (p schemaPlaces) add(node *document.Node, value *fold.Value) {
	p.values[node] = value.At
	for i := range node.Len() {
		if node.Is(document.List) {
			p.add(node.Item(i), value.Items[i])
		}
	}
	i := 0
	for _, member := range node.Members() {
		p.keys[member] = value.Keys[i].At
		p.add(member, value.Items[i])
		i++
	}
}
