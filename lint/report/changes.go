package report

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/mapper/wording"
)

// Changes is the result of a diff, or of comparing a prediction with a server.
type Changes struct {
	Changes []contract.Change
	// Title is the heading in Markdown, Failing is the heading of the failing changes, and Summary is the last line.
	Title, Failing, Summary string
	// Findings are those on a served tool list.
	Findings []*lint.Finding
	Palette  Palette
}

// ChangeFormats are the formats of [Changes.Write], the default first.
var ChangeFormats = []string{"text", "json", "markdown"}

type section struct {
	title string
	// severity sets the colour of the title. Without one, the title is bold.
	severity lint.Severity
	changes  []contract.Change
}

// sections returns the changes in groups, the most important last.
func (c *Changes) sections() []*section {
	other, allowed := &section{title: "Other changes"}, &section{title: "Allowed breaking changes"}
	notCompared := &section{title: "Not compared", severity: lint.Warning}
	added := &section{title: "New tools: agents can do more than before", severity: lint.Warning}
	neverPublished := &section{title: "New tools that agents will not see", severity: lint.Warning}
	failing := &section{title: c.Failing, severity: lint.Error}
	for _, change := range c.Changes {
		s := other
		switch {
		case change.Fails():
			s = failing
		case change.Allowed:
			s = allowed
		case change.Kind == contract.Added:
			s = added
		case change.Kind == contract.NeverPublished:
			s = neverPublished
		case change.Kind == contract.NotCompared:
			s = notCompared
		}
		s.changes = append(s.changes, change)
	}
	sections := []*section{other, allowed, notCompared, added, neverPublished, failing}
	return slices.DeleteFunc(sections, func(s *section) bool { return len(s.changes) == 0 })
}

func messageWithReason(change contract.Change) string {
	if change.Reason == "" {
		return change.Message
	}
	return change.Message + " (reason: " + change.Reason + ")"
}

// Write writes the changes in one of [ChangeFormats].
func (c *Changes) Write(w Writer, format string) {
	switch format {
	case "json":
		JSON(w, struct {
			Changes  []contract.Change `json:"changes"`
			Findings []jsonFinding     `json:"findings,omitempty"`
		}{c.Changes, jsonFindings(c.Findings)})
	case "markdown":
		c.writeMarkdown(w)
	default:
		c.writeText(w)
	}
}

func (c *Changes) writeText(w Writer) {
	Findings(w, c.Findings, c.Palette, false)
	for _, s := range c.sections() {
		title := c.Palette.bold(s.title)
		if s.severity != "" {
			title = c.Palette.severity(s.severity, s.title)
		}
		fmt.Fprintln(w, title)
		for _, change := range s.changes {
			fmt.Fprintf(w, "  %s: %s\n", c.Palette.bold(Line(change.Tool)), Text(messageWithReason(change)))
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, Line(c.Summary))
}

func (c *Changes) writeMarkdown(w Writer) {
	fmt.Fprintf(w, "### %s\n\n%s\n", c.Title, markdown(c.Summary))
	out := comment{w: w}
	for _, s := range slices.Backward(c.sections()) {
		items := make([]string, len(s.changes))
		for i, change := range s.changes {
			items[i] = markdownCode(change.Tool) + ": " + markdown(messageWithReason(change))
		}
		out.section(s.title, items)
	}
	out.findings(c.Findings, func(name string) string { return name }, false)
	out.close()
}

// DiffSummary counts the changes since a revision or snapshot. The caveats are sentences on what was not compared.
func DiffSummary(changes []contract.Change, since string, caveats []string) string {
	var breaking, added, notCompared, other int
	for _, change := range changes {
		switch {
		case change.Fails():
			breaking++
		case change.Kind == contract.Added:
			added++
		case change.Kind == contract.NotCompared && !change.Allowed:
			notCompared++
		default:
			other++
		}
	}
	counts := fmt.Sprintf("Since %s: %s, %s, %s", since,
		wording.Count(breaking, "breaking change"), wording.Count(added, "new tool"), wording.Count(other, "other change"))
	switch {
	case notCompared > 0:
		counts += ", " + wording.Count(notCompared, "tool") + " not compared"
	case len(changes) == 0 && len(caveats) == 0:
		counts = "No changes for agents since " + since
	case len(changes) == 0:
		counts = "No changes since " + since + " in what could be compared"
	}
	sentences := append([]string{counts + "."}, caveats...)
	if breaking > 0 {
		sentences = append(sentences,
			"If a break is intended, add the tool and a reason under accept in the config, or pass --allow-breaking TOOL.")
	}
	return strings.Join(sentences, " ")
}
