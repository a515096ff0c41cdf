package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/baseline"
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
	configPath, slug, listenerVersion     string
	clients, allowedFolders, allowedFiles []string
	tracked                               bool
}

const pathsHelp = `A PATH is a file, a folder, a glob or - for standard input. Without one, xmcplint takes what
the config lists, and searches for other OpenAPI documents and Functions apps. A path narrows
what is reported; tool names are still compared with those of every listener in the config.`

func (a *app) addProjectFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&a.slug, "slug", "", "the listener's `slug` on the gateway (default: from the config, or guessed)")
	flags.StringVar(&a.listenerVersion, "listener-version", "",
		"the listener's `version` (default: from the config, or guessed, or v1)")
	flags.BoolVar(&a.tracked, "tracked", false, "let searches and $refs reach only files that are committed or staged in git")
	flags.StringSliceVar(&a.clients, "client", nil,
		"apply this `client`'s limits, instead of those in the config; xmcplint explain clients lists them")
	flags.StringArrayVar(&a.allowedFolders, "allow-folder", nil,
		"let $refs lead into this `folder`, although it is hidden, ignored by git or outside the repository")
	flags.StringArrayVar(&a.allowedFiles, "allow-file", nil, "let $refs lead to this `file`, although it may hold secrets")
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
	var allowed []string
	for _, path := range slices.Concat(a.allowedFolders, a.allowedFiles) {
		allowed = append(allowed, files.Resolve(a.folder, path))
	}
	return workspace.Options{
		Selection: workspace.Selection{
			Folder: a.folder, Paths: paths, Slug: a.slug, Version: a.listenerVersion, OneConfig: a.configPath != "",
			ReadStdin: sync.OnceValues(func() ([]byte, error) { return files.ReadAll(a.stdin) }), MayBeEmpty: a.tracked,
		},
		Access: workspace.Access{Tracked: a.tracked, Allowed: allowed},
		Work:   workspace.Work{Clients: a.clients},
	}
}

// disk returns the file system, as --tracked has it searched.
func (a *app) disk() files.Tree {
	if a.tracked {
		return git.TrackedDisk()
	}
	return git.Disk()
}

// mapOptions are for commands that need the tools, and no findings.
func (a *app) mapOptions(paths []string) workspace.Options {
	options := a.options(paths)
	options.Keep, options.MapOnly = lint.KeepMapping, true
	return options
}

// load fails only if there is nothing reliable to show. The caller reports the workspace's Problems.
func (a *app) load(tree files.Tree, options workspace.Options) (*workspace.Workspace, error) {
	settings, err := config.Load(tree, a.folder, a.configPath)
	if err != nil {
		return nil, err
	}
	w := workspace.Load(tree, settings, options)
	for _, note := range w.Notes {
		a.note("note: %s", note)
	}
	if w.HasBadSettings || w.IsEmpty() && len(w.Problems) > 0 {
		return w, errors.Join(w.Problems...)
	}
	return w, nil
}

// loadWhole fails for any file that can't be read.
func (a *app) loadWhole(options workspace.Options) (*workspace.Workspace, error) {
	w, err := a.load(a.disk(), options)
	if err != nil {
		return w, err
	}
	return w, errors.Join(w.Problems...)
}

func (a *app) noteGuesses(w *workspace.Workspace) {
	a.noteBundleTwins(w)
	var slugs []string
	guessed := w.GuessedSlugs()
	for _, l := range w.Listeners {
		if _, err := w.Plan.Tree.IsFolder(l.Overlay); l.IsReported && l.Overlay != "" && errors.Is(err, fs.ErrNotExist) {
			a.note("note: xmcplint enable has not created %s yet", w.Plan.NameOf(l.Overlay))
		}
		if guessed[l.Name] {
			slugs = append(slugs, wording.Quote(l.Slug))
		}
	}
	advice := "or run xmcplint init"
	if w.Config.Path != "" {
		advice = "or in the config"
	}
	switch len(slugs) {
	case 0:
	case 1:
		a.note("note: guessed the slug %s from the file name; set it with --slug, %s", slugs[0], advice)
	default:
		a.note("note: guessed the slugs %s from the file names; set one with --slug, %s", wording.List(slugs), advice)
	}
}

// noteBundleTwins explains why a source and its bundle collide. Only the user knows which of them is on the gateway.
func (a *app) noteBundleTwins(w *workspace.Workspace) {
	for _, l := range w.Listeners {
		if source := w.SourceOf(l); source != nil && l.IsFound() {
			advice := "if you upload the bundle, run xmcplint init"
			if l.Summary.EditedBundleOf != "" && source.Bundle {
				advice = "it was edited, so make those edits in the source, delete the bundle, and write it again"
			} else if w.Config.Path != "" {
				advice = "if you upload the bundle, list the source with bundle: true in the config"
			}
			a.note("note: %s is the bundle of %s, and both count as listeners; %s", l.Name, source.Name, advice)
		}
	}
}

// openBase opens the base that a git revision or range names. The caller must call closeBase.
func (a *app) openBase(name string, paths []string) (*baseline.Base, error) {
	if slices.Contains(paths, "-") {
		return nil, errors.New("standard input has no earlier revision: name the file")
	}
	return baseline.Open(a.folder, name)
}

func (a *app) closeBase(base *baseline.Base) {
	base.Close()
	for _, note := range base.Notes {
		a.note("note: %s", note)
	}
}
