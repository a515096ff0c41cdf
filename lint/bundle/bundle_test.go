package bundle_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"xmcplint/lint/bundle"
	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// sources are files by name.
type sources map[string]string

const rootName, overlayName = "api.yaml", "mcp/overlay.yaml"

func (s sources) read(name string) (*document.Document, error) {
	text, exists := s[name]
	if !exists {
		return nil, fs.ErrNotExist
	}
	return document.Parse(name, []byte(text)), nil
}

func (s sources) root() *document.Document { return document.Parse(rootName, []byte(s[rootName])) }

func (s sources) build(format document.Format) *bundle.Bundle {
	return bundle.Build(s.root(), s.read, s.options(format))
}

func (s sources) options(format document.Format) bundle.Options {
	if s[overlayName] != "" {
		return bundle.Options{Format: format, Overlay: overlayName}
	}
	return bundle.Options{Format: format}
}

func (s sources) mustBuild(t testing.TB, format document.Format) *bundle.Bundle {
	t.Helper()
	b := s.build(format)
	if b.Document == nil {
		t.Fatalf("no bundle:\n%s", problemsOf(b))
	}
	return b
}

func place(at document.Span) string { return fmt.Sprintf("%s:%d", at.Source.Name, at.Position().Line) }

func problemsOf(b *bundle.Bundle) string {
	var text strings.Builder
	for _, p := range b.Problems {
		fmt.Fprintf(&text, "%s: %s\n", place(p.At), p.Message)
	}
	return text.String()
}

var formats = []document.Format{document.YAML, document.JSON}

// cases reads testdata. Besides its sources, a case has want.yaml, which is the
// bundle, and parts of the messages to expect in changes or problems.
func cases(t testing.TB) map[string]sources {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases", err)
	}
	all := map[string]sources{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files := sources{}
		for _, file := range archive.Files {
			files[file.Name] = strings.ReplaceAll(string(file.Data), "\r\n", "\n")
		}
		all[strings.TrimSuffix(filepath.Base(path), ".txtar")] = files
	}
	return all
}

func TestCases(t *testing.T) {
	for name, files := range cases(t) {
		t.Run(name, func(t *testing.T) {
			if want, fails := files["problems"]; fails {
				b := files.build(document.YAML)
				if got := problemsOf(b); got != want || b.Document != nil {
					t.Errorf("problems:\n%swant:\n%s", got, want)
				}
				return
			}
			want := document.Parse("want.yaml", []byte(files["want.yaml"])).Root.JSON()
			for _, format := range formats {
				b := files.mustBuild(t, format)
				if got := b.Document.Root.JSON(); got != want {
					t.Fatalf("got\n%s\nwant\n%s\n%s", got, want, b.Document.Text)
				}
				expectChanges(t, b, files["changes"])
				_, isRejected := files["rejected"]
				model := nswag.Load(b.Document)
				if faults := len(model.Faults) + len(model.VersionFaults); (faults > 0) != isRejected {
					t.Errorf("NSwag's faults: %v %v", model.Faults, model.VersionFaults)
				}
			}
		})
	}
}

func expectChanges(t *testing.T, b *bundle.Bundle, want string) {
	t.Helper()
	var got []string
	for _, change := range b.Changes {
		got = append(got, place(change.At)+": "+change.Message)
	}
	for line := range strings.Lines(want) {
		if !slices.ContainsFunc(got, func(change string) bool { return strings.HasPrefix(change, strings.TrimSpace(line)) }) {
			t.Errorf("no change %q in\n%s", line, strings.Join(got, "\n"))
		}
	}
}

func TestBundlingABundleChangesNothing(t *testing.T) {
	for name, files := range cases(t) {
		if files["want.yaml"] == "" {
			continue
		}
		first := files.mustBuild(t, document.YAML).Document
		again := sources{rootName: bundle.Marked(first, rootName, nil)}.mustBuild(t, document.YAML)
		if again.Document.Root.JSON() != first.Root.JSON() {
			t.Errorf("%s became\n%s", name, again.Document.Text)
		}
	}
}

func TestWindowsEncodingsGiveTheSameBytes(t *testing.T) {
	utf16, utf8BOM := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF8BOM
	for name, files := range cases(t) {
		if files["want.yaml"] == "" {
			continue
		}
		want := files.mustBuild(t, document.YAML).Document.Text
		for _, encode := range []func(string) (string, error){utf16.NewEncoder().String, utf8BOM.NewEncoder().String} {
			saved := sources{}
			for file, text := range files {
				saved[file], _ = encode(strings.ReplaceAll(text, "\n", "\r\n"))
			}
			if got := saved.mustBuild(t, document.YAML).Document.Text; got != want {
				t.Errorf("%s became\n%s", name, got)
			}
		}
	}
}

func TestLegacyCodePageIsRefused(t *testing.T) {
	for _, part := range []string{"info.yaml", "info.md"} {
		files := sources{rootName: "openapi: 3.0.3\ninfo: {$ref: " + part + "}", part: "version: '1'\ntitle: Caf\xe9"}
		if got := problemsOf(files.build(document.YAML)); !strings.HasPrefix(got, part+":2: the file is not UTF-8") {
			t.Errorf("got %q", got)
		}
	}
}

func TestScalarsKeepTheirMeaningInJSON(t *testing.T) {
	files := sources{rootName: "version: 1.10\nx-a: [0x1F, .5, +1, True, ~, 1e3, 2020-01-01, 12345678901234567890123]\n" +
		"x-b: {type: string, enum: [007, True, 1.0]}\nx-c: {200: a, null: b}"}
	got := strings.Join(strings.Fields(files.mustBuild(t, document.JSON).Document.Text), "")
	want := `{"version":1.10,"x-a":[31,0.5,1,true,null,1e3,"2020-01-01",12345678901234567890123],` +
		`"x-b":{"type":"string","enum":["007","True",1.0]},"x-c":{"200":"a","null":"b"}}`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestQuotedTextStaysTextInYAML11(t *testing.T) {
	const quoted = `['NO', 'on', 'y', '1:30', '1_000', '0b1', '2001-1-1', '=']`
	for name, text := range map[string]string{"api.yaml": "x-a: " + quoted, "api.json": `{"x-a": ` + strings.ReplaceAll(quoted, "'", `"`) + "}"} {
		doc := bundle.Build(document.Parse(name, []byte(text)), nil, bundle.Options{}).Document
		if strings.Count(doc.Text, "'") != strings.Count(quoted, "'") {
			t.Errorf("%s became\n%s", name, doc.Text)
		}
	}
}

func TestMarker(t *testing.T) {
	const source = "api/my é 😀.yaml"
	for _, format := range formats {
		text := bundle.Marked(cases(t)["split"].mustBuild(t, format).Document, source, []bundle.HiddenArgument{{Name: source}})
		for edited, isUnedited := range map[string]bool{
			text:                                   true,
			strings.ReplaceAll(text, "\n", "\r\n"): true,
			strings.Replace(text, "Orders", "Other", 1):            false,
			strings.Replace(text, "x-xmcplint-bundle", "x-old", 1): false,
		} {
			doc := document.Parse("bundle", []byte(edited))
			if name, got := bundle.SourceOf(doc); got != isUnedited || got && name != source {
				t.Errorf("got %q, %v for\n%s", name, got, edited)
			}
			if hidden := bundle.HiddenIn(doc); isUnedited && (len(hidden) != 1 || hidden[0].Name != source) {
				t.Errorf("got the hidden arguments %v for\n%s", hidden, edited)
			}
			if model := nswag.Load(doc); len(model.Faults)+len(model.VersionFaults) > 0 {
				t.Errorf("NSwag rejects\n%s", edited)
			}
		}
	}
}

func TestParts(t *testing.T) {
	const head = "openapi: 3.0.3\n"
	files := sources{
		rootName: head + `
paths:
  /a: {$ref: 'taken.yaml#/paths/~1a'}
  /b: {get: {$ref: 'half.yaml#/paths/~1b/get'}, put: {$ref: missing.yaml}}
x-data: {$ref: 'https://example.com/remote.yaml'}
components: {schemas: {A: {$ref: 'shared.yaml#/components/schemas/A', example: {$ref: data.yaml}}}}`,
		"taken.yaml":  head + "paths: {/a: {get: {}}}",
		"half.yaml":   head + "paths: {/b: {get: {}, post: {}}}",
		"shared.yaml": head + "paths: {}\ncomponents: {schemas: {A: {items: {$ref: deep.json}}}}",
		"deep.json":   "{",
		"data.yaml":   "{}",
	}
	want := []bundle.Part{
		{Name: "taken.yaml", Targets: []string{"#/paths/~1a"}},
		{Name: "half.yaml", Standalone: true, Targets: []string{"#/paths/~1b/get"}},
		{Name: "shared.yaml", Targets: []string{"#/components/schemas/A"}},
		{Name: "deep.json"},
	}
	got := bundle.Parts(files.root(), files.read)
	for i := range got {
		got[i].Root = grammar.Place{}
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
