package edit_test

import (
	"strings"
	"testing"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
)

func TestEditsLeaveTheRestAsItIs(t *testing.T) {
	type node = *document.Node
	type change func(doc *document.Document, m node) *edit.Change
	var (
		insert change = func(d *document.Document, m node) *edit.Change {
			return edit.Add(d, m, "a", edit.Field{Key: "n", Value: edit.String("x")})
		}
		remove change = func(d *document.Document, m node) *edit.Change { return edit.Remove(d, m, m.Member("a")) }
		extend change = func(d *document.Document, m node) *edit.Change {
			return edit.AddItems(d, m.Get("a"), edit.String("no"))
		}
		set    change = func(d *document.Document, m node) *edit.Change { return edit.Set(d, m.Member("a"), edit.Bool(true)) }
		rename change = func(d *document.Document, m node) *edit.Change { return edit.Retext(d, m.Member("a").Key, "z") }
		lift   change = func(d *document.Document, m node) *edit.Change { return edit.Move(d, m, m.Member("a"), d.Root) }
	)
	for _, c := range []struct {
		change     change
		text, want string
	}{
		{insert, "m:\r\n  a: 1 # c\r\n  b: 2", "m:\r\n  a: 1 # c\r\n  \"n\": x\r\n  b: 2"},
		{insert, "m:\n  a: |\n    t\n", "m:\n  a: |\n    t\n  \"n\": x\n"},
		{insert, "m: {a: 1, b: 2}", `m: {a: 1, "n": x, b: 2}`},
		{insert, "m:\r  a: 1", "m:\r  a: 1\r  \"n\": x"},
		{insert, "m: {}", `m: {"n": x}`},
		{insert, "{\"m\": {\n\t\"a\": 1\n}}", "{\"m\": {\n\t\"a\": 1,\n\t\"n\": \"x\"\n}}"},
		{remove, "m:\n  a: 1\n  b: 2\n", "m:\n  b: 2\n"},
		{remove, "m:\n  b: 2\n  a: 1 # c\n", "m:\n  b: 2\n  # c\n"},
		{remove, "m:\n  a: 1\n", "m:\n  {}\n"},
		{remove, "m: {a: 1, b: 2}", "m: {b: 2}"},
		{remove, "{\"m\": {\n \"b\": 2,\n \"a\": 1\n}}", "{\"m\": {\n \"b\": 2\n}}"},
		{extend, "m:\n  a:\n  - b # c\n", "m:\n  a:\n  - b # c\n  - \"no\"\n"},
		{extend, "m: {a: [b]}", `m: {a: [b, "no"]}`},
		{set, "m:\n  a: # c\n", "m:\n  a: true # c\n"},
		{set, "k: &k 1\nm: {a: *k}", "k: &k 1\nm: {a: true}"},
		{rename, "m: {'a': 1}", "m: {'z': 1}"},
		{lift, "m:\n  a: # c\n    k: 1\n  b: 2\n", "a: # c\n  k: 1\nm:\n  b: 2\n"},
		{remove, "m:\n  d: |\n    t\n  a: 1\n    # c\n  b: 2\n", "m:\n  d: |\n    t\n  # c\n  b: 2\n"},
		{remove, "m:\n  d: |+\n    t\n  a: 1\n\n  b: 2\n", "m:\n  d: |+\n    t\n  b: 2\n"},
		{remove, "m:\n  a: # c\n    1\n  b: 2\n", "m:\n  # c\n  b: 2\n"},
		{remove, "m:\n  a:\n  - k: '#' # c\n  b: 2\n", "m:\n  # c\n  b: 2\n"},
		{lift, "m:\n  a: |+\n    t\n\n  b: 2\n", "a: |+\n  t\n\nm:\n  b: 2\n"},
		{set, "m: {a: &k ''}\nk: *k", "m: {a: &k ''}\nk: *k"},
		{insert, "m: &k {a: 1}\nk: *k", "m: &k {a: 1}\nk: *k"},
		{remove, "m: {a: [&k 1], b: *k}", "m: {a: [&k 1], b: *k}"},
		{remove, "m: {a: 1, a: 2}", "m: {a: 1, a: 2}"},
		{rename, "m: {a: 1, z: 2}", "m: {a: 1, z: 2}"},
		{lift, "m: {b: 2, a: {k: [1]}}\n", "a: {k: [1]}\nm: {b: 2}\n"},
	} {
		doc := document.Parse("a.yaml", []byte(c.text))
		if got := applied(t, doc, c.change(doc, doc.Root.Get("m"))); got != c.want {
			t.Errorf("%q\ngot  %q\nwant %q", c.text, got, c.want)
		}
	}
}

type failer interface{ Fatalf(string, ...any) }

// applied returns the verified result of a change, or the old text where it was declined.
func applied(t failer, doc *document.Document, change *edit.Change) string {
	if change == nil {
		return doc.Text
	}
	text := document.Apply(doc.Text, change.Edits)
	if err := edit.Verify(doc, []*edit.Change{change}, document.Parse(doc.Name, []byte(text))); err != nil {
		t.Fatalf("%v\n%s\n=====\n%s\n=====\n%q\n%q", err, doc.Text, text, doc.Text, text)
	}
	return text
}

func TestVerifyRefusesAnyOtherDifference(t *testing.T) {
	const start = "a: 1 # c\nd: |\n  # t\nl: &l [1, 2]\nk: *l\n"
	doc := document.Parse("a.yaml", []byte(start))
	change := edit.Set(doc, doc.Root.Member("a"), edit.Number("2"))
	right := applied(t, doc, change)
	for old, other := range map[string]string{
		"a: 2": "a: '2'", " # c": "", "# t": "# t\n  # c", "[1, 2]": "[2, 1]", "*l": "[1]", "k:": "z: 1\nk:", "d: |": "d: |-",
	} {
		wrong := document.Parse("a.yaml", []byte(strings.Replace(right, old, other, 1)))
		if edit.Verify(doc, []*edit.Change{change}, wrong) == nil {
			t.Errorf("accepted\n%s", wrong.Text)
		}
	}
}
