package nswag

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Status is what became of a reference.
type Status uint8

// The outcomes of a reference.
const (
	Broken    Status = iota // NSwag throws, and [Model.Faults] says why
	Resolved                // it has a target
	Remote                  // NSwag fetches it; we never do
	Unvisited               // it is where NSwag resolves nothing, and throws when read
)

// Reference is a $ref, or a discriminator's mapping.
type Reference struct {
	document.Member
	Status Status
	// Target is set where the status is Resolved.
	Target *document.Node

	holder   *document.Node
	from, to *class
	section  string
	readBy   Releases
	older    *olderTargets // nil where every release reads the reference in the same way
	inlined  bool          // it is a whole named schema, which NSwag replaces by its target
}

// ToParameter reports whether the target is a parameter, and not a plain schema.
func (r *Reference) ToParameter() bool { return r.to == parameter }

// turn orders references as NSwag resolves them. It matters because a pointer
// leads through another reference only once that one is resolved.
func (r *Reference) turn() int {
	switch {
	case r.inlined:
		return 0
	case r.section == "paths":
		return 1
	}
	return 2
}

type resolver struct {
	*Model
	index   document.Index
	found   map[string]place
	isValid map[visit]bool
	faults  []Fault
	// pending are the references in targets that NSwag only now comes to visit.
	pending []*Reference
	visitor *walker
}

func (m *Model) resolve(references []*Reference) []Fault {
	r := resolver{Model: m, found: map[string]place{}, isValid: map[visit]bool{}, visitor: newWalker(m)}
	m.references = make(map[*document.Node]*Reference, len(references))
	slices.SortStableFunc(references, func(a, b *Reference) int { return cmp.Compare(a.turn(), b.turn()) })
	for r.pending = references; len(r.pending) > 0; r.pending = r.pending[1:] {
		if ref := r.pending[0]; m.references[ref.holder] == nil {
			r.resolveOne(ref)
			m.references[ref.holder] = ref
		}
	}
	return append(r.faults, r.visitor.faults...)
}

func (r *resolver) resolveOne(ref *Reference) {
	pointer := ref.Value.Text
	switch {
	case strings.HasPrefix(pointer, "http://") || strings.HasPrefix(pointer, "https://"):
		ref.Status = Remote
		r.RemoteReferences = append(r.RemoteReferences, ref.Member)
	case strings.HasPrefix(pointer, "#/"):
		r.resolveLocal(ref)
	case ref.holder == ref.Value && !strings.ContainsAny(pointer, "/.#"):
		r.broken(BareMappingName, ref, "NSwag needs a full reference in a discriminator's mapping, not the name %s",
			fmt.Sprintf(`write "#/components/schemas/%s"`, pointer))
	case pointer == "" || pointer[0] == '#':
		r.broken(MalformedReference, ref, "NSwag can't resolve the reference %s",
			`start the reference with "#/" and give the whole path to its target`)
	default:
		r.broken(ExternalReference, ref, "the reference %s points to another file, but the gateway has only this document",
			BundleHelp)
	}
}

func (r *resolver) resolveLocal(ref *Reference) {
	pointer := ref.Value.Text
	ref.older = r.findOlderTargets(pointer)
	target, known := r.found[pointer]
	if !known {
		if target = r.find(document.Segments(pointer)); target.node == nil {
			r.dangling(ref)
			return
		}
		r.found[pointer] = target
	}
	target = r.final(target)
	ref.Target, ref.to = target.node, target.is.class
	// NSwag reads a dictionary once more, as the class that refers to it.
	isCopy := target.is.form == formDictionary || target.is.form == formPathItem
	switch {
	case isCopy && !ref.from.extensible && ref.from != pathItem && target.node.Get("$ref") != nil:
		r.broken(ChainedReference, ref, "the reference %s points to a second reference, which NSwag doesn't follow",
			"refer to the final target directly")
		return
	case isCopy:
		ref.to = ref.from
	case ref.to == nil || ref.to.byName["$ref"] == nil:
		r.broken(WrongTarget, ref, "the reference %s points to something that is not "+ref.from.noun,
			"refer to "+ref.from.noun+" under components")
		return
	case ref.to.root() != ref.from.root():
		r.broken(WrongTarget, ref, "the reference %s points to "+ref.to.noun+", but NSwag needs "+ref.from.noun,
			"refer to "+ref.from.noun+", or replace the $ref with one")
		return
	}
	ref.Status = Resolved
	r.checkOlderReadings(ref, !isCopy || target.inExtension || ref.from == pathItem)
	if (isCopy || ref.inlined && target.inExtension) && !r.visitor.seenBefore(target.node, ref.from.byName["$ref"].is) {
		r.visitor.references, r.visitor.readBy = nil, ref.readBy
		r.visitor.readObject(document.Member{Value: target.node}, ref.from)
		if ref.inlined {
			r.pending = append(r.pending, r.visitor.references...)
		}
	}
}

// wanted returns what the reference must point to.
func (r *resolver) wanted(ref *Reference) Component {
	if ref.from != parameter {
		return ref.from.component
	}
	// One class is used for both. Parameters are in lists, or in a section of their own.
	if path := r.Document.PathTo(ref.Key.Offset()); len(path) > 2 && path[len(path)-3].Key.Scalar() == "headers" {
		return Headers
	}
	return Parameters
}

// Suggestions compare a name with every sibling, so only the first few faults get one.
const faultsWithSuggestion = 50

func (r *resolver) dangling(ref *Reference) {
	node := r.Document.Root
	for _, segment := range document.Segments(ref.Value.Text) {
		child := r.index.Child(node, segment)
		if child == nil {
			r.broken(DanglingReference, ref, "the target of the reference %s does not exist", r.danglingHelp(node, segment))
			return
		}
		node = child
	}
	r.broken(UnreachableReference, ref, "NSwag can't follow the reference %s, although its target exists",
		"move the target under components (schemas, parameters, requestBodies or responses) and refer to it there")
}

// danglingHelp takes the first segment of the reference that is absent, and the node that should have it.
func (r *resolver) danglingHelp(parent *document.Node, segment string) string {
	const help = "add the target, or correct the reference"
	if len(r.faults) >= faultsWithSuggestion {
		return help
	}
	var siblings []string
	for key := range parent.Members() {
		siblings = append(siblings, key.Text)
	}
	if closest := wording.Closest(segment, siblings); closest != "" {
		return fmt.Sprintf("the document has %s, but the reference says %s: correct one of them",
			wording.Quote(closest), wording.Quote(segment))
	}
	return help
}

func (r *resolver) broken(kind Kind, ref *Reference, format, help string) {
	ref.Status, ref.Target = Broken, nil
	rejectedBy := ref.readBy
	if kind == DanglingReference {
		rejectedBy &^= ref.older.foundBy()
	}
	r.faults = append(r.faults, Fault{
		Kind: kind, RejectedBy: rejectedBy, At: r.Document.Span(ref.Value), Member: ref.Member, Wanted: r.wanted(ref),
		Message: fmt.Sprintf(format, wording.Quote(ref.Value.Text)), Help: help,
	})
}

// WithoutSecrets returns an address without its user information and query, for use in a message.
func WithoutSecrets(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "an address"
	}
	parsed.User, parsed.RawQuery = nil, ""
	return parsed.String()
}
