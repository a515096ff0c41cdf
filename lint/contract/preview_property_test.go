package contract_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"xmcplint/lint/contract"
	"xmcplint/mapper/mappertest"
)

// pairWriter writes two documents with the same structure, whose keywords differ here and there.
type pairWriter struct {
	// structure is seeded alike for both documents. changes is set only for the second.
	structure, changes *rand.Rand
	named              []string
}

func (w *pairWriter) pick(choices ...string) string { return choices[w.structure.IntN(len(choices))] }

// vary is pick for a choice that the second document may make differently.
func (w *pairWriter) vary(choices ...string) string {
	chosen := w.pick(choices...)
	if w.changes != nil && w.changes.IntN(6) == 0 {
		return choices[w.changes.IntN(len(choices))]
	}
	return chosen
}

func (w *pairWriter) limit(kind string, depth int) string {
	switch kind {
	case "string":
		return w.vary("", "maxLength: 1", "maxLength: 2", "minLength: 2", "pattern: a", "enum: [a, ab]", "enum: [ab, b]")
	case "number":
		return w.vary("", "minimum: 1", "minimum: 2", "maximum: 3", "multipleOf: 2", "multipleOf: 3", "enum: [0, 6]")
	case "array":
		return "items: " + w.schema("string", depth+1) + w.vary("", ", maxItems: 1", ", uniqueItems: true")
	}
	return "properties: {a: " + w.schema("number", depth+1) + "}" + w.vary("", ", required: [a]")
}

func (w *pairWriter) schema(kind string, depth int) string {
	form := "plain"
	if depth < 3 {
		form = w.pick("plain", "ref", "allOf", "orNull", "merge")
	}
	switch form {
	case "ref":
		target := w.schema(kind, depth+1)
		w.named = append(w.named, fmt.Sprintf("S%d: %s", len(w.named), target))
		return fmt.Sprintf("{$ref: '#/components/schemas/S%d'}", len(w.named)-1)
	case "allOf":
		return "{allOf: [" + w.schema(kind, depth+1) + ", {" + w.limit(kind, depth+1) + "}]}"
	case "orNull":
		null := w.pick("{type: 'null'}", "{type: null}", "{enum: [null]}", "{const: null}", "{nullable: true}")
		return "{" + w.pick("anyOf", "oneOf") + ": [" + w.schema(kind, depth+1) + ", " + null + "]}"
	case "merge":
		return "{type: " + kind + ", " + fmt.Sprintf(w.vary("%s", "<<: {%s}"), w.limit(kind, depth)) + "}"
	}
	limit := w.limit(kind, depth)
	if kind == "number" {
		kind = w.vary("number", "integer")
	}
	return "{type: " + kind + ", " + limit + "}"
}

func (w *pairWriter) list() *contract.List {
	version, argument := w.pick("3.0.3", "3.1.0"), w.schema(w.pick("string", "number", "array", "object"), 0)
	return listOf("a.yaml", []byte("openapi: "+version+"\npaths:\n"+operation("/a", "add", withProperties("p: "+argument))+
		"components: {schemas: {"+strings.Join(w.named, ", ")+"}}"))
}

// validatorOf compiles the preview of a list's only tool.
func validatorOf(t *rapid.T, list *contract.List) *jsonschema.Schema {
	preview, err := jsonschema.UnmarshalJSON(bytes.NewReader(list.Listed()[0].Input.AppendJSON(nil)))
	compiler := jsonschema.NewCompiler()
	if err != nil || compiler.AddResource("urn:preview", preview) != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("urn:preview")
}

func TestDiffFailsIfThePreviewIsNarrower(t *testing.T) {
	values := []any{[]any{}, map[string]any{}}
	for _, v := range []any{"", "a", "b", "ab", "abc", 0, 1, 1.5, 2, 3, 4, 6} {
		values = append(values, v, []any{v}, []any{v, v}, []any{v, "ab"}, map[string]any{"a": v})
	}
	narrower := 0
	mappertest.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		for stream := range uint64(5) {
			source := func() *rand.Rand { return rand.New(rand.NewPCG(seed, stream)) }
			was, is := pairWriter{structure: source()}, pairWriter{structure: source(), changes: rand.New(rand.NewPCG(stream, ^seed))}
			old, current := was.list(), is.list()
			before, after := validatorOf(t, old), validatorOf(t, current)
			lost := slices.IndexFunc(values, func(v any) bool {
				call := map[string]any{"p": v}
				return before.Validate(call) == nil && after.Validate(call) != nil
			})
			if lost < 0 {
				continue
			}
			narrower++
			if changes := contract.Diff(old, current); !slices.ContainsFunc(changes, contract.Change.Fails) {
				t.Fatalf("%v is refused now, but diff says %v\nold %s\nnew %s", values[lost], changes,
					old.Tools[0].At.Source.Text, current.Tools[0].At.Source.Text)
			}
		}
	})
	if !testing.Short() && narrower < 50 {
		t.Errorf("too little was tested: %d previews became narrower", narrower)
	}
}
