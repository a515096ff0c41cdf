package cli

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"xmcplint/rules"
)

var update = flag.Bool("update", false, "write the generated docs")

func holdsOrUpdate(t *testing.T, name, want string) {
	t.Helper()
	path := filepath.Join(repository, name)
	if *update {
		writeFile(t, path, want)
	} else if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("%s is stale: run make docs, and read what changes", name)
	}
}

func TestRulePagesAreCurrent(t *testing.T) {
	const notice = "<!-- Made by `make docs` from the rules' files and examples. -->\n"
	index := notice + "# Rules\n\n`xmcplint explain RULE` prints the same pages. [The mapping](../mapping.md) says what each basis means.\n\n| Rule | Severity | Basis | Summary |\n|---|---|---|---|\n"
	for _, rule := range rules.All() {
		holdsOrUpdate(t, "docs/rules/"+rule.ID+".md", notice+rules.Page(rule))
		index += fmt.Sprintf("| [%s](%[1]s.md) | %s | %s | %s |\n", rule.ID, rule.Severity, rule.Basis, strings.ReplaceAll(rule.Summary, "$", `\$`))
	}
	holdsOrUpdate(t, "docs/rules/README.md", index)
	if pages, _ := filepath.Glob(filepath.Join(repository, "docs/rules/*")); len(pages) != len(rules.All())+1 {
		t.Error("docs/rules has a page without a rule")
	}
	intro, _, _ := strings.Cut(readFile(t, repository, "docs/clients.md"), "| Id |")
	holdsOrUpdate(t, "docs/clients.md", intro+rules.ClientsTable())
}

var consoleBlock = regexp.MustCompile("(?s)```console\n\\$ xmcplint ([^\n]*)\n.*?```")

// withRealOutput gives each console block of a page the output of its command.
func withRealOutput(page string, outputOf func(command string) string) string {
	return consoleBlock.ReplaceAllStringFunc(page, func(block string) string {
		command := consoleBlock.FindStringSubmatch(block)[1]
		return "```console\n$ xmcplint " + command + "\n" + outputOf(command) + "```"
	})
}

// Outside the walkthrough, each console block is a command run in testdata/example, and its real output.
func TestExamplesAreReal(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(repository, "docs/*.md"))
	for _, page := range append(pages, filepath.Join(repository, "README.md")) {
		name, _ := filepath.Rel(repository, page)
		if filepath.ToSlash(name) == walkthrough {
			continue
		}
		holdsOrUpdate(t, name, withRealOutput(readFile(t, page), func(command string) string {
			o := run(t, exampleProject, strings.Fields(command)...)
			if o.code == exitCannotRun {
				t.Errorf("%s: %s", command, o.stderr)
			}
			return o.stdout
		}))
	}
}

var (
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

func TestLinksHaveTargets(t *testing.T) {
	top, _ := filepath.Glob(filepath.Join(repository, "*.md"))
	docs, _ := filepath.Glob(filepath.Join(repository, "docs/*.md"))
	rulePages, _ := filepath.Glob(filepath.Join(repository, "docs/rules/*.md"))
	for _, page := range slices.Concat(top, docs, rulePages) {
		for _, link := range localLink.FindAllStringSubmatch(readFile(t, page), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page)))
			text, err := os.ReadFile(target)
			anchors := []string{""}
			for _, title := range heading.FindAllStringSubmatch(string(text), -1) {
				anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
			}
			if err != nil || !slices.Contains(anchors, link[2]) {
				t.Errorf("%s: %s has no target", page, link[0])
			}
		}
	}
}

var (
	colourRun  = regexp.MustCompile(`\x1b\[([\d;]+)m([^\x1b]*)\x1b\[[\d;]+m`)
	svgColours = map[string]string{"31;1": "#ff7b72", "34;1": "#79c0ff", "1": "#ffffff"}
)

func TestThePictureIsARealFinding(t *testing.T) {
	lines := strings.Split("$ xmcplint check\n"+strings.TrimSpace(run(t, exampleProject, "check", "--color", "always").stdout), "\n")
	svg := fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1020 %d" font-family="ui-monospace, Consolas, monospace" font-size="13" fill="#c9d1d9">`+
		"\n"+`<rect width="100%%" height="100%%" rx="6" fill="#161b22"/>`+"\n", 20*len(lines)+24)
	for i, line := range lines {
		line = colourRun.ReplaceAllStringFunc(strings.NewReplacer("&", "&amp;", "<", "&lt;").Replace(line), func(run string) string {
			parts := colourRun.FindStringSubmatch(run)
			return fmt.Sprintf(`<tspan fill="%s" font-weight="bold">%s</tspan>`, svgColours[parts[1]], parts[2])
		})
		svg += fmt.Sprintf(`<text x="16" y="%d" xml:space="preserve">%s</text>`+"\n", 20*i+28, line)
	}
	holdsOrUpdate(t, "docs/finding.svg", svg+"</svg>\n")
}
