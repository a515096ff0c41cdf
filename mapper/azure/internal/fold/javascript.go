package fold

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/syntax"
	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// javaScript has the rules of JavaScript and TypeScript.
type javaScript struct{ *Machine }

func (javaScript) isTrue(*Value) bool          { return true }
func (j javaScript) loopScope(s *scope) *scope { return j.newScope(s) }

// argument evaluates a default value at each call, as JavaScript does.
func (j javaScript) argument(value *Value, parameter Parameter, s *scope) *Value {
	switch fallback := parameter.syntax.Default; {
	case fallback != nil && value.Is(Undefined):
		return j.eval(fallback, s)
	case fallback != nil && value.Is(Unknown):
		return j.either(value.At, value, s, fallback)
	}
	return cmp.Or(value, &Value{Kind: Undefined, At: parameter.At})
}

// The keys that every object inherits, or that change how it is converted.
var specialKeys = []string{"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "then", "toJSON",
	"toLocaleString", "toString", "valueOf"}

// isKey leaves out numbers too, which an object sorts before its other keys.
func (javaScript) isKey(key *Value) bool {
	return key.Kind == String && strings.Trim(key.Text, "0123456789") != "" && !strings.HasPrefix(key.Text, "__") &&
		!slices.Contains(specialKeys, key.Text)
}

// runFile follows a file. Both kinds of export end up in module.exports.
func (j javaScript) runFile(code tokens.List, s *scope) {
	module, exports := j.NewMap(code.Span()), j.NewMap(code.Span())
	module.Put(NewText("exports", code.Span()), exports)
	j.declare(s, "module", module)
	j.declare(s, "exports", exports)
	j.run(syntax.JavaScript(code), s)
	// Node imports all of a CommonJS file as its default, and some compilers only this export.
	if all := module.Get("exports"); all.Has("default") && code.Index("export") < 0 {
		j.Set(all, NewText("default", code.Span()), NewUnknown(code.Span()), code.Span())
	}
}

func (j javaScript) importModule(name string, at document.Span) *Value {
	file, ok := j.environment.Resolve(at.Source.Name, name)
	if !ok {
		return &Value{At: at, Path: name}
	}
	return cmp.Or(j.Load(file, at).Variables()["module"].Get("exports"), NewUnknown(at))
}

func (j javaScript) evalOwn(node *syntax.Node, s *scope) *Value {
	switch node.Kind {
	case syntax.Index:
		return j.item(j.eval(node.Left, s), j.eval(node.Right, s), node.At)
	case syntax.Imported:
		return j.imported(j.eval(node.Left, s), node)
	case syntax.Definition:
		return j.newFunction(node, s)
	case syntax.Assign:
		owner, key := j.eval(node.Left.Left, s), NewText(node.Left.Text, node.Left.Code.Last().At)
		if node.Left.Kind == syntax.Index {
			key = j.eval(node.Left.Right, s)
		}
		if owner.Path == "this" { // at the top of a CommonJS file, it is exports
			j.Escape(node.At, s.find("exports"))
		}
		j.Set(owner, key, j.eval(node.Right, s), node.At)
		return NewUnknown(node.At)
	case syntax.ExportAll:
		from, exports := j.eval(node.Right, s), s.variables["exports"]
		for i, key := range from.Keys {
			if key.Text != "default" {
				j.Set(exports, key, from.Items[i], node.At)
			}
		}
		return from
	}
	return j.skip(node, s)
}

// imported returns an export. One that is missing may come later, in a cycle of imports, or from a library.
func (j javaScript) imported(exports *Value, node *syntax.Node) *Value {
	switch {
	case node.Text == "default" && !exports.Has("default"):
		return exports
	case exports.Kind == Map && !exports.Has(node.Text):
		return NewUnknown(node.At)
	}
	return j.member(exports, node.Text, node.At)
}

func (j javaScript) member(owner *Value, name string, at document.Span) *Value {
	switch {
	case owner.Kind == Unknown:
		return extendPath(owner, "."+name, at)
	case owner.Kind == Map && j.isKey(NewText(name, at)) && (owner.Path == "" || owner.Has(name)):
		return cmp.Or(owner.Get(name), &Value{Kind: Undefined, At: at})
	case owner.Kind == List && name == "length":
		return NewUnknown(at)
	}
	return j.lose(at, owner)
}

func (j javaScript) builtin(call *Call) *Value {
	first, list := call.Argument(0, ""), call.Receiver
	switch path, method := call.Path, call.Method; {
	case path == "JSON.stringify" && call.Argument(1, "").IsAbsent():
		return j.encode(first, call.At)
	case path == "Object.freeze" && first != nil:
		first.isFixed = true
		return first
	case (path == "require" || path == "import") && first.Is(String):
		return j.importModule(first.Text, call.At)
	case list.Is(String) && method == "trim":
		return j.trim(call)
	case !list.Is(List):
	case method == "push":
		j.extend(list, call.At, call.Arguments...)
		return NewUnknown(call.At)
	case method == "join" && first.Is(String):
		return j.joinWith(first, list, call.At)
	case (method == "map" || method == "forEach") && first.Is(Function) && len(call.Arguments) == 1:
		return j.mapItems(list, first, call)
	}
	return nil
}

// mapItems follows map and forEach. It returns nil if the function changes the list's length.
func (j javaScript) mapItems(list, function *Value, call *Call) *Value {
	results := make([]*Value, len(list.Items))
	for i := range results {
		if len(list.Items) != len(results) {
			j.Escape(call.At, results...)
			return nil
		}
		results[i] = j.call(function, j.newCall(call.At, list.Items[i], NewUnknown(call.At), list))
	}
	if call.Method == "forEach" {
		return NewUnknown(call.At)
	}
	return j.newList(call.At, results...)
}
