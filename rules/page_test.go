package rules_test

import (
	"regexp"
	"strings"
	"testing"

	"xmcplint/rules"
)

var (
	// The section starts with words for the reader, and only then says what a flag does.
	howToFix   = regexp.MustCompile(`\n## How to fix it\n\n[A-Z]\w* `)
	markedLine = regexp.MustCompile("\n```diff\n( .*\n)*[-+]")
)

func TestEachPageSaysAndShowsHowToFixTheFinding(t *testing.T) {
	for _, rule := range rules.All() {
		if len(rules.Example(rule).Files) == 0 {
			t.Errorf("%s: it needs the file rules/examples/%[1]s.txtar", rule.ID)
			continue
		}
		page := rules.Page(rule)
		if !howToFix.MatchString(page) {
			t.Errorf("%s: its Doc needs a section \"## How to fix it\" that starts with a sentence", rule.ID)
		}
		if !markedLine.MatchString(page) {
			t.Errorf("%s: its page marks no line that differs between the examples", rule.ID)
		}
	}
}

func TestExamplesHaveTheirFilesInPairs(t *testing.T) {
	for _, rule := range rules.All() {
		files := rules.Example(rule).Files
		for i, file := range files {
			if len(files)%2 != 0 || strings.HasPrefix(file.Name, "fires/") != (i < len(files)/2) {
				t.Errorf("%s: list the files under fires/ first, and then as many under clean/", rule.ID)
				break
			}
		}
	}
}

func TestAPageMarksOnlyTheLinesThatDiffer(t *testing.T) {
	const want = "               properties:\n-                code: {type: string}\n+                newCode: {type: string}\n       responses:"
	if page := rules.Page(rules.Find("param-body-collision")); !strings.Contains(page, want) {
		t.Errorf("want\n%s\nin\n%s", want, page)
	}
}
