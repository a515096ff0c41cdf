package mapper

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// This file follows references as NSwag does, which is not always as their author means them:
// it ignores the keywords beside a $ref, and takes some compositions for one.

// link is where a schema's references end. The node is nil where we can't get there.
type link struct {
	node *document.Node
	// own has the keywords of that node.
	own    *schema.Schema
	reason *Reason // the cycle, or else the first fragile step
	ref    *document.Node
	// pending marks the nodes of the chain being followed.
	pending bool
}

// follow passes through $refs, and through the compositions that NSwag reads as one.
func (b *builder) follow(n *document.Node) link {
	var chain []link
	var end link
	for n != nil {
		if known, found := b.links[n.Identity()]; found {
			end = known
			if known.pending {
				end = link{reason: b.referenceCycle(chain[indexOfNode(chain, n):])}
			}
			break
		}
		ref, own := b.referenceOf(n)
		if ref == nil {
			end = link{node: n, own: own}
			if len(chain) > 0 {
				b.links[n.Identity()] = end
			}
			break
		}
		target, reason := b.target(ref)
		b.links[n.Identity()] = link{pending: true}
		chain = append(chain, link{node: n, reason: reason, ref: ref.Value})
		n = target
	}
	for _, step := range slices.Backward(chain) {
		if end.reason == nil || end.reason.Effect != Drop {
			end.reason = cmp.Or(step.reason, end.reason)
		}
		end.ref = step.ref
		b.links[step.node.Identity()] = end
	}
	return end
}

func indexOfNode(links []link, n *document.Node) int {
	return slices.IndexFunc(links, func(l link) bool { return l.node.Identity() == n.Identity() })
}

// referenceOf returns the reference that NSwag takes a schema for, or else the schema's keywords.
func (b *builder) referenceOf(n *document.Node) (*nswag.Reference, *schema.Schema) {
	if ref := b.model.Schema(n).Reference(); ref != nil {
		return ref, nil
	}
	own := b.reader.Own(n)
	return b.model.Schema(own.StandsForMember().Value).Reference(), own
}

// target returns where a reference leads, and a doubt if the gateway may not get there.
// A broken one has neither: NSwag rejects the whole document for it.
func (b *builder) target(ref *nswag.Reference) (*document.Node, *Reason) {
	switch ref.Status {
	case nswag.Remote:
		return nil, b.unfollowed(ref, RemoteTarget)
	case nswag.Unvisited:
		return b.reader.Follow(ref.Value.Text), b.unfollowed(ref, UnvisitedPlace)
	default:
		return b.resolvedTarget(ref), nil
	}
}

// resolvedTarget differs from the newest NSwag's only where a document has a target for two readings of a pointer.
func (b *builder) resolvedTarget(ref *nswag.Reference) *document.Node {
	if b.profile.NSwag == 0 {
		return ref.Target
	}
	return cmp.Or(ref.TargetIn(b.profile.NSwag), ref.Target)
}

var obstacleCauses = map[RefObstacle]string{
	UnvisitedPlace: "this $ref is inside an extension, $defs or a section of another OpenAPI version, " +
		"where NSwag doesn't resolve it",
	ParameterBehindTwoRefs: "this $ref points to another $ref, so NSwag loses the parameter",
	BodyBehindTwoRefs:      "this $ref points to another $ref, so NSwag loses the request body",
	TargetIsNoParameter:    "NSwag reads the target of this $ref as a schema, and loses the parameter",
	CopiedPathItem:         "this path item is a $ref, so NSwag loses the $refs inside it",
}

func (b *builder) unfollowed(ref *nswag.Reference, obstacle RefObstacle) *Reason {
	target, cause := nswag.WithoutSecrets(ref.Value.Text), obstacleCauses[obstacle]
	if obstacle == RemoteTarget {
		cause = "the gateway must download " + wording.Quote(target) + ", which xmcplint can't check"
	}
	return doubt(FragileRef, b.doc.Span(ref.Value), target, cause).about(UnfollowedRef{ref.Member, obstacle})
}

// followOnce returns a parameter or body. NSwag follows one $ref to it, and loses it behind a second.
func (b *builder) followOnce(op *Operation, object nswag.Object, view func(*document.Node) nswag.Object,
	behindTwoRefs RefObstacle,
) (*document.Node, *Trail) {
	first := object.Reference()
	if first == nil {
		return object.Node, nil
	}
	target, reason := b.target(first)
	if second := view(target).Reference(); second != nil {
		end := b.follow(target)
		target, reason = end.node, end.reason
		if reason == nil || reason.Effect != Drop {
			reason = b.unfollowed(first, behindTwoRefs).relatedTo(b.doc.Span(second.Value), "the second $ref")
		}
	} else if behindTwoRefs == ParameterBehindTwoRefs && first.Status == nswag.Resolved && !first.ToParameter() {
		reason = b.unfollowed(first, TargetIsNoParameter)
	}
	if reason != nil {
		op.Add(reason)
	}
	return target, &Trail{ref: first.Value}
}

func (b *builder) referenceCycle(steps []link) *Reason {
	var refs []*document.Node
	for _, step := range steps {
		if step.ref != nil {
			refs = append(refs, step.ref)
		}
	}
	return b.cycle(refs, "cycle", "the input's references form a cycle")
}

// cycle is about a list of $refs whose last leads back to the first. It starts
// at the last in the text, so that the reason is the same wherever the cycle was entered.
func (b *builder) cycle(refs []*document.Node, key, cause string) *Reason {
	const shown = 8
	last := slices.Index(refs, slices.MaxFunc(refs, func(a, b *document.Node) int { return a.Offset() - b.Offset() }))
	var names []string
	for _, ref := range slices.Concat(refs[last:], refs[:last])[:min(len(refs), shown)] {
		names = append(names, ref.Text[strings.LastIndexByte(ref.Text, '/')+1:])
	}
	if len(refs) > shown {
		names = append(names, "…")
	}
	cause += " (" + strings.Join(append(names, names[0]), " -> ") + ")"
	return drop(SchemaTooDeep, b.doc.Span(refs[last]), key, cause).labelled("this closes the cycle")
}
