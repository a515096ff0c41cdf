package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint/contract"
	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

type differ struct {
	*app
	format, failOn string
	allowed        []string
}

func (a *app) diffCommand() *cobra.Command {
	d := &differ{app: a}
	cmd := &cobra.Command{
		Use:   "diff REF-OR-SNAPSHOT [PATH...]",
		Short: "Show what changes for agents since a git revision or a snapshot",
		Long: "Compare the working tree's tools with those at a git revision, or in a file saved from\n" +
			"xmcplint tools --format json. A change that breaks agents exits 1.\n\n" + pathsHelp,
		Example: `  xmcplint diff origin/main
  xmcplint diff tools.json
  xmcplint diff origin/main --format markdown > comment.md
  xmcplint diff HEAD --allow-breaking orders_cancel_order`,
		Args: needsFirst,
		RunE: func(_ *cobra.Command, args []string) error { return d.run(args[0], args[1:]) },
	}
	a.addProjectFlags(cmd)
	formatFlag(cmd, &d.format, report.ChangeFormats...)
	failOnFlag(cmd, &d.failOn, "exit 1 on breaking changes (error), on new tools too (warning), or on any change (info)")
	cmd.Flags().StringSliceVar(&d.allowed, "allow-breaking", nil, "accept the breaking changes of this `tool`; a pattern such as 'orders_*' accepts several")
	return cmd
}

func (d *differ) run(base string, paths []string) error {
	// Deleting the last listener is a change, and no failure to run.
	options := d.mapOptions(paths)
	w, emptiness := d.loadWhole(options)
	if emptiness != nil && (w == nil || slices.ContainsFunc(w.Problems, func(err error) bool { return !errors.Is(err, workspace.ErrNothingFound) })) {
		return emptiness
	}
	old, err := d.loadBase(base, options, w)
	if err != nil {
		return err
	}
	if emptiness != nil && len(old.Tools) == 0 {
		return emptiness
	}
	d.noteGuesses(w)
	current := contract.ListOf(w.Result, w.ProjectPath)
	changes := contract.Diff(old, current)
	for _, pattern := range contract.Allow(changes, d.allowed) {
		d.note("note: --allow-breaking %s matches no breaking change", pattern)
	}
	out := report.Changes{Changes: changes, Title: "MCP tool changes", Failing: "Breaking changes", Summary: report.DiffSummary(changes, base), Palette: d.palette()}
	if unchecked := slices.Compact(slices.Sorted(slices.Values(slices.Concat(old.Unchecked, current.Unchecked)))); len(unchecked) > 0 {
		caveat := "The tools of " + wording.List(unchecked) + " are not checked offline, so they are not compared; use xmcplint verify --expect."
		if out.Summary += " " + caveat; d.format == "json" {
			d.note("note: %s", caveat)
		}
	}
	if slices.ContainsFunc(changes, contract.Change.Fails) {
		out.Summary += " To accept a break, add --allow-breaking TOOL."
	}
	out.Write(d.out, d.format)
	if slices.ContainsFunc(changes, func(c contract.Change) bool { return c.Severity().Reaches(threshold(d.failOn)) }) {
		return errFailed
	}
	return nil
}

func (d *differ) loadBase(base string, options workspace.Options, current *workspace.Workspace) (*contract.List, error) {
	if isFolder, err := git.Disk().IsFolder(current.PathOf(base)); err == nil && !isFolder {
		return d.readSnapshot(base, current)
	}
	then, err := d.loadRevision(base, options, current)
	if errors.Is(err, git.ErrUnknownRevision) && strings.HasSuffix(strings.ToLower(base), ".json") {
		return nil, fmt.Errorf("%s is neither a snapshot file nor a git revision", base)
	} else if err != nil {
		return nil, err
	}
	return contract.ListOf(then.Result, current.ProjectPath), nil
}

// readSnapshot leaves out the tools that the command's paths don't cover.
func (a *app) readSnapshot(name string, w *workspace.Workspace) (*contract.List, error) {
	content, err := a.readFile(name)
	if err != nil {
		return nil, err
	}
	list, err := contract.ReadSnapshot(name, content)
	if err != nil {
		return nil, err
	}
	reportedSlugs := map[[2]string]bool{}
	for l := range w.Result.Reported() {
		reportedSlugs[[2]string{l.Slug, l.Version}] = true
	}
	list.Tools = slices.DeleteFunc(list.Tools, func(t *mapper.Tool) bool {
		return t.Origin.File != "" && !w.Covers(files.Absolute(w.ProjectFolder(), t.Origin.File)) && !reportedSlugs[[2]string{t.Origin.Slug, t.Origin.Version}]
	})
	return list, nil
}
