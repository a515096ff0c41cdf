package bundle

import (
	"net/url"
	"path"

	"xmcplint/mapper/document"
)

// resource is a schema with $id, or a document with $self. From OpenAPI 3.1 on,
// the references inside it are relative to that identifier, and not to its file.
type resource struct {
	id *url.URL
	// name is the file that it would be. An identifier that is a URL doesn't change that, since nothing is fetched.
	name string
	tree *node
}

func (f *file) asResource() *resource {
	return &resource{&url.URL{Scheme: "file", Path: "/" + f.doc.Name}, f.doc.Name, f.tree}
}

// enter returns the resource that a map's members are in.
func (l *loader) enter(n *node) *resource {
	written := n.origin.Get("$id")
	if written == nil && n.origin == l.file.doc.Root {
		written = n.origin.Get("$self")
	}
	to := parseAddress(written.Scalar())
	if !written.Is(document.String) || to.isLocal() {
		return l.resource
	}
	outer := l.resource
	if outer == nil {
		outer = l.file.asResource()
	}
	inner := &resource{outer.id.ResolveReference(to.url()), outer.name, n}
	if !to.isAbsolute() {
		folder, name := path.Split(to.path)
		inner.name = path.Join(path.Dir(outer.name), folder) + "/" + name
	}
	l.file.resources[inner.id.String()] = inner
	return inner
}

func (a address) url() *url.URL {
	if parsed, err := url.Parse(a.path); err == nil {
		return parsed
	}
	return &url.URL{Path: a.path}
}

// resourceAround returns nil for a reference that is simply relative to its file.
func resourceAround(ref *node) *resource {
	if ref.isJoined {
		return nil
	}
	return ref.file.resourceOf[ref.origin]
}

// identified returns the tree of the resource that a reference names, in its own file or in the root document, or nil.
func (b *bundler) identified(ref *node) *node {
	to, around := addressOf(ref), resourceAround(ref)
	if len(ref.file.resources)+len(b.root.resources) == 0 {
		return nil
	}
	if to.isLocal() {
		// Many documents give a schema an $id, and still mean the file by #/components.
		if segments := document.Segments(ref.text); around == nil || segments != nil && around.tree.get(segments[0]) == nil {
			return nil
		}
		return around.tree
	}
	if around == nil {
		around = b.home(ref).asResource()
	}
	id := around.id.ResolveReference(to.url()).String()
	for _, f := range []*file{ref.file, b.root} {
		if found := f.resources[id]; found != nil {
			return found.tree
		}
	}
	return nil
}

// fileNamedBy returns the name of the file that a relative reference leads to.
func (b *bundler) fileNamedBy(ref *node) string {
	from := b.home(ref).doc.Name
	if around := resourceAround(ref); around != nil {
		from = around.name
	}
	return path.Join(path.Dir(from), addressOf(ref).path)
}

// removeIdentifier is for a copied schema with references, which are now relative to the bundle.
func (b *bundler) removeIdentifier(s *node) {
	if id := s.member("$id"); b.hasIdentifiers && id.value.is(document.String) {
		s.take("$id")
		b.record(Resolved, id.key, "removed this $id, because the references below it now point into the bundle")
	}
}
