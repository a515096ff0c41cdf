package typo

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
)

// outline is a text as its indentation shows it. It only proposes corrections; the parser judges them.
type outline struct {
	lines []line
	// steps count how much further than its parent a first child is indented.
	steps map[stepKind][maxShift + 1]int
}

// line is one of an outline's lines. Its indexes are of lines that are not blank, or -1 for none.
type line struct {
	document.YAMLLine
	text          string
	parent, above int
	// next is the first line from this one on that is not blank, or the number of lines.
	next int
	// end is the index after the last line that belongs to this one. valueEnd leaves out the other keys of a list item.
	end, valueEnd int
}

// stepKind tells apart the places where one author may indent differently.
type stepKind struct {
	beforeItem bool
	// offGrid is set where a "- " has moved the parent off the multiples of four.
	offGrid bool
}

func newOutline(source *document.Source) *outline {
	o := &outline{lines: make([]line, source.Position(len(source.Text)).Line), steps: map[stepKind][maxShift + 1]int{}}
	above := -1
	for i := range o.lines {
		span := source.Line(i + 1)
		text := source.Text[span.Start:span.End]
		l := line{YAMLLine: document.ReadYAMLLine(text), text: text, parent: above, above: above, end: i + 1}
		if !l.IsBlank() {
			for l.parent >= 0 && depth(o.lines[l.parent].YAMLLine) >= depth(l.YAMLLine) {
				l.parent = o.lines[l.parent].parent
			}
			if above >= 0 && l.parent == above && opens(o.lines[above].YAMLLine) {
				o.countStep(o.lines[above].YAMLLine, l.YAMLLine)
			}
			above = i
		}
		o.lines[i] = l
	}
	o.findEnds()
	return o
}

func (o *outline) findEnds() {
	next := len(o.lines)
	for i := len(o.lines) - 1; i >= 0; i-- {
		l := &o.lines[i]
		if l.valueEnd == 0 {
			l.valueEnd = l.end
		}
		if !l.IsBlank() {
			next = i
		}
		l.next = next
		if l.IsBlank() || l.parent < 0 {
			continue
		}
		parent := &o.lines[l.parent]
		parent.end = max(parent.end, l.end)
		if parent.IsItem() && parent.Key != "" && depth(l.YAMLLine) <= 2*parent.Column {
			parent.valueEnd = l.above + 1
		}
	}
}

// depth puts an item below a key with the same indentation, and a closing bracket below the line that opened it.
func depth(l document.YAMLLine) int {
	if l.IsItem() || l.Key == "" && strings.Trim(l.Value, "]}, ") == "" {
		return 2*l.Indent + 1
	}
	return 2 * l.Indent
}

var anchorAlone = lazy.Regexp(`^&\S+(\s+#.*)?$`)

// opens reports whether a map or a list can start below the line.
func opens(l document.YAMLLine) bool {
	return l.Value == "" || l.Value[0] == '&' && anchorAlone().MatchString(l.Value)
}

func startsBlockText(l document.YAMLLine) bool {
	return strings.HasPrefix(l.Value, "|") || strings.HasPrefix(l.Value, ">")
}

func kindOfStep(parent, child document.YAMLLine) stepKind {
	return stepKind{child.IsItem(), parent.Column%4 != 0}
}

func (o *outline) countStep(parent, child document.YAMLLine) {
	if kind, step := kindOfStep(parent, child), child.Indent-parent.Column; step >= 0 && step <= maxShift {
		counts := o.steps[kind]
		counts[step]++
		o.steps[kind] = counts
	}
}

// usualStep returns the most common step of a kind. Where the text has too few, they may all be mistakes.
func (o *outline) usualStep(kind stepKind) int {
	const enough = 3
	counts := o.steps[kind]
	usual := 2
	for step := range maxShift + 1 {
		if counts[step] > counts[usual] {
			usual = step
		}
	}
	if counts[usual] < enough && kind.offGrid {
		return o.usualStep(stepKind{beforeItem: kind.beforeItem})
	}
	return usual
}

// unit returns the usual indentation of a map.
func (o *outline) unit() int { return o.usualStep(stepKind{}) }

// next returns the first line from index on that is not blank, or the number of lines.
func (o *outline) next(index int) int {
	if index >= len(o.lines) {
		return len(o.lines)
	}
	return o.lines[index].next
}

// sibling returns the next line with the same parent, or -1.
func (o *outline) sibling(index int) int {
	if next := o.next(o.lines[index].end); next < len(o.lines) && o.lines[next].parent == o.lines[index].parent {
		return next
	}
	return -1
}

// earlierSibling returns the previous line with the same parent, or -1.
func (o *outline) earlierSibling(index int) int {
	for above := o.lines[index].above; above > o.lines[index].parent; above = o.lines[above].parent {
		if o.lines[above].parent == o.lines[index].parent {
			return above
		}
	}
	return -1
}

// withParents returns a line and those that it belongs to, the nearest first.
func (o *outline) withParents(index int) []int {
	var chain []int
	for ; index >= 0 && len(chain) < maxParents; index = o.lines[index].parent {
		chain = append(chain, index)
	}
	return chain
}

// valueAround returns the line whose value continues on this one, or -1.
func (o *outline) valueAround(index int) int {
	for _, parent := range slices.Backward(o.withParents(o.lines[index].parent)) {
		if l := o.lines[parent]; !opens(l.YAMLLine) && index < l.valueEnd {
			return parent
		}
	}
	return -1
}

// isInBlockText reports whether a line is part of a text that starts with | or >.
func (o *outline) isInBlockText(index int) bool {
	start := o.valueAround(index)
	return start >= 0 && startsBlockText(o.lines[start].YAMLLine)
}
