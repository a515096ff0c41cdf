package azure

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"xmcplint/mapper"
)

const (
	pythonStart = "import json, os\nfrom typing import *\nimport azure.functions as func\napp = func.FunctionApp()\n"
	nodeStart   = "const { app, arg } = require('@azure/functions');\n"
)

// summary describes an app as "name(argument:type!) ; [reasons]". A ! marks a required argument. After the brackets,
// ? is an unresolved tool, ~ one that may not be registered, and x a dropped one.
func summary(app *App) string {
	var parts []string
	for _, tool := range app.Tools {
		var arguments []string
		for _, p := range tool.Input.Properties {
			schema, suffix := p.Schema, ""
			if schema.Items != nil {
				schema, suffix = schema.Items, "[]"
			}
			text := p.Name + ":" + strings.Join(schema.Types, "|")
			for value := range schema.Enum().Items() {
				text += "[" + value.Text + "]"
			}
			if slices.Contains(tool.Input.Required, p.Name) {
				suffix += "!"
			}
			arguments = append(arguments, text+suffix)
		}
		parts = append(parts, fmt.Sprintf("%s(%s)%s", tool.Name, strings.Join(arguments, " "), marks(tool)))
	}
	if reasons := codes(app.Reasons); reasons != "" {
		parts = append(parts, "["+reasons+"]")
	}
	return strings.Join(parts, " ; ")
}

func marks(tool *mapper.Tool) string {
	switch {
	case tool.Verdict == mapper.Dropped:
		return "x"
	case tool.Unresolved:
		return "?"
	case tool.Verdict == mapper.Uncertain:
		return "~"
	case tool.HiddenFromModel:
		return " hidden"
	case len(tool.Reasons) > 0:
		return " " + codes(tool.Reasons)
	}
	return ""
}

// sourceCase is the main file's code, the expected summary, and the names and texts of any other files.
type sourceCase []string

func checkCases(t *testing.T, cases []sourceCase, mainFiles func(code string) []string) {
	t.Helper()
	for _, c := range cases {
		if got := summary(readApp(append(mainFiles(c[0]), c[2:]...)...)); got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

func pythonFiles(code string) []string { return []string{"function_app.py", pythonStart + code} }

func nodeFiles(code string) []string {
	return []string{"index.js", nodeStart + code, "package.json", `{"main": "index.js"}`}
}

// The expected values follow mcp_tool and build_property_metadata in azure-functions.
func TestPythonTypeHints(t *testing.T) {
	tool := func(decorators, parameters string) string {
		return "@app.mcp_tool()\n" + decorators + "def t(" + parameters + "): pass\n"
	}
	checkCases(t, []sourceCase{
		{tool("", "a, b: int, c: float = 1, *, d: bool, e: dict, f: object"), "t(a:string! b:integer! c:number d:boolean! e:string! f:object!)"},
		{tool("", "a: Optional[int], b: List[float], c: Optional[list[int]], d: list, e: Union[None, bool]"),
			"t(a:integer b:number[]! c:integer[] d:string! e:boolean)"},
		{tool("@app.blob_input(arg_name='file')\n", "file, context: func.MCPToolContext, a: Annotated[int, 'x']"), "t(a:string!)"},
		{"@app.blob_input(arg_name='file')\n" + tool("", "file"), "t(file:string!)"},
		{tool("@app.mcp_tool_property(arg_name='a', description='A.')\n", "a: list[int] = None"), "t(a:integer!)"},
		{tool("@app.mcp_tool_property('a', property_type=func.McpPropertyType.FLOAT, is_required=False, as_array=True)\n", "a"), "t(a:float[])"},
		{tool("@app.mcp_tool_property(arg_name='b')\n", "a"), "t(a:string!) ignored-key"},
		{tool("", "a: str | None = None"), "t(a:string)"},
		{tool("", "a: int | None = None"), "t(a:integer)?"},
		{"from __future__ import annotations\n" + tool("", "a: int"), "t(a:integer!)?"},
		{"from tracing import traced\n" + tool("@traced\n", "a"), "t(a:string!)?"},
		{"import functools\ndef logged(f):\n  @functools.wraps(f)\n  def inner(*a): return f(*a)\n  return inner\n" + tool("@logged\n", "a"), "t(a:string!)"},
		{"def logged(f):\n  def inner(b): return f(b)\n  return inner\n" + tool("@logged\n", "a"), "inner(b:string!)"},
		{tool("", ""), "t()x ; [old-library]", "requirements.txt", "azure-functions==1.24.0"},
	}, pythonFiles)
}

func TestPythonDocstring(t *testing.T) {
	app := readApp(pythonFiles("@app.mcp_tool()\ndef t():\n    '''\n    Adds.\n\n    Args:\n        a: One.\n    '''\n")...)
	if got := app.Tools[0].Description; got != "Adds.\n\nArgs:\n    a: One." {
		t.Errorf("got %q", got)
	}
}

func TestPythonNeverGuesses(t *testing.T) {
	const properties = "p = [{'propertyName': 'a', 'propertyType': 'string'}]\n"
	const tool = "@app.generic_trigger(arg_name='c', type='mcpToolTrigger', toolName='t', toolProperties=json.dumps(p))\ndef f(c): pass\n"
	var cases []sourceCase
	for _, change := range []string{
		"if os.getenv('X'): p = []", "if os.getenv('X'): p.append({})", "p.sort()", "os.change(p)", "os.change(first=p[0])",
		"p[0] = os.x", "del p[0]", "p *= 2", "for x in os.all(): p.append(x)", "while os.x: p.pop()", "p[os.x].clear()",
		"os.later(lambda: p.clear())", "add = p.append\nadd({})", "with os.x as p: pass", "p = p[:0]",
		"def reset():\n  global p\n  p = []\nos.maybe(reset)", "q = p if os.x else []\nq.clear()", "q = os.x or p\nq.clear()",
		"try: os.x()\nexcept Exception: p = []", "match os.x:\n  case 1:\n    p = []", "os.x and p.clear()",
		"def get():\n  if os.x: return []\n  return p\np = get()", "p = [x for x in p if os.x]", "os.x.y = p",
		"def each():\n  yield p[0]\np = list(each())",
		"class P:\n  def __init__(self, **k): self.__dict__.update(k)\np = vars(P(a=1))",
		"class Adds:\n  def run(self): p.clear()\nos.start(Adds())",
	} {
		cases = append(cases, sourceCase{properties + change + "\n" + tool, "t()?"})
	}
	checkCases(t, append(cases,
		sourceCase{properties + "if os.x: p[0]['isRequired'] = True\n" + tool, "t()?"},
		sourceCase{properties + "if not os.x: raise ValueError()\nprint(len(p))\n" + tool, "t(a:string)"},
		sourceCase{properties + "def unused(): p.clear()\ndef local():\n  p = []\nlocal()\n" + tool, "t(a:string)"},
		sourceCase{properties + strings.Replace(tool, "'t'", "os.environ['NAME']", 1), "<os.environ['NAME']>(a:string)?"},
		sourceCase{properties + strings.Replace(tool, "'t'", "f'{1:03}'", 1), "<1:03>(a:string)?"},
		sourceCase{properties + strings.Replace(tool, "json.dumps(p)", "p", 1), "t()x"},
		sourceCase{properties + tool, "t(a:string)", "requirements.txt", "azure-functions==1.18.0"},
	), pythonFiles)
}

func TestPythonRegistration(t *testing.T) {
	const tool = "@app.mcp_tool()\ndef t(): pass\n"
	const module = "import azure.functions as func\nbp = func.Blueprint()\n@bp.mcp_tool()\ndef t(): pass\n"
	indented := "  " + strings.Replace(tool, "\n", "\n  ", 1)
	checkCases(t, []sourceCase{
		{"from tools import bp\napp.register_blueprint(bp)", "t()", "tools.py", module},
		{"from tools import bp", "[unregistered-tool]", "tools.py", module},
		{"", "[unregistered-tool]", "tools.py", module},
		{"", "", "tests/test_tools.py", module},
		{"from tools import bp\nif os.x: app.register_functions(bp)", "t()~", "tools.py", module},
		{"import importlib\nimportlib.import_module(os.x)", "t()~", "tools.py", module},
		{"from tools import bp\napp.register_functions(bp)", "t()~ ; [not-checked]", "lib/tools.py", module},
		{"if os.x:\n" + indented + "else:\n" + indented, "t()~ ; t()~"},
		{"def never():\n" + indented, "t()~"},
		{"if False:\n" + indented, ""},
		{"import typing\nif not typing.TYPE_CHECKING:\n" + indented, "t()"},
		{"try: from .missing import bp\nexcept ImportError: from tools import bp\napp.register_functions(bp)", "t()", "tools.py", module},
		{"for name in 'a', 'b':\n  @app.mcp_tool_trigger('c', name)\n  def f(c): pass", "a() ; b()x"},
		{tool + "@app.mcp_tool_trigger(arg_name='c', tool_name='u', tool_properties='[')\ndef u(c): pass\n", "t()x ; u()x"},
		{tool + tool, "t()x ; t()x ; [duplicate-name]"},
		{"def add(name):\n  app.mcp_tool_trigger('c', name)(os.f)\nadd('a')\nwhile os.x: add('b')", "a() ; [not-checked]"},
		{"def add(given):\n  global other\n  other = given\nadd(app)\n" + strings.Replace(tool, "app", "other", 1), "t()"},
		{"def add():\n  if os.x: return\n" + indented + "add()\n" + strings.Replace(tool, "def t", "def u", 1), "t()~ ; u()"},
		{"def named(name):\n  def f(c): pass\n  f.__name__ = name\n  app.mcp_tool_trigger('c', name)(f)\nnamed('a')\nnamed('b')", "a() ; b()"},
		{"import plugin\nplugin.add_tools(app)\n" + tool, "t() ; [not-checked]"},
		{"from somewhere import server\n" + strings.Replace(tool, "app", "server", 1), "t()~"},
		{"@app.mcp_tool_trigger(arg_name='c', toolName='t')\ndef f(c): pass", "t()x"},
		{tool + "x = (", "[not-checked]"},
	}, pythonFiles)
}

func TestNodeNeverGuesses(t *testing.T) {
	const properties = "let p = {a: arg.string()};\n"
	const tool = "app.mcpTool('f', {toolName: 't', toolProperties: p, handler() { delete p.a }});\n"
	var cases []sourceCase
	for _, change := range []string{
		"if (process.env.X) p = {}", "Object.assign(p, more)", "p[key] = 1", "for (const k in more) p[k] = more[k]",
		"for (let i = 0; i < 3; i++) { p['a' + i] = arg.string() }", "switch (x) { case 1: p = {}; break }", "do { p = {} } while (x)",
		"all.forEach(function () { p = {} })", "x && (p = {})", "try { x() } catch { p = {} }", "p = x ? p : {}",
		"p = {...p, ...more}; p = {...p.nothing.more}", "label: for (;;) { p = {} }", "x(), p = y",
	} {
		cases = append(cases, sourceCase{properties + change + "\n" + tool, "t()?"})
	}
	checkCases(t, append(cases,
		sourceCase{properties + tool, "t(a:string!)"},
		sourceCase{properties + "{ let p = {} }\nfunction f(p) { p = {} }\nf(1)\n" + tool, "t(a:string!)"},
		sourceCase{properties + "delete p.a\n" + tool, "t()?"},
		sourceCase{properties + "if (x) p.a.optional()\n" + tool, "t(a:)?"},
		sourceCase{properties + "if (x) { var q = 1; var p2 = p }\nif (x) { var p = {} }\n" + tool, "t()?"},
		sourceCase{properties + "if (process.env.X) " + tool, "t(a:string!)~"},
		sourceCase{properties + "app.mcpTool('f', {...shared, toolName: 't', toolProperties: p})", "<shared>()?"},
		sourceCase{"const {name} = require('./names');" + properties + strings.Replace(tool, "'t'", "name", 1), "<name>(a:string!)?",
			"names.js", "export let name = 'a'; later(() => { name = 'b' })"},
		sourceCase{"files.forEach(file => require('./' + file))", "t(a:string!)~", "tool.js", nodeStart + properties + tool},
		sourceCase{properties + tool + "require('plugin').addTools(app)", "t(a:string!) ; [not-checked]"},
		sourceCase{"", "t(a:string!)~", "package.json", `{"main": "bundle.js"}`, "tool.js", nodeStart + properties + tool},
	), nodeFiles)
}

func TestChangesFromOtherFiles(t *testing.T) {
	const python = "\n@app.mcp_tool_trigger('c', 't', text)\ndef f(c): pass\n"
	checkCases(t, []sourceCase{
		{"text = 'a'\nfrom library import *" + python, "t()?"},
		{"from library import *\ntext = 'a'" + python, "t()"},
		{"text = 'a'\nfrom texts import *" + python, "t()?", "texts.py", "while True:\n  text = 'b'\n  break"},
		{"text = 'a'\nfrom texts import *" + python, "t()", "texts.py", "__all__ = ['other']\nother = text = unknown"},
		{"import sys\ntext = 'a'\nsetattr(sys.modules[__name__], 'text', 'b')" + python, "t()? ; [not-checked]"},
		{"import sys\nsys.path.insert(0, 'src')\nfrom texts import text" + python, "t()?", "texts.py", "text = 'a'", "src/texts.py", "text = 'b'"},
		{"import sys\nsys.path.insert(0, 'src')\nfrom texts import text" + python, "t()", "texts.py", "text = 'a'"},
		{"import importlib, texts\nimportlib.import_module(os.x)\ntext = ''.join(texts.all)" + python, "t()?", "texts.py", "all = ['a']"},
		{"text = 'a'\nimport loader" + python, "t()", "loader.py", "import importlib, os\nmodule = importlib.import_module(os.x)"},
		{"d = {'update': 'a'}\nwhile os.x: d.update(os.y)\ntext = d['update']" + python, "t()?"},
	}, pythonFiles)
	const node = "; app.mcpTool('f', {toolName: 't', description: texts.a, toolProperties: []})"
	const texts = "const texts = require('./texts');"
	checkCases(t, []sourceCase{
		{texts + "require(process.env.PLUGIN)" + node, "t()?", "texts.js", "exports.a = 'a'"},
		{texts + "all.forEach(file => require(file))" + node, "t()?", "texts.js", "exports.a = 'a'"},
		{texts + "import('./later.js')" + node, "t()?", "texts.js", "exports.a = 'a'", "later.js", texts + "texts.a = 'b'"},
		{texts + node, "t()?", "texts.js", "exports.a = 'a'; this.a = 'b'"},
		{"import texts from './texts.cjs'" + node, "t()?", "texts.cjs", "exports.default = {a: 'a'}; exports.a = 'b'"},
		{texts + node, "t()?", "texts/index.js", "exports.a = 'a'", "texts/package.json", `{"main": "other.js"}`},
		{texts + node, "t()?", "texts.js", "exports.a = 'a'", "texts.ts", "export const a = 'b'"},
	}, nodeFiles)
}

func TestUnknownCodeThatOnlyReadsAConstant(t *testing.T) {
	app := func(code string) string {
		return "const texts = {a: 'a', list: []}; class Service { run() { " + code + " } }; new Service();" +
			"app.mcpTool('f', {toolName: 't', description: texts.a, toolProperties: []})"
	}
	cases := []sourceCase{{app("log(texts.a, `${texts.a}`)"), "t()"}}
	for _, change := range []string{
		"texts.a = 1", "texts.a += 1", "texts.a++", "--texts.a", "texts.a >>= 1", "delete texts.a", "delete (texts.a)",
		"[texts.a] = x", "({b: texts.a} = x)", "(texts.a as any) = 1", "for (texts.a of x) {}", "texts.list.push(1)", "log(texts)",
	} {
		cases = append(cases, sourceCase{app(change), "t()?"})
	}
	checkCases(t, cases, nodeFiles)
}

func TestFunctionsThatHostJSONLeavesOut(t *testing.T) {
	hostWith := func(list string) string { return strings.Replace(host, "{", `{"functions": `+list+",", 1) }
	const tool = "@app.mcp_tool()\ndef t(): pass"
	checkCases(t, []sourceCase{
		{tool, "t()~", "host.json", hostWith(`["other"]`)},
		{tool, "t()", "host.json", hostWith(`["other", "T"]`)},
		{tool, "t()", "host.json", hostWith(`[]`)},
	}, pythonFiles)
}

func TestNodeMetadataAndBindings(t *testing.T) {
	tool := func(options string) string {
		return "app.mcpTool('f', {toolName: 't', toolProperties: [], " + options + "});"
	}
	const page = "metadata: JSON.stringify({ui: {resourceUri: 'ui://a'}})"
	checkCases(t, []sourceCase{
		{tool(page), "t() missing-resource"},
		{tool(page) + "app.mcpResource('r', {uri: 'ui://a'})", "t()"},
		{tool(page) + "while (x) app.mcpResource('r', {uri: x})", "t()"},
		{tool(`metadata: '{"ui": {"visibility": ["app"]}}'`), "t() hidden"},
		{tool("metadata: process.env.M"), "t()?"},
		{tool("metadata: JSON.stringify({version: process.env.V})"), "t()"},
		{tool("resultSchema: '{a}'"), "t()x"},
		{tool("resultSchema: '{a}'"), "t()", "package.json", `{"main": "index.js", "dependencies": {"@azure/functions": "4.12.0"}}`},
		{tool("return: require('@azure/functions').output.storageBlob({path: '{mcptoolargs.id}'})"), "t() undeclared-argument"},
	}, nodeFiles)
}

func TestOptionalByDefault(t *testing.T) {
	const property = `[McpToolProperty("a", "A.")] `
	for want, apps := range [][][]string{{
		pythonFiles("@app.mcp_tool()\ndef t(a=1): pass"),
		nodeFiles("app.mcpTool('f', {toolName: 't', toolProperties: {a: arg.string().optional()}})"),
		dotNetFiles("1.6.0")(cSharpTool(cSharpTrigger + "," + property + "int? a")),
		dotNetFiles("1.0.0-preview.2")(cSharpTool(cSharpTrigger+","+property+"int a") + "b.EnableMcpToolMetadata();"),
	}, {
		nodeFiles("app.mcpTool('f', {toolName: 't', toolProperties: [{propertyName: 'a', propertyType: 'string'}]})"),
		dotNetFiles("1.6.0")(cSharpTool(cSharpTrigger + "," + property + "int a")),
	}} {
		for _, files := range apps {
			if got := len(readApp(files...).OptionalByDefault); got != want {
				t.Errorf("%s: got %d tools", files[1], got)
			}
		}
	}
}

// Each of these was run with versions 4.8.0, 4.8.2, 4.9.0 and 4.17.1 of the library.
func TestWhatTheNodeLibraryThrowsOn(t *testing.T) {
	for properties, throws := range map[string]struct{ in480, later bool }{
		`undefined`:                                     {false, true},
		`z.object({a: z.string()})`:                     {false, true},
		`{a: z.string()}`:                               {false, true},
		`[{propertyName: "a", description: "d"}]`:       {true, true},
		`[{propertyName: "a", propertyType: "string"}]`: {true, false},
		`"[]"`:                          {true, true},
		`{a: {propertyType: "string"}}`: {false, true},
	} {
		code := "const { z } = require('zod'); app.mcpTool('f', {toolName: 't', toolProperties: " + properties + "})"
		for version, want := range map[string]bool{"4.8.0": throws.in480, "4.9.0": throws.later} {
			lock := "{\"packages\": {\"node_modules/@azure/functions\": {\n\"version\": \"" + version + "\"}}}"
			app := readApp("index.js", nodeStart+code, "package-lock.json", lock,
				"package.json", `{"main": "index.js", "dependencies": {"@azure/functions": "^4.7.0"}}`)
			if got := app.Tools[0].Verdict == mapper.Dropped; got != want {
				t.Errorf("%s with %s: dropped is %v", properties, version, got)
			}
		}
	}
}

func TestPlacesAreWhereValuesAreWritten(t *testing.T) {
	app := readApp("names.py", "NAME = 'named'\nKIND = 'bool'\n", "function_app.py", pythonStart+`from names import *
@app.mcp_tool_trigger("c", NAME, "Text.", "[{\"propertyName\": \"é\\n\", " + f'"propertyType": "{KIND}"}}, {{"propertyName": "b"}}]')
def f(c): pass`)
	tool := app.Tools[0]
	var got []string
	for _, at := range []mapper.Place{{At: tool.NameAt}, {At: tool.DescriptionAt}, {At: tool.Input.Properties[0].At}, {At: tool.Input.Properties[1].At}} {
		got = append(got, at.At.Source.Name+" "+at.At.Source.Text[at.At.Start:at.At.End])
	}
	want := []string{"app/names.py 'named'", `app/function_app.py "Text."`, `app/function_app.py \"é\\n\"`, `app/function_app.py "b"`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSourceCodeComesBeforeBuildOutput(t *testing.T) {
	built := []string{"target/azure-functions/a/F/function.json", function(`"description": "Old."`, "")}
	checkCases(t, []sourceCase{
		{"", "new()", "F.java", `class F { @FunctionName("F") void f(@McpToolTrigger(name = "new") String a) {} }`},
		{"", "", "F.java", `class F { /* void f(@McpToolTrigger(name = "t") String a) {} */ }`},
		{"", "t()", "F.kt", `fun f(@McpToolTrigger(name = "t") a: String) {}`},
	}, func(string) []string { return slices.Clone(built) })
}
