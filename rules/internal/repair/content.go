package repair

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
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
		if err := r.checkVariants(all[index].Value, entry); err != nil {
			return nil, err
		}
		fields[index] = edit.Field{Key: "content", Value: edit.Map(json)}
		return written(edit.Rewrite(r.doc, body, fields...))
	}
	content, referred := body.Get("content"), r.doc.Referred()
	if content.Member(entry.Key.Text) != entry { // a key is repeated, or in another letter case
		return nil, errLayout
	}
	if edit.IsMergeKey(content.Member("<<").Key) {
		return nil, errMergeKey
	}
	if referred.Uses[body] > 0 || referred.Uses[content] > 0 {
		return nil, errShared
	}
	for key, value := range content.Members() {
		if key.Text != mapper.JSONMediaType && referred.Passed[value] {
			return nil, errReferredTo
		}
	}
	if content.Len() == 1 {
		return written(edit.Retext(r.doc, entry.Key, mapper.JSONMediaType))
	}
	if err := r.checkVariants(content, entry); err != nil {
		return nil, err
	}
	return written(edit.Rewrite(r.doc, content, json))
}

// checkVariants declines to choose among spellings of application/json, such as versions, whose schemas differ.
func (r *Repairer) checkVariants(content *document.Node, chosen document.Member) error {
	if chosen.Key.Text == mapper.JSONMediaType {
		return nil
	}
	if err := r.spend(content); err != nil { // comparing expands aliases
		return err
	}
	schemaOf := func(media *document.Node) string {
		return cmp.Or(media.Get("schema"), &document.Node{Kind: document.Null}).JSON()
	}
	schema := schemaOf(chosen.Value)
	for key, value := range content.Members() {
		if mapper.IsJSON(key.Text) && schemaOf(value) != schema {
			return fmt.Errorf("%s and %s have different schemas", wording.Quote(chosen.Key.Text), wording.Quote(key.Text))
		}
	}
	return nil
}
