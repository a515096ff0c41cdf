package mapper

import (
	"cmp"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// composed is an allOf, oneOf or anyOf that a merger has met, and what the gateway does with it.
type composed struct {
	keyword  *document.Node
	handling Handling
}

// mergeComposition merges all members of an allOf, and the X of "X or null", unless the gateway
// ignores them. Other alternatives are left out.
func (m *merger) mergeComposition(parent *document.Node, members schema.Entries, via *Trail) {
	found := composed{members[0].Key, m.profile.AllOf}
	if branches := members; branches[0].Keyword != schema.AllOf {
		members, found.handling = m.readUnion(branches)
		m.Nullable = m.Nullable || len(members) == 1 && len(branches) > 1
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
		m.mergeMember(m.follow(member.Value), via)
	}
}

// readUnion returns the only branch besides null, if there is just one, and what the gateway does with the union.
func (b *builder) readUnion(branches schema.Entries) (only schema.Entries, handling Handling) {
	handling = b.profile.NullableUnion
	for i, branch := range branches {
		switch own := b.follow(branch.Value).own; {
		case own != nil && own.Types == schema.Null:
		case own != nil && own.IsNullBranch():
			// The probes write null as a type, so they don't show whether its other spellings are recognized.
			handling = NotObserved
		case only != nil:
			return nil, b.profile.Union
		default:
			only = branches[i : i+1]
		}
	}
	if only == nil || b.profile.NullableUnion == Ignores {
		return only, b.profile.Union
	}
	return only, handling
}

// judgeCompositions reports whether the gateway is known to get past them, and so to judge the schema's type.
func (m *merger) judgeCompositions() (passes bool) {
	passes = true
	for _, c := range m.compositions {
		switch {
		case c.handling == Ignores:
			reason := m.compositionDoubt(c.keyword, "").ignored()
			reason.LosesArguments = m.skipsProperties()
			m.note(reason)
		case c.handling != Reads:
			m.note(m.compositionDoubt(c.keyword, "").answered(c.handling))
			passes = false
		case m.repeated != nil && m.profile.AllOf == Reads:
			m.judgeRepeatedProperty(c.keyword)
		}
	}
	return passes
}

// compositionDoubt says that the schema uses a keyword, which may be in a member of its allOf. More continues that.
func (m *merger) compositionDoubt(keyword *document.Node, more string) *Reason {
	subject := m.Subject()
	key, cause := subject.Key()+" "+keyword.Text, subject.String()+" uses "+keyword.Text+more
	return doubt(ComposedSchema, m.doc.Span(keyword), key, cause).about(Composition{m.Schema}).
		guessing(", and the manual doesn't say how the gateway reads that")
}

func (m *merger) judgeRepeatedProperty(keyword *document.Node) {
	reason := m.compositionDoubt(keyword, " and defines the property "+wording.Quote(m.repeated.Text)+" more than once").
		relatedTo(m.doc.Span(m.repeated), "defined again here")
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
	for _, declarations := range m.properties {
		own[declarations[0].Name] = true
	}
	return slices.ContainsFunc(m.skipped, func(member schema.Entry) bool {
		skipped := cmp.Or(m.follow(member.Value).own, schema.Anything)
		isLacking := func(name string) bool { return !own[name] }
		return skipped.Has(schema.AllOf) || slices.ContainsFunc(skipped.Names(schema.Properties), isLacking)
	})
}
