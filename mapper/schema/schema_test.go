package schema_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
)

// read returns the schema A of a document with these named schemas. "@B" is short for a $ref to B.
func read(t *testing.T, version, schemas string) *schema.Schema {
	t.Helper()
	schemas = strings.NewReplacer("@B", "$ref: '#/components/schemas/B'", "@C", "$ref: '#/components/schemas/C'").Replace(schemas)
	doc := document.Parse("a.yaml", []byte("openapi: "+version+"\npaths: {}\ncomponents: {schemas: {"+schemas+"}}"))
	if doc.Err != nil {
		t.Fatal(doc.Err)
	}
	return schema.NewOpenAPIReader(nswag.Load(doc)).Schema(doc.Root.Get("components", "schemas", "A"))
}

func written(s *schema.Schema) string {
	w := schema.NewWriter([]*schema.Schema{s})
	return string(append(w.Schema(s, "p"), w.Definitions()...))
}

func TestEachSpellingIsReadAsOne(t *testing.T) {
	for _, c := range []struct{ version, schemas, want string }{
		{"3.0.3", "A: {maximum: 9, exclusiveMaximum: true, minimum: 1.0, exclusiveMinimum: false}", `{"exclusiveMaximum":9,"minimum":1}`},
		{"3.0.3", "A: {multipleOf: 0, maxLength: -1, minItems: 0.5, enum: [], uniqueItems: false, x-a: 1}", `{}`},
		{"3.0.3", "A: {MaxLength: 1, maxLength: 2, Properties: {a: {}}}", `{"maxLength":2}`},
		{"3.0.3", "A: {type: string, enum: [b, 1, b]}", `{"type":"string","enum":["1","b"]}`},
		{"3.0.3", "A: {items: [{type: string}], additionalItems: false}", `{"prefixItems":[{"type":"string"}],"items":false}`},
		{"3.1.0", "A: {dependencies: {b: {required: [c]}, a: [c, b]}}", `{"dependentRequired":{"a":["b","c"]},"dependentSchemas":{"b":{"required":["c"]}}}`},
		{"3.0.3", "A: {allOf: [{type: string}, {nullable: true}]}", `{"nullable":true,"allOf":[{"type":"string"},{"nullable":true}]}`},
		{"3.0.3", "A: {anyOf: [{type: string}, {nullable: true}]}", `{"anyOf":[{"type":"string"},{"type":"null","nullable":true}]}`},
		{"3.0.3", "A: {@B, maxLength: 1, nullable: true}, B: {}", `{"nullable":true,"$ref":"#/$defs/p.B"}{"p.B":{}}`},
		{"3.1.0", "A: {not: {@B}}, B: {@C, maxLength: 1}, C: {}", `{"not":{"$ref":"#/$defs/p.B"}}{"p.B":{"maxLength":1,"$ref":"#/$defs/p.C"},"p.C":{}}`},
		{"3.0.3", "A: {<<: [{maxLength: 1, minLength: 1}, {maxLength: 2}], minLength: 0}", `{"minLength":0,"<<":{"maxLength":1}}`},
		{"3.0.3", "A: {not: {@B}}, B: {@C}, C: {@B}", `{"not":{}}`},
	} {
		if got := written(read(t, c.version, c.schemas)); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.schemas, got, c.want)
		}
	}
}

// A new row in the table is covered here without a change.
func TestEveryKeywordThatHoldsSchemasLeadsToChildren(t *testing.T) {
	layouts := map[schema.Content]string{schema.OneSchema: "%s", schema.SchemaList: "[%s]", schema.SchemaMap: "{a: %s}"}
	for _, k := range schema.Keywords() {
		if !k.HoldsSchemas() || k.Role == schema.Storage {
			continue
		}
		// additionalItems counts only beside a list of items.
		s := read(t, "3.1.0", "A: {items: [{}], "+k.Name+": "+fmt.Sprintf(layouts[k.Holds], "{maxLength: 7}")+"}")
		isTheChild := func(child *schema.Schema) bool { return child.Get(schema.MaxLength).Text == "7" }
		if !slices.ContainsFunc(slices.Collect(s.Children()), isTheChild) || !strings.Contains(written(s), `{"maxLength":7}`) {
			t.Errorf("%s: got %s", k.Name, written(s))
		}
	}
}

func TestNullBranches(t *testing.T) {
	for branch, want := range map[string]bool{
		"type: 'null'": true, "type: null": true, "type: ['null']": true, "enum: [null]": true, "const: null": true,
		"nullable: true, description: None.": true, "type: object, nullable: true, enum: [null]": true, "@B, description: None.": true,
		"": false, "type: string, nullable: true": false, "nullable: true, maxLength: 1": false, "enum: [null, a]": false,
	} {
		if got := read(t, "3.0.3", "A: {"+branch+"}, B: {nullable: true}").IsNullBranch(); got != want {
			t.Errorf("%s: got %v", branch, got)
		}
	}
}

func TestIntersection(t *testing.T) {
	var parts schema.Parts
	for _, member := range read(t, "3.0.3", `A: {allOf: [
  {type: [number, string], enum: [1, 2, a], minimum: 1, maximum: 9, multipleOf: 0.2, pattern: a, properties: {b: {}, a: {}}},
  {type: integer, enum: [3, 2], minimum: 1, exclusiveMinimum: true, maximum: 10, multipleOf: 0.3, pattern: b, properties: {c: {}, b: {}}}]}`).Members() {
		parts = append(parts, member.Schema)
	}
	var properties []string
	for _, declarations := range parts.Properties() {
		properties = append(properties, fmt.Sprint(declarations[0].Name, len(declarations)))
	}
	lower, upper := parts.Bound(schema.Number, schema.ToGreatest), parts.Bound(schema.Number, schema.ToLeast)
	step, isExactStep := schema.Narrow(parts[0].Get(schema.MultipleOf), parts[1].Get(schema.MultipleOf))
	_, isExactPattern := schema.Narrow(parts[0].Get(schema.Pattern), parts[1].Get(schema.Pattern))
	got := fmt.Sprintln(parts.Types().Names(), parts.Values(), properties,
		lower.Keyword.Name, lower.Text, upper.Text, step.Text, isExactStep, isExactPattern)
	if want := "[integer] [2] [b2 a1 c1] exclusiveMinimum 1 9 0.6 true false\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}
