package rules_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/mappertest"
	"xmcplint/rules"
)

const meantListener = `openapi: 3.0.3
info: {title: Depot, version: "1"}
paths:
  /bays/{bayId}/crates:
    post:
      x-mcp-enabled: true
      x-mcp-name: add_crate
      x-mcp-description: Adds a crate to a bay.
      x-operation-handler:
        name: AddCrate
        workflowSpaceId: 3f2504e0-4f89-11d3-9a0c-0305e82c3301
      parameters:
        - name: bayId
          in: path
          required: true
          description: The bay.
          schema: {type: string, pattern: '^\d+$'}
        - name: limit
          in: query
          description: The most crates, all sizes together.
          schema: {type: integer, maximum: 1000}
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Crate"
      responses: {"200": {description: OK}}
components:
  schemas:
    Crate:
      type: object
      required: [ownerName, due]
      properties:
        ownerName:
          type: string
          minLength: 2
          description: Who owns it.
        due:
          type: string
          format: date
          description: When it leaves.
        labels:
          description: What is written on it.
          type: array
          items:
            type: string
            enum: [fragile, cold]
        size:
          $ref: "#/components/schemas/Size"
    Size:
      type: object
      description: How large it is.
      properties:
        metres: {type: number}
`

const meantBody = "      requestBody:\n        content:\n          application/json:\n            schema:\n              $ref"

// Each mistake is pairs of what was meant and what was written.
var undoneMistakes = map[string][]string{
	"Markdown's backticks":     {"name: AddCrate", "name: `AddCrate`"},
	"a shorter parameter name": {"name: bayId", "name: id"},
	"the name of another path": {"name: bayId", "name: BayID", "components:", "  /bays/{bayId}/doors: {get: {responses: {}}}\ncomponents:"},
	"props":                    {"      properties:\n        ownerName", "      props:\n        ownerName"},
	"values":                   {"enum:", "values:"},
	"bullets":                  {"enum: [fragile, cold]", "enum:\n              \u2022 fragile\n              \u2022 cold"},
	"a full-width comma":       {"[fragile, cold]", "[fragile\uff0ccold]"},
	"a named item":             {"            type: string\n            enum: [fragile, cold]", "            label: {type: string, enum: [fragile, cold]}"},
	"x-mcp-tool-name":          {"x-mcp-name", "x-mcp-tool-name"},
	"a wrapped space":          {"        workflowSpaceId:", "        options:\n          workflowSpaceId:"},
	"lessThanOrEqual":          {"maximum:", "lessThanOrEqual:"},
	"a bare GUID":              {"workflowSpaceId: 3f2504e0-4f89-11d3-9a0c-0305e82c3301", "3f2504e0-4f89-11d3-9a0c-0305e82c3301:"},
	"enums":                    {"enum:", "enums:"},
	"min":                      {"minLength:", "min:"},
	"require":                  {"required: [", "require: ["},
	"ref":                      {`$ref: "#/components/schemas/Size"`, `ref: "#/components/schemas/Size"`},
	"body":                     {"requestBody:", "body:"},
	"in url":                   {"in: query", "in: url"},
	"type date":                {"type: string\n          format: date", "type: date"},
	"media type json":          {"application/json:", "json:"},
	"components.schema":        {"  schemas:", "  schema:"},
	"section and reference":    {"  schemas:", "  schema:", "#/components/schemas/", "#components/schema/"},
	"workspace":                {"workflowSpaceId:", "workspaceId:"},
	"GUID in braces":           {"3f2504e0-4f89-11d3-9a0c-0305e82c3301", "{3f2504e0-4f89-11d3-9a0c-0305e82c3301}"},
	"handler without x-":       {"x-operation-handler:", "operation-handler:"},
	"text for a list":          {"[ownerName, due]", "ownerName, due"},
	"text for an enum":         {"[fragile, cold]", "fragile, cold"},
	"type for a schema":        {"metres: {type: number}", "metres: number"},
	"list for properties":      {"        metres:", "        - metres:"},
	"comma in a number":        {"1000", "1,000"},
	"no content":               {meantBody, "      requestBody:\n        schema:\n          $ref"},
	"no media type":            {meantBody, "      requestBody:\n        content:\n          schema:\n            $ref"},
	"no schema level":          {meantBody, "      requestBody:\n        content:\n          application/json:\n            $ref"},
	"in body":                  {meantBody, "        - name: crate\n          in: body\n          schema:\n            $ref"},
	"no in":                    {"          in: query\n", ""},
	"no version":               {"openapi: 3.0.3\n", ""},
	"placeholder's spelling":   {"{bayId}", "{bay_id}"},
	"colon placeholder":        {"{bayId}", ":bayId"},
	"angle placeholder":        {"{bayId}", "<bayId>"},
	"query string":             {"/crates:", "/crates?limit={limit}:"},
	"path for query":           {"in: query", "in: path"},
	"reference's case":         {"schemas/Size", "schemas/size"},
	"reference by name":        {`"#/components/schemas/Size"`, "Size"},
	"unquoted reference":       {`"#/components/schemas/Size"`, "#/components/schemas/Size"},
	"near miss in required":    {"[ownerName,", "[owner_name,"},
	"minimum on a string":      {"minLength:", "minimum:"},
	"enum on an array":         {"            enum:", "          enum:"},
	"backslash in quotes":      {`'^\d+$'`, `"^\d+$"`},
	"doubled backslash":        {`'^\d+$'`, `'^\\d+$'`},
	"curly quotes":             {"name: AddCrate", "name: \u201cAddCrate\u201d"},
	"no-break spaces":          {"        due:", "      \u00a0\u00a0due:"},
	"fence":                    {"openapi:", "```yaml\nopenapi:", "{type: number}\n", "{type: number}\n```\n"},
	"equals sign":              {"minLength: 2", "minLength = 2"},
	"comma after braces":       {"{type: number}", "{type: number},"},
	"comma after a name":       {"name: limit", "name: limit,"},
	"limits in a wrapper":      {"minLength: 2", "validation:\n            minLength: 2"},
	"format in the type":       {"type: string\n          format: date", "type: string($date)"},
	"values as the type":       {"type: string\n            enum: [fragile, cold]", "type: fragile | cold"},
	"values as maps":           {"[fragile, cold]", "[{value: fragile}, {value: cold}]"},
	"pattern as a format":      {"pattern:", "format:"},
	"items for properties":     {"      properties:\n        metres", "      items:\n        metres"},
	"optional as in types":     {"metres:", "metres?:"},
	"GUID in angles":           {"3f2504e0-4f89-11d3-9a0c-0305e82c3301", "<3f2504e0-4f89-11d3-9a0c-0305e82c3301>"},
	"no space in braces":       {"maximum: 1000", "maximum:1000"},
	"equals sign in braces":    {"maximum: 1000", "maximum = 1000"},
	"handler with equals":      {"name: AddCrate", "name = AddCrate", "workflowSpaceId:", "workflowSpaceId ="},
	"comma after a number":     {"minLength: 2", "minLength: 2,"},
	"misspelling":              {"minLength", "minLenght"},
	"indentation":              {meantBody, "      requestBody:\n      content:\n        application/json:\n          schema:\n            $ref"},
}

// inBothModes runs a test for a listener that is uploaded as it is, and for one that is bundled.
func inBothModes(t *testing.T, test func(t *testing.T, run func(text string, fixes ...autofix.Kind) *lint.Result)) {
	for name, bundling := range map[string]*lint.Bundling{"plain": nil, "bundled": {}} {
		t.Run(name, func(t *testing.T) {
			test(t, func(text string, fixes ...autofix.Kind) *lint.Result {
				file := lint.File{Name: "depot.yaml", Content: []byte(text), Bundle: bundling}
				return rules.Check(lint.Project{Files: []lint.File{file}, Fixes: fixes, Keep: lint.KeepMapping})
			})
		})
	}
}

func errorsOf(result *lint.Result) (messages []string) {
	for _, f := range result.Findings {
		if f.Severity == lint.Error {
			messages = append(messages, f.Message())
		}
	}
	return messages
}

func toolsAsText(result *lint.Result) (text string) {
	for _, tool := range mapper.Listed(result.Tools()) {
		text += fmt.Sprintf("%s %v %s\n", tool.Name, tool.Handler, tool.Input.AppendJSON(nil))
	}
	return text
}

func TestAMistakeIsAnErrorAndIsUndone(t *testing.T) {
	inBothModes(t, func(t *testing.T, run func(string, ...autofix.Kind) *lint.Result) {
		want := toolsAsText(run(meantListener))
		for name, pairs := range undoneMistakes {
			text := strings.NewReplacer(pairs...).Replace(meantListener)
			// A bundle repairs some mistakes by itself.
			if before := run(text); text == meantListener || len(errorsOf(before)) == 0 && toolsAsText(before) != want {
				t.Errorf("%s: it passes", name)
			}
			after := run(text, autofix.AllKinds...).AfterFixes()
			if got := toolsAsText(after); got != want || len(errorsOf(after)) > 0 {
				t.Errorf("%s: after the fixes, got %q and\n%s", name, errorsOf(after), got)
			}
		}
	})
}

func TestAMistakeWithoutOneReadingIsAnErrorWithoutAFix(t *testing.T) {
	inBothModes(t, func(t *testing.T, run func(string, ...autofix.Kind) *lint.Result) {
		for want, pairs := range map[string][]string{
			"no value of the property":                                     {"minLength: 2", "minLength: 9\n          maxLength: 2"},
			"there is no property with that name":                          {"[ownerName, due]", "[ownerName, colour]"},
			"has no placeholder for it":                                    {"{bayId}/", ""},
			`"greaterThan" is ignored, because OpenAPI calls it "minimum"`: {"maximum: 1000", "greaterThan: 0"},
			`"extends" is ignored`:                                         {"      required: [o", "      extends: '#/components/schemas/Size'\n      required: [o"},
			`"optionalProperties" is ignored`:                              {"      required: [o", "      optionalProperties: {note: {type: string}}\n      required: [o"},
			`not "fragile/cold"`:                                           {"[fragile, cold]", "fragile/cold"},
			`not "1. fragile 2. cold"`:                                     {"[fragile, cold]", "1. fragile 2. cold"},
			"start of a comment":                                           {"minLength: 2", "pattern: #[a-f]{6}"},
			"the # in this value":                                          {"enum: [fragile, cold]", "enum:\n              - #fff\n              - red"},
			`"length" is ignored`:                                          {"minLength:", "length:"},
		} {
			result := run(strings.NewReplacer(pairs...).Replace(meantListener), autofix.AllKinds...)
			if got := errorsOf(result); len(got) != 1 || !strings.Contains(got[0], want) || len(result.Rewrites()) > 0 {
				t.Errorf("%s: got %q", want, got)
			}
		}
	})
}

func TestAFixWritesTheValueThatWasMeant(t *testing.T) {
	for written, want := range map[string]string{
		"{type: number, minimum: 0,5}":          "{type: number, minimum: 0.5}",
		`{type: string, pattern: "\bA1\b"}`:     `{type: string, pattern: "\\bA1\\b"}`,
		"{type: number, description: [a]}":      "{type: number, description: [a]}", // and not "[a]}"
		"{type: string, enum: low/normal/high}": "enum: [low, normal, high]",
		"{type: string, format: YYYY-MM-DD}":    "{type: string, format: date}",
		"{type: string, format: YYYYMMDD}":      "{type: string, format: YYYYMMDD}",
		"{type: number, required}":              "required: [metres]",
	} {
		if got := fixed("depot.yaml", strings.Replace(meantListener, "{type: number}", written, 1), true); !strings.Contains(got, want) {
			t.Errorf("%s: got\n%s", written, got)
		}
	}
}

func TestADecimalCommaIsAnErrorAndAThousandsSeparatorIsNot(t *testing.T) {
	inBothModes(t, func(t *testing.T, run func(string, ...autofix.Kind) *lint.Result) {
		for written, want := range map[string]string{"0,01": "0.01", "0,125": "0.125", "2,5": "2.5", "10,000": ""} {
			text := strings.Replace(meantListener, " {type: number}", "\n          type: number\n          maximum: "+written, 1)
			rewrite := run(text, autofix.AllKinds...).Listeners[0].Rewrite
			if want == "" && rewrite != nil || want != "" && (rewrite == nil || rewrite.Text != strings.Replace(text, written, want, 1)) {
				t.Errorf("%s: got %v", written, rewrite)
			}
		}
	})
}

func TestAFixKeepsAReferenceThatABundleWouldReplace(t *testing.T) {
	text := strings.Replace(meantListener, "          application/json:\n            schema:\n  ", "          schema:\n", 1)
	inBothModes(t, func(t *testing.T, run func(string, ...autofix.Kind) *lint.Result) {
		if got := run(text, autofix.AllKinds...).Listeners[0].Rewrite.Text; got != meantListener {
			t.Errorf("got\n%s", got)
		}
	})
}

func TestAListOfOneTypeIsAMistakeUnderAPluralName(t *testing.T) {
	text := strings.NewReplacer("3.0.3", "3.1.0", "{type: number}", "{type: [number]}").Replace(meantListener)
	if got := fixed("depot.yaml", text, true); !strings.Contains(got, "metres: {type: array, items: {type: number}}") {
		t.Errorf("got\n%s", got)
	}
}

func TestOtherMistakesHideNone(t *testing.T) {
	noise := ""
	for i := range 40 {
		noise += fmt.Sprintf("        p%d: {type: string, description: A., note%d: a, maxLenght: 1}\n", i, i)
	}
	text := strings.NewReplacer("        ownerName:\n", noise+"        ownerName:\n", "enum:", "enums:").Replace(meantListener)
	inBothModes(t, func(t *testing.T, run func(string, ...autofix.Kind) *lint.Result) {
		if got := errorsOf(run(text)); len(got) != 41 {
			t.Errorf("got %d errors", len(got))
		}
	})
}

func TestValidDocumentsThatResembleMistakesAreLeftAlone(t *testing.T) {
	inBothModes(t, func(t *testing.T, run func(string, ...autofix.Kind) *lint.Result) {
		for _, pairs := range [][]string{
			{"[fragile, cold]", `["Washington, DC"]`},
			{`'^\d+$'`, `'^C:\\data$'`},
			{"        metres:", "        required: {type: boolean}\n        type: {type: string}\n        props:"},
			{"/crates:", "/crates:batch:"},
			{"Who owns it.", "Who \u201cowns\u201d it \u2013 if\u00a0anyone. # a comment"},
			{"minLength: 2", "x-min: 2"},
			{"minLength: 2", `pattern: '\bINV[0-9]+\b'`},
			{"minLength: 2", "pattern: # none yet"},
			{"required: [ownerName, due]", "required: [token]\n      additionalProperties: true"},
			{"[fragile, cold]", `["a,", ";"]`},
			{"[fragile, cold]", "[read/write/admin]"},
			{"3.0.3", "3.1.0", "metres: {type: number}", "status: {type: [string]}"},
			{"minLength: 2", "example: {props: [a], min: 1}"},
			{"      responses", "      consumes: [application/json]\n      responses"},
		} {
			result := run(strings.NewReplacer(pairs...).Replace(meantListener), autofix.AllKinds...)
			if got := errorsOf(result); len(got) > 0 || len(result.Rewrites()) > 0 {
				t.Errorf("%q: got %q and %d rewrites", pairs[1], got, len(result.Rewrites()))
			}
		}
	})
}

// openAPILike are pieces of OpenAPI that an author may put in a value of their own.
var openAPILike = []string{
	"required: true", "required:\n  - a", "type: string", "in: query", "name: a", "minLength: 3", "enum:\n  - a", "propertys: a",
	"properties:\n  a:\n    type: string", "items:\n  type: string", "schema:\n  type: string", "operationId: a", "note: a",
	"parameters:\n  - name: a\n    in: query", "requestBody:\n  content: {}", "content:\n  application/json: {}", "x-mcp-name: a",
}

func TestExamplesExtensionsAndTextsBelongToTheAuthor(t *testing.T) {
	// Each line of the listener before which such a value may be, with the keys that are valid there.
	places := map[string][]string{
		"      parameters:":       {"x-notes:", "description: |"},
		"      responses":         {"x-notes:", "description: |", "summary: >"},
		"          required: t":   {"x-notes:", "example:"},
		"        content:":        {"x-notes:", "description: |"},
		"            schema:\n  ": {"x-notes:", "example:"},
		"      required: [":       {"x-notes:", "example:", "description: |"},
		"          minLength":     {"x-notes:", "example:", "title: |"},
		"        due:":            {"  x-notes:", "  example:"},
		"    Size:":               {"  x-notes:", "  example:", "  description: |"},
		"        size:":           {"    x-notes:", "    description: |"},
	}
	mappertest.Check(t, func(t *rapid.T) {
		text := meantListener
		for _, line := range rapid.SliceOfNDistinct(rapid.SampledFrom(slices.Sorted(maps.Keys(places))), 1, 4, rapid.ID).Draw(t, "places") {
			key := line[:len(line)-len(strings.TrimLeft(line, " "))] + rapid.SampledFrom(places[line]).Draw(t, "key")
			indent := "\n" + strings.Repeat(" ", len(key)-len(strings.TrimLeft(key, " "))+2)
			firstWord := func(piece string) string { return strings.Split(piece, ":")[0] }
			pieces := rapid.SliceOfNDistinct(rapid.SampledFrom(openAPILike), 1, 3, firstWord).Draw(t, "pieces")
			value := indent + strings.ReplaceAll(strings.Join(pieces, "\n"), "\n", indent)
			text = strings.Replace(text, "\n"+line, "\n"+key+value+"\n"+line, 1)
		}
		if len(document.Parse("depot.yaml", []byte(text)).Duplicates) > 0 {
			t.Skip("two places have the same key")
		}
		// Another error starts the search for typos.
		text += rapid.SampledFrom([]string{"", "    Other: {minLength: many}\n"}).Draw(t, "fault")
		for _, message := range errorsOf(check("depot.yaml", text)) {
			if !strings.Contains(message, "many") {
				t.Fatalf("%s\n%s", message, text)
			}
		}
		if after := fixed("depot.yaml", text, true); after != text {
			t.Fatalf("%s", udiff.Unified("before", "after", text, after))
		}
	})
}

func TestAnArgumentAtTheEndOfATextIsAWarning(t *testing.T) {
	for rest, isReported := range map[string]bool{
		"kind:\n  type: string":             true,
		"- name: page\n  in: query":         true,
		"enum: [a, b]":                      true,
		"Send this:\nkind:\n  type: string": false,
		"kind: any text":                    false,
		"- name: the owner's\n- in: a bay":  false,
	} {
		description := strings.ReplaceAll("|\nWho owns it.\n"+rest, "\n", "\n            ")
		result := check("depot.yaml", strings.Replace(meantListener, "Who owns it.", description, 1))
		isSwallowed := func(f *lint.Finding) bool { return strings.Contains(f.Cause, "is part of the value") }
		if slices.ContainsFunc(result.Findings, isSwallowed) != isReported || len(errorsOf(result)) > 0 {
			t.Errorf("%q: got %v", rest, result.Findings)
		}
	}
}

func TestARepeatedParameterIsAnErrorIfItDiffers(t *testing.T) {
	for second, want := range map[string]int{"{type: integer, maximum: 1000}": 0, "{type: string}": 1, "{type: integer, maximum: 1000}, required: true": 1} {
		text := strings.Replace(meantListener, "      requestBody:", "        - {name: limit, in: query, schema: "+second+"}\n      requestBody:", 1)
		if got := errorsOf(check("depot.yaml", text)); len(got) != want {
			t.Errorf("%s: got %v", second, got)
		}
	}
}

func TestAMisspeltOperationIDGetsNoName(t *testing.T) {
	for _, written := range []string{"operationid: addCrate", "opertionId: addCrate", "x-a:\n        operationId: addCrate"} {
		text := strings.Replace(meantListener, "x-mcp-name: add_crate", written, 1)
		if got := fixed("depot.yaml", text, false); got != text {
			t.Errorf("got\n%s", got)
		}
	}
}
