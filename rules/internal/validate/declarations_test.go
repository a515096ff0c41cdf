package validate_test

import (
	"testing"

	"xmcplint/mapper/schema"
	"xmcplint/rules/internal/validate"
)

func TestARequiredNameThatIsNoProperty(t *testing.T) {
	for name, want := range map[string]string{
		"city zip":      "give each name its own list item, as in [city, zip]",
		"city\uff0czip": "give each name its own list item, as in [city, zip]",
		"ciry":          `correct the name; did you mean "city"?`,
		"city of birth": "",
		"city":          "",
	} {
		input := read(`{"type": "object", "required": ["` + name + `"], "properties": {"city": {}, "zip": {}}}`)
		got := ""
		for _, problem := range validate.NewDeclarations(schema.OpenAPI31).Schema(input) {
			got += problem.Help
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
