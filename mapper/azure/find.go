package azure

import (
	"path"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/azure/internal/source"
	"xmcplint/mapper/document"
)

// IsProjectFile reports whether a file of this name stands for the app in its folder.
func IsProjectFile(name string) bool {
	names := []string{"host.json", "local.settings.json", "package.json", "requirements.txt", "pom.xml"}
	return slices.Contains(names, name) || path.Ext(name) == ".csproj"
}

// declarations are the functions that an app's source code or binding files declare.
type declarations struct {
	source.Result
	// hasFunctions is set if any source code or function was read.
	hasFunctions bool
	// hasToolTrigger is set by a tool that is disabled or can't be read, too.
	hasToolTrigger bool
	isDotNet       bool
	// missing says why tools may be missing, besides the gaps in the source code.
	missing *mapper.Reason
	// unseenDigest is a hash of source code that may declare tools, and that Result doesn't cover.
	unseenDigest string
}

// Where a build puts the bindings, below the app's folder. The first place that has some is taken.
var buildOutput = []string{
	"functions.metadata",
	"target/azure-functions/*/*/function.json",
	"build/azure-functions/*/*/function.json",
	"bin/output/functions.metadata",
	"bin/*/*/functions.metadata",
}

// readDeclarations reads the best source of tools that the app has. Source code comes before a saved reply and the
// output of a build, which may be out of date. A host whose tools are declared in code reads no function.json.
func (r *reader) readDeclarations() declarations {
	code := r.findSourceCode()
	r.signsOfMCP = r.signsOfMCP || code.mentionsMCP
	var fromCode declarations
	if code.mentionsMCP {
		fromCode = r.readSourceCode(code)
	}
	if reply := r.savedReply(); reply != nil {
		unsaved := App{Folder: r.Folder, At: r.At}
		if unsaved.addTools(fromCode, nil); len(unsaved.Tools) == 0 || !unsaved.Complete() {
			saved := r.noteSigns(readBindingFiles(reply))
			if fromCode.Digest != nil { // so that diff notices code that is newer than the reply
				saved.unseenDigest = source.Digest(fromCode.unseenDigest, fromCode.Digest(nil))
			}
			return saved
		}
	}
	if len(fromCode.Triggers) > 0 {
		return fromCode
	}
	written := r.noteSigns(readBindingFiles(r.readAll("*/function.json")...))
	if written.hasToolTrigger {
		return written
	}
	if code.mentionsMCP && len(fromCode.Gaps) == 0 && fromCode.missing == nil {
		return fromCode
	}
	built := r.noteSigns(r.readBuildOutput())
	switch {
	case built.hasToolTrigger:
		// The build may be out of date, and an earlier revision has only the source code.
		var unbuilt App
		unbuilt.addDigests(fromCode, nil)
		built.unseenDigest = unbuilt.SourceDigest
		return built
	case code.mentionsMCP:
		return fromCode
	case written.hasFunctions:
		return written
	case built.hasFunctions || !r.signsOfMCP:
		return built
	}
	return r.readSourceCode(code)
}

func (r *reader) noteSigns(declared declarations) declarations {
	r.signsOfMCP = r.signsOfMCP || declared.hasToolTrigger || declared.HasOtherMCP
	return declared
}

// savedReply returns a saved reply from /admin/functions, which is what a running host had, or nil.
func (r *reader) savedReply() *document.Document {
	for _, name := range r.glob(r.Folder, "*.json") {
		text := r.readText(name)
		if text == nil || MayHoldSecrets(name) || !strings.HasPrefix(strings.TrimSpace(text.Text), "[") {
			continue
		}
		if doc := document.ParseSource(text, document.JSON); doc.Root.Item(0).Folded("config", "bindings") != nil {
			return doc
		}
	}
	return nil
}

func (r *reader) readBuildOutput() declarations {
	for _, pattern := range buildOutput {
		docs := r.readAll(pattern)
		if len(docs) == 0 {
			continue
		}
		if path.Base(pattern) == metadataFile {
			docs = docs[:1] // Debug and Release have the same functions
		}
		return readBindingFiles(docs...)
	}
	return declarations{}
}

func (r *reader) readAll(pattern string) []*document.Document {
	var docs []*document.Document
	for _, name := range r.glob(r.Folder, pattern) {
		if doc := r.readJSON(name); doc != nil {
			docs = append(docs, doc)
		}
	}
	return docs
}

func (r *reader) glob(folder, pattern string) []string {
	first, rest, isFolder := strings.Cut(pattern, "/")
	var names []string
	for _, entry := range r.files.List(folder) {
		base, entryIsFolder := strings.CutSuffix(entry, "/")
		if matched, _ := path.Match(first, base); !matched || isFolder != entryIsFolder {
			continue
		}
		if isFolder {
			names = append(names, r.glob(path.Join(folder, base), rest)...)
		} else {
			names = append(names, path.Join(folder, base))
		}
	}
	return names
}
