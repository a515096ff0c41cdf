package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// This file has what rules share to report problems of their own.

var isNotPublished = lint.Outcome{One: "is not published as a tool", Many: "are not published as tools", LosesTool: true}

// problem starts a problem. See [lint.Statement] for what makes a good key.
func problem(at document.Span, key, cause, helpText string) lint.Problem {
	return lint.Problem{Place: mapper.Place{At: at}, Statement: lint.Statement{Key: key, Cause: cause, Help: helpText}}
}

// subjects returns placeholders for operations that may not be tools, so that findings and ignores can name them.
func subjects(l *mapper.MappedListener, operations ...nswag.Operation) []*mapper.Tool {
	tools := make([]*mapper.Tool, len(operations))
	for i, op := range operations {
		tools[i] = &mapper.Tool{Origin: l.OriginOf(op)}
	}
	return tools
}

// schemaChecker reports what a check finds in tools' inputs. It runs the check once for each distinct schema.
type schemaChecker struct {
	pass      *lint.Pass
	inspector mapper.Inspector[*pendingProblem]
}

type pendingProblem struct {
	lint.Problem
	finding *lint.Finding
}

func newSchemaChecker(pass *lint.Pass, check func(*mapper.Schema) []lint.Problem) *schemaChecker {
	inspect := func(s *mapper.Schema) (pending []*pendingProblem) {
		for _, p := range check(s) {
			pending = append(pending, &pendingProblem{Problem: p})
		}
		return pending
	}
	return &schemaChecker{pass, mapper.Inspector[*pendingProblem]{Inspect: inspect}}
}

func (c *schemaChecker) check(tool *mapper.Tool) { c.checkPart(tool, tool.Input) }

func (c *schemaChecker) checkPart(tool *mapper.Tool, part *mapper.Schema) {
	c.inspector.Each(part, nil, func(p *pendingProblem, _ *mapper.Trail) {
		if p.finding == nil {
			p.finding = c.pass.Report(p.Problem)
		}
		c.pass.Affect(p.finding, tool, nil)
	})
}

// inInputs returns the OnListener of a rule that checks each schema in the operations' inputs.
func inInputs(check func(*document.Document, *mapper.Schema) []lint.Problem) func(*lint.Pass, *mapper.MappedListener) {
	return func(pass *lint.Pass, l *mapper.MappedListener) {
		schemas := newSchemaChecker(pass, func(s *mapper.Schema) []lint.Problem { return check(l.Document, s) })
		for _, op := range l.Operations {
			schemas.check(&op.Tool)
		}
	}
}
