package mapper

import (
	"cmp"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// This file decides the type of a schema.

// typeOf returns the entry of a schema's type, whether JSON Schema has that type or not.
func typeOf(own *schema.Schema) schema.Entry {
	return cmp.Or(own.Get(schema.Type), own.Get(schema.UnknownType))
}

// typeNames returns the names in a type keyword as they are written, with null apart.
func typeNames(value *document.Node) (names []string, nullable bool) {
	written := []*document.Node{value}
	if value.Is(document.List) {
		written = slices.Collect(value.Items())
	}
	for _, n := range written {
		switch {
		case n == nil:
		case n.Kind == document.Null || n.Text == "null":
			nullable = true
		case n.IsScalar():
			names = append(names, n.Text)
		default:
			names = append(names, n.Kind.String())
		}
	}
	return distinct(names), nullable
}

// addType takes the supported types of one part, in their order.
func (m *merger) addType(owner *document.Node, field document.Member) {
	s := m.Schema
	names, nullable := typeNames(field.Value)
	m.hasType, m.typeAt = m.hasType || len(names) > 0 || nullable, m.doc.MemberSpan(field)
	s.Nullable = s.Nullable || nullable
	if len(names) == 1 && nullable && m.profile.NullableType == Refuses {
		subject := subjectOf(m.doc, owner)
		m.note(refusal(m.typeAt, TypeWithNull, subject.Key(), subject.String()+" has null in its list of types"))
	}
	if len(names) == 0 && nullable {
		names = []string{"null"}
	}
	supported := names[:0]
	for _, name := range names {
		if isSupportedType(name) {
			supported = append(supported, name)
		} else {
			m.note(m.unsupportedType(subjectOf(m.doc, owner), name, field.Value))
		}
	}
	if len(supported) > 0 {
		s.Types = supported
	}
}

func (m *merger) unsupportedType(subject Subject, name string, value *document.Node) *Reason {
	written, fault := value, " has the type "+wording.Quote(name)+", which the gateway doesn't support"
	for item := range value.Items() {
		if item.Text == name {
			written = item
		}
	}
	if written.Is(document.Map) {
		fault = " has a map as its type, and the gateway needs the name of a type"
	}
	return drop(UnsupportedType, m.typeAt, subject.Key()+" "+name, subject.String()+fault).about(UnknownType{name, written})
}

// narrowTypes keeps those of the last part's types that all parts allow, unless they contradict each other.
func (m *merger) narrowTypes() {
	var names []string
	common := m.parts.Types()
	for _, name := range m.Types {
		names = append(names, common.Intersect(schema.TypeNamed(name)).Names()...)
	}
	if common != 0 && len(names) > 0 {
		m.Types = distinct(names)
	}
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
	if s.Is("array") && len(m.items) == 0 && (len(s.Types) == 1 || m.profile.SeveralTypes == KeepsAllTypes) {
		m.judgeMissingItems()
	}
	isFreeForm := s.Is("object") && len(m.properties) == 0 && len(m.values) == 0 && !s.opaque
	if isFreeForm && passesCompositions && m.profile.FreeFormObject == Refuses {
		subject := s.Subject()
		m.note(refusal(m.typeAt, FreeFormObject, subject.Key(), subject.String()+" is an object without properties"))
	}
}

func (s *Schema) typeDoubt(at document.Span, key, fault string) *Reason {
	subject := s.Subject()
	return doubt(UntypedSchema, at, key+" "+subject.Key(), subject.String()+" "+fault)
}

func (m *merger) judgeMissingType() {
	s := m.Schema
	reason := s.typeDoubt(s.At, "none", "has no type").about(NoType{s})
	if len(m.properties) > 0 {
		if m.profile.UntypedObject == Reads {
			s.Types = []string{"object"}
		}
		m.note(reason.answered(m.profile.UntypedObject))
		return
	}
	switch m.profile.UntypedValue {
	case AllowsAnyType:
		if len(m.items) > 0 {
			m.items = nil
			m.note(reason.observed(Remark, ", so the gateway ignores its items"))
		}
	case AssumesString:
		s.assumeString()
		if s.Enum().Len() == 0 || firstNumberOrBoolean(s.Enum()) != nil {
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
	reason := s.typeDoubt(m.typeAt, "items", "is an array with no schema for its items").about(NoItems{s})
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
	reason := s.typeDoubt(m.typeAt, "several", "has several types").about(SeveralTypes{s})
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
