package rules_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"xmcplint/mapper/document"
	"xmcplint/mapper/mappertest"
)

type object = map[string]any

// apiWriter draws an API whose schemas use the compositions that repairs remove.
// A property's name fixes its type, so that several schemas can constrain it without contradicting each other.
type apiWriter struct {
	*rapid.T
	is31    bool
	schemas object
	// usesIdioms adds what authors mean differently than a validator reads it: implied types and a bare nullable.
	usesIdioms bool
	isClosed   bool
}

func choose[T any](w *apiWriter, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(w.T, "choice")
}

func (w *apiWriter) oneIn(n int) bool { return rapid.IntRange(1, n).Draw(w.T, "chance") == n }

var propertyTypes = []struct{ name, kind string }{{"code", "string"}, {"kilos", "number"}, {"tags", "array"}, {"box", "object"}}

// schema returns one with a type somewhere in it, since adding an implied type is the one repair that is not exact.
func (w *apiWriter) schema(kind string, depth int) object {
	forms := []string{"plain", "plain", "ref", "allOf", "allOf", "orNull"}
	if depth > 2 {
		forms = forms[:1]
	}
	if w.usesIdioms && depth <= 2 {
		forms = append(forms, "bareNullable", "untyped")
	}
	switch choose(w, forms...) {
	case "bareNullable":
		return object{choose(w, "allOf", "anyOf", "oneOf"): []any{w.schema(kind, depth+1), object{"nullable": true}}}
	case "untyped":
		s := w.constraints(kind, depth)
		if kind == "object" && depth > 0 && w.oneIn(2) {
			s = object{"additionalProperties": w.others()}
		}
		if w.oneIn(3) {
			s["nullable"] = true
		}
		return s
	case "ref":
		target := w.schema(kind, depth+1)
		name := fmt.Sprint("S", len(w.schemas))
		w.schemas[name] = target
		return object{"$ref": "#/components/schemas/" + name}
	case "allOf":
		s := object{}
		if w.oneIn(3) {
			s = w.constraints(kind, depth)
		}
		s["allOf"] = []any{w.schema(kind, depth+1), choose(w, w.schema(kind, depth+1), w.constraints(kind, depth+1))}
		return s
	case "orNull":
		null := object{"nullable": true, "enum": []any{nil}}
		if w.is31 {
			null = object{"type": "null"}
		}
		return object{choose(w, "oneOf", "anyOf"): []any{w.schema(kind, depth+1), null}}
	}
	s := w.constraints(kind, depth)
	s["type"] = kind
	if kind == "number" && w.oneIn(2) {
		s["type"] = "integer"
	}
	if w.oneIn(4) && w.is31 {
		s["type"] = []any{s["type"], "null"}
	} else if w.oneIn(4) {
		s["nullable"] = true
	}
	return s
}

func (w *apiWriter) constraints(kind string, depth int) object {
	s := object{}
	maybe := func(key string, values ...any) {
		if w.oneIn(3) {
			s[key] = choose(w, values...)
		}
	}
	maybe("description", "One.", "Two:\nlines")
	switch kind {
	case "string":
		maybe("minLength", 1, 2)
		maybe("maxLength", 1, 2)
		maybe("pattern", "^a", "^a", "b")
		maybe("enum", []any{"a", "ab"}, []any{"ab", "b", nil})
	case "number":
		maybe("multipleOf", 0.5, 1.5, 2)
		for limit, exclusive := range []string{"exclusiveMinimum", "exclusiveMaximum"} {
			key := strings.ToLower(strings.TrimPrefix(exclusive, "exclusive"))
			maybe(key, limit*2, limit*2+1)
			if w.is31 {
				maybe(exclusive, limit*2, limit*2+1)
			} else if s[key] != nil {
				maybe(exclusive, true, true, false)
			}
		}
	case "array":
		s["items"] = w.schema("string", depth+2)
		maybe("maxItems", 1, 2)
		maybe("uniqueItems", true, false)
	default:
		properties := object{}
		for _, p := range propertyTypes {
			if len(properties) == 0 && p.name == "kilos" || w.oneIn(2) && (p.kind != "object" || depth < 2) {
				properties[p.name] = w.schema(p.kind, depth+1)
			}
		}
		s["properties"] = properties
		maybe("required", []any{"code"}, []any{"kilos"})
		if w.oneIn(8) {
			s["additionalProperties"] = w.others()
		}
	}
	return s
}

// others is for additionalProperties. A type there would contradict the type that another member's property implies.
func (w *apiWriter) others() any {
	if w.usesIdioms {
		return choose[any](w, false, true, object{"minLength": 1})
	}
	// Two closed objects are merged as classes, which is an idiom too.
	others := choose[any](w, w.isClosed, true, object{"type": "string"})
	w.isClosed = w.isClosed || others == false
	return others
}

func (w *apiWriter) value(kind string) any {
	switch {
	case w.oneIn(10):
		return choose[any](w, nil, nil, true)
	case kind == "string":
		return choose(w, "ab", "a", "b", "", "abc")
	case kind == "number":
		return choose(w, 1, 2, 0, 1.5, 3, -1, 4)
	case kind == "array":
		return []any{w.value("string"), w.value("string"), w.value("string")}[:choose(w, 1, 0, 2, 3)]
	}
	value := object{}
	for _, p := range propertyTypes {
		if w.oneIn(2) {
			value[p.name] = w.value(p.kind)
		}
	}
	return value
}

// api has an opted-in POST, and a PUT that is not opted in. They share a body, and its schema is also a response's.
func (w *apiWriter) api() object {
	w.schemas["Body"] = w.schema("object", 0)
	media := object{"schema": object{"$ref": "#/components/schemas/Body"}}
	operation := func() object {
		return object{
			"requestBody": object{"$ref": "#/components/requestBodies/Shared"},
			"responses":   object{"200": object{"description": "OK", "content": object{"application/json": media}}},
		}
	}
	post, version := operation(), "3.0.3"
	post["x-mcp-enabled"], post["x-operation-handler"] = true, object{"name": "H"}
	if w.is31 {
		version = "3.1.0"
	}
	return object{"openapi": version, "paths": object{"/a": object{"post": post, "put": operation()}}, "components": object{
		"schemas":       w.schemas,
		"requestBodies": object{"Shared": object{"content": object{"application/json": media, "text/xml": media}}},
	}}
}

// validator compiles the schema of the POST's JSON body. OpenAPI 3.0 is JSON Schema draft 4 plus nullable.
func (w *apiWriter) validator(root *document.Node) *jsonschema.Schema {
	parsed, err := jsonschema.UnmarshalJSON(strings.NewReader(root.JSON()))
	compiler := jsonschema.NewCompiler()
	if !w.is31 {
		compiler.DefaultDraft(jsonschema.Draft4)
		nullableToType(parsed)
	}
	if err != nil || compiler.AddResource("urn:api", parsed) != nil {
		w.Fatal(err)
	}
	body := root.Get("paths", "/a", "post", "requestBody", "$ref").Scalar()
	if body == "" {
		body = "#/paths/~1a/post/requestBody"
	}
	return compiler.MustCompile("urn:api" + body + "/content/application~1json/schema")
}

func nullableToType(value any) {
	switch value := value.(type) {
	case object:
		if value["nullable"] == true && value["type"] != nil {
			value["type"] = []any{value["type"], "null"}
		}
		for _, member := range value {
			nullableToType(member)
		}
	case []any:
		for _, item := range value {
			nullableToType(item)
		}
	}
}

func TestRepairsKeepTheSameCallsValid(t *testing.T) {
	flattened, valid, invalid := 0, 0, 0
	mappertest.Check(t, func(t *rapid.T) {
		w := &apiWriter{T: t, schemas: object{}}
		w.is31 = w.oneIn(2)
		api, name := w.api(), choose(w, "a.yaml", "a.json")
		content, err := json.MarshalIndent(api, "", "  ")
		if name == "a.yaml" {
			content, err = yaml.Dump(api)
		}
		if err != nil {
			t.Fatal(err)
		}
		text := checkPromises(t, name, string(content), true)
		before, after := document.Parse(name, content).Root, document.Parse(name, []byte(text)).Root
		for _, path := range [][]string{{"paths", "/a", "put"}, {"paths", "/a", "post", "responses"}, {"components", "requestBodies"}} {
			if before.Get(path...).JSON() != after.Get(path...).JSON() {
				t.Fatalf("%v has changed:\n%s", path, text)
			}
		}
		if before.Get("components").JSON() != after.Get("components").JSON() {
			flattened++
		}
		old, current := w.validator(before), w.validator(after)
		for range 60 {
			call := w.value("object")
			wasValid := old.Validate(call) == nil
			if isValid := current.Validate(call) == nil; isValid != wasValid {
				t.Fatalf("%v was valid: %v, but now: %v\n%s\n=====\n%s", call, wasValid, isValid, content, text)
			}
			if wasValid {
				valid++
			} else {
				invalid++
			}
		}
	})
	if !testing.Short() && (flattened < 30 || valid < 1000 || invalid < 1000) {
		t.Errorf("too little was tested: %d documents flattened, %d valid and %d invalid calls", flattened, valid, invalid)
	}
}

func TestDiffPassesAfterRepairs(t *testing.T) {
	repaired := 0
	mappertest.Check(t, func(t *rapid.T) {
		w := &apiWriter{T: t, schemas: object{}, usesIdioms: true}
		w.is31 = w.oneIn(2)
		content, err := json.Marshal(w.api())
		if err != nil {
			t.Fatal(err)
		}
		text := fixed("a.json", string(content), true)
		wantNoBreak(t, "a.json", string(content), text)
		components := func(text []byte) string { return document.ParseJSON("", text).Root.Get("components").JSON() }
		if components(content) != components([]byte(text)) {
			repaired++
		}
	})
	if !testing.Short() && repaired < 30 {
		t.Errorf("too little was tested: %d documents repaired", repaired)
	}
}
