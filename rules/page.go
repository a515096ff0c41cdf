package rules

import (
	"embed"
	"fmt"
	"path"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"xmcplint/lint"
)

//go:embed examples
var examples embed.FS

// Example returns a rule's two small projects: the files under fires/ break it, and those under clean/ don't.
// Both have their files in the same order. The archive's comment has the findings for fires/,
// as "file:line:column: message".
func Example(rule *lint.Rule) *txtar.Archive {
	content, _ := examples.ReadFile("examples/" + rule.ID + ".txtar") // a test checks that every rule has one
	return txtar.Parse(content)
}

// calibrateHint ends the page of a rule whose doubt one of calibrate's questions answers.
const calibrateHint = "\n\n´xmcplint calibrate´ can learn what your gateway does."

// Of a longer example file, a page shows only the lines near a change.
const maxExampleLines = 40

// Page returns a rule's page as Markdown.
func Page(rule *lint.Rule) string {
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\n%s\n\nSeverity: %s. Basis: %s.\n\n%s\n",
		rule.ID, rule.Summary, rule.Severity, rule.Basis, rule.Markdown())
	example := Example(rule)
	fmt.Fprintf(&page, "\n## Example\n\n```\n%s```\n", example.Comment)
	page.WriteString("\nTo fix this example, remove the lines marked `-` and add those marked `+`.\n")
	half := len(example.Files) / 2
	for i, fires := range example.Files[:half] {
		writeExampleFile(&page, fires, example.Files[half+i])
	}
	return page.String()
}

// writeExampleFile shows both versions of a file in one block, with the lines that differ marked.
func writeExampleFile(page *strings.Builder, fires, clean txtar.File) {
	name, newName := strings.TrimPrefix(fires.Name, "fires/"), strings.TrimPrefix(clean.Name, "clean/")
	if name != newName {
		fmt.Fprintf(page, "\n```diff\n-%s\n+%s\n```\n", name, newName)
	} else {
		fmt.Fprintf(page, "\n`%s`\n", name)
	}
	before, after := strings.ToValidUTF8(string(fires.Data), "\uFFFD"), string(clean.Data)
	if before == after {
		fmt.Fprintf(page, "\n```%s\n%s```\n", strings.TrimPrefix(path.Ext(name), "."), before)
		return
	}
	context := maxExampleLines
	if strings.Count(before, "\n") > maxExampleLines {
		context = udiff.DefaultContextLines
	}
	patch, _ := udiff.ToUnified(name, name, before, udiff.Lines(before, after), context) // its own edits always fit
	_, lines, _ := strings.Cut(patch, " @@\n")
	fmt.Fprintf(page, "\n```diff\n%s```\n", lines)
}
