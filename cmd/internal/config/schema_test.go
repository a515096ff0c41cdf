package config

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"xmcplint/lint/contract"
	"xmcplint/rules"
)

const schemaPath = "../../../docs/xmcplint.schema.json"

var update = flag.Bool("update", false, "write the rules, clients and kinds of change into the JSON Schema")

func TestTheSchemaIsCurrent(t *testing.T) {
	content, err := os.ReadFile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	want := string(content)
	lists := map[string][]string{"client": rules.Clients(), "kind": contract.BreakingKinds(), "rule": rules.IDs()}
	for name, ids := range lists {
		list := regexp.MustCompile(`"` + name + `": \{"enum": \[[^\]]*\]`)
		want = list.ReplaceAllLiteralString(want,
			fmt.Sprintf("%q: {\"enum\": [\n      \"%s\"\n    ]", name, strings.Join(ids, "\",\n      \"")))
	}
	if *update {
		err = os.WriteFile(schemaPath, []byte(want), 0o644)
	}
	if err != nil || !*update && want != string(content) {
		t.Errorf("the JSON Schema is stale: run make docs (%v)", err)
	}
}

func compileSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

// The parser lists its choices for a word that is like none of them, so it is asked at every place that the schema has.
func TestTheSchemaHasTheParsersKeysAndValues(t *testing.T) {
	const unknown = "zzzzzzzzzzzz"
	compare := func(text string, inSchema []string) {
		_, err := parseText(text)
		choices := regexp.MustCompile(`"` + unknown + `".*(?:choose from|one of|use) (.*)`).FindStringSubmatch(fmt.Sprint(err))
		if choices == nil {
			t.Fatalf("%s: the parser lists no choices: %v", text, err)
		}
		inParser := regexp.MustCompile(`,? or |, `).Split(choices[1], -1)
		slices.Sort(inParser)
		if slices.Sort(inSchema); !slices.Equal(inParser, inSchema) {
			t.Errorf("%s: the parser has %v, but docs/xmcplint.schema.json has %v", text, inParser, inSchema)
		}
	}
	// place is a config with %s where the schema applies.
	var visit func(schema *jsonschema.Schema, place string)
	visit = func(schema *jsonschema.Schema, place string) {
		if schema.Properties != nil {
			compare(fmt.Sprintf(place, "{"+unknown+": 1}"), slices.Collect(maps.Keys(schema.Properties)))
		}
		if schema.Enum != nil {
			compare(fmt.Sprintf(place, unknown), strings.Fields(fmt.Sprintln(schema.Enum.Values...)))
		}
		for key, property := range schema.Properties {
			visit(property, fmt.Sprintf(place, "{"+key+": %s}"))
		}
		for _, branch := range schema.AnyOf {
			visit(branch, place)
		}
		if items, isList := schema.Items.(*jsonschema.Schema); isList {
			visit(items, fmt.Sprintf(place, "[%s]"))
		}
		if values, isMap := schema.AdditionalProperties.(*jsonschema.Schema); isMap {
			visit(values, fmt.Sprintf(place, "{"+rules.IDs()[0]+": %s}"))
		}
	}
	visit(compileSchema(t), "%s")
}

func TestTheSchemaAndTheParserAgree(t *testing.T) {
	manual, _ := os.ReadFile("../../../docs/config.md")
	stored, _ := os.ReadFile("../../../testdata/stored/config-1.yaml")
	template := mustParse(t, "listeners: [{file: a.yaml, slug: a, version: v1}]").Template()
	valid := []string{
		string(regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(manual)[1]),
		string(stored),
		regexp.MustCompile(`(?m)^# ([a-z]+:| )`).ReplaceAllString(template, "$1"),
		"", "listeners:\nrules:\nignore:", "clients: []", "rules: {fallback-name: off}",
		"listeners: [a.yaml, {file: b.yaml, version: 2, bundle: false}]",
		"listeners: [{file: a.yaml, overlay: o.yaml, output: b.json, bundle: true}]",
		"accept: [{tool: a, kind: removed, reason: r}, {tool: b, reason: r}]",
	}
	invalid := []string{
		"[]", "listener: []", "listeners: a.yaml", "listeners: [{slug: a}]", "listeners: ['']", "listeners: [[a.yaml]]",
		"listeners: [{file: a.yaml, slugs: a}]", "listeners: [{file: a.yaml, slug: ' '}]",
		"listeners: [{file: a.yaml, bundle: sure}]", "apps: [{folder: a}]", "exclude: a", "handlers: ['']",
		"clients: [nobody]", "rules: [fallback-name]", "rules: {no-such-rule: error}", "rules: {fallback-name: fatal}",
		"ignore: [{rule: fallback-name}]", "ignore: [{reason: r}]", "ignore: [{rule: no-such-rule, reason: r}]",
		"ignore: [{rule: fallback-name, reason: r, files: a}]",
		"accept: [a]", "accept: [{tool: a}]", "accept: [{reason: r}]", "accept: [{tool: a, reason: r, why: r}]",
		"accept: [{tool: a, kind: gone, reason: r}]", "listeners: [{file: a.yaml, overlay: ''}]",
		"listeners: [{file: a.yaml, overlay: o.yaml, bundle: false}]", "listeners: [{file: a.yaml, output: b.json, bundle: false}]",
	}
	schema := compileSchema(t)
	for i, text := range slices.Concat(valid, invalid) {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		_, fromParser := parseText(text)
		fromSchema, isValid := schema.Validate(value), i < len(valid)
		if (fromParser == nil) != isValid || (fromSchema == nil) != isValid {
			t.Errorf("%s\nthe parser says: %v\nthe schema says: %v", text, fromParser, fromSchema)
		}
	}
}
