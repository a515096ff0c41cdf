package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/lint/overlay"
	"xmcplint/mapper/document"
)

// source reads one entry's file, and the files that it refers to.
type source struct {
	// entry is a copy, since the plan may change while a result can still read.
	entry   discovery.Entry
	plan    *discovery.Plan
	reach   *reach
	content func() ([]byte, error)
	// mayLackOverlay is set unless a bundle is to be written. The config may name an overlay that enable has yet to create.
	mayLackOverlay bool
	// isLFSPointer is set once the file is read, if it was skipped for that reason.
	isLFSPointer bool
	// isBareBundle is set likewise for a bundle without annotations. It matters only if it replaces one that had tools.
	isBareBundle bool
}

func (w *Workspace) newSource(entry *discovery.Entry) *source {
	s := &source{entry: *entry, plan: w.Plan, reach: w.reach, mayLackOverlay: w.Options.Bundle == nil}
	s.content = func() ([]byte, error) { return s.plan.Tree.Read(s.entry.Path) }
	if entry.Name == discovery.StdinName {
		s.content = w.Options.ReadStdin
	}
	return s
}

func (s *source) file() lint.File {
	return lint.File{
		Name: s.entry.Name, RealName: s.plan.NameOf(s.entry.RealPath), Read: s.read, ReadPart: s.readPart,
		Optional: s.entry.IsFound() && !s.entry.IsKnownListener, MayBeMissing: s.entry.IsFound(),
	}
}

var errLFSPointer = errors.New("it is a Git LFS pointer, not the document; run git lfs pull, or check out with lfs: true")

func (s *source) read() ([]byte, error) {
	content, err := s.content()
	_, isPointer := files.ParseLFSPointer(content)
	// Where a config lists the listeners, the other OpenAPI documents are not meant for the gateway.
	needsAnnotations := s.entry.Project.HasList && s.entry.Reason == discovery.InScope && !s.entry.IsKnownListener
	switch {
	case errors.Is(err, files.ErrTooLarge):
		return content, lint.ErrTooLarge
	case isPointer && !s.entry.IsFound():
		return nil, errLFSPointer
	case isPointer:
		s.isLFSPointer = true
	case needsAnnotations && !lint.HasAnnotations(content) && !s.hasAnnotatedPart(content):
		if s.isBareBundle = bundle.MayHaveMarker(content); !s.isBareBundle {
			return nil, err // an optional file that is empty is skipped
		}
	}
	return content, err
}

// readPart calls each file by its real path, so that it has one name.
func (s *source) readPart(name string) (*document.Document, error) {
	path := s.plan.Tree.Real(s.plan.PathOf(name))
	if path == s.entry.RealPath {
		return &document.Document{Source: document.SourceOf(s.entry.Name, "")}, nil // the bundler has it
	}
	realName := s.plan.NameOf(path)
	if err := bundle.CheckName(realName); err != nil {
		return nil, fmt.Errorf("it is a link to %s, and %w", realName, err)
	}
	barrierTo := s.reach.barrierTo
	if s.plan.PathOf(name) == s.entry.Output {
		barrierTo = s.reach.barrierToOutput
	}
	if barrier := barrierTo(path, files.Absolute(s.plan.Folder, s.entry.Path)); barrier != nil {
		return nil, barrier.refusal(s.plan.NameOf)
	}
	content, err := s.plan.Tree.Read(path)
	if _, isPointer := files.ParseLFSPointer(content); isPointer {
		err = errLFSPointer
	}
	switch {
	case errors.Is(err, files.ErrTooLarge):
		return document.TooLarge(realName), nil
	case errors.Is(err, fs.ErrNotExist) && s.mayLackOverlay && s.plan.PathOf(name) == s.entry.Overlay:
		content = overlay.Empty(name)
	case err != nil:
		return nil, files.Describe(name, err)
	}
	return document.Parse(realName, content), nil
}

// hasAnnotatedPart finds a listener whose MCP annotations are all in the files that it refers to.
func (s *source) hasAnnotatedPart(content []byte) (found bool) {
	text := document.NewSource(s.entry.Name, content).Text
	if !mentionsOtherFile(text) || !lint.MayBeListener(text) {
		return false
	}
	doc := document.Parse(s.entry.Name, content)
	if doc.Err != nil {
		return false
	}
	bundle.Parts(doc, func(name string) (*document.Document, error) {
		part, err := s.readPart(name)
		// A document that only shares schemas with a listener does not become one.
		found = found || err == nil && lint.HasAnnotations([]byte(part.Text)) && part.Root.Get("paths") == nil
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
