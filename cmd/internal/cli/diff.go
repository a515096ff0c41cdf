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

// comparison is both sides of one project.
type comparison struct {
	old, current *contract.List
	// expired are the config's entries that don't count against this base, and accepts are the others.
	accepts, expired []config.Accept
}

func (d *differ) run(baseName string, paths []string) error {
	options := d.mapOptions(paths)
	w, loadErr := d.loadWhole(options)
	// Finding nothing is a change if the base had tools: the last listener was deleted.
	isRealProblem := func(err error) bool { return !errors.Is(err, workspace.ErrNothingFound) }
	if loadErr != nil && (w == nil || slices.ContainsFunc(w.Problems, isRealProblem)) {
		return loadErr
	}
	comparisons, err := d.loadBase(baseName, options, w)
	if err != nil {
		return err
	}
	hadTools := func(c comparison) bool { return len(c.old.Tools)+len(c.old.Unreadable) > 0 }
	if loadErr != nil && !slices.ContainsFunc(comparisons, hadTools) {
		return loadErr
	}
	d.noteGuesses(w)
	changes := d.compare(comparisons, baseName)

	caveats := caveatsOf(comparisons, baseName)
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

// compare applies the accept entries of each project and --allow-breaking, and points out those that have no effect.
func (d *differ) compare(comparisons []comparison, baseName string) []contract.Change {
	var all []contract.Change
	var flags []contract.Acceptance
	for _, pattern := range d.allowed {
		flags = append(flags, contract.Acceptance{Tool: pattern})
	}
	for _, c := range comparisons {
		changes := contract.Diff(c.old, c.current)
		var acceptances []contract.Acceptance
		for _, entry := range c.accepts {
			acceptances = append(acceptances, contract.Acceptance{Tool: entry.Tool, Reason: entry.Reason})
		}
		for _, unused := range contract.Allow(changes, append(acceptances, flags...)) {
			if !slices.Contains(flags, unused) {
				d.note("note: the accept entry for %s matches no breaking change", unused.Tool)
			}
		}
		failing := slices.DeleteFunc(slices.Clone(changes), func(c contract.Change) bool { return !c.Fails() })
		for _, entry := range c.expired {
			if len(contract.Allow(failing, []contract.Acceptance{{Tool: entry.Tool}})) == 0 {
				d.note("note: the accept entry for %s has expired, because %s has it too; "+
					"to accept another break, give a new reason", entry.Tool, baseName)
			}
		}
		all = append(all, changes...)
	}
	for _, unused := range contract.Allow(slices.Clone(all), flags) {
		d.note("note: --allow-breaking %s matches no breaking change", unused.Tool)
	}
	return all
}

// caveatsOf returns a sentence for each kind of thing that the comparison can't see.
func caveatsOf(comparisons []comparison, baseName string) []string {
	var caveats, unchecked, unreadable, remote []string
	hasOnlyPreviews := false
	for _, c := range comparisons {
		unchecked = append(append(unchecked, c.old.Unchecked...), c.current.Unchecked...)
		unreadable = slices.AppendSeq(unreadable, maps.Keys(c.current.Unreadable))
		remote = append(remote, c.current.WithRemoteInput()...)
		hasOnlyPreviews = hasOnlyPreviews || c.old.HasOnlyPreviewsFor(c.current)
	}
	mention := func(names []string, format string) {
		if len(names) > 0 {
			slices.Sort(names)
			caveats = append(caveats, fmt.Sprintf(format, wording.List(slices.Compact(names))))
		}
	}
	mention(unchecked,
		"The tools of %s are not checked offline in full, so some may not be compared; use xmcplint verify --expect.")
	mention(unreadable, "New tools in %s are not listed, because the text or a part can't be read; xmcplint check says why.")
	mention(remote, "A part of the input of %s is behind a remote $ref, and is not compared.")
	if hasOnlyPreviews {
		caveats = append(caveats, baseName+" holds only previews of the inputs, so null, branches, const, "+
			"additionalProperties and required headers are not compared; "+
			"save a new snapshot with xmcplint tools --format json.")
	}
	return caveats
}

func (d *differ) loadBase(name string, options workspace.Options, w *workspace.Workspace) ([]comparison, error) {
	isSnapshot, err := d.namesSnapshot(name)
	if err != nil {
		return nil, err
	}
	if isSnapshot {
		list, err := d.readSnapshot(name, w)
		if err != nil {
			return nil, err
		}
		return snapshotComparisons(list, w), nil
	}
	then, err := d.loadRevision(name, options, w)
	if errors.Is(err, git.ErrUnknownRevision) && strings.HasSuffix(strings.ToLower(name), ".json") {
		return nil, fmt.Errorf("%s is neither a snapshot file nor a git revision", name)
	} else if err != nil {
		return nil, err
	}
	var comparisons []comparison
	for _, pair := range w.Pairs(then) {
		old, current := contract.ListOf(pair.Old, w.ProjectPath), contract.ListOf(pair.Current, w.ProjectPath)
		for _, file := range pair.Missing {
			old.Unreadable[w.ProjectPath(file)] = "the config lists it, but it is not committed"
		}
		comparisons = append(comparisons, comparison{old, current, pair.Accepts, pair.Expired})
	}
	return comparisons, nil
}

func snapshotComparisons(snapshot *contract.List, w *workspace.Workspace) []comparison {
	pairs := w.Pairs(nil)
	// A list from a server doesn't say which project a tool belongs to.
	if slices.ContainsFunc(snapshot.Tools, func(t *mapper.Tool) bool { return t.Origin.Kind == mapper.Served }) {
		whole := comparison{old: snapshot, current: contract.ListOf(w.Result, w.ProjectPath)}
		for _, pair := range pairs {
			whole.accepts = append(whole.accepts, pair.Accepts...)
		}
		return []comparison{whole}
	}
	comparisons := make([]comparison, len(pairs))
	for i, old := range snapshot.Split(len(pairs), w.SnapshotPairs) {
		current := contract.ListOf(pairs[i].Current, w.ProjectPath)
		comparisons[i] = comparison{old: old, current: current, accepts: pairs[i].Accepts}
	}
	return comparisons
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
	// A path may name one source file of an app.
	reportedApps := map[string]bool{}
	for _, app := range w.Result.Apps {
		reportedApps[w.ProjectPath(app.Folder)] = true
	}
	isOutside := func(file string) bool {
		return !reportedApps[file] && !w.Covers(files.Absolute(w.ProjectFolder(), file))
	}
	list.Tools = slices.DeleteFunc(list.Tools, func(t *mapper.Tool) bool {
		origin := t.Origin
		return origin.Kind != mapper.Served && isOutside(origin.File) &&
			!reportedSlugs[[2]string{origin.Slug, origin.Version}]
	})
	maps.DeleteFunc(list.Unreadable, func(file, _ string) bool { return isOutside(file) })
	maps.DeleteFunc(list.SourceDigests, func(app, _ string) bool { return isOutside(app) })
	return list, nil
}
