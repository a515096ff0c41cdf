package document

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"xmcplint/mapper/mappertest"
)

// describe writes out all that a tree holds.
func describe(doc *Document) string {
	lines := []string{fmt.Sprint(doc.Root.offset, len(doc.Duplicates), doc.SecondDocument.Start)}
	Walk(doc.Root, func(path Path) bool {
		for _, n := range []*Node{path.Last().Key, path.Last().Value} {
			if n.IsNull() { // an absent value has no place of its own
				lines = append(lines, "null")
			} else {
				lines = append(lines, fmt.Sprintf("%d %q at %d: %d %d %d %s", len(path), n.Text, n.offset, n.Kind, n.Style, n.flags, doc.Tag(n)))
			}
		}
		return true
	})
	return strings.Join(lines, "\n")
}

// comparePieces reports whether the text was read in pieces.
func comparePieces(t interface{ Fatalf(string, ...any) }, text string, size int) bool {
	whole, cut := &Document{Source: SourceOf("", text)}, &Document{Source: SourceOf("", text)}
	if !cut.readYAMLInPieces(size) {
		return false
	}
	if whole.readYAML(); whole.Err != nil {
		t.Fatalf("the pieces parse, and the whole doesn't: %v\n%q", whole.Err, text)
	}
	if describe(whole) != describe(cut) {
		t.Fatalf("%q\nwhole:\n%s\nin pieces:\n%s", text, describe(whole), describe(cut))
	}
	return true
}

var trickyLines = []string{"", "# c", "  # c", "---", "...", "- a", "  - a", "a: |+", "  b: >", `c: "open`, `  close"`, "d: [", "  ]", "? k", ": v",
	"e: &x 1", "  f: *x", "g: &y", "  h: !!int 1", "paths:", "  /a:", "\t", "text", "  text", "&z", "%YAML 1.1"}

func TestPiecesReadAsTheWhole(t *testing.T) {
	readInPieces := 0
	mappertest.Check(t, func(t *rapid.T) {
		lines := strings.Split(string(mappertest.Draw(t).Forms()[rapid.IntRange(0, 1).Draw(t, "form")].Content), "\n")
		for _, line := range rapid.SliceOfN(rapid.SampledFrom(trickyLines), 0, 2).Draw(t, "lines") {
			lines = slices.Insert(lines, rapid.IntRange(0, len(lines)).Draw(t, "at"), line)
		}
		if comparePieces(t, strings.Join(lines, "\n"), rapid.IntRange(1, 150).Draw(t, "size")) {
			readInPieces++
		}
	})
	if !testing.Short() && readInPieces < 20 {
		t.Errorf("only %d documents were read in pieces", readInPieces)
	}
}

func FuzzPieces(f *testing.F) {
	f.Add("a:\n  b:\n    c: 1\n    d: |\n      x\n  e: [1]\nf:\n- 1\ng: 'x\n  y'\n", uint8(2))
	for _, line := range trickyLines {
		f.Add("a:\n  b: 1\n"+line+"\n  c: 2\nd: 3\n", uint8(1))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) { comparePieces(t, text, int(size)+1) })
}
