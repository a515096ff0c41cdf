package fold

import (
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/syntax"
	"xmcplint/mapper/document"
)

// class evaluates a class without bases, or an enum. Any other class has escaped from the start.
func (p python) class(node *syntax.Node, s *scope) *Value {
	class := &Value{Kind: Class, At: node.At}
	bases := strings.Join(mapped(node.Left.Items, func(base *syntax.Node) string { return p.eval(base, s).Path + "," }), "")
	isEnum := slices.Contains([]string{"enum.Enum,", "str,enum.Enum,", "enum.StrEnum,"}, bases)
	if node.Left.Kind == syntax.Unsupported || bases != "" && bases != "object," && !isEnum {
		p.skip(node, s)
		class.Escaped = true
		return class
	}
	body := p.newScope(s)
	body.isClass = true
	for _, statement := range node.Items {
		p.run(statement, body)
	}
	for _, statement := range node.Items {
		name := statement.Left
		if name == nil {
			continue
		}
		var value *Value
		if body.variables[name.Text] != nil {
			value = body.find(name.Text)
			class.Put(NewText(name.Text, name.At), value)
		}
		if statement.Kind == syntax.Field {
			field := Parameter{Name: name.Text, At: name.At, Default: value, syntax: syntax.Parameter{Target: name}}
			class.fields = append(class.fields, field)
		}
	}
	for i, value := range class.Items {
		if isEnum && value.Kind != String { // it may change how the members are made
			p.Escape(class.At, class)
		} else if isEnum {
			class.Items[i] = p.newInstance(&Value{Kind: Class}, value.At)
			class.Items[i].attributes.Put(NewText("value", value.At), value)
		}
	}
	return class
}

func (p python) newInstance(class *Value, at document.Span) *Value {
	return &Value{Kind: Instance, At: at, class: class, attributes: p.NewMap(at)}
}

func (p python) attribute(owner *Value, name string, at document.Span) *Value {
	class := owner
	if owner.Kind == Instance {
		class = owner.class
	}
	member := class.Get(name)
	switch {
	case class.Escaped, member.Is(Unknown) && !class.isDataclass: // it may be a property
	case owner.Kind == Instance && name == "__dict__":
		return owner.attributes
	case owner.attributes.Get(name) != nil:
		return owner.attributes.Get(name)
	case owner.Kind == Instance && member.Is(Function):
		return &Value{Kind: Function, At: member.At, Function: member.Function, self: owner}
	case member != nil && member.Kind != Unknown:
		return member
	}
	p.Escape(at, owner)
	return NewUnknown(at)
}

func (p python) construct(class *Value, call *Call) *Value {
	instance := p.newInstance(class, call.At)
	// dataclasses.field() can take a field out of the parameters.
	hasOptions := slices.ContainsFunc(class.fields, func(field Parameter) bool { return field.Default.Is(Unknown) })
	switch {
	case class.Escaped:
	case class.Has("__init__"):
		p.call(p.attribute(instance, "__init__", call.At), call)
		return instance
	case class.isDataclass && (!hasOptions || len(call.Arguments) == 0):
		s := p.newScope(nil)
		p.bind(class.fields, call, s)
		for _, field := range class.fields {
			instance.attributes.Put(NewText(field.Name, field.At), s.variables[field.Name])
		}
		return instance
	case len(call.all()) == 0:
		return instance
	}
	return p.lose(call.At, append(call.all(), instance)...)
}

func (p python) classBuiltin(call *Call, first *Value) *Value {
	switch {
	case call.Path == "dataclasses.dataclass" && hasOnly(call.Named, "frozen") && first == nil:
		return &Value{At: call.At, Path: call.Path}
	case call.Path == "dataclasses.dataclass" && hasOnly(call.Named, "frozen") && first.Is(Class):
		first.isDataclass = true
		return first
	case call.Path == "dataclasses.asdict" && first.Is(Instance) && len(call.all()) == 1 &&
		len(first.attributes.Keys) == len(first.class.fields):
		if copied := p.Snapshot(first.attributes); copied.FirstUnknown() == nil {
			return copied
		}
	}
	return nil
}
