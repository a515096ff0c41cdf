package azure

import (
	"strings"
	"testing"
)

const nodeOptions = `{toolName: "t", description: "Text.", toolProperties: {}, handler() { return 1 }}`

func TestNodeRegistrationUnderAnotherName(t *testing.T) {
	const arguments = `("f", ` + nodeOptions + `);`
	checkCases(t, []sourceCase{
		{"const {mcpTool} = app; mcpTool" + arguments, "t()"},
		{"const {mcpTool: add} = app; add" + arguments, "t()"},
		{"const add = app.mcpTool; add" + arguments, "t()"},
		{"app.mcpTool.bind(app)" + arguments, "t()"},
		{`app["mcpTool"]` + arguments, "t()"},
		{"app.mcpTool.apply(app, x);", "[not-checked]"},
		{`require("other").app["mcpTool"]` + arguments, "[not-checked]"},
	}, nodeFiles)
}

func TestMentionsThatAreNotFollowed(t *testing.T) {
	const known = "@app.mcp_tool()\ndef t(): pass\n"
	checkCases(t, []sourceCase{
		{known + "tool = app.mcp_tool\n@tool()\ndef u(): pass\n", "t() ; [not-checked]"},
		{known + "@getattr(os.app, 'mcp_tool')()\ndef u(): pass\n", "t() ; [not-checked]"},
		{known + "kind = 'mcp_tool'\n", "t()"},
		{known + "import broken\n", "t() ; [not-checked]", "broken.py", "add(("},
	}, pythonFiles)
	checkCases(t, []sourceCase{
		{`class T { void M() { void Local([McpToolTrigger("t")] string c) {} } }`, "[not-checked]"},
		{`class Own : Mcp.McpToolTriggerAttribute {}`, "[not-checked]"},
		{cSharpTool(cSharpTrigger) + "class U { Type T = typeof(McpToolTriggerAttribute); }", "t()"},
	}, dotNetFiles("1.6.0"))
}

func TestCSharpDirectives(t *testing.T) {
	tool := cSharpTool(cSharpTrigger)
	checkCases(t, []sourceCase{
		{"#if false\n" + tool + "#endif", ""},
		{"#if DEBUG && !(true) // off\n" + tool + "#endif", "t()~"},
		{"#if true\n" + tool + "#else\n" + tool + "#endif", "t()"},
		{"#if false\n#if true\n}\n#endif\n#elif true\n" + tool + "#endif", "t()"},
		{"#if DEBUG\n#else\n" + tool + "#endif", "t()~"},
		{"#if DEBUG\n#if true\n" + tool + "#endif\n#endif", "t()~"},
		{"#if DEBUG\n#endif\n" + tool, "t()"},
	}, dotNetFiles("1.6.0"))
	app := readApp(dotNetFiles("1.6.0")("#if DEBUG // local\r\n" + tool + "#endif")...)
	if cause := app.Tools[0].Reasons[0].Cause; !strings.HasSuffix(cause, "depends on `#if DEBUG`") {
		t.Errorf("got %q", cause)
	}
}

func TestCSharpAliasesAndRecords(t *testing.T) {
	const names = `namespace Depot; class Names { public const string A = "a"; }`
	checkCases(t, []sourceCase{
		{"using Trig = Mcp.McpToolTriggerAttribute; using PropAttribute = global::Mcp.McpToolPropertyAttribute;\n" +
			cSharpTool(`[Trig("t")] string c, [Prop("a", "A.", true)] int a`), "t(a:integer!)"},
		{cSharpTool(`[Trig("t")] string c`), "t()", "Usings.cs", "global using Trig = Mcp.McpToolTriggerAttribute;"},
		{"((" + cSharpTool(`[Trig("t")] string c`), "[not-checked]", "Usings.cs", "global using Trig = Mcp.McpToolTriggerAttribute;"},
		{"using N = Depot.Names;\n" + cSharpTool(`[McpToolTrigger(N.A)] string c`), "a()", "Names.cs", names},
		{cSharpTool(`[McpToolTrigger("t")] R r`) + "record R(int A) { public R() : this(0) {} public bool B { get; init; } }",
			"t(A:integer B:boolean)"},
		{cSharpTool(`[McpToolTrigger("t")] C c`) + "class C(int a) { public C() : this(0) {} public bool B { get; init; } }",
			"t(B:boolean)"},
	}, dotNetFiles("1.6.0"))
}

func TestJavaJoinsAStringAndAnInteger(t *testing.T) {
	const code = `class F { @FunctionName("F") void run(@McpToolTrigger(name = "a"+1) String c) {} }`
	if got := summary(readApp("F.java", code)); got != "a1()" {
		t.Errorf("got %s", got)
	}
}

func TestDigestOfAnUncertainTool(t *testing.T) {
	const node = `const p = {a: arg.string().optional()}; Object.assign(p, require("./more.json")); // note
		app.mcpTool("u", {toolName: "u", description: "Old.", toolProperties: p, handler() { return 2 }});
		app.mcpTool("f", ` + nodeOptions + `);`
	const python = "p = os.load('a')\n@app.mcp_tool_trigger('c', 'u', tool_properties=p)\ndef u(c): return 2\n" +
		"@app.function_name('f')\n@app.mcp_tool()\ndef t(known): pass\n"
	const cSharp = `class T { [Function("u")] int U([McpToolTrigger("u")] Input i) { return 2; }
		[Function("t")] int K([McpToolTrigger("known")] string c) => 1; }
		class Input : Library { const string A = "a"; }`
	nodeApp := func(code string) []string { return append(nodeFiles(code), "more.json", `{"b": 1}`) }
	const register = `app.mcpTool("f", ` + nodeOptions + `);`
	const indented = "\n  @app.mcp_tool()\n  def t(): pass\n"
	aliased := append(nodeFiles(`app.mcpTool("f", {toolName: require("@/names").A, toolProperties: []})`), "src/names.js", "exports.A = 'old'")
	for _, c := range []struct {
		files    []string
		old, new string
		changes  bool
	}{
		{nodeApp(node), ".optional()", "", true},
		{nodeApp(node), `"b": 1`, `"c": 1`, true},
		{nodeApp(node), "note", "comment", false},
		{nodeApp(node), "\n", "\r\n", false},
		{nodeApp(node), "Old.", "New.", false},
		{nodeApp(node), "return 2", "return 3", false},
		{nodeApp(node), `toolName: "t"`, `toolName: "v"`, false},
		{aliased, "old", "new", true},
		{nodeFiles("const on = process.env.X !== 'old'; if (on) " + register), "old", "new", true},
		{nodeFiles("const name = 'old', flag = process.env[name]; flag && " + register), "old", "new", true},
		{nodeFiles("const file = 'old', {on} = load(file); if (on) " + register), "old", "new", true},
		{nodeFiles("const file = 'old'; for (const x of load(file)) " + register), "old", "new", true},
		{pythonFiles("name = 'old'\nflag = os.environ.get(name)\nif flag:" + indented), "old", "new", true},
		{pythonFiles("A = 'old'\nB = A + '_ON'\ndef on(): return os.getenv(B) == '1'\nif on():" + indented), "old", "new", true},
		{pythonFiles("A = 'old'\non = False\nif os.getenv(A): on = True\nif on:" + indented), "old", "new", true},
		{pythonFiles("A = 'old'\nB = 'b'\nflag = os.getenv(B)\nif flag:" + indented), "old", "new", false},
		{nodeFiles("if (old) if (x) " + register), "old", "other", true},
		{nodeFiles("const unused = 'old'; if (process.env.X) " + register), "old", "new", false},
		{pythonFiles("MODE = 'old'\nif MODE == 'full':" + indented), "old", "new", true},
		{append(pythonFiles("import config\nif config.MODE == 'full':"+indented), "config.py", "MODE = 'old'"), "old", "new", true},
		{append(pythonFiles("from names import A\n@app.mcp_tool_trigger('c', A)\ndef t(c): pass"), "src/names.py", "A = 'old'"), "old", "new", true},
		{pythonFiles(python), "'a'", "'b'", true},
		{pythonFiles(python), "return 2", "return 3", false},
		{pythonFiles(python), "known", "other", false},
		{dotNetFiles("1.6.0")(cSharp), "Library", "Another", true},
		{dotNetFiles("1.6.0")(cSharp), "return 2", "return 3", false},
		{dotNetFiles("1.6.0")(cSharp), "known", "other", false},
	} {
		var edited []string
		for _, text := range c.files {
			edited = append(edited, strings.ReplaceAll(text, c.old, c.new))
		}
		was, is := readApp(c.files...).Tools[0].SourceDigest, readApp(edited...).Tools[0].SourceDigest
		if was == "" || (was != is) != c.changes {
			t.Errorf("%s, %q to %q: the digest goes from %q to %q", c.files[0], c.old, c.new, was, is)
		}
	}
}
