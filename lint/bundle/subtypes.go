package bundle

import (
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// noteMissingSubtypes is for a schema from a part whose subtypes are those that name it in their allOf.
// Nothing need refer to these, and then they are not copied.
func (b *bundler) noteMissingSubtypes() {
	var subtypes map[*node][]member
	for _, parent := range b.parents {
		if subtypes == nil {
			subtypes = b.subtypesByParent()
		}
		var missing []string
		for _, subtype := range subtypes[parent] {
			if b.named(subtype.value, schema) == nil {
				missing = append(missing, subtype.key.text)
			}
		}
		const advice = "list each subtype in the discriminator's mapping to keep it"
		switch at := parent.member("discriminator"); {
		case len(missing) > 0:
			b.record(Skipped, at.key, "left out "+wording.Plural(len(missing), "the subtype ", "the subtypes ")+
				wording.ListOf(missing, wording.Quote)+", which nothing refers to; "+advice)
		case len(subtypes[parent]) == 0 && at.value.get("mapping") == nil:
			b.record(Skipped, at.key, "found no subtype of this schema in the files that are referred to; "+advice)
		}
	}
}

// subtypesByParent looks at the named schemas of all files that have been read.
func (b *bundler) subtypesByParent() map[*node][]member {
	subtypes := map[*node][]member{}
	add := func(name, s *node) {
		for _, part := range s.get("allOf").items() {
			if ref := b.reference(part); ref != nil {
				parent := b.loadedTarget(ref)
				subtypes[parent] = append(subtypes[parent], member{name, s})
			}
		}
	}
	for _, f := range b.loaded {
		if f.tree == nil {
			continue
		}
		add(f.tree.newText(f.doc.Name), f.tree)
		sections := []*node{
			f.tree, f.tree.get("components").get("schemas"), f.tree.get("schemas"), f.tree.get("definitions"), f.tree.get("$defs"),
		}
		for _, section := range sections {
			for name, s := range section.members() {
				add(name, s)
			}
		}
	}
	return subtypes
}

// loadedTarget is like [bundler.lookup], but reads no more files, and does not count the target as used.
func (b *bundler) loadedTarget(ref *node) *node {
	to, f := addressOf(ref), b.home(ref)
	if !to.isLocal() {
		f = b.byName[b.fileNamedBy(ref)]
	}
	if f == nil {
		return nil
	}
	target := f.tree
	for _, segment := range document.Segments("#" + to.fragment) {
		target = b.index.member(target, segment).value
	}
	return target
}
