package lint

import (
	"errors"
	"hash/maphash"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// Bundling says how to make the document that the gateway gets from a listener's file.
type Bundling struct {
	// Output is the name of the file to write, which sets the format. The default is the listener's own format.
	Output string
	// Overlay is the name to give to [File.ReadPart] for an OpenAPI Overlay, or "".
	Overlay string
	// Guesses also applies the fixes of the kinds [Guess] and [Correction].
	Guesses bool
	// Source is what the bundle's marker calls the listener's file. If it is set, the result has [Bundle.Text].
	Source string
}

// Bundle is what became of a listener with a [Bundling].
type Bundle struct {
	// Text is empty unless it was asked for and could be made.
	Text string
	// Source is the [Bundling.Source] that the text is marked with.
	Source  string
	Changes []Change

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

var errNoParts = errors.New("other files are not available here")

// partReader hashes what it reads, so that a change to a part counts as a change to the listener.
type partReader struct {
	file File
	hash uint64
	// wasRefused is set if a part exists, but could not be read.
	wasRefused bool
}

func (p *partReader) read(name string) (*document.Document, error) {
	p.hash++
	if p.file.ReadPart == nil {
		return nil, errNoParts
	}
	doc, err := p.file.ReadPart(name)
	if err == nil {
		p.hash = 31*p.hash + maphash.String(hashSeed, doc.Text)
	}
	p.wasRefused = p.wasRefused || err != nil && !errors.Is(err, fs.ErrNotExist)
	return doc, err
}

// findParts fills in what a listener that is not bundled has to do with other files.
func (l *Listener) findParts(file File, doc *document.Document) {
	if source, isUnedited := bundle.SourceOf(doc); isUnedited {
		l.BundleOf = strings.Clone(source)
	}
	// NSwag rejects a $ref to a file, so a document that loads needs no search.
	if l.State == Rejected && file.ReadPart != nil {
		parts := partReader{file: file}
		l.Parts = bundle.Parts(doc, parts.read)
		l.hash.parts = parts.hash
	}
}

// checkBundled checks the bundle of a document. The findings point at the sources.
func (r *run) checkBundled(file File, source *document.Document) *unit {
	format := source.Format
	if output := file.Bundle.Output; output != "" {
		format = document.SourceOf(output, source.Text).NaturalFormat()
	}
	parts := partReader{file: file}
	built := bundle.Build(source, parts.read, bundle.Options{Format: format, Overlay: file.Bundle.Overlay})
	outcome := &Bundle{overlay: file.Bundle.Overlay}
	var u *unit
	if built.Document == nil {
		u = r.checkUnbundled(file, source, built.Problems)
		u.listener.IsOutOfSight = parts.wasRefused
	} else {
		mapped := r.repair(file, built)
		mapped.Document.Origin = built.Origin(mapped.Document)
		var meanwhile sync.WaitGroup
		if name := file.Bundle.Source; name != "" {
			meanwhile.Go(func() { outcome.Text, outcome.Source = bundle.Marked(mapped.Document, name), name })
		}
		u = r.examineMapped(file, mapped).unit
		r.reportUnmatched(u, file, built.Unmatched)
		meanwhile.Wait()
		if file.Bundle.Source != "" {
			for _, change := range built.Changes {
				outcome.Changes = append(outcome.Changes, Change{change.Kind, Locate(change.At), change.Message})
			}
		}
	}
	u.findings = forSources(u.findings)
	u.listener.Bundle, u.listener.Parts, u.listener.hash.parts = outcome, built.Parts, parts.hash
	return u
}

func (r *run) reportUnmatched(u *unit, file File, unmatched []bundle.Unmatched) {
	if file.Background || len(unmatched) == 0 {
		return
	}
	var own unit
	pass := r.newPass(file.Name, nil)
	r.runRules(&own, &pass, nil, func(rule *Rule, pass *Pass) {
		if rule.OnUnmatched != nil {
			rule.OnUnmatched(pass, unmatched)
		}
	})
	u.findings, u.failures = append(u.findings, own.findings...), append(u.failures, own.failures...)
}

// checkUnbundled reports each reason why there is no bundle. The listener's tools are then unknown.
func (r *run) checkUnbundled(file File, source *document.Document, problems []bundle.Problem) *unit {
	var all *unit
	for _, p := range problems {
		// As with text in a dialect, this says nothing about what the gateway would do.
		err := &document.SyntaxError{Cause: document.Dialect, Message: p.Message, Help: p.Help, At: p.At}
		u := r.examine(file, &document.Document{Source: source.Source, Format: source.Format, Err: err}).unit
		if all == nil {
			all = u
		} else {
			all.findings, all.failures = append(all.findings, u.findings...), append(all.failures, u.failures...)
		}
	}
	return all
}

// repair applies the repairs of all rules, and adds them to the changes. Severities and
// ignores don't count, because they must not change a verdict.
func (r *run) repair(file File, built *bundle.Bundle) *mapper.MappedListener {
	repairs := &run{rules: r.allRules, ignores: newIgnoreIndex(Settings{}), handlers: r.handlers}
	repairs.Settings.Profile, repairs.Keep, file.Background = r.Settings.Profile, r.Keep, false
	f := fixer{run: repairs, file: file, onRound: func(before *document.Document, fixed []fixGroup) {
		origin := built.Origin(before)
		for _, group := range fixed {
			at := origin(before.Range(group[0].At.Offset, group[0].At.Offset+group[0].At.Length))
			built.Changes = append(built.Changes, bundle.Change{Kind: bundle.Repaired, At: at, Message: group.fix().Title})
		}
	}}
	kinds := []FixKind{Repair}
	if file.Bundle.Guesses {
		kinds = append(kinds, Guess, Correction)
	} else {
		repairs.rules = slices.DeleteFunc(slices.Clone(r.allRules), func(rule *Rule) bool { return !rule.HasRepairs })
	}
	return f.fixAll(repairs.examine(file, built.Document), kinds).mapped
}

// forSources removes the fixes, whose edits are for the bundle's text. It also
// joins the findings that differ only because one source was copied to several places.
func forSources(findings []*Finding) []*Finding {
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
			f.Fix, f.Affected = nil, nil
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
