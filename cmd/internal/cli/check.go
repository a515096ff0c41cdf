package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/baseline"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/report"
	"xmcplint/lint/since"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

type checker struct {
	*app
	paths                         []string
	format, failOn, output, since string
	verbose, watch                bool
	fix, unsafeFixes, dryRun      bool
	filter                        report.Filter

	// last is the previous run's, under --watch.
	last *workspace.Workspace
}

func (a *app) checkCommand() *cobra.Command {
	c := &checker{app: a}
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Give every reason why an operation would be dropped",
		Long:  "Check listeners and Functions apps, and show where each problem is and how to fix it.\n\n" + pathsHelp,
		Example: `  xmcplint check
  xmcplint check --slug orders listeners/orders.yaml
  xmcplint check --quiet --rule document-rejected
  xmcplint check --since origin/main --format github
  xmcplint check --format sarif --output xmcplint.sarif
  xmcplint check --fix --dry-run`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			c.paths = paths
			if cmd.Flags().Changed("since") && c.since == "" {
				return errors.New("--since needs a git revision")
			}
			return c.start(cmd.Context())
		},
	}
	a.addProjectFlags(cmd)
	var formats []string
	for _, format := range report.Formats {
		formats = append(formats, format.Name)
	}
	formatFlag(cmd, &c.format, formats...)
	failOnFlag(cmd, &c.failOn, "exit 1 on findings of this severity or above")
	flags := cmd.Flags()
	flags.StringVarP(&c.output, "output", "o", "", "write the format to this `file`, and text to standard output")
	flags.StringVar(&c.since, "since", "", "report only findings that this git `revision` didn't have")
	flags.BoolVarP(&c.verbose, "verbose", "v", false, "show every warning, and every listener in the summary")
	flags.BoolVarP(&c.filter.OnlyErrors, "quiet", "q", false, "show only errors")
	flags.StringSliceVar(&c.filter.Rules, "rule", nil, "show only the findings of the rule with this `id`; can be repeated")
	completeFlag(cmd, "rule", rules.IDs())
	flags.BoolVar(&c.watch, "watch", false, "check again whenever a document or the config changes")
	flags.BoolVar(&c.fix, "fix", false, "apply the fixes that change no tool")
	flags.BoolVar(&c.unsafeFixes, "unsafe-fixes", false, "like --fix, but also apply fixes that may publish or change a tool")
	flags.BoolVar(&c.dryRun, "dry-run", false, "print the fixes as a patch, and write nothing")
	return cmd
}

func (c *checker) start(ctx context.Context) error {
	c.fix = c.fix || c.unsafeFixes || c.dryRun
	for _, id := range c.filter.Rules {
		if rules.Find(id) == nil {
			hint := cmp.Or(wording.Hint(id, rules.IDs()), "; xmcplint rules lists them")
			return fmt.Errorf("unknown rule %s%s", wording.Quote(id), hint)
		}
	}
	switch readsStdin := slices.Contains(c.paths, "-"); {
	case readsStdin && (c.watch || c.fix && !c.dryRun):
		return errors.New("standard input can't be watched or fixed in place: name the file, or use --dry-run")
	case c.watch && c.fix:
		return errors.New("--watch can't be combined with fixes, because they would change files that you are editing")
	case c.fix && len(c.filter.Rules) > 0:
		return errors.New("--rule can't be combined with fixes, because the fixes of all rules would be applied")
	case !c.watch:
		return c.run(c.disk())
	}
	return c.runOnChanges(ctx)
}

func (c *checker) run(tree files.Tree) error {
	options := c.options(c.paths)
	options.Previous, options.Fixes, options.ChecksOutputs = c.last, c.fixKinds(), true
	var base *baseline.Base
	if c.since != "" {
		var err error
		if base, err = c.openBase(c.since, c.paths); err != nil {
			return err
		}
		defer c.closeBase(base)
		tree, options = base.WorkTree(tree, options)
		options.MayBeEmpty = options.MayBeEmpty || len(c.paths) == 0 // the change may delete the last listener
	}
	w, err := c.load(tree, options)
	if err != nil {
		return err
	}
	if c.last == nil {
		c.noteGuesses(w)
	}
	c.last = w

	// These two come first, so that a bad output file or a base that can't be read changes nothing.
	var out *outputFile
	if c.output != "" && c.output != "-" {
		if out, err = c.newReportOutput(c.output, w.Inputs()...); err != nil {
			return err
		}
	}
	var earlier since.Base
	if base != nil {
		if earlier, err = base.Findings(w); err != nil {
			return err
		}
		if w.IsEmpty() && len(earlier.Listeners)+len(earlier.Apps) == 0 && !c.tracked {
			return fmt.Errorf("%w in this folder", workspace.ErrNothingFound)
		}
	}

	result, problems := w.Result, slices.Clone(w.Problems)
	if c.fix {
		result, err = c.writeFixes(w)
		problems = append(problems, err)
	}
	if base != nil {
		result = earlier.NewFindings(result)
	}
	if !c.dryRun {
		problems = append(problems, c.write(result, w, out))
	}
	if err := errors.Join(problems...); err != nil || !result.Fails(threshold(c.failOn)) {
		return err
	}
	return errFailed
}

func (c *checker) fixKinds() []autofix.Kind {
	switch {
	case c.unsafeFixes:
		return autofix.AllKinds
	case c.fix:
		return []autofix.Kind{autofix.Safe}
	}
	return nil
}

// write writes the report to standard output or, if there is an output file, to that, with text to standard output.
func (c *checker) write(result *lint.Result, w *workspace.Workspace, out *outputFile) (err error) {
	check := &report.Check{
		Result: *result, FailOn: threshold(c.failOn), SlugGuessed: w.GuessedSlugs(),
		RepoPath: w.RepoPath, Version: currentVersion(), Verbose: c.verbose,
	}
	check.Apply(c.filter)
	format := report.Formats[slices.IndexFunc(report.Formats, func(f report.Format) bool { return f.Name == c.format })]
	if note := check.SARIFNote(); note != "" && c.format == "sarif" {
		c.note("note: %s", note)
	}
	if out != nil {
		err = out.write(func(w report.Writer) { format.Write(w, check) })
		format = report.Formats[0]
	}
	check.Palette = c.palette()
	format.Write(c.out, check)
	if !format.HasSummary && check.HidesFailure() {
		c.note("note: %s", check.HiddenNote())
	}
	return err
}
