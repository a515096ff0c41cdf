package bundle

import (
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// resolveDiscriminator resolves the values of a copied schema's mapping, which are references without a $ref key.
func (b *bundler) resolveDiscriminator(s *node) {
	discriminator := s.get("discriminator")
	if !discriminator.is(document.Map) {
		return
	}
	b.discriminators = append(b.discriminators, s)
	if discriminator.get("defaultMapping").is(document.String) {
		b.resolveMapping(discriminator, discriminator.position("defaultMapping")+1)
	}
	mapping := discriminator.get("mapping")
	if !mapping.is(document.Map) {
		return
	}
	for i := 1; i < len(mapping.children); i += 2 {
		if mapping.children[i].is(document.String) {
			b.resolveMapping(mapping, i)
		}
	}
}

func (b *bundler) resolveMapping(mapping *node, position int) {
	ref := mapping.children[position]
	if b.isRemote(ref) {
		b.record(Skipped, ref, "did not fetch "+quoteReference(ref))
		return
	}
	target, problem := b.lookup(ref)
	switch {
	case problem != nil && (b.isOwn(ref) || isBareName(ref)), b.leavesAsWritten(ref, one(schema)):
		b.reserve(ref) // the rules report a mapping that leads nowhere
	case problem != nil:
		b.problems.add(*problem)
	default:
		c := b.componentFor(ref, target, one(schema))
		if c == nil {
			message := "the mapping's target " + quoteReference(ref) + " is not a schema"
			b.problems.add(newProblem(ref.span(), message, "name a schema, or a file that contains one"))
			return
		}
		b.refer(mapping, position, ref, c)
	}
}

// keepImplicitMapping handles a branch whose schema has a new name in the bundle. Without
// a mapping, the name is the value that callers send, so the old one is written down.
func (b *bundler) keepImplicitMapping(s *node) {
	discriminator := s.get("discriminator")
	mapped := map[string]bool{}
	for value, target := range discriminator.get("mapping").members() {
		mapped[value.text], mapped[target.text] = true, true
	}
	for _, branch := range slices.Concat(s.get("oneOf").items(), s.get("anyOf").items()) {
		ref := branch.get("$ref")
		c := b.referredTo[ref]
		if c == nil || mapped[ref.text] {
			continue
		}
		written := ref.newText(ref.origin.Text)
		if name := writtenName(written); !isWholeFile(written) && name != c.name && !mapped[name] {
			b.mapUnder(discriminator, "mapping").put(name, ref)
			mapped[name] = true
			b.record(Resolved, ref, "added a discriminator mapping for "+wording.Quote(name)+", which is now "+ref.text)
		}
	}
}

// A schema that is a whole file has no name that a caller could send.
func isWholeFile(ref *node) bool { return addressOf(ref).fragment == "" && !isBareName(ref) }
