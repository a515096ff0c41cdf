package report

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint"
)

// GitHub rejects a comment of over 65,536 characters.
const commentBytes = 60_000

// comment writes lists for a pull request comment, and counts the items that don't fit.
type comment struct {
	w             Writer
	written, left int
}

func (c *comment) section(title string, items []string) {
	if len(items) > 0 && c.written < commentBytes {
		fmt.Fprintf(c.w, "\n#### %s\n\n", title)
	}
	for _, item := range items {
		if c.written += len(item) + len("- \n"); c.written >= commentBytes {
			c.left++
		} else {
			fmt.Fprintf(c.w, "- %s\n", item)
		}
	}
}

// codeBlock writes all of the lines or, if they don't fit, nothing. No line may start with backticks.
func (c *comment) codeBlock(introduction string, lines []string) {
	var block strings.Builder
	for _, line := range lines {
		fmt.Fprintln(&block, Line(line))
	}
	c.written += len(introduction) + block.Len()
	if c.written < commentBytes {
		fmt.Fprintf(c.w, "\n%s\n\n```yaml\n%s```\n", introduction, &block)
	}
}

func (c *comment) close() {
	if c.left > 0 {
		fmt.Fprintf(c.w, "\n%d more don't fit in a comment; `--format text` has them all.\n", c.left)
	}
}

func writeMarkdown(w Writer, c *Check) {
	fmt.Fprint(w, "### xmcplint\n\n")
	for _, line := range c.summary() {
		fmt.Fprintf(w, "- %s\n", markdown(line))
	}
	out := comment{w: w}
	out.findings(c.Findings, c.repoPath, c.Verbose)
	out.close()
}

var severityTitles = map[lint.Severity]string{lint.Error: "Errors", lint.Warning: "Warnings", lint.Info: "Notes"}

func (c *comment) findings(findings []*lint.Finding, repoPath func(string) string, verbose bool) {
	for _, severity := range slices.Backward(risingSeverities) {
		var items []string
		shown, rest := fold(findings, severity, verbose)
		for _, f := range shown {
			item := fmt.Sprintf("%s %s (`%s`)", markdownCode(location(repoPath(f.At.File), f.At)), markdown(f.Message()), f.Rule.ID)
			if f.Help != "" {
				item += "\n  - Help: " + markdown(f.Help)
			}
			items = append(items, item)
		}
		for _, h := range rest {
			items = append(items, fmt.Sprintf("%d more of `%s` are not shown", h.count, h.first.Rule.ID))
		}
		c.section(severityTitles[severity], items)
	}
}
