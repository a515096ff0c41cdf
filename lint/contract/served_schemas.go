package contract

import (
	"bytes"
	"cmp"

	"xmcplint/mapper"
	"xmcplint/mapper/accept"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// servedComparer compares a predicted input with the one that a server lists. Every difference is drift.
type servedComparer struct {
	comparer *accept.Comparer
	keywords mapper.KeywordProfile
	// outlines has the result of [servedComparer.outline] for each pair of schemas.
	outlines map[[2]*mapper.Schema]sides
}

func newServedComparer(keywords mapper.KeywordProfile) servedComparer {
	return servedComparer{accept.NewComparer(), keywords, map[[2]*mapper.Schema]sides{}}
}

var anyValue = &mapper.Schema{}

func (c servedComparer) compare(predicted, served *mapper.Tool) []Change {
	if bytes.Equal(predicted.Input.AppendJSON(nil), served.Input.AppendJSON(nil)) {
		return nil // the usual case, and much cheaper
	}
	isFunction := predicted.Origin.Kind != mapper.ListenerOperation
	var differences []accept.Change
	if isFunction {
		differences = c.comparer.Compare(writtenInput(predicted), writtenInput(served))
	} else {
		both := c.outline(predicted.Input, served.Input, true)
		differences = c.comparer.Compare(accept.ReadPreview(both[0].node()), accept.ReadPreview(both[1].node()))
	}
	changes := argumentChanges(differences)
	for i, d := range differences {
		changes[i].Breaking, changes[i].Message = !isFunction || d.Kind != accept.Reworded, "on the server, "+d.Statement()
	}
	return changes
}

// sides are the predicted and the served form of one map.
type sides [2]members

// members are a map's keys and values in turn.
type members []document.Node

func (m *members) add(key string, value *document.Node) { *m = append(*m, textNode(key), *value) }

func (m members) node() *document.Node { return new(document.NewMap(m...)) }

func (s *sides) add(key string, values sides) {
	s[0].add(key, values[0].node())
	s[1].add(key, values[1].node())
}

// outline cuts both schemas down to what counts, since a gateway may leave out keywords or add its own. That is
// the arguments, types, required lists and the keywords that it was seen to copy. Below the top level,
// the first three count only as far as the gateway gives them.
func (c servedComparer) outline(predicted, served *mapper.Schema, isRoot bool) sides {
	both, isKnown := c.outlines[[2]*mapper.Schema{predicted, served}]
	if isKnown {
		return both
	}
	predictedTypes, servedTypes := typesOf(predicted), typesOf(served)
	if isRoot || servedTypes == nil {
		servedTypes = predictedTypes
	}
	both[0].add(schema.Type.Name, textList(predictedTypes))
	both[1].add(schema.Type.Name, textList(servedTypes))
	for _, want := range predicted.Keywords {
		if got := served.Keywords.Get(want.Keyword); c.keywords.Of(want.Keyword) == mapper.Reads &&
			looseText(got) != looseText(want) {
			both[0].add(want.Keyword.Name, want.Value)
			both[1].add(want.Keyword.Name, cmp.Or(got.Value, &document.Node{}))
		}
	}
	if served.Items != nil {
		both.add(schema.Items.Name, c.outline(cmp.Or(predicted.Items, anyValue), served.Items, false))
	}
	if others := predicted.AdditionalProperties; others != nil && served.AdditionalProperties != nil {
		both.add(schema.AdditionalProperties.Name, c.outline(others, served.AdditionalProperties, false))
	} else if others != nil { // it is predicted only if the gateway was seen to copy it
		both[0].add(schema.AdditionalProperties.Name, c.outline(others, others, false)[0].node())
	}
	if isRoot || len(served.Properties) > 0 {
		both.add(schema.Properties.Name, c.outlineProperties(predicted, served))
		if isRoot || len(served.Required) > 0 {
			both[0].add(schema.Required.Name, textList(predicted.Required))
			both[1].add(schema.Required.Name, textList(served.Required))
		}
	}
	c.outlines[[2]*mapper.Schema{predicted, served}] = both
	return both
}

func (c servedComparer) outlineProperties(predicted, served *mapper.Schema) (both sides) {
	unmatched := make(map[string]*mapper.Schema, len(served.Properties))
	for _, p := range served.Properties {
		unmatched[p.Name] = p.Schema
	}
	for _, p := range predicted.Properties {
		if counterpart := unmatched[p.Name]; counterpart != nil {
			both.add(p.Name, c.outline(p.Schema, counterpart, false))
		} else {
			both[0].add(p.Name, members{}.node())
		}
		delete(unmatched, p.Name)
	}
	for _, p := range served.Properties {
		if unmatched[p.Name] != nil {
			both[1].add(p.Name, members{}.node())
		}
	}
	return both
}

func typesOf(s *mapper.Schema) []string {
	switch {
	case len(s.Types) > 0:
		return s.Types
	case len(s.Properties) > 0 || s.AdditionalProperties != nil:
		return schema.Object.Names()
	case s.Items != nil:
		return schema.Array.Names()
	}
	return nil
}

func textNode(text string) document.Node { return document.Node{Kind: document.String, Text: text} }

func textList(texts []string) *document.Node {
	items := make([]document.Node, len(texts))
	for i, text := range texts {
		items[i] = textNode(text)
	}
	return new(document.NewList(items...))
}
