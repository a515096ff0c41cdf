package lint_test

import (
	"maps"
	"testing"

	"xmcplint/lint"
)

func TestSuccessors(t *testing.T) {
	id := func(file, slug, version string) lint.SourceID {
		return lint.SourceID{File: file, Slug: slug, Version: version}
	}
	want := map[lint.SourceID]lint.SourceID{
		id("same.yaml", "a", "v1"):     id("same.yaml", "a", "v1"),
		id("b.yaml", "b", "v1"):        id("archive/b.yaml", "b", "v1"), // although b.yaml now holds v2
		id("c.yaml", "c", "v1"):        id("c.yaml", "renamed", "v1"),
		id("north/d.yaml", "d", "v1"):  id("env/north/d.yaml", "d", "v1"),
		id("south/d.yaml", "d", "v1"):  id("env/south/d.yaml", "d", "v1"),
		id("functions/orders", "", ""): id("functions/orders", "", ""),
	}
	old := []lint.SourceID{id("copy.yaml", "a", "v1"), id("functions/gone", "", "")}
	current := []lint.SourceID{id("b.yaml", "b", "v2"), id("functions/new", "", "")}
	for was, is := range want {
		old, current = append(old, was), append(current, is)
	}
	if got := lint.Successors(old, current); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
