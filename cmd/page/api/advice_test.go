package api

import (
	"strings"
	"testing"

	"xmcplint/rules"
)

func TestRulePagesNameButtonsOrSayThatACommandIsMeant(t *testing.T) {
	for _, rule := range rules.All() {
		page, err := rulePage(rule.ID)
		if err != nil {
			t.Fatal(err)
		}
		text, _, _ := strings.Cut(page, "\n## Example")
		if strings.Contains(text, "`--fix`") || strings.Contains(text, "`--unsafe-fixes`") {
			t.Errorf("%s names a flag that has a button", rule.ID)
		}
		namesCommand := strings.Contains(text, "`xmcplint ") || strings.Contains(text, "`--")
		if namesCommand && !strings.Contains(text, commandLineNote) {
			t.Errorf("%s names a command without the note:\n%s", rule.ID, text)
		}
	}
}

func TestAdviceThatNeedsTheCommandLineSaysSo(t *testing.T) {
	for text, want := range map[string]string{
		"give the slug with --slug or in .xmcplint.yaml": "give the slug at the top of this page",
		"run xmcplint init":                        "run xmcplint init (this needs the command line)",
		"xmcplint can't read the --- in this text": "xmcplint can't read the --- in this text",
	} {
		if got := adviceOnPage(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAReferenceToAFileGetsAdviceThatWorksOnThePage(t *testing.T) {
	result, err := new(Linter).check(listener{textFile: textFile{"a.yaml", "openapi: 3.0.3\npaths: {/a: {$ref: b.yaml}}"}})
	if err != nil || len(result.Findings) == 0 || !strings.HasPrefix(result.Findings[0].Help, "copy the target") {
		t.Errorf("got %+v, %v", result.Findings, err)
	}
}
