package report

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

const nothingOptedIn = "no operation is opted in"

// With more lines than this, the summary would push the last error off the screen.
const maxSummaryLines = 12

// CountVerdicts returns a text such as "2 published, 0 uncertain, 1 dropped".
func CountVerdicts(tools []*lint.Tool) string {
	counts := map[mapper.Verdict]int{}
	for _, tool := range tools {
		counts[tool.Verdict]++
	}
	return fmt.Sprintf("%d published, %d uncertain, %d dropped",
		counts[mapper.Published], counts[mapper.Uncertain], counts[mapper.Dropped])
}

// ListenerState sums up a listener, as in "2 published, 0 uncertain, 1 dropped".
func ListenerState(l *lint.Listener) string {
	switch {
	case l.State == lint.Malformed:
		return "can't be read, so it has no tools"
	case l.State == lint.Unreadable:
		return "can't be read, so it is not checked"
	case l.OnlyProbes:
		return "calibration probes, which are not checked"
	case len(l.Tools) == 0 && l.State == lint.Rejected:
		return "can't be loaded, so it has no tools"
	case len(l.Tools) == 0:
		return nothingOptedIn
	}
	return CountVerdicts(l.Tools)
}

func appState(app *lint.App) string {
	switch {
	case !app.Partial && len(app.Summaries) == 0:
		return "no tools"
	case !app.Partial:
		return CountVerdicts(app.Summaries)
	case len(app.Summaries) == 0:
		return "tools not checked offline; run xmcplint verify"
	}
	return CountVerdicts(app.Summaries) + "; it may have others that are not checked offline"
}

// verdictLines sum up each listener and app, or all at once where there are many.
func verdictLines(result *lint.Result, verbose bool) []string {
	var lines []string
	unread, unchecked := 0, 0
	for l := range result.Reported() {
		lines = append(lines, l.Slug+" "+l.Version+": "+ListenerState(l))
		if l.State == lint.Malformed || l.State == lint.Unreadable {
			unread++
		}
	}
	for _, app := range result.Apps {
		lines = append(lines, "Functions app "+app.Folder+": "+appState(app))
		if app.Partial {
			unchecked++
		}
	}
	if len(lines) <= maxSummaryLines || verbose {
		return lines
	}
	noun, state := "listener", nothingOptedIn
	if len(result.Apps) > 0 {
		noun = "source"
	}
	if tools := result.Summaries(); len(tools) > 0 {
		state = CountVerdicts(tools)
	}
	line := wording.Count(len(lines), noun) + ": " + state
	if unread > 0 {
		line += fmt.Sprintf("; %d can't be read", unread)
	}
	if unchecked > 0 {
		line += fmt.Sprintf("; %d not checked offline", unchecked)
	}
	return []string{line}
}

// firstSteps says what to do with listeners that have no tools yet.
func firstSteps(result *lint.Result) []string {
	listeners := slices.Collect(result.Reported())
	hasToolsOrFaults := func(l *lint.Listener) bool { return len(l.Tools) > 0 || l.State != lint.Loads }
	if len(listeners) == 0 || slices.ContainsFunc(listeners, hasToolsOrFaults) {
		return nil
	}
	return []string{
		"To publish an operation as a tool, give it x-mcp-enabled: true and an x-operation-handler.",
		"xmcplint tools --all lists the operations, and xmcplint enable FILE OPERATION --handler NAME opts one in.",
	}
}

// summary returns the closing lines, not yet escaped.
func (c *Check) summary() []string {
	lines := verdictLines(&c.Result, c.Verbose)
	if !c.Fails(lint.Error) && c.hidden.errors == 0 {
		lines = append(lines, firstSteps(&c.Result)...)
	}
	if counts := c.countFindings(); counts != "" {
		lines = append(lines, counts)
	}
	if note := c.HiddenNote(); note != "" {
		lines = append(lines, note)
	}
	if c.Known > 0 {
		lines = append(lines, wording.Count(c.Known, "finding")+wording.Plural(c.Known, " is", " are")+" hidden because "+
			c.Baseline+" has "+wording.Plural(c.Known, "it", "them")+" too")
	}
	return lines
}

func (c *Check) countFindings() string {
	counts, safe, unsafe := map[lint.Severity]int{}, 0, 0
	for _, f := range c.Findings {
		counts[f.Severity]++
		if f.Fix != nil && f.Fix.IsSafe() {
			safe++
		} else if f.Fix != nil {
			unsafe++
		}
	}
	var parts []string
	add := func(count int, text string) {
		if count > 0 {
			parts = append(parts, text)
		}
	}
	add(counts[lint.Error], wording.Count(counts[lint.Error], "error"))
	add(counts[lint.Warning], wording.Count(counts[lint.Warning], "warning"))
	add(counts[lint.Info], wording.Count(counts[lint.Info], "note"))
	add(c.Ignored, fmt.Sprintf("%d ignored", c.Ignored))
	add(safe, fmt.Sprintf("%d fixable with --fix", safe))
	add(unsafe, fmt.Sprintf("%d fixable with --unsafe-fixes", unsafe))
	return strings.Join(parts, ", ")
}

func (c *Check) writeSummary(w Writer) {
	for _, line := range c.summary() {
		fmt.Fprintln(w, Line(line))
	}
}
