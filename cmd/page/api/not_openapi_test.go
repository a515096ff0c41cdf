package api

import (
	"strings"
	"testing"
)

func TestTextThatIsNotOpenAPIHasNoCleanResult(t *testing.T) {
	got := string(new(Linter).Call("check", []byte(`{"name": "a.json", "text": "{\"name\": \"x\"}"}`)))
	if strings.Count(got, `"rule":`) != 1 || !strings.Contains(got, `"not-openapi"`) {
		t.Errorf("got %s", got)
	}
}
