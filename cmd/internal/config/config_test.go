package config

import (
	"slices"
	"strings"
	"testing"

	"xmcplint/mapper/document"
)

func parseText(text string) (*Config, error) {
	return parse("/project/"+FileName, document.ParseSource(document.SourceOf(FileName, text), document.YAML))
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
	c := mustParse(t, "accept:\n- tool: a_get\n  reason: |\n    not\n    used\n- {tool: 'b_*', reason: retired}")
	if want := []Accept{{"a_get", "not used"}, {"b_*", "retired"}}; !slices.Equal(c.Accepts, want) {
		t.Errorf("got %v, want %v", c.Accepts, want)
	}
}

func TestBundle(t *testing.T) {
	c := mustParse(t, "listeners: [{file: a.yaml, bundle: true}, {file: b.yaml, bundle: false}, c.yaml]")
	if !c.Listeners[0].Bundle || c.Listeners[1].Bundle || c.Listeners[2].Bundle {
		t.Errorf("got %v", c.Listeners)
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"accept: [{tool: a}]":                       ":1:10: an accept entry needs a reason",
		"accept: [{tool: a, reason: null}]":         "an accept entry needs a reason",
		"accept: [{reason: r}]":                     "an accept entry needs a tool",
		"accept: [a_get]":                           "an accept entry must be a map with the keys tool, reason",
		"accept: [{tool: 'a[', reason: r}]":         `:1:17: "a[" is not a valid pattern`,
		"listeners: [{file: a.yaml, bundle: sure}]": "bundle must be true or false",
	} {
		if _, err := parseText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
