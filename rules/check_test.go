package rules_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"
	"weak"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/rules"
)

func listener(members string) []byte {
	return []byte("openapi: 3.0.3\npaths: {/a: {post: {x-mcp-enabled: true, x-mcp-name: a, x-mcp-description: Adds one., " +
		"x-operation-handler: {name: H}, responses: {}, " + members + "}}}")
}

const badArgumentName = "parameters: [{name: $top, in: query, description: How many., schema: {type: string}}]"

func TestZeroValuesAreTheDefaults(t *testing.T) {
	result := rules.Check(lint.Project{Files: []lint.File{{Name: "orders.v2.yaml", Content: listener(badArgumentName)}}})
	if l := result.Listeners[0]; l.Slug != "orders" || l.Version != "v2" || len(result.Findings) != 1 || result.Findings[0].Rule.ID != "client-argument-name" {
		t.Errorf("got %+v with %d findings", l, len(result.Findings))
	}
	for _, format := range report.Formats {
		written(func(w report.Writer) { format.Write(w, &report.Check{}) })
		if text := written(func(w report.Writer) { format.Write(w, &report.Check{Result: *result}) }); !strings.Contains(text, "client-argument-name") {
			t.Errorf("%s: got %s", format.Name, text)
		}
	}
}

func TestAClientsLimitIsAnErrorOnlyIfItIsCertainAndTheClientIsNamed(t *testing.T) {
	const lookaround = "parameters: [{name: q, in: query, schema: {type: string, pattern: '^(?!a)'}}]"
	longName := "x-mcp-name: " + strings.Repeat("a", 70)
	copies := mapper.Profile{Keywords: mapper.KeywordProfile{Pattern: mapper.Reads}}
	omits := mapper.Profile{Keywords: mapper.KeywordProfile{Pattern: mapper.Ignores}}
	for _, c := range []struct {
		members  string
		settings lint.Settings
		want     string
	}{
		{badArgumentName, lint.Settings{}, "warning"},
		{badArgumentName, lint.Settings{Clients: []string{}}, ""},
		{badArgumentName, lint.Settings{Clients: []string{"anthropic"}}, "error"},
		{badArgumentName, lint.Settings{Clients: []string{"gemini"}}, "warning"},
		{badArgumentName, lint.Settings{Clients: []string{"anthropic"}, Severities: map[string]lint.Severity{"client-argument-name": lint.Info}}, "info"},
		{longName, lint.Settings{Clients: []string{"openai"}}, "warning"},
		{longName, lint.Settings{Clients: []string{"bedrock"}}, "error"},
		{lookaround, lint.Settings{Clients: []string{"openai"}}, "warning"},
		{lookaround, lint.Settings{Clients: []string{"openai"}, Profile: copies}, "error"},
		{lookaround, lint.Settings{Clients: []string{"openai"}, Profile: omits}, ""},
		{strings.Replace(lookaround, "(?!a)", `[(?!]\(?=`, 1), lint.Settings{}, ""},
	} {
		var got []string
		for _, f := range rules.Check(lint.Project{Files: []lint.File{{Name: "depot.yaml", Content: listener(c.members)}}, Settings: c.settings}).Findings {
			if strings.HasPrefix(f.Rule.ID, "client-") {
				got = append(got, string(f.Severity))
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s with %v: got %v, want %q", c.members, c.settings.Clients, got, c.want)
		}
	}
}

func TestACredentialIsNeverAdvisedIntoTheArguments(t *testing.T) {
	for name, isCredential := range map[string]bool{"Authorization": true, "X-API-Key": true, "Ocp-Apim-Subscription-Key": true, "X-Site": false} {
		help := check("a.yaml", string(listener("parameters: [{name: "+name+", in: header, required: true}]"))).Findings[0].Help
		if strings.Contains(help, "move it to the query") == isCredential {
			t.Errorf("%s: got %s", name, help)
		}
	}
}

func TestACrashLosesOnlyOneRuleInOneFile(t *testing.T) {
	crashing := &lint.Rule{ID: "crashing", Severity: lint.Error, OnListener: func(_ *lint.Pass, l *mapper.MappedListener) {
		if l.Slug == "first" {
			_ = l.Operations[1]
		}
	}}
	result := lint.Run(slices.Concat([]*lint.Rule{crashing}, rules.All()), lint.Project{Files: []lint.File{
		{Name: "first.yaml", Content: listener(badArgumentName)},
		{Name: "second.yaml", Content: []byte(strings.Replace(string(listener(badArgumentName)), "Adds", "Sends", 1))},
	}})
	if len(result.Findings) != 2 || len(result.Failures) != 1 {
		t.Fatalf("got %d findings and the failures %v", len(result.Findings), result.Failures)
	}
	if crash, _ := errors.AsType[*lint.Crash](result.Failures[0]); crash == nil || crash.Rule != crashing || result.Failures[0].File != "first.yaml" {
		t.Errorf("got %v", result.Failures[0])
	}
}

func TestAResultKeepsNoDocumentInMemory(t *testing.T) {
	var project lint.Project
	for _, rule := range rules.All() {
		for _, file := range rules.Example(rule).Files {
			if strings.HasPrefix(file.Name, "fires/") && strings.HasSuffix(file.Name, "/depot.yaml") {
				project.Files = append(project.Files, lint.File{Name: rule.ID + ".yaml", Slug: "depot", Content: file.Data})
			}
		}
	}
	texts := make(chan func() string, 10*len(project.Files))
	watcher := &lint.Rule{ID: "watcher", Severity: lint.Info, OnListener: func(_ *lint.Pass, l *mapper.MappedListener) {
		name, text := l.Document.Name, weak.Make(unsafe.StringData(l.Document.Text))
		texts <- func() string {
			if text.Value() != nil {
				return fmt.Sprint(name, " ")
			}
			return ""
		}
	}}
	result := lint.Run(append(rules.All(), watcher), project)
	close(texts)
	runtime.GC()
	kept := ""
	for isKept := range texts {
		kept += isKept()
	}
	if kept != "" || len(result.Findings) < len(project.Files) {
		t.Errorf("with %d findings, the text of these is still in memory: %s", len(result.Findings), kept)
	}
}

func TestAFixNeverTakesANameFromAnotherListener(t *testing.T) {
	misspelt := strings.Replace(string(listener("")), "x-mcp-enabled: true", "x-mcp-enabled: yes", 1)
	for _, fixes := range [][]autofix.Kind{nil, autofix.AllKinds} {
		result := rules.Check(lint.Project{Fixes: fixes, Files: []lint.File{
			{Name: "depot.v1.yaml", Content: []byte(misspelt)}, {Name: "depot.v2.yaml", Content: listener("")},
		}})
		if f := result.Findings[0]; f.Rule.ID != "invalid-opt-in" || f.Fix != nil || result.Listeners[0].Rewrite != nil {
			t.Errorf("with %v: %s has the fix %v", fixes, f.Rule.ID, f.Fix)
		}
	}
}

func TestAUselessSummaryIsNotCopied(t *testing.T) {
	for _, summary := range []string{"TODO", "a", "Adds 📦", "Finds order #4"} {
		text := "openapi: 3.0.3\npaths:\n  /a:\n    get:\n      x-mcp-enabled: true\n      x-mcp-name: a\n      x-operation-handler: {name: H}\n" +
			"      responses: {}\n      summary: " + summary + "\n"
		offered := slices.ContainsFunc(check("a.yaml", text).Findings, func(f *lint.Finding) bool { return f.Fix != nil && f.Fix.IsSafe() })
		if offered || fixed("a.yaml", text, false) != text {
			t.Errorf("%s: offered=%v, and --fix gives\n%s", summary, offered, fixed("a.yaml", text, false))
		}
	}
}
