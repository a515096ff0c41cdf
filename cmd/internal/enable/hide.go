package enable

import (
	"errors"
	"fmt"
	"slices"

	"xmcplint/lint/bundle"
	"xmcplint/lint/edit"
	"xmcplint/lint/overlay"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

// Hide takes optional arguments out of one operation, and out of no other.
func Hide(request Request) (Step, error) {
	op, err := request.tool()
	if err != nil {
		return Step{}, err
	}
	hiding, err := request.hiding(op)
	if err != nil {
		return Step{}, err
	}
	a := newAnnotator(request)
	if a.overlay != "" {
		err = a.hideInOverlay(hiding)
	} else {
		err = a.hideInDocument(op, hiding)
	}
	if err != nil {
		return Step{}, err
	}
	files, err := a.changedFiles()
	return Step{Files: files, Hidden: slices.Concat(hiding.Parameters, hiding.Properties), tool: op}, err
}

func (r Request) hiding(op *mapper.Operation) (bundle.Hiding, error) {
	required := op.Arguments.RequiredNames()
	var errs []error
	for _, name := range slices.Concat(r.Hide, r.Only) {
		_, err := r.argumentNamed(op, name)
		switch isToHide := slices.Contains(r.Hide, name); {
		case err != nil && (!isToHide || !r.overlayHides(op, name)):
			errs = append(errs, err)
		case isToHide && required[name]:
			errs = append(errs, fmt.Errorf("can't hide %s: it is required, so every call without it would fail", wording.Quote(name)))
		}
	}
	hiding := bundle.Hiding{Operation: op.Origin, HidesLaterOnes: r.Only != nil}
	for _, name := range argumentNames(op) {
		isHidden := slices.Contains(r.Hide, name) || r.Only != nil && !slices.Contains(r.Only, name) && !required[name]
		switch {
		case !isHidden:
		case slices.ContainsFunc(r.Descriptions, func(d Description) bool { return d.Argument == name }):
			errs = append(errs, fmt.Errorf("can't both describe and hide %s", wording.Quote(name)))
		case parameterNamed(op, name) != nil:
			hiding.Parameters = append(hiding.Parameters, name)
		default:
			hiding.Properties = append(hiding.Properties, name)
		}
	}
	return hiding, errors.Join(errs...)
}

func (a *annotator) hideInOverlay(hiding bundle.Hiding) error {
	s, err := a.open(a.overlay)
	if err != nil {
		return err
	}
	actions, err := a.bundle.Built.ActionsFor(hiding)
	if version := overlay.AllowCopies(s.doc); actions.HasCopies && version != nil {
		s.changes = append(s.changes, version)
	}
	s.actions = actions.List
	return err
}

func (a *annotator) hideInDocument(op *mapper.Operation, hiding bundle.Hiding) error {
	doc := a.listener.Document
	indexes := map[*document.Node][]int{} // by list
	for _, name := range hiding.Parameters {
		list, index, err := a.itemOf(op, parameterNamed(op, name))
		if err != nil {
			return fmt.Errorf("can't hide %s: %w", wording.Quote(name), err)
		}
		indexes[list] = append(indexes[list], index)
	}
	for list := range indexes {
		if err := a.addChange(edit.RemoveItems(doc, list, indexes[list]...)); err != nil {
			return fmt.Errorf("can't hide %s: %w", wording.ListOf(hiding.Parameters, wording.Quote), err)
		}
	}
	if len(hiding.Properties) == 0 {
		return nil
	}
	change, err := rules.WithoutProperties(a.listener, op, hiding.Properties)
	if err != nil {
		err = fmt.Errorf("%w; an overlay can hide it, so add --overlay FILE", err)
	} else {
		err = a.addChange(change)
	}
	if err != nil {
		return fmt.Errorf("can't hide %s: %w", wording.ListOf(hiding.Properties, wording.Quote), err)
	}
	return nil
}

// itemOf finds a parameter in the list of its operation, or in that of a path which has no other operation.
func (a *annotator) itemOf(op *mapper.Operation, p *mapper.Parameter) (list *document.Node, index int, err error) {
	var pathItem *document.Node
	operations := 0
	for _, declared := range a.listener.Declared {
		if declared.Path.Text == op.Origin.Path {
			pathItem, operations = declared.PathItem.Node, operations+1
		}
	}
	var targets document.Index
	for _, owner := range []*document.Node{op.Node, pathItem} {
		list = owner.Get("parameters")
		index = slices.IndexFunc(slices.Collect(list.Items()), func(item *document.Node) bool {
			return item == p.Node || item.Get("$ref") != nil && targets.Follow(a.listener.Document.Root, item.Get("$ref").Scalar()) == p.Node
		})
		if index >= 0 && owner == pathItem && operations > 1 {
			return nil, 0, bundle.ErrSharedParameter
		} else if index >= 0 {
			return list, index, nil
		}
	}
	return nil, 0, errNeedsOverlay
}
