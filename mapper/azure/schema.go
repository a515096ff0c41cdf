package azure

import (
	"cmp"
	"slices"

	"xmcplint/mapper"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/document"
)

// toSchema reads plain data as a JSON Schema, whose parts keep the places that they are written at.
func toSchema(value *fold.Value, fallback document.Span) *mapper.Schema {
	root := toNode(value)
	written, keys := map[*document.Node]document.Span{}, map[*document.Node]document.Span{}
	addPlaces(&root, value, written, keys)
	schema := mapper.ReadSchema(&document.Document{Source: document.SourceOf("", "")}, &root)
	seen := map[*mapper.Schema]bool{}
	var locate func(s *mapper.Schema)
	locate = func(s *mapper.Schema) {
		if seen[s] {
			return
		}
		seen[s], s.At = true, cmp.Or(written[s.Node], fallback)
		for child := range s.Children() {
			locate(child)
		}
		for i, property := range s.Properties {
			s.Properties[i].At = cmp.Or(keys[property.Schema.Node], fallback)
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

// addPlaces records where each node is written, and where its key is.
func addPlaces(node *document.Node, value *fold.Value, written, keys map[*document.Node]document.Span) {
	written[node] = value.At
	children := slices.Collect(node.Items())
	for _, member := range node.Members() {
		keys[member], children = value.Keys[len(children)].At, append(children, member)
	}
	for i, child := range children {
		addPlaces(child, value.Items[i], written, keys)
	}
}
