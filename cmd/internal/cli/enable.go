package cli

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/enable/plan"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

// enabler is one run of xmcplint enable.
type enabler struct {
	*app
	request plan.Request
	overlay string
	dryRun  bool
}

func (a *app) enableCommand() *cobra.Command {
	e := &enabler{app: a}
	cmd := &cobra.Command{
		Use:   "enable FILE [OPERATION...]",
		Short: "Opt operations in as tools",
		Long: `Opt operations in as tools: write x-mcp-enabled, a snake_case x-mcp-name and an
x-mcp-description, and print each verdict. The rest of the file stays as it is, and a tool
that is opted in already keeps its name. If the listener has an overlay, only that is written.

An OPERATION is an operationId or "METHOD /path". xmcplint tools --all lists them.
The exit code is 1 if one of them is dropped.`,
		Example: `  xmcplint enable orders.yaml getOrder "POST /orders" --handler OrdersHandler
  xmcplint enable generated.json --tag Orders --handler OrdersHandler --overlay orders.overlay.yaml
  xmcplint enable orders.yaml getOrder --description "Reads one order, with its lines." --dry-run`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := e.checkUsage(cmd, args); err != nil {
				return err
			}
			e.request.Operations = args[1:]
			return e.run(args[0])
		},
	}
	a.addProjectFlags(cmd)
	flags, r := cmd.Flags(), &e.request
	flags.StringVar(&r.Handler, "handler", "", "the handler's `name`, for the operations that have none")
	flags.StringVar(&r.WorkflowSpaceID, "workflow-space-id", "", "the handler's workflowSpaceId, a `GUID`")
	flags.StringArrayVar(&r.Tags, "tag", nil, "opt in the operations with this `tag`, unless they are deprecated or would be dropped")
	flags.StringVar(&r.Name, "name", "", "the x-mcp-name of one operation; the tool's `name` has the slug before it")
	flags.StringVar(&r.Description, "description", "", "the x-mcp-description of one operation, as `text`")
	flags.StringVar(&e.overlay, "overlay", "", "write to this overlay `file`, and create it if needed (default: from the config)")
	flags.BoolVar(&e.dryRun, "dry-run", false, "print the patch, and write nothing")
	return cmd
}

func (e *enabler) checkUsage(cmd *cobra.Command, args []string) error {
	switch r := e.request; {
	case len(args) == 0 || len(args) == 1 && len(r.Tags) == 0:
		return errors.New("enable needs a FILE, and an OPERATION or --tag; see xmcplint enable --help")
	case args[0] == "-":
		return errors.New("enable edits a file, so it can't read standard input")
	case r.Name+r.Description != "" && (len(args) > 2 || len(r.Tags) > 0):
		return errors.New("--name and --description need exactly one OPERATION, and no --tag")
	case r.WorkflowSpaceID != "" && !rules.IsWorkspaceID(r.WorkflowSpaceID):
		return errors.New("--workflow-space-id must be a GUID, such as 3a11b0e2-0000-4000-8000-000000000000")
	}
	return notEmpty(cmd, "handler", "workflow-space-id", "name", "description", "overlay")
}

// notEmpty refuses a blank value, which is usually a variable that a script did not set.
func notEmpty(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		if flag := cmd.Flags().Lookup(name); flag.Changed && strings.TrimSpace(flag.Value.String()) == "" {
			return fmt.Errorf("--%s can't be empty", name)
		}
	}
	return nil
}

func (e *enabler) run(name string) (err error) {
	r := e.request
	r.Tree, r.Options = e.disk(), e.options([]string{name})
	if e.overlay != "" {
		r.Options.Overlay = files.Resolve(e.folder, e.overlay)
	}
	if r.Config, err = config.Load(git.Disk(), e.folder, e.configPath); err != nil {
		return err
	}
	p, err := plan.Make(r)
	if err != nil {
		return err
	}
	if err := e.write(p.Files); err != nil {
		return err
	}
	e.noteGuesses(p.After)
	return e.report(name, p)
}

func (e *enabler) write(rewrites []files.Rewrite) (err error) {
	switch {
	case e.dryRun:
		for _, rewrite := range rewrites {
			e.printPatch(rewrite)
		}
	case len(rewrites) == 1 && rewrites[0].Before == nil: // a new overlay
		if err := files.Create(rewrites[0].Path, rewrites[0].After); err != nil {
			return files.Describe(rewrites[0].Name, err)
		}
	default:
		_, err = files.RewriteAll(rewrites...)
	}
	return err
}

// report prints the verdicts and what to do next.
func (e *enabler) report(name string, p *plan.Plan) error {
	byLabel := map[string][]*lint.Tool{}
	for _, tool := range p.After.Result.Summaries() {
		byLabel[tool.Origin.Label()] = append(byLabel[tool.Origin.Label()], tool)
	}
	var tools []*lint.Tool
	for _, op := range p.Operations {
		tools = append(tools, byLabel[op.Label]...)
	}
	out := e.out
	if e.dryRun { // standard output has only the patch, so that it can be applied
		_ = out.Flush() // the error stays for the last flush
		out = bufio.NewWriter(e.stderr)
	}
	report.Verdicts(out, tools, e.palette())
	report.Skipped(out, p.Deprecated, p.Unpublishable, e.palette())
	_ = out.Flush() // as above, and errors on stderr are never reported
	e.noteWhatWasDone(name, p)
	e.noteNextSteps(name, p, tools)
	if len(tools) == 0 || slices.ContainsFunc(tools, func(tool *lint.Tool) bool { return tool.Verdict == mapper.Dropped }) {
		return errFailed
	}
	return nil
}

func (e *enabler) noteWhatWasDone(name string, p *plan.Plan) {
	var enabled, already, undescribed, changed []string
	for _, file := range p.Files {
		changed = append(changed, file.Name)
	}
	if len(changed) == 0 {
		changed = []string{name}
	}
	for _, op := range p.Operations {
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
	enabledVerb, changedVerb := "enabled", "changed"
	if e.dryRun {
		enabledVerb, changedVerb = "would enable", "would change"
	}
	if len(already) > 0 && e.request.Name+e.request.Description != "" && len(p.Files) > 0 {
		e.note("%s %s in %s", changedVerb, already[0], wording.List(changed))
		e.noteRenames(p)
		return
	}
	e.note("%s %s in %s", enabledVerb, wording.Count(len(enabled), "operation"), wording.List(changed))
	if len(already) > 0 {
		e.note("note: %s %s opted in already, so the name and description stay as they are",
			wording.List(already), wording.Plural(len(already), "was", "were"))
	}
	if len(undescribed) > 0 {
		e.note("note: the document has no useful description for %s, so one was made from the name; "+
			"write a better one with --description", wording.List(undescribed))
	}
}

func (e *enabler) noteRenames(p *plan.Plan) {
	names := map[string]bool{}
	for _, tool := range p.After.Result.Summaries() {
		names[tool.Name] = true
	}
	for _, tool := range p.Before.Result.Summaries() {
		if tool.Verdict != mapper.Dropped && !names[tool.Name] {
			e.note("note: agents that call the tool by its old name, %s, will fail", tool.Name)
		}
	}
}

func (e *enabler) noteNextSteps(name string, p *plan.Plan, tools []*lint.Tool) {
	has := func(code mapper.Code) bool {
		return slices.ContainsFunc(slices.Concat(tools, p.Unpublishable), func(tool *lint.Tool) bool {
			return slices.Contains(tool.Codes, code)
		})
	}
	if has(mapper.MissingHandler) && e.request.Handler == "" {
		e.note("a tool needs a handler: run this command again with --handler NAME")
	}
	// A bundle is OpenAPI 3, so this is false for a listener that is bundled.
	isSwagger := func(l *lint.Listener) bool { return bundle.IsSwagger2(l.Mapped.Document) }
	if has(mapper.BodyParameter) && slices.ContainsFunc(slices.Collect(p.Before.Result.Reported()), isSwagger) {
		e.note("a tool with a body needs OpenAPI 3: xmcplint bundle %s -o OUT converts the document", name)
	}
	if len(p.Unpublishable) > 0 {
		e.note(`xmcplint explain "%s" %s says why that operation was skipped`, p.Unpublishable[0].Origin.Label(), name)
	}
	if p.After.HasUnlistedOverlay {
		e.note("other commands use the overlay only if the config has it: give %s the key overlay: %s under listeners",
			name, p.After.ProjectPath(e.overlay))
	} else if slices.ContainsFunc(tools, func(tool *lint.Tool) bool { return tool.Verdict != mapper.Published }) {
		next := "xmcplint check " + name + " gives the reasons"
		if slices.ContainsFunc(p.After.Result.Findings, func(f *lint.Finding) bool { return f.Fix != nil && !f.Fix.IsSafe() }) {
			next += ", and with --unsafe-fixes it fixes what it can"
		}
		e.note("%s", next)
	}
}
