package bundle_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"xmcplint/lint/bundle"
	"xmcplint/lint/overlay"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

func withActions(root, actions string) sources {
	return sources{rootName: root, overlayName: "overlay: 1.1.0\nactions:\n" + actions}
}

const overlaid = `{a: {b: 1, c: [x, y]}, d: [{n: 1}, {n: 2}, {n: getAll}]}`

// The results follow the section "Action Object" of the Overlay Specification 1.1.0, and RFC 9535.
var overlayCases = []struct{ actions, want string }{
	{"- {target: $.a, update: {b: 2, c: [z], e: {f: 3}}}", `{a: {b: 2, c: [x, y, z], e: {f: 3}}}`},
	{"- {target: $, update: {a: {b: null}}}", `{a: {b: null, c: [x, y]}}`},
	{"- {target: $.a.c, update: [z]}\n- {target: $.a.c, update: {k: v}}", `{a: {b: 1, c: [x, y, z, {k: v}]}}`},
	{"- {target: '$.a.c[-1]', update: 5}", `{a: {b: 1, c: [x, 5]}}`},
	{"- {target: '$[\"a\", \"a\"].c', update: z}", `{a: {b: 1, c: [x, y, z]}}`},
	{"- {target: '$.d[0, 2]', remove: true, update: {n: 5}}", `{d: [{n: 2}]}`},
	{"- {target: '$.d[1:]', remove: true}\n- {target: $.d, remove: false}", `{d: [{n: 1}]}`},
	{"- {target: $..n, remove: true}", `{d: [{}, {}, {}]}`},
	{"- {target: \"$.d[?match(@.n, 'get|put')]\", remove: true}", `{d: [{n: 1}, {n: 2}, {n: getAll}]}`},
	{"- {target: \"$.d[?search(@.n, 'get|put') || @.n == $.a.b]\", remove: true}", `{d: [{n: 2}]}`},
	{"- {target: $.a, copy: $.a}", `{a: {b: 1, c: [x, y, x, y]}}`},
	// What one update adds to several places is not shared.
	{"- {target: '$.d[:2]', update: {m: {}}}\n- {target: '$.d[0].m', update: {k: v}}", `{d: [{n: 1, m: {k: v}}, {n: 2, m: {}}, {n: getAll}]}`},
	// A filter sees what earlier actions did.
	{
		"- {target: '$[?@.b == 1]', update: {e: {f: 1}}}\n- {target: '$[?@.e.f == 1]', update: {e: {f: 2}}}\n" +
			"- {target: '$[?@.e.f == 2].c[0]', remove: true}\n- {target: '$[?length(@.c) == 1].e', remove: true}",
		`{a: {b: 1, c: [y]}}`,
	},
}

func TestOverlayActions(t *testing.T) {
	for _, c := range overlayCases {
		got := withActions(overlaid, c.actions).mustBuild(t, document.JSON).Document.Root
		for key, want := range document.Parse("want.yaml", []byte(c.want)).Root.Members() {
			if got.Get(key.Text).JSON() != want.JSON() {
				t.Errorf("%s\ngot %s", c.actions, got.JSON())
			}
		}
	}
}

var overlayMistakes = map[string]string{
	"- {target: $.paths./a, remove: true}":             "3: the overlay's target is not valid JSONPath",
	"- {update: {}}":                                   "3: the overlay's action has no target",
	"- {target: $.a, updates: {}}":                     `3: the overlay has the unknown key "updates"`,
	"- target: $.a\n  x-mcp-enabled: true":             `4: the overlay has "x-mcp-enabled" outside an update`,
	"- target: $.a\n  remove: true\n  target: $.d":     `5: the key "target" appears twice`,
	"- {target: $.a, remove: 'true'}":                  `3: the value of "remove" in the overlay is text`,
	"- {target: $.a, description: Hides a.}":           "3: the overlay's action has a target, but does nothing with it",
	"- {target: $.a, copy: $.a, update: {}}":           "3: the overlay's action has both update and copy",
	"- {target: $.a, copy: $.d.*}":                     "3: the overlay's copy selects 3 values",
	"- {target: $.*, update: {}}":                      "3: the overlay's target selects both a map and a list",
	"- target: $\n  update:\n    a:\n      c: {k: v}":  "6: the overlay can't merge a map into a list",
	"- {target: $, remove: true}":                      "3: the overlay removes the whole document",
	"  target: $":                                      "3: the overlay's actions are a map, not a list",
	"- {target: $, update: {schema: {$ref: no.yaml}}}": `3: the reference "no.yaml" can't be read`,
}

func TestOverlayMistakesAreReportedAtTheirLines(t *testing.T) {
	for actions, want := range overlayMistakes {
		b := withActions(overlaid, actions).build(document.YAML)
		if got := problemsOf(b); !strings.HasPrefix(got, overlayName+":"+want) || b.Document != nil {
			t.Errorf("%s\ngot %s", actions, got)
		}
		if len(b.Parts) != 1 || b.Parts[0].Name != overlayName {
			t.Errorf("the parts are %v", b.Parts)
		}
	}
	for text, want := range map[string]string{
		"openapi: 3.0.3":              "is not an overlay",
		"overlay: 2.0.0\nactions: []": "is not supported",
		"overlay: 1.0.0":              "has no actions",
		"overlay: 1.0.0\nactions: [{target: $.a, copy: $.a}]": "has no copy",
	} {
		if got := problemsOf(sources{rootName: overlaid, overlayName: text}.build(document.YAML)); !strings.Contains(got, want) {
			t.Errorf("%s\ngot %s", text, got)
		}
	}
}

func TestUnmatchedQueries(t *testing.T) {
	files := withActions("paths: {/orders: {get: {}}}", `- {target: "$.paths['/order'].get", update: {a: 1}}
- {target: "$.paths[?@.put]", remove: true}
- {target: $.paths, copy: $.other}`)
	var got []string
	for _, u := range files.mustBuild(t, document.YAML).Overlay.Unmatched {
		got = append(got, fmt.Sprintf("%d,%s,%s", u.Query.At.Position().Line, u.Missing, strings.Join(u.Similar, " ")))
	}
	if strings.Join(got, " ") != "3,/order,/orders 4,, 5,other," {
		t.Errorf("got %q", got)
	}
}

func TestAMissingPathGetsOnlyASuggestionOfTheSameForm(t *testing.T) {
	const root = "paths: {/v1/libraries: {}, '/v1/libraries/{libraryId}': {}, '/v1/books/{id}': {}, /v1/shelves/: {}}"
	for missing, want := range map[string]string{
		"/v1/libraries/{id}":  "/v1/libraries/{libraryId}",
		"/v1/book/{bookId}":   "/v1/books/{id}",
		"/v1/cars/{id}":       "",
		"/v1/shelves":         "/v1/shelves/",
		"/v1/books/{id}/file": "",
		"/v1/boats/{id}":      "",
		"/v2/libraries":       "/v1/libraries",
		"/old/books/{id}":     "/v1/books/{id}",
		"/books/{id}":         "/v1/books/{id}",
		"/a/b/books/{id}":     "",
		"/v1/books/all":       "",
	} {
		action := fmt.Sprintf("- {target: %q, remove: true}", overlay.TargetOf("paths", missing))
		if got := withActions(root, action).mustBuild(t, document.YAML).Overlay.Unmatched[0].Similar; strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", missing, got, want)
		}
	}
}

func TestTargetOfSelectsAnyKey(t *testing.T) {
	for _, key := range []string{"get", "/a/{b}", "it's", `a\b`, "two\nlines", "é😀", "200", "", "*", `"`} {
		root := fmt.Sprintf(`{"x-a": {%s: 1, "other": 2}}`, document.AppendQuoted(nil, key))
		action := fmt.Sprintf("- {target: %s, remove: true}", document.AppendQuoted(nil, overlay.TargetOf("x-a", key)))
		if got := withActions(root, action).mustBuild(t, document.JSON).Document.Root.JSON(); got != `{"x-a":{"other":2}}` {
			t.Errorf("%q: got %s", key, got)
		}
	}
}

func TestAnOverlayWithoutActionsChangesNothing(t *testing.T) {
	for name, files := range cases(t) {
		if files["want.yaml"] == "" || files[overlayName] != "" {
			continue
		}
		want := files.mustBuild(t, document.YAML).Document.Root
		files[overlayName] = string(overlay.Empty(overlayName))
		got := files.mustBuild(t, document.YAML).Document.Root
		// Components may come in another order.
		if !isEqual(got, want) {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got.JSON(), want.JSON())
		}
	}
}

func isEqual(a, b *document.Node) bool {
	var x, y any
	return json.Unmarshal(a.AppendJSON(nil), &x) == nil && json.Unmarshal(b.AppendJSON(nil), &y) == nil && reflect.DeepEqual(x, y)
}

func FuzzOverlay(f *testing.F) {
	for _, c := range overlayCases {
		f.Add(overlaid, withActions("", c.actions)[overlayName])
	}
	for actions := range overlayMistakes {
		f.Add(overlaid, withActions("", actions)[overlayName])
	}
	f.Add(cases(f)["overlay"][rootName], cases(f)["overlay"][overlayName])
	f.Fuzz(func(t *testing.T, root, text string) {
		files := sources{rootName: root, overlayName: text}
		expectSoundBundle(t, files, files.read)
	})
}

func TestAPathWithAnotherWordIsOnlySuggested(t *testing.T) {
	for path, want := range map[string]string{"/api/v2/users": "/api/v2/users", "/admin/users": ""} {
		files := withActions("paths: {"+path+": {get: {}}}", `- {target: "$.paths['/users'].get", remove: true}`)
		if u := files.mustBuild(t, document.YAML).Overlay.Unmatched[0]; len(u.Similar) != 1 || u.NewPath() != want {
			t.Errorf("%s: got %q and %q", path, u.Similar, u.NewPath())
		}
	}
}

func TestASearchByValueSelectsWhatAnyFilterWould(t *testing.T) {
	const root = "paths: {/a: {get: {id: x, x-in: [{id: x}, {id: y}], x-map: {id: {id: x}}}, put: {id: y}}, /b: {id: x}}"
	build := func(target string) string {
		return withActions(root, `- {target: "`+target+`", update: {x-seen: true}}`).mustBuild(t, document.YAML).Document.Text
	}
	quick, general := build("$..[?(@.id == 'x')]"), build("$..[?('x' == @.id)]")
	if quick != general || strings.Count(quick, "x-seen") != 4 {
		t.Errorf("got\n%s\nwant\n%s", quick, general)
	}
}

func TestOnlyAnEmptyListThatChangesNothingIsNoted(t *testing.T) {
	files := withActions("paths: {/a: {get: {tags: [a]}}}", "- {target: $.paths.*.get, update: {tags: [], security: []}}")
	if got := files.mustBuild(t, document.YAML).Overlay.EmptyLists; len(got) != 1 {
		t.Errorf("got %v", got)
	}
}

func TestHidingRefusesASchemaWithTooManyWays(t *testing.T) {
	schemas := "S40: {properties: {note: {type: string}}}"
	for i := range 40 {
		schemas += fmt.Sprintf(", S%d: {allOf: [{$ref: '#/components/schemas/S%d'}, {$ref: '#/components/schemas/S%[2]d'}]}", i, i+1)
	}
	root := "paths: {/a: {post: {requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/S0'}}}}}}}\n" +
		"components: {schemas: {" + schemas + "}}"
	built := withActions(root, "- {target: $.paths, update: {}}").mustBuild(t, document.YAML)
	_, err := built.ActionsFor(bundle.Hiding{Operation: mapper.Origin{Method: "POST", Path: "/a"}, Properties: []string{"note"}})
	if err == nil || !strings.Contains(err.Error(), "more than 500 schemas") {
		t.Errorf("got %v", err)
	}
}
