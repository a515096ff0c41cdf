package lint_test

import (
	"strings"
	"testing"

	"xmcplint/lint"
	"xmcplint/mapper/document"
)

func documentOf(file lint.File) *document.Document {
	return lint.Run(nil, lint.Project{Files: []lint.File{file}, Keep: lint.KeepMapping}).Listeners[0].Mapped.Document
}

func TestNothingIsKeptOfAFileThatIsNotOpenAPI(t *testing.T) {
	for name, text := range map[string]string{
		".env":             "TOKEN=secret\nOPENAPI=3\n",
		"broken.env":       "TOKEN: secret: a\n",
		"package.json":     `{"name": "secret"}`,
		"broken.json":      `{"name": secret}`,
		"twice.json":       `{"token": "secret", "token": "other"}`,
		"appsettings.json": `{"Swagger": {"Info": {}}, "Paths": {"Key": "secret"}}`,
		"workflow.yaml":    "paths: [secret]\njobs: {}\n",
		"stream.yaml":      "a: secret\n---\nb: 1\n",
		"list.yaml":        "- secret\n",
		"overlay.yaml":     "overlay: 1.0.0\ninfo: {title: secret}\nactions: [{update: {x-mcp-enabled: true}}]\n",
		"key.bin":          "\x00\x01secret",
	} {
		for _, bundling := range []*lint.Bundling{nil, {}} {
			doc := documentOf(lint.File{Name: name, Content: []byte(text), Bundle: bundling})
			if doc.Err == nil || doc.Err.Cause != document.NotOpenAPI || doc.Text != "" || doc.Root != nil {
				t.Errorf("%s: got %v with the text %q", name, doc.Err, doc.Text)
			}
		}
	}
}

func TestAFileOfCommentsIsEmptyAndIsNotQuoted(t *testing.T) {
	if doc := documentOf(lint.File{Name: ".env", Content: []byte("# TOKEN=secret\n")}); doc.Err.Cause != document.Empty || doc.Text != "" {
		t.Errorf("got %v with the text %q", doc.Err, doc.Text)
	}
}

// Each character of the first lines is deleted, replaced, or has another put before it.
func TestAListenerWithATypoInItsFirstLinesIsStillRead(t *testing.T) {
	for name, text := range map[string]string{
		"a.yaml": "openapi: 3.0.3\ninfo:\n  title: T\npaths:\n  /a:\n    get:\n      responses: {}\n",
		"a.json": `{"openapi": "3.0.3", "info": {"title": "T"}, "paths": {"/a": {"get": {"responses": {}}}}}`,
	} {
		for i := range strings.Index(text, "get") {
			for _, typo := range []string{"", " ", "x", "\t", "\n", ":", "#", `"`, "{", "- ", "---\n"} {
				for _, changed := range []string{text[:i] + typo + text[i:], text[:i] + typo + text[i+1:]} {
					if doc := documentOf(lint.File{Name: name, Content: []byte(changed)}); doc.Text != changed {
						t.Errorf("%v:\n%s", doc.Err, changed)
					}
				}
			}
		}
	}
}

func TestWhatASearchTakesForAListener(t *testing.T) {
	const quote = "  /a: {get: {x-mcp-enabled: true}\n"
	for text, want := range map[string]bool{
		"# Orders\npath:\n" + quote:                                            true,
		"a stray line\npaths:\n" + quote:                                       true,
		"error[a-rule]: write x-mcp-enabled: true\n4 | " + quote:               false,
		"a.yaml:4:3: error[a-rule]: write x-mcp-enabled: true\n":               false,
		"overlay: 1.0.0\nactions:\n  - update:\n      x-mcp-enabled: true\n":   false,
		"overlay: 1.0.0\nactions: [\n  - update:\n      x-mcp-enabled: true\n": false,
	} {
		if got := lint.LooksLikeListener(document.Parse("a.yaml", []byte(text))); got != want {
			t.Errorf("got %v for\n%s", got, text)
		}
	}
}
