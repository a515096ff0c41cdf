package mapper

import (
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// composed is an allOf, oneOf or anyOf that a merger has met, and what the gateway does with it.
type composed struct {
	Composition
	handling Handling
}

// mergeComposition merges all members of an allOf, and the X of "X or null", unless the gateway
// ignores them. Other alternatives are left out.
func (m *merger) mergeComposition(parent *document.Node, keyword string, field document.Member, via *Trail) {
	found := composed{Composition{Schema: m.Schema, Keyword: field}, m.profile.AllOf}
	members := slices.Collect(field.Value.Items())
	if keyword != "allOf" {
		found.Branch, found.handling = m.readUnion(members)
		members = nil
		if found.Branch != nil {
			members, m.Nullable = []*document.Node{found.Branch}, m.Nullable || field.Value.Len() > 1
		}
	}
	// One reason for each outcome is enough, since the help is to flatten the whole schema.
	if !slices.ContainsFunc(m.compositions, func(c composed) bool { return c.handling == found.handling }) {
		m.compositions = append(m.compositions, found)
	}
	if found.handling == Ignores {
		m.skipped = append(m.skipped, members...)
		return
	}
	if m.merged == nil {
		m.merged, m.path = map[*document.Node]bool{parent.Identity(): true}, []link{{node: parent}}
	}
	for _, member := range members {
		m.mergeMember(m.follow(member), via)
	}
}

// readUnion returns the only branch besides null, if there is just one, and what the gateway does with the union.
func (b *builder) readUnion(branches []*document.Node) (only *document.Node, handling Handling) {
	others := slices.DeleteFunc(slices.Clone(branches), b.isOnlyNull)
	if len(others) != 1 {
		return nil, b.profile.Union
	}
	// The probes write null as a type, so they don't show whether its other spellings are recognized.
	isOtherSpelling := func(branch *document.Node) bool {
		return branch != others[0] && b.follow(branch).node.Get("type") == nil
	}
	switch {
	case b.profile.NullableUnion == Ignores:
		return others[0], b.profile.Union
	case slices.ContainsFunc(branches, isOtherSpelling):
		return others[0], NotObserved
	}
	return others[0], b.profile.NullableUnion
}

// isOnlyNull recognizes the branches that generators write to allow null.
func (b *builder) isOnlyNull(branch *document.Node) bool {
	n := b.follow(branch).node
	if types := n.Get("type"); types != nil {
		names, nullable := typeNames(types)
		return nullable && len(names) == 0
	}
	if enum := n.Get("enum"); enum != nil {
		return enum.Len() == 1 && enum.Item(0).IsNull()
	}
	return n.Get("const").Is(document.Null) || n.Len() == 1 && nswag.True(n.Get("nullable"))
}

// judgeCompositions reports whether the gateway is known to get past them, and so to judge the schema's type.
func (m *merger) judgeCompositions() (passes bool) {
	passes = true
	for _, c := range m.compositions {
		at := m.doc.Span(c.Keyword.Key)
		switch {
		case c.handling == Ignores:
			reason := doubt(ComposedSchema, at, c.Composition).ignored()
			reason.LosesArguments = m.skipsProperties()
			m.note(reason)
		case c.handling != Reads:
			m.note(doubt(ComposedSchema, at, c.Composition).answered(c.handling))
			passes = false
		case m.repeated != nil && m.profile.AllOf == Reads:
			m.judgeRepeatedProperty(c.Composition)
		}
	}
	return passes
}

func (m *merger) judgeRepeatedProperty(c Composition) {
	c.Repeated = m.repeated
	reason := doubt(ComposedSchema, m.doc.Span(c.Keyword.Key), c).relatedTo(m.doc.Span(m.repeated), "defined again here")
	switch m.profile.AllOfRepeatedProperty {
	case CombinesBoth:
	case TakesFirst:
		m.note(reason.observed(Remark, ", and the gateway uses only the first definition"))
	case TakesLast:
		m.note(reason.observed(Remark, ", and the gateway uses only the last definition"))
	case RefusesBoth:
		m.note(reason.refused())
	default:
		m.note(reason)
	}
}

// skipsProperties reports whether a member that the gateway ignores has properties that the schema lacks.
func (m *merger) skipsProperties() bool {
	own := make(map[string]bool, len(m.properties))
	for _, p := range m.properties {
		own[p.Key.Text] = true
	}
	for _, member := range m.skipped {
		n := m.follow(member).node
		for key := range n.Get("properties").Members() {
			if !own[key.Text] {
				return true
			}
		}
		if n.Get("allOf").Len() > 0 {
			return true
		}
	}
	return false
}
