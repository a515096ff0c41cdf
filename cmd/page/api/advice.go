package api

import (
	"fmt"
	"regexp"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper/document"
	"xmcplint/rules"
)

// The rules write their advice for the command line. This file is the one place that rewrites it for the page.

// onPage has what a user of the page does in place of a command or a flag.
var onPage = strings.NewReplacer(
	// Rule pages, in Markdown.
	"`--unsafe-fixes`", "**Apply all fixes**",
	"`--fix`", "**Apply safe fixes**",
	"`xmcplint bundle FILE -o OUT` converts it to OpenAPI 3, and leaves the source as it is",
	"**Convert to OpenAPI 3**, above the findings, converts it",
	"`xmcplint calibrate` can learn what your gateway does",
	"A gateway profile tells this page what your gateway does. Ask someone who has the command line to make one",
	"only if `xmcplint calibrate` saw", "only if the gateway profile says that calibration saw",
	"Choose the clients with `clients` in the config, or with `--client`. `xmcplint explain clients` lists their limits",
	"This page checks the limits of the default clients",

	// Help texts and messages.
	"convert the document to OpenAPI 3 with xmcplint bundle FILE -o OUT, and give OUT to the gateway",
	`click "Convert to OpenAPI 3" above the findings`,
	", or run xmcplint bundle FILE -o OUT, deploy OUT and set bundle: true on the listener in .xmcplint.yaml", "",
	"with --slug or in .xmcplint.yaml", "at the top of this page",
	"; xmcplint check says why", "; the findings say why",
)

// commandLineOnly finds the commands, flags and config that [onPage] has no replacement for.
var commandLineOnly = regexp.MustCompile(
	"(^|[ `(])(xmcplint (bundle|calibrate|check|diff|enable|explain|init|tools|verify)\\b|--[a-z]{3,}|\\.xmcplint\\.yaml)|\\bthe config\\b")

// adviceOnPage rewrites a help text or a message.
func adviceOnPage(text string) string {
	text = onPage.Replace(text)
	if commandLineOnly.MatchString(text) {
		text += " (this needs the command line)"
	}
	return text
}

func helpOnPage(f *lint.Finding, syntaxError *document.SyntaxError) string {
	switch {
	case syntaxError != nil && syntaxError.Cause == document.Empty:
		return "paste an OpenAPI document, or open a file"
	case strings.HasPrefix(f.Help, "run xmcplint bundle"):
		return "copy the targets into this document, or ask someone who has the command line to join the files " +
			"with xmcplint bundle"
	}
	return adviceOnPage(f.Help)
}

const commandLineNote = "> Commands, flags and the config file exist only on the command line, and not on this page.\n"

// rulePage returns a rule's page as Markdown.
func rulePage(id string) (string, error) {
	rule := rules.Find(id)
	if rule == nil {
		return "", fmt.Errorf("there is no rule %q", id)
	}
	rewritten := *rule
	rewritten.Doc = onPage.Replace(rule.Markdown())
	if commandLineOnly.MatchString(rewritten.Doc) {
		rewritten.Doc += "\n\n" + commandLineNote
	}
	return rules.Page(&rewritten), nil
}
