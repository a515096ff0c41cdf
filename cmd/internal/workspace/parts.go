package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper/document"
)

// partReader reads the files that a listener refers to. It calls each by its real path, so that it has one name.
func (l *loader) partReader(listener *Listener) bundle.Reader {
	tree, folder, root, extra := l.tree, l.options.Folder, l.root, l.options.AllowedFolders
	allowed := sync.OnceValue(func() []string {
		folders := append([]string{boundaryOf(root, files.Absolute(folder, listener.Path))}, extra...)
		for i := range folders {
			folders[i] = tree.Real(folders[i])
		}
		return folders
	})
	return func(name string) (*document.Document, error) {
		path := tree.Real(files.Absolute(folder, filepath.FromSlash(name)))
		if path == listener.RealPath {
			return &document.Document{Source: document.SourceOf(listener.Name, "")}, nil // the bundler has it
		}
		if !slices.ContainsFunc(allowed(), func(folder string) bool { return isInside(folder, path) }) {
			return nil, errOutside
		}
		realName := files.Relative(folder, path)
		if err := bundle.CheckName(realName); err != nil {
			return nil, fmt.Errorf("it is a link to %s, and %w", realName, err)
		}
		content, err := tree.Read(path)
		if _, isPointer := files.ParseLFSPointer(content); isPointer {
			err = errLFSPointer
		}
		switch {
		case errors.Is(err, files.ErrTooLarge):
			return document.TooLarge(realName), nil
		case err != nil:
			return nil, files.Describe(name, err)
		}
		return document.Parse(realName, content), nil
	}
}

// hasAnnotatedPart finds a listener whose MCP annotations are all in the files that it refers to.
func (listener *Listener) hasAnnotatedPart(content []byte) (found bool) {
	source := document.NewSource(listener.Name, content)
	if !mentionsOtherFile(source.Text) || !lint.MayBeListener(source.Text) {
		return false
	}
	doc := document.Parse(listener.Name, content)
	if doc.Err != nil {
		return false
	}
	bundle.Parts(doc, func(name string) (*document.Document, error) {
		part, err := listener.readPart(name)
		// A document that only shares schemas with a listener does not become one.
		found = found || err == nil && hasAnnotations([]byte(part.Text)) && part.Root.Get("paths") == nil
		return part, err
	})
	return found
}

// mentionsOtherFile looks only at the text, so that a document without parts need not be parsed.
func mentionsOtherFile(text string) bool {
	for {
		_, rest, hasRef := strings.Cut(text, "$ref")
		text = strings.TrimLeft(rest, "\"': \t\r\n>|-")
		if !hasRef || !strings.HasPrefix(text, "#") {
			return hasRef
		}
	}
}

var errOutside = errors.New("it is outside the repository, and no --allow-folder names its folder")

// boundaryOf returns the folder that a listener's parts must be in: the workspace's root or, for a listener
// elsewhere, its own repository or folder.
func boundaryOf(root, listenerPath string) string {
	if files.Within(root, listenerPath) {
		return root
	}
	folder := filepath.Dir(listenerPath)
	return cmp.Or(files.RepoRoot(folder), folder)
}

// isInside is false for the names that Windows reserves for devices, too.
func isInside(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// removeParts takes out the files that turn out to belong to another listener, and has
// that one reported in their place. It reports whether the projects must be linted again.
func (l *loader) removeParts() (changed bool) {
	if l.options.Bundle != nil { // it works on exactly the file that is named
		return false
	}
	for _, p := range l.projects {
		for _, owner := range p.listenersInResult() {
			for _, part := range owner.Parts {
				for _, other := range l.byPath[l.tree.Real(l.PathOf(part.Name))] {
					if !part.Standalone && !other.listed && !other.isRemoved && !owner.isRemoved {
						other.isRemoved, owner.reported, changed = true, owner.reported || other.reported, true
					}
				}
			}
		}
	}
	changed = l.removeBundleTwins() || changed
	l.dropRemoved()
	return changed
}

func (l *loader) dropRemoved() {
	for _, p := range l.projects {
		p.listeners = slices.DeleteFunc(p.listeners, func(listener *Listener) bool { return listener.isRemoved })
	}
}

// pathsOf returns the paths of the listener's file and its parts.
func (w *Workspace) pathsOf(listener *Listener) []string {
	paths := []string{listener.Path}
	for _, part := range listener.Parts {
		paths = append(paths, w.PathOf(part.Name))
	}
	return paths
}

// useEditedParts makes a file read the given texts, by name, in place of its parts on disk.
func (listener *Listener) useEditedParts(file *lint.File, texts map[string]string) {
	isEdited := func(part bundle.Part) bool {
		_, found := texts[part.Name]
		return found
	}
	file.Unchanged = file.Unchanged && !slices.ContainsFunc(listener.Parts, isEdited)
	file.ReadPart = func(name string) (*document.Document, error) {
		doc, err := listener.readPart(name)
		if err != nil || doc.Name == file.Name {
			return doc, err
		}
		if text, found := texts[doc.Name]; found {
			return document.Parse(doc.Name, []byte(text)), nil
		}
		return doc, nil
	}
}
