package bundle

import (
	"strings"

	"xmcplint/mapper/document"
)

var braceEscapes = strings.NewReplacer("{", "%7B", "}", "%7D")

// resolveLinks points each operationRef at the place that its operation has in the bundle.
func (b *bundler) resolveLinks(tree *node) {
	if len(b.links) == 0 {
		return
	}
	pointers := map[*document.Node]string{}
	for path, item := range tree.get("paths").members() {
		for method, op := range item.members() {
			if pointers[op.origin] == "" {
				pointers[op.origin] = braceEscapes.Replace(document.Pointer("paths", path.text, method.text))
			}
		}
	}
	for _, link := range b.links {
		ref := link.get("operationRef")
		if b.isOwn(ref) || addressOf(ref).isAbsolute() {
			continue
		}
		pointer := ""
		// A link alone takes no file in.
		if addressOf(ref).isLocal() || b.byName[b.fileNamedBy(ref)] != nil {
			if target, _ := b.lookup(ref); target != nil {
				pointer = pointers[b.endOfChain(target, operation).origin]
			}
		}
		if pointer == "" {
			b.record(Skipped, ref, "left the link to "+quoteReference(ref)+" as it is: that operation is not in the bundle")
			continue
		}
		text := ref.newText(pointer)
		link.children[link.position("operationRef")+1], text.isJoined = text, true
		b.record(Resolved, ref, "wrote the link to "+quoteReference(ref)+" as "+quoteReference(text))
	}
	b.links = nil
}

// noteExternalValue reports an example in a file of its own, which may be in any format.
func (b *bundler) noteExternalValue(example *node) {
	if ref := example.get("externalValue"); ref.is(document.String) && !addressOf(ref).isAbsolute() {
		b.record(Skipped, ref, "did not copy the example in "+quoteReference(ref))
	}
}
