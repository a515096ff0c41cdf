package nearmiss

import "xmcplint/mapper/document"

// Merges finds what YAML's merge keys would bring into a map under other parsers.
// It remembers its answers, since many operations can share one long chain of merges.
type Merges map[mergeQuestion]document.Member

type mergeQuestion struct {
	source *document.Node
	name   string
}

// Member returns the member with this name that n's merge key would bring in, if there is one.
func (known Merges) Member(n *document.Node, name string) document.Member {
	source := n.Get("<<")
	if !source.IsContainer() {
		return document.Member{}
	}
	return known.from(source, name)
}

// from looks in a map, or in each map of a list.
func (known Merges) from(source *document.Node, name string) document.Member {
	question := mergeQuestion{source.Identity(), name}
	member, isKnown := known[question]
	if isKnown {
		return member
	}
	member = source.Member(name)
	if member.Key == nil {
		member = known.Member(source, name)
	}
	for item := range source.Items() {
		if member.Key == nil {
			member = known.from(item, name)
		}
	}
	known[question] = member
	return member
}
