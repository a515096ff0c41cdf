package lint

import (
	"errors"
	"slices"

	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// Rewrite is a file with its fixes applied.
type Rewrite struct {
	// File is a listener's name, or that of a part or an overlay.
	File string
	// Before and Text are the old and the new text, decoded.
	Before, Text string
	// Original is the file's content as it was read. For a part or an overlay, the caller must fill it in.
	Original []byte
	// Fixed are the findings that are gone. Each has its place in the text at the time of its fix.
	Fixed []*Finding
}

// Rewrites returns each file that fixes have changed. Of several listeners that have one file, the first counts.
func (r *Result) Rewrites() []*Rewrite {
	var rewrites []*Rewrite
	isTaken := map[string]bool{}
	for l := range r.Reported() {
		for _, rewrite := range append([]*Rewrite{l.Rewrite}, l.PartRewrites...) {
			if rewrite != nil && !isTaken[rewrite.File] {
				rewrites, isTaken[rewrite.File] = append(rewrites, rewrite), true
			}
		}
	}
	return rewrites
}

// AfterFixes returns the result for the files as they are once all of [Result.Rewrites] are written.
func (r *Result) AfterFixes() *Result {
	if r.run == nil {
		parts := make([]*Result, len(r.parts))
		for i, part := range r.parts {
			parts[i] = part.AfterFixes()
		}
		return Combine(parts...)
	}
	units, texts := slices.Clone(r.units), map[string]string{}
	for _, rewrite := range r.Rewrites() {
		texts[rewrite.File] = rewrite.Text
	}
	for i, u := range units {
		if u.fixed != nil {
			units[i] = u.fixed
		}
	}
	for _, file := range r.run.Files {
		if texts[file.Name] != "" {
			texts[file.realName()] = texts[file.Name]
		}
	}
	r.run.recheckUsers(units, texts)
	return r.run.assemble(units)
}

// finishFixes applies the fixes that the run asks for, and leaves on each finding only a fix that works.
func (r *run) finishFixes(file File, start examined, content []byte) *unit {
	f := fixer{run: r, file: file.withoutBundleText()}
	isWanted := func(finding *Finding) bool {
		return ofKinds(r.Fixes...)(finding) && (r.FixOnly == nil || r.FixOnly(finding))
	}
	outcome := f.fixAll(start, isWanted)
	last := outcome.examined
	if len(outcome.fixed) > 0 {
		start.fixed, start.newNames = last.unit, newNames(start, last)
		start.listener.addRewrites(start.sources, outcome, content)
		forgetChanges(outcome.fixed)
	}
	for _, finding := range last.findings {
		if isWanted(finding) {
			f.withdrawFailed(finding)
		}
	}
	start.newNames = append(start.newNames, f.tryOut(last)...)
	r.checkOutput(file, start)
	if last.unit != start.unit {
		r.checkOutput(file, last)
	}
	forgetChanges(start.findings)
	forgetChanges(last.findings)
	return start.unit
}

func (l *Listener) addRewrites(before sources, outcome fixOutcome, content []byte) {
	byFile := map[string]*Rewrite{}
	for _, f := range outcome.fixed {
		name := f.At.File
		if byFile[name] == nil {
			rewrite := &Rewrite{File: name, Before: before.named(name).Text, Text: outcome.sources.named(name).Text}
			byFile[name] = rewrite
			if name == l.File {
				l.Rewrite, rewrite.Original = rewrite, content
			} else {
				l.PartRewrites = append(l.PartRewrites, rewrite)
			}
		}
		byFile[name].Fixed = append(byFile[name].Fixed, f)
	}
}

// withdrawFix says why the finding has no fix.
func (f *Finding) withdrawFix(reason string) {
	f.Fix, f.Help = nil, f.Help+" (there is no automatic fix, because "+reason+")"
}

// withdrawFixes removes the fixes that are not allowed, whatever their result would be.
func (r *run) withdrawFixes(file File, e examined) {
	byFile := map[string][]*Finding{}
	for _, f := range e.findings {
		if f.Fix != nil {
			byFile[f.At.File] = append(byFile[f.At.File], f)
		}
	}
	// Calibration probes have their faults on purpose, and a fixed probe gives a wrong answer.
	hasProbes := len(byFile) > 0 && mapper.CountProbes(e.mapped.Tools()) > 0
	for name, findings := range byFile {
		doc := e.sources.named(name)
		refusal := r.mayFix(doc, e.listener)
		for _, f := range findings {
			if hasProbes {
				f.Fix = nil
			} else if refusal != nil {
				f.withdrawFix(refusal.Error())
			}
		}
		for _, user := range file.otherUsersOf(name) {
			user.withdrawFixes(doc, findings)
		}
	}
}

// mayFix returns the reason if no fix may edit a file.
func (r *run) mayFix(doc *document.Document, l *Listener) error {
	switch {
	case slices.ContainsFunc(l.Parts, func(p bundle.Part) bool { return p.Name == doc.Name && p.Standalone }):
		return errors.New("this file has operations of its own, which may change too")
	case bundle.HasMarker(doc):
		return errors.New("this file is a bundle; fix its source, and run xmcplint bundle again")
	case r.MayFix != nil:
		return r.MayFix(doc.Name)
	}
	return nil
}

func forgetChanges(findings []*Finding) {
	for _, f := range findings {
		if f.Fix != nil {
			f.Fix.Change = nil
		}
	}
}

func newNames(before, after examined) []string {
	if before.unit == after.unit {
		return nil
	}
	had := listedNames(before.listener.Tools)
	var names []string
	for name := range listedNames(after.listener.Tools) {
		if !had[name] {
			names = append(names, name)
		}
	}
	return names
}

func listedNames(tools []*Tool) map[string]bool {
	names := map[string]bool{}
	for _, tool := range appendListed(nil, tools) {
		names[tool.Name] = true
	}
	return names
}
