package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint/bundle"
	"xmcplint/lint/report"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// bundler is one run of xmcplint bundle.
type bundler struct {
	*app
	output, failOn string
	verbose        bool
}

func (a *app) bundleCommand() *cobra.Command {
	b := &bundler{app: a}
	cmd := &cobra.Command{
		Use:   "bundle FILE -o OUT",
		Short: "Write the one self-contained document to paste into the gateway",
		Long: `Write the one self-contained document to paste into the gateway. It pulls in the files
that FILE refers to, converts Swagger 2 to OpenAPI 3, and repairs what the gateway can't
read. It opts nothing in, fetches nothing, and never changes a source.

It lists the changes, and then checks the result. Findings point at the sources.`,
		Example: `  xmcplint bundle api/openapi.yaml -o dist/orders.yaml
  xmcplint bundle swagger.json -o dist/orders.json --verbose`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || b.output == "" {
				return errors.New("bundle needs one FILE and -o OUT; see xmcplint bundle --help")
			}
			return b.run(args[0])
		},
	}
	a.addProjectFlags(cmd)
	failOnFlag(cmd, &b.failOn, "exit 1 on findings of this severity or above")
	flags := cmd.Flags()
	flags.StringVarP(&b.output, "output", "o", "", "the `file` to write, as .json or .yaml; - is standard output")
	flags.BoolVarP(&b.verbose, "verbose", "v", false, "show every change and every warning")
	return cmd
}

func (b *bundler) run(name string) error {
	if isFolder, err := git.Disk().IsFolder(files.Resolve(b.folder, name)); name != "-" && (isFolder || err != nil) {
		return files.Describe(name, cmp.Or(err, errors.New("it is a folder; name the main OpenAPI file")))
	}
	// This is checked again below, when the sources are known.
	out, err := b.newBundleOutput(func(string) bool { return true }, name)
	if err != nil {
		return err
	}
	options := b.options([]string{name})
	options.ListenersOnly, options.Bundle = true, &workspace.BundleOptions{}
	if out.stream() == nil {
		options.Bundle.Output = out.file.Path
	}
	w, err := b.loadWhole(options)
	if err != nil {
		return err
	}
	listeners := slices.Collect(w.Result.Reported())
	if len(listeners) == 0 {
		return fmt.Errorf("%s is not an OpenAPI document", name)
	}
	b.noteGuesses(w)
	made := listeners[0].Bundle
	if made == nil || made.Text == "" {
		b.report(out, func(text report.Writer) { report.Findings(text, w.Result.Findings, b.palette(), b.verbose) })
		return fmt.Errorf("%s can't be bundled, so nothing was written", name)
	}
	// On Windows and macOS, one file can be named in any letter case.
	isSameSource := func(earlier string) bool { return strings.EqualFold(earlier, made.Source) }
	if out, err = b.newBundleOutput(isSameSource, w.Inputs()...); err != nil {
		return err
	}
	if err := out.write(func(file report.Writer) { fmt.Fprint(file, made.Text) }); err != nil {
		return err
	}
	b.report(out, func(text report.Writer) {
		report.BundleChanges(text, made.Changes, b.palette(), b.verbose)
		report.Formats[0].Write(text, &report.Check{
			Result: *w.Result, FailOn: threshold(b.failOn), SlugGuessed: w.GuessedSlugs(),
			Palette: b.palette(), Verbose: b.verbose,
		})
	})
	if out.stream() == nil {
		b.note("wrote %s", b.output)
	}
	if w.Result.Fails(threshold(b.failOn)) {
		return errFailed
	}
	return nil
}

// newBundleOutput accepts an earlier bundle only if it has the same source,
// and nobody has edited it, with xmcplint enable for example.
func (b *bundler) newBundleOutput(isSameSource func(string) bool, inputs ...string) (*outputFile, error) {
	var refusal error
	isReplaceable := func(text string) bool {
		source := document.SourceOf(b.output, text)
		doc := document.ParseSource(source, source.NaturalFormat())
		switch earlier, isUnedited := bundle.SourceOf(doc); {
		case isUnedited && isSameSource(earlier):
			return true
		case isUnedited:
			refusal = fmt.Errorf("%s is the bundle of another source, %s, so it was not overwritten; "+
				"choose another name, or delete it if the source has moved", b.output, wording.Quote(earlier))
		case bundle.HasMarker(doc):
			refusal = fmt.Errorf("%s was edited after it was bundled, so it was not overwritten; "+
				"make those edits in the sources, and then delete it", b.output)
		}
		return false
	}
	out, err := b.newOutput(b.output, outputKind{"bundle", isReplaceable}, inputs...)
	return out, cmp.Or(refusal, err)
}

// report writes to standard output, or to standard error if the bundle goes there.
func (b *bundler) report(out *outputFile, write func(report.Writer)) {
	if out.stream() != b.out {
		write(b.out)
		return
	}
	_ = b.out.Flush() // the error stays for the last flush
	text := bufio.NewWriter(b.stderr)
	write(text)
	_ = text.Flush() // errors on stderr are never reported
}
