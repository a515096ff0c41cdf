package contract

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/accept"
)

// servedComparer compares a predicted input with the one that a server lists. Every difference is drift.
type servedComparer struct {
	functions *accept.Comparer
	keywords  mapper.KeywordProfile
	// known has the differences of each pair of schemas, with paths that start below the pair.
	known map[[2]*mapper.Schema][]accept.Change
}

func newServedComparer(keywords mapper.KeywordProfile) servedComparer {
	return servedComparer{accept.NewComparer(), keywords, map[[2]*mapper.Schema][]accept.Change{}}
}

var anyValue = &mapper.Schema{}

func (c servedComparer) compare(predicted, served *mapper.Tool) []Change {
	if predicted.Origin.Kind != mapper.ListenerOperation {
		if bytes.Equal(predicted.Input.AppendJSON(nil), served.Input.AppendJSON(nil)) {
			return nil // the usual case, and much cheaper
		}
		differences := c.functions.Compare(writtenInput(predicted), writtenInput(served))
		changes := argumentChanges(differences)
		for i, d := range differences {
			changes[i].Breaking, changes[i].Message = d.Kind != accept.Reworded, "on the server, "+d.Statement()
		}
		return changes
	}
	// A gateway may leave out keywords. So only arguments, types, required lists and the keywords that it was
	// seen to copy count, and below the top level only as far as the gateway gives them.
	var changes []Change
	for _, d := range c.properties(predicted.Input, served.Input, true) {
		d.Path = strings.TrimPrefix(d.Path, ".")
		changes = append(changes, Change{Kind: Kind(d.Kind), Breaking: true, Message: d.Statement()})
	}
	return changes
}

func (c servedComparer) below(step string, predicted, served *mapper.Schema) []accept.Change {
	differences, known := c.known[[2]*mapper.Schema{predicted, served}]
	if !known {
		differences = c.schemas(predicted, served)
		c.known[[2]*mapper.Schema{predicted, served}] = differences
	}
	differences = slices.Clone(differences)
	for i := range differences {
		differences[i].Path = step + differences[i].Path
	}
	return differences
}

func (c servedComparer) schemas(predicted, served *mapper.Schema) []accept.Change {
	was, is := impliedTypes(predicted), impliedTypes(served)
	if len(is) > 0 && (!includesTypes(was, is) || !includesTypes(is, was)) {
		name := func(types []string) string { return cmp.Or(strings.Join(types, " or "), "any type") }
		return []accept.Change{{Kind: accept.Retyped, Text: "is served as " + name(is) + ", not " + name(was)}}
	}
	differences := copiedKeywordDifferences(c.keywords, predicted, served)
	if served.Items != nil {
		differences = append(differences, c.below("[]", cmp.Or(predicted.Items, anyValue), served.Items)...)
	}
	if len(served.Properties) > 0 {
		differences = append(differences, c.properties(predicted, served, false)...)
	}
	return differences
}

func impliedTypes(s *mapper.Schema) []string {
	switch {
	case len(s.Types) > 0:
		return s.Types
	case len(s.Properties) > 0:
		return []string{"object"}
	case s.Items != nil:
		return []string{"array"}
	}
	return nil
}

// includesTypes reports whether every value of the types b also has one of the types a. An empty list means all types.
func includesTypes(a, b []string) bool {
	return len(a) == 0 || len(b) > 0 && !slices.ContainsFunc(b, func(name string) bool {
		return !slices.ContainsFunc(a, func(other string) bool {
			return strings.EqualFold(other, name) || other == "number" && name == "integer"
		})
	})
}

func (c servedComparer) properties(predicted, served *mapper.Schema, isRoot bool) []accept.Change {
	var differences []accept.Change
	add := func(name string, kind accept.Kind, text string) {
		differences = append(differences, accept.Change{Path: "." + name, Kind: kind, Text: text})
	}
	wasRequired, isRequired := predicted.RequiredNames(), served.RequiredNames()
	unmatched := make(map[string]*mapper.Schema, len(served.Properties))
	for _, p := range served.Properties {
		unmatched[p.Name] = p.Schema
	}
	for _, p := range predicted.Properties {
		counterpart := unmatched[p.Name]
		delete(unmatched, p.Name)
		switch {
		case counterpart == nil:
			add(p.Name, accept.Removed, "is not served")
			continue
		case wasRequired[p.Name] && !isRequired[p.Name] && (isRoot || len(served.Required) > 0):
			add(p.Name, accept.Optional, "is served as optional")
		}
		differences = append(differences, c.below("."+p.Name, p.Schema, counterpart)...)
	}
	for _, p := range served.Properties {
		if unmatched[p.Name] != nil && (!isRequired[p.Name] || wasRequired[p.Name]) {
			add(p.Name, accept.Added, "is served, but not predicted")
		}
	}
	for _, name := range served.Required {
		switch {
		case wasRequired[name]:
		case unmatched[name] != nil:
			add(name, accept.Required, "is served and required, but not predicted")
		default:
			add(name, accept.Required, "is served as required")
		}
	}
	// A shared schema can appear in one tool thousands of times.
	return differences[:min(len(differences), accept.MaxChanges)]
}
