package typo

import (
	"maps"
	"slices"
	"strings"

	"xmcplint/mapper/document"
)

// excerpt is the part of a YAML text that tells some corrections apart: the lines near them, with those
// that they belong to. It is what the parser gets, so the search takes no longer in a large document.
type excerpt struct {
	// indexes are those of its lines in the whole text.
	indexes []int
	lines   []string
}

// leftOut stands for a value that the excerpt lacks. It fits every place.
const leftOut = "\ue000"

// How many lines, and how many siblings, an excerpt has on each side of a place.
const (
	nearLines    = 6
	nearSiblings = 8
	longValue    = 60
)

func (o *outline) excerpt(shown int, corrections []Correction) excerpt {
	places := map[int]bool{shown: true}
	for _, c := range corrections {
		places[c.first], places[min(o.next(c.end), len(o.lines)-1)] = true, true
	}
	kept := selection{o, map[int]bool{}}
	for place := range places {
		kept.addAround(place)
	}
	// A line that moves out of its parent lands among that one's siblings.
	for _, parent := range o.withParents(o.lines[shown].above) {
		kept.addSiblings(parent)
	}
	return kept.excerpt(shown)
}

// opening returns the least excerpt that shows what a line belongs to if it moves.
func (o *outline) opening(index int) excerpt {
	kept := selection{o, map[int]bool{}}
	kept.add(o.lines[index].above)
	kept.add(index)
	return kept.excerpt(index).before(index + 1)
}

// excerpt shortens the values on all lines but those near shown.
func (s selection) excerpt(shown int) excerpt {
	e := excerpt{indexes: slices.Sorted(maps.Keys(s.has))}
	for i, index := range e.indexes {
		l := s.lines[index]
		isCut := l.valueEnd > index+1 && (i+1 == len(e.indexes) || e.indexes[i+1] >= l.valueEnd)
		isLong := l.valueEnd == index+1 && len(l.Value) > longValue && index != shown && index != s.lines[shown].above
		startsWith := func(characters string) bool { return l.Value != "" && strings.ContainsAny(l.Value[:1], characters) }
		switch {
		case s.valueAround(index) >= 0:
		case isCut && opens(l.YAMLLine), (isCut || isLong) && startsWith("[{"), startsWith("*"):
			l.text = l.text[:l.ValueColumn] + " " + leftOut
		case isCut && startsWith(`"'`) && !bareKey().MatchString(l.Value), (isCut || isLong) && l.Key != "":
			l.text = l.text[:l.ValueColumn] + "text"
		}
		e.lines = append(e.lines, l.text)
	}
	return e
}

// selection is a set of an outline's lines.
type selection struct {
	*outline
	has map[int]bool
}

func (s selection) addAround(index int) {
	above, below := index, index
	for range nearLines {
		if above >= 0 {
			s.add(above)
			above = s.lines[above].above
		}
		if below < len(s.lines) {
			s.add(below)
			below = s.next(below + 1)
		}
	}
	s.addSiblings(index)
}

func (s selection) addSiblings(index int) {
	for _, step := range []func(int) int{s.earlierSibling, s.sibling} {
		sibling := index
		for range nearSiblings {
			if sibling = step(sibling); sibling < 0 {
				break
			}
			s.add(sibling)
		}
	}
}

// add also adds a line's parents. A value that continues over several lines is added whole or not at all.
func (s selection) add(index int) {
	for index >= 0 && !s.has[index] && !s.lines[index].IsBlank() {
		s.has[index] = true
		parent := s.lines[index].parent
		if parent >= 0 && !opens(s.lines[parent].YAMLLine) && index < s.lines[parent].valueEnd {
			for i := parent + 1; i < s.lines[parent].valueEnd; i++ {
				s.has[i] = true
			}
		}
		index = parent
	}
}

// before returns the excerpt up to a line of the whole text.
func (e excerpt) before(index int) excerpt {
	count, _ := slices.BinarySearch(e.indexes, index)
	return excerpt{e.indexes[:count], e.lines[:count]}
}

// corrected returns the excerpt's text after a correction.
func (e excerpt) corrected(c Correction) *document.Source {
	var text strings.Builder
	for i, line := range e.lines {
		if c.covers(e.indexes[i]) {
			line = c.apply(line)
		}
		text.WriteString(line)
		text.WriteByte('\n')
	}
	return document.SourceOf("", text.String())
}

// indexOf returns the line of the whole text that a span of a corrected excerpt starts on.
func (e excerpt) indexOf(at document.Span) int {
	return e.indexes[min(at.Position().Line, len(e.indexes))-1]
}

// lineOf returns where a line of the whole text is in a corrected excerpt.
func (e excerpt) lineOf(corrected *document.Document, index int) document.Span {
	position, _ := slices.BinarySearch(e.indexes, index)
	return corrected.Line(position + 1)
}

// hasHiddenLineEnds reports whether YAML ends a line where the author sees none. That is then the likelier mistake.
func (e excerpt) hasHiddenLineEnds() bool {
	return slices.ContainsFunc(e.lines, func(line string) bool { return strings.ContainsAny(line, "\r\u0085\u2028\u2029") })
}
