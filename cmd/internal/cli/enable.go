package cli

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/enable"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// enabler is one run of xmcplint enable.
type enabler struct {
	*app
	handler string
	dryRun  bool
}

func (a *app) enableCommand() *cobra.Command {
	e := &enabler{app: a}
	cmd := &cobra.Command{
		Use:   "enable FILE OPERATION...",
		Short: "Opt operations in as tools",
		Long: `Opt operations in as tools: write x-mcp-enabled, a snake_case x-mcp-name and an
x-mcp-description, and print each verdict. The rest of the file stays as it is, and a tool
that is opted in already keeps its name.

An OPERATION is an operationId or "METHOD /path". xmcplint tools --all lists them.
The exit code is 1 if one of them is dropped.`,
		Example: `  xmcplint enable orders.yaml getOrder "POST /orders" --handler OrdersHandler
  xmcplint enable orders.yaml cancelOrder --dry-run`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("enable needs a FILE and at least one OPERATION; see xmcplint enable --help")
			}
			if cmd.Flags().Changed("handler") && strings.TrimSpace(e.handler) == "" {
				return errors.New("--handler can't be empty")
			}
			return e.run(args[0], args[1:])
		},
	}
	a.addProjectFlags(cmd)
	cmd.Flags().StringVar(&e.handler, "handler", "", "the handler's `name`, for the operations that have none")
	cmd.Flags().BoolVar(&e.dryRun, "dry-run", false, "print the patch, and write nothing")
	return cmd
}

func (e *enabler) run(name string, operations []string) error {
	if name == "-" {
		return errors.New("enable edits a file, so it can't read standard input")
	}
	// The other listeners are read too: a new tool must not take one of their names.
	before, err := e.loadWith(nil, e.mapOptions([]string{name}))
	if err != nil {
		return err
	}
	outcome, err := e.annotate(name, before, operations)
	if err != nil {
		return err
	}
	var rewrites []files.Rewrite
	contents := map[string][]byte{}
	for _, file := range outcome.Files {
		path := before.PathOf(file.Name)
		rewrites = append(rewrites, files.Rewrite{Name: file.Name, Path: path, Before: file.Before, After: file.After})
		contents[files.Real(path)] = file.After
	}
	after, err := e.loadWith(contents, e.options([]string{name}))
	if err != nil {
		return err
	}
	if err := enable.Check(before.Result, after.Result, outcome.Operations); err != nil {
		return err
	}
	if e.dryRun {
		for _, rewrite := range rewrites {
			e.printPatch(rewrite)
		}
	} else if _, err := files.RewriteAll(rewrites...); err != nil {
		return err
	}
	e.noteGuesses(after)
	return e.report(name, isSwagger(before.Result), after.Result, outcome)
}

// isSwagger is false for a listener that is bundled, since its bundle is OpenAPI 3.
func isSwagger(result *lint.Result) bool {
	return slices.ContainsFunc(slices.Collect(result.Reported()), func(l *lint.Listener) bool {
		return l.Mapped.Document.Root.Get("swagger") != nil
	})
}

// editedTree has other contents for some files, by their real paths.
type editedTree struct {
	files.Tree
	contents map[string][]byte
}

func (t editedTree) Read(path string) ([]byte, error) {
	if content, isEdited := t.contents[t.Real(path)]; isEdited {
		return content, nil
	}
	return t.Tree.Read(path)
}

func (e *enabler) loadWith(contents map[string][]byte, options workspace.Options) (*workspace.Workspace, error) {
	w, err := e.load(editedTree{git.Disk(), contents}, options)
	if err != nil {
		return nil, err
	}
	return w, errors.Join(w.Problems...)
}

func (e *enabler) annotate(name string, w *workspace.Workspace, operations []string) (enable.Outcome, error) {
	reported := slices.Collect(w.Result.Reported())
	// The config may list one file under several slugs.
	if len(reported) == 0 || slices.ContainsFunc(reported, func(l *lint.Listener) bool { return l.File != reported[0].File }) {
		return enable.Outcome{}, fmt.Errorf("%s is not one OpenAPI document", name)
	}
	listener := reported[0]
	request := enable.NewRequest(w.Result, listener, func(name string) ([]byte, error) { return files.Disk{}.Read(w.PathOf(name)) })
	request.Operations, request.Handler = operations, e.handler
	outcome, err := enable.Apply(request)
	if err != nil && listener.Bundle == nil && len(listener.Parts) > 0 {
		err = fmt.Errorf("%w\n%s refers to other files: to reach their operations, give it bundle: true in the config", err, name)
	}
	return outcome, err
}

// report prints the verdicts and what to do next.
func (e *enabler) report(name string, isSwagger bool, result *lint.Result, outcome enable.Outcome) error {
	byLabel := map[string][]*lint.Tool{}
	for _, tool := range result.Summaries() {
		byLabel[tool.Origin.Label()] = append(byLabel[tool.Origin.Label()], tool)
	}
	var tools []*lint.Tool
	for _, op := range outcome.Operations {
		tools = append(tools, byLabel[op.Label]...)
	}
	out := e.out
	if e.dryRun { // standard output has only the patch, so that it can be applied
		_ = out.Flush() // the error stays for the last flush
		out = bufio.NewWriter(e.stderr)
	}
	report.Verdicts(out, tools, e.palette())
	_ = out.Flush() // as above, and errors on stderr are never reported
	e.noteWhatWasDone(name, outcome)

	lacksHandler := func(tool *lint.Tool) bool { return slices.Contains(tool.Codes, mapper.MissingHandler) }
	if slices.ContainsFunc(tools, lacksHandler) && e.handler == "" {
		e.note("a tool needs a handler: run this command again with --handler NAME")
	}
	hasBodyParameter := func(tool *lint.Tool) bool { return slices.Contains(tool.Codes, mapper.BodyParameter) }
	if isSwagger && slices.ContainsFunc(tools, hasBodyParameter) {
		e.note("a tool with a body needs OpenAPI 3: xmcplint bundle %s -o OUT converts the document", name)
	}
	if slices.ContainsFunc(tools, func(tool *lint.Tool) bool { return tool.Verdict != mapper.Published }) {
		next := "xmcplint check " + name + " gives the reasons"
		if slices.ContainsFunc(result.Findings, func(f *lint.Finding) bool { return f.Fix != nil && !f.Fix.IsSafe() }) {
			next += ", and with --unsafe-fixes it fixes what it can"
		}
		e.note("%s", next)
	}
	if slices.ContainsFunc(tools, func(tool *lint.Tool) bool { return tool.Verdict == mapper.Dropped }) {
		return errFailed
	}
	return nil
}

func (e *enabler) noteWhatWasDone(name string, outcome enable.Outcome) {
	var enabled, already, undescribed, changed []string
	for _, file := range outcome.Files {
		changed = append(changed, file.Name)
	}
	if len(changed) == 0 {
		changed = []string{name}
	}
	for _, op := range outcome.Operations {
		if op.WasEnabled {
			already = append(already, op.Label)
		} else {
			enabled = append(enabled, op.Label)
		}
		if op.MadeUpDescription {
			undescribed = append(undescribed, op.Label)
		}
		if op.KeptHandler {
			e.note("note: %s keeps the handler that it has", op.Label)
		}
	}
	verb := "enabled"
	if e.dryRun {
		verb = "would enable"
	}
	e.note("%s %s in %s", verb, wording.Count(len(enabled), "operation"), wording.List(changed))
	if len(already) > 0 {
		e.note("note: %s %s opted in already, so the name and description stay as they are",
			wording.List(already), wording.Plural(len(already), "was", "were"))
	}
	if len(undescribed) > 0 {
		e.note("note: the document has no useful description for %s, so one was made from the name; please improve it",
			wording.List(undescribed))
	}
}
