package enable

import (
	"errors"
	"fmt"
	"strings"

	"xmcplint/lint/bundle"
	"xmcplint/lint/edit"
	"xmcplint/lint/overlay"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

const descriptionKey = "description"

// Describe writes the descriptions of arguments where the parameter or property is declared, which tools may share.
func Describe(request Request) (Step, error) {
	op, err := request.tool()
	if err != nil {
		return Step{}, err
	}
	a := newAnnotator(request)
	var errs []error
	for _, d := range request.Descriptions {
		argument, err := request.argumentNamed(op, d.Argument)
		if err != nil {
			errs = append(errs, err)
		} else if err := a.describe(op, argument, d.Text); err != nil {
			errs = append(errs, fmt.Errorf("can't describe %s: %w", wording.Quote(d.Argument), err))
		}
	}
	if len(errs) > 0 {
		return Step{}, errors.Join(errs...)
	}
	files, err := a.changedFiles()
	return Step{Files: files, tool: op, descriptions: request.Descriptions}, err
}

func (a *annotator) describe(op *mapper.Operation, argument mapper.Property, text string) error {
	if argument.Schema.Description == text {
		return nil
	}
	if a.bundle != nil && a.listener.Document.Format == document.YAML && strings.ContainsFunc(text, nswag.IsWide) {
		return errors.New("a bundle in YAML leaves out emoji, since the gateway may not load them; write the text without")
	}
	if a.overlay != "" {
		return a.describeInOverlay(op, argument, text)
	}
	doc, description := a.listener.Document, edit.Field{Key: descriptionKey, Value: edit.String(text)}
	written := doc.PathTo(argument.At.Start).Last().Value
	if p := parameterNamed(op, argument.Name); p != nil {
		written = p.Node
	}
	switch target := argument.Schema.Node; {
	case !written.Is(document.Map):
		return errors.New("it has no schema")
	case a.bundle == nil && written.Get("$ref") != nil && target != nil && target != written:
		// NSwag ignores a description beside a $ref, and the target's own is for all its uses.
		fields := []edit.Field{description}
		for key, value := range target.Members() {
			if key.Text != descriptionKey && written.Get(key.Text) == nil {
				fields = append(fields, edit.Keep(document.Member{Key: key, Value: value}))
			}
		}
		for key, value := range written.Members() {
			if key.Text != descriptionKey && key.Text != "$ref" {
				fields = append(fields, edit.Keep(document.Member{Key: key, Value: value}))
			}
		}
		return a.addChange(edit.Rewrite(doc, written, fields...))
	case written.Get(descriptionKey) != nil:
		return a.addChange(edit.Set(doc, written.Member(descriptionKey), description.Value))
	}
	after := "type"
	if written.Get("in") != nil {
		after = "in"
	}
	return a.addChange(edit.Add(doc, written, after, description))
}

func (a *annotator) describeInOverlay(op *mapper.Operation, argument mapper.Property, text string) error {
	s, err := a.open(a.overlay)
	if err != nil {
		return err
	}
	at := argument.At.Original()
	target := a.bundle.Built.TargetsOf([]bundle.Spot{{File: at.Source.Name, Offset: at.Start, Operation: op.Origin}})[0].Own
	if target == "" {
		return errors.New("it is not written out in one place")
	}
	description := edit.Field{Key: descriptionKey, Value: edit.String(text)}
	// An earlier action is edited if the argument still has its text.
	if update := overlay.LastUpdate(s.doc, target, descriptionKey); update != nil && !update.Shared() &&
		update.Get(descriptionKey).Scalar() == argument.Schema.Description {
		return s.write(update, []edit.Field{description})
	}
	s.actions = append(s.actions, overlay.NewUpdate(target, description))
	return nil
}
