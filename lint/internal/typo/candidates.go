package typo

import (
	"slices"
	"strings"

	"xmcplint/mapper"
)

// This file proposes corrections for the place where a mistake shows.

const (
	maxShift   = 8
	maxParents = 16
	// Of the many lines at which a moved block may end, this many at each side are tried.
	maxEnds = 12
)

// suspects returns the lines at which a mistake can start that shows at a line: that line, its
// neighbours, and the lines that it or the line above it belongs to.
func (o *outline) suspects(index int) []int {
	l := o.lines[index]
	suspects := slices.Concat(o.withParents(index), o.withParents(l.above))
	if below := o.next(index + 1); below < len(o.lines) {
		suspects = append(suspects, below)
	}
	// A parser notices that a line is no key only when the text that starts there has ended.
	if l.above >= 0 && o.lines[l.above].above >= 0 {
		suspects = append(suspects, o.lines[l.above].above)
	}
	if l.above >= 0 && o.lines[l.above].parent >= 0 {
		for _, parent := range o.withParents(o.lines[l.above].parent) {
			suspects = append(suspects, o.next(parent+1))
		}
	}
	// All children of a key may have moved together, or the key may have moved in among them.
	for _, suspect := range suspects {
		for range 4 * maxEnds {
			earlier := o.earlierSibling(suspect)
			if earlier < 0 {
				break
			}
			if earlier == o.lines[suspect].above && opens(o.lines[earlier].YAMLLine) {
				suspects = append(suspects, suspect, earlier)
			}
			suspect = earlier
		}
	}
	slices.Sort(suspects)
	return slices.Compact(suspects)
}

// shifts returns the ways to move one line after which it can be read.
func (o *outline) shifts(first int) []Correction {
	var found []Correction
	for shift := max(-maxShift, -o.lines[first].Indent); shift <= maxShift; shift++ {
		distance := max(shift, -shift)
		c := Correction{kind: reindent, first: first, end: first + 1, shift: shift}
		if distance > o.unit() {
			c.cost = costUnusual
		}
		start := o.alignment(first, c)
		if shift != 0 && distance <= 2*o.unit() && start != impossible && (start != irregular || distance == o.unit()) {
			found = append(found, c)
		}
	}
	return found
}

// extensions returns the ways to move more lines with a first one, after which the line at shown can be read.
func (o *outline) extensions(start Correction, shown int) []Correction {
	var found []Correction
	becomesText := o.alignment(start.first, start) == inText && !o.isInBlockText(start.first)
	for _, end := range o.ends(start.first, start.shift) {
		c, after := start, o.next(end)
		c.end = end
		if o.alignment(after, c) == impossible || o.alignment(shown, c) == impossible {
			continue
		}
		c.cost += o.irregularity(c, c.first, after) - o.irregularity(Correction{}, c.first, after)
		if next := o.sibling(c.first); next >= 0 && next < end {
			c.cost += costFree
		}
		if o.alignment(after, c) == inText && !o.isInBlockText(after) && o.countKeys(after, after+1) > 0 {
			continue
		}
		if c.shift < 0 && startsBlockText(o.lines[c.first].YAMLLine) && end < o.lines[c.first].valueEnd {
			c.cost += costFree // a text should move with its key, although it means the same if it stays
		}
		if becomesText {
			c.cost += costIrregular * o.countKeys(c.first, min(end, c.first+maxEnds))
		}
		if c.cost <= costIrregular+costFree {
			found = append(found, c)
		}
	}
	return found
}

func (o *outline) countKeys(first, end int) (count int) {
	for _, l := range o.lines[first:end] {
		if l.HasPlainKey() || joinedValue().MatchString(l.text[l.Column:]) || keyWithWideColon().MatchString(l.text[l.Column:]) {
			count++
		}
	}
	return count
}

func (o *outline) irregularity(c Correction, indexes ...int) (cost int) {
	for _, index := range indexes {
		if o.alignment(index, c) == irregular {
			cost += costIrregular
		}
	}
	return cost
}

// ends returns where the lines can end that were moved together with first.
func (o *outline) ends(first, shift int) []int {
	var siblings []int
	for sibling := first; sibling >= 0; sibling = o.sibling(sibling) {
		siblings = append(siblings, sibling)
	}
	if len(siblings) > 2*maxEnds {
		siblings = slices.Delete(siblings, maxEnds, len(siblings)-maxEnds)
	}
	ends := []int{first + 1}
	for _, sibling := range siblings {
		ends = append(ends, o.lines[sibling].end)
	}
	// A block that has moved left looks as if the lines after it were inside it.
	for _, block := range []int{first, siblings[len(siblings)-1]} {
		limit := len(ends) + 2*maxEnds
		for i := o.next(block + 1); shift > 0 && i < o.lines[block].end && len(ends) < limit; i = o.next(i + 1) {
			if o.lines[i].Indent <= o.lines[first].Indent+shift {
				ends = append(ends, o.lines[i].above+1)
			}
		}
	}
	for i, end := range ends {
		ends[i] = o.withTrailingComments(first, end)
	}
	slices.Sort(ends)
	return slices.Compact(ends)
}

// withTrailingComments extends a block over the deeper lines that start with #, which may be the end of a text.
func (o *outline) withTrailingComments(first, end int) int {
	for i := end; i < len(o.lines) && o.lines[i].IsBlank() && o.next(i) >= o.lines[first].end; i++ {
		if l := o.lines[i]; l.Indent > o.lines[first].Indent {
			end = i + 1
		} else if l.text != "" {
			break
		}
	}
	return end
}

// tabExpansions returns the ways to replace the tabs in the indentation of a line, and of the lines like it that follow.
func (o *outline) tabExpansions(index int) []Correction {
	hasTab := func(i int) bool { return strings.HasPrefix(o.lines[i].text[o.lines[i].Indent:], "\t") }
	if !hasTab(index) {
		return nil
	}
	end := index + 1
	for i := end; i < len(o.lines) && (hasTab(i) || o.lines[i].Indent == 0); i++ {
		if hasTab(i) {
			end = i + 1
		}
	}
	var found []Correction
	for width := 0; width <= maxShift || end == index+1 && width <= 2*maxParents; width++ {
		c := Correction{kind: expandTabs, first: index, end: end, width: width}
		if width == 4 && o.unit() != 4 {
			c.cost = costMargin
		} else if width != o.unit() {
			c.cost = costIrregular
		}
		if width%2 == 0 {
			found = append(found, c)
		}
	}
	return found
}

// proseKeys are those whose text may have several words, and so may go on over several lines.
var proseKeys = []string{"description", "summary", "title", "example", "default", "value", mapper.DescriptionKey}

// joinsValueAbove reports whether a shift makes a line without a key the next line of the value above it.
func (o *outline) joinsValueAbove(c Correction) (joins, isProse bool) {
	l := o.lines[c.first]
	if l.Key != "" || l.IsItem() || l.above < 0 || c.shift < 0 || o.valueAround(c.first) >= 0 {
		return false, false
	}
	owner := o.valueAround(l.above)
	if owner < 0 {
		owner = l.above
	}
	above := o.lines[owner]
	if opens(above.YAMLLine) || l.Indent+c.shift <= above.Column || strings.ContainsAny(above.Value[:1], `[{"'`) {
		return false, false
	}
	return true, startsBlockText(above.YAMLLine) || slices.Contains(proseKeys, above.Key)
}
