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

// builder maps one listener. It keeps what it has read by node, since operations share most of it.
type builder struct {
	listener *MappedListener
	doc      *document.Document
	model    *nswag.Model
	profile  *Profile
	reader   *schema.Reader
	sizes    document.Sizes

	// ofDocument are the reasons that every operation has.
	ofDocument    []*Reason
	duplicates    map[*document.Node][]*Reason
	links         map[*document.Node]link
	schemas       map[*document.Node]*Schema
	parameters    map[*document.Node]*Parameter
	intersections map[string]*Schema
	flaws         Inspector[*Reason]

	cycles cycleSearch
}

func newBuilder(l *MappedListener) *builder {
	b := &builder{
		listener: l, doc: l.Document, model: l.Model, profile: &l.Profile,
		reader:        schema.NewOpenAPIReader(l.Model),
		links:         map[*document.Node]link{},
		schemas:       map[*document.Node]*Schema{},
		parameters:    map[*document.Node]*Parameter{},
		intersections: map[string]*Schema{},
		flaws:         Inspector[*Reason]{Inspect: func(s *Schema) []*Reason { return s.reasons }},
	}
	b.judgeDocument()
	b.indexDuplicates()
	return b
}

func (b *builder) judgeDocument() {
	l, releases := b.listener, cmp.Or(b.profile.NSwag, nswag.AllReleases)
	b.model.Faults = slices.DeleteFunc(b.model.Faults, func(f nswag.Fault) bool { return !f.RejectedBy.Overlaps(releases) })
	if faults := b.model.Faults; len(faults) > 0 {
		l.Rejection = drop(DocumentRejected, faults[0].At, "", "the gateway can't load its document: "+faults[0].Message)
		b.ofDocument = []*Reason{l.Rejection}
	}
	type kind struct {
		limitation nswag.Limitation
		effect     Effect
	}
	seen := map[kind]bool{}
	for i := range b.model.VersionFaults {
		fault := &b.model.VersionFaults[i]
		if !fault.RejectedBy.Overlaps(releases) {
			continue
		}
		reason := doubt(NSwagVersion, fault.At, fault.Key, fault.Message).about(RejectedBySomeVersions{fault})
		if releases&^fault.RejectedBy == 0 {
			l.Rejection = cmp.Or(l.Rejection, reason.observed(Drop, ", and the gateway has such a version"))
		}
		l.VersionReasons = append(l.VersionReasons, reason)
		if key := (kind{fault.Limitation, reason.Effect}); !seen[key] {
			b.ofDocument, seen[key] = append(b.ofDocument, reason), true
		}
	}
}

// newOperation returns an operation with its handler, name and description, and no reasons yet.
func (b *builder) newOperation(path, method, node *document.Node) *Operation {
	at, handler := b.doc.Span(method), node.Get(HandlerKey)
	op := &Operation{Node: node, PathAt: b.doc.Span(path), Tool: Tool{
		Origin:  b.listener.origin(path, method),
		Handler: Handler{Name: handler.Get("name").Scalar(), WorkflowSpaceID: handler.Get("workflowSpaceId").Scalar()},
		Verdict: Published, At: at, NameAt: at, DescriptionAt: at,
	}}
	b.readName(op, path, method)
	op.Description, op.DescriptionFrom = op.Origin.Label(), FromMethodAndPath
	fallbacks := descriptionFallbacks
	if b.profile.FallbackDescription == TakesLast {
		fallbacks = slices.Clone(fallbacks)
		slices.Reverse(fallbacks)
	}
	if source, member := firstUsable(node, isBlank, DescriptionKey, fallbacks...); member.Key != nil {
		op.Description, op.DescriptionFrom, op.DescriptionAt = member.Value.Text, source, b.doc.MemberSpan(member)
	}
	return op
}

func (b *builder) operation(found nswag.Operation) *Operation {
	op := b.newOperation(found.Path, found.Method, found.Node)
	op.Add(b.ofDocument...)
	op.Add(methodRule(op, found.Method.Text))
	b.judgeOptIn(op)
	b.judgeHandler(op)
	b.judgeName(op)
	b.readInput(op, found)
	op.Add(b.quirks(found.Object)...)
	op.Add(b.replacements(found.PathItem.Node)...)
	op.Reasons = distinct(op.Reasons)
	return op
}

func (b *builder) judgeOptIn(op *Operation) {
	optIn := op.Node.Member(EnabledKey)
	if b.profile.OptInCase == Refuses && OptsIn(optIn.Value) && optIn.Value.Text != "true" {
		written := optIn.Value.Text
		op.Add(refusal(b.doc.MemberSpan(optIn), CapitalizedOptIn, written, EnabledKey+" is written as "+wording.Quote(written)))
	}
}

func (b *builder) judgeHandler(op *Operation) {
	handler := op.Node.Member(HandlerKey)
	if handler.Key == nil && !OptsIn(op.Node.Get(EnabledKey)) {
		return // whoever opts an operation in adds a handler too
	}
	op.Add(handlerRule(b.doc, op))
	if handler.Key == nil {
		return
	}
	for _, key := range []string{"type", "properties"} {
		if member := handler.Value.Member(key); member.Key != nil {
			reason := doubt(AmbiguousHandler, b.doc.MemberSpan(member), key, "the handler has the key "+wording.Quote(key))
			op.Add(reason.guessing(", so NSwag reads it as a schema").answered(b.profile.HandlerSchemaKeys))
		}
	}
	op.Add(b.duplicates[handler.Value.Identity()]...)
}

// firstUsable looks at an annotation, then at the fields that it falls back on, which match in any letter case.
func firstUsable(operation *document.Node, isEmpty func(string) bool, annotation string, fields ...string,
) (TextSource, document.Member) {
	if member := operation.Member(annotation); !isEmpty(member.Value.Scalar()) {
		return TextSource(annotation), member
	}
	for _, name := range fields {
		if member := operation.FoldedMember(name); !isEmpty(member.Value.Scalar()) {
			return TextSource(name), member
		}
	}
	return "", document.Member{}
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func distinct[T comparable](values []T) []T {
	if len(values) < 2 {
		return values
	}
	seen := make(map[T]bool, len(values))
	return slices.DeleteFunc(values, func(value T) bool {
		repeated := seen[value]
		seen[value] = true
		return repeated
	})
}
