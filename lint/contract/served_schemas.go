package contract

import (
	"bytes"
	"cmp"

	"xmcplint/lint/contract/internal/accept"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// servedComparer compares a predicted input with the one that a server lists. Every difference is drift.
type servedComparer struct {
	comparer *accept.Comparer
	keywords mapper.KeywordProfile
}

func newServedComparer(keywords mapper.KeywordProfile) servedComparer {
	return servedComparer{accept.NewComparer(), keywords}
}

var anyValue = &mapper.Schema{}

func (c servedComparer) compare(predicted, served *mapper.Tool) []Change {
	isFunction := predicted.Origin.Kind != mapper.ListenerOperation
	want, got, read := predicted.Input, served.Input, accept.ReadInput
	if !isFunction {
		want, got = c.outline(want, got, true)
		read = accept.ReadPreview
	}
	wantText, gotText := want.AppendJSON(nil), got.AppendJSON(nil)
	if bytes.Equal(wantText, gotText) {
		return nil // the usual case, and much cheaper
	}
	differences := c.comparer.Compare(read(document.ParseJSON("", wantText).Root), read(document.ParseJSON("", gotText).Root))
	changes := argumentChanges(differences)
	for i, d := range differences {
		changes[i].Breaking, changes[i].Message = !isFunction || d.Kind != accept.Reworded, "on the server, "+d.Statement()
	}
	return changes
}

// outline cuts both schemas down to what counts, since a gateway may leave out keywords or add its own. That is
// the arguments, types, required lists and the keywords that it was seen to copy. Below the top level,
// the first three count only as far as the gateway gives them.
func (c servedComparer) outline(predicted, served *mapper.Schema, isRoot bool) (want, got *mapper.Schema) {
	want, got = &mapper.Schema{Types: typesOf(predicted)}, &mapper.Schema{Types: typesOf(served)}
	if isRoot || got.Types == nil {
		got.Types = want.Types
	}
	for _, e := range predicted.Keywords {
		if c.keywords.Of(e.Keyword) == mapper.Reads && looseText(served.Keywords.Get(e.Keyword)) != looseText(e) {
			want.Keywords, got.Keywords = append(want.Keywords, e), append(got.Keywords, served.Keywords.All(e.Keyword)...)
		}
	}
	// Where nothing is predicted, a served schema that refers to others could expand without limit.
	if served.Items != nil && predicted != anyValue {
		want.Items, got.Items = c.outline(cmp.Or(predicted.Items, anyValue), served.Items, false)
	}
	// It is predicted only if the gateway was seen to copy it.
	want.AdditionalProperties = predicted.AdditionalProperties
	if want.AdditionalProperties != nil && served.AdditionalProperties != nil {
		want.AdditionalProperties, got.AdditionalProperties =
			c.outline(predicted.AdditionalProperties, served.AdditionalProperties, false)
	}
	if isRoot || len(served.Properties) > 0 {
		want.Properties, got.Properties = c.outlineProperties(predicted, served)
		if isRoot || len(served.Required) > 0 {
			want.Required, got.Required = predicted.Required, served.Required
		}
	}
	return want, got
}

func (c servedComparer) outlineProperties(predicted, served *mapper.Schema) (want, got []mapper.Property) {
	positions := make(map[string]int, len(served.Properties))
	for i, p := range served.Properties {
		positions[p.Name], got = i, append(got, mapper.Property{Name: p.Name, Schema: anyValue})
	}
	for _, p := range predicted.Properties {
		outlined := anyValue
		if i, isServed := positions[p.Name]; isServed {
			outlined, got[i].Schema = c.outline(p.Schema, served.Properties[i].Schema, false)
		}
		want = append(want, mapper.Property{Name: p.Name, Schema: outlined})
	}
	return want, got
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
