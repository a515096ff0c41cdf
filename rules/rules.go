// Package rules holds every rule, one to a file, and makes their pages. [Check] is the way into the linter.
//
// To add a rule, write its file and examples/ID.txtar; docs/contributing.md has the steps.
package rules

import (
	"cmp"
	"slices"

	"xmcplint/lint"
)

var registered []*lint.Rule

func register(rule *lint.Rule) struct{} { //nolint:unparam // the result lets a rule's file call it in a declaration
	registered = append(registered, rule)
	return struct{}{}
}

// Check lints a project with all rules. The command line, the language server and the web page all call it.
func Check(project lint.Project) *lint.Result { return lint.Run(All(), project) }

// All returns every rule, in the order of their ids.
func All() []*lint.Rule {
	return slices.SortedFunc(slices.Values(registered), func(a, b *lint.Rule) int { return cmp.Compare(a.ID, b.ID) })
}

// IDs returns the id of every rule.
func IDs() []string {
	var ids []string
	for _, rule := range All() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// Find returns the rule with this id, or nil.
func Find(id string) *lint.Rule {
	if i := slices.IndexFunc(registered, func(rule *lint.Rule) bool { return rule.ID == id }); i >= 0 {
		return registered[i]
	}
	return nil
}
