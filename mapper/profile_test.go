package mapper_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"xmcplint/mapper"
	"xmcplint/mapper/calibrate"
	"xmcplint/mapper/document"
	"xmcplint/mapper/mappertest"
)

// profileOf takes answers as the profile's file has them, such as "all-of: merged, union: dropped".
func profileOf(t rapid.TB, answers string) mapper.Profile {
	profile, err := calibrate.Parse("profile.yaml", []byte("{formatVersion: 1, answers: {"+answers+"}}"))
	if err != nil {
		t.Fatal(err)
	}
	return profile
}

func mapWith(profile mapper.Profile, text string) *mapper.MappedListener {
	l := mapper.MapDocument(document.Parse("a.yaml", []byte(text)), "orders", "1", mapper.Options{Profile: profile})
	return mapper.Settle([]*mapper.MappedListener{l}).Listeners[0]
}

// observations returns the verdict and the reasons. A * marks what was observed, and a - lost arguments.
func observations(op *mapper.Operation) string {
	text := string(op.Verdict)
	for _, reason := range op.Reasons {
		text += " " + string(reason.Code)
		if reason.Observed {
			text += "*"
		}
		if reason.LosesArguments {
			text += "-"
		}
	}
	return text
}

func TestAnswersSettleVerdictsAndPreviews(t *testing.T) {
	const (
		a          = `{"a":{"type":"string"}}`
		bodyRef    = `requestBody: {$ref: "#/components/requestBodies/B"}`
		bodies     = "components: {requestBodies: {B: {content: {application/json: {schema: " + anObject + "}}}}}"
		twoTypes   = "requestBody: {content: {text/xml: {}, 'application/json; v=1': {schema: " + anObject + "}}}"
		twoPlaces  = "parameters: [{name: a, in: query, type: string}, {name: a, in: path, type: integer}]"
		ownAndMore = "{type: object, properties: {b: {type: integer}}, allOf: [" + anObject + "]}"
		orNull     = `{anyOf: [{type: integer}, {type: "null"}]}`
		emoji      = "x-note: 😀"
	)
	for _, c := range []struct{ answers, members, more, want, arguments string }{
		{"nswag: before-14.2", "", emoji, "dropped nswag-version*", ""},
		{"nswag: 14.2", "", emoji, "published", ""},
		{"nswag: before-14.2", "", "x-a: {~: 1}", "uncertain nswag-version", ""},
		{"nswag: before-14.2", "", "components: {requestBodies: {B: {required: maybe}}}", "published", ""},
		{"nswag: from-14.7.1", "", "components: {requestBodies: {B: {required: maybe}}}", "dropped document-rejected", ""},
		{"request-body-ref: read", bodyRef, bodies, "published", a},
		{"request-body-ref: ignored", bodyRef, bodies, "published request-body-ref*-", "{}"},
		{"request-body-ref: dropped", bodyRef, bodies, "dropped request-body-ref*", ""},
		{"empty-body: ignored", "requestBody: {}", "", "published body-not-object*", "{}"},
		{"several-media-types: read", twoTypes, "", "uncertain ambiguous-media-type", a},
		{"several-media-types: read, json-variant: read", twoTypes, "", "published", a},
		{"several-media-types: read, json-variant: dropped", twoTypes, "", "dropped ambiguous-media-type*", ""},
		{"required-in-optional-body: ignored", body("{type: object, required: [a], properties: {a: {type: string}}}"), "", "published", a},
		{"required-header: dropped", "parameters: [{name: h, in: header}]", "", "published", "{}"},
		{"required-header: dropped", "parameters: [{name: h, in: cookie, required: true}]", "", "dropped refused-by-gateway*", ""},
		{"same-name-in-path-and-query: first", twoPlaces, "", "published ambiguous-argument*-", a},
		{"same-name-in-path-and-query: last", twoPlaces, "", "published ambiguous-argument*-", `{"a":{"type":"integer"}},"required":["a"]`},
		{"names-differ-in-case: kept", "parameters: [{name: a, in: query, type: string}], " + body(anObject), "", "dropped param-body-collision", ""},
		{"all-of: merged", body(ownAndMore), "", "published", `{"a":{"type":"string"},"b":{"type":"integer"}}`},
		{"all-of: ignored", body(ownAndMore), "", "published composed-schema*-", `{"b":{"type":"integer"}}`},
		{"all-of: ignored", body("{allOf: [" + anObject + "]}"), "", "dropped composed-schema*", ""},
		{"all-of: ignored", property("{type: integer, allOf: [{minimum: 1}]}"), "", "published composed-schema*", `{"p":{"type":"integer"}}`},
		{"all-of: merged", body("{allOf: [" + anObject + ", " + anObject + "]}"), "", "uncertain composed-schema", a},
		{"all-of: merged, all-of-repeated-property: last, untyped-value: dropped", body("{allOf: [" + anObject + ", {properties: {a: {description: More}}}]}"), "", "dropped composed-schema* untyped-schema*", ""},
		{"all-of: merged, all-of-repeated-property: first", body("{allOf: [" + anObject + ", {properties: {a: {maxLength: 1}}}]}"), "", "published composed-schema*", a},
		{"all-of: merged", body("{allOf: [{properties: {a: {type: string}}}]}"), "", "uncertain untyped-schema", a},
		{"all-of: merged, union: dropped", body("{allOf: [" + anObject + ", {oneOf: [{}, {}]}]}"), "", "dropped composed-schema*", ""},
		{"nullable-union: read, union: dropped", property(orNull), "", "published", `{"p":{"type":"integer"}}`},
		{"nullable-union: read", property("{anyOf: [{type: integer}, {enum: [null]}]}"), "", "uncertain composed-schema", ""},
		{"nullable-union: like-union, union: ignored, untyped-value: any", property(orNull), "", "published composed-schema*", `{"p":{}}`},
		{"nullable-union: like-union, union: ignored, untyped-value: dropped", property(orNull), "", "dropped composed-schema* untyped-schema*", ""},
		{"nullable-type: dropped", property("{type: string, nullable: true}"), "", "published", ""},
		{"untyped-value: string", property("{items: " + anObject + "}"), "", "published untyped-schema*", `{"p":{"type":"string"}}`},
		{"untyped-value: any", property("{items: " + anObject + "}"), "", "published untyped-schema*", `{"p":{}}`},
		{"untyped-value: any", property("{}"), "", "published", `{"p":{}}`},
		{"untyped-value: string", property("{enum: [x]}"), "", "published", `{"p":{"type":"string","enum":["x"]}}`},
		{"untyped-value: string", property("{enum: [1]}"), "", "published untyped-schema*", `{"p":{"type":"string","enum":["1"]}}`},
		{"array-without-items: string", property("{type: array}"), "", "published untyped-schema*", `{"p":{"type":"array","items":{"type":"string"}}}`},
		{"untyped-value: string", "parameters: [{name: a, in: query}]", "", "published", a},
		{"untyped-value: string", body("{}"), "", "dropped body-not-object", ""},
		{"several-types: plain-first", property("{type: [array, integer]}"), "", "published untyped-schema*", `{"p":{"type":"integer"}}`},
		{"free-form-object: dropped", body("{type: object}"), "", "dropped body-not-object", ""},
		{"additional-properties: copied", property("{type: object, additionalProperties: {type: int}}"), "", "dropped unsupported-type", ""},
		{"additional-properties: copied", property(ref("A")), schemas("A: {type: object, additionalProperties: " + ref("A") + "}"), "dropped schema-too-deep", ""},
		{"read-only: ignored", body("{type: object, required: [r], properties: {r: {type: int, readOnly: true}, a: {type: string}}}"), "", "published", a},
		{"read-only: ignored", body("{type: object, properties: {a: " + ref("A") + "}}"), schemas("A: {type: string, readOnly: true}"), "published", a},
		{"max-depth: 7", body(nested(8, "{type: string}")), "", "dropped schema-too-deep*", ""},
		{"max-depth: 9", body(nested(9, "{type: string}")), "", "published", ""},
		{"enum: ignored, exclusive-range: ignored", property("{type: integer, enum: [1], minimum: 0, exclusiveMinimum: true}"), "", "published", `{"p":{"type":"integer","minimum":0}}`},
		{"item-count: copied", property("{type: array, items: {type: string}, minItems: 0, maxItems: 2}"), "", "published", `{"p":{"type":"array","maxItems":2,"items":{"type":"string"}}}`},
		{"yaml-values: text", property("{type: integer, enum: [1], default: 1}"), "", "published ignored-by-gateway*", `{"p":{"type":"integer","enum":["1"],"default":"1"}}`},
	} {
		text := fmt.Sprintf("openapi: 3.0.3\npaths:\n  /a:\n    post: {%s, %s}\n%s", enabled, c.members, c.more)
		op := mapWith(profileOf(t, c.answers), text).Operations[0]
		if got := observations(op); got != c.want {
			t.Errorf("%s, %s:\ngot  %q\nwant %q", c.answers, c.members, got, c.want)
		} else if want := `{"type":"object","properties":` + c.arguments + "}"; c.arguments != "" && string(op.Input.AppendJSON(nil)) != want {
			t.Errorf("%s, %s:\ngot  %s\nwant %s", c.answers, c.members, op.Input.AppendJSON(nil), want)
		}
	}
}

func TestLostArgumentsAreReported(t *testing.T) {
	const text = "openapi: 3.0.3\npaths: {/a: {parameters: [{name: lost, in: query, type: string}, {name: own, in: query, type: string}], " +
		"get: {parameters: [{name: own, in: query, type: string}], " + enabled + ", requestBody: {}}}}"
	op := mapWith(profileOf(t, "path-item-parameters: ignored, body-on-get: ignored"), text).Operations[0]
	var causes []string
	for _, reason := range op.Reasons {
		causes = append(causes, reason.Cause)
	}
	want := []string{
		`"lost" is a parameter of the path item, which the gateway ignores`,
		"it has a request body on GET, which the gateway ignores",
	}
	if !slices.Equal(causes, want) || observations(op) != "published ignored-by-gateway*- ignored-by-gateway*-" {
		t.Errorf("got %s: %q", observations(op), causes)
	}
}

func TestNamesFollowTheProfile(t *testing.T) {
	long := strings.Repeat("a", 130)
	for _, c := range []struct{ answers, members, want string }{
		{"non-ascii-name: kept", "x-mcp-name: Größe 1", "orders_größe_1"},
		{"non-ascii-name: replaced", "x-mcp-name: Größe", "orders_gr_e"},
		{"non-ascii-name: replaced, empty-name: next-name", "x-mcp-name: 注文, operationId: order", "orders_order"},
		{"empty-name: slug-only", "x-mcp-name: '!!', operationId: order", "orders"},
		{"name-limit: without-slug", "x-mcp-name: " + long, "orders_" + long[:128]},
	} {
		op := mapWith(profileOf(t, c.answers), "paths: {/a: {get: {"+enabled+", "+c.members+"}}}").Operations[0]
		if op.Name != c.want || op.Verdict != mapper.Published {
			t.Errorf("%s: got %s, %s", c.answers, op.Name, observations(op))
		}
	}
}

func TestARejectedDocumentTakesNoNames(t *testing.T) {
	const operation = "paths: {/a: {get: {" + enabled + "}}}\n"
	options := mapper.Options{Profile: profileOf(t, "dropped-operation-name: taken")}
	catalog := mapper.Settle([]*mapper.MappedListener{
		mapper.MapDocument(document.Parse("1.yaml", []byte(operation+"info: {}")), "orders", "1", options),
		mapper.MapDocument(document.Parse("2.yaml", []byte(operation)), "orders", "2", options),
	})
	if tools := catalog.Tools(); len(tools) != 1 || tools[0].Origin.Version != "2" {
		t.Errorf("got %v", tools)
	}
}

// Whatever the answers are, the mapper must end, and a tool that is listed must have an input.
func TestAnyProfileMapsAnyDocument(t *testing.T) {
	mappertest.Check(t, func(t *rapid.T) {
		var answers []string
		for _, q := range calibrate.Questions() {
			if i := rapid.IntRange(0, len(q.Answers)).Draw(t, q.Key); i > 0 {
				answers = append(answers, q.Key+": "+q.Answers[i-1].Name)
			}
		}
		for _, op := range mapWith(profileOf(t, strings.Join(answers, ", ")), string(mappertest.Draw(t).Forms()[0].Content)).Operations {
			if slices.Contains(op.Reasons, nil) || op.Verdict != mapper.Dropped && !json.Valid(op.Input.AppendJSON(nil)) {
				t.Fatalf("%s: %s", op.Origin.Label(), observations(op))
			}
		}
	})
}
