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
	// ToAccept has what to add to each config to accept the failing changes.
	ToAccept []ConfigLines
	Palette  Palette
}

// ConfigLines are lines of YAML for a config.
type ConfigLines struct {
	File  string
	Lines []string
}

const acceptAdvice = "If these breaks are intended, accept them in %s, and write your own reasons:"

// ChangeFormats are the formats of [Changes.Write], the default first.
var ChangeFormats = []string{"text", "json", "markdown"}

// Section is a group of changes.
type Section struct {
	Title string
	// Severity sets the colour of the title. Without one, the title is bold.
	Severity lint.Severity
	Changes  []contract.Change
}

// Sections returns the changes in groups, the most important last.
func (c *Changes) Sections() []*Section {
	other, allowed := &Section{Title: "Other changes"}, &Section{Title: "Accepted breaking changes"}
	notCompared := &Section{Title: "Not compared", Severity: lint.Warning}
	added := &Section{Title: "New tools: agents can do more than before", Severity: lint.Warning}
	neverPublished := &Section{Title: "New tools that agents will not see", Severity: lint.Warning}
	doubtful := &Section{Title: "Less certain than before", Severity: lint.Warning}
	failing := &Section{Title: c.Failing, Severity: lint.Error}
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
		case change.Kind == contract.BecameUncertain, change.Kind == contract.NameShared:
			s = doubtful
		}
		s.Changes = append(s.Changes, change)
	}
	sections := []*Section{other, allowed, notCompared, doubtful, added, neverPublished, failing}
	return slices.DeleteFunc(sections, func(s *Section) bool { return len(s.Changes) == 0 })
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
	for _, s := range c.Sections() {
		title := c.Palette.bold(s.Title)
		if s.Severity != "" {
			title = c.Palette.severity(s.Severity, s.Title)
		}
		fmt.Fprintln(w, title)
		for _, change := range s.Changes {
			fmt.Fprintf(w, "  %s: %s\n", c.Palette.bold(Line(change.Tool)), Text(messageWithReason(change)))
		}
		fmt.Fprintln(w)
	}
	for _, config := range c.ToAccept {
		fmt.Fprintf(w, acceptAdvice+"\n", Text(config.File))
		for _, line := range config.Lines {
			fmt.Fprintln(w, Line(line))
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, Line(c.Summary))
}

func (c *Changes) writeMarkdown(w Writer) {
	fmt.Fprintf(w, "### %s\n\n%s\n", c.Title, markdown(c.Summary))
	out := comment{w: w}
	for _, s := range slices.Backward(c.Sections()) {
		items := make([]string, len(s.Changes))
		for i, change := range s.Changes {
			items[i] = markdownCode(change.Tool) + ": " + markdown(messageWithReason(change))
		}
		out.section(s.Title, items)
	}
	out.findings(c.Findings, func(name string) string { return name }, false)
	out.close()
	for _, config := range c.ToAccept {
		out.codeBlock(fmt.Sprintf(acceptAdvice, markdownCode(config.File)), config.Lines)
	}
}

// DiffSummary counts the changes since a revision or snapshot. The caveats are sentences on what was not compared.
func DiffSummary(changes []contract.Change, since string, caveats []string) string {
	var breaking, accepted, added, notCompared, other int
	for _, change := range changes {
		switch {
		case change.Fails():
			breaking++
		case change.Allowed:
			accepted++
		case change.Kind == contract.Added:
			added++
		case change.Kind == contract.NotCompared:
			notCompared++
		default:
			other++
		}
	}
	breaks := wording.Count(breaking+accepted, "breaking change")
	if accepted > 0 {
		breaks += fmt.Sprintf(" (%d accepted)", accepted)
	}
	counts := fmt.Sprintf("Since %s: %s, %s, %s",
		since, breaks, wording.Count(added, "new tool"), wording.Count(other, "other change"))
	switch {
	case notCompared > 0:
		counts += ", " + wording.Count(notCompared, "tool") + " not compared"
	case len(changes) == 0 && len(caveats) == 0:
		counts = "No changes to tool names, descriptions, handlers or inputs since " + since
	case len(changes) == 0:
		counts = "No changes since " + since + " in what could be compared"
	}
	return strings.Join(append([]string{counts + ".", "Responses and security are not compared."}, caveats...), " ")
}
