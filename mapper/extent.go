package mapper

import (
	"cmp"
	"fmt"
	"slices"

	"xmcplint/mapper/wording"
)

// Limits on a tool's input that we assume.
const (
	maxSchemas     = 100_000
	maxSchemaBytes = 32 << 20
)

// extent is how large a schema would be if it were written out.
type extent struct {
	depth          int
	schemas, bytes int64
	recursive      bool
}

// measure fills in the extent of s and all below it. The depth of a recursive schema means nothing.
func (b *builder) measure(s *Schema) {
	b.cycles.search(s, b.finishMeasuring, b.reportRecursion)
}

// finishMeasuring is called after it was for the children of s, except for those that lead back to s.
func (b *builder) finishMeasuring(s *Schema) {
	size := extent{schemas: 1, bytes: b.ownBytes(s)}
	s.eachChild(func(child *Schema, _ *Trail) {
		if child.visit.isOpen {
			size.recursive = true
		} else {
			size.add(child.extent)
		}
	})
	size.depth = depthOf(s, size.depth, b.profile.EmptyLevel != Ignores)
	s.extent = size
}

func (e *extent) add(child extent) {
	const ceiling = 1 << 50
	e.depth, e.recursive = max(e.depth, child.depth), e.recursive || child.recursive
	e.schemas, e.bytes = min(e.schemas+child.schemas, ceiling), min(e.bytes+child.bytes, ceiling)
}

func (b *builder) ownBytes(s *Schema) int64 {
	bytes := int64(len(s.Description))
	for _, p := range s.Properties {
		bytes += int64(len(p.Name))
	}
	for _, e := range s.Keywords {
		bytes += b.sizes.Of(e.Value).Bytes
	}
	return bytes
}

// judgeExtent checks an operation's input against the limits, and removes it where it can't be written out.
func (b *builder) judgeExtent(op *Operation) {
	total, limit := extent{schemas: 1}, cmp.Or(b.profile.MaxDepth, MaxDepth)
	for _, argument := range op.Input.Properties {
		size := argument.Schema.extent
		total.add(size)
		if size.recursive { // it has a reason of its own
			continue
		}
		if reason := depthRule(argument, limit); reason != nil {
			reason.Observed = b.profile.MaxDepth != 0
			op.Add(reason)
		}
	}
	switch {
	case total.recursive:
	case total.schemas > maxSchemas:
		op.Add(drop(SchemaTooLarge, op.At, "", "the input has over 100,000 schemas once its references are expanded"))
	case total.bytes > maxSchemaBytes:
		op.Add(drop(SchemaTooLarge, op.At, "", "the input is over 32 MiB once its references are expanded"))
	default:
		return
	}
	op.Input, op.Body = nil, nil
}

func tooDeep(argument Property, limit int) *Reason {
	path, s, at := argument.Name, argument.Schema, argument.At
	for range limit - 1 {
		below := s.extent.depth - 1
		isDeepest := func(child *Schema) bool { return child != nil && child.extent.depth == below }
		switch {
		case isDeepest(s.Items):
			path, s, at = path+"[]", s.Items, s.Items.At
		case isDeepest(s.AdditionalProperties):
			path, s, at = path+".*", s.AdditionalProperties, s.AdditionalProperties.At
		default:
			deepest := s.Properties[slices.IndexFunc(s.Properties, func(p Property) bool { return isDeepest(p.Schema) })]
			path, s, at = path+"."+deepest.Name, deepest.Schema, deepest.At
		}
	}
	cause := fmt.Sprintf("the input is %d levels deep through %s, and the gateway allows %d",
		argument.Schema.extent.depth+1, wording.Quote(path), limit)
	return drop(SchemaTooDeep, at, "deep "+argument.Name, cause).labelled(fmt.Sprintf("level %d", limit+1))
}
