package bundle

import (
	"fmt"
	"strings"
	"testing"

	"xmcplint/mapper/document"
)

func TestAnOverlayHidesWhatItReplaces(t *testing.T) {
	const (
		schemas = `{Order: {allOf: [{properties: {item: {}, admin: {}, lines: {items: {$ref: "#/%[1]s/Line"}}}}]},
			Line: {properties: {count: {}, price: {}, order: {$ref: "#/%[1]s/Order"}}}, Reply: {properties: {total: {}}},
			Small: {properties: {item: {}}}}`
		body = "$.paths['/a'].post.requestBody"
	)
	openAPI := fmt.Sprintf(`{openapi: 3.0.3, components: {schemas: `+schemas+`}, paths: {/a: {post: {x-mcp-enabled: true,
		requestBody: {content: {application/json: {schema: {$ref: "#/%[1]s/Order"}}}}}}}}`, "components/schemas")
	swagger := fmt.Sprintf(`{swagger: "2.0", definitions: `+schemas+`, paths: {/a: {post: {x-mcp-enabled: true,
		parameters: [{name: b, in: body, schema: {$ref: "#/%[1]s/Order"}}]}}}}`, "definitions")
	for name, c := range map[string]struct{ source, action, want string }{
		"another schema": {openAPI, `target: "` + body + `.content.*.schema", update: {$ref: "#/components/schemas/Small"}`,
			"admin lines lines[].count lines[].price lines[].order"},
		"nested properties":      {openAPI, `target: $.components.schemas.Line.properties, remove: true`, "lines[].count lines[].price lines[].order"},
		"Swagger 2":              {swagger, `target: $.definitions.Line.properties, remove: true`, "lines[].count lines[].price lines[].order"},
		"one property":           {openAPI, `target: $.components.schemas.Line.properties.price, remove: true`, "price"},
		"a schema of a reply":    {openAPI, `target: $.components.schemas.Reply.properties, remove: true`, ""},
		"only a new description": {openAPI, `target: "` + body + `", update: {description: An order.}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			read := func(name string) (*document.Document, error) {
				return document.Parse(name, []byte("overlay: 1.0.0\ninfo: {title: T, version: '1'}\nactions: [{"+c.action+"}]")), nil
			}
			built := Build(document.Parse("a.yaml", []byte("# YAML\n"+strings.ReplaceAll(c.source, "\t", " "))), read, Options{Overlay: "o.yaml"})
			var names []string
			for _, hidden := range built.Overlay.Hidden {
				names = append(names, hidden.Name)
			}
			if got := strings.Join(names, " "); got != c.want || len(built.Problems) > 0 {
				t.Errorf("got %q, want %q; problems: %v", got, c.want, built.Problems)
			}
		})
	}
}
