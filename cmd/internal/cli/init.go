package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint/report"
	"xmcplint/mapper/wording"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [PATH...]",
		Short: "Write a .xmcplint.yaml from the documents under this folder",
		Long: "Write a .xmcplint.yaml that lists the listeners and Functions apps that it finds.\n" +
			"It never overwrites a config.",
		Example: "  xmcplint init\n  xmcplint init --slug orders listeners/orders.yaml",
		RunE:    func(_ *cobra.Command, paths []string) error { return a.writeConfig(paths) },
	}
	a.addProjectFlags(cmd)
	return cmd
}

func (a *app) writeConfig(paths []string) error {
	if slices.Contains(paths, "-") {
		return errors.New("a config can't list standard input: name the file")
	}
	name := cmp.Or(a.configPath, config.FileName)
	settings := &config.Config{Path: files.Resolve(a.folder, name)}
	existing, _ := config.Load(git.Disk(), a.folder, a.configPath) // a config with mistakes counts too
	if existing.Path != "" && existing.Folder() == settings.Folder() {
		return fmt.Errorf("%s already exists; edit it, or delete it first", files.Relative(a.folder, existing.Path))
	}
	w := workspace.Load(a.disk(), &config.Config{}, a.mapOptions(paths))
	if err := errors.Join(w.Problems...); err != nil {
		return err
	}
	for _, l := range w.Result.Listeners {
		if l.NotOpenAPI {
			return fmt.Errorf("%s is not an OpenAPI document, so no config was written", l.File)
		}
	}
	guessed := fillInConfig(settings, w)
	if err := files.Create(settings.Path, []byte(settings.Template())); err != nil {
		return files.Describe(name, err)
	}
	listed := wording.Count(len(settings.Listeners), "listener")
	if len(settings.Apps) > 0 {
		listed += " and " + wording.Count(len(settings.Apps), "Functions app")
	}
	fmt.Fprintf(a.out, "wrote %s with %s\n", report.Text(name), listed)
	if len(settings.Exclude) > 0 {
		fmt.Fprintf(a.out, "excluded as test data: %s\n", report.Text(wording.List(settings.Exclude)))
	}
	if guessed {
		fmt.Fprintln(a.out, "the slugs are guessed from the file names; change them to the slugs on the gateway")
	}
	return nil
}

// fillInConfig lists what was found, and excludes the folders with test data. It reports whether a slug is a guess.
func fillInConfig(settings *config.Config, w *workspace.Workspace) (guessed bool) {
	isTestData := func(path string) bool {
		folder := testFolderOf(files.Relative(settings.Folder(), path))
		if folder != "" && !slices.Contains(settings.Exclude, folder) {
			settings.Exclude = append(settings.Exclude, folder)
		}
		return folder != ""
	}
	var own []*workspace.Listener
	for _, l := range w.Listeners {
		// The others have a config in their own folder.
		if l.Project.Config == w.Config && (!l.IsFound() || !isTestData(l.Path)) {
			own = append(own, l)
		}
	}
	settings.Listeners = w.ConfigEntries(own)
	for i, entry := range settings.Listeners {
		if slices.ContainsFunc(own, func(l *workspace.Listener) bool { return l.Path == entry.Path && l.SlugGuessed }) {
			guessFromFolders(&settings.Listeners[i], settings.Folder(), w.Options.Version)
			guessed = true
		}
	}
	settings.Apps = slices.DeleteFunc(w.OwnApps(), func(folder string) bool {
		return isTestData(filepath.Join(folder, discovery.HostFile))
	})
	return guessed
}
