package api

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func firstEdit(t *testing.T, linter *Linter, f finding) edit {
	t.Helper()
	edits, err := linter.fixEdits(f.Key)
	if err != nil {
		t.Fatal(err)
	}
	return edits[0]
}

func TestPlacesAndEditsCountAsJavaScriptDoes(t *testing.T) {
	const text = `{"openapi": "3.0.3", "x-a": "é😀在", "paths": {"/a": {"get": {"x-mcp-enabled": "yes", "responses": {}}}}}`
	for _, text := range []string{text, "\uFEFF" + text} {
		var linter Linter
		result, err := linter.check(listener{textFile: textFile{"listener", text}})
		if err != nil || len(result.Findings) != 1 {
			t.Fatalf("got %v, %v", result, err)
		}
		units, f := utf16.Encode([]rune(text)), result.Findings[0]
		if got := string(utf16.Decode(units[f.At.From:f.At.To])); got != `"x-mcp-enabled": "yes"` {
			t.Errorf("the finding is at %s", got)
		}
		edit := firstEdit(t, &linter, f)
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
		"compare":      `{"name": "a.yaml", "text": "openapi: 3.0.3"}`,
		"toolInput":    `"GET /a 1"`,
		"convert":      `{"name": "a.yaml", "text": "swagger: ["}`,
		"operations":   `{"name": "a.yaml", "text": "openapi: ["}`,
		"choose":       `{"name": "a.yaml", "text": "openapi: 3.0.3", "choices": [{"label": "GET /a"}]}`,
		"fixEdits":     `"typo 1"`,
		"rulePage":     `"no-such-rule"`,
		"other":        `{}`,
	} {
		if got := string(new(Linter).Call(method, []byte(parameters))); !strings.HasPrefix(got, `{"error":`) {
			t.Errorf("%s: got %s", method, got)
		}
	}
}

func TestOnlyAProfileIsTakenForOne(t *testing.T) {
	for text, want := range map[string]bool{
		"formatVersion: 1\nanswers: {}\n":                           true,
		"formatVersion: 1\nanswers: [\n":                            true,
		"openapi: 3.0.3\nx-quiz: {formatVersion: 1, answers: {}}\n": false,
		"openapi: 3.0.3\nx-quiz: {formatVersion: 1, answers: [\n":   false,
	} {
		if got, _ := decode([]byte(text)); got.IsProfile != want {
			t.Errorf("%q: got %t", text, got.IsProfile)
		}
	}
}

func TestAFailedCheckIsNotComparedAsTheOneBeforeIt(t *testing.T) {
	var linter Linter
	good := listener{textFile: textFile{"a.yaml", "openapi: 3.0.3"}}
	bad := listener{textFile: good.textFile, Profile: &textFile{"p.yaml", "["}}
	_, first := linter.check(good)
	_, second := linter.check(bad)
	if _, err := linter.compare(compareRequest{listener: good}); first != nil || second == nil || err == nil {
		t.Errorf("got %v, %v and %v", first, second, err)
	}
}

func TestTextThatIsNotOpenAPIHasNoCleanResult(t *testing.T) {
	got := string(new(Linter).Call("check", []byte(`{"name": "a.json", "text": "{\"name\": \"x\"}"}`)))
	if strings.Count(got, `"rule":`) != 1 || !strings.Contains(got, `"not-openapi"`) {
		t.Errorf("got %s", got)
	}
}

func TestTextThatCannotBeReadStillGetsTheFixOfItsTypo(t *testing.T) {
	const text = "openapi: 3.0.3\npaths:\n  /a:\n    get:\n      x-operation-handler: {name: H}\n      x-mcp-enabled: true\n" +
		"        responses: {}\n"
	var linter Linter
	result, err := linter.check(listener{textFile: textFile{"listener", text}})
	if err != nil || len(result.Findings) != 1 || result.Findings[0].Fix == nil {
		t.Fatalf("got %+v, %v", result, err)
	}
	edit := firstEdit(t, &linter, result.Findings[0])
	if got := text[:edit.From] + edit.Insert + text[edit.To:]; got != strings.Replace(text, "  responses", "responses", 1) {
		t.Errorf("got\n%s", got)
	}
}
