package document

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"xmcplint/mapper/mappertest"
)

// rebuilt returns the tree without its places.
func rebuilt(n *Node) Node {
	children := make([]Node, len(n.children()))
	for i := range children {
		if n.IsContainer() {
			children[i] = rebuilt(&n.children()[i])
		}
	}
	fresh := Node{Kind: n.Kind, Text: n.Text, Style: n.Style}
	if n.IsContainer() {
		fresh.below = &children
	}
	return fresh
}

func comparePrinted(t interface{ Fatalf(string, ...any) }, root Node, format Format) {
	want, copied := root.JSON(), rebuilt(&root)
	printed := Print("a", &copied, format)
	parsed := ParseSource(SourceOf("a", printed.Text), format)
	if parsed.Err != nil {
		t.Fatalf("%v\n%s", parsed.Err, printed.Text)
	}
	if describe(printed) != describe(parsed) || len(parsed.Duplicates) == 0 && parsed.Root.JSON() != want {
		t.Fatalf("%q\nprinted:\n%s\nparsed:\n%s", printed.Text, describe(printed), describe(parsed))
	}
}

// comparePrintedText puts a string wherever one can be.
func comparePrintedText(t interface{ Fatalf(string, ...any) }, text string, style Style) {
	s, end := Node{Kind: String, Text: text, Style: style}, Node{Kind: String, Text: "end"}
	block := NewList(s, NewList(s, s), NewMap(s, s), NewMap(), NewList())
	block.Style = Plain
	for _, format := range []Format{YAML, JSON} {
		comparePrinted(t, NewMap(s, block, end, NewMap(end, s)), format)
	}
}

var trickyTexts = []string{
	"", " ", "a", "\n", "\r", "\t", ":", "#", "-", "?", ",", "[", "}", "'", `"`, `\`, "|", "&", "*", "!", "%", "---", "...", "<<",
	"~", "null", "True", "1", "0x1F", "0o7", "1_0", ".", "e3", "+", ".inf", "2020-01-01", "é", "📦", "\u0085", "\u00a0", "\u2028",
	"\ufeff", "\x00", "\x7f", strings.Repeat("long", 260),
}

func TestPrintedTextParsesToTheSameTree(t *testing.T) {
	for style := range Flow {
		for _, first := range trickyTexts {
			for _, second := range trickyTexts {
				comparePrintedText(t, first+second, style)
			}
		}
	}
	mappertest.Check(t, func(t *rapid.T) {
		comparePrintedText(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(trickyTexts), 3, 6).Draw(t, "text"), ""), Plain)
		form := mappertest.Draw(t).Forms()[3]
		comparePrinted(t, *Parse(form.Name, form.Content).Root, rapid.SampledFrom([]Format{YAML, JSON}).Draw(t, "format"))
	})
}

func FuzzPrint(f *testing.F) {
	for i, text := range trickyTexts {
		f.Add("a\n"+text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, style uint8) {
		if utf8.ValidString(text) {
			comparePrintedText(t, text, Style(style)%Flow)
		}
	})
}

// compareEdited reports whether only a part of the text was parsed.
func compareEdited(t interface{ Fatalf(string, ...any) }, text string, edits []Edit) bool {
	source := SourceOf("a.yaml", Apply(text, edits))
	inPart := Parse("a.yaml", []byte(text)).rereadTouched(source, SortedEdits(edits))
	if inPart == nil {
		return false
	}
	whole := ParseSource(source, YAML)
	if whole.Err != nil {
		t.Fatalf("the pieces parse, and the whole doesn't: %v\n%q\n%v", whole.Err, text, edits)
	}
	if describe(whole) != describe(inPart) {
		t.Fatalf("%q\n%v\nwhole:\n%s\nin part:\n%s", text, edits, describe(whole), describe(inPart))
	}
	return true
}

func TestAnEditedDocumentReadsAsItsText(t *testing.T) {
	readInPart := 0
	mappertest.Check(t, func(t *rapid.T) {
		text := string(mappertest.Draw(t).Forms()[0].Content)
		for range 20 {
			places := slices.Sorted(slices.Values(rapid.SliceOfN(rapid.IntRange(0, len(text)), 1, 2).Draw(t, "places")))
			var edits []Edit
			for _, at := range places {
				at = lineAfter(text, at, len(text))
				indent := strings.Repeat("  ", rapid.IntRange(0, 5).Draw(t, "indent"))
				edits = append(edits, Edit{at, at, indent + rapid.SampledFrom(trickyLines).Draw(t, "line") + "\n"})
			}
			if last := &edits[len(edits)-1]; rapid.Bool().Draw(t, "replaces") {
				last.End = lineAfter(text, last.Start, len(text))
			}
			if compareEdited(t, text, edits) {
				readInPart++
			}
		}
	})
	if !testing.Short() && readInPart < 200 {
		t.Errorf("only %d documents were read in part", readInPart)
	}
}

func TestARevisedDocumentReadsAsItsText(t *testing.T) {
	mappertest.Check(t, func(t *rapid.T) {
		doc := Parse("a", mappertest.Draw(t).Forms()[0].Content)
		for range 10 {
			start := rapid.IntRange(0, len(doc.Text)).Draw(t, "start")
			end := min(start+rapid.IntRange(0, 3).Draw(t, "deleted"), len(doc.Text))
			typed := rapid.SampledFrom([]string{"", "a", " ", "\n", "\r\n", ":", "#", "- ", "'", "\t", "é", "\x01"}).Draw(t, "typed")
			content := []byte(doc.Text[:start] + typed + doc.Text[end:])
			revised, whole := doc.Revised(NewSource("a", content)), Parse("a", content)
			if (revised.Err == nil) != (whole.Err == nil) || whole.Err == nil && describe(revised) != describe(whole) {
				t.Fatalf("%q became %q", doc.Text, content)
			}
			if revised.Err == nil {
				doc = revised
			}
		}
	})
}

func FuzzEdited(f *testing.F) {
	for i, line := range trickyLines {
		f.Add("a:\n  b: |+\n    x\n\n  c:\n    d: [1]\n    e: 'x\n      y'\nf:\n- g: 1\nh:\n", uint8(2*i), uint8(i%3), line+"\n", uint8(i), "")
	}
	f.Fuzz(func(t *testing.T, text string, start, length uint8, first string, gap uint8, second string) {
		end := int(start) + int(length)
		if next := end + int(gap); next <= len(text) && utf8.ValidString(text) && !strings.HasPrefix(text, "\ufeff") {
			compareEdited(t, text, []Edit{{int(start), end, first}, {next, next, second}})
		}
	})
}
