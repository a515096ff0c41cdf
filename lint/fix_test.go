package lint_test

import (
	"fmt"
	"io/fs"
	"strings"
	"sync/atomic"
	"testing"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// optInRule corrects x-mcp-enable, and counts the documents that it is run on.
func optInRule(checks *atomic.Int64) *lint.Rule {
	return &lint.Rule{ID: "opt-in", Severity: lint.Error, OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		checks.Add(1)
		for _, op := range l.Declared {
			if key := op.Node.Member("x-mcp-enable").Key; key != nil {
				fix := autofix.NewCorrection("correct it", edit.Retext(l.Document, key, mapper.EnabledKey))
				pass.Report(lint.Problem{Place: mapper.Place{At: l.Document.Span(key)}, Fix: fix}, &mapper.Tool{Origin: l.OriginOf(op)})
			}
		}
	}}
}

// removalRule reports each key x-old, and removes it with a fix of some kind.
func removalRule(newFix func(string, *edit.Change) *autofix.Fix) *lint.Rule {
	return &lint.Rule{ID: "removal", Severity: lint.Error, HasRepairs: true, OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		document.Walk(l.Document.Root, func(path document.Path) bool {
			if m := path.Last().Member; m.Key.Scalar() == "x-old" {
				fix := newFix("remove it", edit.Remove(l.Document, path[len(path)-2].Value, m))
				pass.Report(lint.Problem{Place: mapper.Place{At: l.Document.Span(m.Key)}, Fix: fix})
			}
			return true
		})
	}}
}

const head = "openapi: 3.0.3\npaths:\n"

func operation(path, flag, name string) string {
	return fmt.Sprintf("  /%s: {get: {%s: true, x-mcp-name: %s, x-operation-handler: {name: H}, responses: {}}}\n", path, flag, name)
}

// folder has the text of each file, by name.
type folder map[string]string

func (f folder) file(name, slug string) lint.File {
	return lint.File{Name: name, Slug: slug, Content: []byte(f[name]), ReadPart: func(part string) (*document.Document, error) {
		if f[part] == "" {
			return nil, fs.ErrNotExist
		}
		return document.Parse(part, []byte(f[part])), nil
	}}
}

func bundled(file lint.File) lint.File {
	file.Bundle = &lint.Bundling{}
	return file
}

func countFixable(result *lint.Result) (count int) {
	for _, f := range result.Findings {
		if f.Fix != nil {
			count++
		}
	}
	return count
}

func TestAFewChecksFindAnyNumberOfFixesThatTakeAName(t *testing.T) {
	typos, live := "", ""
	for i := range 300 {
		name := fmt.Sprint("n", i)
		typos += operation("new"+name, "x-mcp-enable", name)
		if i%10 == 0 {
			live += operation("live"+name, "x-mcp-enabled", name)
		}
	}
	files := folder{"both.yaml": head + typos + live, "typos.yaml": head + typos, "live.yaml": head + live}
	for _, listeners := range [][]lint.File{
		{files.file("both.yaml", "s")},
		{files.file("typos.yaml", "s"), files.file("live.yaml", "s")},
	} {
		var checks atomic.Int64
		rules := []*lint.Rule{optInRule(&checks)}
		if got := countFixable(lint.Run(rules, lint.Project{Files: listeners})); got != 270 || checks.Load() > 10 {
			t.Errorf("%s: %d fixes are offered after %d checks", listeners[0].Name, got, checks.Load())
		}
		text := lint.Run(rules, lint.Project{Files: listeners, Fixes: autofix.AllKinds}).Listeners[0].Rewrite.Text
		if strings.Count(text, "x-mcp-enable:") != 30 || !strings.Contains(text, operation("newn290", "x-mcp-enable", "n290")) {
			t.Errorf("%s: got\n%s", listeners[0].Name, text)
		}
	}
}

func TestAFixIsJudgedUnderEverySlugOfItsFile(t *testing.T) {
	const typo = "x-mcp-enable"
	files := folder{
		"a.yaml": head + operation("a", typo, "taken") + operation("b", typo, "free"),
		"b.yaml": head + operation("live", "x-mcp-enabled", "taken"),
	}
	second := files.file("a.yaml", "second")
	second.Background = true
	result := lint.Run([]*lint.Rule{optInRule(new(atomic.Int64))}, lint.Project{
		Files: []lint.File{files.file("a.yaml", "first"), second, files.file("b.yaml", "second")}, Fixes: autofix.AllKinds,
	})
	if got := result.Listeners[0].Rewrite.Text; got != head+operation("a", typo, "taken")+operation("b", "x-mcp-enabled", "free") {
		t.Errorf("got\n%s", got)
	}
}

const shared = `openapi: 3.0.3
paths: {}
components:
  schemas:
    Order:
      type: object
      x-old: {inner: {type: string}}
    Wrapper: {items: {$ref: "#/components/schemas/Order"}}
    Other: {type: string}
`

func referringTo(pointer string) string {
	return "openapi: 3.0.3\npaths: {}\ncomponents: {schemas: {A: {$ref: 'a.yaml#/components/schemas/" + pointer + "'}}}\n"
}

func changingCalls(title string, change *edit.Change) *autofix.Fix {
	fix := autofix.NewRepair(title, change)
	fix.ChangesCalls = true
	return fix
}

func TestAFixLeavesAloneWhatAnotherListenerUses(t *testing.T) {
	for _, c := range []struct {
		name, pointer string
		newFix        func(string, *edit.Change) *autofix.Fix
		isFixed       bool
	}{
		{"repair of a target", "Order", autofix.NewRepair, true},
		{"repair that removes a target", "Order/x-old", autofix.NewRepair, false},
		{"repair that removes the way to a target", "Order/x-old/inner", autofix.NewRepair, false},
		{"repair that changes calls", "Order", changingCalls, false},
		{"correction of a target", "Order", autofix.NewCorrection, false},
		{"safe fix of a target", "Order", autofix.NewSafe, false},
		{"correction of what a target refers to", "Wrapper", autofix.NewCorrection, false},
		{"correction elsewhere", "Other", autofix.NewCorrection, true},
	} {
		files := folder{"a.yaml": shared, "b.yaml": referringTo(c.pointer)}
		a, plain, background := files.file("a.yaml", "a"), files.file("b.yaml", "b"), bundled(files.file("b.yaml", "b"))
		background.Background = true
		link := a
		link.Name, link.RealName = "link.yaml", "a.yaml"
		for how, project := range map[string]lint.Project{
			"bundled":           {Files: []lint.File{a, bundled(files.file("b.yaml", "b"))}},
			"not bundled":       {Files: []lint.File{a, plain}},
			"in the background": {Files: []lint.File{a, background}},
			"not linted":        {Files: []lint.File{a}, Others: func() []lint.File { return []lint.File{a, plain} }},
			"through a link":    {Files: []lint.File{link, plain}},
		} {
			rules := []*lint.Rule{removalRule(c.newFix)}
			finding := lint.Run(rules, project).Findings[0]
			project.Fixes = autofix.AllKinds
			isOffered, isApplied := finding.Fix != nil, lint.Run(rules, project).Listeners[0].Rewrite != nil
			if isOffered != c.isFixed || isApplied != c.isFixed || strings.Contains(finding.Help, "b.yaml uses") == c.isFixed {
				t.Errorf("%s, %s: offered %v, applied %v, help %q", c.name, how, isOffered, isApplied, finding.Help)
			}
		}
	}
}

func TestAReusedListenerFollowsItsUsers(t *testing.T) {
	rules := []*lint.Rule{removalRule(autofix.NewCorrection)}
	var previous *lint.Result
	for _, pointer := range []string{"Other", "Order", "Other"} {
		files := folder{"a.yaml": shared, "b.yaml": referringTo(pointer)}
		a := files.file("a.yaml", "a")
		a.Unchanged = previous != nil
		previous = lint.Run(rules, lint.Project{Files: []lint.File{a, files.file("b.yaml", "b")}, Previous: previous})
		if isOffered := countFixable(previous) == 1; isOffered != (pointer == "Other") {
			t.Errorf("with a $ref to %s: offered %v", pointer, isOffered)
		}
	}
}

func TestAListenerIsCheckedAgainAfterItsPartIsFixed(t *testing.T) {
	// The bundle doesn't apply this rule's fix, so only the repair of its part removes its finding.
	reports := removalRule(func(string, *edit.Change) *autofix.Fix { return nil })
	repairs := removalRule(autofix.NewRepair)
	rule := &lint.Rule{ID: "removal", Severity: lint.Error, HasRepairs: true, OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		if l.Slug == "a" {
			repairs.OnListener(pass, l)
		} else {
			reports.OnListener(pass, l)
		}
	}}
	files := folder{"a.yaml": shared, "b.yaml": referringTo("Order")}
	result := lint.Run([]*lint.Rule{rule}, lint.Project{
		Files: []lint.File{files.file("a.yaml", "a"), bundled(files.file("b.yaml", "b"))}, Fixes: autofix.AllKinds,
	})
	if before, after := len(result.Findings), len(result.AfterFixes().Findings); before != 2 || after != 0 {
		t.Errorf("got %d findings before the fixes, and %d after them", before, after)
	}
}

func TestAListenerIsNotReusedAfterItsPartHasChanged(t *testing.T) {
	rules := []*lint.Rule{removalRule(autofix.NewCorrection)}
	files := folder{"a.yaml": shared, "b.yaml": referringTo("Order")}
	project := lint.Project{Files: []lint.File{bundled(files.file("b.yaml", "b"))}}
	project.Previous = lint.Run(rules, project)
	files["a.yaml"] = strings.Replace(shared, "x-old", "x-new", 1)
	if before, after := len(project.Previous.Findings), len(lint.Run(rules, project).Findings); before != 1 || after != 0 {
		t.Errorf("got %d findings before the change, and %d after it", before, after)
	}
}

func TestAFewChecksFindAnyNumberOfFixesThatNSwagWouldReject(t *testing.T) {
	var checks atomic.Int64
	rule := &lint.Rule{ID: "flag", Severity: lint.Error, HasRepairs: true, OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		checks.Add(1)
		for _, op := range l.Declared {
			if key := op.Node.Member("x-deprecated").Key; key != nil {
				fix := autofix.NewCorrection("correct it", edit.Retext(l.Document, key, "deprecated"))
				pass.Report(lint.Problem{Place: mapper.Place{At: l.Document.Span(key)}, Fix: fix}, &mapper.Tool{Origin: l.OriginOf(op)})
			}
		}
	}}
	text := head
	for i := range 300 {
		value := "true"
		if i%10 == 0 {
			value = "sometimes"
		}
		text += fmt.Sprintf("  /p%d: {get: {x-deprecated: %s, responses: {}}}\n", i, value)
	}
	result := lint.Run([]*lint.Rule{rule}, lint.Project{Files: []lint.File{{Name: "a.yaml", Content: []byte(text)}}})
	if got := countFixable(result); got != 270 || checks.Load() > 10 {
		t.Errorf("%d fixes are offered after %d checks", got, checks.Load())
	}
}
