package rules

import (
	"embed"
	"fmt"
	"path"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"xmcplint/lint"
)

//go:embed examples
var examples embed.FS

// Example returns a rule's two small projects: the files under fires/ break it, and those under clean/ don't.
// The archive's comment has the findings for fires/, as "file:line:column: message".
func Example(rule *lint.Rule) *txtar.Archive {
	content, _ := examples.ReadFile("examples/" + rule.ID + ".txtar") // a test checks that every rule has one
	return txtar.Parse(content)
}

// calibrateHint ends the page of a rule whose doubt one of calibrate's questions answers.
const calibrateHint = "\n\n´xmcplint calibrate´ can learn what your gateway does."

// Examples longer than this are there for the tests, and would make the page too long.
const maxExampleLines = 40

var exampleHeadings = map[string]string{"fires": "Reported", "clean": "Not reported"}

// Page returns a rule's page as Markdown.
func Page(rule *lint.Rule) string {
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\n%s\n\nSeverity: %s. Basis: %s.\n\n%s\n", rule.ID, rule.Summary, rule.Severity, rule.Basis, rule.Markdown())
	heading, example := "", Example(rule)
	for _, file := range example.Files {
		side, name, _ := strings.Cut(file.Name, "/")
		if strings.Count(string(file.Data), "\n") > maxExampleLines {
			continue
		}
		if side != heading {
			heading = side
			fmt.Fprintf(&page, "\n## %s\n", exampleHeadings[side])
			if side == "fires" {
				fmt.Fprintf(&page, "\n```\n%s```\n", example.Comment)
			}
		}
		fmt.Fprintf(&page, "\n`%s`\n\n```%s\n%s```\n", name, strings.TrimPrefix(path.Ext(name), "."), strings.ToValidUTF8(string(file.Data), "\uFFFD"))
	}
	return page.String()
}
