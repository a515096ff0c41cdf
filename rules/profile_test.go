package rules_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
	"xmcplint/mapper/calibrate"
	"xmcplint/rules"
)

const bodiesBehindOddReferences = `openapi: 3.0.3
info: {title: Depot, version: "1"}
paths:
  /twice:
    post: {x-mcp-enabled: true, x-operation-handler: {name: H}, responses: {}, requestBody: {$ref: "#/components/requestBodies/A"}}
  /remote:
    post: {x-mcp-enabled: true, x-operation-handler: {name: H}, responses: {}, requestBody: {$ref: "https://example.com/a.json"}}
components:
  requestBodies:
    A: {$ref: "#/components/requestBodies/B"}
    B: {content: {application/json: {schema: {type: object, properties: {a: {type: string}}}}}}
`

// The probes have every input that an answer affects.
func TestNoAnswerLosesAToolOrAnArgumentWithoutAnError(t *testing.T) {
	files := []lint.File{{Name: "depot.yaml", Content: []byte(bodiesBehindOddReferences)}}
	for _, l := range calibrate.Listeners(mapper.Handler{Name: "H"}) {
		// Operations that are marked as probes get no findings.
		unmarked := strings.ReplaceAll(string(l.Content), "[xmcplint probe ", "[")
		files = append(files, lint.File{Name: l.File, Content: []byte(unmarked)})
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 10 {
		var answers []string
		for _, q := range calibrate.Questions() {
			answers = append(answers, q.Key+": "+q.Answers[random.IntN(len(q.Answers))].Name)
		}
		profile, err := calibrate.Parse("p.yaml", []byte("{formatVersion: 1, answers: {"+strings.Join(answers, ", ")+"}}"))
		if err != nil {
			t.Fatal(err)
		}
		project := lint.Project{Files: files, Settings: lint.Settings{Profile: profile}, Keep: lint.KeepMapping, Fixes: autofix.AllKinds}
		result := rules.Check(project)
		for _, failure := range result.Failures {
			t.Errorf("%v: %v", answers, failure)
		}
		hasError := map[mapper.Origin]bool{}
		for _, f := range result.Findings {
			for _, affected := range f.Affected {
				hasError[affected.Origin] = hasError[affected.Origin] || f.Severity == lint.Error
			}
		}
		for _, l := range result.Listeners {
			for _, op := range l.Mapped.Operations {
				losesArguments := slices.ContainsFunc(op.Reasons, func(r *mapper.Reason) bool { return r.LosesArguments })
				if (losesArguments || op.Verdict == mapper.Dropped) && !hasError[op.Origin] {
					t.Errorf("%v: %s is %s without an error", answers, op.Origin.Label(), op.Verdict)
				}
			}
		}
	}
}
