package api

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestPlacesAndEditsCountAsJavaScriptDoes(t *testing.T) {
	const text = `{"openapi": "3.0.3", "x-a": "é😀在", "paths": {"/a": {"get": {"x-mcp-enabled": "yes", "responses": {}}}}}`
	for _, text := range []string{text, "\uFEFF" + text} {
		result, err := check(listener{textFile: textFile{"listener", text}})
		if err != nil || len(result.Findings) != 1 {
			t.Fatalf("got %v, %v", result, err)
		}
		units, f := utf16.Encode([]rune(text)), result.Findings[0]
		if got := string(utf16.Decode(units[f.At.From:f.At.To])); got != `"x-mcp-enabled": "yes"` {
			t.Errorf("the finding is at %s", got)
		}
		edit := f.Fix.Edits[0]
		fixed := string(utf16.Decode(slices.Replace(units, edit.From, edit.To, utf16.Encode([]rune(edit.Insert))...)))
		if want := strings.Replace(text, `"yes"`, "true", 1); fixed != want {
			t.Errorf("got %s", fixed)
		}
	}
}

func TestABadCallIsAnErrorAndNeverACleanResult(t *testing.T) {
	for method, parameters := range map[string]string{
		"check":        `{"name": "a.yaml", "text": "", "profile": {"name": "p.yaml", "text": "["}}`,
		"fix":          `{"name": "function.json", "text": "{\"bindings\": []}"}`,
		"checkProfile": `{"name": "p.yaml", "text": "openapi: 3.0.3"}`,
		"rulePage":     `"no-such-rule"`,
		"other":        `{}`,
	} {
		if got := string(Call(method, []byte(parameters))); !strings.HasPrefix(got, `{"error":`) {
			t.Errorf("%s: got %s", method, got)
		}
	}
}
