package fold

import (
	"strings"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

func (m *Machine) assignment(target tokens.List, operator string, code tokens.List, s *scope) *Value {
	value := m.evalTuple(code, s)
	if operator != "=" && operator != ":=" {
		old, added := m.eval(target, s), value
		at := document.Span{Source: target[0].At.Source, Start: target[0].At.Start, End: max(code.Span().End, target.Span().End)}
		switch {
		case operator == "+=" && old.Kind == List && m.language == tokens.Python:
			m.extend(old, added, at)
			value = old
		case operator == "+=":
			value = m.add(old, added, at)
		default:
			m.Escape(at, old, added)
			value = NewUnknown(at)
		}
	}
	m.assign(target, value, s, m.assignName)
	return value
}

// evalTuple is eval where Python allows a tuple without brackets.
func (m *Machine) evalTuple(code tokens.List, s *scope) *Value {
	if m.language == tokens.Python && code.Index(",") >= 0 && code.Index("=", "lambda") < 0 {
		return m.listOf(code, code.Span(), s)
	}
	return m.eval(code, s)
}

// binder gives a value to a variable.
type binder func(s *scope, name string, value *Value)

// assign gives a value to a name, a member, an item, or a pattern of those.
func (m *Machine) assign(target tokens.List, value *Value, s *scope, bind binder) {
	at, last := target.Span(), target.Last()
	switch {
	case !m.spend(len(target), at):
	case len(target) == 1 && last.Kind == tokens.Name:
		bind(s, last.Text, value)
	case target.Index(",") >= 0:
		m.unpackList(target, value, s, bind)
	case len(target) == 1 && last.Is("(", "["):
		m.unpackList(last.Inside, value, s, bind)
	case len(target) == 1 && last.Is("{"):
		m.unpackMap(last.Inside, value, s, bind)
	case target.At(0).Is("*", "..."):
		m.Escape(at, value)
		m.assign(target[1:], NewUnknown(at), s, bind)
	case last.Kind == tokens.Name && target.At(len(target)-2).Is("."):
		m.Set(m.eval(target[:len(target)-2], s), NewText(last.Text, last.At), value, at)
	case last.Is("["):
		m.Set(m.eval(target[:len(target)-1], s), m.eval(last.Inside, s), value, at)
	default:
		m.Escape(at, value)
	}
}

func (m *Machine) unpackList(pattern tokens.List, value *Value, s *scope, bind binder) {
	targets := pattern.Split(",")
	hasHoles := pattern.At(0).Is(",") || strings.Contains(pattern.Joined(), ",,")
	if value.Kind != List || len(value.Items) < len(targets) || hasHoles || pattern.Index("*", "...", "=") >= 0 {
		m.Escape(pattern.Span(), value)
		value = firstUnknown(pattern.Span(), value)
	}
	for i, target := range targets {
		target, _, _ = target.Cut("=")
		if value.Kind == List {
			m.assign(target, value.Items[i], s, bind)
		} else {
			m.assign(target, value, s, bind)
		}
	}
}

// unpackMap follows JavaScript's {a, b: c, d = 1}.
func (m *Machine) unpackMap(pattern tokens.List, value *Value, s *scope, bind binder) {
	for _, entry := range pattern.Split(",") {
		entry, fallback, hasFallback := entry.Cut("=")
		key, target, isRenamed := entry.Cut(":")
		if !isRenamed {
			target = key
		}
		member := NewUnknown(entry.Span())
		if len(key) == 1 && key[0].Kind == tokens.Name {
			member = m.member(value, key[0].Text, key.Span())
		} else {
			m.Escape(entry.Span(), value)
		}
		if hasFallback && member.Kind == Undefined {
			member = m.eval(fallback, s)
		}
		m.assign(target, member, s, bind)
	}
}
