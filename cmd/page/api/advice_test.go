package api

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"xmcplint/rules"
)

// These are wider than the product's pattern, so that a command which that one doesn't know fails a test.
var (
	commandInPage = regexp.MustCompile("`xmcplint |`--\\w|xmcplint\\.yaml")
	commandInHelp = regexp.MustCompile(`\b(run|with|use) xmcplint\b|xmcplint \w+ (-|[A-Z]{3})|\B--\w|xmcplint\.yaml`)
)

func TestNoRulePageHasAnUnmarkedCommand(t *testing.T) {
	for _, rule := range rules.All() {
		page, err := rulePage(rule.ID)
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(page, "`--fix`") || strings.Contains(page, "`--unsafe-fixes`") {
			t.Errorf("%s names a flag that has a button", rule.ID)
		}
		if commandInPage.MatchString(page) && !strings.Contains(page, commandNote) {
			t.Errorf("%s names a command without the note:\n%s", rule.ID, page)
		}
	}
}

func TestNoFindingOfAnExampleHasAnUnmarkedCommand(t *testing.T) {
	count := 0
	for _, rule := range rules.All() {
		for _, file := range rules.Example(rule).Files {
			// The page refuses the files of a Functions app, and then has no findings.
			result, _ := new(Linter).check(listener{textFile: textFile{file.Name, string(file.Data)}})
			for _, f := range result.Findings {
				count++
				text := f.Message + "; " + f.Help
				if commandInHelp.MatchString(text) && !strings.HasSuffix(text, commandMark) {
					t.Errorf("%s: %s", f.Rule, text)
				}
			}
		}
	}
	if count < len(rules.All()) {
		t.Errorf("the examples have only %d findings", count)
	}
}

func TestOnlyAdviceThatNeedsTheCommandLineIsMarked(t *testing.T) {
	for text, mark := range map[string]string{
		"run xmcplint init":                        commandMark,
		"until then, --fix doesn't change it":      commandMark,
		"xmcplint can't read the --- in this text": "",
	} {
		if got := markCommands(text); got != text+mark {
			t.Errorf("got %q", got)
		}
	}
}

func TestHelpNamesWhatThePageOffers(t *testing.T) {
	const body = "paths: {/a: {post: {x-mcp-enabled: true, parameters: [{name: b, in: body, schema: {}}], responses: {}}}}"
	for _, c := range []struct{ slug, text, want string }{
		{"a", "", "paste an OpenAPI document"},
		{"a", "openapi: 3.0.3\npaths: {/a: {$ref: b.yaml}}", "copy the target"},
		{"a", "swagger: '2.0'\n" + body, `click "Convert to OpenAPI 3"`},
		{"A-1", "openapi: 3.0.3\n" + body, "at the top of this page"},
	} {
		result, err := new(Linter).check(listener{textFile: textFile{"a.yaml", c.text}, Slug: c.slug})
		isWanted := func(f finding) bool { return strings.Contains(f.Help, c.want) && !commandLine.MatchString(f.Help) }
		if err != nil || !slices.ContainsFunc(result.Findings, isWanted) {
			t.Errorf("want %q, got %+v, %v", c.want, result.Findings, err)
		}
	}
}
