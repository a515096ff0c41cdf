package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/lint/report"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// bundleOutput is a file that xmcplint bundle is to write.
type bundleOutput struct {
	name     string
	listener *lint.Listener
	made     *lint.Bundle
	// root is the folder that a marker's source is relative to. inProject is the source's path from its
	// config, if that names the output and has it below its own folder.
	root, inProject string

	// The rest is known after [bundler.update]. isDone is set unless that failed.
	isDone, isStream bool
	state            report.OutputState
}

// hasMovedFrom reports whether the project has moved as a whole, and a marker names its source in the old place.
func (o *bundleOutput) hasMovedFrom(earlier string) bool {
	_, err := os.Lstat(files.Absolute(o.root, earlier))
	return o.inProject != "" && strings.HasSuffix("/"+earlier, "/"+o.inProject) && errors.Is(err, fs.ErrNotExist)
}

var errNoOutput = errors.New("bundle needs a FILE and -o OUT, or a listener with an output in the config; " +
	"see xmcplint bundle --help")

// outputsOf returns at least one, and each file once.
func (b *bundler) outputsOf(w *workspace.Workspace) (outputs []*bundleOutput, err error) {
	for i, l := range w.Result.Listeners {
		configured := w.Listeners[i].Output
		if l.Background || b.output == "" && configured == "" {
			continue
		}
		switch {
		case b.unsafeFixes && w.Listeners[i].Bundle:
			return nil, fmt.Errorf("the config bundles %s, and check and diff would not see the unsafe fixes; "+
				"make those changes in its sources or its overlay", l.File)
		case b.output == "" && w.HasUnlistedOverlay:
			return nil, fmt.Errorf("the config does not give %s this overlay; add it there, or name another file with -o", l.File)
		}
		o := &bundleOutput{name: b.output, listener: l, made: cmp.Or(l.Bundle, &lint.Bundle{})}
		if b.output == "" {
			o.name, o.root = files.Relative(b.folder, configured), w.Plan.Root
			if folder := w.Listeners[i].Project.Config.Folder(); files.Within(folder, configured) {
				o.inProject = files.Relative(folder, w.Listeners[i].Path)
			}
			if err := checkConfigured(o.name, configured, w.Plan.Root); err != nil {
				return nil, err
			}
		}
		// The config may list one file under several slugs.
		same := slices.IndexFunc(outputs, func(other *bundleOutput) bool { return strings.EqualFold(other.name, o.name) })
		switch {
		case same < 0:
			outputs = append(outputs, o)
		case outputs[same].made.Text == o.made.Text:
		case b.output != "":
			return nil, fmt.Errorf("the config lists %s with several overlays; choose one with --overlay", l.File)
		default:
			return nil, fmt.Errorf("%s is the output of two different listeners; give each its own", o.name)
		}
	}
	if len(outputs) == 0 {
		return nil, errNoOutput
	}
	return outputs, nil
}

// checkConfigured keeps whoever can change the config from creating files elsewhere on the machine.
func checkConfigured(name, path, root string) error {
	realPath := files.Real(path)
	_, notALink := os.Readlink(realPath) // Real stops at a link whose target is missing
	if notALink == nil || files.IsInGitFolder(realPath) || !files.Within(files.Real(root), realPath) || !files.IsYAMLOrJSON(realPath) {
		return fmt.Errorf("the config's output %s must be a .json, .yaml or .yml file inside the repository", name)
	}
	return nil
}

// update writes a bundle unless its file is up to date, or only compares them for --check.
func (b *bundler) update(o *bundleOutput, inputs []string) error {
	if o.made.Text == "" {
		return fmt.Errorf("%s can't be bundled, so nothing was written for it", o.listener.File)
	}
	earlier := earlierBundle{output: o}
	out, err := b.newOutput(o.name, outputKind{"bundle", earlier.isReplaceable}, inputs...)
	o.isStream = out.stream() != nil
	switch {
	case b.check && errors.Is(earlier.refusal, errEdited):
		o.state = report.BundleEdited
	case err != nil:
		return cmp.Or(earlier.refusal, err)
	case b.check || o.state == report.BundleUnchanged && b.output == "" && !earlier.hasOldMarker:
	default:
		if err := out.write(func(file report.Writer) { fmt.Fprint(file, o.made.Text) }); err != nil {
			return err
		}
	}
	o.isDone = true
	return nil
}

// earlierBundle judges what is in an output's file.
type earlierBundle struct {
	output  *bundleOutput
	refusal error
	// accepted need not be parsed again when the file is checked just before it is replaced.
	accepted string
	// hasOldMarker is set if only the list of hidden arguments differs, which the gateway doesn't need.
	hasOldMarker bool
}

var errEdited = errors.New("was edited after it was bundled, so it was not overwritten; " +
	"make those edits in the sources, and then delete it")

// isReplaceable accepts a bundle only if it has the same source, and nobody has edited it.
func (e *earlierBundle) isReplaceable(text string) bool {
	o := e.output
	if text == e.accepted {
		return true
	}
	if text == o.made.Text {
		o.state = report.BundleUnchanged
		return true
	}
	source := document.SourceOf(o.name, text)
	doc := document.ParseSource(source, source.NaturalFormat())
	switch earlier, isUnedited := bundle.SourceOf(doc); {
	// On Windows and macOS, one file can be named in any letter case.
	case isUnedited && (strings.EqualFold(earlier, o.made.Source) || o.hasMovedFrom(earlier)):
		e.accepted, o.state = text, report.BundleChanged
		if bundle.IsSame(doc, o.made.Text) {
			o.state = report.BundleUnchanged
			e.hasOldMarker = !slices.Equal(bundle.HiddenIn(doc), o.listener.Hidden)
		}
		return true
	case isUnedited:
		e.refusal = fmt.Errorf("%s is the bundle of another source, %s, so it was not overwritten; "+
			"choose another name, or delete it if the source has moved", o.name, wording.Quote(earlier))
	case bundle.HasMarker(doc):
		e.refusal = fmt.Errorf("%s %w", o.name, errEdited)
	}
	return false
}
