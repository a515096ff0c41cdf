package cli

import (
	"errors"
	"fmt"
	"slices"

	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

// expectation is what verify holds a server to.
type expectation struct {
	workspace *workspace.Workspace
	predicted *contract.List
	scope     contract.Scope
	// functionsApp is the app that the server runs, or nil for the gateway.
	functionsApp *azure.App
}

func (v *verifier) predict(paths []string) error {
	isAppRoute := v.source.endpoint != nil && v.source.endpoint.IsFunctionsApp()
	w, err := v.loadWhole(v.mapOptions(paths))
	// A snapshot, or the tool rules, can do without any file.
	if canDoWithout := len(paths) == 0 && (isAppRoute || v.expect != ""); err != nil && (!canDoWithout || !errors.Is(err, workspace.ErrNothingFound)) {
		return err
	}
	v.scope = contract.Scope{Slugs: map[string]bool{}, Basis: func(code mapper.Code) string { return string(rules.Find(string(code)).Basis) }}
	apps, hasListeners := w.Result.Apps, len(slices.Collect(w.Result.Reported())) > 0
	isGateway := v.source.endpoint != nil && v.source.endpoint.IsGateway()
	switch {
	case hasListeners && (!isAppRoute || len(apps) == 0 && len(paths) > 0) || isGateway:
		w = w.WithoutApps()
		v.noteGuesses(w)
		for _, l := range w.Result.Listeners {
			v.scope.Slugs[l.Slug] = v.scope.Slugs[l.Slug] || !l.Background
		}
	case len(apps) > 1 && v.expect == "":
		return fmt.Errorf("a server runs one Functions app, and there are several here: name the folder of %s", wording.ListOf(apps, func(a *lint.App) string { return a.Folder }))
	case len(apps) == 1:
		v.functionsApp, w = apps[0].App, w.WithApps(apps[0].App)
	default:
		v.functionsApp, w = &azure.App{Folder: v.source.name, Partial: true}, w.WithApps()
	}
	v.workspace, v.predicted, v.scope.Partial = w, contract.ListOf(w.Result, w.ProjectPath), v.functionsApp != nil && v.functionsApp.Partial
	if v.expect != "" {
		return v.expectSnapshot()
	}
	if isGateway && !hasListeners {
		return errors.New("the URL is the gateway's, and there is no listener here to compare it with")
	}
	return v.refuseUnreadable()
}

// refuseUnreadable keeps a syntax error from passing as a listener with nothing to verify.
func (v *verifier) refuseUnreadable() error {
	var errs []error
	for l := range v.workspace.Result.Reported() {
		if err := l.Mapped.Document.Err; err != nil {
			errs = append(errs, fmt.Errorf("there is no prediction for a document that can't be read: %w", err))
		}
	}
	return errors.Join(errs...)
}

func (v *verifier) expectSnapshot() (err error) {
	if v.predicted, err = v.readSnapshot(v.expect, v.workspace); err != nil {
		return err
	}
	v.scope.Partial = false
	for _, tool := range v.predicted.Tools {
		if slug := tool.Origin.Slug; slug != "" {
			v.scope.Slugs[slug], v.functionsApp = true, nil
		}
	}
	return nil
}

// lintServed runs the tool rules on the tools of an app that only the server could show.
func (v *verifier) lintServed(served []*mapper.Tool) *lint.Result {
	if v.functionsApp == nil || !v.functionsApp.Partial {
		return &lint.Result{}
	}
	return v.workspace.WithApps(azure.Served(v.functionsApp.Folder, v.source.name, served)).Result
}
