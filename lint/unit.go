package lint

import (
	"errors"
	"hash/maphash"
	"io/fs"
	"slices"
	"sync"

	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/document"
)

// unit is the outcome for one file or app, before the project is looked at. It never changes, so runs can share it.
type unit struct {
	// Both are nil for a file that is skipped.
	listener *Listener
	app      *App

	findings []*Finding
	failures []*Failure
	// mappedOnly is set where no rules ran, because the file is in the background.
	mappedOnly bool
	// looksLikeListener says whether it would be taken as an optional file.
	looksLikeListener bool

	// fixed is the outcome for the text with its fixes, if any were applied.
	fixed *unit
	// newNames are the tool names that the listener gets through its fixes.
	newNames []string
	// dependsOnNeighbours is set where its fixes were chosen with regard to other listeners, which may change.
	dependsOnNeighbours bool
}

// hasFixes reports whether a fix was applied or is offered.
func (u *unit) hasFixes() bool {
	return u.fixed != nil || slices.ContainsFunc(u.findings, func(f *Finding) bool { return f.Fix != nil })
}

// document returns the listener's file as it was parsed, or nil if that was not kept.
func (u *unit) document() *document.Document {
	if u == nil || u.listener.Mapped == nil || u.listener.Bundle != nil {
		return nil
	}
	return u.listener.Mapped.Document
}

// fixedFiles returns the names of the files for which a fix was applied or is offered.
func (u *unit) fixedFiles() (names []string) {
	for _, rewrite := range append([]*Rewrite{u.listener.Rewrite}, u.listener.PartRewrites...) {
		if rewrite != nil {
			names = append(names, rewrite.File)
		}
	}
	for _, f := range u.findings {
		if f.Fix != nil && !slices.Contains(names, f.At.File) {
			names = append(names, f.At.File)
		}
	}
	return names
}

// checkFile reuses an earlier outcome if the content is the same.
func (r *run) checkFile(file File, earlier *unit) *unit {
	var u *unit
	if failure := Guard(file.Name, nil, func() { u = r.readAndCheck(file, earlier) }); failure != nil {
		return failed(failure)
	}
	return u
}

func (r *run) readAndCheck(file File, earlier *unit) *unit {
	if earlier != nil && !r.canReuse(earlier, file) {
		earlier = nil
	}
	if earlier != nil && file.Unchanged {
		return earlier
	}
	content, err := file.read()
	if file.MayBeMissing && errors.Is(err, fs.ErrNotExist) {
		return &unit{}
	}
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return failed(&Failure{file.Name, err})
	}
	hash := maphash.Bytes(hashSeed, content)
	if earlier != nil && err == nil && earlier.listener.hash == (contentHash{file: hash}) { // parts may have changed
		return earlier
	}
	u := r.checkContent(file, content, err != nil, earlier.document())
	if u.listener != nil {
		u.listener.hash.file = hash
	}
	return u
}

func (r *run) canReuse(earlier *unit, file File) bool {
	if file.Optional && !earlier.looksLikeListener || file.KeepMapping && earlier.listener.Mapped == nil {
		return false
	}
	return file.Background || !earlier.mappedOnly && !earlier.dependsOnNeighbours && len(r.Fixes) == 0
}

// contentHash has the hash of a listener's file, and that of its parts. The second is 0 if it refers to no other file.
type contentHash struct{ file, parts uint64 }

var hashSeed = maphash.MakeSeed()

func failed(failure *Failure) *unit { return &unit{failures: []*Failure{failure}} }

func (r *run) checkContent(file File, content []byte, tooLarge bool, earlier *document.Document) *unit {
	// Fixing needs the bytes again. Otherwise they are freed as soon as they are decoded.
	var original []byte
	if len(r.Fixes) > 0 {
		original = content
	}
	doc, looksLikeListener := parse(file, content, tooLarge, earlier)
	if file.Optional && !looksLikeListener {
		return &unit{}
	}
	if app := azure.ReadBindings(doc); app != nil && !file.Optional {
		return r.checkApp(app)
	}
	start := r.check(file, newSources(file, doc))
	if start.listener.Bundle == nil {
		start.listener.findParts(file, start.sources.root)
	}
	u := r.finishFixes(file, start, original)
	u.looksLikeListener = looksLikeListener
	return u
}

// parse returns no document for an optional file whose text shows that it is no listener.
// The document of an earlier run may be nil.
func parse(file File, content []byte, tooLarge bool, earlier *document.Document) (doc *document.Document, looksLikeListener bool) {
	if tooLarge || len(content) > document.MaxBytes {
		head := document.NewSource(file.Name, content[:min(len(content), 1<<20)])
		return document.TooLarge(file.Name), textLooksLikeListener(head.Text)
	}
	source := document.NewSource(file.Name, content)
	if file.Optional && !MayBeListener(source.Text) {
		return nil, false
	}
	var meanwhile sync.WaitGroup
	meanwhile.Go(source.IndexLines) // every tool needs its line
	defer meanwhile.Wait()
	if earlier != nil {
		doc = earlier.Revised(source)
	} else {
		doc = document.ParseSource(source, source.NaturalFormat())
	}
	return doc, LooksLikeListener(doc)
}

// examined is a listener whose rules have run, and whose document is still in memory.
type examined struct {
	*unit
	mapped  *mapper.MappedListener
	sources sources
	// unmatched counts the actions of its overlay that select nothing.
	unmatched int
}

// check examines a listener or its bundle, finds the typos behind its findings, and leaves the fixes that are allowed.
func (r *run) check(file File, s sources) (e examined) {
	if !file.isBundleText && !LooksLikeListener(s.root) && !hasSignsOfOpenAPI(s.root) {
		s.root = withoutText(s.root)
	}
	if file.Bundle != nil && s.root.Err == nil {
		e = r.examineBundle(file, s)
	} else {
		e = r.examine(file, s.root)
	}
	e.sources = s
	r.explainTypos(file, e)
	r.withdrawFixes(file, e)
	return e
}

func (r *run) examine(file File, doc *document.Document) examined {
	options := mapper.Options{WhatIf: r.Keep == KeepCandidates, Profile: r.Settings.Profile}
	return r.examineMapped(file, mapper.MapDocument(doc, file.Slug, file.Version, options), nil)
}

// examineMapped takes the effects of an overlay if the document is a bundle.
func (r *run) examineMapped(file File, mapped *mapper.MappedListener, overlay *bundle.OverlayEffects) examined {
	doc, tools := mapped.Document, mapped.Tools()
	pass := r.newPass(file.Name, tools)
	pass.document, pass.Unlisted, pass.IsListed = doc, file.Unlisted, file.Deployment == Deployed

	if overlay != nil {
		pass.Hidden = overlay.Hidden
	}
	u := &unit{mappedOnly: file.Background, listener: &Listener{
		File: file.Name, Slug: file.Slug, Version: file.Version, State: stateOf(mapped),
		Tools: pass.summarize(tools), replaced: len(mapped.Replaced), keepsDroppedNames: mapped.KeepsDroppedNames(),
	}}
	u.listener.NotOpenAPI = doc.Err != nil && doc.Err.Cause == document.NotOpenAPI
	u.listener.IsNotVisible, u.listener.Fault, u.listener.IsSwagger2 = u.listener.NotOpenAPI, firstFault(mapped), bundle.IsSwagger2(doc)
	r.addPreviews(u.listener.Tools, tools)
	if r.Keep != KeepSummaries || file.KeepMapping {
		u.listener.Mapped = mapped
	}
	probes := mapper.CountProbes(tools)
	u.listener.OnlyProbes = probes > 0 && probes == len(tools)
	if !file.Background && !u.listener.OnlyProbes {
		r.runRules(u, &pass, tools, func(rule *Rule, pass *Pass) {
			if rule.OnListener != nil {
				rule.OnListener(pass, mapped)
			}
			if rule.OnOverlay != nil && overlay != nil {
				rule.OnOverlay(pass, mapped, overlay)
			}
		})
	}
	return examined{unit: u, mapped: mapped}
}

func firstFault(l *mapper.MappedListener) string {
	switch {
	case l.Document.Err != nil:
		return l.Document.Err.Error()
	case l.Rejection != nil:
		return Locate(l.Rejection.At).String() + ": " + l.Rejection.Cause
	}
	return ""
}

func stateOf(l *mapper.MappedListener) State {
	switch err := l.Document.Err; {
	case l.Loads():
		return Loads
	case err == nil:
		return Rejected
	case err.IsCertain():
		return Malformed
	}
	return Unreadable
}

func (r *run) checkApp(app *azure.App) *unit {
	pass := r.newPass(app.Folder, app.Tools)
	u := &unit{app: &App{app, pass.summarize(app.Tools), slices.Contains(r.ListedApps, app.Folder)}}
	r.addPreviews(u.app.Summaries, app.Tools)
	r.runRules(u, &pass, app.Tools, func(rule *Rule, pass *Pass) {
		if rule.OnApp != nil {
			rule.OnApp(pass, app)
		}
	})
	return u
}

// runRules calls onSource and then OnTools for each rule. A rule that panics doesn't stop the others.
func (r *run) runRules(u *unit, common *Pass, tools []*mapper.Tool, onSource func(*Rule, *Pass)) {
	known := slices.DeleteFunc(mapper.Listed(tools), func(tool *mapper.Tool) bool { return tool.Unresolved })
	findings, failures := make([][]*Finding, len(r.rules)), make([]*Failure, len(r.rules))
	InParallel(len(r.rules), func(i int) {
		rule := r.rules[i]
		pass := common.forRule(rule)
		failures[i] = Guard(pass.source, rule, func() {
			onSource(rule, pass)
			if rule.OnTools != nil {
				rule.OnTools(pass, known)
			}
		})
		findings[i] = pass.findings
	})
	u.findings = slices.Concat(findings...)
	u.failures = slices.DeleteFunc(failures, func(failure *Failure) bool { return failure == nil })
	sortFindings(u.findings)
}
