package document

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"xmcplint/mapper/mappertest"
)

type syntaxCase struct {
	text, message string
	line          int
}

func checkSyntaxErrors(t *testing.T, name string, cause Cause, cases []syntaxCase) {
	t.Helper()
	for _, c := range cases {
		for _, text := range []string{c.text, strings.ReplaceAll(c.text, "\n", "\r\n")} {
			err := Parse(name, []byte(text)).Err
			if err == nil || err.Cause != cause || !strings.Contains(err.Message, c.message) || err.At.Position().Line != c.line {
				t.Errorf("%.50q: got %v, want %q on line %d", text, err, c.message, c.line)
			}
		}
	}
}

func TestYAMLIndentationMistakes(t *testing.T) {
	checkSyntaxErrors(t, "a.yaml", Malformed, []syntaxCase{
		{"a:\n\tb: 1\n", "indented with a tab", 2},
		{"a:\n  b: 1\n\tc: 2\n", "indented with a tab", 3},
		{"a: 1\n  b: 2\n", `the indentation of the key "b" doesn't fit`, 2},
		{"a: 'x'\n\n  b: 2\n", `the indentation of the key "b" doesn't fit`, 3},
		{"a:\n  - b: 1\n     c: 2\n", `the indentation of the key "c" doesn't fit`, 3},
		{"a:\n  b: 1\n c: 2\n", `the indentation of the key "c" doesn't fit`, 3},
		{"  a: 1\nb: 2\n", `the indentation of the key "b" doesn't fit`, 2},
		{"a:\n  - b: 1\n  c: 2\n", `the indentation of the key "c" doesn't fit`, 3},
		{"a:\n  b: 1\n  - c\n", `the indentation of the list item doesn't fit`, 3},
		{"a: some\n  text\n  b: 1\n", `the indentation of the key "b" doesn't fit`, 3},
	})
}

func TestYAMLPunctuationMistakes(t *testing.T) {
	checkSyntaxErrors(t, "a.yaml", Malformed, []syntaxCase{
		{"a: 1\nb: Note: this\n", `the value of "b" contains a colon and a space`, 2},
		{"a: Some text,\n  and a note: this\n", "unquoted text continues on this line", 2},
		{"a: 1\nb\nc: 2\n", `"b" is where a key belongs, but no colon follows it`, 2},
		{"a:\n  post\n    c: 2\n", `"post" is where a key belongs`, 2},
		{"a:\n  type string\n  c: 2\n", `"type" is where a key belongs`, 2},
		{"a:\n  - name id\n    in: path\n", `"name" is where a key belongs`, 2},
		{"a: 1\nb:true\nc: 3\n", `the colon after "b" has no space`, 2},
		{"a:\n  b:true\n  c: 3\n", `the colon after "b" has no space`, 2},
		{"a: 1\nb\uff1a true\nc: 3\n", "full-width colon (U+FF1A)", 2},
		{"a:\n  b\uff1atrue\n  c: 3\n", "full-width colon (U+FF1A)", 2},
		{"a: 1\nb \uff1a\n  c: 3\n", "full-width colon (U+FF1A)", 2},
		{"a:\n- b\n-c\nd: 1\n", "the - of this list item has no space", 3},
		{"a: 1\nb:\u00a02\nc: 3\n", "no-break space", 2},
		{"a: 'it's'\n", "text follows the closing quote", 1},
		{"a: \"x\",\nb: 1\n", "text follows the closing quote", 1},
		{"a: [Beta] Lists crates\n", "text follows the closing bracket", 1},
		{"a: \"x\nb: 1\n", "this quote is never closed", 1},
		{"a: \"x\nb: 1\nc: \"y\"\n", "this quote is not closed, so the text continues to line 3", 1},
		{"a: [b, c\nd: 1\n", `the "[" before it is not closed`, 2},
		{"a: [b,, c]\n", "a value is missing", 1},
		{"a: - b\n", `"- " follows a key`, 1},
		{"a: @me\n", "can't start with @", 1},
		{"a: *bold*\n", "starts with *", 1},
		{"a: *table\n", "no anchor above has this name", 1},
		{"a: > 5\n", "text follows a | or >", 1},
		{"a: 1\nb: \"\\d+\"\n", "a backslash starts an escape", 2},
		{"a: \"C:\\users\"\n", "a backslash starts an escape", 1},
		{"a: &a\n  - *a\n", "its own anchor", 2},
	})
}

func TestJSONMistakes(t *testing.T) {
	checkSyntaxErrors(t, "a.json", Malformed, []syntaxCase{
		{"{\n\"a\": 1\n\"b\": 2}", "a comma is missing", 3},
		{"{\"a\"\n1}", `"a" is where a key belongs, but no colon follows it`, 2},
		{"{\n\"a\"\uff1a1}", "full-width colon (U+FF1A)", 2},
		{"{\"a\": ,\n\"b\": 2}", `the key "a" has no value`, 1},
		{"{\"a\": [1\n}", "a list is still open", 2},
		{"[{\"a\": 1\n]", "an object is still open", 2},
		{"[\n\"a\": 1]", `a list can't contain "key": value`, 2},
		{"{\"a\": 1,,\n\"b\": 2}", `an extra ","`, 1},
		{"{\"a\": \"say \"hi\"\"}", "text follows the end of a value", 1},
		{"{\"a\": \"x\n,\"b\": 2}", "string is not closed", 1},
		{"{\"a\": \"\\d\"}", "no valid escape", 1},
		{"{\"a\": 1,\n{}}", "a key in double quotes is missing", 2},
		{"{\"a\": 1,\nx-b: 2}", `the key "x-b" has no quotes`, 2},
		{"{\n/a/{b}: {}}", `the key "/a/{b}" has no quotes`, 2},
		{"{\"a\":\nTrue}", "not a JSON value", 2},
		{"{\"a\": [1,\n2", "ends too early", 2},
		{"{}\n}", "follows the end", 2},
		{"openapi: 3.0.3\n", "doesn't start with a {", 1},
	})
}

func TestAMissingBracketIsFoundByIndentation(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"a\": {\n    \"b\": 1,\n  \"c\": 2,\n  \"d\": 3\n}": "on line 4",
		"{\n  \"a\": 1,\n    \"b\": 1\n  },\n  \"c\": 2\n}":        "on line 4",
		"{\n\"a\": {\n\"b\": 1\n}":                                 "string and bracket",
	} {
		if err := Parse("a.json", []byte(text)).Err; err == nil || !strings.HasSuffix(err.Help, want) {
			t.Errorf("%q: got %+v, want help that ends in %q", text, err, want)
		}
	}
}

func TestFilesThatAreNotDocuments(t *testing.T) {
	checkSyntaxErrors(t, "a.yaml", Empty, []syntaxCase{{"", "empty", 1}, {"# only a comment\n", "empty", 1}})
	for _, name := range []string{"a.yaml", "a.json"} {
		checkSyntaxErrors(t, name, Malformed, []syntaxCase{
			{"{\n<<<<<<< HEAD\n\"b\": 1\n=======\n", "merge conflict", 2},
			{"```json\n{}\n```", "code fence", 1},
			{"a\x00:\x00", "UTF-16", 1},
			{strings.Repeat("[", 500_000), "levels deep", 1},
		})
	}
}

func TestTextThatNSwagMayRead(t *testing.T) {
	checkSyntaxErrors(t, "a.yaml", Dialect, []syntaxCase{
		{"a:\n  \"\\ud83d\\ude00\"\n", "surrogates", 2},
	})
	checkSyntaxErrors(t, "a.json", Dialect, []syntaxCase{
		{"{\n'a': 1}", "single quotes", 2},
		{"{\na: 1}", "no quotes", 2},
		{"{\"a\":\n0xFF}", "JavaScript", 2},
		{"{\"a\": \"x\ty\"}", "tab", 1},
	})
}

func TestControlCharactersAreReadAsText(t *testing.T) {
	doc := Parse("a.yaml", []byte("# \x1b\n{a\x01: \"\u0092\uffff\", b: \x7fc}\n"))
	if doc.Err != nil || doc.Root.Get("a\x01").Text != "\u0092\uffff" {
		t.Fatalf("got %v", doc.Err)
	}
	if span := doc.Span(doc.Root.Get("b")); doc.Text[span.Start:span.End] != "\x7fc" {
		t.Errorf("b is at %v", span.Position())
	}
}

func TestAnyErrorHasAPlaceAndHelp(t *testing.T) {
	pieces := strings.Split("a|b c|1|: |:|- |-|\n|\n|\r|\n  |\n |\t|\"|'|[|]|{|}|,|#|\\|&x |*x|? |>|\u00a0|\u2028|é|\x1b|---", "|")
	mappertest.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 14).Draw(t, "pieces"), "")
		for _, name := range []string{"a.yaml", "a.json"} {
			if err := Parse(name, []byte(text)).Err; err != nil && (err.Help == "" || err.Key() == "" || err.At.Start < 0) {
				t.Fatalf("%s %q: got %+v", name, text, err)
			}
		}
	})
}
