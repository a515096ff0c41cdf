package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/baseline"
	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/lint/report"
	"xmcplint/mapper/wording"
)

type differ struct {
	*app
	base, format, failOn string
	allowed              []string
}

func (a *app) diffCommand() *cobra.Command {
	d := &differ{app: a}
	cmd := &cobra.Command{
		Use:   "diff REF-OR-SNAPSHOT [PATH...]",
		Short: "Show what changes for agents since a git revision or a snapshot",
		Long: "Compare the tools in the working tree with those at a git revision, or in a file saved from\n" +
			"xmcplint tools --format json. The exit code is 1 if a change is breaking: a tool is gone, or\n" +
			"a call that was valid can now be refused.\n\n" + pathsHelp,
		Example: `  xmcplint diff origin/main
  xmcplint diff tools.json
  xmcplint diff origin/main --format markdown > comment.md
  xmcplint diff HEAD --allow-breaking orders_cancel_order`,
		Args: needsFirst,
		RunE: func(_ *cobra.Command, args []string) error {
			d.base = args[0]
			return d.run(args[1:])
		},
	}
	a.addProjectFlags(cmd)
	formatFlag(cmd, &d.format, report.ChangeFormats...)
	failOnFlag(cmd, &d.failOn,
		"exit 1 on breaking changes (error), also on new tools and new doubts (warning), or on any change (info)")
	cmd.Flags().StringSliceVar(&d.allowed, "allow-breaking", nil,
		"accept the breaking changes of this `tool`; a pattern such as 'orders_*' accepts several")
	return cmd
}

func (d *differ) run(paths []string) error {
	options := d.mapOptions(paths)
	options.Keep = lint.KeepTools
	comparison, err := d.compare(options)
	if err != nil {
		return err
	}
	out := report.Changes{Title: "MCP tool changes", Failing: "Breaking changes", Palette: d.palette()}
	var caveats contract.Caveats
	caveats.Add(comparison.Base, comparison.Head)
	for _, c := range comparison.Projects {
		d.accept(c)
		out.Changes = append(out.Changes, c.Changes...)
		if entries := contract.AcceptancesFor(c.Changes); len(entries) > 0 {
			name := files.Relative(d.folder, cmp.Or(c.Config.Path, files.Absolute(d.folder, config.FileName)))
			out.ToAccept = append(out.ToAccept, report.ConfigLines{File: name, Lines: c.Config.AcceptLines(entries)})
		}
	}
	for _, pattern := range d.allowed {
		if !slices.ContainsFunc(out.Changes, contract.Acceptance{Tool: pattern}.AppliesTo) {
			d.note("note: --allow-breaking %s matches no breaking change", pattern)
		}
	}
	if d.format == "json" {
		for _, caveat := range caveats.Sentences(d.base) {
			d.note("note: %s", caveat)
		}
	}
	out.Summary = report.DiffSummary(out.Changes, d.base, caveats.Sentences(d.base))
	out.Write(d.out, d.format)
	if slices.ContainsFunc(out.Changes, func(c contract.Change) bool { return c.Severity().Reaches(threshold(d.failOn)) }) {
		return errFailed
	}
	return nil
}

// accept applies a project's accept entries and --allow-breaking, and points out the entries that may surprise.
func (d *differ) accept(c *baseline.ProjectChanges) {
	hasExpired := func(entry contract.Acceptance) bool {
		return c.HasUnknownAccepts || slices.Contains(c.AcceptsInBase, entry)
	}
	current := slices.DeleteFunc(slices.Clone(c.Accepts), hasExpired)
	acceptances := slices.DeleteFunc(slices.Clone(current), contract.Acceptance.LacksReason)
	for _, pattern := range d.allowed {
		acceptances = append(acceptances, contract.Acceptance{Tool: pattern})
	}
	contract.Allow(c.Changes, acceptances)
	for _, entry := range current {
		var kinds []string
		for _, change := range c.Changes {
			if entry.AppliesTo(change) && !slices.Contains(kinds, string(change.Kind)) {
				kinds = append(kinds, string(change.Kind))
			}
		}
		switch {
		case len(kinds) == 0:
			d.note("note: the accept entry for %s matches no breaking change", entry.Tool)
		case entry.LacksReason():
			d.note("note: the accept entry for %s does not count until you replace its reason %s with your own",
				entry.Tool, wording.Quote(entry.Reason))
		case len(kinds) > 1:
			d.note("note: the accept entry for %s has no kind, so it accepts all of %s", entry.Tool, strings.Join(kinds, ", "))
		}
	}
	var unused []string
	for _, entry := range c.Accepts {
		wouldAccept := func(change contract.Change) bool { return change.Fails() && entry.AppliesTo(change) }
		switch {
		case !hasExpired(entry):
		case !slices.ContainsFunc(c.Changes, wouldAccept):
			unused = append(unused, entry.Tool)
		case c.HasUnknownAccepts:
			d.note("note: the accept entry for %s does not count, because the config at %s can't be read and may have it too; "+
				"repair the config in a change of its own", entry.Tool, d.base)
		default:
			d.note("note: the accept entry for %s has expired, because %s has it too; "+
				"to accept another break, give a new reason", entry.Tool, d.base)
		}
	}
	if len(unused) > 0 && !c.HasUnknownAccepts {
		d.note("note: you can delete the accept %s for %s, which %s already has",
			wording.Plural(len(unused), "entry", "entries"), wording.List(unused), d.base)
	}
}

// compare takes the base for a snapshot if it names a file, and not a git revision.
func (d *differ) compare(options workspace.Options) (*baseline.Comparison, error) {
	path := files.Absolute(d.folder, d.base)
	if isFolder, err := git.Disk().IsFolder(path); err != nil || isFolder {
		return d.compareWithRevision(options)
	}
	if !git.IsRevision(d.folder, d.base) {
		return d.compareWithSnapshot(options)
	}
	content, _ := git.Disk().Read(path) // a file that can't be read is not a snapshot
	if _, err := contract.ReadSnapshot(d.base, content); err == nil {
		return nil, fmt.Errorf("%[1]s is both a snapshot and a git revision; write ./%[1]s or %[1]s...HEAD", d.base)
	}
	return d.compareWithRevision(options)
}

func (d *differ) compareWithRevision(options workspace.Options) (*baseline.Comparison, error) {
	base, err := d.openBase(d.base, options.Paths)
	if errors.Is(err, git.ErrUnknownRevision) && strings.HasSuffix(strings.ToLower(d.base), ".json") {
		return nil, fmt.Errorf("%s is neither a snapshot file nor a git revision", d.base)
	} else if err != nil {
		return nil, err
	}
	defer d.closeBase(base)
	tree, options := base.WorkTree(d.disk(), options)
	return d.compareHead(tree, options, base.Compare)
}

func (d *differ) compareWithSnapshot(options workspace.Options) (*baseline.Comparison, error) {
	return d.compareHead(d.disk(), options, func(w *workspace.Workspace) (*baseline.Comparison, error) {
		snapshot, err := d.readSnapshot(d.base)
		if err != nil {
			return nil, err
		}
		return baseline.CompareSnapshot(snapshot, w), nil
	})
}

// compareHead fails for a file that can't be read, which would look like removed tools.
func (d *differ) compareHead(
	tree files.Tree, options workspace.Options, compare func(*workspace.Workspace) (*baseline.Comparison, error),
) (*baseline.Comparison, error) {
	w, err := d.load(tree, options)
	if w == nil {
		return nil, err
	}
	problems := errors.Join(w.Problems...)
	if slices.ContainsFunc(w.Problems, func(err error) bool { return !errors.Is(err, workspace.ErrNothingFound) }) {
		return nil, problems
	}
	d.noteGuesses(w)
	comparison, err := compare(w)
	// Finding nothing is a change if the base had tools: the last listener was deleted.
	if err == nil && comparison.Base.IsEmpty() {
		err = problems
	}
	return comparison, err
}

func (a *app) readSnapshot(name string) (*contract.List, error) {
	content, err := a.readFile(name)
	if err != nil {
		return nil, err
	}
	return contract.ReadSnapshot(name, content)
}
