package bundle_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"xmcplint/lint/bundle"
	"xmcplint/mapper/document"
	"xmcplint/mapper/mappertest"
)

// FuzzBuild gives the root and one part, which every other name leads to.
func FuzzBuild(f *testing.F) {
	for _, files := range cases(f) {
		for _, part := range files {
			f.Add(files[rootName], part)
		}
	}
	f.Fuzz(func(t *testing.T, root, part string) {
		files := sources{rootName: root, "part.yaml": part}
		expectSoundBundle(t, files, func(name string) (*document.Document, error) {
			if name != rootName {
				name = "part.yaml"
			}
			return files.read(name)
		})
	})
}

// A value of the wrong kind, in any place, is what a fuzzer that changes bytes rarely finds.
func TestValuesOfTheWrongKind(t *testing.T) {
	values := []string{"null", `"body"`, "[]", "[null]", "{}",
		`{"$ref": "#"}`, `{"$ref": "#/paths"}`, `{"$ref": 1}`, `{"in": "formData"}`}
	all := cases(t)
	mappertest.Check(t, func(t *rapid.T) {
		files := maps.Clone(all[rapid.SampledFrom([]string{"swagger", "split", "names", "index_files"}).Draw(t, "case")])
		for range 3 {
			doc := document.Parse(rootName, []byte(files.root().Root.JSON()))
			var starts []int
			document.Walk(doc.Root, func(path document.Path) bool {
				starts = append(starts, path.Last().Value.Offset())
				return true
			})
			start := starts[rapid.Uint64().Draw(t, "place")%uint64(len(starts))]
			end := start + len(doc.PathTo(start).Last().Value.JSON())
			files[rootName] = doc.Text[:start] + rapid.SampledFrom(values).Draw(t, "value") + doc.Text[end:]
			expectSoundBundle(t, files, files.read)
		}
	})
}

type failer interface {
	Fatalf(format string, args ...any)
}

// expectSoundBundle checks what must hold for any input.
func expectSoundBundle(t failer, files sources, read bundle.Reader) {
	b, asJSON := bundle.Build(files.root(), read, files.options(document.YAML)), bundle.Build(files.root(), read, files.options(document.JSON))
	if problems := problemsOf(b) + problemsOf(asJSON); problems != "" {
		if strings.Contains(problems, "can't be written") {
			t.Fatalf("%s", problems)
		}
		return
	}
	doc := b.Document
	if again := bundle.Build(files.root(), read, files.options(document.YAML)).Document; again.Text != doc.Text {
		t.Fatalf("two runs differ:\n%s\n%s", doc.Text, again.Text)
	}
	expectSameText(t, doc.Root, asJSON.Document.Root)
	if _, isUnedited := bundle.SourceOf(document.Parse(rootName, []byte(bundle.Marked(doc, rootName, nil)))); !isUnedited {
		t.Fatalf("the marker is not recognised in\n%s", doc.Text)
	}
	origin := b.Origin(doc)
	for offset := 0; offset < len(doc.Text); offset += 1 + len(doc.Text)/50 {
		at := origin(doc.Range(offset, offset+3))
		if files[at.Source.Name] == "" || at.Start > at.End || at.End > len(at.Source.Text) {
			t.Fatalf("offset %d leads to %s %d-%d", offset, at.Source.Name, at.Start, at.End)
		}
	}
}

// expectSameText compares the shape and all strings. JSON spells some numbers and booleans differently.
func expectSameText(t failer, inYAML, inJSON *document.Node) {
	isSameText := inJSON.Kind == document.String && inYAML.Text == inJSON.Text
	if inYAML.Len() != inJSON.Len() || inYAML.Kind == document.String && !isSameText {
		t.Fatalf("YAML has %s where JSON has %s", inYAML.JSON(), inJSON.JSON())
	}
	for key, value := range inYAML.Members() {
		if inJSON.Get(key.Text) == nil {
			t.Fatalf("JSON lacks %q", key.Text)
		}
		expectSameText(t, value, inJSON.Get(key.Text))
	}
	for i := 0; inYAML.Item(i) != nil; i++ {
		expectSameText(t, inYAML.Item(i), inJSON.Item(i))
	}
}

func TestAnyTextSurvivesYAML(t *testing.T) {
	pieces := []string{" ", "\n", "\t", "\r", "a", "#", ": ", "- ", "'", `"`, "null", "1", "0x",
		"é", "😀", "\u0085", "\u2028", "\ufeff", "---", "<<", "\x00", ","}
	mappertest.Check(t, func(t *rapid.T) {
		members := ""
		for range 10 {
			text := document.AppendQuoted(nil, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5).Draw(t, "text"), ""))
			members += `{` + string(text) + `: [` + string(text) + `]}, `
		}
		source := document.Parse("api.json", []byte(`{"x-a": [`+members+`0]}`))
		b := bundle.Build(source, nil, bundle.Options{Format: document.YAML})
		if b.Document == nil {
			t.Fatal(problemsOf(b))
		}
		if b.Document.Root.JSON() != source.Root.JSON() {
			t.Fatalf("got\n%s\nwant\n%s", b.Document.Root.JSON(), source.Root.JSON())
		}
	})
}

func TestLargeMapsSurviveYAML(t *testing.T) {
	wide := func(value string) string {
		var members []string
		for i := range 40 {
			members = append(members, fmt.Sprintf(`"k%d": %s`, i, value))
		}
		return "{" + strings.Join(members, ",") + "}"
	}
	large := wide(`{"a": "` + strings.Repeat(`text\n`, 200) + `\n"}`)
	for _, key := range []string{"plain", "200", "<<", "", `two\nlines`, strings.Repeat("long", 40)} {
		text := fmt.Sprintf(`{"x-a": {%q: {"b": %s, "c": 1, "d": %[2]s}, "e": %[2]s}, "x-f": %[2]s}`, key, large)
		source := document.Parse("api.json", []byte(strings.ReplaceAll(text, `\\n`, `\n`)))
		b := bundle.Build(source, nil, bundle.Options{Format: document.YAML})
		if b.Document == nil || b.Document.Root.JSON() != source.Root.JSON() || len(b.Document.Duplicates) > 0 {
			t.Errorf("the bundle differs with the key %q %s", key, problemsOf(b))
		}
	}
}
