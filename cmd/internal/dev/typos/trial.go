//go:build dev

package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
	"xmcplint/rules"
)

const fileName = "api.yaml"

// outcome is what check made of one document with mistakes.
type outcome struct {
	text, what string
	// isFound is set if there is a finding that the sample lacks, and isNear if each mistake has one within two lines.
	isFound, isNear bool
	isRestored      bool
	// isHidden is set if the fixes leave other tools than the sample's, and no finding that the sample lacks.
	isHidden bool
	// isMiscorrected is set if a typo was fixed, and the tools are not the sample's.
	isMiscorrected bool
}

// try draws mistakes until each of them changes a tool on its own.
func try(samples []*sample, makers []maker, random *rand.Rand) outcome {
	for {
		s := samples[random.IntN(len(samples))]
		lines, what := slices.Clone(s.lines), s.file
		var places []int
		for range 20 * *together {
			mistaken := slices.Clone(s.lines)
			first, description := makers[random.IntN(len(makers))](mistaken, s.entries[random.IntN(len(s.entries))], random)
			if description == "" || toolsOf(strings.Join(mistaken, "\n")) == s.tools || !merge(lines, s.lines, mistaken) {
				continue
			}
			places, what = append(places, first+1), fmt.Sprintf("%s:%d %s", what, first+1, description)
			if len(places) == *together {
				return judge(s, strings.Join(lines, "\n"), what, places)
			}
		}
	}
}

// merge copies a mistake into lines, unless it touches an earlier one.
func merge(lines, original, mistaken []string) bool {
	for i := range lines {
		from, to := max(i-1, 0), min(i+2, len(lines))
		if mistaken[i] != original[i] && !slices.Equal(lines[from:to], original[from:to]) {
			return false
		}
	}
	for i := range lines {
		if mistaken[i] != original[i] {
			lines[i] = mistaken[i]
		}
	}
	return true
}

func judge(s *sample, text, what string, places []int) outcome {
	o := outcome{text: text, what: what}
	for _, f := range check(text).Findings {
		if !s.findings[idOf(f)] {
			o.isFound = true
			places = slices.DeleteFunc(places, func(line int) bool { return max(line-f.At.Start.Line, f.At.Start.Line-line) <= 2 })
		}
	}
	fixed, gone := fix(text)
	o.isNear, o.isRestored = len(places) == 0, toolsOf(fixed) == s.fixedTools
	o.isMiscorrected = !o.isRestored && slices.ContainsFunc(gone, isTypo)
	// Fixes add lines, so only the causes are compared.
	isNew := func(f *lint.Finding) bool {
		for id := range s.fixedFindings {
			if id.rule == f.Rule.ID && id.cause == f.Cause {
				return false
			}
		}
		return true
	}
	o.isHidden = o.isFound && !o.isRestored && !slices.ContainsFunc(check(fixed).Findings, isNew)
	return o
}

func isTypo(f *lint.Finding) bool { return len(f.Suggestions) > 0 }

func project(text string) lint.Project {
	return lint.Project{Files: []lint.File{{Name: fileName, Content: []byte(text)}}}
}

func check(text string) *lint.Result { return rules.Check(project(text)) }

// fix returns the text after --unsafe-fixes, and the findings that it fixed.
func fix(text string) (string, []*lint.Finding) {
	p := project(text)
	p.Fixes = autofix.AllKinds
	for l := range rules.Check(p).Reported() {
		if l.Rewrite != nil {
			return l.Rewrite.Text, l.Rewrite.Fixed
		}
	}
	return text, nil
}

// toolsOf returns everything that agents see of a listener, and the handlers.
func toolsOf(text string) string {
	var out []byte
	for _, tool := range mapper.Map(mapper.Listener{File: fileName, Slug: "api", Version: "v1", Content: []byte(text)}).Tools() {
		out = fmt.Appendln(out, tool.Name, tool.Origin.Label(), tool.Verdict, tool.Handler, tool.Description)
		out = tool.Input.AppendJSON(out)
	}
	return string(out)
}
