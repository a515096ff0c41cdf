package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/document"
)

// NodeLibrary is the app's version of @azure/functions.
type NodeLibrary struct {
	// IsBelow reports whether the app's version is certain to be older than another.
	IsBelow func(version string) bool
	// Preview is where a preview from before 4.8.0 is named. Those are not published, so their behaviour is unknown.
	Preview document.Span
}

// node models the @azure/functions package.
type node struct {
	*script
	// takesZod is set for 4.8.0 and earlier. Later versions take the arg helpers instead.
	takesZod bool
	packages []*document.Source
}

const nodeLibrary = "@azure/functions"

// The paths that mark the maps which stand for a library's objects.
const (
	argHelper  = "arg"
	zodSchema  = "zod"
	mcpTrigger = "trigger"
)

func (r *reader) readNode() {
	n := &node{takesZod: r.Node.IsBelow("4.8.1"), packages: r.DataFiles([]string{"package.json"})}
	n.script = r.newScript(n, "mcpTool")
	n.load()
}

// Resolve implements [fold.Environment]. TypeScript imports a.ts as "./a" or as "./a.js".
func (n *node) Resolve(importer, name string) (string, bool) {
	file := path.Join(path.Dir(importer), name)
	stem := file
	if LanguageOf(file) != 0 {
		stem = strings.TrimSuffix(file, path.Ext(file))
	}
	asTypeScript := stem + strings.Replace(file[len(stem):], "js", "ts", 1)
	found, ok := n.firstFile(asTypeScript, file, stem+".ts", stem+".js", stem+"/index.ts", stem+"/index.js")
	// Node itself loads no TypeScript here, and a folder's package.json may name any file in it.
	hasOwnMain := slices.ContainsFunc(n.packages, func(p *document.Source) bool { return p.Name == stem+"/package.json" })
	if ok && strings.HasPrefix(name, ".") && !hasOwnMain && (strings.HasSuffix(importer, "ts") || !strings.HasSuffix(found, "ts")) {
		return found, true
	}
	if !strings.HasPrefix(name, "@azure/") {
		n.missingImports[strings.TrimLeft(path.Base(stem), "@#~")] = true // an alias may start with one of these
	}
	return "", false
}

// Call implements [fold.Environment].
func (n *node) Call(call *fold.Call) *fold.Value {
	if call.Receiver.Is(fold.Map) {
		return n.builderMethod(call)
	}
	if library, _, _ := strings.Cut(call.Path, "."); library == "zod" || library == "zod/v3" {
		return n.newZod(call)
	}
	name, isLibrary := strings.CutPrefix(call.Path, nodeLibrary+".")
	options := cmp.Or(call.Argument(1, ""), fold.NewUnknown(call.At))
	switch kind, isArg := strings.CutPrefix(name, "arg."); {
	case name == "app.mcpTool.bind" && len(call.Arguments) <= 1 && call.Receiver != nil:
		return call.Receiver
	case strings.HasPrefix(name, "app.mcpTool."):
		n.Gaps = append(n.Gaps, Gap{Cause: notFollowed, At: call.At})
	case call.Method == "mcpTool" && name != "trigger.mcpTool", isLibrary && name == "app.mcpTool":
		n.followsAlias = n.followsAlias || call.Method != "mcpTool"
		trigger := n.fromOptions(options, call.At)
		if !isLibrary {
			trigger.AddDoubt(binding.UnknownApp, call.At)
		}
		n.registerAs(call, trigger)
	case !isLibrary:
		return nil
	case isArg:
		return n.newArg(kind, call.At)
	case name == "trigger.mcpTool", name == "trigger.generic", strings.HasPrefix(name, "input."), strings.HasPrefix(name, "output."):
		return n.newTrigger(call)
	case name == "app.mcpResource":
		n.Resources = append(n.Resources, options.Get("uri"))
	case name == "trigger.mcpResource":
		n.Resources = append(n.Resources, call.Argument(0, "").Get("uri"))
	case name == "app.generic":
		n.generic(options.Get("trigger"), call)
	}
	return fold.NewUnknown(call.At)
}

// Escaped implements [fold.Environment].
func (n *node) Escaped(value *fold.Value, at document.Span) {
	gap := Gap{Cause: addedByLibrary, At: at}
	if (value.Path == nodeLibrary+".app" || value.Path == nodeLibrary+".app.mcpTool") && !slices.Contains(n.Gaps, gap) {
		n.Gaps = append(n.Gaps, gap)
	}
}

func (n *node) registerAs(call *fold.Call, trigger *binding.Trigger) {
	trigger.Function = call.Argument(0, "").Scalar()
	for _, key := range []string{"extraInputs", "extraOutputs", "return"} {
		trigger.OtherBindings = append(trigger.OtherBindings, n.machine.Snapshot(call.Argument(1, "").Get(key)))
	}
	n.register(trigger)
}

// newTrigger returns the options of a trigger or of another binding, for the registration to find.
func (n *node) newTrigger(call *fold.Call) *fold.Value {
	options := n.machine.Snapshot(cmp.Or(call.Argument(0, ""), fold.NewUnknown(call.At)))
	if options.Is(fold.Map) && call.Path == nodeLibrary+".trigger.mcpTool" {
		options.Path, options.At = mcpTrigger, call.At
	}
	return options
}

func (n *node) generic(options *fold.Value, call *fold.Call) {
	switch {
	case options == nil:
	case options.Path == mcpTrigger:
		n.registerAs(call, n.fromOptions(options, options.At))
	case n.isToolTrigger(options.Get("type"), options, call):
		n.registerAs(call, binding.NewTrigger("", n.machine.Snapshot(options), call.At))
	}
}

// fromOptions builds a trigger as mcpTool does.
func (n *node) fromOptions(options *fold.Value, at document.Span) *binding.Trigger {
	n.Styles[NodeTool] = true
	trigger := &binding.Trigger{At: at, Name: options.Get("toolName"), Description: options.Get("description")}
	trigger.AddDoubt(binding.UnknownLibrary, n.Node.Preview)
	if !n.Node.IsBelow("4.12.0") {
		trigger.Metadata = jsonOption(options, "metadata", trigger)
	}
	if !n.Node.IsBelow("4.13.0") {
		trigger.ResultSchema = jsonOption(options, "resultSchema", trigger)
	}
	properties := n.machine.Snapshot(options.Get("toolProperties"))
	switch {
	case properties.Is(fold.Unknown):
		trigger.ToolProperties = properties
	case properties.Is(fold.List):
		trigger.ToolProperties = &fold.Value{Kind: fold.JSON, At: properties.At, Items: []*fold.Value{properties}}
		trigger.Failure = n.checkList(properties)
	case properties.IsAbsent() && n.takesZod:
	case properties.IsAbsent():
		trigger.Failure = missingOption(at, "toolProperties")
		trigger.Failure.Help += "; write [] for a tool without arguments"
	case properties.Is(fold.Map) && n.takesZod:
		n.fromZod(properties, trigger)
	case properties.Is(fold.Map):
		fromArgs(properties, trigger)
	default:
		trigger.Failure = notProperties(properties.At)
	}
	if n.Node.Preview.Source != nil {
		trigger.Failure = nil
	}
	return trigger
}

// jsonOption returns an option that must be a string with JSON. The library skips any other value.
func jsonOption(options *fold.Value, name string, trigger *binding.Trigger) *fold.Value {
	value := options.Get(name)
	if value.Is(fold.String) || value.Is(fold.JSON) || value.Is(fold.Unknown) {
		return value
	}
	if value.Is(fold.Map) || value.Is(fold.List) {
		trigger.Ignored = append(trigger.Ignored, binding.Problem{
			At: value.At, Key: "not-text " + name, Help: "pass it through JSON.stringify",
			Cause: "the library ignores " + name + ", because it is not a string that holds JSON",
		})
	}
	return nil
}

func notProperties(at document.Span) *binding.Problem {
	return &binding.Problem{
		At: at, Key: "not-properties ", Help: `declare each argument with an arg helper, as in id: arg.string().describe("…")`,
		Cause: "toolProperties is neither a list of properties nor an object of arg helpers (zod worked only in version 4.8.0)" +
			libraryThrows,
	}
}

// checkList returns why the library throws on a list of properties, or nil.
func (n *node) checkList(properties *fold.Value) *binding.Problem {
	needed := []string{"propertyType"}
	if n.takesZod {
		needed = []string{"propertyName", "propertyType", "description"}
	}
	for _, property := range properties.Items {
		for _, key := range needed {
			value := property.Get(key)
			if value.IsAbsent() || !n.takesZod && value.Is(fold.String) && strings.TrimSpace(value.Text) == "" {
				return &binding.Problem{At: property.At, Key: "missing-property-key " + key,
					Cause: "a property has no " + key + libraryThrows, Help: "add " + key}
			}
		}
	}
	return nil
}

var argTypes = map[string]string{"string": "string", "datetime": "string", "integer": "integer", "boolean": "boolean",
	"number": "number", "long": "number", "double": "number", "object": "object"}

func (n *node) newArg(kind string, at document.Span) *fold.Value {
	if argTypes[kind] == "" {
		return fold.NewUnknown(at)
	}
	n.Styles[NodeArg] = true
	arg := n.machine.NewMap(at)
	arg.Path = argHelper
	arg.Put(fold.NewText("propertyType", at), fold.NewText(argTypes[kind], at))
	arg.Put(fold.NewText("description", at), fold.NewText("", at))
	arg.Put(fold.NewText("isRequired", at), fold.NewBool(true, at))
	arg.Put(fold.NewText("isArray", at), fold.NewBool(false, at))
	return arg
}

// builderMethod follows a method of an arg helper, which changes the helper, or of a zod schema, which doesn't.
func (n *node) builderMethod(call *fold.Call) *fold.Value {
	builder := call.Receiver
	if builder.Path == zodSchema {
		return n.zodMethod(call)
	}
	set := func(key string, value *fold.Value) {
		n.machine.Set(builder, fold.NewText(key, call.At), value, call.At)
	}
	switch {
	case builder.Path != argHelper:
		return nil
	case call.Method == "describe":
		set("description", cmp.Or(call.Argument(0, ""), fold.NewText("", call.At)))
	case call.Method == "optional":
		set("isRequired", fold.NewBool(false, call.At))
	case call.Method == "asArray":
		set("isArray", fold.NewBool(true, call.At))
	case argTypes[call.Method] != "":
		set("propertyType", fold.NewText(argTypes[call.Method], call.At))
	default:
		return nil
	}
	return builder
}

// fromArgs reads an object of arg helpers, or of objects that have all four of their keys.
func fromArgs(args *fold.Value, trigger *binding.Trigger) {
	for i, arg := range args.Items {
		lacks := func(key string) bool { return arg.Get(key) == nil }
		if slices.ContainsFunc([]string{"propertyType", "description", "isRequired", "isArray"}, lacks) {
			trigger.Failure = notProperties(arg.At)
			return
		}
		property := binding.Property{
			At: args.Keys[i].At, Name: args.Keys[i], Type: arg.Get("propertyType"), Description: arg.Get("description"),
			IsRequired: arg.Get("isRequired"), IsArray: arg.Get("isArray"),
		}
		if property.IsRequired.IsAbsent() {
			property.IsRequired = fold.NewBool(true, arg.At)
		}
		trigger.Properties = append(trigger.Properties, property)
	}
}
