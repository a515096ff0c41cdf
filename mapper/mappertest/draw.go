package mappertest

import (
	"strings"

	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"
)

type drawer struct{ *rapid.T }

func pick[T any](d drawer, choices ...T) T { return rapid.SampledFrom(choices).Draw(d.T, "choice") }

func (d drawer) oneIn(n int) bool { return rapid.IntRange(1, n).Draw(d.T, "chance") == n }

func (d drawer) some(names ...string) []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(names), 1, min(3, len(names)), rapid.ID).Draw(d.T, "names")
}

// Draw returns a document with correct operations, and with most of the mistakes that rules look for.
func Draw(t *rapid.T) Document {
	d, doc := drawer{t}, Document{}
	paths := mapOf()
	for _, path := range d.some("/a", "/a/{id}", "/b", "/b-c", "/b/c") {
		item := mapOf()
		for _, method := range d.some("get", "post", "put", "delete", "head") {
			operation, optedIn := d.operation()
			if add(item, method, operation); optedIn {
				doc.OptedIn = append(doc.OptedIn, strings.ToUpper(method)+" "+path)
			}
		}
		add(paths, path, item)
	}
	doc.root = mapOf("openapi", "3.0.3", "info", mapOf("title", "Depot", "version", "1"), "paths", paths,
		"components", mapOf("schemas", mapOf("A", d.object(1), "B", d.schema(1))))
	return doc
}

func (d drawer) operation() (operation *yaml.Node, optedIn bool) {
	operation, response := mapOf(), mapOf("description", "OK")
	switch pick(d, "yes", "yes", "yes", "yes", "yes", "no", "misspelt", "value", "misplaced") {
	case "yes":
		optedIn = true
		add(operation, "x-mcp-enabled", pick[any](d, true, "True"))
	case "misspelt":
		add(operation, "x-mcp-enable", true)
	case "value":
		add(operation, "x-mcp-enabled", 1)
	case "misplaced":
		add(response, "x-mcp-enabled", true)
	}
	for _, key := range []string{"operationId", "x-mcp-name"} {
		if d.oneIn(2) {
			add(operation, key, pick(d, "getStock", "Get Stock!", "get-stock", "add", "true", "007", "größe", "find", "list"))
		}
	}
	for _, key := range []string{"summary", "x-mcp-description"} {
		if d.oneIn(2) {
			add(operation, key, pick(d, "Reads stock.", "Says \"yes\": or no, #1", "Two\nlines\n", " 在庫 ", "null", `C:\dir`))
		}
	}
	if !d.oneIn(8) {
		add(operation, "x-operation-handler", mapOf("name", "Handler"))
	}
	if d.oneIn(2) {
		parameters := listOf()
		for _, name := range d.some("id", "Id", "q", "size") {
			add(parameters, mapOf("name", name, "in", pick(d, "query", "path", "header"), "required", d.oneIn(2), "schema", d.schema(2)))
		}
		add(operation, "parameters", parameters)
	}
	if d.oneIn(2) {
		mediaType := pick(d, "application/json", "application/json", "application/json", "application/json; charset=utf-8", "text/xml")
		add(operation, "requestBody", mapOf("content", mapOf(mediaType, mapOf("schema", d.object(0)))))
	}
	return add(operation, "responses", mapOf("200", response)), optedIn
}

func (d drawer) object(depth int) *yaml.Node {
	properties, names := mapOf(), d.some("id", "kilos", "code", "null", "a b")
	for _, name := range names {
		add(properties, name, d.schema(depth+1))
	}
	object := mapOf("properties", properties)
	if !d.oneIn(6) {
		add(object, "type", "object")
	}
	if d.oneIn(2) {
		add(object, "required", listOf(names[0]))
	}
	return object
}

func (d drawer) schema(depth int) *yaml.Node {
	switch kind := pick(d, "string", "number", "integer", "enum", "object", "array", "ref", "allOf", "bool", "nullable"); {
	case kind == "number":
		return mapOf("type", "number", "minimum", pick[any](d, 0, 0.5, -1e3), "exclusiveMinimum", d.oneIn(2), "maximum", 1e6)
	case kind == "integer":
		return mapOf("type", "integer", "default", 3, "multipleOf", pick(d, 1, 3, 0))
	case kind == "enum":
		return mapOf("type", "string", "enum", listOf("yes", "1", "2024-01-02", ""), "maxLength", pick(d, 10, -1))
	case kind == "bool" && d.oneIn(3):
		return mapOf("type", "bool")
	case kind == "nullable":
		return mapOf("type", listOf("boolean", "null"))
	case kind == "ref":
		return mapOf("$ref", "#/components/schemas/"+pick(d, "A", "B"))
	case depth > 2:
	case kind == "object":
		return d.object(depth)
	case kind == "array":
		return mapOf("type", "array", "items", d.schema(depth+1))
	case kind == "allOf":
		return mapOf("allOf", listOf(d.object(depth+1), d.object(depth+1)))
	}
	return mapOf("type", "string", "pattern", `^\d+$`)
}
