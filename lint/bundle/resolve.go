package bundle

import (
	"fmt"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// resolveWith is [bundler.resolve] with an overlay, if it has a name. The parts are joined first. Then the
// overlay is applied, and the result resolved like any other document, with the references that it has gained.
func (b *bundler) resolveWith(overlayName string) *node {
	if overlayName == "" {
		return b.resolve()
	}
	o := b.readOverlay(overlayName)
	b.onlyJoins = true
	joined := b.resolve()
	if len(b.problems.items) == 0 {
		o.apply(joined)
	}
	if b.gaveUp = len(b.problems.items) > 0; b.gaveUp {
		return nil
	}
	b.root.tree, b.onlyJoins, b.isJoined, b.spent = joined, false, true, 0
	b.components, b.outcomes, b.index = newComponents(), map[writtenReference]outcome{}, index{}
	return b.resolve()
}

// resolve returns a copy of the root's tree in which every $ref names an entry of
// components. That is the only form that all versions of NSwag can follow.
func (b *bundler) resolve() *node {
	if b.root.problem != nil {
		b.problems.add(*b.root.problem)
		b.gaveUp = true
		return nil
	}
	if !b.root.tree.is(document.Map) {
		b.giveUp(b.root.tree, "the document is not a map", "give the main OpenAPI file, which has the keys info and paths")
		return nil
	}
	b.registerComponents()
	tree := b.copy(b.root.tree, one(wholeDocument))
	// Copying one component can add more.
	for i := 0; i < len(b.added); i++ {
		c := b.added[i]
		c.value = b.copy(c.value, one(c.role))
	}
	if b.gaveUp {
		return nil
	}
	tree.take(markerKey)
	b.noteMissingSubtypes()
	b.resolveLinks(tree)
	b.removeInlinedPathItems(tree.get("components"))
	if b.convertsSwagger() {
		b.moveSwaggerSections(tree)
	}
	b.addComponents(tree)
	return tree
}

// removeInlinedPathItems removes the named path items that nothing refers to any more.
// The rules would report their opt-ins, which publish nothing there.
func (b *bundler) removeInlinedPathItems(components *node) {
	named := components.get("pathItems")
	if !named.is(document.Map) {
		return
	}
	kept := named.newMap()
	for name, item := range named.members() {
		if b.inlined[item.origin] {
			b.record(Resolved, name, "removed this path item, which is now in the places that referred to it")
		} else {
			kept.add(name, item)
		}
	}
	named.children = kept.children
}

// copy returns a node with the references in it resolved. The maps and lists are new, so they may be changed.
func (b *bundler) copy(n *node, at slot) *node {
	if !b.spend(bytesPerValue+2*b.depth+len(n.text), n) || !n.isContainer() {
		return n
	}
	if at == one(pathItem) || at == one(operation) {
		b.takenIn[n] = true
	}
	if target := b.placed[n]; target != nil {
		return b.copy(target, at)
	}
	if ref := b.reference(n); ref != nil {
		return b.copyReference(n, ref, at)
	}
	return b.copyChildren(n, at)
}

func (b *bundler) copyChildren(n *node, at slot) *node {
	if b.depth == document.MaxDepth {
		b.giveUp(n, fmt.Sprintf("the bundle would be nested more than %d levels deep", document.MaxDepth),
			"share schemas with $ref instead of aliases")
		return n
	}
	b.depth++
	copied, referrers := n.clone(), len(b.referrers)
	for i, child := range n.children {
		switch {
		case n.kind == document.List:
			copied.children[i] = b.copy(child, at.item())
		case i%2 == 1:
			b.spend(bytesPerValue+len(n.children[i-1].text), child)
			copied.children[i] = b.copy(child, at.below(n.children[i-1].text))
		}
	}
	b.depth--
	switch {
	case b.gaveUp:
	case at == one(schema):
		b.resolveDiscriminator(copied)
		if n.file != b.root && !b.isJoined && n.get("discriminator") != nil && n.get("oneOf") == nil && n.get("anyOf") == nil {
			b.parents = append(b.parents, n)
		}
		if len(b.referrers) > referrers || copied.get("$ref") != nil {
			b.removeIdentifier(copied)
		}
		if b.convertsSwagger() {
			b.convertSchema(copied)
		}
	case at == one(link) && copied.get("operationRef").is(document.String):
		b.links = append(b.links, copied)
	case at == one(example):
		b.noteExternalValue(copied)
	}
	return copied
}

func (b *bundler) copyReference(holder, ref *node, at slot) *node {
	to := addressOf(ref)
	switch {
	case at.role == data:
		if isYAMLOrJSON(to.path) {
			b.record(Skipped, ref, "did not follow "+quoteReference(ref)+": in an example or a default, $ref is only data")
		}
		return b.copyChildren(holder, at)
	case b.isRemote(ref):
		b.record(Skipped, ref, "did not fetch "+quoteReference(ref))
		return b.copyChildren(holder, at)
	case at.role == extension && b.isOwn(ref), b.leavesAsWritten(ref, at):
		return b.keepReference(holder, ref, at)
	}

	target, problem := b.lookup(ref)
	b.noteUse(ref, at)
	switch {
	case problem != nil && b.isOwn(ref): // the rules report it, and may repair it
		return b.keepReference(holder, ref, at)
	case problem != nil:
		return b.reject(holder, b.withCorrection(*problem, ref, at), at)
	case at.role == extension && looksLikeSchema(target):
		at = one(schema) // schemas refer to each other, so inlining them may never end
	}
	if c := b.componentFor(ref, target, at); c != nil {
		copied := b.copyChildren(holder, at)
		b.refer(copied, copied.position("$ref")+1, ref, c)
		return copied
	}
	return b.inline(holder, ref, at)
}

// leavesAsWritten holds for the references that the author of an overlay sees in the root document, and may select.
// Path items and the like are copied even then, so that each operation is under paths.
func (b *bundler) leavesAsWritten(ref *node, at slot) bool {
	_, hasSection := at.role.section()
	return b.onlyJoins && hasSection && at.shape == single && b.isOwn(ref) && b.identified(ref) == nil
}

func (b *bundler) isRemote(ref *node) bool {
	return addressOf(ref).isRemote() && b.identified(ref) == nil
}

// isOwn reports whether a reference is in the root document, and names no file.
func (b *bundler) isOwn(ref *node) bool { return b.home(ref) == b.root && addressOf(ref).isLocal() }

// reject reports a reference that can't be resolved. In an extension, that does no harm.
func (b *bundler) reject(holder *node, problem Problem, at slot) *node {
	if at.role == extension {
		b.record(Skipped, b.reference(holder), "left a $ref in an extension as it is: "+problem.Message)
	} else {
		b.problems.add(problem)
	}
	return b.copyChildren(holder, at)
}

// keepReference copies a reference to a place in the root document without resolving it.
func (b *bundler) keepReference(holder, ref *node, at slot) *node {
	copied := b.copyChildren(holder, at)
	if !b.gaveUp {
		copied.children[copied.position("$ref")+1] = ref.newText(b.reserve(ref))
	}
	return copied
}

func looksLikeSchema(n *node) bool {
	return n.get("properties").is(document.Map) || n.get("items").is(document.Map) ||
		slices.ContainsFunc(compositions, func(key string) bool { return n.get(key).is(document.List) })
}

var compositions = []string{"allOf", "oneOf", "anyOf"}

// The path items of paths and webhooks are inside two maps.
const depthOfPathItems = 2

// inline replaces a reference with a copy of its target.
func (b *bundler) inline(holder, ref *node, at slot) *node {
	if b.inlining[holder] {
		return b.reject(holder, Problem{
			At:      ref.span(),
			Message: "the reference " + quoteReference(ref) + " is part of a cycle, so its target can't be copied here",
			Help:    "remove one reference of the cycle; only schemas can contain themselves",
		}, at)
	}
	b.inlining[holder] = true
	defer delete(b.inlining, holder)
	b.record(Resolved, ref, "replaced the reference "+quoteReference(ref)+" with its target")
	copied := b.copy(b.withSiblings(holder, at), at)
	if at == one(pathItem) && b.depth == depthOfPathItems {
		b.inlined[copied.origin] = true
	}
	return copied
}

// withSiblings returns the target of a reference, with the keys beside the $ref laid over it.
func (b *bundler) withSiblings(holder *node, at slot) *node {
	target, _ := b.lookup(b.reference(holder))
	siblings := holder.filtered(func(key string) bool { return key != "$ref" })
	// The specification ignores most keys beside a $ref to one of these.
	onlyDescribes := at == one(requestBody) || at == one(callback) || at == one(securityScheme)
	for key := range siblings.members() {
		describes := key.text == "description" || key.text == "summary" || nswag.IsExtension(key.text)
		if !target.is(document.Map) || onlyDescribes && !describes {
			b.record(Skipped, key, "left out "+wording.Quote(key.text)+", which has no effect beside this $ref")
			siblings.take(key.text)
		}
	}
	if len(siblings.children) == 0 || !b.spend(bytesPerValue*len(target.children), holder) {
		return target
	}
	return laidOver(target, siblings)
}

// laidOver keeps the order of base, and adds the other members after it.
func laidOver(base, over *node) *node {
	merged, inBase, inOver := base.newMap(), index{}, index{}
	for key, value := range base.members() {
		if replacement := inOver.member(over, key.text); replacement.key != nil {
			key, value = replacement.key, replacement.value
		}
		merged.add(key, value)
	}
	for key, value := range over.members() {
		if inBase.member(base, key.text).key == nil {
			merged.add(key, value)
		}
	}
	return merged
}

// reserve returns the pointer of a reference that is not resolved, and keeps new components from becoming its target.
func (b *bundler) reserve(ref *node) string {
	pointer := b.inOpenAPI3(ref.text)
	if len(b.renamed) > 0 {
		if target, _ := b.lookup(ref); b.entries[target] != nil {
			pointer = b.pointer(b.entries[target])
		}
	}
	b.taken[pointer] = true
	return pointer
}
