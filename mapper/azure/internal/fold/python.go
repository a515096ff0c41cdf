package fold

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/syntax"
	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// python has Python's rules. Those for classes are in python_class.go.
type python struct{ *Machine }

func (python) isKey(key *Value) bool        { return key.Kind == String }
func (python) isTrue(container *Value) bool { return len(container.Items) > 0 }
func (python) loopScope(s *scope) *scope    { return s }

func (p python) runFile(code tokens.List, s *scope) { p.run(syntax.Python(code), s) }

func (p python) argument(value *Value, parameter Parameter, _ *scope) *Value {
	return cmp.Or(value, parameter.Default, NewUnknown(parameter.At))
}

func (p python) add(left, right *Value, at document.Span) *Value {
	if left.Kind == List && right.Kind == List {
		return p.newList(at, slices.Concat(left.Items, right.Items)...)
	}
	return p.Machine.add(left, right, at)
}

// importModule loads a module after the packages above it.
func (p python) importModule(name string, at document.Span) *Value {
	if !p.spend(len(name), at) {
		return NewUnknown(at)
	}
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && strings.Trim(name[:dot], ".") != "" {
		p.importModule(name[:dot], at)
	}
	file, ok := p.environment.Resolve(at.Source.Name, name)
	if !ok {
		return &Value{At: at, Path: name}
	}
	return p.Load(file, at)
}

func (p python) evalOwn(node *syntax.Node, s *scope) *Value {
	switch node.Kind {
	case syntax.Index:
		owner := p.eval(node.Left, s)
		if owner.Path == "sys.modules" { // it may give this very file
			p.escapeScope(s, node.At)
		}
		return p.index(owner, p.eval(node.Right, s), node.At)
	case syntax.Comprehension:
		return p.comprehension(node, s)
	case syntax.Class:
		return p.class(node, s)
	case syntax.Decorate:
		decorator, call := p.eval(node.Left, s), p.newCall(node.At, p.eval(node.Right, s))
		call.IsDecorator = true
		return p.call(decorator, call)
	case syntax.FromImport:
		return p.fromImport(node, s)
	case syntax.Definition:
		return p.function(node, s)
	case syntax.Assign:
		value := p.eval(node.Right, s)
		p.assign(node.Left, value, s)
		return value
	case syntax.IsNull:
		if value := p.eval(node.Right, s); value.Kind != Unknown {
			return NewBool(value.Kind == Null, node.At)
		}
		return NewUnknown(node.At)
	}
	return p.skip(node, s)
}

func (p python) fromImport(node *syntax.Node, s *scope) *Value {
	module := p.eval(node.Left, s)
	if strings.HasPrefix(module.Path, ".") {
		return module
	}
	for _, declaration := range node.Items {
		p.run(declaration, s)
	}
	if len(node.Items) == 0 {
		for _, name := range p.starNames(module, s, node.At) {
			p.declare(s, name, p.member(module, name, node.At))
		}
	}
	return module
}

// starNames returns the names that "from module import *" may set in a scope.
func (p python) starNames(module *Value, s *scope, at document.Span) []string {
	if module.Path == "typing" { // of a library, only the common type hints are known
		return []string{"Annotated", "Any", "Dict", "List", "Literal", "Optional", "Union"}
	}
	if module.Kind != Module { // it may replace any value
		return slices.DeleteFunc(slices.Sorted(maps.Keys(s.variables)), func(name string) bool { return s.variables[name].Is(Unknown) })
	}
	all := module.scope.find("__all__")
	if all.Is(List) && !slices.ContainsFunc(all.Items, func(name *Value) bool { return name.Kind != String }) {
		return mapped(all.Items, (*Value).Scalar)
	}
	if all != nil {
		p.Escape(at, module)
	}
	names := append(slices.Sorted(maps.Keys(module.scope.variables)), slices.Sorted(maps.Keys(module.scope.exposed))...)
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "_") || module.scope.find(name) == nil })
}

// function evaluates hints and default values at once, as Python does.
func (p python) function(node *syntax.Node, s *scope) *Value {
	optional := func(node *syntax.Node) *Value {
		if node == nil {
			return nil
		}
		return p.eval(node, s)
	}
	value := p.newFunction(node, s)
	f := value.Function
	f.Name, f.Doc = optional(node.Function.Name), optional(node.Function.Doc)
	for i, parameter := range node.Function.Parameters {
		f.Parameters[i].Hint, f.Parameters[i].Default = optional(parameter.Hint), optional(parameter.Default)
	}
	value.At = f.Name.At
	return value
}

func (p python) comprehension(node *syntax.Node, s *scope) *Value {
	list, inner := p.eval(node.Test, s), p.newScope(s)
	var items []*Value
	for i := 0; i < len(list.Items) && list.Kind == List && p.spend(1, node.At); i++ {
		p.bindPattern(node.Left, list.Items[i], inner)
		items = append(items, p.eval(node.Right, inner))
	}
	if list.Kind != List {
		p.skip(node, s)
		return p.lose(node.At, append([]*Value{list}, items...)...)
	}
	return p.newList(node.At, items...)
}

func (p python) index(owner, index *Value, at document.Span) *Value {
	switch {
	case owner.Kind == Unknown: // it may be a type hint, such as Optional[int]
		generic := extendPath(owner, "[]", at)
		generic.Items = []*Value{index}
		if index.Kind == List {
			generic.Items = index.Items
		}
		return generic
	case index.Kind != String:
		return p.item(owner, index, at)
	case owner.Kind == Map:
		return cmp.Or(owner.Get(index.Text), NewUnknown(at))
	}
	return p.lose(at, owner)
}

func (p python) member(owner *Value, name string, at document.Span) *Value {
	switch {
	case owner.Path == "typing" && name == "TYPE_CHECKING":
		return NewBool(false, at)
	case owner.Kind == Unknown:
		return extendPath(owner, "."+name, at)
	case owner.Kind == Class || owner.Kind == Instance:
		return p.attribute(owner, name, at)
	case owner.Kind == Function && name == "__name__" && !owner.Function.Escaped:
		return owner.Function.Name
	case owner.Kind != Module || name == "__dict__":
		return p.lose(at, owner)
	}
	member := owner.scope.find(name)
	if member == nil && path.Base(owner.scope.file) == "__init__.py" {
		if file, ok := p.environment.Resolve(owner.scope.file, "."+name); ok {
			member = p.Load(file, at)
		}
	}
	return cmp.Or(member, NewUnknown(at))
}

func (p python) assign(target *syntax.Node, value *Value, s *scope) {
	if target.Kind != syntax.Member && target.Kind != syntax.Index {
		p.bindPattern(target, value, s)
		return
	}
	switch owner, name := p.eval(target.Left, s), target.Text; {
	case target.Kind == syntax.Index:
		p.Set(owner, p.eval(target.Right, s), value, target.At)
	case owner.Kind == Function && name == "__name__" && !p.mayNotHappen(owner.born):
		owner.Function.Name = value
	case owner.Kind == Instance && !strings.HasPrefix(name, "__") && !owner.class.Escaped && !owner.class.Get(name).Is(Unknown):
		p.Set(owner.attributes, NewText(name, target.Code.Last().At), value, target.At)
	case owner.Kind == Unknown:
		p.Escape(target.At, value)
	default:
		p.Escape(target.At, owner, value)
	}
}

func (p python) builtin(call *Call) *Value {
	first, hasOne := call.Argument(0, ""), len(call.Arguments) == 1 && len(call.Named.Keys) == 0
	switch path := call.Path; {
	case path == "print" && !call.Named.Has("file") || path == "len" || path == "isinstance":
		return NewUnknown(call.At)
	case path == "json.dumps" && hasOnly(call.Named, "indent", "ensure_ascii"):
		return p.encode(first, call.At)
	case path == "list" && hasOne && first.Kind == List:
		return p.newList(call.At, first.Items...)
	case path == "textwrap.dedent" && hasOne && first.Kind == String && p.spend(len(first.Text)/bytesPerStep, call.At):
		return NewText(Dedent(first.Text), first.At)
	case path == "importlib.import_module" && hasOne && first.Kind == String:
		return p.importModule(first.Text, call.At)
	case call.Receiver.Is(String) && call.Method == "join" && hasOne && first.Kind == List:
		return p.joinWith(call.Receiver, first, call.At)
	case call.Receiver.Is(String) && call.Method == "strip":
		return p.trim(call)
	case call.Receiver.Is(List) && call.Method == "append" && hasOne:
		p.extend(call.Receiver, call.At, first)
		return NewUnknown(call.At)
	}
	return p.classBuiltin(call, first)
}

func hasOnly(named *Value, names ...string) bool {
	return !slices.ContainsFunc(named.Keys, func(key *Value) bool { return !slices.Contains(names, key.Text) })
}
