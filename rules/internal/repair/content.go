package repair

import (
	"errors"
	"slices"

	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

var errShared = errors.New("other operations may use it too")

// KeepOnlyJSON leaves an operation's request body with one media type: entry, under the key application/json.
// A body that is a $ref is copied into the operation, so that other operations keep their media types.
func (r *Repairer) KeepOnlyJSON(body *document.Node, entry document.Member) (*edit.Change, error) {
	json := edit.Keep(entry)
	json.Key = mapper.JSONMediaType
	if body.Get("$ref") != nil {
		all, err := r.resolved(body)
		if err != nil {
			return nil, err
		}
		fields := kept(all)
		index := slices.IndexFunc(fields, func(f edit.Field) bool { return f.Key == "content" })
		if index < 0 {
			return nil, errLayout
		}
		fields[index] = edit.Field{Key: "content", Value: edit.Map(json)}
		return written(edit.Rewrite(r.doc, body, fields...))
	}
	content, referred := body.Get("content"), r.referred()
	if content.Member(entry.Key.Text) != entry { // a key is repeated, or in another letter case
		return nil, errLayout
	}
	if referred.uses[body] > 0 || referred.uses[content] > 0 {
		return nil, errShared
	}
	for key, value := range content.Members() {
		if key.Text != mapper.JSONMediaType && referred.passed[value] {
			return nil, errReferredTo
		}
	}
	if content.Len() == 1 {
		return written(edit.Retext(r.doc, entry.Key, mapper.JSONMediaType))
	}
	return written(edit.Rewrite(r.doc, content, json))
}

// ContentToSchema replaces the content of one of an operation's own parameters by the schema inside it.
func (r *Repairer) ContentToSchema(operation, parameter *document.Node) (*edit.Change, error) {
	content := parameter.Member("content")
	if !slices.Contains(slices.Collect(operation.Get("parameters").Items()), parameter) || r.referred().uses[parameter] > 0 {
		return nil, errShared
	}
	if r.referred().passed[content.Value] {
		return nil, errReferredTo
	}
	entries := members(content.Value)
	if len(entries) != 1 || !entries[0].Value.Get("schema").Is(document.Map) || entries[0].Value.Get("encoding") != nil {
		return nil, errors.New("it doesn't have exactly one media type with a schema")
	}
	return written(edit.ReplaceMember(r.doc, content, kept(members(entries[0].Value))...))
}
