package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint/report"
	"xmcplint/mapper/wording"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "init [PATH...]",
		Short:   "Write a .xmcplint.yaml from the documents under this folder",
		Long:    "Write a .xmcplint.yaml that lists the listeners and Functions apps that it finds. It never\nwrites over a config.",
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
	settings := &config.Config{Path: files.Absolute(a.folder, name)}
	if existing, _ := config.Load(git.Disk(), a.folder, a.configPath); existing.Path != "" && existing.Folder() == settings.Folder() {
		return fmt.Errorf("%s exists already; edit it, or delete it first", files.Relative(a.folder, existing.Path))
	}
	w := workspace.Load(git.Disk(), &config.Config{}, a.mapOptions(paths))
	if err := errors.Join(w.Problems...); err != nil {
		return err
	}
	for _, l := range w.Listeners {
		settings.Listeners = append(settings.Listeners, l.Listener)
	}
	for _, app := range w.Result.Apps {
		settings.Apps = append(settings.Apps, w.PathOf(app.Folder))
	}
	if err := files.Create(settings.Path, []byte(settings.Template())); err != nil {
		return files.Describe(name, err)
	}
	listed := wording.Count(len(settings.Listeners), "listener")
	if len(settings.Apps) > 0 {
		listed += " and " + wording.Count(len(settings.Apps), "Functions app")
	}
	fmt.Fprintf(a.out, "wrote %s with %s\n", report.Text(name), listed)
	if len(w.GuessedSlugs()) > 0 {
		fmt.Fprintln(a.out, "the slugs are guessed from the files' names: make each the one on the gateway")
	}
	return nil
}
