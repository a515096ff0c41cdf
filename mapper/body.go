package mapper

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// readBody sets op.Body and adds its arguments, if there is a body to take them from.
func (b *builder) readBody(op *Operation, found nswag.Operation) {
	if ignored := found.Node.FoldedMember("requestBody"); b.model.Swagger2() && !ignored.Value.IsNull() {
		reason := remark(IgnoredRequestBody, b.doc.Span(ignored.Key), "",
			"NSwag reads this document as Swagger 2, which has no requestBody")
		if b.model.Version.Source != nil {
			reason.labelled("ignored").relatedTo(b.model.Version, "NSwag takes the version from here")
		}
		op.Add(reason)
	}
	field := found.Field("requestBody")
	if field.Value.IsNull() || !b.readsBodyOnMethod(op, field) {
		return
	}
	target, via := b.followBody(op, field)
	if !target.Is(document.Map) {
		return
	}
	body := b.model.RequestBody(target)
	op.Add(b.quirks(body)...)
	entry := b.chooseMediaType(op, field, body, via)
	if entry.Key == nil {
		return
	}
	op.Body = b.readBodySchema(op, entry, via)
	switch {
	case op.Body == nil:
	case b.profile.OptionalBodyRequired == Ignores && !nswag.True(body.Field("required").Value):
		b.addBody(op, nil)
	default:
		b.addBody(op, op.Body.Required)
	}
}

func (b *builder) readsBodyOnMethod(op *Operation, field document.Member) bool {
	var handling Handling
	switch strings.ToLower(op.Origin.Method) {
	case "get":
		handling = b.profile.BodyOnGet
	case "delete":
		handling = b.profile.BodyOnDelete
	}
	switch method := op.Origin.Method; handling {
	case Refuses:
		op.Add(refusal(b.doc.Span(field.Key), BodyOnMethod, method, "it has a request body on "+method))
	case Ignores:
		op.Add(omission(b.doc.Span(field.Key), BodyOnMethod, method, "it has a request body on "+method))
	}
	return handling != Ignores
}

// followBody returns the map of a request body, or nil where the gateway doesn't get to it.
func (b *builder) followBody(op *Operation, field document.Member) (*document.Node, *Trail) {
	written := b.model.RequestBody(field.Value)
	ref := written.Reference()
	if ref == nil {
		return field.Value, nil
	}
	// A body behind a second $ref is lost whatever NSwag's version is, and followOnce says so.
	target := b.resolvedTarget(ref)
	isReachable := target.Is(document.Map) && b.model.RequestBody(target).Reference() == nil
	reason := doubt(RequestBodyRef, b.doc.Span(ref.Value), "", "requestBody is a $ref").about(ReferencedBody{field}).
		guessing(", which NSwag before 14.2 can't read, and later versions read only if the gateway asks for it")
	switch answer := b.profile.RequestBodyRef; {
	case answer == Ignores:
		op.Add(reason.ignored().losingArguments())
		return nil, nil
	case answer == Refuses || isReachable:
		op.Add(reason.answered(answer))
	}
	return b.followOnce(op, written, b.model.RequestBody, BodyBehindTwoRefs)
}

// chooseMediaType returns the entry of a body's content that the gateway reads, if there is one.
func (b *builder) chooseMediaType(op *Operation, field document.Member, body nswag.Object, via *Trail) document.Member {
	content, entries := body.Field("content"), body.Entries("content")
	op.Add(b.dictionaryQuirks(content.Value)...)
	entry := jsonEntry(entries)
	if len(entries) == 0 {
		reason := drop(BodyNotObject, b.doc.Span(cmp.Or(content.Key, field.Key)), "", "the request body has no content")
		if b.profile.EmptyBody == Ignores {
			reason.observed(Remark, ", so the tool has no arguments from it")
		}
		op.Add(reason)
		return entry
	}
	if reason := mediaTypeRule(b.doc, content.Value, entries); reason != nil {
		op.addVia(reason, via)
		return entry
	}
	var several *Reason
	if len(entries) > 1 {
		cause := "the request body has several media types (" + mediaTypes(content.Value) + ")"
		several = doubt(AmbiguousMediaType, b.doc.Span(entry.Key), "several", cause).about(SeveralMediaTypes{entry}).
			guessing(", and the gateway may allow only " + JSONMediaType).answered(b.profile.SeveralMediaTypes)
		op.addVia(several, via)
	}
	// The help for several media types covers their spelling too.
	if entry.Key.Text != JSONMediaType && (several == nil || b.profile.JSONVariant == Refuses) {
		cause := "the request body is " + wording.Quote(entry.Key.Text)
		inexact := doubt(AmbiguousMediaType, b.doc.Span(entry.Key), "inexact", cause).about(InexactMediaType{entry}).
			guessing(", and the gateway may look for exactly " + JSONMediaType)
		op.addVia(inexact.answered(b.profile.JSONVariant), via)
	}
	return entry
}

func mediaTypes(content *document.Node) string {
	var names []string
	for key := range content.Members() {
		names = append(names, key.Text)
	}
	return wording.ListOf(names, wording.Quote)
}

// jsonEntry returns the entry for exactly application/json, or else the first that means it.
func jsonEntry(entries []document.Member) document.Member {
	var first document.Member
	for _, entry := range entries {
		if entry.Key.Text == JSONMediaType {
			return entry
		}
		if first.Key == nil && IsJSON(entry.Key.Text) {
			first = entry
		}
	}
	return first
}

// IsJSON reports whether a media type is application/json in any letter case, with any parameters.
func IsJSON(mediaType string) bool {
	essence, _, _ := strings.Cut(mediaType, ";")
	return strings.EqualFold(strings.TrimSpace(essence), JSONMediaType)
}

func (b *builder) readBodySchema(op *Operation, entry document.Member, via *Trail) *Schema {
	mediaType := b.model.MediaType(entry.Value)
	op.Add(b.quirks(mediaType)...)
	field := mediaType.Field("schema")
	if field.Value.IsNull() {
		op.addVia(drop(BodyNotObject, b.doc.Span(entry.Key), "", "the request body has no schema"), via)
		return nil
	}
	op.BodyNode = field.Value
	s, end := b.schemaAt(field.Value)
	if end.reason != nil {
		op.addVia(end.reason, via)
	}
	via = via.then(end.ref)
	b.measure(s)

	reason := b.judgeBodySchema(s)
	if reason == nil {
		b.flaws.Each(s, via, op.addVia)
		return s
	}
	op.addVia(reason, via)
	for _, own := range s.reasons {
		if own.Effect != Doubt && !own.Observed {
			op.addVia(own, via)
		}
	}
	return nil
}

// judgeBodySchema returns nil for an object with properties, and otherwise points at the keyword to blame.
func (b *builder) judgeBodySchema(s *Schema) *Reason {
	isOtherType := s.hasOtherTypeThanObject()
	if isObjectWithProperties(s) || s.opaque && !isOtherType {
		return nil
	}
	if i := slices.IndexFunc(s.reasons, func(r *Reason) bool { return r.LosesArguments }); i >= 0 && !isOtherType {
		lost := s.reasons[i]
		return &Reason{
			Code: lost.Code, Effect: Drop, Key: lost.Key, Details: lost.Details, Place: lost.Place, Observed: true,
			Cause: lost.Cause + ", so the request body has no properties",
		}
	}
	object, at := b.model.Schema(s.Node), s.At
	if typeField := object.Field("type"); typeField.Key != nil {
		at = b.doc.MemberSpan(typeField)
	}
	if isOtherType {
		cause := "the request body has the type " + wording.Choices(s.Types) + ", but it must be an object with properties"
		return drop(BodyNotObject, at, "", cause).about(BodyOfOtherType{s})
	}
	alternatives, cause := cmp.Or(object.Field("oneOf"), object.Field("anyOf")), "the request body has no properties"
	if alternatives.Key != nil {
		at = b.doc.Span(alternatives.Key)
		cause = "the request body uses " + alternatives.Key.Text + " and has no properties of its own"
	}
	return drop(BodyNotObject, at, "", cause).about(BodyWithoutProperties{s, alternatives})
}

func (s *Schema) hasOtherTypeThanObject() bool {
	return len(s.Types) > 0 && !s.Is("object") && !s.hasAssumedType
}
