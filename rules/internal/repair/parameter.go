package repair

import (
	"errors"
	"fmt"
	"slices"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

var errNoPlainForm = errors.New("only a string, a number, a boolean or an array of these has a plain form")

// ContentToSchema replaces the content of one of an operation's own parameters by the schema inside it.
func (r *Repairer) ContentToSchema(operation, parameter *document.Node) (*edit.Change, error) {
	content := parameter.Member("content")
	if !r.isItemOf(operation.Get("parameters"), parameter) || r.doc.Referred().Uses[parameter] > 0 {
		return nil, errShared
	}
	if r.doc.Referred().Passed[content.Value] {
		return nil, errReferredTo
	}
	entries := members(content.Value)
	if len(entries) != 1 || !entries[0].Value.Get("schema").Is(document.Map) || entries[0].Value.Get("encoding") != nil {
		return nil, errors.New("it doesn't have exactly one media type with a schema")
	}
	media := entries[0].Value
	if err := r.spend(parameter); err != nil {
		return nil, err
	}
	if err := r.checkPlainForm(media.Get("schema")); err != nil {
		return nil, err
	}
	if hasExample(parameter) && hasExample(media) {
		return nil, errors.New("both the parameter and its media type have an example")
	}
	for key := range media.Members() {
		if parameter.Get(key.Text) != nil {
			return nil, fmt.Errorf("both the parameter and its media type have %s", wording.Quote(key.Text))
		}
	}
	return written(edit.ReplaceMember(r.doc, content, kept(members(media))...))
}

// isItemOf finds the item by its offset, since a list can have thousands.
func (r *Repairer) isItemOf(list, item *document.Node) bool {
	return slices.ContainsFunc(r.doc.PathTo(item.Offset()), func(step document.Step) bool {
		return step.Value == item && list.Item(step.Index) == item
	})
}

// hasExample covers both keys, since OpenAPI allows only one of them in a parameter.
func hasExample(n *document.Node) bool { return n.Get("example") != nil || n.Get("examples") != nil }

// checkPlainForm declines a value that needs JSON. OpenAPI's styles don't define nested values,
// and in a query they turn an object's properties into parameters of their own.
func (r *Repairer) checkPlainForm(n *document.Node) error {
	parts, name, err := r.partsAndType(part{Schema: r.schemas.Schema(n)})
	if err != nil {
		return err
	}
	if name == "array" {
		var items []part
		for _, item := range schemasOf(parts).Uses(schema.Items) {
			items = append(items, part{Schema: item.Schema})
		}
		if _, name, err = r.partsAndType(items...); err != nil {
			return err
		}
	}
	if name == "array" || name == "object" {
		return errNoPlainForm
	}
	return nil
}

func (r *Repairer) partsAndType(schemas ...part) ([]part, string, error) {
	parts, err := r.partsOf(schemas...)
	if err != nil {
		return nil, "", err
	}
	t, err := typeOfAll(parts)
	return parts, t.name, err
}
