package loadable_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"xmcplint/mapper/document"
	"xmcplint/mapper/mappertest"
)

// tangle writes block YAML whose schemas refer to any part of each other.
type tangle struct {
	*rapid.T
	lines    []string
	pointers []string
	// holes are the lines that get a reference once all pointers are known.
	holes []int
}

func (g *tangle) add(indent int, line string) {
	g.lines = append(g.lines, strings.Repeat("  ", indent)+line)
}

func (g *tangle) schema(indent int, pointer string, depth int) {
	form := rapid.IntRange(0, min(4, 1+3*depth)).Draw(g.T, "form")
	if form == 1 {
		g.holes = append(g.holes, len(g.lines))
		g.add(indent, "$ref: ")
		return
	}
	g.pointers = append(g.pointers, pointer)
	g.add(indent, fmt.Sprintf("title: Line %d # a comment", len(g.lines)))
	switch form {
	case 2:
		g.add(indent, "items:")
		g.schema(indent+1, pointer+"/items", depth-1)
	case 3:
		g.add(indent, "allOf:")
		g.add(indent+1, "-")
		g.schema(indent+2, pointer+"/allOf/0", depth-1)
	case 4:
		g.add(indent, "properties:")
		for _, name := range []string{"id", "a/b"} {
			g.add(indent+1, name+":")
			g.schema(indent+2, pointer+"/properties/"+strings.ReplaceAll(name, "/", "~1"), depth-1)
		}
	}
}

func drawTangle(t *rapid.T) string {
	g := tangle{T: t, lines: []string{"openapi: 3.0.3", "paths:"}, pointers: []string{"#/components/schemas/Outer+Inner"}}
	for _, path := range []struct{ key, pointer string }{{"/a", "~1a"}, {"/b/{id}", "~1b~1%7Bid%7D"}} {
		for indent, line := range []string{path.key + ":", "get:", "responses:", "default:", "content:", "text/plain:", "schema:"} {
			g.add(indent+1, line)
		}
		g.schema(8, "#/paths/"+path.pointer+"/get/responses/default/content/text~1plain/schema", 3)
		g.add(3, "x-mcp-enabled: true")
	}
	g.lines = append(g.lines, "components:", "  schemas:", "    Outer+Inner: {title: Nested}", "    Crate:")
	g.schema(3, "#/components/schemas/Crate", 2)
	for _, hole := range g.holes {
		g.lines[hole] += `"` + rapid.SampledFrom(g.pointers).Draw(t, "target") + `"`
	}
	return strings.Join(g.lines, "\n") + "\n"
}

// meaning compares two documents as if every $ref were written out.
type meaning struct {
	before, after *document.Node
	index         document.Index
	assumed       map[[2]*document.Node]bool
}

func (m *meaning) isSame(a, b *document.Node) bool {
	for a.Get("$ref") != nil {
		a = m.index.Follow(m.before, a.Get("$ref").Text)
	}
	for b.Get("$ref") != nil {
		b = m.index.Follow(m.after, b.Get("$ref").Text)
	}
	if m.assumed[[2]*document.Node{a, b}] {
		return true
	}
	m.assumed[[2]*document.Node{a, b}] = true
	same := b.Is(a.Kind) && a.Text == b.Text && a.Len() == b.Len()
	for key, value := range a.Members() {
		same = same && m.isSame(value, b.Get(key.Text))
	}
	for i := 0; a.Item(i) != nil; i++ {
		same = same && m.isSame(a.Item(i), b.Item(i))
	}
	return same
}

func TestMovedTargetsKeepEverySchemasMeaning(t *testing.T) {
	mappertest.Check(t, func(t *rapid.T) {
		name, text := "a.yaml", drawTangle(t)
		if rapid.Bool().Draw(t, "json") {
			name, text = "a.json", document.Parse(name, []byte(text)).Root.JSON()
		}
		got := fixed(t, name, text)
		m := meaning{
			before: document.Parse(name, []byte(text)).Root, after: document.Parse(name, []byte(got)).Root,
			assumed: map[[2]*document.Node]bool{},
		}
		for _, part := range [][]string{{"paths"}, {"components", "schemas", "Crate"}} {
			if !loadsEverywhere(name, got) || !m.isSame(m.before.Get(part...), m.after.Get(part...)) {
				t.Fatalf("before:\n%s\nafter:\n%s", text, got)
			}
		}
		if strings.Count(got, "# a comment") != strings.Count(text, "# a comment") {
			t.Fatalf("comments have changed:\n%s\nafter:\n%s", text, got)
		}
	})
}
