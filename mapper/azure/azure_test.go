package azure

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

type memory struct{ fstest.MapFS }

func (m memory) Read(name string) ([]byte, error) { return m.ReadFile(name) }

func (m memory) List(folder string) (names []string) {
	entries, _ := fs.ReadDir(m.MapFS, folder)
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		names = append(names, name)
	}
	return names
}

const host = "\uFEFF{ // a comment\n" + `"Extensions": {"Mcp": {}},
	"extensionBundle": {"id": "Microsoft.Azure.Functions.ExtensionBundle", "version": "[4.*, 5.0.0)"}}`

// readApp reads an app that has a host.json and these files.
func readApp(namesAndTexts ...string) *App {
	files := fstest.MapFS{"app/host.json": {Data: []byte(host)}}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files[path.Join("app", pair[0])] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return Read(memory{files}, "app", []string{"."})
}

func codes(reasons []*mapper.Reason) string {
	var list []string
	for _, r := range reasons {
		if r.Key != "nothing" {
			list = append(list, strings.TrimPrefix(string(r.Code), "azure-"))
		}
	}
	return strings.Join(list, " ")
}

// The recordings are what the real libraries registered; see testdata/README.md.
func TestSourceCodeGivesWhatTheLibraryRegisters(t *testing.T) {
	describe := func(app *App) string {
		var lines []string
		for _, tool := range app.Tools {
			lines = append(lines, fmt.Sprintf("%s %s %s %q %s [%s]",
				tool.Origin.Function, tool.Name, tool.Verdict, tool.Description, tool.Input.AppendJSON(nil), codes(tool.Reasons)))
		}
		slices.Sort(lines)
		return strings.Join(lines, "\n")
	}
	for name, wantReasons := range map[string]string{
		"node/typescript": "unregistered-tool", "node/commonjs": "", "node/zod": "", "python/app": "unregistered-tool",
	} {
		folder := os.DirFS("../../testdata/azure/" + name)
		var files []string
		err := fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(folder, file)
			files = append(files, file, string(content))
			return err
		})
		recording, recordingErr := os.ReadFile("../../testdata/azure/" + name + ".json")
		if err != nil || recordingErr != nil {
			t.Fatal(err, recordingErr)
		}
		want := describe(ReadBindings(document.Parse("functions.json", recording)))
		for _, lineEnd := range []string{"\n", "\r\n"} {
			saved := slices.Clone(files)
			for i := 1; i < len(saved); i += 2 {
				saved[i] = strings.ReplaceAll(strings.ReplaceAll(saved[i], "\r", ""), "\n", lineEnd)
			}
			app := readApp(saved...)
			if got := describe(app); got != want || want == "" || codes(app.Reasons) != wantReasons {
				t.Errorf("%s with %q: got [%s]\n%s\nwant\n%s", name, lineEnd, codes(app.Reasons), got, want)
			}
		}
	}
}

func function(fields, more string) string {
	return `{"bindings": [{"Type": "mcpToolTrigger", "ToolName": "t", ` + fields + `}` + more + `]}`
}

func TestWhereTheSchemaComesFrom(t *testing.T) {
	binding := `, {"type": "mcpToolProperty", "propertyName": "b", "propertyType": "string", "isArray": true, "enumValues": ["x"]}`
	listed, input := `"toolProperties": `+strconv.Quote(`[{"PROPERTYNAME": "p"}]`), `"inputSchema": `+strconv.Quote(`{"type": "object", "title": "kept"}`)
	for fields, want := range map[string]string{
		"":                    `{"type":"object","properties":{},"required":[]}`,
		listed + ", " + input: `{"type":"object","properties":{"p":{"type":null,"description":""}},"required":[]}`,
		listed + ", " + input + `, "useWorkerInputSchema": true`: `{"type":"object","title":"kept"}`,
	} {
		if got := readApp("f/function.json", function(fields, binding)).Tools[0].Input.AppendJSON(nil); string(got) != want {
			t.Errorf("%s: got %s", fields, got)
		}
	}
}

func TestWhatTheHostThrowsOn(t *testing.T) {
	for _, fields := range []string{
		`"toolProperties": []`, `"toolProperties": ""`, `"toolProperties": "[{},]"`, `"toolProperties": "[1]"`,
		`"toolProperties": "[{\"isRequired\": \"true\"}]"`, `"toolProperties": "[{\"enumValues\": [1]}]"`,
		`"useWorkerInputSchema": true`, `"useWorkerInputSchema": true, "inputSchema": "{\"type\": \"array\"}"`,
		`"outputSchema": "{\"type\": \"object\", \"required\": true}"`, `"metadata": "[]"`, `"toolName": " "`,
	} {
		if tool := readApp("f/function.json", function(fields, "")).Tools[0]; tool.Verdict != mapper.Dropped || codes(tool.Reasons) != "malformed-binding" {
			t.Errorf("%s: got %s, %s", fields, tool.Verdict, codes(tool.Reasons))
		}
	}
}

func TestAPlaceInsideAStringIsFound(t *testing.T) {
	text := function(`"toolProperties": `+strconv.Quote(`[{"propertyName": "a\n", "propertyType": "bool"}]`), "")
	if at := readApp("f/function.json", text).Tools[0].Input.Properties[0].Schema.At; text[at.Start:at.End] != `\"bool\"` {
		t.Errorf("got %s", text[at.Start:at.End])
	}
}

func TestCSharpMetadataIsNotTakenForNoArguments(t *testing.T) {
	app := readApp("bin/Debug/net10.0/functions.metadata", `[{"name": "F", "language": "dotnet-isolated", "bindings": [
		{"type": "mcpToolTrigger", "toolName": "t"}, {"type": "mcpToolProperty", "propertyName": "p"}]}]`)
	if !app.Partial || len(app.Tools) > 0 {
		t.Errorf("got %d tools, partial=%v", len(app.Tools), app.Partial)
	}
}

func TestTypedCSharpMetadata(t *testing.T) {
	app := readApp("functions.metadata", `[{"name": "F", "bindings": [{"type": "mcpToolTrigger", "toolName": "t"},
		{"type": "mcpToolProperty", "name": "b", "propertyName": "b", "propertyType": "string", "isArray": true, "enumValues": ["x"]}]}]`)
	if got := summary(app); got != "t(b:string[x][])" {
		t.Errorf("got %s", got)
	}
}

func TestSignsOfMCP(t *testing.T) {
	for file, isApp := range map[string]bool{"src/index.ts": true, "node_modules/a/index.js": false, "README.md": false} {
		if got := readApp("host.json", "{}", file, "app.mcpTool('a', {})") != nil; got != isApp {
			t.Errorf("%s: got %v", file, got)
		}
	}
}

func TestProjectFiles(t *testing.T) {
	project := func(sdk, items string) string {
		return `<?xml version="1.0" encoding="utf-16"?><Project Sdk="` + sdk + `"><PropertyGroup><Old>1.0.0</Old></PropertyGroup><ItemGroup>` + items + `</ItemGroup></Project>`
	}
	reference := func(name, version string) string {
		return `<PackageReference Include="Microsoft.Azure.Functions.` + name + `" Version="` + version + `" />`
	}
	extension := reference("Worker.Extensions.Mcp", "1.0.0")
	worker := func(version string) string {
		return project("Microsoft.NET.Sdk", extension+reference("Worker", version))
	}
	// Each library is needed only by the code that uses it.
	code := map[string][]string{
		"pom.xml":          {"F.java", `class F { @FunctionName("f") void f(@McpToolTrigger(name = "t") String a) {} }`},
		"requirements.txt": {"function_app.py", pythonStart + "@app.mcp_tool_trigger('c', 't')\ndef f(c): pass"},
		"package.json":     {"index.js", nodeStart + "app.mcpTool('f', {toolName: 't', toolProperties: []})"},
	}
	pom := func(version string) string {
		return `<project><properties><v>1.39.0</v></properties><build><plugins><plugin><artifactId>azure-functions-maven-plugin</artifactId><version>` + version + `</version></plugin></plugins></build></project>`
	}
	bundle := func(id, version string) string {
		return `{"extensions": {"mcp": {}}, "extensionBundle": {"id": "Microsoft.Azure.Functions.ExtensionBundle` + id + `", "version": "` + version + `"}}`
	}
	for _, c := range []struct{ file, text, want string }{
		{"a.csproj", worker("2.0.0"), "old-library"},
		{"a.csproj", worker("$(Old)"), "old-library"},
		{"a.csproj", worker("[1.0, 2.1)"), "old-library"},
		{"a.csproj", worker("2.*"), ""},
		{"a.csproj", project("", reference("Worker.Extensions.Mcp", "1.0.0-preview.6")+reference("Worker", "2.0.0")), ""},
		{"a.csproj", project("", reference("Worker.Extensions.Mcp", "1.1.0")+reference("Worker", "2.1.0")), "old-library"},
		{"a.csproj", worker("2.1.0-preview1"), ""},
		{"a.csproj", worker("$(Elsewhere)"), ""},
		{"a.csproj", project("Azure.Functions.Sdk/0.4.0", extension), "old-library"},
		{"a.csproj", project("Azure.Functions.Sdk/1.0.0", extension), ""},
		{"a.csproj", project("", extension+`<PackageReference Include="Microsoft.Azure.Functions.Worker.Sdk"><Version>2.0.1</Version></PackageReference>`), "old-library"},
		{"a.csproj", project("", `<PackageReference Include="Microsoft.NET.Sdk.Functions" Version="4.6.0" />`), "unsupported-runtime"},
		{"pom.xml", pom("${v}"), "old-library"},
		{"pom.xml", pom("${parent.v}"), ""},
		{"pom.xml", pom("[1.30.0,)"), ""},
		{"requirements.txt", "azure-functions==1.23.0 # pinned\r\n", "old-library"},
		{"requirements.txt", "Azure_Functions ~= 1.23.0", "old-library"},
		{"requirements.txt", "azure-functions>=1.20,<1.24", "old-library"},
		{"requirements.txt", "azure-functions~=1.20\nazure-functions-durable==1.0.0\n# azure-functions==1.0", ""},
		{"requirements.txt", "azure-functions>=2.2.0b2", ""},
		{"package.json", `{"dependencies": {"@azure/functions": "^3.5.0 || 4.7.x"}}`, "old-library"},
		{"package.json", `{"dependencies": {"@azure/functions": "latest"}}`, ""},
		{"package.json", `{"dependencies": {"@azure/functions": ">5.0.0"}}`, ""},
		{"ui/package.json", `{"dependencies": {"@azure/functions": "1.0.0"}}`, ""},
		{"host.json", bundle("", "[4.0.0, 4.29.0)"), "missing-extension"},
		{"host.json", bundle("", "[4.0.0, 4.29.0]"), ""},
		{"host.json", bundle(".Preview", "[4.30.0]"), "missing-extension"},
		{"host.json", `{"extensions": {"mcp": {}}}`, "missing-extension"},
		{"local.settings.json", `{"Values": {"FUNCTIONS_WORKER_RUNTIME": "dotnet"}}`, "unsupported-runtime"},
	} {
		if got := codes(readApp(append(code[c.file], c.file, c.text)...).Reasons); got != c.want {
			t.Errorf("%s %s: got %q, want %q", c.file, c.text, got, c.want)
		}
	}
}
