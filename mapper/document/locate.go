package document

import (
	"sort"
	"strconv"
	"strings"
)

// Span returns the text of a scalar, quotes included. For a map, a list, a block
// of text or unquoted text over several lines, it is only where they begin.
func (d *Document) Span(n *Node) Span {
	start := n.Offset()
	rest := d.Text[start:]
	length := 1
	switch {
	case n.Style == DoubleQuoted || n.Style == SingleQuoted:
		length = quotedLength(rest)
	case n.Kind == Map && n.Style == Plain && n.Len() > 0 && n.children()[0].offset == n.offset:
		return d.Span(&n.children()[0])
	case !n.IsContainer() && n.Style == Plain && strings.HasPrefix(rest, n.Text):
		length = len(n.Text)
	}
	return d.Range(start, start+length)
}

func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch {
		case text[0] == '"' && text[i] == '\\', text[0] == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == text[0]:
			return i + 1
		}
	}
	return len(text)
}

// MemberSpan returns a key, together with its value where that is a short scalar on the same line.
func (d *Document) MemberSpan(m Member) Span {
	span := d.Span(m.Key)
	if !m.Value.IsContainer() && len(m.Value.Text) <= 80 {
		value := d.Span(m.Value)
		if value.Start >= span.End && strings.Trim(d.Text[span.End:value.Start], " \t") == ":" {
			span.End = value.End
		}
	}
	return span
}

// Step is one level on the way down to a node. Key is nil for a list's item.
type Step struct {
	Member
	Index int
}

// Path is the way from the root to a node.
type Path []Step

// PathTo returns the way to the innermost member or item that starts at or before offset.
func (d *Document) PathTo(offset int) Path {
	var path Path
	for n := d.Root; n.Len() > 0; {
		stride := len(n.children()) / n.Len()
		// An alias has its anchor's offset, so the search goes by the nearest entry before it.
		written := func(i int) int {
			for i >= 0 && n.children()[i*stride].flags&alias != 0 {
				i--
			}
			return i
		}
		index := written(sort.Search(n.Len(), func(i int) bool {
			i = written(i)
			return i >= 0 && n.children()[i*stride].Offset() > offset
		}) - 1)
		if index < 0 {
			break
		}
		step := Step{Member{Value: &n.children()[index*stride+stride-1]}, index}
		if n.Kind == Map {
			step.Key = &n.children()[index*stride]
		}
		path = append(path, step)
		if step.Value.offset < n.offset || step.Key != nil && step.Value.offset <= step.Key.offset {
			break // an alias, whose text is elsewhere
		}
		n = step.Value
	}
	return path
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// Pointer returns the path as a $ref would name it.
func (p Path) Pointer() string {
	pointer := []string{"#"}
	for _, step := range p {
		if step.Key == nil {
			pointer = append(pointer, strconv.Itoa(step.Index))
		} else {
			pointer = append(pointer, pointerEscapes.Replace(step.Key.Text))
		}
	}
	return strings.Join(pointer, "/")
}
