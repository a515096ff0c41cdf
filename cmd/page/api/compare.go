package api

import (
	"cmp"
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/lint/report"
)

type compared struct {
	// Without IsOriginalReadable, nothing was compared.
	IsOriginalReadable bool `json:"isOriginalReadable"`
	// Groups has the most important first.
	Groups []changeGroup `json:"groups"`
	// Caveats are sentences on what the comparison can't see.
	Caveats []string `json:"caveats"`
}

type changeGroup struct {
	Title    string        `json:"title"`
	Severity lint.Severity `json:"severity"`
	Changes  []toolChange  `json:"changes"`
}

type toolChange struct {
	Tool    string `json:"tool"`
	Message string `json:"message"`
}

// compare returns what changes for agents between the original and the document of the last check.
func (l *Linter) compare(original listener) (compared, error) {
	if l.checked == nil {
		return compared{}, errNotChecked
	}
	result, err := original.lint(lint.Project{Keep: lint.KeepMapping, MapOnly: true, Previous: l.original})
	if err != nil {
		return compared{}, err
	}
	l.original = result
	if result.Listeners[0].Mapped.Document.Err != nil {
		return compared{}, nil
	}
	sameName := func(name string) string { return name }
	old, current := contract.ListOf(l.original, sameName), contract.ListOf(l.checked, sameName)
	out := compared{IsOriginalReadable: true}
	changes := report.Changes{Changes: contract.Diff(old, current), Failing: "Breaking changes"}
	for _, section := range slices.Backward(changes.Sections()) {
		group := changeGroup{Title: section.Title, Severity: cmp.Or(section.Severity, lint.Info)}
		for _, change := range section.Changes {
			group.Changes = append(group.Changes, toolChange{change.Tool, change.Message})
		}
		out.Groups = append(out.Groups, group)
	}
	var caveats contract.Caveats
	caveats.Add(old, current)
	for _, sentence := range caveats.Sentences("The original") {
		out.Caveats = append(out.Caveats, adviceOnPage(sentence))
	}
	return out, nil
}
