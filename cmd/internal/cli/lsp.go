package cli

import (
	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	var options lsp.Options
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server for an editor",
		Long: `Run a language server on standard input and output, with diagnostics, quick fixes, code
lenses, hover and completion. Your editor starts this command. See docs/editors.md.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.Workspace, options.Version = a.options(nil), currentVersion()
			if a.configPath != "" {
				options.ConfigPath = files.Resolve(options.Workspace.Folder, a.configPath)
			}
			if err := lsp.Serve(cmd.Context(), a.stdin, a.stdout, options); err != nil {
				a.printError(err)
				return errFailed // the protocol asks for exit code 1
			}
			return nil
		},
	}
	a.addProjectFlags(cmd)
	// The protocol recommends these two flags, and some editors pass them to every server.
	flags := cmd.Flags()
	flags.IntVar(&options.EditorProcess, "clientProcessId", 0, "exit when the editor's process with this `id` ends")
	flags.Bool("stdio", true, "")
	flags.Lookup("stdio").Hidden = true
	return cmd
}
