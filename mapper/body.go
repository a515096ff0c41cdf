package mapper

import (
	"cmp"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// JSONMediaType is the only media type that the gateway reads.
const JSONMediaType = "application/json"

// readBody returns the body's object schema, or nil where there is none to take arguments from.
func (b *builder) readBody(op *Operation, found nswag.Operation) *Schema {
	if ignored := found.Node.FoldedMember("requestBody"); b.model.Swagger2() && !ignored.Value.IsNull() {
		reason := remark(IgnoredRequestBody, b.doc.Span(ignored.Key), BodyInSwagger2{})
		if b.model.Version.Source != nil {
			reason.labelled("ignored").relatedTo(b.model.Version, "NSwag takes the version from here")
		}
		op.Add(reason)
	}
	field := found.Field("requestBody")
	if field.Value.IsNull() {
		return nil
	}
	target, via := b.followOnce(op, b.model.RequestBody(field.Value), b.model.RequestBody, BodyBehindTwoRefs)
	if !target.Is(document.Map) {
		return nil
	}
	// NSwag has already lost a body behind a second $ref, whatever its version.
	if via != nil && b.model.RequestBody(field.Value).Reference().Target == target {
		op.Add(doubt(RequestBodyRef, b.doc.Span(via.ref), ReferencedBody{RequestBody: field, Target: target}))
	}
	body := b.model.RequestBody(target)
	op.Add(b.quirks(body)...)
	content := body.Field("content")
	op.Add(b.dictionaryQuirks(content.Value)...)
	entries := body.Entries("content")
	if len(entries) == 0 {
		op.Add(drop(BodyNotObject, b.doc.Span(cmp.Or(content.Key, field.Key)), EmptyBody{Lacks: "content"}))
		return nil
	}
	entry := jsonEntry(entries)
	switch {
	case entry.Key == nil:
		op.addVia(drop(NonJSONBody, b.doc.Span(entries[0].Key), NoJSONMediaType{content.Value}), via)
		return nil
	case len(entries) > 1:
		op.addVia(doubt(AmbiguousMediaType, b.doc.Span(entry.Key), SeveralMediaTypes{content.Value, entry}), via)
	case entry.Key.Text != JSONMediaType:
		op.addVia(doubt(AmbiguousMediaType, b.doc.Span(entry.Key), InexactMediaType{entry}), via)
	}
	return b.readBodySchema(op, entry, via)
}

// jsonEntry returns the entry for exactly application/json, or else the first that means it.
func jsonEntry(entries []document.Member) document.Member {
	var first document.Member
	for _, entry := range entries {
		if entry.Key.Text == JSONMediaType {
			return entry
		}
		essence, _, _ := strings.Cut(entry.Key.Text, ";")
		if first.Key == nil && strings.EqualFold(strings.TrimSpace(essence), JSONMediaType) {
			first = entry
		}
	}
	return first
}

func (b *builder) readBodySchema(op *Operation, entry document.Member, via *Trail) *Schema {
	mediaType := b.model.MediaType(entry.Value)
	op.Add(b.quirks(mediaType)...)
	field := mediaType.Field("schema")
	if field.Value.IsNull() {
		op.addVia(drop(BodyNotObject, b.doc.Span(entry.Key), EmptyBody{Lacks: "schema"}), via)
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
		if own.Effect != Doubt {
			op.addVia(own, via)
		}
	}
	return nil
}

// judgeBodySchema returns nil for an object with properties, and otherwise points at the keyword to blame.
func (b *builder) judgeBodySchema(s *Schema) *Reason {
	isOtherType := len(s.Types) > 0 && !s.Is("object")
	if !isOtherType && (len(s.Properties) > 0 || s.opaque) {
		return nil
	}
	object, at := b.model.Schema(s.Node), s.At
	if typeField := object.Field("type"); typeField.Key != nil {
		at = b.doc.MemberSpan(typeField)
	}
	if isOtherType {
		return drop(BodyNotObject, at, BodyOfOtherType{s})
	}
	alternatives := cmp.Or(object.Field("oneOf"), object.Field("anyOf"))
	if alternatives.Key != nil {
		at = b.doc.Span(alternatives.Key)
	}
	return drop(BodyNotObject, at, BodyWithoutProperties{s, alternatives})
}
