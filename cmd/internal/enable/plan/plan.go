// Package plan works out what opting operations in does to a project's files, without writing them.
package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/enable"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
)

// Request says what to opt in.
type Request struct {
	Tree   files.Tree
	Config *config.Config
	// Options have one path, which is the listener's file.
	Options workspace.Options

	enable.Choices
	// Tags add the operations that have one of them, except those that are deprecated or can't be published.
	Tags []string
}

// Plan is checked: no tool is lost, and no other operation is opted in.
type Plan struct {
	// Files have no Before if they are new.
	Files      []files.Rewrite
	Operations []enable.Operation
	// Deprecated and Unpublishable have a tag of the request, but are left out.
	Deprecated    []string
	Unpublishable []*lint.Tool
	// Hidden names the arguments that are hidden, and AlsoDescribed the other tools that get a description.
	Hidden, AlsoDescribed []string
	// Before has no findings. After is the project with the changes.
	Before, After *workspace.Workspace
}

type planner struct {
	Plan
	request Request
	// tree has the overlay even if it is new.
	tree         files.Tree
	isOverlayNew bool
	base         enable.Request
	// edited is tree with the changes so far.
	edited editedTree
}

// Make returns the plan for all the operations, or else an error.
func Make(request Request) (*Plan, error) {
	p := &planner{request: request}
	if err := p.start(); err != nil {
		return nil, err
	}
	final := p.base
	if len(request.Tags) > 0 {
		tagged, err := p.publishable()
		if err != nil {
			return nil, err
		}
		final.Operations = slices.Concat(final.Operations, tagged)
	}
	if err := p.try(final, nil); err != nil {
		return nil, err
	}
	if err := enable.Check(p.Before.Result, p.After.Result, p.Operations); err != nil {
		return nil, err
	}
	for _, step := range request.Steps() {
		if err := p.changeArguments(step); err != nil {
			return nil, err
		}
	}
	return &p.Plan, nil
}

func (p *planner) changeArguments(change func(enable.Request) (enable.Step, error)) error {
	before := p.After
	request, err := p.requestFor(before, p.edited)
	if err != nil {
		return err
	}
	step, err := change(request)
	if err != nil {
		return err
	}
	if err := p.add(step.Files, nil); err != nil {
		return err
	}
	others, err := step.Check(before.Result, p.After.Result)
	p.Hidden, p.AlsoDescribed = append(p.Hidden, step.Hidden...), append(p.AlsoDescribed, others...)
	return err
}

// start reads the other listeners too: a new tool must not take one of their names.
func (p *planner) start() (err error) {
	options := p.request.Options
	options.Keep, options.MapOnly = lint.KeepMapping, true
	if p.Before, err = p.load(p.request.Tree, options); err != nil {
		return err
	}
	tree, created := withNewOverlays(p.request.Tree, p.Before)
	if p.tree, p.isOverlayNew = tree, len(created) > 0; p.isOverlayNew {
		if p.Before, err = p.load(tree, options); err != nil {
			return err
		}
	}
	p.base, err = p.requestFor(p.Before, tree)
	return err
}

func (p *planner) requestFor(w *workspace.Workspace, tree files.Tree) (enable.Request, error) {
	listener, err := onlyListener(w)
	if err != nil {
		return enable.Request{}, err
	}
	request := enable.NewRequest(w.Result, listener, func(name string) ([]byte, error) { return tree.Read(w.PathOf(name)) })
	request.Choices = p.request.Choices
	return request, nil
}

// onlyListener accepts a file that the config lists under several slugs, unless they have different overlays.
func onlyListener(w *workspace.Workspace) (*lint.Listener, error) {
	reported, name := slices.Collect(w.Result.Reported()), w.Options.Paths[0]
	switch {
	case len(reported) == 0 || slices.ContainsFunc(reported, func(l *lint.Listener) bool { return l.File != reported[0].File }):
		return nil, fmt.Errorf("%s is not one OpenAPI document", name)
	case slices.ContainsFunc(reported, func(l *lint.Listener) bool { return l.Overlay() != reported[0].Overlay() }):
		return nil, fmt.Errorf("the config lists %s with several overlays; choose one with --overlay", name)
	}
	return reported[0], nil
}

// publishable opts the tagged operations in on trial, because only then are they repaired.
func (p *planner) publishable() (tagged []string, err error) {
	if tagged, p.Deprecated, err = p.base.Tagged(p.request.Tags); err != nil {
		return nil, err
	}
	trial := p.base
	trial.Operations, trial.Handler = slices.Concat(trial.Operations, tagged), cmp.Or(trial.Handler, "AnyHandler")
	if err := p.try(trial, autofix.AllKinds); err != nil {
		return nil, err
	}
	named, _ := p.base.Labels() // the trial has found them
	isOptional := map[string]bool{}
	for _, op := range p.Operations {
		isOptional[op.Label] = !op.WasEnabled && !slices.Contains(named, op.Label)
	}
	isDropped := map[string]bool{}
	for _, tool := range p.After.Result.AfterFixes().Summaries() {
		if label := tool.Origin.Label(); isOptional[label] && !isDropped[label] && tool.Verdict == mapper.Dropped {
			isDropped[label], p.Unpublishable = true, append(p.Unpublishable, tool)
		}
	}
	p.Deprecated = slices.DeleteFunc(p.Deprecated, func(label string) bool { return slices.Contains(named, label) })
	return slices.DeleteFunc(tagged, func(label string) bool { return isDropped[label] }), nil
}

// try fills in the plan for one request.
func (p *planner) try(request enable.Request, fixes []autofix.Kind) error {
	outcome, err := enable.Apply(request)
	if err != nil {
		return p.explain(err)
	}
	p.Files, p.Operations, p.edited = nil, outcome.Operations, editedTree{p.tree, map[string][]byte{}}
	return p.add(outcome.Files, fixes)
}

// add puts changed files into the plan, and loads the project with them.
func (p *planner) add(changed []enable.File, fixes []autofix.Kind) (err error) {
	for _, file := range changed {
		path := p.Before.PathOf(file.Name)
		p.edited.contents[p.tree.Real(path)] = file.After
		if i := slices.IndexFunc(p.Files, func(earlier files.Rewrite) bool { return earlier.Path == path }); i >= 0 {
			p.Files[i].After = file.After
			continue
		}
		if p.isOverlayNew {
			file.Before, _ = p.request.Tree.Read(path) // nil if it is missing, and not only blank
		}
		p.Files = append(p.Files, files.Rewrite{Name: file.Name, Path: path, Before: file.Before, After: file.After})
	}
	options := p.request.Options
	options.Fixes = fixes
	if p.request.ChangesArguments() {
		options.Keep = lint.KeepMapping
	}
	p.After, err = p.load(p.edited, options)
	return err
}

func (p *planner) explain(err error) error {
	if l, _ := onlyListener(p.Before); l.Bundle == nil && len(l.Parts) > 0 {
		return fmt.Errorf("%w\n%s refers to other files: to reach their operations, give it bundle: true in the config",
			err, l.File)
	}
	return err
}

func (p *planner) load(tree files.Tree, options workspace.Options) (*workspace.Workspace, error) {
	w := workspace.Load(tree, p.request.Config, options)
	return w, errors.Join(w.Problems...)
}
