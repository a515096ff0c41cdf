package cli

import (
	"bufio"
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/report"
)

// bundler is one run of xmcplint bundle.
type bundler struct {
	*app
	output, overlay, failOn     string
	check, unsafeFixes, verbose bool
}

func (a *app) bundleCommand() *cobra.Command {
	b := &bundler{app: a}
	cmd := &cobra.Command{
		Use:   "bundle [FILE [-o OUT]]",
		Short: "Write the one self-contained document to paste into the gateway",
		Long: `Write the one self-contained document to paste into the gateway. It pulls in the files
that FILE refers to, applies its overlay, converts Swagger 2 to OpenAPI 3, and repairs what
the gateway can't read. It opts nothing in, fetches nothing, and never changes a source.

Without -o, it writes the output that the config gives each listener, and says which of
them changed. It lists the repairs, and checks the result. Findings point at the sources.`,
		Example: `  xmcplint bundle
  xmcplint bundle --check
  xmcplint bundle api/openapi.yaml -o dist/orders.yaml
  xmcplint bundle swagger.json --overlay orders.overlay.yaml -o dist/orders.json --verbose`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(notEmpty(cmd, "output", "overlay"), b.checkUsage(args)); err != nil {
				return err
			}
			return b.run(args)
		},
	}
	a.addProjectFlags(cmd)
	failOnFlag(cmd, &b.failOn, "exit 1 on findings of this severity or above")
	flags := cmd.Flags()
	flags.StringVarP(&b.output, "output", "o", "",
		"the `file` to write, as .json or .yaml; - is standard output (default: from the config)")
	flags.StringVar(&b.overlay, "overlay", "", "apply this overlay `file` (default: from the config)")
	flags.BoolVar(&b.check, "check", false, "write nothing, and exit 1 if a bundle is missing or out of date")
	flags.BoolVar(&b.unsafeFixes, "unsafe-fixes", false, "also make the fixes that may publish or change a tool")
	flags.BoolVarP(&b.verbose, "verbose", "v", false, "show every reference, change and warning")
	return cmd
}

func (b *bundler) checkUsage(args []string) error {
	switch {
	case len(args) > 1:
		return errors.New("bundle takes one FILE, or none for all that the config gives an output")
	case len(args) == 0 && (b.output+b.overlay+b.slug+b.listenerVersion != "" || b.unsafeFixes):
		return errors.New("-o, --overlay, --slug, --listener-version and --unsafe-fixes need a FILE; see xmcplint bundle --help")
	case len(args) == 0 || args[0] == "-":
		return nil
	}
	if isFolder, err := git.Disk().IsFolder(files.Resolve(b.folder, args[0])); isFolder || err != nil {
		return files.Describe(args[0], cmp.Or(err, errors.New("it is a folder; name the main OpenAPI file")))
	}
	return nil
}

func (b *bundler) run(paths []string) error {
	w, isToStdout, err := b.loadBundles(paths)
	if err != nil {
		return err
	}
	outputs, err := b.outputsOf(w)
	if err != nil {
		return err
	}
	b.noteGuesses(w)
	var errs []error
	for _, o := range outputs {
		errs = append(errs, b.update(o, w.Inputs()))
	}
	b.report(w, outputs, isToStdout)
	switch err := errors.Join(errs...); {
	case err != nil:
		return err
	case w.Result.Fails(threshold(b.failOn)),
		b.check && slices.ContainsFunc(outputs, func(o *bundleOutput) bool { return o.state != report.BundleUnchanged }):
		return errFailed
	}
	return nil
}

func (b *bundler) loadBundles(paths []string) (w *workspace.Workspace, isToStdout bool, err error) {
	options := b.options(paths)
	options.ListenersOnly, options.Bundle = true, &workspace.BundleOptions{Guesses: b.unsafeFixes}
	if b.overlay != "" {
		options.Overlay = files.Resolve(b.folder, b.overlay)
	}
	if b.output != "" {
		// What the file holds is checked later, when the sources are known.
		out, err := b.newOutput(b.output, outputKind{"bundle", func(string) bool { return true }}, paths...)
		switch {
		case err != nil:
			return nil, false, err
		case out.stream() == nil:
			options.Bundle.Output = out.file.Path
		case b.check:
			return nil, false, errors.New("--check needs a file to compare with, so it can't be used with -o " + b.output)
		}
		isToStdout = out.stream() == b.out
	}
	w, err = b.loadWhole(options)
	if len(paths) == 0 && errors.Is(err, workspace.ErrNothingFound) {
		err = errNoOutput
	}
	return w, isToStdout, err
}

// report writes to standard output, or to standard error if the bundle goes there.
func (b *bundler) report(w *workspace.Workspace, outputs []*bundleOutput, isToStdout bool) {
	text := b.out
	if isToStdout {
		_ = b.out.Flush() // the error stays for the last flush
		text = bufio.NewWriter(b.stderr)
		defer func() { _ = text.Flush() }() // errors on stderr are never reported
	}
	var changes []lint.Change
	var states []report.BundleState
	for _, o := range outputs {
		if o.isDone && !b.check {
			changes = append(changes, o.made.Changes...)
		}
		if o.isDone && (b.output == "" || b.check) {
			hasErrors := slices.ContainsFunc(w.Result.Findings, func(f *lint.Finding) bool {
				return f.Severity == lint.Error && f.Source == o.listener.File
			})
			states = append(states, report.BundleState{Output: o.name, Listener: o.listener, State: o.state, HasErrors: hasErrors})
		}
	}
	report.BundleChanges(text, changes, b.palette(), b.verbose)
	if slices.ContainsFunc(outputs, func(o *bundleOutput) bool { return o.isDone || o.made.Text == "" }) {
		report.Formats[0].Write(text, &report.Check{
			Result: *w.Result, FailOn: threshold(b.failOn), SlugGuessed: w.GuessedSlugs(),
			Palette: b.palette(), Verbose: b.verbose,
		})
	}
	report.BundleStates(text, states, b.check)
	if len(states) == 0 && outputs[0].isDone && !outputs[0].isStream {
		b.note("wrote %s", b.output)
	}
}
