// Package cli is xmcplint's commands, one to a file.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/live"
	"xmcplint/lint/report"
)

// The exit codes.
const (
	exitClean     = 0
	exitFailed    = 1
	exitCannotRun = 2
)

// errFailed ends a command that has reported findings, a breaking change or drift.
var errFailed = errors.New("failed")

// app is one run of the program.
type app struct {
	// folder is the working directory, with links followed as git follows them.
	folder string
	stdin  io.Reader
	stdout io.Writer
	stderr io.Writer
	// out buffers stdout.
	out report.Writer
	// secrets are the credentials in use, which are taken out of what is printed.
	secrets live.Secrets

	color string
	projectFlags
}

// Main runs the command line, and returns the exit code.
func Main() int {
	folder, err := os.Getwd()
	if err != nil {
		fmt.Fprintln(os.Stderr, "xmcplint:", err)
		return exitCannotRun
	}
	return Run(context.Background(), files.Real(folder), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Run is [Main] with its surroundings given.
func Run(ctx context.Context, folder string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{folder: folder, stdin: stdin, stdout: stdout, stderr: stderr, out: bufio.NewWriterSize(stdout, 64<<10)}
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetOut(a.out)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	if flushErr := a.out.Flush(); flushErr != nil {
		err = fmt.Errorf("can't write the output: %w", flushErr)
	}
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errFailed):
		return exitFailed
	}
	a.printError(err)
	return exitCannotRun
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "xmcplint",
		Short: "Learn which OpenAPI operations become MCP tools, and why the others don't",
		Long: `xmcplint runs the Cora Orchestration gateway's mapping from OpenAPI operations to MCP
tools over local files, and gives every reason why an operation would be dropped. It
also checks Azure Functions MCP apps.

Exit codes: 0 clean; 1 findings, a breaking change or drift; 2 could not run.`,
		Example: `  xmcplint check                         check every listener under this folder
  xmcplint tools --slug orders api.yaml  see the tools that agents will get
  xmcplint check --unsafe-fixes          fix what can be fixed
  xmcplint explain "GET /orders/{id}"    see why one operation is or isn't a tool
  xmcplint diff origin/main              see what a branch changes for agents`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("xmcplint {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	choiceFlag(root, root.PersistentFlags(), &a.color, "color", "when to use colour", "auto", "always", "never")
	root.PersistentFlags().StringVar(&a.configPath, "config", "", "the config `file` (default: the nearest .xmcplint.yaml)")
	root.AddCommand(
		a.bundleCommand(),
		a.calibrateCommand(),
		a.checkCommand(),
		a.diffCommand(),
		a.enableCommand(),
		a.explainCommand(),
		a.initCommand(),
		a.lspCommand(),
		a.rulesCommand(),
		a.toolsCommand(),
		a.verifyCommand(),
	)
	refuseRepeats(root)
	return root
}

// note writes to stderr, after all that is waiting for stdout.
func (a *app) note(format string, args ...any) {
	_ = a.out.Flush() // the error stays for the last flush
	fmt.Fprintln(a.stderr, report.Line(report.MaskCredentials(a.secrets.Redact(fmt.Sprintf(format, args...)))))
}

func (a *app) printError(err error) {
	for line := range strings.Lines(err.Error()) {
		if line = strings.TrimSpace(line); line != "" {
			a.note("xmcplint: %s", line)
		}
	}
}

func isTerminal(stream io.Writer) bool {
	file, isFile := stream.(*os.File)
	return isFile && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
}

// terminalWidth returns 0 for a file or a pipe.
func terminalWidth(stream io.Writer) (width int) {
	if file, isFile := stream.(*os.File); isFile {
		width, _, _ = term.GetSize(int(file.Fd())) // it fails for all but a terminal
	}
	return max(width, 0)
}

func (a *app) palette() report.Palette {
	if a.color == "auto" {
		return report.Palette(os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(a.stdout))
	}
	return a.color == "always"
}
