package azure

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"xmcplint/mapper/azure/internal/source"
	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// IsSourceFile reports whether tools are read from a file of this name, if it is below an app's folder.
func IsSourceFile(name string) bool { return source.LanguageOf(name) != 0 }

// Languages that can declare tools, but are not read.
var otherLanguages = map[string]string{".fs": "F#", ".kt": "Kotlin"}

var notSource = []string{"node_modules/", "bin/", "obj/", "target/", "venv/", "env/", "site-packages/", "__pycache__/"}

func mayHoldSource(entry string) bool {
	return strings.HasSuffix(entry, "/") && entry[0] != '.' && !slices.Contains(notSource, entry)
}

// sourceCode is the source files of an app.
type sourceCode struct {
	language    tokens.Language
	sources     []*document.Source
	mentionsMCP bool
	// unread is a file that mentions MCP in a language that is not read, or nil.
	unread *document.Source
	// otherTexts are those of all files in such languages.
	otherTexts []string
	// unopened are the source files that can't be opened, or are too large to load.
	unopened []string
}

func (r *reader) findSourceCode() sourceCode {
	code := sourceCode{language: r.language()}
	for _, name := range r.sourceNames() {
		language := source.LanguageOf(name)
		if language != 0 && code.language != 0 && language != code.language {
			continue
		}
		text := r.readText(name)
		if text == nil {
			if slices.Contains(r.files.List(path.Dir(name)), path.Base(name)) {
				code.unopened = append(code.unopened, name)
			}
			continue
		}
		if language == 0 {
			code.otherTexts = append(code.otherTexts, text.Text)
		}
		mentionsMCP := source.MentionsMCP(text.Text)
		code.mentionsMCP = code.mentionsMCP || mentionsMCP
		switch {
		case language != 0:
			code.sources = append(code.sources, text)
			if mentionsMCP {
				code.language = language
			}
		case mentionsMCP:
			code.unread = cmp.Or(code.unread, text)
		}
	}
	isOtherLanguage := func(s *document.Source) bool { return source.LanguageOf(s.Name) != code.language }
	code.sources = slices.DeleteFunc(code.sources, isOtherLanguage)
	return code
}

// language returns the language that the project files show, or 0.
func (r *reader) language() tokens.Language {
	entries := r.files.List(r.Folder)
	has := func(name string) bool { return slices.Contains(entries, name) }
	switch {
	case r.library(nodeLibrary).exists() && !has("function_app.py"):
		return tokens.JavaScript
	case r.dotNetProject != nil:
		return tokens.CSharp
	case has("pom.xml") || has("build.gradle") || has("build.gradle.kts"):
		return tokens.Java
	case has("function_app.py") || has("requirements.txt"):
		return tokens.Python
	}
	return 0
}

// Java's packages make deep trees. The limit only ends loops of links.
const maxSourceDepth = 20

// sourceNames returns the source files in the app's folder, and those of the .NET projects that it refers to.
func (r *reader) sourceNames() []string {
	type dotNetProject struct {
		folder string
		file   *element
	}
	var names []string
	pending, seen := []dotNetProject{{r.Folder, cmp.Or(r.dotNetProject, &element{})}}, map[string]bool{r.Folder: true}
	for ; len(pending) > 0; pending = pending[1:] {
		project := pending[0]
		inProject := func(written string) string { return path.Join(project.folder, strings.ReplaceAll(written, `\`, "/")) }
		found := r.namesIn(project.folder, maxSourceDepth, isCode)
		for _, item := range project.file.all("Compile") {
			for pattern := range strings.SplitSeq(strings.ReplaceAll(item.child("Remove").text, `\`, "/"), ";") {
				found = slices.DeleteFunc(found, func(name string) bool { return matches(pattern, project.folder, name) })
			}
			if linked := inProject(item.child("Include").text); IsSourceFile(linked) && !slices.Contains(found, linked) {
				found = append(found, linked)
			}
		}
		names = append(names, found...)
		for _, reference := range project.file.all("ProjectReference") {
			if file := inProject(reference.child("Include").text); !seen[path.Dir(file)] {
				seen[path.Dir(file)] = true
				pending = append(pending, dotNetProject{path.Dir(file), readXML(r.readText(file))})
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// matches reports whether a file matches a pattern that is relative to a folder.
func matches(pattern, folder, name string) bool {
	matched, _ := doublestar.Match(path.Clean(pattern), strings.TrimPrefix(name, folder+"/")) // a bad pattern matches nothing
	return matched
}

func isCode(name string) bool {
	return IsSourceFile(name) && !strings.HasSuffix(name, ".d.ts") || otherLanguages[path.Ext(name)] != ""
}

// namesIn returns the wanted files that belong to the project in a folder.
func (r *reader) namesIn(folder string, depth int, isWanted func(entry string) bool) []string {
	entries := r.files.List(folder)
	// Another app, another .NET project or a virtual environment.
	isForeign := func(entry string) bool {
		return entry == "host.json" || entry == "pyvenv.cfg" || path.Ext(entry) == ".csproj"
	}
	if depth < 0 || depth < maxSourceDepth && slices.ContainsFunc(entries, isForeign) {
		return nil
	}
	var names []string
	for _, entry := range entries {
		name := path.Join(folder, entry)
		switch {
		case mayHoldSource(entry) && name != r.name("src/test"): // Maven's tests are not part of the app
			names = append(names, r.namesIn(name, depth-1, isWanted)...)
		case isWanted(entry):
			names = append(names, name)
		}
	}
	return names
}

func (r *reader) readSourceCode(code sourceCode) declarations {
	app := source.App{
		Folder: r.Folder, Language: code.language, Sources: code.sources, Node: r.nodeLibrary(), Extension: r.dotNetExtension(),
		DataFiles: r.dataFiles,
	}
	switch code.language {
	case tokens.Python:
		r.findPythonEntry(&app)
	case tokens.JavaScript:
		r.findNodeEntries(&app)
	}
	declared := declarations{
		Result: source.Read(app), hasFunctions: len(code.sources) > 0, isDotNet: code.language == tokens.CSharp,
	}
	declared.hasToolTrigger = len(declared.Triggers) > 0 || len(declared.Unregistered) > 0
	switch {
	case code.unread != nil:
		declared.unseenDigest = source.Digest(code.otherTexts...)
		name := otherLanguages[path.Ext(code.unread.Name)]
		declared.missing = notChecked(code.unread.Range(0, 0), name, "xmcplint doesn't read "+name)
	case !declared.hasFunctions:
		declared.missing = notChecked(r.At, "nothing", "its folder has no source code and no binding files")
	}
	for _, name := range code.unopened {
		declared.Gaps = append(declared.Gaps, source.Gap{
			Cause: source.UnreadableSource, At: document.SourceOf(name, "").Range(0, 0), Detail: "it can't be opened, or is too large",
		})
		declared.unseenDigest = UnknownDigest
	}
	return declared
}
