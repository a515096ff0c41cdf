package document

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestSavedFormsReadAlike(t *testing.T) {
	const want = `{"a":"é😀","b":[1,true,null]}`
	yaml, json := "a: é😀\nb: [1, true, ~]\n", "{\n\"a\": \"\\u00e9\\ud83d\\ude00\",\n\"b\": [1.0, true, null]\n}"
	utf16 := func(order unicode.Endianness, text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	for name, content := range map[string]string{
		"plain.yaml": yaml, "plain.json": json, "json-in.yaml": json, "no-extension": json,
		"bom.yaml": "\uFEFF" + yaml, "bom.json": "\uFEFF" + json,
		"crlf.yaml": strings.ReplaceAll(yaml, "\n", "\r\n"), "cr.yaml": strings.ReplaceAll(yaml, "\n", "\r"),
		"le.yaml": utf16(unicode.LittleEndian, yaml), "be.json": utf16(unicode.BigEndian, json),
		"directive.yaml": "# c\n%YAML 1.2\n---\n" + yaml + "...\n",
		"comments.json":  "// c\n{\"a\": \"é😀\", /* \"b\": 2 */ \"b\": [1, true, null,],} // c",
	} {
		if doc := Parse(name, []byte(content)); doc.Err != nil {
			t.Errorf("%s: %v", name, doc.Err)
		} else if got := doc.Root.JSON(); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestSpansAndPositions(t *testing.T) {
	long := strings.Repeat("é", 3000)
	for _, c := range []struct {
		name, text, span string
		want             Position
	}{
		{"a.yaml", "在庫: 1\r\nk: 'it''s'\r\n", "'it''s'", Position{2, 4}},
		{"a.yaml", "{😀: 1, k: \"a\\\"b\"}", `"a\"b"`, Position{1, 11}},
		{"a.yaml", "k: &anchor !!str value\n", "value", Position{1, 18}},
		{"a.yaml", "a: \"x\u2028y\"\nk: v\n", "v", Position{2, 4}},
		{"a.json", "{/* é */\n\"k\": -1.5e3}", "-1.5e3", Position{2, 6}},
		{"a.json", `{"` + long + `":1,"k":true}`, "true", Position{1, 3011}},
	} {
		doc := Parse(c.name, []byte(c.text))
		span := doc.Span(doc.Root.Get("k"))
		if got := doc.Text[span.Start:span.End]; got != c.span || span.Position() != c.want {
			t.Errorf("%.40q: got %q at %v, want %q at %v", c.text, got, span.Position(), c.span, c.want)
		}
		if got := doc.PathTo(span.Start).Pointer(); got != "#/k" {
			t.Errorf("%.40q: the path is %s", c.text, got)
		}
	}
}

func TestPathToSkipsAliases(t *testing.T) {
	doc := Parse("a.yaml", []byte("a: &a {}\nb: [*a, {c: &c {d: here}}, *a, *c, *a, {e: there}, *a]\n"))
	for word, want := range map[string]string{"here": "#/b/1/c/d", "there": "#/b/5/e"} {
		if got := doc.PathTo(strings.Index(doc.Text, word)).Pointer(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestPathToFindsEveryItemBetweenAliases(t *testing.T) {
	const length = 6
	for aliases := range 1 << length {
		for _, layout := range []struct{ start, separator, end string }{{"[", ", ", "]"}, {"\n- ", "\n- ", "\n"}} {
			items := make([]string, length)
			for i := range items {
				items[i] = fmt.Sprintf("{k: item%d}", i)
				if aliases>>i&1 == 1 {
					items[i] = "*a"
				}
			}
			doc := Parse("a.yaml", []byte("a: &a {k: v}\nb: "+layout.start+strings.Join(items, layout.separator)+layout.end))
			for i := range items {
				offset := strings.Index(doc.Text, fmt.Sprint("item", i))
				if got := doc.PathTo(offset).Pointer(); offset >= 0 && got != fmt.Sprintf("#/b/%d/k", i) {
					t.Errorf("item %d is at %s in\n%s", i, got, doc.Text)
				}
			}
		}
	}
}

func TestLastOfEqualKeysWinsInThePlaceOfTheFirst(t *testing.T) {
	for _, others := range []int{0, 2 * smallMap} {
		var filler strings.Builder
		for i := range others {
			fmt.Fprintf(&filler, `"k%d":0,`, i)
		}
		for name, comment := range map[string]string{"a.json": "", "a.yaml": "# so that it is not JSON"} {
			doc := Parse(name, []byte(`{"a":1,`+filler.String()+`"a":2,"b":0,"a":3} `+comment))
			if got, want := doc.Root.JSON(), `{"a":3,`+filler.String()+`"b":0}`; got != want || len(doc.Duplicates) != 2 {
				t.Errorf("%s: got %s with %d duplicates", name, got, len(doc.Duplicates))
			}
		}
	}
}

func TestBytesThatAreNotUnicodeAreMarked(t *testing.T) {
	doc := Parse("a.yaml", []byte("a: caf\xe9\n"))
	if doc.NotUnicode != len("a: caf") || doc.Root.Get("a").Text != "caf\uFFFD" {
		t.Errorf("got %q, marked at %d", doc.Text, doc.NotUnicode)
	}
}

func TestScalarsFollowYAML12(t *testing.T) {
	doc := Parse("a.yaml", []byte("[yes, 2024-01-02, 1_000, .inf, 0x1F, 0o17, 010, +1, .5, 1., 1e3, -0.0, 123456789012345678901234567890, True]"))
	const want = `["yes","2024-01-02","1_000",".inf",31,15,10,1,0.5,1,1000,0,123456789012345678901234567890,true]`
	if got := doc.Root.JSON(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestFollow(t *testing.T) {
	doc := Parse("a.yaml", []byte(`{"/a {b}": [x, {"~": found}]}`))
	var index Index
	if got := index.Follow(doc.Root, "#/~1a%20%7Bb%7D/1/~0").Scalar(); got != "found" {
		t.Errorf("got %q", got)
	}
	for _, nowhere := range []string{"#/a", "#/~1a {b}/2", "#/~1a {b}/-1", "other.yaml#/~1a {b}", "#"} {
		if index.Follow(doc.Root, nowhere) != nil {
			t.Errorf("%s leads somewhere", nowhere)
		}
	}
}
