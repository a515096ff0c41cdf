package mapper

import (
	"cmp"
	"fmt"
	"slices"

	"xmcplint/mapper/document"
)

// Recursive schemas can combine in exponentially many ways. Past this many, a property's last declaration wins.
const maxIntersections = 10_000

// intersection returns the schema of a property, or of items, that one or more members of an allOf declare.
func (b *builder) intersection(declarations []*document.Node) (*Schema, link) {
	if len(declarations) == 1 {
		return b.schemaAt(declarations[0])
	}
	var targets []link
	var offsets []int
	for _, declaration := range declarations {
		end := b.follow(declaration)
		if end.reason != nil || !end.node.Is(document.Map) {
			return b.schemaAt(declaration)
		}
		if !slices.Contains(offsets, end.node.Offset()) {
			targets, offsets = append(targets, end), append(offsets, end.node.Offset())
		}
	}
	var way link
	for _, target := range targets {
		way.ref = cmp.Or(way.ref, target.ref)
	}
	key := fmt.Sprint(offsets)
	if known := b.intersections[key]; known != nil {
		return known, way
	}
	if len(targets) == 1 || len(b.intersections) >= maxIntersections {
		return b.schemaAt(declarations[len(declarations)-1])
	}
	m := b.newMerger(targets[len(targets)-1].node)
	b.intersections[key] = m.Schema
	for _, target := range targets {
		m.mergeMember(target, nil)
	}
	return m.complete(), way
}
