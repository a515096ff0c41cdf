package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/lint"
	"xmcplint/lint/report"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/calibrate"
	"xmcplint/mapper/document"
)

// newReportOutput replaces any file, except an input and the kinds of file that a project consists of.
// So a mistake such as -o *.yaml, which a shell expands to an output and some inputs, loses nothing.
func (c *checker) newReportOutput(name string, inputs ...string) (*outputFile, error) {
	var refusal error
	refuse := func(kind string) {
		refusal = fmt.Errorf("%s is %s, so it was not overwritten; choose another name for the report", name, kind)
	}
	isYAML := files.IsYAML(name) || files.IsYAML(files.Real(files.Absolute(c.folder, name)))
	isReplaceable := func(text string) bool {
		if kind := c.kindOfProjectFile(name, text); kind != "" {
			refuse(kind)
		} else if !isYAML && c.mayComeFromGlob(name) && !report.IsJSONReport(text) {
			refuse("not an earlier report")
		}
		return refusal == nil
	}
	out, err := c.newOutput(name, outputKind{"report", isReplaceable}, inputs...)
	// No report is YAML, so even an empty YAML file is not an earlier one.
	_, missing := os.Stat(out.file.Path)
	if err == nil && missing == nil && out.stream() == nil && isYAML {
		refuse("a YAML file")
	}
	return out, cmp.Or(refusal, err)
}

// mayComeFromGlob reports whether a shell may have made the output and the paths from -o *.json.
func (c *checker) mayComeFromGlob(output string) bool {
	return files.IsYAMLOrJSON(output) && slices.ContainsFunc(c.paths, func(path string) bool {
		return filepath.Ext(path) == filepath.Ext(output)
	})
}

// kindOfProjectFile returns words such as "a snapshot", or "" for any other file.
func (a *app) kindOfProjectFile(name, text string) string {
	path := files.Real(files.Absolute(a.folder, name))
	base, source := filepath.Base(path), document.SourceOf(path, text)
	doc := document.ParseSource(source, source.NaturalFormat())
	switch {
	case azure.IsSourceFile(base), azure.IsProjectFile(base), azure.IsClientFile(base), azure.ReadBindings(doc) != nil:
		return "source code or a settings file of an app"
	case slices.Contains(config.FileNames, base), doc.Root.Len() > 0 && a.isConfig(path):
		return "a config"
	case isSnapshot(text):
		return "a snapshot"
	case doc.Root.Get("formatVersion") != nil && calibrate.IsFile(text):
		return "a gateway profile"
	case lint.LooksLikeListener(doc):
		return "an OpenAPI document"
	case lint.LooksLikeOverlay(doc):
		return "an overlay"
	}
	return ""
}

func (a *app) isConfig(path string) bool {
	_, err := config.Load(git.Disk(), a.folder, path)
	return err == nil
}
