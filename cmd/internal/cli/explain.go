package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/optin"
	"xmcplint/lint/report"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   `explain RULE|TOOL|OPERATION-ID|"METHOD /path" [PATH...]`,
		Short: "Show a rule's page, or why one operation is or isn't a tool",
		Long: "Show a rule's page, or how one operation gets its name, input and verdict. If the operation\n" +
			"is not dropped, it also lists what else to check when the tool doesn't appear.\n\n" + pathsHelp,
		Example: `  xmcplint explain param-body-collision
  xmcplint explain orders_get_order_status
  xmcplint explain "GET /orders/{orderId}/status" listeners/orders.yaml
  xmcplint explain clients`,
		Args: needsFirst,
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return rules.IDs(), cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(_ *cobra.Command, args []string) error {
			switch rule := rules.Find(args[0]); {
			case rule != nil:
				fmt.Fprint(a.out, rules.Page(rule))
			case args[0] == "clients" && len(args) == 1:
				fmt.Fprint(a.out, rules.ClientsTable())
			case len(args) > 1 && strings.HasPrefix(args[1], "/") && nswag.IsMethod(args[0]): // the quotes were left off
				return a.explainOperation(args[0]+" "+args[1], args[2:])
			default:
				return a.explainOperation(args[0], args[1:])
			}
			return nil
		},
	}
	a.addProjectFlags(cmd)
	return cmd
}

// Thousands of operations can share a name.
const maxExplanations = 10

func (a *app) explainOperation(query string, paths []string) error {
	options := a.options(paths)
	options.Keep, options.AllFindings = lint.KeepCandidates, true
	w, err := a.load(a.disk(), options)
	if errors.Is(err, workspace.ErrNothingFound) {
		return fmt.Errorf("there is no rule %s%s\n%w", wording.Quote(query), wording.Hint(query, rules.IDs()), err)
	} else if err != nil {
		return err
	}
	matches, names := findOperations(w.Result, query)
	if len(matches) == 0 {
		return errors.Join(noSuchOperation(w.Result, query, names), errors.Join(w.Problems...))
	}
	a.noteGuesses(w)
	for i, match := range matches[:min(len(matches), maxExplanations)] {
		if i > 0 {
			fmt.Fprintln(a.out)
		}
		match.Palette, match.SlugGuessed = a.palette(), w.GuessedSlugs()[match.Tool.Origin.File]
		match.Findings = w.Result.About(match.Tool.Origin)
		match.Write(a.out)
	}
	if more := len(matches) - maxExplanations; more > 0 {
		fmt.Fprintf(a.out, "%d more operations match; name one as \"METHOD /path\"\n", more)
	}
	return errors.Join(w.Problems...)
}

// findOperations also returns all the names that the query could have been.
func findOperations(result *lint.Result, query string) (matches []report.Explanation, all []string) {
	method, path, _ := strings.Cut(strings.TrimSpace(query), " ")
	asLabel := strings.ToUpper(method) + " " + strings.TrimSpace(path)
	consider := func(e report.Explanation, names ...string) {
		names = append(names, e.Tool.Name, e.Tool.Origin.Label())
		all = append(all, names...)
		if slices.Contains(names, query) || e.Tool.Origin.Label() == asLabel {
			matches = append(matches, e)
		}
	}
	for l := range result.Reported() {
		for _, listed := range optin.List(result, l) {
			op := listed.Mapped
			consider(report.Explanation{Tool: &op.Tool, Operation: op, OptedIn: listed.Enabled},
				listed.Name, op.NameBase, op.Node.Folded("operationId").Scalar())
		}
	}
	for _, app := range result.Apps {
		for _, tool := range app.Tools {
			consider(report.Explanation{Tool: tool, OptedIn: true}, tool.Origin.Function)
		}
	}
	return matches, all
}

func noSuchOperation(result *lint.Result, query string, names []string) error {
	hint := wording.Hint(query, append(names, rules.IDs()...))
	errs := []error{fmt.Errorf("there is no rule, tool or operation %s%s", wording.Quote(query), hint)}
	for l := range result.Reported() {
		if err := l.Mapped.Document.Err; err != nil {
			errs = append(errs, fmt.Errorf("it may be in a document that can't be read: %w", err))
		}
	}
	for _, app := range result.Apps {
		if app.Partial {
			errs = append(errs,
				fmt.Errorf("it may be in the app %s, which has tools that only xmcplint verify can list", app.Folder))
		}
	}
	return errors.Join(errs...)
}
