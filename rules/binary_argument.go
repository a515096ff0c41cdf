package rules

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "binary-argument",
	Severity: lint.Warning,
	Basis:    lint.Advice,
	Summary:  "An argument takes the bytes of a file, which an agent can't send.",
	Doc: `
A tool's arguments are JSON, which has no form for raw bytes. This reports ´format: binary´, and ´contentMediaType:
application/octet-stream´ without a ´contentEncoding´, at any depth of an argument. Base64 text is not reported.

## How to fix it

Take a URL or the id of an uploaded file instead. If the argument is optional,
´xmcplint enable FILE OPERATION --hide ARG´ leaves it out.`,
	OnTools: func(pass *lint.Pass, tools []*mapper.Tool) {
		binaries := mapper.Inspector[*mapper.Schema]{Inspect: func(s *mapper.Schema) []*mapper.Schema {
			if isBinary(s) {
				return []*mapper.Schema{s}
			}
			return nil
		}}
		for _, tool := range tools {
			var p lint.Problem
			hasBinary := false
			binaries.Each(tool.Input, nil, func(*mapper.Schema, *mapper.Trail) { hasBinary = true })
			if !hasBinary {
				continue
			}
			for _, argument := range argumentsOf(tool) {
				binaries.Each(argument.Schema, nil, func(s *mapper.Schema, _ *mapper.Trail) {
					if p.Parts == nil {
						p.At = s.At
					}
					p.Parts = slices.Compact(append(p.Parts, argument.Name))
				})
			}
			if count := len(p.Parts); count > 0 {
				p.Cause = wording.Plural(count, "the argument ", "the arguments ") + wording.ListOf(p.Parts, wording.Quote) +
					wording.Plural(count, " takes", " take") + " raw bytes, which an agent can't send in JSON"
				p.Help = "take a URL or an id instead, or leave the argument out" + enableHint(tool, "--hide ARG")
				pass.Report(p, tool)
			}
		}
	},
})

func isBinary(s *mapper.Schema) bool {
	isBytes := s.Keywords.Get(schema.Format).Text == "binary" || s.Node.Get(schema.ContentMediaType.Name).Scalar() == "application/octet-stream"
	return isBytes && s.Node.Get(schema.ContentEncoding.Name) == nil
}
