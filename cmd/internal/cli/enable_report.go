package cli

import (
	"bufio"
	"slices"

	"xmcplint/cmd/internal/enable/plan"
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// report prints the verdicts and what to do next.
func (e *enabler) report(name string, p *plan.Plan) error {
	byLabel := map[string][]*lint.Tool{}
	for _, tool := range p.After.Result.Summaries() {
		byLabel[tool.Origin.Label()] = append(byLabel[tool.Origin.Label()], tool)
	}
	var tools []*lint.Tool
	for _, op := range p.Operations {
		tools = append(tools, byLabel[op.Label]...)
	}
	out := e.out
	if e.dryRun { // standard output has only the patch, so that it can be applied
		_ = out.Flush() // the error stays for the last flush
		out = bufio.NewWriter(e.stderr)
	}
	report.Verdicts(out, tools, e.palette())
	report.Skipped(out, p.Deprecated, p.Unpublishable, e.palette())
	_ = out.Flush() // as above, and errors on stderr are never reported
	e.noteWhatWasDone(name, p)
	e.noteArguments(p)
	e.noteNextSteps(name, p, tools)
	if len(tools) == 0 || slices.ContainsFunc(tools, func(tool *lint.Tool) bool { return tool.Verdict == mapper.Dropped }) {
		return errFailed
	}
	return nil
}

func (e *enabler) noteWhatWasDone(name string, p *plan.Plan) {
	var enabled, already, undescribed, changed []string
	for _, file := range p.Files {
		changed = append(changed, file.Name)
	}
	if len(changed) == 0 {
		changed = []string{name}
	}
	for _, op := range p.Operations {
		if op.WasEnabled {
			already = append(already, op.Label)
		} else {
			enabled = append(enabled, op.Label)
		}
		if op.MadeUpDescription {
			undescribed = append(undescribed, op.Label)
		}
		if op.KeptHandler {
			e.note("note: %s keeps the handler that it has", op.Label)
		}
	}
	enabledVerb, changedVerb := "enabled", "changed"
	if e.dryRun {
		enabledVerb, changedVerb = "would enable", "would change"
	}
	if len(already) > 0 && len(p.Files) > 0 && (e.request.Name+e.request.Description != "" || e.request.ChangesArguments()) {
		e.note("%s %s in %s", changedVerb, already[0], wording.List(changed))
		e.noteRenames(p)
		return
	}
	e.note("%s %s in %s", enabledVerb, wording.Count(len(enabled), "operation"), wording.List(changed))
	if len(already) > 0 {
		e.note("note: %s %s opted in already, so the name and description stay as they are",
			wording.List(already), wording.Plural(len(already), "was", "were"))
	}
	if len(undescribed) > 0 {
		e.note("note: the document has no useful description for %s, so one was made from the name; "+
			"write a better one with --description", wording.List(undescribed))
	}
}

func (e *enabler) noteArguments(p *plan.Plan) {
	if len(p.AlsoDescribed) > 0 {
		e.note("note: the text is in a shared schema or parameter, so it also goes to %s", wording.List(p.AlsoDescribed))
	}
	if len(p.Hidden) == 0 {
		return
	}
	hidden := wording.Count(len(p.Hidden), "argument") + " (" + wording.List(p.Hidden) + ")"
	if slices.ContainsFunc(slices.Collect(p.After.Result.Reported()), func(l *lint.Listener) bool { return l.Overlay() != "" }) {
		e.note("the overlay hides %s", hidden)
	} else {
		e.note("note: this removes %s from the document itself, so other callers of the API no longer see %s either; "+
			"to change only the tool, use --overlay", hidden, wording.Plural(len(p.Hidden), "it", "them"))
	}
}

func (e *enabler) noteRenames(p *plan.Plan) {
	names := map[string]bool{}
	for _, tool := range p.After.Result.Summaries() {
		names[tool.Name] = true
	}
	for _, tool := range p.Before.Result.Summaries() {
		if tool.Verdict != mapper.Dropped && !names[tool.Name] {
			e.note("note: agents that call the tool by its old name, %s, will fail", tool.Name)
		}
	}
}

func (e *enabler) noteNextSteps(name string, p *plan.Plan, tools []*lint.Tool) {
	has := func(code mapper.Code) bool {
		return slices.ContainsFunc(slices.Concat(tools, p.Unpublishable), func(tool *lint.Tool) bool {
			return slices.Contains(tool.Codes, code)
		})
	}
	if has(mapper.MissingHandler) && e.request.Handler == "" {
		e.note("a tool needs a handler: run this command again with --handler NAME")
	}
	// A bundle is OpenAPI 3, so this is false for a listener that is bundled.
	isSwagger := func(l *lint.Listener) bool { return bundle.IsSwagger2(l.Mapped.Document) }
	if has(mapper.BodyParameter) && slices.ContainsFunc(slices.Collect(p.Before.Result.Reported()), isSwagger) {
		e.note("a tool with a body needs OpenAPI 3: xmcplint bundle %s -o OUT converts the document", name)
	}
	if len(p.Unpublishable) > 0 {
		e.note(`xmcplint explain "%s" %s says why that operation was skipped`, p.Unpublishable[0].Origin.Label(), name)
	}
	if p.After.HasUnlistedOverlay {
		e.note("other commands use the overlay only if the config has it: give %s the key overlay: %s under listeners",
			name, p.After.ProjectPath(e.overlay))
	} else if slices.ContainsFunc(tools, func(tool *lint.Tool) bool { return tool.Verdict != mapper.Published }) {
		next := "xmcplint check " + name + " gives the reasons"
		if slices.ContainsFunc(p.After.Result.Findings, func(f *lint.Finding) bool { return f.Fix != nil && !f.Fix.IsSafe() }) {
			next += ", and with --unsafe-fixes it fixes what it can"
		}
		e.note("%s", next)
	}
}
