package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/calibrate"
)

func (a *app) calibrateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "calibrate",
		Short: "Learn how your gateway behaves, so that verdicts are no longer uncertain",
		Long: `The gateway's manual leaves many questions open, so some operations are only "uncertain".
Ask your gateway once: add two probe listeners on a test gateway, and let xmcplint read its
tool list. The answers go into ` + calibrate.FileName + `, which every command then uses.
No tool is ever called.`,
		Example: `  xmcplint calibrate init probes --handler GetOrderStatusHandler
  xmcplint calibrate learn https://HOST/mcp/v1/tools --wait`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.calibrateInitCommand(), a.calibrateLearnCommand())
	return cmd
}

func (a *app) calibrateInitCommand() *cobra.Command {
	var handler mapper.Handler
	cmd := &cobra.Command{
		Use:   "init DIR --handler NAME",
		Short: "Write the probe listeners into a new folder",
		Long: `Write the probe listeners into a new or empty folder, and print the next steps. The gateway
needs an existing handler for each operation. xmcplint never calls it, but an agent could, so
choose one that changes nothing.`,
		Example: "  xmcplint calibrate init probes --handler GetOrderStatusHandler",
		Args:    cobra.MatchAll(needsFirst, cobra.ExactArgs(1)),
		RunE:    func(_ *cobra.Command, args []string) error { return a.writeProbes(args[0], handler) },
	}
	cmd.Flags().StringVar(&handler.Name, "handler", "", "the `name` of a handler that exists on the gateway")
	cmd.Flags().StringVar(&handler.WorkflowSpaceID, "workflow-space-id", "",
		"the handler's workflowSpaceId `GUID`, if it needs one")
	return cmd
}

func (a *app) writeProbes(name string, handler mapper.Handler) error {
	if strings.TrimSpace(handler.Name) == "" {
		return errors.New("--handler is required: give the name of a handler that exists on the gateway")
	}
	folder := files.Absolute(a.folder, name)
	// Its config would hide the user's own, and the last step is to delete the folder.
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; name a new folder for the probes", name)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return files.Describe(name, err)
	}
	listeners := calibrate.Listeners(handler)
	settings := &config.Config{Path: filepath.Join(folder, config.FileName)}
	for _, l := range listeners {
		path := filepath.Join(folder, l.File)
		if err := files.Create(path, l.Content); err != nil {
			return files.Describe(files.Relative(a.folder, path), err)
		}
		settings.Listeners = append(settings.Listeners, config.Listener{Path: path, Slug: l.Slug, Version: l.Version})
	}
	if err := files.Create(settings.Path, []byte(settings.Template())); err != nil {
		return files.Describe(files.Relative(a.folder, settings.Path), err)
	}
	a.printProbeSteps(name, settings.Listeners)
	return nil
}

func (a *app) printProbeSteps(folder string, listeners []config.Listener) {
	fmt.Fprintf(a.out, "Wrote %d probe listeners. Next steps:\n\n", len(listeners))
	fmt.Fprint(a.out, "1. On a test gateway, add each document unchanged as an HTTP listener:\n")
	for _, l := range listeners {
		fmt.Fprintf(a.out, "     slug %s, version %s: %s\n", l.Slug, l.Version, report.Line(files.Relative(a.folder, l.Path)))
	}
	fmt.Fprintf(a.out, `   The editor may show errors in the second one. They are intended: save it without fixing them.
2. Wait for the gateway to reload, which takes up to 5 minutes, and read its tool list:
     xmcplint calibrate learn https://HOST/mcp/v1/tools --wait
3. Commit %s.
4. Delete the listeners from the gateway, and delete the folder %s.
   The probes have faults on purpose, so xmcplint check neither reports nor fixes them.
`, calibrate.FileName, report.Line(folder))
}
