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
	w := workspace.Load(a.searched(git.Disk()), &config.Config{}, a.mapOptions(paths))
	if err := errors.Join(w.Problems...); err != nil {
		return err
	}
	for _, l := range w.Result.Listeners {
		if l.NotOpenAPI {
			return fmt.Errorf("%s is not an OpenAPI document, so no config was written", l.File)
		}
	}
	var own []*workspace.Listener
	guessed := false
	for _, l := range w.Listeners {
		if l.Project.Config == w.Config { // the others have a config in their own folder
			own, guessed = append(own, l), guessed || l.SlugGuessed
		}
	}
	settings.Listeners, settings.Apps = w.ConfigEntries(own), w.OwnApps()
	if err := files.Create(settings.Path, []byte(settings.Template())); err != nil {
		return files.Describe(name, err)
	}
	listed := wording.Count(len(settings.Listeners), "listener")
	if len(settings.Apps) > 0 {
		listed += " and " + wording.Count(len(settings.Apps), "Functions app")
	}
	fmt.Fprintf(a.out, "wrote %s with %s\n", report.Text(name), listed)
	if guessed {
		fmt.Fprintln(a.out, "the slugs are guessed from the file names; change them to the slugs on the gateway")
	}
	return nil
}
