package rules_test

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"xmcplint/lint"
	"xmcplint/mapper/mappertest"
)

// An operation has one choice from each group. Most have something to fix.
var operationParts = [][]string{
	{"x-mcp-enabled: true", "x-mcp-enabled: true", "x-mcp-enabled: yes", "x-mcp-enable: true"},
	{"operationId: opNAME"},
	{"summary: Reads the stock of NAME.", "summary: |\n  Reads the stock\n  of NAME.", "summary: opNAME"},
	{"tags: [a]", `x-mcp-description: ""`, "x-mcp-description:"},
	{"x-operation-handler:\n  name: H", "x-operation-handler: H"},
	{"responses: {}"},
	{
		"requestBody:\n  $ref: '#/components/requestBodies/Crate'",
		"requestBody:\n  content:\n    text/xml:\n      schema: {}\n    application/json:\n      schema:\n        $ref: '#/components/schemas/Crate'",
		"requestBody:\n  content:\n    application/json:\n      schema:\n        allOf:\n        - $ref: '#/components/schemas/Crate'\n" +
			"        - required: [size]\n          properties:\n            size:\n              enum: [1, 2]",
		"requestBody:\n  content:\n    application/json:\n      schema:\n        type: object\n        properties:\n" +
			"          sealed:\n            type: bool\n            required: true",
	},
}

const sharedComponents = `components:
  requestBodies:
    Crate:
      content:
        application/json; charset=utf-8:
          schema:
            $ref: '#/components/schemas/Crate'
  schemas:
    Crate:
      properties:
        code:
          type: string
`

var (
	memberLine = regexp.MustCompile(`^( +)([\w-]+):(.*)$`)
	// Any other key of these would be a path, a media type, a property or a component.
	takesNoExtensions = regexp.MustCompile(`^(code|size|sealed|Crate|requestBodies|schemas|name)$`)
)

// decorate adds what fixes must leave alone: block text, comments, blank lines, and anchors with aliases.
func decorate(t *rapid.T, text string) string {
	var out, aliases strings.Builder
	oneIn := func(n int) bool { return rapid.IntRange(1, n).Draw(t, "chance") == n }
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	afterBlockText := false
	for i, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
		member := memberLine.FindStringSubmatch(line)
		if member == nil {
			out.WriteString(line + "\n")
			continue
		}
		indent, key, value := member[1], member[2], member[3]
		if !afterBlockText && oneIn(6) {
			fmt.Fprintf(&out, "%s%s# comment%d.\n", pick("", "\n"), pick(indent, indent+"    "), i)
		}
		if !takesNoExtensions.MatchString(key) && oneIn(6) {
			fmt.Fprintf(&out, "%sx-note%d: %s\n%s  text\n%s", indent, i, pick("|", "|+", ">-"), indent, pick("", "\n"))
		}
		if oneIn(25) {
			value = fmt.Sprintf(" &a%d%s", i, value)
			fmt.Fprintf(&aliases, "- *a%d\n", i)
		}
		afterBlockText = strings.HasSuffix(value, "|")
		if oneIn(6) {
			value += fmt.Sprintf(" # comment%d-after.", i)
		}
		out.WriteString(indent + key + ":" + value + "\n")
	}
	return out.String() + "x-aliases:\n" + aliases.String()
}

// bystanders returns the values that decorate added, as the YAML library reads them.
func bystanders(t *rapid.T, text string) map[string]any {
	var root map[string]any
	if err := yaml.Load([]byte(text), &root); err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	found := map[string]any{"x-aliases": root["x-aliases"]}
	var search func(value any)
	search = func(value any) {
		members, _ := value.(map[string]any)
		for key, member := range members {
			if earlier, isCopy := found[key]; isCopy && !reflect.DeepEqual(earlier, member) {
				t.Fatalf("a copy of %s differs:\n%s", key, text)
			}
			// The note of a media type that is removed goes with it.
			if strings.HasPrefix(key, "x-note") {
				found[key] = member
			} else if key != "text/xml" {
				search(member)
			}
		}
		items, _ := value.([]any)
		for _, item := range items {
			search(item)
		}
	}
	search(root)
	return found
}

func TestFixesChangeNothingElse(t *testing.T) {
	fixable := 0
	mappertest.Check(t, func(t *rapid.T) {
		text := "openapi: 3.0.3\npaths:\n"
		for _, name := range []string{"a", "b"} {
			text += "  /" + name + ":\n    post:\n"
			for _, choices := range operationParts {
				part := strings.ReplaceAll(rapid.SampledFrom(choices).Draw(t, "part"), "NAME", name)
				text += "      " + strings.ReplaceAll(part, "\n", "\n      ") + "\n"
			}
		}
		text = decorate(t, text+sharedComponents)
		unsafe := rapid.IntRange(0, 3).Draw(t, "unsafe") > 0
		after := checkPromises(t, "a.yaml", text, unsafe)
		if old, current := bystanders(t, text), bystanders(t, after); !reflect.DeepEqual(old, current) {
			t.Fatalf("%v became %v\n%s\n=====\n%s", old, current, text, after)
		}
		for _, comment := range regexp.MustCompile(`# comment.*`).FindAllString(text, -1) {
			if !strings.Contains(after, comment) {
				t.Fatalf("%s is lost:\n%s\n=====\n%s", comment, text, after)
			}
		}
		left := map[string]bool{}
		for _, f := range check("a.yaml", after).Findings {
			left[identity(f)] = true
		}
		for _, f := range check("a.yaml", text).Findings {
			if f.Fix == nil || !unsafe && !f.Fix.IsSafe() {
				continue
			}
			fixable++
			if left[identity(f)] {
				t.Fatalf("%s was counted as fixable, but is left:\n%s\n=====\n%s", identity(f), text, after)
			}
		}
	})
	if !testing.Short() && fixable < 200 {
		t.Errorf("only %d findings were fixable", fixable)
	}
}

func identity(f *lint.Finding) string {
	id := f.Rule.ID + " " + f.Key
	for _, affected := range f.Affected {
		id += " " + affected.Origin.Label()
	}
	return id
}

func TestOnlyWhatWillBeFixedIsCountedAsFixable(t *testing.T) {
	const operation = "{get: {x-mcp-enabled: true, x-mcp-description: Reads it., x-operation-handler: {name: H}, responses: {}}}\n"
	text := "openapi: 3.0.3\npaths:\n"
	for i := range 20 {
		text += fmt.Sprintf("  /anchor%d: &p%[1]d %s  /alias%[1]d: *p%[1]d\n", i, operation)
	}
	for i := range 10 {
		text += fmt.Sprintf("  /plain%d: %s", i, operation)
	}
	fixable := 0
	for _, f := range check("a.yaml", text).Findings {
		if f.Fix != nil {
			fixable++
		}
	}
	if pinned := strings.Count(fixed("a.yaml", text, false), "x-mcp-name"); fixable != 10 || pinned != 10 {
		t.Errorf("%d are counted as fixable and %d are fixed, but both should be 10", fixable, pinned)
	}
}
