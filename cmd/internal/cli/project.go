package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

// projectFlags are those of every command that loads a project.
type projectFlags struct {
	configPath, slug, listenerVersion string
	clients                           []string
}

const pathsHelp = `A PATH is a file, a folder, a glob or - for standard input. With none: the config's
listeners, else the OpenAPI documents and Functions apps under this folder. A path narrows
what is reported; names are still settled against every listener in the config.`

func (a *app) addProjectFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&a.slug, "slug", "", "the listener's `slug` on the gateway (default: the config's, else a guess)")
	flags.StringVar(&a.listenerVersion, "listener-version", "", "the listener's `version` (default: the config's, else a guess, else v1)")
	flags.StringSliceVar(&a.clients, "client", nil, "warn about this `client`'s limits, in place of the config's; xmcplint explain clients lists them")
	completeFlag(cmd, "client", rules.Clients())
	cmd.PreRunE = func(*cobra.Command, []string) error {
		for name, value := range map[string]string{"slug": a.slug, "listener-version": a.listenerVersion} {
			if flags.Changed(name) && strings.TrimSpace(value) == "" {
				return fmt.Errorf("--%s can't be empty: the gateway skips such a listener", name)
			}
		}
		for _, client := range a.clients {
			if !slices.Contains(rules.Clients(), client) {
				return fmt.Errorf("unknown client %s%s", wording.Quote(client), wording.HintOrChoices(client, rules.Clients()))
			}
		}
		return nil
	}
}

func (a *app) options(paths []string) workspace.Options {
	return workspace.Options{Folder: a.folder, Paths: paths, Slug: a.slug, Version: a.listenerVersion, Clients: a.clients, Stdin: a.stdin}
}

// mapOptions are for commands that need the tools, and no findings.
func (a *app) mapOptions(paths []string) workspace.Options {
	options := a.options(paths)
	options.Keep, options.MapOnly = lint.KeepMapping, true
	return options
}

// load fails only where there is nothing to show. The caller reports the workspace's Problems.
func (a *app) load(tree files.Tree, options workspace.Options) (*workspace.Workspace, error) {
	settings, err := config.Load(tree, a.folder, a.configPath)
	if err != nil {
		return nil, err
	}
	w := workspace.Load(tree, settings, options)
	if w.IsEmpty() && len(w.Problems) > 0 {
		return w, errors.Join(w.Problems...)
	}
	return w, nil
}

// loadWhole is for comparisons, where a file that can't be read would look like tools that are gone.
func (a *app) loadWhole(options workspace.Options) (*workspace.Workspace, error) {
	w, err := a.load(git.Disk(), options)
	if err != nil {
		return w, err
	}
	return w, errors.Join(w.Problems...)
}

func (a *app) noteGuesses(w *workspace.Workspace) {
	guessed := w.GuessedSlugs()
	listeners := slices.DeleteFunc(slices.Clone(w.Listeners), func(l *workspace.Listener) bool { return !guessed[l.Name] })
	if len(listeners) > 0 {
		a.note("note: guessed the %s %s from the file %s; set %s with --slug, or run xmcplint init",
			wording.Plural(len(listeners), "slug", "slugs"), wording.ListOf(listeners, func(l *workspace.Listener) string { return wording.Quote(l.Slug) }),
			wording.Plural(len(listeners), "name", "names"), wording.Plural(len(listeners), "it", "one"))
	}
}

// loadRevision loads the project as it was at a git revision, with the config of that time.
func (a *app) loadRevision(ref string, options workspace.Options, current *workspace.Workspace) (*workspace.Workspace, error) {
	if slices.Contains(options.Paths, "-") {
		return nil, errors.New("standard input has no earlier revision: name the file")
	}
	revision, err := git.Open(a.folder, ref)
	if err != nil {
		return nil, err
	}
	defer revision.Close()
	// A mistake in the old config must not block the change that mends it.
	settings, err := config.Load(revision, a.folder, a.configPath)
	switch {
	case settings.Path == "" && err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("at %s: %w", ref, err)
	case settings.Path == "" || err != nil && len(settings.Listeners) == 0:
		// The slugs were the same before a config wrote them down.
		settings = current.Config
	case err != nil:
		a.note("note: the config at %s has mistakes, and is read as far as it can be", ref)
	}
	options.Earlier, options.Previous, options.Fixes = true, current, nil
	options.Paths = withFormerFiles(options.Paths, current, settings)
	then := workspace.Load(revision, settings, options)
	if err := errors.Join(then.Problems...); err != nil {
		return nil, fmt.Errorf("at %s: %w", ref, err)
	}
	return then, nil
}

// withFormerFiles adds to the command's paths the files that its listeners had under an earlier config.
func withFormerFiles(paths []string, current *workspace.Workspace, earlier *config.Config) []string {
	if len(paths) == 0 {
		return nil
	}
	paths = slices.Clone(paths)
	for l := range current.Result.Reported() {
		for _, old := range earlier.Listeners {
			if old.Slug == l.Slug && (old.Version == l.Version || old.Version == "") && !slices.ContainsFunc(current.Listeners, func(now *workspace.Listener) bool { return now.Path == old.Path }) {
				paths = append(paths, old.Path)
			}
		}
	}
	return paths
}

func threshold(failOn string) lint.Severity {
	if failOn == "never" {
		return lint.Off
	}
	return lint.Severity(failOn)
}
