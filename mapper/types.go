package mapper

import (
	"slices"

	"xmcplint/mapper/document"
)

// This file decides the type of a schema.

func (m *merger) setType(s *Schema, owner *document.Node, field document.Member) {
	names, nullable := typeNames(field.Value)
	m.hasType, m.typeAt = m.hasType || len(names) > 0 || nullable, m.doc.MemberSpan(field)
	s.Nullable = s.Nullable || nullable
	if len(names) == 1 && nullable && m.profile.NullableType == Refuses {
		m.note(refusal(m.typeAt, Feature{Kind: TypeWithNull, Subject: subjectOf(m.doc, owner)}))
	}
	if len(names) == 0 && nullable {
		names = []string{"null"}
	}
	s.Types = slices.DeleteFunc(names, func(name string) bool {
		if slices.Contains(Types, name) {
			return false
		}
		details := UnknownType{Subject: subjectOf(m.doc, owner), Name: name, Written: field.Value}
		for item := range field.Value.Items() {
			if item.Text == name {
				details.Written = item
			}
		}
		m.note(drop(UnsupportedType, m.typeAt, details))
		return true
	})
}

func (m *merger) judgeType() {
	s := m.Schema
	passesCompositions := m.judgeCompositions()
	if !m.hasType && passesCompositions && !s.opaque {
		m.judgeMissingType()
	}
	if len(s.Types) > 1 {
		m.judgeSeveralTypes()
	}
	if s.Is("array") && !m.items.Value.Is(document.Map) && (len(s.Types) == 1 || m.profile.SeveralTypes == KeepsAllTypes) {
		m.judgeMissingItems()
	}
	isFreeForm := s.Is("object") && len(m.properties) == 0 && !m.values.Value.Is(document.Map) && !s.opaque
	if isFreeForm && passesCompositions && m.profile.FreeFormObject == Refuses {
		m.note(refusal(m.typeAt, Feature{Kind: FreeFormObject, Subject: s.Subject()}))
	}
}

func (m *merger) judgeMissingType() {
	s := m.Schema
	reason := doubt(UntypedSchema, s.At, NoType{s})
	if len(m.properties) > 0 {
		if m.profile.UntypedObject == Reads {
			s.Types = []string{"object"}
		}
		m.note(reason.answered(m.profile.UntypedObject))
		return
	}
	switch m.profile.UntypedValue {
	case AllowsAnyType:
		if m.items.Value.Is(document.Map) {
			m.items = edge{}
			m.note(reason.observed(Remark, ", so the gateway ignores its items"))
		}
	case AssumesString:
		s.assumeString()
		if len(s.Enum) == 0 || slices.ContainsFunc(s.Enum, isNumberOrBoolean) {
			m.note(reason.observed(Remark, ", so the gateway makes it a string"))
		}
	case RefusesMissingType:
		m.note(reason.refused())
	default:
		m.note(reason)
	}
}

func (m *merger) judgeMissingItems() {
	s := m.Schema
	reason := doubt(UntypedSchema, m.typeAt, NoItems{s})
	switch m.profile.ArrayWithoutItems {
	case AllowsAnyType:
	case AssumesString:
		s.Items = &Schema{At: s.At}
		s.Items.assumeString()
		m.note(reason.observed(Remark, ", so the gateway makes them strings"))
	case RefusesMissingType:
		m.note(reason.refused())
	default:
		m.note(reason)
	}
}

func (s *Schema) assumeString() { s.Types, s.hasAssumedType = []string{"string"}, true }

func (m *merger) judgeSeveralTypes() {
	s := m.Schema
	reason := doubt(UntypedSchema, m.typeAt, SeveralTypes{s})
	takeFirstOf := func(preferred ...string) {
		s.Types = []string{preferred[slices.IndexFunc(preferred, s.Is)]}
		m.note(reason.observed(Remark, ", and the gateway keeps only "+s.Types[0]))
	}
	switch m.profile.SeveralTypes {
	case KeepsAllTypes:
	case PrefersPlainType:
		takeFirstOf("string", "integer", "number", "boolean", "array", "object")
	case PrefersContainerType:
		takeFirstOf("object", "array", "string", "integer", "number", "boolean")
	case RefusesSeveralTypes:
		m.note(reason.refused())
	default:
		m.note(reason)
	}
}
