package source

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/document"
)

// python models the azure-functions package.
type python struct {
	*script
	folders map[string]bool
	// apps are the function apps and blueprints, and the other objects that have been used like one.
	apps     map[*fold.Value]*pythonApp
	appOrder []*fold.Value
	// functions says what the decorators have recorded so far on each function.
	functions map[*fold.Value]*pythonFunction
	// hasOwnPath is set once the app has put a folder of its choice in front of sys.path.
	hasOwnPath bool
}

// pythonApp is a FunctionApp or a Blueprint.
type pythonApp struct {
	kind     pythonAppKind
	triggers []*binding.Trigger
	// gap is a call that may have added functions which can't be seen.
	gap document.Span
}

type pythonAppKind uint8

const (
	unknownObject pythonAppKind = iota
	functionApp
	blueprint
)

// pythonFunction is a function with its decorators.
type pythonFunction struct {
	// definition is nil if the function is unknown.
	definition *fold.Closure
	name       string
	trigger    *binding.Trigger
	// bound are the parameters that other bindings fill, and properties are the mcp_tool_property decorators.
	bound      []*fold.Value
	properties []*fold.Call
	// settings are the arguments of those other bindings.
	settings []*fold.Value
	// unknownDecorator is a decorator that may have changed the function's name or signature.
	unknownDecorator document.Span
}

func (r *reader) readPython() {
	p := &python{folders: map[string]bool{}, apps: map[*fold.Value]*pythonApp{}, functions: map[*fold.Value]*pythonFunction{}}
	p.script = r.newScript(p, "mcp_tool", "mcp_tool_trigger")
	for _, source := range r.Sources {
		for folder := path.Dir(source.Name); !p.folders[folder]; folder = path.Dir(folder) {
			p.folders[folder] = true
		}
	}
	p.load()
	p.keepServed()
}

// Resolve implements [fold.Environment].
func (p *python) Resolve(importer, name string) (string, bool) {
	dotted := strings.TrimLeft(name, ".")
	base := p.Folder
	if levels := len(name) - len(dotted); levels > 0 {
		base = path.Join(importer, strings.Repeat("../", levels))
	}
	module := path.Join(base, strings.ReplaceAll(dotted, ".", "/"))
	initFile := path.Join(module, "__init__.py")
	file, found := p.firstFile(initFile, module+".py")
	mayHide := func(s *document.Source) bool {
		return s.Name != file && strings.HasSuffix(s.Name, "/"+strings.TrimPrefix(file, p.Folder+"/"))
	}
	switch {
	case found && p.hasOwnPath && name == dotted && slices.ContainsFunc(p.Sources, mayHide):
	case found:
		return file, true
	case p.folders[module] && dotted != "azure": // the app's own folder azure would not hide the library
		return initFile, true
	}
	p.missingImports[path.Base(module)] = true
	return "", false
}

// Call implements [fold.Environment].
func (p *python) Call(call *fold.Call) *fold.Value {
	app := p.apps[call.Receiver]
	isMCP := strings.HasPrefix(call.Method, "mcp_") || call.Method == "generic_trigger"
	switch {
	case strings.HasSuffix(call.Path, "FunctionApp") || strings.HasSuffix(call.Path, ".DFApp"):
		return p.newApp(functionApp, call)
	case strings.HasPrefix(call.Path, "azure.") && strings.HasSuffix(call.Path, ".Blueprint"):
		return p.newApp(blueprint, call)
	case call.Path == "functools.wraps" && call.Argument(0, "wrapped") != nil:
		return fold.NewNative(call.At, func(use *fold.Call) *fold.Value {
			return p.wrapped(call.Argument(0, "wrapped"), use.Argument(0, "wrapper"), call.At)
		})
	case call.Receiver.Is(fold.Unknown) && (call.Method == "register_functions" || call.Method == "register_blueprint"):
		p.addBlueprint(p.appOf(call.Receiver), call)
		return fold.NewUnknown(call.At)
	case app != nil || call.Receiver.Is(fold.Unknown) && isMCP:
		return p.decorator(p.appOf(call.Receiver), call)
	case call.Path == "sys.path.insert":
		p.hasOwnPath = true
	case call.IsDecorator:
		result := p.wrapped(call.Arguments[0], nil, call.At)
		p.machine.Escape(call.At, call.Arguments[0])
		p.functions[result].unknownDecorator = call.At
		return result
	}
	return nil
}

// Escaped implements [fold.Environment].
func (p *python) Escaped(value *fold.Value, at document.Span) {
	if app := p.apps[value]; app != nil {
		app.gap = cmp.Or(app.gap, at)
	}
}

func (p *python) appOf(value *fold.Value) *pythonApp {
	if p.apps[value] == nil {
		p.apps[value], p.appOrder = &pythonApp{}, append(p.appOrder, value)
	}
	return p.apps[value]
}

func (p *python) newApp(kind pythonAppKind, call *fold.Call) *fold.Value {
	value := fold.NewUnknown(call.At)
	app := p.appOf(value)
	app.kind = kind
	// Agent Framework's AgentFunctionApp can make a tool of each agent.
	if enabled := call.Named.Get("enable_mcp_tool_trigger"); enabled.IsTrue() || enabled.Is(fold.Unknown) {
		app.gap = call.At
	}
	return value
}

// addBlueprint copies the functions that a blueprint has by now, as the library does.
func (p *python) addBlueprint(app *pythonApp, call *fold.Call) {
	added := p.apps[call.Argument(0, "function_container")]
	if added == nil {
		app.gap = cmp.Or(app.gap, call.At)
		return
	}
	for _, trigger := range slices.Clone(added.triggers) {
		if !slices.Contains(app.triggers, trigger) {
			p.addCondition(trigger)
			app.triggers = append(app.triggers, trigger)
		}
	}
	app.gap = cmp.Or(app.gap, added.gap)
}

func (p *python) functionOf(value *fold.Value) *pythonFunction {
	if p.functions[value] == nil {
		function := &pythonFunction{definition: value.Function, unknownDecorator: value.At}
		if value.Is(fold.Function) && !value.Function.Escaped {
			function.name, function.unknownDecorator = value.Function.Name.Text, document.Span{}
		}
		p.functions[value] = function
	}
	return p.functions[value]
}

// wrapped returns an unknown function that has the name, signature and decorators of another.
// A call of it runs code that is not followed.
func (p *python) wrapped(function, code *fold.Value, at document.Span) *fold.Value {
	wrapper := &fold.Value{At: at, Items: []*fold.Value{code}}
	p.functions[wrapper] = p.functionOf(function)
	return wrapper
}

// decorator returns what a method of the app returns: a function that records something on the function it is given.
func (p *python) decorator(app *pythonApp, call *fold.Call) *fold.Value {
	return fold.NewNative(call.At, func(use *fold.Call) *fold.Value {
		value := cmp.Or(use.Argument(0, "func"), fold.NewUnknown(use.At))
		function := p.functionOf(value)
		switch call.Method {
		case "function_name":
			function.name = call.Argument(0, "name").Scalar()
		case "mcp_tool_property":
			function.properties = append(function.properties, call)
			if function.trigger != nil {
				function.trigger.Ignored = append(function.trigger.Ignored, binding.Problem{
					At: call.At, Key: "above-tool " + call.Argument(0, "arg_name").Scalar(),
					Cause: "mcp_tool_property has no effect, because it is above the decorator that registers the tool",
					Help:  "move it below mcp_tool",
				})
			}
		case "mcp_tool":
			p.Styles[PythonTypeHints] = true
			p.addTrigger(app, function, p.fromSignature(function, call))
		case "mcp_tool_trigger":
			p.Styles[PythonTrigger] = true
			p.addTrigger(app, function, p.fromArguments(call, "arg_name", "tool_name", "description", "tool_properties"))
		case "generic_trigger", "trigger":
			if p.isToolTrigger(call.Argument(1, "type"), call.Named, call) {
				p.addTrigger(app, function, p.fromArguments(call))
			}
		case "mcp_resource_trigger", "mcp_resource":
			p.Resources = append(p.Resources, call.Argument(-1, "uri"))
		case "durable_client_input":
			function.bound = append(function.bound, call.Argument(0, "client_name"))
		default:
			function.bound = append(function.bound, call.Argument(0, "arg_name"))
			function.settings = slices.Concat(function.settings, call.Arguments, []*fold.Value{p.machine.Snapshot(call.Named)})
		}
		if function.trigger != nil {
			function.trigger.Function, function.trigger.OtherBindings = function.name, function.settings
		}
		return value
	})
}

func (p *python) addTrigger(app *pythonApp, function *pythonFunction, trigger *binding.Trigger) {
	p.register(trigger)
	function.trigger, app.triggers = trigger, append(app.triggers, trigger)
}

// fromArguments reads a trigger from a decorator's arguments. The library turns tool_name into toolName.
func (p *python) fromArguments(call *fold.Call, positional ...string) *binding.Trigger {
	if call.Named.Is(fold.Unknown) {
		return binding.NewTrigger("", call.Named, call.At)
	}
	fields := &fold.Value{Kind: fold.Map}
	for i, value := range call.Arguments[:min(len(call.Arguments), len(positional))] {
		fields.Put(fold.NewText(strings.ReplaceAll(positional[i], "_", ""), value.At), value)
	}
	for i, key := range call.Named.Keys {
		fields.Put(fold.NewText(strings.ReplaceAll(key.Text, "_", ""), key.At), call.Named.Items[i])
	}
	trigger := binding.NewTrigger("", p.machine.Snapshot(fields), call.At)
	if i := slices.Index(positional, "tool_name"); i >= 0 && call.Argument(i, "tool_name") == nil {
		trigger.Failure = missingOption(call.At, "tool_name")
	}
	return trigger
}

// keepServed keeps the triggers of the function app that the entry file has, since the worker indexes only that one.
func (p *python) keepServed() {
	var globals []*fold.Value
	for _, entry := range p.Entries {
		globals = slices.AppendSeq(globals, maps.Values(p.machine.Load(entry, document.Span{}).Variables()))
	}
	served, doubtful := map[*binding.Trigger]bool{}, map[*binding.Trigger]bool{}
	unknown := cmp.Or(p.UnknownEntry, p.machine.GaveUp, p.unreadable)
	for _, value := range p.appOrder {
		if app := p.apps[value]; app.gap.Source != nil && app.kind != blueprint {
			p.Gaps = append(p.Gaps, Gap{Cause: addedByLibrary, At: app.gap})
			unknown = cmp.Or(unknown, app.gap)
		}
	}
	for _, value := range p.appOrder {
		app := p.apps[value]
		isServed := app.kind == functionApp && slices.Contains(globals, value)
		for _, trigger := range app.triggers {
			served[trigger] = served[trigger] || isServed
			doubtful[trigger] = doubtful[trigger] || app.kind == unknownObject || value.Escaped
		}
	}
	p.Triggers = slices.DeleteFunc(p.Triggers, func(trigger *binding.Trigger) bool {
		if served[trigger] {
			return false
		}
		if !doubtful[trigger] && unknown.Source == nil && len(trigger.Doubts) == 0 {
			p.unregistered(trigger.At, "blueprint-not-added",
				"this tool is not registered, because it is not added to the function app of the entry file",
				"call app.register_functions(blueprint) in function_app.py, after the blueprint's tools are defined")
			return true
		}
		if !slices.ContainsFunc(trigger.Doubts, func(d binding.Doubt) bool { return d.Cause.IsAboutRegistration() }) {
			trigger.AddDoubt(binding.UnknownApp, trigger.At)
		}
		return false
	})
}
