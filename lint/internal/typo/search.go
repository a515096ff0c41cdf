package typo

import (
	"cmp"
	"hash/maphash"
	"maps"
	"math"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// search is the state of one call of [Find].
type search struct {
	root     place
	hints    Hints
	workLeft int
	failed   map[habit]bool
	// triedPasted is set once the pasted characters have been looked for, which is done in all lines at once.
	triedPasted bool

	// doc has the corrections so far. Its outline is made when it is first needed.
	doc     *document.Document
	outline *outline
}

func (s *search) lines() *outline {
	if s.outline == nil {
		s.outline = newOutline(s.doc.Source)
	}
	return s.outline
}

func (s *search) indexOf(offset int) int { return s.doc.Position(offset).Line - 1 }

// parse returns nil once the search has used up its limit.
func (s *search) parse(source *document.Source) *document.Document {
	const overhead = 512
	s.workLeft -= len(source.Text) + overhead
	if s.workLeft < 0 {
		return nil
	}
	return document.ParseSource(source, s.doc.Format)
}

func (s *search) atSyntaxError() Typo {
	at := s.doc.Err.At
	if found := s.confirm(Typo{Corrections: backslashes(at, s.doc.Format)}); found.After != nil {
		return found
	}
	if s.doc.Format == document.JSON {
		return s.confirm(Typo{Corrections: quoting(at)})
	}
	o, shown := s.lines(), s.indexOf(at.Start)
	if o.lines[shown].IsBlank() {
		return Typo{}
	}
	if found := s.confirm(Typo{Corrections: append(o.lineEnd(shown), o.closing(shown)...)}); found.After != nil {
		return found
	}
	if found := s.confirm(Typo{Corrections: s.inLayout(shown)}); found.After != nil {
		return found
	}
	// Quotes make any line readable, so they are the last resort.
	return s.confirm(o.quotedText(shown))
}

// inLayout returns the corrections of indentation and punctuation for a syntax error that shows at a line.
func (s *search) inLayout(shown int) []Correction {
	candidates := s.outline.tabExpansions(shown)
	if len(candidates) == 0 {
		candidates = s.around(shown)
	}
	return s.likeliestFirst(candidates, shown, func(candidates []Correction, e excerpt) []trial {
		// The excerpt may have a second mistake further down. It is then cut before that one.
		for range 3 {
			trials, furthest := s.try(candidates, e, shown)
			if len(trials) > 0 || furthest <= shown {
				return trials
			}
			e = e.before(furthest)
		}
		return nil
	})
}

func (s *search) atUnexpected(m unexpectedEntry) []Correction {
	candidates := s.respellings(m)
	if m.parent == nil || m.parent.Style == document.Flow { // only the key can change there
		return append(candidates, s.spacing(m)...)
	}
	o, shown := s.lines(), s.indexOf(m.offset)
	if o.lines[shown].IsBlank() {
		return nil
	}
	candidates = append(candidates, s.around(shown)...)
	if m.kind == swallowed {
		candidates = slices.DeleteFunc(candidates, func(c Correction) bool { return c.first != shown })
	}
	if m.first != nil { // a new list item may start anywhere between two equal keys
		for line := o.earlierSibling(shown); line > s.indexOf(m.first.Offset()) && len(candidates) < 200; line = o.earlierSibling(line) {
			candidates = append(candidates, o.dashes(line)...)
		}
	}
	return s.likeliestFirst(candidates, shown, func(candidates []Correction, e excerpt) []trial {
		before := s.parse(e.corrected(Correction{}))
		if before == nil || before.Err != nil {
			return nil
		}
		old := fitOf(before, s.root)
		trials, _ := s.try(candidates, e, shown)
		trials = slices.DeleteFunc(trials, func(t trial) bool {
			// Only a key that OpenAPI doesn't know here may belong to an example, and only prose to a text.
			isProse := !o.lines[shown].HasPlainKey() && m.kind == unknownKey
			hidesTheLine := t.shown == asData && m.kind != unknownKey || t.shown == asText && !isProse
			return hidesTheLine || !t.improvesOn(old)
		})
		// Any key fits into an example, so that is the last resort.
		if slices.ContainsFunc(trials, func(t trial) bool { return t.shown == asOpenAPI }) {
			trials = slices.DeleteFunc(trials, func(t trial) bool { return t.shown != asOpenAPI })
		}
		return trials
	})
}

// likeliestFirst tries the unusual corrections only if no usual one fits.
func (s *search) likeliestFirst(candidates []Correction, shown int, try func([]Correction, excerpt) []trial) []Correction {
	for _, wantsUsual := range []bool{true, false} {
		group := slices.DeleteFunc(slices.Clone(candidates), func(c Correction) bool { return (c.cost < costUnusual) != wantsUsual })
		if len(group) == 0 {
			continue
		}
		e := s.outline.excerpt(shown, group)
		if e.hasHiddenLineEnds() {
			return nil
		}
		if trials := try(group, e); len(trials) > 0 {
			return s.best(trials)
		}
	}
	return nil
}

// around returns the corrections for a mistake that shows at a line.
func (s *search) around(shown int) []Correction {
	var candidates []Correction
	o := s.lines()
	for _, suspect := range o.suspects(shown) {
		if s.doc.Err == nil && suspect != shown && o.isInBlockText(suspect) {
			continue
		}
		if s.workLeft < 0 {
			return nil
		}
		if parent := o.lines[suspect].parent; parent >= 0 { // its siblings are looked through
			s.workLeft -= o.lines[parent].end - parent
		} else {
			s.workLeft -= len(o.lines)
		}
		opening := o.opening(suspect)
		punctuation := slices.DeleteFunc(o.punctuation(suspect), func(c Correction) bool { return !s.mayStart(c, opening) })
		// With its colon, the line would be a key that OpenAPI allows there.
		lacksColon := o.valueAround(suspect) < 0 && slices.ContainsFunc(punctuation, func(c Correction) bool {
			return (c.kind == addColon || c.kind == replaceEquals) && s.isKeyword(c, opening)
		})
		for _, shift := range o.shifts(suspect) {
			staysText := s.doc.Err == nil && o.isInBlockText(suspect) && o.alignment(suspect, shift) == inText
			joins, isProse := o.joinsValueAbove(shift)
			if !staysText && (!joins || isProse && !lacksColon) && s.mayStart(shift, opening) {
				candidates = append(candidates, o.extensions(shift, shown)...)
			}
		}
		candidates = append(candidates, punctuation...)
	}
	return candidates
}

// mayStart is false if a correction puts its first line where that can't be, whatever follows it.
func (s *search) mayStart(c Correction, opening excerpt) bool {
	doc := s.parse(opening.corrected(c))
	if doc == nil || doc.Err != nil {
		return doc != nil
	}
	above := s.outline.lines[c.first].above
	return !slices.ContainsFunc(fitOf(doc, s.root).unexpected, func(m unexpectedEntry) bool {
		index := opening.indexOf(doc.Range(m.offset, m.offset))
		isOpener := index == above && opens(s.outline.lines[above].YAMLLine)
		return index == c.first && m.kind == unknownKey || isOpener && m.kind == wrongValue
	})
}

// isKeyword reports whether a line is read as a key of OpenAPI after a correction, and not as part of an example.
func (s *search) isKeyword(c Correction, opening excerpt) bool {
	doc := s.parse(opening.corrected(c))
	return doc != nil && doc.Err == nil && fitOf(doc, s.root).readingOf(opening.lineOf(doc, c.first)) == asOpenAPI
}

// trial is a correction after which an excerpt can be read.
type trial struct {
	Correction
	// fit and unusual are the costs of the corrected excerpt, and tree the hash of its content.
	fit, unusual int
	tree         uint64
	// shown is what has become of the line at which the mistake shows.
	shown reading
}

func (t trial) total() int { return t.fit + t.cost }

// improvesOn reports whether the excerpt fits clearly better than before: as a whole, or in what OpenAPI doesn't allow.
func (t trial) improvesOn(old *fit) bool {
	wrongBefore, wrongAfter := old.cost-old.unusual, t.fit-t.unusual
	return old.cost-t.fit >= costUnusual || wrongBefore-wrongAfter >= costUnusual
}

// try returns the corrections that leave nothing wrong where they act, and the furthest line at which one fails to parse.
func (s *search) try(candidates []Correction, e excerpt, shown int) (trials []trial, furthest int) {
	for _, c := range candidates {
		doc := s.parse(e.corrected(c))
		if doc == nil {
			return nil, 0
		}
		if doc.Err != nil {
			furthest = max(furthest, e.indexOf(doc.Err.At))
			continue
		}
		f := fitOf(doc, s.root)
		touched := []int{shown, c.first, s.outline.next(c.end)}
		if startsBlockText(s.outline.lines[c.first].YAMLLine) {
			touched = append(touched, s.outline.next(c.first+1))
		}
		isWrong := slices.ContainsFunc(f.unexpected, func(m unexpectedEntry) bool {
			index := e.indexOf(doc.Range(m.offset, m.offset))
			isMoved := c.kind == reindent && c.covers(index) && s.outline.lines[index].Indent == s.outline.lines[c.first].Indent
			return isMoved || slices.Contains(touched, index)
		})
		shownAs := f.readingOf(e.lineOf(doc, shown))
		if shownAs == asUnexpected || f.readingOf(e.lineOf(doc, c.first)) == asUnexpected {
			f.cost += costHidden
		}
		if !isWrong {
			trials = append(trials, trial{c, f.cost, f.unusual, hashOf(doc.Root), shownAs})
		}
	}
	return trials, furthest
}

const maxCorrections = 3

// best returns the corrections that cost least. Of those with the same result, it keeps the cheapest and shortest.
func (s *search) best(trials []trial) []Correction {
	slices.SortStableFunc(trials, func(a, b trial) int {
		order := cmp.Or(a.total()-b.total(), (a.end-a.first)-(b.end-b.first))
		if order == 0 && s.doc.Err == nil {
			// The first decides whether the typo matters, and lines that move left may leave what tools are made from.
			return b.shift - a.shift
		}
		return order
	})
	var finalists []trial
	for _, t := range trials {
		isNew := !slices.ContainsFunc(finalists, func(other trial) bool { return other.tree == t.tree })
		if isNew && t.total() <= trials[0].total()+costMissing && len(finalists) < maxCorrections {
			finalists = append(finalists, t)
		}
	}
	finalists = s.withFewestFaults(finalists)
	var corrections []Correction
	for _, t := range finalists {
		if t.total() < finalists[0].total()+costMargin {
			corrections = append(corrections, t.Correction)
		}
	}
	return corrections
}

// withFewestFaults looks at the whole document, since an excerpt can't show a $ref that has lost its target.
func (s *search) withFewestFaults(finalists []trial) []trial {
	if len(finalists) < 2 {
		return finalists
	}
	byFaults := map[int][]trial{}
	for _, t := range finalists {
		doc := s.parse(Apply(s.doc.Source, t.Correction))
		if doc == nil {
			return finalists
		}
		faults := math.MaxInt
		if doc.Err == nil {
			faults = len(nswag.Load(doc).Faults)
		}
		byFaults[faults] = append(byFaults[faults], t)
	}
	return byFaults[slices.Min(slices.Collect(maps.Keys(byFaults)))]
}

// confirm parses the whole text with the first correction. It may fail only further down than it did.
func (s *search) confirm(t Typo) Typo {
	if len(t.Corrections) == 0 {
		return Typo{}
	}
	t.After = s.parse(Apply(s.doc.Source, t.Steps()...))
	if t.After == nil || t.After.Err != nil && (s.doc.Err == nil || !isBelow(t.After.Err.At, s.doc.Err.At, s.doc.Format)) {
		return Typo{}
	}
	for i := range t.Corrections {
		s.describe(&t.Corrections[i])
	}
	return t
}

func isBelow(a, b document.Span, format document.Format) bool {
	return a.Position().Line > b.Position().Line || format == document.JSON && a.Start > b.Start
}

var hashSeed = maphash.MakeSeed()

func hashOf(root *document.Node) uint64 {
	var hash maphash.Hash
	hash.SetSeed(hashSeed)
	document.Walk(root, func(path document.Path) bool {
		step := path.Last()
		maphash.WriteComparable(&hash, struct {
			depth      int
			key, value string
		}{len(path), step.Key.Scalar(), step.Value.Text})
		return true
	})
	return hash.Sum64()
}
