package lsp

import (
	"path"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper/lazy"
	"xmcplint/rules"
)

// The rules' pages have URIs of their own, so that they open without the network.
const pageScheme = "xmcplint"

func pageURI(rule *lint.Rule) string { return pageScheme + ":/rules/" + rule.ID + ".md" }

// The other pages of the manual are not in the program.
var manualLink = lazy.Regexp(`\[([^\]]+)\]\(\.\./[^)]+\)`)

func rulePage(p textDocument) pageContent {
	rule := rules.Find(strings.TrimSuffix(path.Base(p.URI), ".md"))
	if rule == nil { // a tab that an earlier version opened
		return pageContent{"This version of xmcplint has no such rule."}
	}
	return pageContent{manualLink().ReplaceAllString(rules.Page(rule), "$1")}
}
