package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint/report"
)

// outputKind is a kind of file that a command generates.
type outputKind struct {
	// noun is used in errors, as in "is not a snapshot from xmcplint".
	noun string
	// isOurs recognises an earlier output of this kind, which may be replaced.
	isOurs func(text string) bool
}

// outputFile is a file that the user asked for, with --output for example.
type outputFile struct {
	app  *app
	name string
	kind outputKind
	file files.Output
}

// newOutput fails if writing to the named file would lose something. Call it before the command changes anything.
// The inputs are the files that the command reads, absolute or as the user named them.
func (a *app) newOutput(name string, kind outputKind, inputs ...string) (*outputFile, error) {
	file := files.Output{Path: files.Resolve(a.folder, name), IsOurs: kind.isOurs}
	for _, input := range inputs {
		file.Inputs = append(file.Inputs, files.Absolute(a.folder, input))
	}
	o := &outputFile{a, name, kind, file}
	if o.stream() != nil {
		return o, nil
	}
	return o, o.describe(file.Check())
}

// write writes the whole file, or leaves it as it was.
func (o *outputFile) write(content func(report.Writer)) error {
	writeTo := func(w io.Writer) error {
		buffered := bufio.NewWriterSize(w, 64<<10)
		content(buffered)
		return buffered.Flush()
	}
	if stream := o.stream(); stream != nil {
		return o.describe(writeTo(stream))
	}
	return o.describe(o.file.Write(writeTo))
}

// stream returns standard output or standard error, if the name refers to one.
// Replacing the file that it is redirected to would lose everything else that is printed.
func (o *outputFile) stream() io.Writer {
	switch {
	case o.name == "-" || files.IsOpenAs(o.file.Path, o.app.stdout):
		return o.app.out
	case files.IsOpenAs(o.file.Path, o.app.stderr):
		return o.app.stderr
	}
	return nil
}

func (o *outputFile) describe(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, files.ErrIsInput):
		return fmt.Errorf("%s is one of the inputs, so it was not overwritten; choose another name for the %s",
			o.name, o.kind.noun)
	case errors.Is(err, files.ErrNotOurs):
		return fmt.Errorf("%s is not a %s from xmcplint, so it was not overwritten; choose another name, or delete it",
			o.name, o.kind.noun)
	}
	return fmt.Errorf("can't write the %s to %w", o.kind.noun, files.Describe(o.name, err))
}
