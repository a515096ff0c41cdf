package overlay

import (
	"testing"

	"github.com/theory/jsonpath/spec"
)

// The costs are read from the library's text of a filter, so this also notices when that changes.
func TestWhatMakesAFilterCostly(t *testing.T) {
	for filter, want := range map[string]cost{
		`@.name == 'a..b[*],$'`:        {},
		`match(@['a'][0], 'x') || @.b`: {},
		`@.a > 1.5 && $.info.b`:        {usesRoot: true},
		`@.a == @.b`:                   {searches: true},
		`@.tags[?@ == $.info.title]`:   {searches: true, usesRoot: true},
		`!@[1:]`:                       {searches: true},
		`count(@..*..a) > 1`:           {searches: true, descents: 2},
		`@['a', 'a'][0, 0, 0]`:         {searches: true, unions: 3},
		`$.paths.* && $..a`:            {searches: true, usesRoot: true, descents: 1, rootSearches: 2},
	} {
		query, err := newSelector().parse("$[?" + filter + "]")
		if err != nil {
			t.Fatal(err)
		}
		got := costOf(query.segments[0].Selectors()[0].(*spec.FilterSelector))
		if got.terms = 0; got != want {
			t.Errorf("%s: got %+v", filter, got)
		}
	}
}

func TestPatternsFollowRFC9485(t *testing.T) {
	for text, want := range map[string]bool{"a": true, "\u2028": true, "\n": false, "\r": false} {
		if newSelector().matches(".", text) != want {
			t.Errorf("a dot matches %q: %v", text, !want)
		}
	}
	if newSelector().matches("(", "(") {
		t.Error("an invalid pattern matches")
	}
}
