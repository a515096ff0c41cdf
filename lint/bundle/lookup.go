package bundle

import (
	"errors"
	"io/fs"
	"strconv"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// reference returns the value of a map's $ref, or nil if the map is not a reference.
func (b *bundler) reference(n *node) *node {
	ref := b.index.member(n, "$ref")
	if ref.value.is(document.Null) {
		// YAML reads an unquoted #/… as a comment, and the bundle has no comments.
		if meant := ref.key.file.doc.CommentedReference(ref.key.origin); meant.Source != nil {
			return ref.key.newText(meant.Source.Text[meant.Start:meant.End])
		}
	}
	if !ref.value.is(document.String) {
		return nil
	}
	return ref.value
}

// home returns the file that a reference is relative to.
func (b *bundler) home(ref *node) *file {
	if ref.isJoined {
		return b.root
	}
	return ref.file
}

// spelledOut turns a bare name into a reference to a schema of the same file, or else of the root document.
// It returns any other reference as it is.
func (b *bundler) spelledOut(ref *node) *node {
	if !isBareName(ref) {
		return ref
	}
	for _, f := range []*file{b.home(ref), b.root} {
		for _, pointer := range []string{pointerTo(schema, ref.text), "#/definitions/" + ref.text} {
			full := f.tree.newText(pointer)
			if target, _ := b.lookup(full); target != nil {
				return full
			}
		}
	}
	return ref
}

// writtenReference is the same for all copies of a reference.
type writtenReference struct {
	origin *document.Node
	text   string
}

type outcome struct {
	target  *node
	problem *Problem
}

// lookup returns the target of a $ref, or else why it has none.
func (b *bundler) lookup(ref *node) (*node, *Problem) {
	key := writtenReference{ref.origin, ref.text}
	found, isKnown := b.outcomes[key]
	if !isKnown {
		b.outcomes[key] = outcome{} // a pointer that leads through itself finds nothing there
		found.target, found.problem = b.find(ref)
		b.outcomes[key] = found
	}
	return found.target, found.problem
}

func unresolved(ref *node, message, help string) *Problem {
	return new(newProblem(ref.span(), "the reference "+quoteReference(ref)+" "+message, help))
}

// startOf returns the tree that a reference's pointer starts from.
func (b *bundler) startOf(ref *node) (*node, *Problem) {
	const nameAFile = "name a file, or a place such as #/components/schemas/Order"
	to, f := addressOf(ref), b.home(ref)
	switch tree := b.identified(ref); {
	case ref.text == "":
		return nil, unresolved(ref, "is empty", nameAFile)
	case tree != nil:
		return tree, nil
	case isBareName(ref):
		return nil, unresolved(ref, "is neither the name of a schema nor a .yaml, .yml, .json, .md or .txt file", nameAFile)
	case to.isAbsolute():
		return nil, unresolved(ref, "is not a relative path",
			"name the file relative to this one, such as ../schemas/order.yaml")
	case !to.isLocal():
		var err error
		if f, err = b.open(b.fileNamedBy(ref)); err != nil {
			return nil, unresolved(ref, "can't be read: "+err.Error(), helpForUnreadable(ref, err))
		}
	}
	return f.tree, f.problem
}

func helpForUnreadable(ref *node, err error) string {
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return "refer to a file that can be read, or write its content in place of the $ref"
	case resourceAround(ref) != nil:
		return "check the path, which is relative to the $id or $self above the $ref"
	}
	return "check the path, which is relative to the file that contains the $ref"
}

func (b *bundler) find(ref *node) (*node, *Problem) {
	if b.identified(ref) == nil {
		ref = b.spelledOut(ref)
	}
	to := addressOf(ref)
	target, problem := b.startOf(ref)
	if problem != nil {
		return nil, problem
	}
	f, used := target.file, "#"+to.fragment
	if target != f.tree { // the pointer starts at an $id
		used = "#"
	}
	switch {
	case to.fragment == "" || to.fragment == "/" && !to.isLocal():
		f.targets.add("#")
		return target, nil
	case to.fragment[0] != '/':
		return nil, unresolved(ref, "has no JSON pointer after the #", "start with #/ and name the whole path to the target")
	}
	for _, segment := range document.Segments("#" + to.fragment) {
		next := b.child(target, segment)
		if next == nil {
			return nil, unresolved(ref, "has no target: "+wording.Quote(segment)+" was not found in "+target.file.doc.Name,
				b.helpForMissing(ref, target, segment))
		}
		target = next
	}
	f.targets.add(used)
	return target, nil
}

// A pointer that leads through more $refs than this is taken to be in a cycle.
const maxPassing = 16

// child returns what one segment of a pointer names. Pointers may lead through
// a $ref, as #/components/schemas/Order does when all the schemas are in another file.
func (b *bundler) child(n *node, segment string) *node {
	if n.is(document.List) {
		position, err := strconv.Atoi(segment)
		if err != nil || position < 0 || position >= len(n.children) {
			return nil
		}
		return n.children[position]
	}
	if value := b.index.member(n, segment).value; value != nil {
		return value
	}
	ref := b.reference(n)
	if ref == nil || b.passing == maxPassing {
		return nil
	}
	b.passing++
	defer func() { b.passing-- }()
	target, _ := b.lookup(ref)
	return b.child(target, segment)
}

// A suggestion compares a name with all its siblings, so only the first few problems get one.
const problemsWithSuggestion = 20

func (b *bundler) helpForMissing(ref, parent *node, segment string) string {
	help := "add the target, or correct the reference"
	if b.home(ref) != b.root && addressOf(ref).isLocal() {
		help = "a reference that starts with # looks in its own file; to look in another, put that file's path before the #"
	}
	if b.suggestions++; b.suggestions > problemsWithSuggestion {
		return help
	}
	return help + wording.Hint(segment, parent.keys())
}
