package api

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/rules"
)

// The rules write their advice for the command line, and this file adapts it to the page. It looks for commands,
// flags and rule ids, and never for a sentence, so the rules can be reworded freely.

var commandLine = regexp.MustCompile(
	"xmcplint (bundle|calibrate|check|diff|enable|explain|init|lsp|tools|verify)\\b" +
		"|(^|[ `(])--[a-z]{3}|\\.xmcplint\\.yaml|\\bthe config\\b|\\ban overlay\\b")

// needsCommandLine finds a command, a flag or a mention of the config file. The pattern alone is too slow for
// thousands of findings.
func needsCommandLine(text string) bool {
	has := func(word string) bool { return strings.Contains(text, word) }
	return slices.ContainsFunc([]string{"xmcplint", "--", "the config", "an overlay"}, has) && commandLine.MatchString(text)
}

const (
	commandMark = " (this needs the command line)"
	commandNote = "> Commands, flags and the config file exist only on the command line, and not on this page."
)

// markCommands says so if a help text or an error names something that the page doesn't have.
func markCommands(text string) string {
	if needsCommandLine(text) {
		return text + commandMark
	}
	return text
}

// helpOnPage returns a finding's help, or what a user of the page does instead.
func helpOnPage(f *lint.Finding, doc *document.Document) string {
	switch {
	case doc.Err != nil && doc.Err.Cause == document.Empty:
		return "paste an OpenAPI document, or open a file"
	case !needsCommandLine(f.Help):
		return f.Help
	case strings.Contains(f.Help, "; xmcplint enable FILE OPERATION"):
		advice, _, _ := strings.Cut(f.Help, "; xmcplint")
		return advice
	case f.Help == nswag.BundleHelp:
		return "copy the target into the document"
	case f.Rule.ID == "body-parameter" && bundle.IsSwagger2(doc):
		return `click "Convert to OpenAPI 3" above the findings`
	case f.Rule.ID == "invalid-slug":
		return "type the slug that the listener has on the gateway, at the top of this page"
	}
	return f.Help + commandMark
}

var flagsAsButtons = strings.NewReplacer("`--unsafe-fixes`", "**Apply all fixes**", "`--fix`", "**Apply safe fixes**")

// substitutes has what the page offers in place of a command or a flag.
var substitutes = []struct{ command, advice string }{
	{"xmcplint bundle", "For a Swagger 2 document, click **Convert to OpenAPI 3** above the findings."},
	{"xmcplint calibrate", "If someone has calibrated your gateway, click **Load profile** and choose its profile."},
	{"xmcplint enable", "To opt operations in, click **Choose tools**."},
	{"--slug", "Type the slug at the top of this page."},
}

// rulePage returns a rule's page as Markdown. If it names a command, a note follows its title.
func rulePage(id string) (string, error) {
	rule := rules.Find(id)
	if rule == nil {
		return "", fmt.Errorf("there is no rule %q", id)
	}
	page := flagsAsButtons.Replace(rules.Page(rule))
	if !needsCommandLine(page) {
		return page, nil
	}
	note := commandNote
	for _, s := range substitutes {
		if strings.Contains(page, s.command) {
			note += " " + s.advice
		}
	}
	title, body, _ := strings.Cut(page, "\n")
	return title + "\n\n" + note + "\n" + body, nil
}
