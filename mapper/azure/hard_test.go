package azure

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

const (
	pythonTool = "\n@app.mcp_tool_trigger('c', 't', 'Text.', json.dumps(p))\ndef f(c): pass\n"
	nodeTool   = "\napp.mcpTool('f', {toolName: 't', toolProperties: p})\n"
)

func repeatLines(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

// hardInputs are apps whose code is huge, malformed or endless. None has a tool that can be known for certain.
// The repeated ones are just under the size limit at scale 100.
func hardInputs(scale int) map[string][]string {
	python := func(code string) []string { return pythonFiles(code + pythonTool) }
	node := func(code string) []string { return nodeFiles(code + nodeTool) }
	cSharp := func(code string) []string {
		return dotNetFiles("1.6.0")(cSharpTool("[McpToolTrigger(N.C40)] string c") + code)
	}
	return map[string][]string{
		"huge file":           node(strings.Repeat("var a=function(b){return b+1};", 300_000)),
		"minified file":       node(strings.Repeat("var a=function(b){return b/2+/x/.test(b)};a(a);", 100*scale)),
		"open brackets":       python(strings.Repeat("[", 4000*scale)),
		"catch without block": node("try {} catch"),
		"open comments":       node(strings.Repeat("/* ", 1500*scale)),
		"open strings":        python(strings.Repeat("x = 'a\n", 500*scale)),
		"open raw string":     cSharp(`"""` + strings.Repeat(`a"`, 2000*scale)),
		"open holes":          cSharp(`$"` + strings.Repeat("{a", 2000*scale)),
		"nested templates":    node("p = " + strings.Repeat("`${", 500*scale) + strings.Repeat("}`", 500*scale)),
		"doubling string":     python("p0 = 'aa'\n" + repeatLines(60, "p%[2]d = p%[1]d + p%[1]d") + "p = p60"),
		"doubling list":       python("p0 = [{}]\n" + repeatLines(60, "p%[2]d = [p%[1]d, p%[1]d]") + "p = p60"),
		"doubling calls":      python("def f0(): return []\n" + repeatLines(60, "def f%[2]d(): return f%[1]d() + f%[1]d()") + "p = f60()"),
		"doubling constant":   cSharp(`class N { const string C0 = "aa";` + repeatLines(40, "const string C%[2]d = C%[1]d + C%[1]d;") + "}"),
		"list inside itself":  python("p = []\np.append(p)"),
		"recursion":           node("function f() { return f() }\nconst p = f()"),
		"nested loops":        python("n = [" + strings.Repeat("1,", 1000) + "]\np = [a for a in n for b in n for c in n]"),
		"long sum":            python("p = " + strings.Repeat("'a' + ", 800*scale) + "'a'"),
		"long else-if":        node(strings.Repeat("if (x) {} else ", 300*scale) + "{}"),
		"long chain":          node("const p = x" + strings.Repeat(".a()", 1000*scale)),
		"many negations":      node("const p = " + strings.Repeat("!", 4000*scale) + "x"),
		"many early returns":  node("function f() {" + strings.Repeat("if (x) return;", 300*scale) + "}\nconst p = f()"),
		"many uncalled tools": nodeFiles(repeatLines(50*scale, "function f%d() { app.mcpTool('f', {toolName: 't%d', toolProperties: []}) }")),
		"classes in a cycle":  cSharp("class N : M {} class M : N {}"),
		"binary data":         python(strings.Repeat("\x00\xff\x01", 1000*scale)),
	}
}

func TestHardInputsAreNeverPublished(t *testing.T) {
	for name, files := range hardInputs(3) {
		app := readApp(files...)
		for _, tool := range app.Tools {
			if tool.Verdict == mapper.Published {
				t.Errorf("%s: %s is published", name, tool.Name)
			}
		}
		if len(app.Tools) == 0 && !app.Partial {
			t.Errorf("%s: the app is said to have no tools", name)
		}
	}
}

func BenchmarkHardInputs(b *testing.B) {
	for name, files := range hardInputs(100) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				readApp(files...)
			}
		})
	}
}

// FuzzSourceCode checks that any text gives a result whose places can be shown.
func FuzzSourceCode(f *testing.F) {
	for language, name := range []string{"python/app/function_app.py", "node/typescript/src/functions/invoices.ts"} {
		content, err := os.ReadFile("../../testdata/azure/" + name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(language), string(content))
	}
	f.Add(uint8(0), "class A:\n  x: int = 1\n  def f(s, *a, **k): return {**k}\np = [A().f(a=i) for i in 'a', 1 if i]"+pythonTool)
	f.Add(uint8(0), "@app.mcp_tool()\n@app.mcp_tool_property('a')\ndef t(a: Optional[List[int]] = 1):\n  'Doc.'")
	f.Add(uint8(1), "export class A { static b = 1; c(d = 2, ...e) { try { for (const {f} of e) return f } catch {} } }\nlet p = {a: arg.string()}"+nodeTool)
	f.Add(uint8(2), `b.ConfigureMcpTool("t").WithProperty("a", "b", $"{N.C}");`+
		cSharpTool(`[McpToolTrigger("t")] N n, [McpToolProperty("a", @"b")] E[] e`)+`enum E { A = 1 } class N : E { const string C = """c"""; public int P { get; set; } }`)
	f.Add(uint8(3), `@CustomBinding(type = "mcpToolTrigger") @interface T { String a() default "b"; }
		class F { final String A = "a"; @FunctionName(A) void f(@McpToolTrigger(name = A) int c, @McpToolProperty(name = "a") int d) {} }`)
	f.Add(uint8(0), "()")
	f.Add(uint8(1), "()")
	languages := []func(string) []string{
		pythonFiles, nodeFiles, dotNetFiles("1.6.0"), func(code string) []string { return []string{"F.java", code} },
	}
	f.Fuzz(func(t *testing.T, language uint8, code string) {
		app := readApp(languages[int(language)%len(languages)](code)...)
		var places []document.Span
		reasons := app.Reasons
		for _, tool := range app.Tools {
			places, reasons = append(places, tool.At, tool.NameAt, tool.DescriptionAt), append(reasons, tool.Reasons...)
			for _, property := range tool.Input.Properties {
				places = append(places, property.At, property.Schema.At)
			}
			if tool.Unresolved && tool.Verdict == mapper.Published {
				t.Errorf("%s is unresolved and published", tool.Name)
			}
		}
		for _, reason := range reasons {
			places = append(places, reason.At)
		}
		for _, at := range places {
			if at.Source == nil || at.Start > at.End || at.End > len(at.Source.Text) {
				t.Errorf("the place %d to %d can't be shown", at.Start, at.End)
			}
		}
	})
}
