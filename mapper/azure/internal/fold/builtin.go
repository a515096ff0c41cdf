package fold

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// Functions and methods that only look at their arguments.
var (
	readOnlyFunctions = []string{"print", "len", "isinstance", "repr", "hasattr", "Array.isArray"}
	loggingMethods    = []string{"debug", "info", "log", "warn", "warning", "error"}
)

// builtin folds a call to the standard library. It returns nil for one that it doesn't know.
func (m *Machine) builtin(call *Call) *Value {
	isLogging := call.Receiver.Is(Unknown) && slices.Contains(loggingMethods, call.Method)
	if isLogging || slices.Contains(readOnlyFunctions, call.Path) {
		return NewUnknown(call.At)
	}
	if m.language == tokens.Python {
		return m.pythonBuiltin(call, call.Argument(0, ""))
	}
	return m.javaScriptBuiltin(call, call.Argument(0, ""))
}

func (m *Machine) pythonBuiltin(call *Call, first *Value) *Value {
	switch path := call.Path; {
	case path == "json.dumps" && first != nil && !call.Named.Has("cls"):
		return m.encode(first, call.At)
	case (path == "list" || path == "tuple") && first == nil:
		return m.newList(call.At)
	case (path == "list" || path == "tuple") && first.Is(List):
		return m.newList(call.At, first.Items...)
	case path == "dict":
		return m.merged(call.At, cmp.Or(first, m.NewMap(call.At)), call.Named)
	case path == "str" && first.Is(String):
		return first
	case path == "vars" && first.Is(Instance):
		return m.attributeView(first, call.At)
	case path == "dataclasses.asdict" && first.Is(Instance) && len(call.Named.Keys) == 0:
		return m.attributes(first, call.At)
	case path == "textwrap.dedent" && first.Is(String) && m.spend(len(first.Text)/bytesPerStep, call.At):
		return NewText(Dedent(first.Text), first.At)
	case path == "staticmethod" && first.Is(Function):
		first.Function.binding = staticMethod
		return first
	case path == "classmethod" && first.Is(Function):
		first.Function.binding = classMethod
		return first
	case (path == "dataclasses.dataclass" || path == "dataclasses.dataclass()") && first.Is(Class):
		first.class.isDataclass = true
		return first
	case (path == "importlib.import_module" || path == "__import__") && first.Is(String) && !strings.HasPrefix(first.Text, "."):
		return m.importPython(first.Text, call.At)
	case strings.HasPrefix(path, "importlib.") || path == "__import__" || path == "exec":
		m.DynamicImport = cmp.Or(m.DynamicImport, call.At)
	}
	return nil
}

func (m *Machine) javaScriptBuiltin(call *Call, first *Value) *Value {
	switch path := call.Path; {
	case path == "JSON.stringify" && first != nil && call.Argument(1, "").IsAbsent():
		return m.encode(first, call.At)
	case path == "Object.freeze" && first != nil:
		return first
	case (path == "Object.keys" || path == "Object.values" || path == "Object.entries") && first.Is(Map):
		return m.view(first, strings.TrimPrefix(path, "Object."), call.At)
	case (path == "require" || path == "import") && first.Is(String):
		return m.importJavaScript(first.Text, call.At)
	case path == "require" || path == "import":
		m.DynamicImport = cmp.Or(m.DynamicImport, call.At)
	}
	return nil
}

func (m *Machine) encode(value *Value, at document.Span) *Value {
	return &Value{Kind: JSON, At: at, Items: []*Value{m.Snapshot(value)}}
}

// view returns the keys, the values or the pairs of a map. It returns nil if they are not all known.
func (m *Machine) view(of *Value, method string, at document.Span) *Value {
	switch {
	case of.Rest != nil:
		return nil
	case method == "keys":
		return m.newList(at, of.Keys...)
	case method == "values":
		return m.newList(at, of.Items...)
	}
	pairs := make([]*Value, len(of.Keys))
	for i, key := range of.Keys {
		pairs[i] = m.newList(at, key, of.Items[i])
	}
	return m.newList(at, pairs...)
}

// builtinMethod folds a method of a string, list or map. It returns nil for one that it doesn't know.
func (m *Machine) builtinMethod(call *Call) *Value {
	if call.spread != nil {
		return nil
	}
	switch call.Receiver.Kind {
	case String:
		return m.stringMethod(call.Receiver, call)
	case List:
		return m.listMethod(call.Receiver, call)
	case Map:
		if m.language == tokens.Python {
			return m.dictMethod(call.Receiver, call)
		}
	}
	return nil
}

func (m *Machine) stringMethod(text *Value, call *Call) *Value {
	switch first := call.Argument(0, ""); {
	case !m.spend(len(text.Text)/bytesPerStep, call.At):
	case call.Method == "join" && first.Is(List):
		return m.joinWith(text, first, call.At)
	case first != nil:
	case call.Method == "strip" || call.Method == "trim":
		return NewText(strings.TrimSpace(text.Text), text.At)
	case call.Method == "lower" || call.Method == "toLowerCase":
		return NewText(strings.ToLower(text.Text), text.At)
	case call.Method == "upper" || call.Method == "toUpperCase":
		return NewText(strings.ToUpper(text.Text), text.At)
	}
	return nil
}

func (m *Machine) joinWith(separator, list *Value, at document.Span) *Value {
	var pieces []*Value
	for _, item := range list.Items {
		pieces = append(pieces, separator, item)
	}
	m.spend(len(pieces), at)
	return m.join(at, pieces[min(1, len(pieces)):]...)
}

func (m *Machine) listMethod(list *Value, call *Call) *Value {
	switch first := call.Argument(0, ""); {
	case call.Method == "append" || call.Method == "push":
		m.extend(list, m.newList(call.At, call.Arguments...), call.At)
	case call.Method == "extend" && first != nil:
		m.extend(list, first, call.At)
	case call.Method == "copy":
		return m.newList(call.At, list.Items...)
	case call.Method == "join" && first.Is(String):
		return m.joinWith(first, list, call.At)
	case (call.Method == "map" || call.Method == "forEach") && first.Is(Function):
		var results []*Value
		for _, item := range slices.Clone(list.Items) {
			each := m.newCall(call.At, item)
			each.spread = NewUnknown(call.At) // the index
			results = append(results, m.call(first, each))
		}
		return m.newList(call.At, results...)
	case call.Method != "includes":
		return nil
	}
	return NewUnknown(call.At)
}

func (m *Machine) dictMethod(dict *Value, call *Call) *Value {
	switch first := call.Argument(0, ""); {
	case call.Method == "get" && first.Is(String): //nolint:usestdlibvars // Python's dict.get, not HTTP's GET
		return cmp.Or(dict.Get(first.Text), call.Argument(1, ""), &Value{Kind: Null, At: call.At})
	case call.Method == "keys" || call.Method == "values" || call.Method == "items":
		return m.view(dict, call.Method, call.At)
	case call.Method == "copy":
		return m.merged(call.At, dict)
	case call.Method == "update" && m.mayChange(dict, call.At, call.all()...):
		m.merge(dict, m.merged(call.At, cmp.Or(first, m.NewMap(call.At)), call.Named), call.At)
		return &Value{Kind: Null, At: call.At}
	}
	return nil
}

// Dedent removes the indentation that all lines share, as Python's textwrap.dedent does.
func Dedent(text string) string {
	lines := strings.Split(text, "\n")
	shared := len(text)
	for i, line := range lines {
		if content := strings.TrimLeft(line, " \t"); content == "" {
			lines[i] = ""
		} else {
			shared = min(shared, len(line)-len(content))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(shared, len(line)):]
	}
	return strings.Join(lines, "\n")
}
