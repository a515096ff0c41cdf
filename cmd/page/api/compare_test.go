package api

import (
	"slices"
	"strings"
	"testing"
)

func TestWhatBreaksTheLastCopyIsListedOnce(t *testing.T) {
	const noTool = "openapi: 3.0.3\npaths: {}\n"
	named := func(name string) string {
		return "openapi: 3.0.3\npaths: {/a: {get: {x-mcp-enabled: true, x-operation-handler: {name: H}, responses: {}, " +
			"x-mcp-name: " + name + "}}}\n"
	}
	for _, c := range []struct {
		original, copied, current string
		want                      []string
	}{
		{named("a"), "", "", []string{breakingTitle}},
		{named("a"), named("b"), named("a"), []string{sinceCopyTitle}},
		{named("a"), named("a") + "# mine", named("b"), []string{breakingTitle}},
		{named("a"), named("b"), named("c"), []string{sinceCopyTitle, breakingTitle}},
		{noTool, named("a"), named("b"), []string{sinceCopyTitle}},
		{named("a"), "paths: [", named("a"), nil},
	} {
		var linter Linter
		if _, err := linter.check(listener{textFile: textFile{"a.yaml", c.current}}); err != nil {
			t.Fatal(err)
		}
		result, err := linter.compare(compareRequest{listener{textFile: textFile{"a.yaml", c.original}}, c.copied})
		var got []string
		for _, group := range result.Groups {
			if strings.HasPrefix(group.Title, "Breaking") {
				got = append(got, group.Title)
			}
		}
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %+v, %v", c, result, err)
		}
	}
}
