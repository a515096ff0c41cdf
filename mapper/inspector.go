package mapper

import "xmcplint/mapper/schema"

// Inspector looks for something in the schemas of many tools. What it finds in a
// schema it keeps, and parts that hold nothing are never entered again.
// An Inspector is not safe for concurrent use.
type Inspector[T any] struct {
	Inspect func(*Schema) []T

	known map[*Schema]*inspection[T]
	round int
}

type inspection[T any] struct {
	found []T
	empty bool // nothing is found here or below
	round int
}

// Each calls report for all that Inspect finds in root and below it, with the
// trail that leads there. The trail via is the one that leads to root.
func (in *Inspector[T]) Each(root *Schema, via *Trail, report func(T, *Trail)) {
	if in.known == nil {
		in.known = map[*Schema]*inspection[T]{}
	}
	in.round++
	if root != nil {
		in.visit(root, via, nil, report)
	}
}

func (in *Inspector[T]) visit(s *Schema, via, last *Trail, report func(T, *Trail)) (empty bool) {
	result := in.known[s]
	if result == nil {
		found := in.Inspect(s)
		// Most schemas are plain scalars, which cost less to look at again than to remember.
		isPlain := s.isLeaf() && !s.Keywords.Has(schema.Enum) && !s.Keywords.Has(schema.Default) && s.Node.Len() < 8
		if isPlain && len(found) == 0 {
			return true
		}
		// An operation's input is not written anywhere, so no other schema leads to it.
		if s.written == nil && len(found) == 0 {
			return in.visitChildren(s, via.join(last), report)
		}
		result = &inspection[T]{found: found}
		in.known[s] = result
	}
	if result.empty || result.round == in.round {
		return result.empty
	}
	result.round, via = in.round, via.join(last)
	for _, found := range result.found {
		report(found, via)
	}
	result.empty = in.visitChildren(s, via, report) && len(result.found) == 0
	return result.empty
}

func (in *Inspector[T]) visitChildren(s *Schema, via *Trail, report func(T, *Trail)) (empty bool) {
	empty = true
	s.eachChild(func(child *Schema, next *Trail) {
		empty = in.visit(child, via, next, report) && empty
	})
	return empty
}
