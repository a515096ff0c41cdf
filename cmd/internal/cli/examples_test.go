package cli

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"xmcplint/rules"
)

func TestEachRulesExamples(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			example, texts := rules.Example(rule), map[string]string{}
			for _, file := range example.Files {
				texts[file.Name] = string(file.Data)
			}
			folder := project(t, texts)
			// fires returns the rule's findings as the example's header has them, and counts those that have a fix.
			fires := func(side string, args ...string) (lines []string, fixable int) {
				for _, f := range checkAsJSON(t, filepath.Join(folder, side), args...).Findings {
					if f.Rule == rule.ID {
						lines = append(lines, fmt.Sprintf("%s:%d:%d: %s\n", f.File, f.Line, f.Column, f.Message))
						fixable += min(len(f.Fix), 1)
					} else if side == "clean" && f.Severity == "error" {
						t.Errorf("the clean example has %s", f.Rule)
					}
				}
				return lines, fixable
			}
			if found, _ := fires("clean"); len(found) > 0 {
				t.Errorf("it reports the clean example: %s", found)
			}
			found, fixable := fires("fires")
			if got := strings.Join(found, ""); got == "" || got != string(example.Comment) {
				t.Errorf("got\n%s\nbut the example starts with\n%s", got, example.Comment)
			}
			left, _ := fires("fires", "--unsafe-fixes")
			if len(left) != len(found)-fixable || fixable == 0 && strings.Contains(rule.Doc, "´--unsafe-fixes´ ") {
				t.Errorf("%d of %d are fixable, and %d are left after fixing", fixable, len(found), len(left))
			}
		})
	}
}

// The documents are modelled on public bug reports; testdata/cases/README.md has the sources.
func TestCases(t *testing.T) {
	for file, want := range map[string][2]string{
		"param-body-collision": {"replace_crate:dropped move_crate:published relabel_crate:uncertain", "param-body-collision@11+53 ambiguous-argument@39+46"},
		"recursive-schema":     {"add_zone:dropped list_zones:published add_transfer:published", "schema-too-deep@46"},
		"composed-schemas":     {"add_pallet:uncertain add_drum:uncertain add_sack:published", "composed-schema@14 composed-schema@30"},
		"parameter-sources":    {"get_dock:published close_dock:published book_dock:published get_gate:published get_lane:published", "required-header@27 missing-path-parameter@38"},
		"name-collisions": {"check_stock:published check_stock:dropped checkstock:published depot:uncertain depot:dropped echo:published",
			"duplicate-name@14+7 ambiguous-name@28 duplicate-name@35+28 ambiguous-name@35"},
		"client-breakers":          {"find_loads:published add_load:uncertain weigh_load:published", "client-argument-name@11 client-argument-name@12 client-schema@26 untyped-schema@26 client-schema@39"},
		"shared-ref-location":      {"book_inbound:dropped book_outbound:dropped", "unsupported-type@44"},
		"two-bodies-one-parameter": {"replace:dropped amend:dropped", "param-body-collision@6+26 param-body-collision@6+30"},
		"shared-trail":             {"add:dropped", "invalid-input@15 invalid-input@16 unsupported-type@23"},
		"read-only-argument":       {"add_crate:published", "read-only-argument@13"},
		"repeated-enum-value":      {"find_crates:published", "invalid-value@10"},
		"lookaround-pattern":       {"add_crate:published", "client-schema@13 client-schema@13"},
		"boolean-exclusive-bound":  {"add_crate:published", "client-schema@13"},
		"property-named-ref":       {"add_crate:published", "client-argument-name@13"},
		"request-body-ref":         {"add_crate:uncertain", "request-body-ref@10"},
		"yaml-merge-key":           {"list_crews:published", "merged-opt-in@9+4"},
	} {
		var verdicts, findings []string
		result := checkAsJSON(t, filepath.Join(repository, "testdata/cases"), "--slug", "depot", file+".yaml")
		for _, op := range result.Operations {
			verdicts = append(verdicts, strings.TrimPrefix(op.Tool, "depot_")+":"+op.Verdict)
		}
		for _, f := range result.Findings {
			if f.Rule == "undescribed-argument" { // the reports are about other faults
				continue
			}
			findings = append(findings, fmt.Sprintf("%s@%d", f.Rule, f.Line))
			for _, related := range f.Related {
				findings[len(findings)-1] += fmt.Sprint("+", related.Line)
			}
		}
		if got := [2]string{strings.Join(verdicts, " "), strings.Join(findings, " ")}; got != want {
			t.Errorf("%s:\ngot  %q\nwant %q", file, got, want)
		}
	}
}

func TestExplainShowsTheOperationsOwnTrail(t *testing.T) {
	run(t, filepath.Join(repository, "testdata/cases"), "explain", "depot_add", "--slug", "depot", "shared-trail.yaml").
		expect(t, exitClean, "via: #/components/schemas/Video at line 17", "Money at line 22", "!Internal")
}

func TestCasesPreviews(t *testing.T) {
	folder := filepath.Join(repository, "testdata/cases")
	run(t, folder, "tools", "--schemas", "--slug", "depot", "parameter-sources.yaml", "composed-schemas.yaml", "client-breakers.yaml").expect(t, exitClean,
		"Reads a dock.\n  dock: string, required", "Closes a dock.\n  dock: integer, required", "gate: string, required",
		"Adds a sack.\n  kilos: number, required", "kilos: number, exclusiveMinimum 0")
	run(t, folder, "check", "composed-schemas.yaml", "recursive-schema.yaml").expect(t, exitFailed,
		`the property "size" uses oneOf`, "(Zone -> Zone)")
}

// The files in testdata/stored are what users keep. Add to them, and never change one.
func TestStoredFilesStillOpen(t *testing.T) {
	run(t, exampleProject, "diff", "../stored/snapshot-format-1.json").expect(t, exitClean, "No changes")
	run(t, exampleProject, "check", "--config", "../stored/config-1.yaml").expect(t, exitClean, "1 dropped", "1 ignored")
}
