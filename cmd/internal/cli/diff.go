package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/config"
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
		Long: "Compare the tools in the working tree with those at a git revision, or in a file saved from\n" +
			"xmcplint tools --format json. The exit code is 1 if a change is breaking: a tool is gone, or\n" +
			"a call that was valid can now be refused.\n\n" + pathsHelp,
		Example: `  xmcplint diff origin/main
  xmcplint diff tools.json
  xmcplint diff origin/main --format markdown > comment.md
  xmcplint diff HEAD --allow-breaking orders_cancel_order`,
		Args: needsFirst,
		RunE: func(_ *cobra.Command, args []string) error { return d.run(args[0], args[1:]) },
	}
	a.addProjectFlags(cmd)
	formatFlag(cmd, &d.format, report.ChangeFormats...)
	failOnFlag(cmd, &d.failOn,
		"exit 1 on breaking changes (error), also on new tools and tools that can't be compared (warning), "+
			"or on any change (info)")
	cmd.Flags().StringSliceVar(&d.allowed, "allow-breaking", nil,
		"accept the breaking changes of this `tool`; a pattern such as 'orders_*' accepts several")
	return cmd
}

// baseline is the side of a diff that the working tree is compared with.
type baseline struct {
	*contract.List
	name string
	// accepts are the config's entries that count against this base.
	accepts []config.Accept
}

func (d *differ) run(baseName string, paths []string) error {
	options := d.mapOptions(paths)
	w, loadErr := d.loadWhole(options)
	// Finding nothing is a change if the base had tools: the last listener was deleted.
	isRealProblem := func(err error) bool { return !errors.Is(err, workspace.ErrNothingFound) }
	if loadErr != nil && (w == nil || slices.ContainsFunc(w.Problems, isRealProblem)) {
		return loadErr
	}
	base, err := d.loadBase(baseName, options, w)
	if err != nil {
		return err
	}
	if loadErr != nil && len(base.Tools) == 0 {
		return loadErr
	}
	d.noteGuesses(w)
	current := contract.ListOf(w.Result, w.ProjectPath)
	changes := contract.Diff(base.List, current)
	d.allow(changes, base, w.Accepts(nil))

	caveats := caveatsOf(base, current)
	if d.format == "json" {
		for _, caveat := range caveats {
			d.note("note: %s", caveat)
		}
	}
	out := report.Changes{Changes: changes, Title: "MCP tool changes", Failing: "Breaking changes",
		Summary: report.DiffSummary(changes, baseName, caveats), Palette: d.palette()}
	out.Write(d.out, d.format)
	if slices.ContainsFunc(changes, func(c contract.Change) bool { return c.Severity().Reaches(threshold(d.failOn)) }) {
		return errFailed
	}
	return nil
}

// allow applies --allow-breaking and the config's accept entries, and points out those that have no effect.
func (d *differ) allow(changes []contract.Change, base baseline, entries []config.Accept) {
	var acceptances []contract.Acceptance
	for _, entry := range base.accepts {
		acceptances = append(acceptances, contract.Acceptance{Tool: entry.Tool, Reason: entry.Reason})
	}
	for _, pattern := range d.allowed {
		acceptances = append(acceptances, contract.Acceptance{Tool: pattern})
	}
	for _, unused := range contract.Allow(changes, acceptances) {
		if slices.Contains(d.allowed, unused.Tool) {
			d.note("note: --allow-breaking %s matches no breaking change", unused.Tool)
		} else {
			d.note("note: the accept entry for %s matches no breaking change", unused.Tool)
		}
	}
	failing := slices.DeleteFunc(slices.Clone(changes), func(c contract.Change) bool { return !c.Fails() })
	for _, entry := range entries {
		wouldApply := len(contract.Allow(failing, []contract.Acceptance{{Tool: entry.Tool}})) == 0
		if wouldApply && !slices.Contains(base.accepts, entry) {
			d.note("note: the accept entry for %s has expired, because %s has it too; "+
				"to accept another break, give a new reason", entry.Tool, base.name)
		}
	}
}

// caveatsOf returns a sentence for each kind of thing that the comparison can't see.
func caveatsOf(base baseline, current *contract.List) []string {
	var caveats []string
	mention := func(names []string, format string) {
		if len(names) > 0 {
			slices.Sort(names)
			caveats = append(caveats, fmt.Sprintf(format, wording.List(slices.Compact(names))))
		}
	}
	mention(slices.Concat(base.Unchecked, current.Unchecked),
		"The tools of %s are not checked offline in full, so some may not be compared; use xmcplint verify --expect.")
	mention(slices.Collect(maps.Keys(current.Unreadable)),
		"New tools in %s are not listed, because of a syntax error; xmcplint check shows it.")
	mention(current.WithRemoteInput(), "A part of the input of %s is behind a remote $ref, and is not compared.")
	if base.HasOnlyPreviewsFor(current) {
		caveats = append(caveats, base.name+" holds only previews of the inputs, so null, branches, const, "+
			"additionalProperties and required headers are not compared; "+
			"save a new snapshot with xmcplint tools --format json.")
	}
	return caveats
}

func (d *differ) loadBase(name string, options workspace.Options, current *workspace.Workspace) (baseline, error) {
	isSnapshot, err := d.namesSnapshot(name)
	if err != nil {
		return baseline{}, err
	}
	if isSnapshot {
		list, err := d.readSnapshot(name, current)
		return baseline{list, name, current.Accepts(nil)}, err
	}
	then, err := d.loadRevision(name, options, current)
	if errors.Is(err, git.ErrUnknownRevision) && strings.HasSuffix(strings.ToLower(name), ".json") {
		return baseline{}, fmt.Errorf("%s is neither a snapshot file nor a git revision", name)
	} else if err != nil {
		return baseline{}, err
	}
	return baseline{contract.ListOf(then.Result, current.ProjectPath), name, current.Accepts(then)}, nil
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
		origin := t.Origin
		return origin.Kind != mapper.Served && !w.Covers(files.Absolute(w.ProjectFolder(), origin.File)) &&
			!reportedSlugs[[2]string{origin.Slug, origin.Version}]
	})
	return list, nil
}
