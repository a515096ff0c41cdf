package api

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/lint/report"
)

const (
	breakingTitle  = "Breaking changes"
	sinceCopyTitle = "Breaking changes since your last copy or download"
)

type compareRequest struct {
	// listener has the text before any edit.
	listener
	// Copied is the text that the user last copied or downloaded, if any. The gateway may have either by now.
	Copied string `json:"copied"`
}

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
func (l *Linter) compare(request compareRequest) (compared, error) {
	if l.checked == nil {
		return compared{}, errNotChecked
	}
	if err := l.original.update(request.listener, request.Text); err != nil || !isReadable(l.original.result) {
		return compared{}, err
	}
	old, current := l.original.tools, toolList(l.checked)
	changes := contract.Diff(old, current)
	out := compared{IsOriginalReadable: true, Groups: groupsOf(changes, breakingTitle), Caveats: caveatsOf(old, current)}
	if request.Copied == "" {
		return out, nil
	}
	if err := l.copied.update(request.listener, request.Copied); err != nil || !isReadable(l.copied.result) {
		return out, err
	}
	sinceCopy := otherBreaking(contract.Diff(l.copied.tools, current), changes)
	out.Groups = append(groupsOf(sinceCopy, sinceCopyTitle), out.Groups...)
	return out, nil
}

// base is a text that the document is compared with.
type base struct {
	result *lint.Result
	tools  *contract.List
}

func (b *base) update(settings listener, text string) error {
	result, err := settings.mapAgain(text, b.result)
	if err == nil && (b.result == nil || result.Listeners[0].Mapped.Document != b.result.Listeners[0].Mapped.Document) {
		b.result, b.tools = result, toolList(result)
	}
	return err
}

// mapAgain maps another text with the same settings. That takes no time if the previous result is of that text.
func (l listener) mapAgain(text string, previous *lint.Result) (*lint.Result, error) {
	l.Text = text
	return l.lint(lint.Project{Keep: lint.KeepMapping, MapOnly: true, Previous: previous})
}

func isReadable(result *lint.Result) bool { return result.Listeners[0].Mapped.Document.Err == nil }

func toolList(result *lint.Result) *contract.List {
	return contract.ListOf(result, func(name string) string { return name })
}

// otherBreaking returns the breaking changes that are not shown already.
func otherBreaking(changes, shown []contract.Change) []contract.Change {
	isShown := map[toolChange]bool{}
	for _, change := range shown {
		isShown[toolChange{change.Tool, change.Message}] = true
	}
	return slices.DeleteFunc(changes, func(change contract.Change) bool {
		return !change.Fails() || isShown[toolChange{change.Tool, change.Message}]
	})
}

func groupsOf(changes []contract.Change, titleOfBreaking string) []changeGroup {
	var groups []changeGroup
	all := report.Changes{Changes: changes, Failing: titleOfBreaking}
	for _, section := range slices.Backward(all.Sections()) {
		group := changeGroup{Title: section.Title, Severity: cmp.Or(section.Severity, lint.Info)}
		for _, change := range section.Changes {
			group.Changes = append(group.Changes, toolChange{change.Tool, change.Message})
		}
		groups = append(groups, group)
	}
	return groups
}

func caveatsOf(old, current *contract.List) []string {
	var caveats contract.Caveats
	caveats.Add(old, current)
	sentences := caveats.Sentences("The original")
	for i, sentence := range sentences {
		sentences[i] = markCommands(strings.ReplaceAll(sentence, "xmcplint check", "the list of findings"))
	}
	return sentences
}
