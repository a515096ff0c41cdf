package typo

import (
	"strings"

	"xmcplint/mapper/document"
)

// alignment is how a line's indentation goes with the lines above it.
type alignment uint8

const (
	regular   alignment = iota
	irregular           // YAML allows it, but the rest of the text is indented differently
	inText
	impossible
)

// shiftedOutline is an outline after a correction that moves lines.
type shiftedOutline struct {
	*outline
	Correction
}

func (o shiftedOutline) line(index int) document.YAMLLine {
	l := o.lines[index].YAMLLine
	if o.covers(index) {
		l.Indent, l.Column = l.Indent+o.shift, l.Column+o.shift
	}
	return l
}

// outward returns the nearest line above that may be indented less than this one.
func (o shiftedOutline) outward(index int) int {
	switch parent := o.lines[index].parent; {
	case o.covers(index):
		return max(parent, o.lines[o.first].above)
	case o.end > 0 && index >= o.end:
		return max(parent, o.lines[o.end].above)
	default:
		return parent
	}
}

// alignment returns that of a line after a correction. It spares the parser most corrections.
func (o *outline) alignment(index int, c Correction) alignment {
	if index >= len(o.lines) || o.lines[index].above < 0 {
		return regular
	}
	after := shiftedOutline{o, c}
	here, at := after.line(index), o.lines[index].above
	for at >= 0 && after.line(at).Indent > here.Indent {
		at = after.outward(at)
	}
	if at < 0 {
		return impossible
	}
	outer := after.line(at)
	startsCompactList := here.IsItem() && outer.Key != "" && opens(outer) && outer.Column == here.Indent
	switch {
	case o.isInBlockText(at) && here.Indent > after.line(o.valueAround(at)).Column, startsBlockText(outer) && here.Indent > outer.Column:
		return inText
	case outer.Indent == here.Indent && !here.IsItem() && outer.IsItem():
		return after.belowCompactList(at)
	case (outer.Indent == here.Indent || outer.Column == here.Indent) && !startsCompactList:
		return regular
	case outer.Key == "" && !outer.IsItem(): // text over several lines
		return regular
	case at != o.lines[index].above && !startsCompactList:
		return impossible
	case !opens(outer) && here.Key != "" && !strings.ContainsAny(outer.Value[:1], `[{"'`):
		return impossible
	case outer.Key != "" && here.Indent-outer.Column != o.usualStep(kindOfStep(outer, here)):
		return irregular
	}
	return regular
}

// belowCompactList judges a key that is level with a list item. The list's own key must be on that level too.
func (o shiftedOutline) belowCompactList(item int) alignment {
	indent, at := o.line(item).Indent, item
	for at >= 0 && o.line(at).Column > indent && o.line(at).Indent >= indent {
		at = o.outward(at)
	}
	if at >= 0 && o.line(at).Column == indent {
		return regular
	}
	return impossible
}
