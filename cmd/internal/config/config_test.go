package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xmcplint/lint/contract"
	"xmcplint/mapper/document"
)

// configPath is absolute on every system. Nothing is written there.
var configPath = filepath.Join(os.TempDir(), "project", FileName)

func parseText(text string) (*Config, error) {
	return parse(configPath, document.ParseSource(document.SourceOf(FileName, text), document.YAML))
}

func mustParse(t *testing.T, text string) *Config {
	t.Helper()
	c, err := parseText(text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// An accept entry expires once the base has an equal one.
func TestWrappingAReasonDoesNotChangeAnAcceptEntry(t *testing.T) {
	c := mustParse(t, "accept:\n- tool: a_get\n  reason: |\n    not\n    used\n- {tool: 'b_*', kind: removed, reason: retired}")
	want := []contract.Acceptance{{Tool: "a_get", Reason: "not used"}, {Tool: "b_*", Kind: contract.Removed, Reason: "retired"}}
	if !slices.Equal(c.Accepts, want) {
		t.Errorf("got %v, want %v", c.Accepts, want)
	}
}

func TestBundle(t *testing.T) {
	c := mustParse(t, "listeners: [{file: a.yaml, bundle: true}, {file: b.yaml, bundle: false}, c.yaml]")
	if !c.Listeners[0].Bundle || c.Listeners[1].Bundle || c.Listeners[2].Bundle {
		t.Errorf("got %v", c.Listeners)
	}
}

func TestAnOverlayOrAnOutputImpliesABundle(t *testing.T) {
	c := mustParse(t, "listeners: [{file: a.yaml, overlay: o.yaml}, {file: b.yaml, output: dist/b.json}]")
	first, second := c.Listeners[0], c.Listeners[1]
	if !first.Bundle || !second.Bundle || filepath.Base(first.Overlay) != "o.yaml" || filepath.Base(second.Output) != "b.json" {
		t.Errorf("got %v", c.Listeners)
	}
}

func TestAcceptLinesCanBePasted(t *testing.T) {
	want := []contract.Acceptance{
		{Tool: "a_*", Kind: contract.SlugRenamed, Reason: `the slug "a" isn't "b", {or} #c: \d`},
		{Tool: "my api/a.yaml", Kind: contract.NotCompared, Reason: "null"},
	}
	if c := mustParse(t, strings.Join(new(Config).AcceptLines(want), "\n")); !slices.Equal(c.Accepts, want) {
		t.Errorf("got %v, want %v", c.Accepts, want)
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"accept: [{tool: a}]":                                         ":1:10: an accept entry needs a reason",
		"accept: [{tool: a, reason: null}]":                           "an accept entry needs a reason",
		"accept: [{reason: r}]":                                       "an accept entry needs a tool",
		"accept: [a_get]":                                             "an accept entry must be a map with the keys tool, kind, reason",
		"accept: [{tool: a, kind: remove, reason: r}]":                `unknown kind "remove"`,
		"listeners: [{file: a.yaml, overlay: o.yaml, bundle: false}]": "always bundled",
		"accept: [{tool: 'a[', reason: r}]":                           `:1:17: "a[" is not a valid pattern`,
		"listeners: [{file: a.yaml, bundle: sure}]":                   "bundle must be true or false",
	} {
		if _, err := parseText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
