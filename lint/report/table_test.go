package report

import (
	"bufio"
	"strings"
	"testing"
)

func TestATableFitsTheTerminal(t *testing.T) {
	const path, name = "GET /households/shopping/items/{id}", "meals_get_households_shopping_items"
	for limit, wantLines := range map[int]int{0: 2, 200: 2, 100: 2, 60: 4} {
		var text strings.Builder
		w := bufio.NewWriter(&text)
		table{{"OPERATION", "TOOL", "SUMMARY"}, {path, name, strings.Repeat("word ", 12)}}.writeWithin(w, false, limit)
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(strings.TrimSpace(text.String()), "\n")
		if len(lines) < wantLines || limit != 60 && len(lines) > wantLines || !strings.Contains(text.String(), path) || !strings.Contains(text.String(), name) {
			t.Errorf("%d: got\n%s", limit, text.String())
		}
		for _, line := range lines {
			if limit > 0 && width(line) > limit {
				t.Errorf("%d: %q is too wide", limit, line)
			}
		}
	}
}
