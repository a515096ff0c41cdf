package bundle

import (
	"path"
	"strconv"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// component is a named entry under components.
type component struct {
	role role
	// name is only a wish until [bundler.addComponents] has run.
	name string
	// value and firstUse are set on those that the root document doesn't have.
	value, firstUse *node
}

func (b *bundler) pointer(c *component) string {
	return "#/" + strings.Join(b.sectionOf(c.role), "/") + "/" + c.name
}

func pointerTo(r role, name string) string {
	section, _ := r.section()
	return "#/components/" + section + "/" + name
}

// use is a target together with its role: one file can be both a parameter and a header.
type use struct {
	target *node
	role   role
}

type components struct {
	// entries are the root document's own components, by their values.
	entries map[*node]*component
	byUse   map[use]*component
	added   []*component
	// placed holds the target of each entry that is only a $ref, and is replaced by it.
	placed map[*node]*node
	// ends remembers where chains of references lead.
	ends map[use]*node
	// taken holds the pointers that a new component may not have.
	taken map[string]bool
	// repeats counts the components that wanted each pointer and did not get it.
	repeats map[string]int
	// renamed holds the entries of a Swagger 2 document whose names OpenAPI 3 doesn't allow, by their keys.
	renamed map[*node]*component
	// referrers are the texts to fill in once all components have names.
	referrers      []referrer
	referredTo     map[*node]*component
	discriminators []*node
	// parents are the schemas in parts that have a discriminator, and don't list their subtypes in oneOf or anyOf.
	parents []*node
}

type referrer struct {
	text, written *node
}

func newComponents() components {
	return components{
		entries: map[*node]*component{}, byUse: map[use]*component{}, placed: map[*node]*node{},
		ends: map[use]*node{}, taken: map[string]bool{}, referredTo: map[*node]*component{},
		repeats: map[string]int{}, renamed: map[*node]*component{},
	}
}

// registerComponents notes the names that the root document gives. An entry
// such as `Order: {$ref: order.yaml}` gives its name to that file.
func (b *bundler) registerComponents() {
	var entries []*node
	var renamed []*component
	for _, r := range namedRoles {
		for key, value := range b.ownSection(r).members() {
			c := &component{role: r, name: key.text}
			b.taken[b.pointer(c)] = true
			switch {
			case key.origin.Replaced():
				continue
			case b.convertsSwagger() && validName(key.text) != key.text:
				c.name, b.renamed[key], renamed = validName(key.text), c, append(renamed, c)
			// Older versions of NSwag can't follow the escapes that these characters need.
			case key.text == "" || strings.ContainsAny(key.text, "/~%"):
				continue
			}
			b.entries[value], entries = c, append(entries, value)
		}
	}
	for _, c := range renamed {
		b.takeName(c)
	}
	for _, entry := range entries {
		c := b.entries[entry]
		next := b.onlyReferenceTo(entry)
		if next == nil || b.leavesAsWritten(b.reference(entry), one(c.role)) {
			continue
		}
		if end := b.endOfChain(next, c.role); b.named(end, c.role) == nil {
			b.byUse[use{end, c.role}], b.placed[entry] = c, end
			ref := b.reference(entry)
			b.record(Resolved, ref, "replaced the reference "+quoteReference(ref)+" with its target")
		}
	}
}

// ownSection returns the root document's map of named values with a role, or nil.
func (b *bundler) ownSection(r role) *node {
	root := b.expanded(b.root.tree)
	if !b.isSwagger {
		section, _ := r.section()
		return b.expanded(b.expanded(root.get("components")).get(section))
	}
	for _, s := range swaggerSections {
		if s.role == r {
			return b.expanded(root.get(s.key))
		}
	}
	return nil
}

// expanded follows a $ref in place of a whole section.
func (b *bundler) expanded(n *node) *node {
	for range maxPassing {
		ref := b.reference(n)
		if ref == nil {
			break
		}
		if _, problem := b.lookup(ref); problem != nil {
			break
		}
		n = b.withSiblings(n, one(plain))
	}
	return n
}

// onlyReferenceTo returns the target of a map that has a $ref and nothing else, or nil.
func (b *bundler) onlyReferenceTo(n *node) *node {
	ref := b.reference(n)
	if ref == nil || len(n.children) > 2 {
		return nil
	}
	target, _ := b.lookup(ref)
	return target
}

// endOfChain skips values that only refer on to another, up to one that has a name.
func (b *bundler) endOfChain(n *node, r role) *node {
	var chain []*node
	for b.named(n, r) == nil {
		if end := b.ends[use{n, r}]; end != nil {
			n = end
			break
		}
		next := b.onlyReferenceTo(n)
		if next == nil {
			break
		}
		b.ends[use{n, r}] = n // ends a loop
		chain, n = append(chain, n), next
	}
	for _, step := range chain {
		b.ends[use{step, r}] = n
	}
	return n
}

func (b *bundler) named(n *node, r role) *component {
	// An entry of another section counts too, so that the rules report a reference of the wrong kind.
	if c := b.entries[n]; c != nil {
		return c
	}
	return b.byUse[use{n, r}]
}

// componentFor returns the component that a reference is to name, or nil if its target must be inlined.
func (b *bundler) componentFor(ref, target *node, at slot) *component {
	if b.sectionOf(at.role) == nil || at.shape != single {
		return nil
	}
	end := b.endOfChain(target, at.role)
	if c := b.named(end, at.role); c != nil {
		return c
	}
	// NSwag 13 can't read a request body through a $ref, and Swagger 2's headers are converted in place.
	if at.role == requestBody || at.role == header && b.isSwagger || !end.is(document.Map) {
		return nil
	}
	c := &component{role: at.role, name: nameFor(ref, end, at.role), value: end, firstUse: ref}
	b.byUse[use{end, at.role}], b.added = c, append(b.added, c)
	return c
}

// refer makes one child of a copied map a reference to a component.
func (b *bundler) refer(parent *node, position int, written *node, c *component) {
	if b.gaveUp {
		return
	}
	text := written.newText("")
	text.isJoined = true
	if written.style == document.DoubleQuoted {
		text.style = written.style
	}
	parent.children[position], b.referredTo[text] = text, c
	b.referrers = append(b.referrers, referrer{text, written})
}

// writtenName returns the last key of a reference's pointer, or else its file's name without the extension.
func writtenName(ref *node) string {
	to := addressOf(ref)
	if segments := document.Segments("#" + to.fragment); len(to.fragment) > 1 && segments != nil {
		return segments[len(segments)-1]
	}
	if isBareName(ref) {
		return ref.text
	}
	if to.isLocal() {
		to.path = ref.file.doc.Name
	}
	return strings.TrimSuffix(path.Base(to.path), path.Ext(to.path))
}

const maxNameLength = 100

func nameFor(ref, target *node, r role) string {
	written := writtenName(ref)
	// The position of a parameter in a list says nothing.
	if _, err := strconv.Atoi(written); err == nil && r == parameter {
		written = target.get("name").scalar()
	}
	name := validName(written)
	return name[:min(len(name), maxNameLength)]
}

// validName keeps to the characters that OpenAPI allows in a component's name.
func validName(written string) string {
	words := strings.FieldsFunc(written, func(r rune) bool {
		isAlphanumeric := r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
		return !isAlphanumeric && !strings.ContainsRune("._-", r)
	})
	if len(words) == 0 {
		return "Component"
	}
	return strings.Join(words, "_")
}

// takeName adds a number to a component's name if another has it.
func (b *bundler) takeName(c *component) {
	wish, wanted := c.name, b.pointer(c)
	for b.taken[b.pointer(c)] {
		b.repeats[wanted]++
		c.name = wish + "_" + strconv.Itoa(b.repeats[wanted]+1)
	}
	b.taken[b.pointer(c)] = true
}

// addComponents names the new components, adds them after the root document's own, and completes all references.
func (b *bundler) addComponents(tree *node) {
	sections := map[role]*node{}
	for _, c := range b.added {
		wish := c.name
		b.takeName(c)
		if sections[c.role] == nil {
			sections[c.role] = tree
			for _, key := range b.sectionOf(c.role) {
				sections[c.role] = b.mapUnder(sections[c.role], key)
			}
		}
		sections[c.role].put(c.name, c.value)

		message := "copied " + quoteReference(c.firstUse) + " to " + b.pointer(c)
		if c.name != wish {
			message += ", because the name " + wording.Quote(wish) + " is taken"
		}
		b.record(Resolved, c.firstUse, message)
	}
	for _, r := range b.referrers {
		c := b.referredTo[r.text]
		r.text.text = b.pointer(c)
		// The origin has other text than the reference where YAML read that as a comment.
		isRewritten := b.inOpenAPI3(r.written.origin.Text) != b.pointer(c) && !r.written.isJoined
		if isRewritten && c.value == nil && (b.isOwn(r.written) || isBareName(r.written)) {
			b.record(Resolved, r.written, "wrote the reference "+quoteReference(r.written)+" as "+wording.Quote(b.pointer(c)))
		}
	}
	for _, s := range b.discriminators {
		b.keepImplicitMapping(s)
	}
}

// mapUnder returns the map under a key, and adds one if there is none.
func (b *bundler) mapUnder(parent *node, name string) *node {
	if !parent.get(name).is(document.Map) {
		b.makeRoom(parent, name)
		parent.put(name, parent.newMap())
	}
	return parent.get(name)
}

// makeRoom frees a key that the bundle needs, without losing what is under it.
func (b *bundler) makeRoom(parent *node, name string) {
	for parent.position(name) >= 0 {
		old := parent.member(name)
		if old.value.is(document.Null) {
			parent.take(name)
			return
		}
		parent.rename(name, "x-original-"+name)
		b.record(Skipped, old.key, "renamed "+name+" to x-original-"+name+", because it is not valid here")
	}
}
