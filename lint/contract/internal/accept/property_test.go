package accept_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"xmcplint/lint/contract/internal/accept"
	"xmcplint/mapper/document"
	"xmcplint/mapper/mappertest"
	"xmcplint/mapper/nswag"
	graph "xmcplint/mapper/schema"
)

// unlistedName is a property name that no generated schema lists.
const unlistedName = "z"

func asJSON(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}

func inputOf(s schema) accept.Input {
	root := document.ParseJSON("schema.json", asJSON(s)).Root
	return accept.ReadInput(root)
}

// inDocument reads a schema as part of an OpenAPI 3.1 document, whose references NSwag resolves in its own way.
func inDocument(s schema) accept.Input {
	body := maps.Clone(s)
	delete(body, "$defs")
	text := fmt.Sprintf(`{"openapi": "3.1.0", "paths": {}, "components": {"schemas": %s,
		"requestBodies": {"A": {"content": {"application/json": {"schema": %s}}}}}}`, asJSON(s["$defs"]), asJSON(body))
	doc := document.ParseJSON("api.json", []byte(strings.ReplaceAll(text, "#/$defs/", "#/components/schemas/")))
	node := doc.Root.Get("components", "requestBodies", "A", "content", "application/json", "schema")
	return accept.Input{Body: graph.NewOpenAPIReader(nswag.Load(doc)).Schema(node)}
}

// inputsOf reads some of a schema's definitions, each as an input.
func inputsOf(s schema, names ...string) []accept.Input {
	root := document.ParseJSON("schema.json", asJSON(s)).Root
	reader := graph.NewReader(root, graph.JSONSchema)
	var inputs []accept.Input
	for _, name := range names {
		inputs = append(inputs, accept.Input{Body: reader.Schema(root.Get("$defs", name))})
	}
	return inputs
}

func decoded(value any) any {
	result, err := jsonschema.UnmarshalJSON(bytes.NewReader(asJSON(value)))
	if err != nil {
		panic(err)
	}
	return result
}

// validator is the judge. It knows nothing of this package.
func validator(t *rapid.T, root schema) *jsonschema.Schema {
	standard := transform(root, "", func(s schema, _ string) schema {
		if s["nullable"] == nil {
			return s
		}
		return schema{"anyOf": []any{s, schema{"type": "null"}}}
	})
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("schema.json", decoded(standard)); err != nil {
		t.Fatal(err)
	}
	compiled, err := compiler.Compile("schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

// withEvidentTypes states one of the package's two assumptions in JSON Schema: a call holds an object
// or an array where a schema has properties or items.
func withEvidentTypes(root schema) schema {
	return transform(root, "", func(s schema, _ string) schema {
		switch {
		case s["type"] != nil:
		case s["properties"] != nil || s["additionalProperties"] != nil:
			s["type"] = "object"
		case s["items"] != nil || s["prefixItems"] != nil:
			s["type"] = "array"
		}
		return s
	}).(schema)
}

// withListedNames states the other: a call uses no name that only a later schema lists.
func withListedNames(root schema) schema {
	// A keyword that allows any other property is the same as no keyword.
	root = transform(root, "", func(s schema, _ string) schema {
		for _, keyword := range []string{"additionalProperties", "unevaluatedProperties"} {
			others, isSchema := s[keyword].(schema)
			if s[keyword] == true || isSchema && (len(others) == 0 || len(others) == 1 && others["description"] != nil) {
				delete(s, keyword)
			}
		}
		return s
	}).(schema)
	return transform(root, "", func(s schema, under string) schema {
		if slices.Contains(branchKeywords, under) || slices.Contains(testKeywords, under) {
			return s
		}
		return schema{"allOf": []any{s}, "properties": schema{unlistedName: true}, "unevaluatedProperties": false}
	}).(schema)
}

func isBreaking(c accept.Change) bool { return c.Kind.Breaking() }

func TestNoValidCallIsRefusedUnlessTheChangeIsBreaking(t *testing.T) {
	mappertest.Check(t, func(t *rapid.T) {
		g := newGenerator(t)
		for range 10 {
			old := g.document()
			current := g.changeOne(old, g.edit)
			for range g.IntN(3) {
				current = g.changeOne(current, pick(g, []func(schema) schema{g.edit, g.rewrite}))
			}
			checkPair(t, g, old, current)
			checkPair(t, g, current, old)
		}
	})
}

func hasUntypedNullable(root schema) (found bool) {
	transform(root, "", func(s schema, _ string) schema {
		found = found || s["nullable"] != nil && s["type"] == nil
		return s
	})
	return found
}

func checkPair(t *rapid.T, g generator, old, current schema) {
	read := pick(g, []func(schema) accept.Input{inputOf, inDocument})
	// In a document, a nullable without a type may mean something else than it does to the validator.
	if hasUntypedNullable(old) || hasUntypedNullable(current) {
		read = inputOf
	}
	changes := accept.NewComparer().Compare(read(old), read(current))
	if slices.ContainsFunc(changes, isBreaking) {
		return
	}
	before, after := validator(t, old), validator(t, current)
	for range 60 {
		source := pick(g, []schema{old, old, current})
		call := schema{"v": g.value(source, source["properties"].(schema)["v"], 3)}
		instance := decoded(call)
		isValidUnder := func(s schema) bool { return validator(t, s).Validate(instance) == nil }
		wasValid, isValid := before.Validate(instance) == nil, after.Validate(instance) == nil
		var isMissed bool
		switch {
		case wasValid == isValid:
		case len(changes) == 0:
			isMissed = isValidUnder(withEvidentTypes(old)) != isValidUnder(withEvidentTypes(current))
		case wasValid:
			isMissed = isValidUnder(withListedNames(withEvidentTypes(old)))
		}
		if isMissed {
			t.Fatalf("valid before: %v, now: %v\ncall %s\nold  %s\nnew  %s\nchanges %v",
				wasValid, isValid, asJSON(call), asJSON(old), asJSON(current), changes)
		}
	}
}

func TestASchemaWrittenAnotherWayIsNoChange(t *testing.T) {
	mappertest.Check(t, func(t *rapid.T) {
		g := newGenerator(t)
		for range 10 {
			old := g.document()
			current := g.changeOne(g.changeOne(old, g.rewrite), g.rewrite)
			comparer := accept.NewComparer()
			changes := comparer.Compare(inputOf(old), inputOf(current))
			// These two can be compared only as they are written.
			isUndecidable := comparer.MetContradiction() || bytes.Contains(asJSON(old), []byte("unevaluated"))
			if len(changes) > 0 && !isUndecidable {
				t.Fatalf("old %s\nnew %s\nchanges %v", asJSON(old), asJSON(current), changes)
			}
		}
	})
}

func TestAWrittenSchemaIsReadBackUnchanged(t *testing.T) {
	mappertest.Check(t, func(t *rapid.T) {
		original := inputOf(newGenerator(t).document())
		w := graph.NewWriter([]*graph.Schema{original.Body})
		text := fmt.Appendf(nil, `{"body": %s`, w.Schema(original.Body, "depot"))
		if definitions := w.Definitions(); definitions != nil {
			text = fmt.Appendf(text, `, "$defs": %s`, definitions)
		}
		doc := document.ParseJSON("saved.json", append(text, '}'))
		if doc.Err != nil {
			t.Fatalf("%v: %s", doc.Err, text)
		}
		saved := accept.Input{Body: graph.NewReader(doc.Root, graph.JSONSchema).Schema(doc.Root.Get("body"))}
		if changes := accept.NewComparer().Compare(saved, original); len(changes) > 0 {
			t.Fatalf("%s\n%v", text, changes)
		}
	})
}
