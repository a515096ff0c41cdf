package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/enable"
	"xmcplint/cmd/internal/enable/plan"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

// enabler is one run of xmcplint enable.
type enabler struct {
	*app
	request plan.Request
	overlay string
	dryRun  bool
	// describe has the values of --describe.
	describe []string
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
  xmcplint enable orders.yaml getOrder --description "Reads one order, with its lines." --dry-run
  xmcplint enable generated.json listOrders --only status,since --describe "since=A date, such as 2027-01-31."`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(e.readDescriptions(), e.checkUsage(cmd, args)); err != nil {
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
	flags.StringArrayVar(&e.describe, "describe", nil, "set the description of an argument, as `ARG=TEXT`; can be repeated")
	flags.StringSliceVar(&r.Hide, "hide", nil, "leave this optional `argument` out of the tool; can be repeated")
	flags.StringSliceVar(&r.Only, "only", nil, "hide all optional arguments but these, as `ARG,ARG`")
	flags.StringVar(&e.overlay, "overlay", "", "write to this overlay `file`, and create it if needed (default: from the config)")
	flags.BoolVar(&e.dryRun, "dry-run", false, "print the patch, and write nothing")
	return cmd
}

func (e *enabler) readDescriptions() error {
	for _, value := range e.describe {
		name, text, _ := strings.Cut(value, "=")
		d := enable.Description{Argument: strings.TrimSpace(name), Text: strings.TrimSpace(text)}
		switch {
		case d.Argument == "" || d.Text == "":
			return fmt.Errorf(`--describe needs ARG=TEXT, such as "limit=The most orders to return.", and not %s`, wording.Quote(value))
		case slices.ContainsFunc(e.request.Descriptions, func(other enable.Description) bool { return other.Argument == d.Argument }):
			return fmt.Errorf("--describe has two texts for %s", wording.Quote(d.Argument))
		}
		e.request.Descriptions = append(e.request.Descriptions, d)
	}
	return nil
}

func (e *enabler) checkUsage(cmd *cobra.Command, args []string) error {
	switch r := e.request; {
	case len(args) == 0 || len(args) == 1 && len(r.Tags) == 0:
		return errors.New("enable needs a FILE, and an OPERATION or --tag; see xmcplint enable --help")
	case args[0] == "-":
		return errors.New("enable edits a file, so it can't read standard input")
	case r.Name+r.Description != "" && (len(args) > 2 || len(r.Tags) > 0):
		return errors.New("--name and --description need exactly one OPERATION, and no --tag")
	case r.ChangesArguments() && (len(args) > 2 || len(r.Tags) > 0):
		return errors.New("--describe, --hide and --only need exactly one OPERATION, and no --tag")
	case r.Hide != nil && r.Only != nil:
		return errors.New("use --hide or --only, and not both")
	case cmd.Flags().Changed("hide") && len(r.Hide) == 0, cmd.Flags().Changed("only") && len(r.Only) == 0:
		return errors.New("--hide and --only need the name of an argument")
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
