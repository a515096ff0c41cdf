package rules_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/contract"
	"xmcplint/mapper"
	"xmcplint/mapper/mappertest"
	"xmcplint/rules"
)

func project(name, text string) lint.Project {
	file := lint.File{Name: name, Slug: "depot", Content: []byte(text)}
	return lint.Project{Files: []lint.File{file}, Settings: lint.Settings{Clients: rules.Clients()}, Keep: lint.KeepMapping}
}

// check fails on a crash, which the linter would only report.
func check(name, text string, fixes ...autofix.Kind) *lint.Result {
	p := project(name, text)
	p.Fixes, p.Previews = fixes, true
	result := rules.Check(p)
	if len(result.Failures) > 0 {
		panic(result.Failures[0])
	}
	return result
}

func fixed(name, text string, unsafe bool) string {
	kinds := []autofix.Kind{autofix.Safe}
	if unsafe {
		kinds = autofix.AllKinds
	}
	for l := range check(name, text, kinds...).Reported() {
		if l.Rewrite != nil {
			return l.Rewrite.Text
		}
	}
	return text
}

type failer interface{ Fatalf(string, ...any) }

// checkPromises applies the fixes, checks what they guarantee, and returns the new text.
func checkPromises(t failer, name, text string, unsafe bool) string {
	after := fixed(name, text, unsafe)
	if after == text {
		return after
	}
	fail := func(what any) { t.Fatalf("%v\n%s", what, udiff.Unified("before", "after", text, after)) }
	old, current := check(name, text), check(name, after)
	if err := current.Listeners[0].Mapped.Document.Err; err != nil {
		fail(err)
	}
	same := func(name string) string { return name }
	if changes := contract.Diff(contract.ListOf(old, same), contract.ListOf(current, same)); !unsafe && len(changes) > 0 {
		fail(changes)
	}
	for _, tool := range mapper.Listed(old.Tools()) {
		// A correction may change the name or the path, but not both.
		isSame := func(other *mapper.Tool) bool { return other.Origin == tool.Origin || other.Name == tool.Name }
		if !slices.ContainsFunc(mapper.Listed(current.Tools()), isSame) {
			fail("lost " + tool.Name)
		}
	}
	if again := fixed(name, after, unsafe); again != after {
		fail("a second run changes more:\n" + again)
	}
	return after
}

func isSubsequence(text, within string) bool {
	for i := range len(within) {
		text = strings.TrimPrefix(text, within[i:i+1])
	}
	return text == ""
}

func TestFixesKeepTheirPromises(t *testing.T) {
	changed := 0
	mappertest.Check(t, func(t *rapid.T) {
		form, unsafe := rapid.SampledFrom(mappertest.Draw(t).Forms()).Draw(t, "form"), rapid.Bool().Draw(t, "unsafe")
		text := string(form.Content)
		after := checkPromises(t, form.Name, text, unsafe)
		if after != text {
			changed++
		}
		bareNewlines := func(text string) bool { return strings.Count(text, "\n") > strings.Count(text, "\r\n") }
		switch {
		case !unsafe && !isSubsequence(text, after):
			t.Fatalf("safe fixes only add, but bytes are gone:\n%s\n%s", text, after)
		case bareNewlines(after) != bareNewlines(text), strings.Count(after, "# a comment") != strings.Count(text, "# a comment"):
			t.Fatalf("line ends or comments have changed:\n%q\n%q", text, after)
		}
	})
	if !testing.Short() && changed < 50 {
		t.Errorf("only %d documents were changed", changed)
	}
}

func TestAFixThatWouldTakeAToolsNameIsLeftOut(t *testing.T) {
	const start = "paths:\n  /a:\n    get: {x-mcp-enabled: yes, x-mcp-name: taken, x-operation-handler: {name: H}, responses: {}}\n" +
		"  /b:\n    get: {x-mcp-enabled: true, x-mcp-name: taken, x-operation-handler: {name: H}, responses: {}}\n" +
		"  /c:\n    get: {x-mcp-name: free, x-operation-handler: {name: H}, responses: {}, x-mcp-enabled: "
	if got := fixed("a.yaml", start+"on}\n", true); got != start+"true}\n" {
		t.Errorf("got\n%s", got)
	}
}

func TestManyFixesThatFailDoNotHoldUpTheOthers(t *testing.T) {
	const operation = "  /%s: {get: {x-mcp-enabled: %s, operationId: %s, x-mcp-description: Reads it., x-operation-handler: {name: H}, responses: {}}}\n"
	text := "openapi: 3.0.3\npaths:\n"
	for i := range 40 {
		text += fmt.Sprintf(operation, "rival"+strconv.Itoa(i), "yes", "taken")
	}
	text += fmt.Sprintf(operation, "live", "true", "taken")
	if got := fixed("a.yaml", text, true); strings.Count(got, "x-mcp-name: taken") != 1 || strings.Count(got, "yes") != 40 {
		t.Errorf("got\n%s", got)
	}
}

func TestNoFixGuessesAtWhatWasMeant(t *testing.T) {
	const start = "openapi: 3.0.3\npaths: {/a: {delete: {x-operation-handler: {name: H}, x-mcp-name: a, x-mcp-description: Deletes it., responses: {}, "
	for _, members := range []string{
		"/b: {get: {x-mcp-enabled: true}}",
		"post: {x-mcp-enabled: true}",
		`x-mcp-enabled: true, parameters: [{name: q, in: query, schema: {type: "string|integer"}}]`,
	} {
		if text := start + members + "}}}"; fixed("a.yaml", text, true) != text {
			t.Errorf("got %s", fixed("a.yaml", text, true))
		}
	}
}

func TestOneRunMovesEveryRequiredFlagOfAParent(t *testing.T) {
	const start = "openapi: 3.0.3\npaths: {}\ncomponents:\n  schemas:\n    Order:\n      type: object\n"
	var names []string
	flagged, plain := "      properties:\n        note: {type: string, required: false}\n", "      properties:\n        note: {type: string}\n"
	for i := range 150 {
		name := "p" + strconv.Itoa(i)
		names = append(names, name)
		flagged += "        " + name + ": {type: string, required: true}\n"
		plain += "        " + name + ": {type: string}\n"
	}
	inline, block := "      required: ["+strings.Join(names, ", ")+"]\n", "      required:\n      - "+strings.Join(names, "\n      - ")+"\n"
	for list, want := range map[string]string{
		"":                              "      required:\n        - " + strings.Join(names, "\n        - ") + "\n",
		"      required: []\n":          inline,
		"      required: [p0]\n":        inline,
		"      required:\n      - p0\n": block,
	} {
		if got := checkPromises(t, "a.yaml", start+list+flagged, true); got != start+want+plain {
			t.Errorf("with %q:\n%s", list, udiff.Unified("want", "got", start+want+plain, got))
		}
	}
}

func FuzzFixes(f *testing.F) {
	addExamples(f, func(text string) { f.Add(text, true) })
	f.Fuzz(func(t *testing.T, text string, unsafe bool) { checkPromises(t, "depot.yaml", text, unsafe) })
}

// addExamples seeds a fuzz test with each rule's failing listener, as YAML and as JSON.
func addExamples(f *testing.F, add func(text string)) {
	f.Helper()
	for _, rule := range rules.All() {
		for _, file := range rules.Example(rule).Files {
			if file.Name != "fires/depot.yaml" || len(file.Data) > 1000 {
				continue
			}
			add(string(file.Data))
			if root := check("depot.yaml", string(file.Data)).Listeners[0].Mapped.Document.Root; root != nil {
				add(root.JSON())
			}
		}
	}
}
