package azure

import (
	"strings"
	"testing"
)

func dotNetFiles(version string) func(code string) []string {
	return func(code string) []string {
		return []string{"Tools.cs", code, "App.csproj", `<Project><ItemGroup>
			<PackageReference Include="Microsoft.Azure.Functions.Worker.Extensions.Mcp" Version="` + version + `" />
			<ProjectReference Include="..\Shared\Shared.csproj" /><Compile Remove="Old\**" /></ItemGroup></Project>`}
	}
}

func cSharpTool(parameters string) string {
	return "namespace Depot.Tools;\npublic class Tools(ILogger<Tools> log) {\n[Function(nameof(Run))]\n" +
		"public async Task<(int, string)> Run(" + parameters + ") => '\"' + $\"{Get(\"}\")}\";\n}\n"
}

const cSharpTrigger = `[McpToolTrigger("t", "Text.")] ToolInvocationContext context`

// The expected values follow ToolPropertyParser and TypeExtensions in the extension.
func TestCSharpParameters(t *testing.T) {
	with := func(kind string) string {
		return cSharpTool(cSharpTrigger + `, [McpToolProperty("a", "A.", true)] ` + kind + " a = default")
	}
	class := func(declaration string) string { return cSharpTool(`[McpToolTrigger("t")] Input input`) + declaration }
	checkCases(t, []sourceCase{
		{with("int?"), "t(a:integer!)"},
		{strings.Replace(with("int"), "McpToolProperty", "McpToolPropertyAttribute", 1), "t(a:integer!)"},
		{strings.Replace(with("int"), "true", "Future = true", 1), "t(a:integer)?"},
		{cSharpTool(cSharpTrigger + `, [McpFuture] int a`), "t()?"},
		{cSharpTool(`[McpMetadata("[1]")]` + cSharpTrigger), "t()x"},
		{cSharpTool(cSharpTrigger + `, [BlobInput("{mcptoolargs.id}")] string b`), "t() undeclared-argument"},
		{with("long"), "t(a:number!)"},
		{with("System.Guid"), "t(a:string!)"},
		{with("bool[]?"), "t(a:boolean[]!)"},
		{with("IEnumerable<Dictionary<string, object>>"), "t(a:object[]!)"},
		{with("Crate") + "record Crate(int Size);", "t(a:object!)"},
		{with("List<Size?>") + `enum Size { Big = 2, [EnumMember(Value = "s")] Small = 0, Medium }`, "t(a:string[s][Medium][Big][]!)"},
		{with("Crates") + "class Crates : List<int> {}", "t(a:object!)?"},
		{with("FromAPackage"), "t(a:object!)?"},
		{cSharpTool(cSharpTrigger + `, [McpToolProperty(description: "A.", propertyName: "a", IsRequired = true)] string a`), "t(a:string!)"},
		{cSharpTool(cSharpTrigger + `, [McpToolProperty("a", "string", "For a preview.")] string a`), "t(a:string)?"},
		{class(`class Input : Base, IEquatable<Input> { [Description("A.")] public required int A { get; init; } = 1;
			public int B { get; } public int C => 1; public int D; public static int E { get; set; } int F { get; set; } }
			class Base { public string[] G { get; private set; } }`), "t(A:integer! G:string[])"},
		{class("partial class Input { public int A { get; set; } }"), "t(B:boolean A:integer)",
			"More.cs", "namespace Depot.Tools { partial class Input { public bool B { get; set; } } }"},
		{class("record Input(int A) { public int B { get; set; } }"), "t()"},
		{class(""), "t()?"},
	}, dotNetFiles("1.6.0"))
	checkCases(t, []sourceCase{{with("Size") + "enum Size { Big }", "t(a:string!)"}}, dotNetFiles("1.0.0"))

	preview := cSharpTool(cSharpTrigger + `, [McpToolProperty("a", "number", "A.", true)] string a`)
	checkCases(t, []sourceCase{
		{preview, "t(a:number!)", "Program.cs", "builder.EnableMcpToolMetadata();"},
		{preview, "t() ignored-key", "Program.cs", "// builder.EnableMcpToolMetadata();"},
	}, dotNetFiles("1.0.0-preview.7"))
}

func TestCSharpConstants(t *testing.T) {
	named := func(name string) string { return cSharpTool("[McpToolTrigger(" + name + ")] string context") }
	const names = `namespace Depot; static class Names { public const string A = "a", B = $"{A}_" + Inner.C;
		public static class
		Inner { internal const string C = @"c""\"; } public const string Loop = Loop; }`
	checkCases(t, []sourceCase{
		{named("Names.B"), `a_c"\()`, "Names.cs", names},
		{"using static Depot.Names;\n" + named("A"), "a()", "../Shared/Names.cs", names},
		{named("A"), "a()", "Names.cs", names, "Usings.cs", "global using static Depot.Names;"},
		{named("Names.A"), "a()", "Names.cs", names, "Other.cs", `namespace Other; class Names { const string A = "other"; }`},
		{named("Names.Loop"), "<Names.Loop>()?", "Names.cs", names},
		{named("Names.A"), "<#if DEBUG>()?", "Names.cs", "class Names {\n#if DEBUG\nconst string A = \"a\";\n#endif\n}"},
		{named("nameof(Tools.Run)"), "Run()"},
		{named("$$\"\"\"\n    {a}\n      {{Names.A}} \"b\"\n    \"\"\""), "{a}\n  a \"b\"()", "Names.cs", names},
		{"#if DEBUG\n" + named(`"t"`) + "#endif // it's the end", "t()~"},
		{"", "", "Old/Tools.cs", named(`"t"`)},
		{`class T { void Run([McpToolTrigger("t")] string c) {} }`, "[unregistered-tool]"},
	}, dotNetFiles("1.6.0"))
}

func TestConfigureMcpTool(t *testing.T) {
	const configure = `builder.ConfigureMcpTool("t").WithProperty("b", McpToolPropertyType.IntegerArray, "B.", required: true);`
	const method = "static class Setup { public static void AddTools(this Builder builder) { " + configure + " } }"
	checkCases(t, []sourceCase{
		{configure + `builder.ConfigureMcpTool("t").WithProperty("c", "bool", "C.");`, "t(b:integer[]! c:bool)"},
		{`builder.ConfigureMcpTool("t").WithMetadata("a", 1);`, "t(a:string)"},
		{`builder.ConfigureMcpTool("t").WithInputSchema("""{"type": "object", "properties": {"s": {"type": "number"}}}""");`, "t(s:number)"},
		{`builder.ConfigureMcpTool("T").WithProperty("b", "string", "B.");`, "t(a:string) ; [unknown-tool-name]"},
		{"if (debug) { " + configure + " }", "t(b:integer[]!)?"},
		{`var tool = builder.ConfigureMcpTool("t"); if (debug) tool.WithProperty("b", "string", "B.");`, "t(b:string)?"},
		{`var tool = builder.ConfigureMcpTool("t"); Extend(tool);`, "t(a:string)?"},
		{`var tool = builder.ConfigureMcpTool("t"); var other = tool; other.Extend();`, "t(a:string)?"},
		{`services.Configure<ToolOptions>("t", o => { o.AddProperty("b", "string", "B.", true); });`, "t(b:string!)"},
		{`services.Configure<ToolOptions>("t", o => o.Properties.Clear());`, "t(a:string)?"},
		{`services.ConfigureAll<ToolOptions>(o => o.AddProperty("b", "string", "B."));`, "t(a:string)?"},
		{`services.Configure<ToolOptions>("t", Set); class ToolOptions {}`, "t(a:string)"},
		{`builder.ConfigureMcpTool("t").AsMcpApp(a => a.WithView("v").WithTitle("T"));`, "t(a:string)"},
		{`builder.ConfigureMcpTool("t").AsMcpApp(a => a.WithVisibility(McpVisibility.App).WithView("v"));`, "t(a:string) hidden"},
		{`builder.ConfigureMcpTool("t").AsMcpApp(a => a.WithVisibility(Chosen).WithView("v"));`, "t(a:string)?"},
		{`builder.ConfigureMcpTool("t").AsMcpApp(a => a.WithView("v").Extend());`, "t(a:string)?"},
		{`builder.ConfigureMcpTool("t").AsMcpApp(a => a.WithStaticAssets("s"));`, "t(a:string)x"},
		{`builder.ConfigureMcpTool("t").WithMetadata("ui", Ui);`, "t(a:string)?"},
		{"if (debug) { Log(); }\n" + configure, "t(b:integer[]!)"},
		{`var tool = builder.ConfigureMcpTool("t"); tool.WithProperty("b", "string", "B.");`, "t(b:string)"},
		{`Add(builder.ConfigureMcpTool("t"));`, "t(a:string)?"},
		{`foreach (var name in names) builder.ConfigureMcpTool(name);`, "t(a:string)?"},
		{"builder.AddTools();", "t(b:integer[]!)", "Setup.cs", method},
		{"", "t(b:integer[]!)?", "Setup.cs", method},
	}, func(code string) []string {
		return append(dotNetFiles("1.6.0")(cSharpTool(cSharpTrigger+`, [McpToolProperty("a", "A.")] string a`)), "Program.cs", code)
	})
}

func TestJava(t *testing.T) {
	tool := func(parameters string) string {
		return "package depot;\nimport static depot.names.Names.*;\npublic class F {\n  private static final String A = \"a\" + Names.B;\n" +
			"  @FunctionName(\"F\") public <T> Map<String, T> run(" + parameters + ") throws Exception { return '\\u0022'; }\n}\n"
	}
	const custom = `@CustomBinding(direction = "in", name = "c", type = "mcpToolTrigger")
		public @interface Tool { String toolName() default "unnamed"; String toolProperties() default ""; }`
	const textBlock = "\"\"\"\n    [{\"propertyName\": \"a\", \\\n      \"propertyType\": \"string\"}]  \n    \"\"\""
	checkCases(t, []sourceCase{
		{tool(`@McpToolTrigger(name = B) String c, @McpToolProperty(name = A, propertyType = "integer", isRequired = true, isArray = true) final int[] a`),
			"b(ab:integer[]!)"},
		{tool(`@McpToolTrigger(name = "t") String c, @McpToolProperty(name = "a", propertyType = "string", required = true) String a`),
			"t(a:string) ignored-key"},
		{tool(`@Tool(toolProperties = ` + textBlock + `) String c`), "unnamed(a:string)", "Tool.java", custom,
			"pom.xml", "<dependency><artifactId>azure-functions-java-library</artifactId><version>3.0.0</version></dependency>"},
		{tool(`@McpToolTrigger(name = Library.NAME) String c`), "<Library.NAME>()?"},
	}, func(code string) []string {
		return []string{"F.java", code, "Names.java", `package depot.names; public interface Names { String B = "b"; }`}
	})
}
