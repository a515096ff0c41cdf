package lint

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"xmcplint/lint/autofix"
	"xmcplint/lint/bundle"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// Bundling says how to make the document that the gateway gets from a listener's file.
type Bundling struct {
	// Output is the name of the file to write, which sets the format. The default is the listener's own format.
	Output string
	// Overlay is the name to give to [File.ReadPart] for an OpenAPI Overlay, or "".
	Overlay string
	// Guesses also applies the fixes of the kinds [autofix.Guess] and [autofix.Correction].
	Guesses bool
	// Source is what the bundle's marker calls the listener's file. If it is set, the result has [Bundle.Text].
	Source string
	// Written is the name to give to [File.ReadPart] for the bundle that was written earlier, if that is to be checked.
	Written string
}

// Bundle is what became of a listener with a [Bundling].
type Bundle struct {
	// Text is empty unless it was asked for and could be made.
	Text string
	// Source is the [Bundling.Source] that the text is marked with.
	Source  string
	Changes []Change
	// UnmatchedActions counts the overlay's actions that select nothing.
	UnmatchedActions int

	// Built is set if the mapping is kept, and a bundle could be made.
	Built *bundle.Bundle
	// AllOptedIn is set if the candidates are kept. It maps the bundle that would be made if all of them were opted in.
	// Only then are they repaired.
	AllOptedIn func() *mapper.MappedListener

	overlay string
}

// Overlay returns the name of the listener's overlay, or "".
func (l *Listener) Overlay() string {
	if l.Bundle == nil {
		return ""
	}
	return l.Bundle.overlay
}

// Change is one difference between a bundle and its sources.
type Change struct {
	Kind    bundle.ChangeKind
	At      Location
	Message string
}

// findParts fills in what a listener that is not bundled has to do with other files.
func (l *Listener) findParts(file File, doc *document.Document) {
	if source, isUnedited := bundle.SourceOf(doc); isUnedited {
		l.BundleOf = strings.Clone(source)
	} else {
		l.EditedBundleOf = strings.Clone(source)
	}
	l.Hidden = bundle.HiddenIn(doc)
	// NSwag rejects a $ref to a file, so a document that loads needs no search.
	if l.State == Rejected && file.ReadPart != nil {
		parts := partReader{file: file}
		l.Parts = bundle.Parts(doc, parts.read)
		l.hash.parts, l.LacksPart = parts.hash, parts.hasFailed
	}
}

// examineBundle checks the bundle of some sources. The findings point at the sources, and so do their fixes.
func (r *run) examineBundle(file File, s sources) examined {
	format := s.root.Format
	if output := file.Bundle.Output; output != "" {
		format = document.SourceOf(output, s.root.Text).NaturalFormat()
	}
	options := bundle.Options{Format: format, Overlay: file.Bundle.Overlay}
	built := bundle.Build(s.root, s.readPart, options)
	outcome := &Bundle{overlay: file.Bundle.Overlay}
	var e examined
	if built.Document == nil {
		e = r.examineProblems(file, s.root, built.Problems)
		e.listener.IsNotVisible = s.parts.wasRefused
	} else {
		mapped := r.repair(file, built)
		mapped.Document.Origin = built.Origin(mapped.Document)
		var meanwhile sync.WaitGroup
		if name := file.Bundle.Source; name != "" {
			meanwhile.Go(func() {
				outcome.Text, outcome.Source = bundle.Marked(mapped.Document, name, built.Overlay.Hidden), name
			})
		}
		e = r.examineMapped(file, mapped, &built.Overlay)
		e.findings, e.unmatched = forSources(e.findings, built.Sources(mapped.Document)), len(built.Overlay.Unmatched)
		e.listener.Hidden, outcome.UnmatchedActions = built.Overlay.Hidden, e.unmatched
		addTargets(e.findings, built)
		if r.Keep == KeepTools {
			mapped.Document.Origin = nil
		} else if e.listener.Mapped != nil {
			outcome.Built = built
		}
		if r.Keep == KeepCandidates {
			outcome.AllOptedIn = sync.OnceValue(func() *mapper.MappedListener {
				options.OptsInAll = true
				if all := bundle.Build(s.root, s.readPart, options); all.Document != nil {
					return r.repair(file, all)
				}
				return mapped
			})
		}
		meanwhile.Wait()
		if file.Bundle.Source != "" {
			for _, change := range built.Changes {
				outcome.Changes = append(outcome.Changes, Change{change.Kind, Locate(change.At), change.Message})
			}
		}
	}
	e.listener.Bundle, e.listener.Parts, e.listener.hash.parts = outcome, built.Parts, s.parts.hash
	return e
}

// examineProblems reports each reason why there is no bundle. The listener's tools are then unknown.
func (r *run) examineProblems(file File, source *document.Document, problems []bundle.Problem) (all examined) {
	for _, p := range problems {
		// As with text in a dialect, this says nothing about what the gateway would do.
		err := &document.SyntaxError{Cause: document.Dialect, Message: p.Message, Help: p.Help, At: p.At}
		e := r.examine(file, &document.Document{Source: source.Source, Format: source.Format, Err: err})
		for _, f := range e.findings {
			f.Fix = autofix.NewCorrection("correct the reference", p.Correction)
		}
		if all.unit == nil {
			all = e
		} else {
			all.findings, all.failures = append(all.findings, e.findings...), append(all.failures, e.failures...)
		}
	}
	return all
}

// repair applies the repairs of all rules, and adds them to the changes. Severities and
// ignores don't count, because they must not change a verdict.
func (r *run) repair(file File, built *bundle.Bundle) *mapper.MappedListener {
	repairs := &run{rules: r.allRules, ignores: newIgnoreIndex(Settings{}), handlers: r.handlers}
	repairs.Settings.Profile, repairs.Keep = r.Settings.Profile, r.Keep
	guesses := file.Bundle.Guesses
	file.Background, file.Bundle, file.neighbours, file.isBundleText = false, nil, nil, true
	var origin func(document.Span) document.Span
	var edited *document.Document
	f := fixer{run: repairs, file: file, onFixed: func(before *document.Document, fixed *Finding) {
		if before != edited {
			edited, origin = before, built.Origin(before)
		}
		at := origin(before.Range(fixed.At.Offset, fixed.At.Offset+fixed.At.Length))
		built.Changes = append(built.Changes, bundle.Change{Kind: bundle.Repaired, At: at, Message: fixed.Fix.Done()})
	}}
	kinds := []autofix.Kind{autofix.Repair}
	if guesses {
		kinds = append(kinds, autofix.Guess, autofix.Correction)
	} else {
		repairs.rules = slices.DeleteFunc(slices.Clone(r.allRules), func(rule *Rule) bool { return !rule.HasRepairs })
	}
	return f.fixAll(repairs.check(file, newSources(file, built.Document)), ofKinds(kinds...)).mapped
}

// addTargets tells the user of an overlay how to select the place of each finding.
func addTargets(findings []*Finding, built *bundle.Bundle) {
	if built.Overlay.Document == nil {
		return
	}
	findings = slices.DeleteFunc(slices.Clone(findings), func(f *Finding) bool { return f.At.File == built.Overlay.Document.Name })
	spots := make([]bundle.Spot, len(findings))
	for i, f := range findings {
		spots[i] = bundle.Spot{File: f.At.File, Offset: f.At.Offset, Recipe: f.recipe}
		if len(f.Affected) > 0 {
			spots[i].Operation = f.Affected[0].Origin
		}
	}
	for i, targets := range built.TargetsOf(spots) {
		findings[i].Targets = targets
	}
}

// correctionInSource returns a finding's fix for the file that the finding is in, or nil. Only a correction belongs
// there: the bundle makes the repairs itself, and annotations may belong in an overlay.
func correctionInSource(f *Finding, sources edit.Sources) *autofix.Fix {
	if f.Fix == nil || f.Fix.Kind != autofix.Correction {
		return nil
	}
	if f.Rule.OnOverlay != nil { // it was made for the overlay's own text
		return f.Fix
	}
	doc, change := edit.InSource(f.Fix.Change, sources)
	if change == nil || doc.Name != f.At.File || doc.NotUnicode >= 0 {
		return nil
	}
	fix := autofix.NewCorrection(f.Fix.Title, change)
	fix.IsLocal = f.Fix.IsLocal
	return fix
}

// forSources replaces the fixes, whose edits are for the bundle's text. It also
// joins the findings that differ only because one source was copied to several places.
func forSources(findings []*Finding, sources edit.Sources) []*Finding {
	type sameFinding struct {
		rule              *Rule
		severity          Severity
		at, related       Location
		key, parts, cause string
	}
	type hit struct {
		finding *Finding
		origin  mapper.Origin
	}
	firsts, hits := map[sameFinding]*Finding{}, map[hit]bool{}
	var joined []*Finding
	for _, f := range findings {
		same := sameFinding{f.Rule, f.Severity, f.At, Location{}, f.Key, strings.Join(f.Parts, "\x00"), f.Cause}
		if len(f.Related) > 0 {
			same.related = f.Related[len(f.Related)-1].At
		}
		affected := f.Affected
		if firsts[same] == nil {
			firsts[same], joined = f, append(joined, f)
			f.Fix, f.Affected = correctionInSource(f, sources), nil
		}
		first := firsts[same]
		for _, a := range affected {
			if !hits[hit{first, a.Origin}] {
				hits[hit{first, a.Origin}], first.Affected = true, append(first.Affected, a)
			}
		}
	}
	sortFindings(joined)
	return joined
}

// StaleOutputID is the rule that compares an output with its sources.
const StaleOutputID = "stale-output"

// checkOutput runs the rules on the bundle that was written earlier. One that is missing, or that git ignores, is not checked.
func (r *run) checkOutput(file File, e examined) {
	if file.Bundle == nil || file.Bundle.Written == "" || file.Background || e.mapped.Document.Err != nil {
		return
	}
	written, err := e.sources.readPart(file.Bundle.Written)
	e.listener.hash.parts++ // or it would be reused although the output has changed
	if err != nil {
		if isFailure(err) {
			e.failures = append(e.failures, &Failure{file.Bundle.Written, cmp.Or(errors.Unwrap(err), err)}) // without its name
		}
		return
	}
	pass, own := r.newPass(file.Name, nil), &unit{}
	r.runRules(own, &pass, nil, func(rule *Rule, pass *Pass) {
		if rule.OnOutput != nil {
			rule.OnOutput(pass, written, e.mapped.Document)
		}
	})
	e.findings, e.failures = append(e.findings, own.findings...), append(e.failures, own.failures...)
	sortFindings(e.findings)
}
