package cli

import (
	"errors"
	"fmt"
	"slices"

	"xmcplint/cmd/internal/baseline"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/calibrate"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

// expectation is what verify compares a server's tools with.
type expectation struct {
	workspace *workspace.Workspace
	predicted *contract.List
	scope     contract.Scope
	// functionsApp is the app that the server runs, or nil for the gateway.
	functionsApp *azure.App
}

// predict decides whether the server is the gateway or a Functions app, and which tools it should list.
func (v *verifier) predict(paths []string) error {
	isAppRoute := v.source.endpoint != nil && v.source.endpoint.IsFunctionsApp()
	isGateway := v.source.endpoint != nil && v.source.endpoint.IsGateway()
	w, err := v.loadWhole(v.mapOptions(paths))
	// Neither a snapshot nor the rules on an app's served tools need a local file.
	needsFiles := len(paths) > 0 || !isAppRoute && v.expect == "" && v.save == ""
	if err != nil && (needsFiles || !errors.Is(err, workspace.ErrNothingFound)) {
		return err
	}
	v.scope.Slugs = map[string]bool{}
	v.scope.Basis = func(code mapper.Code) string { return string(rules.Find(string(code)).Basis) }

	apps, hasListeners := w.Result.Apps, len(slices.Collect(w.Result.Reported())) > 0
	namesOnlyListeners := len(apps) == 0 && len(paths) > 0
	switch {
	case !isAppRoute && !hasListeners && v.expect == "" && v.save != "" && (isGateway || len(apps) == 0):
		v.workspace, v.predicted, v.scope.Partial = w.WithoutApps(), contract.NewList(), true
		return nil
	case isGateway && !hasListeners && v.expect == "":
		return errors.New("the URL is the gateway's, but there is no listener here to compare it with")
	case isGateway, hasListeners && (!isAppRoute || namesOnlyListeners):
		v.expectListeners(w.WithoutApps())
	case len(apps) > 1 && v.expect == "":
		return fmt.Errorf("a server runs one Functions app, but there are several here; name the folder of one of them: %s",
			wording.ListOf(apps, func(a *lint.App) string { return a.Folder }))
	case len(apps) == 1:
		v.functionsApp, v.workspace = apps[0].App, w.WithApps(apps[0].App)
	default:
		v.functionsApp, v.workspace = &azure.App{Folder: v.source.String(), Partial: true}, w.WithApps()
	}
	if v.expect != "" {
		return v.expectSnapshot()
	}
	v.predicted, v.scope.Partial = contract.ListOf(v.workspace.Result, v.workspace.ProjectPath), v.appIsIncomplete()
	return v.refuseUnreadable()
}

func (v *verifier) expectListeners(w *workspace.Workspace) {
	v.workspace, v.scope.Keywords = w, w.Profile().Keywords
	v.noteGuesses(w)
	for _, l := range w.Result.Listeners {
		v.scope.Slugs[l.Slug] = v.scope.Slugs[l.Slug] || !l.Background
	}
}

// appIsIncomplete reports whether the server runs an app whose files don't show all its tools.
func (v *verifier) appIsIncomplete() bool { return v.functionsApp != nil && !v.functionsApp.Complete() }

// refuseUnreadable keeps a document with a syntax error from passing as a listener with no tools.
func (v *verifier) refuseUnreadable() error {
	var errs []error
	for l := range v.workspace.Result.Reported() {
		if err := l.Mapped.Document.Err; err != nil {
			errs = append(errs, fmt.Errorf("can't predict the tools of a document that can't be read: %w", err))
		}
	}
	return errors.Join(errs...)
}

func (v *verifier) expectSnapshot() (err error) {
	v.predicted, err = v.readSnapshot(v.expect)
	if err != nil {
		return err
	}
	baseline.Narrow(v.predicted, v.workspace)
	for _, tool := range v.predicted.Listed() {
		if tool.Origin.Kind == mapper.ListenerOperation {
			v.scope.Slugs[tool.Origin.Slug], v.functionsApp = true, nil
		}
	}
	return nil
}

// lintServed runs the rules on the tools of an app that only the server can show.
func (v *verifier) lintServed(served []*mapper.Tool) *lint.Result {
	if !v.appIsIncomplete() {
		return &lint.Result{}
	}
	return v.workspace.WithApps(azure.Served(v.functionsApp.Folder, v.source.String(), served)).Result
}

// noteCalibration suggests calibrating where the gateway may not behave as the prediction assumes.
func (v *verifier) noteCalibration(changes []contract.Change) {
	if v.functionsApp != nil || v.expect != "" {
		return
	}
	uncertain := map[string]bool{}
	for _, tool := range v.predicted.Listed() {
		uncertain[tool.Name] = tool.Verdict == mapper.Uncertain
	}
	contradictsProfile := func(c contract.Change) bool {
		return c.Fails() && c.Kind != contract.Duplicate && c.Kind != contract.DescriptionChanged
	}
	isAboutDoubt := func(c contract.Change) bool { return uncertain[c.Tool] }
	isCalibrated := v.workspace.Profile().IsCalibrated()
	switch {
	case isCalibrated && slices.ContainsFunc(changes, contradictsProfile):
		v.note("note: the prediction uses the answers in %s. If the gateway has already reloaded these documents, "+
			"its behaviour has changed: calibrate again, starting with xmcplint calibrate init", calibrate.FileName)
	case !isCalibrated && slices.ContainsFunc(changes, isAboutDoubt):
		v.note("note: to learn how this gateway treats uncertain tools, run xmcplint calibrate init")
	}
}
