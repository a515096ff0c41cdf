package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xmcplint/cmd/internal/git"
	"xmcplint/rules"
)

const (
	host = `{"version": "2.0",
"extensionBundle": {"id": "Microsoft.Azure.Functions.ExtensionBundle", "version": "[4.0.0, 5.0.0)"}}`
	functionApp = `import azure.functions as func

app = func.FunctionApp()

@app.mcp_tool()
def get_invoice(id: str) -> str:
    """Reads one invoice."""
`
)

// The examples of the rules say where check reports each finding.
func TestAnAppGetsTheFindingsOfCheck(t *testing.T) {
	for _, rule := range rules.All() {
		if !strings.HasPrefix(rule.ID, "azure-") {
			continue
		}
		t.Run(rule.ID, func(t *testing.T) {
			example, texts := rules.Example(rule), map[string]string{}
			for _, file := range example.Files {
				if name, fires := strings.CutPrefix(file.Name, "fires/"); fires {
					texts[name] = string(file.Data)
				}
			}
			name, place, _ := strings.Cut(string(example.Comment), ":")
			unsaved := texts[name]
			texts[name] = ""
			e := startEditor(t, texts)
			e.open(name, unsaved)
			diagnostics := (<-e.published).Diagnostics
			for _, d := range diagnostics {
				at := fmt.Sprintf("%d:%d: ", d.Range.Start.Line+1, d.Range.Start.Character+1)
				if d.Code == rule.ID && strings.HasPrefix(place, at) {
					return
				}
			}
			t.Errorf("got %+v, want %s", diagnostics, example.Comment)
		})
	}
}

func TestAFunctionShowsWhatAnotherFileDoesToIt(t *testing.T) {
	const tooOld = "azure-functions==1.24.0"
	e := startEditor(t, map[string]string{"app/host.json": host, "app/function_app.py": "", "app/requirements.txt": tooOld})
	e.open("app/function_app.py", byteOrderMark+strings.ReplaceAll(functionApp, "\n", "\r\n"))
	e.await("function_app.py", "azure-old-library@4:1")
	e.expectLenses("app/function_app.py", "4: get_invoice: dropped (azure-old-library)")

	e.open("app/requirements.txt", "azure-functions==1.25.0")
	e.await("function_app.py", "")
	e.expectLenses("app/function_app.py", "4: get_invoice: published")
	var onTool, inBody hover
	e.call("textDocument/hover", e.about("app/function_app.py", "", `, "position": {"line": 4, "character": 7}`), &onTool)
	e.call("textDocument/hover", e.about("app/function_app.py", "", `, "position": {"line": 6, "character": 7}`), &inBody)
	if !strings.Contains(onTool.Contents.Value, "id: string, required") || inBody.Contents.Value != "" {
		t.Errorf("got %q and %q", onTool.Contents.Value, inBody.Contents.Value)
	}
}

func TestAnAppIsReadAgainWhenItsSourceCodeChangesOnDisk(t *testing.T) {
	blueprint := strings.NewReplacer("app = func.FunctionApp", "tools = func.Blueprint", "@app", "@tools").Replace(functionApp)
	const entry = "import azure.functions as func\nimport invoices\napp = func.FunctionApp()\n"
	e := startEditor(t, map[string]string{"host.json": host, "function_app.py": entry, "invoices.py": blueprint})
	e.open("invoices.py", blueprint)
	e.await("invoices.py", "azure-unregistered-tool@4:1")
	path := filepath.Join(e.folder, "function_app.py")
	if err := os.WriteFile(path, []byte(entry+"app.register_functions(invoices.tools)\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	e.notify("workspace/didChangeWatchedFiles", fmt.Sprintf(`{"changes": [{"uri": %q, "type": 2}]}`, uriOf(path)))
	e.await("invoices.py", "")
}

func TestOtherSourceCodeGetsNothing(t *testing.T) {
	const broken = `{"version": "2.0", "extensions": {"mcp": {}}`
	e := startEditor(t, map[string]string{
		"plain/host.json": `{"version": "2.0"}`, "plain/function_app.py": "",
		"old/host.json": broken, "old/function_app.py": "", "no-app/function_app.py": "", ".xmcplint.yaml": "exclude: [old]",
	})
	for name, text := range map[string]string{
		"plain/function_app.py": "import azure.functions", "old/function_app.py": functionApp, "no-app/function_app.py": functionApp,
	} {
		e.open(name, text)
		sent := <-e.published
		for !strings.HasSuffix(sent.URI, name) {
			sent = <-e.published
		}
		if e.expectLenses(name); len(sent.Diagnostics)+len(e.asked) > 0 {
			t.Errorf("got %+v and %d other messages", sent, len(e.asked))
		}
	}
}

func TestAnAppAboveTheEditorsFolder(t *testing.T) {
	e := startEditor(t, map[string]string{"host.json": host, "function_app.py": "", "tools/a.py": ""})
	folder := filepath.Join(e.folder, "tools")
	sent, _ := session(t, git.Disk(), call(1, "initialize", fmt.Sprintf(`{"rootUri": %q}`, uriOf(folder)))+
		didOpen(uriOf(filepath.Join(folder, "a.py")), functionApp)+end)
	if got := string(encode(sent)); !strings.Contains(got, `"code":"azure-unregistered-tool"`) {
		t.Errorf("got %s", got)
	}
}

func TestAClientsConfigIsCheckedWithTheAppsBelowIt(t *testing.T) {
	e := startEditor(t, map[string]string{"app/host.json": host, "app/function_app.py": functionApp, ".vscode/mcp.json": "{}"})
	e.open(".vscode/mcp.json", `{"servers": {"a": {"url": "http://localhost:7071/mcp"}}}`)
	e.await("mcp.json", "azure-wrong-route@0:19")
}

func TestADuplicateNameIsShownInBothFiles(t *testing.T) {
	blueprint := strings.NewReplacer("app = func.FunctionApp", "tools = func.Blueprint", "@app", "@tools").Replace(functionApp)
	entry := functionApp + "import invoices\napp.register_functions(invoices.tools)\n"
	for name, text := range map[string]string{"function_app.py": entry, "invoices.py": blueprint} {
		e := startEditor(t, map[string]string{"host.json": host, "function_app.py": entry, "invoices.py": blueprint})
		e.open(name, text)
		if got := (<-e.published).Diagnostics; len(got) != 1 || got[0].Code != "azure-duplicate-name" {
			t.Errorf("%s: got %+v", name, got)
		}
		e.expectLenses(name, "4: get_invoice: dropped (azure-duplicate-name)")
	}
}
