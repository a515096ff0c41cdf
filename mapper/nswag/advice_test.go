package nswag_test

import (
	"strings"
	"testing"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Each comment is what the fault on its line must say, in its message or its help.
const mistakes = `openapi: 3.0.3
info: {title: Depot} # "version" in info
paths:
  x-owner: team # allow an extension here
  /a:
    tags: [a] # read "tags" as an operation
    paramters: [] # read "paramters" as an operation
    get: # needs "responses" in an operation
      summary: {a: b} # needs text for "summary", not a map
    post:
      deprecated: yes # needs true or false
      parameters:
        - {name: a, in: querry} # write query
        - $ref: "#/components/parameters/Limt" # has "Limit", but the reference says "Limt"
        - $ref: common.yaml#/Page # points to another file
        - $ref: "#/paths/~1a/x-kept/0" # although its target exists
      requestBody:
        $ref: "#/components/schemas/Crate" # points to a schema, but NSwag needs a request body
      responses:
        x-mcp-enabled: true # allow an extension here
    x-kept: [{name: b, in: query}]
components:
  parameters:
    Limit: {name: limit, in: query, schema: {required: true}} # up to the parameter
  schemas:
    Crate: &crate
      additionalProperties: False # lower case
      properties:
        sku: {type: string, required: true} # to the parent as ` + "`required: [sku]`" + `
        kilos: {maximum: 3.4e38} # remove the bound
        any: true # support boolean schemas
        code: {pattern: "[^\u0000]"} # U+0000
    Box: *crate
`

func TestEveryFaultIsReportedOnceAtItsLine(t *testing.T) {
	got := map[int]string{}
	for _, fault := range nswag.Load(document.Parse("a.yaml", []byte(mistakes))).Faults {
		line := fault.At.Position().Line
		if got[line] != "" {
			t.Errorf("line %d has a second fault: %s", line, fault.Message)
		}
		got[line] = fault.Message + "; " + fault.Help
	}
	for i, line := range strings.Split(mistakes, "\n") {
		if _, want, _ := strings.Cut(line, " # "); !strings.Contains(got[i+1], want) || want == "" && got[i+1] != "" {
			t.Errorf("line %d: got %q, want %q", i+1, got[i+1], want)
		}
	}
}

func TestVersionInACommentCounts(t *testing.T) {
	if !nswag.Load(document.Parse("a.json", []byte("{ // \"swagger\": \"2.0\",\n\"openapi\": \"3.0.3\"}"))).Swagger2() {
		t.Error("NSwag searches the text, and finds the comment first")
	}
}

func TestEveryFieldLoads(t *testing.T) {
	// Otherwise one fault would hide all others in the exhaustive comparison.
	model := nswag.Load(document.Parse("a.yaml", mustRead(t, recordings, "every-field.yaml")))
	if !model.LoadsIn(nswag.AllReleases) {
		t.Error(model.Faults, model.VersionFaults)
	}
}
