package fold

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// class is what a class has besides its members, which are the keys of its value.
type class struct {
	// parent is its base class, if the app defines that. library is the nearest base that the app doesn't define.
	parent, library *Value
	// fields are its annotated attributes, which are the parameters of a dataclass.
	fields      []Parameter
	isDataclass bool
}

// methodKind says what a Python method gets as its first argument.
type methodKind uint8

const (
	instanceMethod methodKind = iota
	classMethod
	staticMethod
)

func (m *Machine) newClass(at document.Span, bases []*Value) *Value {
	c := &class{}
	for _, base := range bases {
		switch {
		case base.Kind == Class && c.parent == nil && len(bases) == 1:
			c.parent, c.library, c.fields = base, base.class.library, slices.Clone(base.class.fields)
		case base.Path != "object" && base.Path != "abc.ABC":
			c.library = base
		}
	}
	return &Value{Kind: Class, At: at, born: m.branch, class: c}
}

// inherited returns a member of a class or of its bases, or nil.
func inherited(owner *Value, name string) *Value {
	for depth := 0; owner != nil && depth < maxDepth; owner, depth = owner.class.parent, depth+1 {
		if owner.Has(name) {
			return owner.Get(name)
		}
	}
	return nil
}

func (m *Machine) objectMember(owner *Value, name string, at document.Span) *Value {
	ownerClass := owner
	if owner.Kind == Instance {
		if name == "__dict__" {
			return m.attributeView(owner, at)
		}
		if owner.Has(name) {
			return owner.Get(name)
		}
		ownerClass = owner.class.parent
	}
	member := inherited(ownerClass, name)
	switch library := ownerClass.class.library; {
	case member == nil:
		return NewUnknown(at)
	case member.Kind == Function:
		return m.bound(member, owner, ownerClass)
	case library != nil && strings.HasPrefix(library.Path, "enum.") && member.Kind == String:
		return m.enumMember(ownerClass, NewText(name, at), member)
	case library != nil: // its metaclass may do anything
		return NewUnknown(at)
	}
	return member
}

func (m *Machine) bound(method, owner, ownerClass *Value) *Value {
	closure := *method.Function
	switch {
	case closure.binding == classMethod:
		closure.self = ownerClass
	case closure.binding == instanceMethod && owner.Kind == Instance, m.language == tokens.JavaScript:
		closure.self = owner
	}
	return &Value{Kind: Function, At: method.At, Function: &closure}
}

func (m *Machine) newInstance(of *Value, at document.Span) *Value {
	return &Value{Kind: Instance, At: at, born: m.branch, class: &class{parent: of}}
}

func (m *Machine) enumMember(enum, name, value *Value) *Value {
	member := m.newInstance(enum, name.At)
	member.Put(NewText("name", name.At), name)
	member.Put(NewText("value", name.At), value)
	return member
}

// attributes returns a copy of an instance's attributes as a map.
func (m *Machine) attributes(instance *Value, at document.Span) *Value {
	attributes := m.NewMap(at)
	m.spend(len(instance.Keys), at)
	for i, key := range instance.Keys {
		attributes.Put(key, instance.Items[i])
	}
	return attributes
}

// attributeView returns __dict__. A change to it would change the instance, so it is followed as an escape of both.
func (m *Machine) attributeView(instance *Value, at document.Span) *Value {
	view := m.attributes(instance, at)
	view.viewOf = instance
	return view
}

// interceptsSet reports whether an assignment to an attribute of an instance runs code, such as a setter.
func interceptsSet(instance *Value, name string) bool {
	return inherited(instance.class.parent, name).Is(Unknown) || inherited(instance.class.parent, "__setattr__") != nil
}

func (m *Machine) construct(of *Value, call *Call) *Value {
	if library := of.class.library; library != nil {
		m.Escape(call.At, call.all()...)
		return extendPath(library, "()", call.At)
	}
	instance := m.newInstance(of, call.At)
	initializer := cmp.Or(inherited(of, "__init__"), inherited(of, "constructor"))
	if of.class.isDataclass && !of.Has("__init__") {
		s := &scope{born: m.branch}
		m.bindArguments(of.class.fields, call, s)
		for _, field := range of.class.fields {
			instance.Put(NewText(field.Name, field.At), cmp.Or(s.find(field.Name), NewUnknown(call.At)))
		}
		initializer, call = inherited(of, "__post_init__"), m.newCall(call.At)
	}
	switch {
	case initializer.Is(Function):
		m.callFunction(m.bound(initializer, instance, of).Function, call)
	case initializer != nil:
		m.Escape(call.At, append(call.all(), instance)...)
	}
	return instance
}
