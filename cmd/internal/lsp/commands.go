package lsp

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"xmcplint/cmd/internal/enable/plan"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/overlay"
	"xmcplint/mapper/document"
)

const (
	enableCommand        = "xmcplint.enable"
	createOverlayCommand = "xmcplint.createOverlay"
)

// argument is the one argument of a command.
type argument struct {
	URI string `json:"uri"`
	// Operation is "METHOD /path".
	Operation string `json:"operation,omitempty"`
	// NeedsHandler tells an editor that it may ask the user for a handler's name, and pass that as Handler.
	NeedsHandler bool   `json:"needsHandler,omitempty"`
	Handler      string `json:"handler,omitempty"`
}

func (s *server) executeCommand(c command) any {
	if len(c.Arguments) != 1 {
		return nil // an editor may also run the lens that is only a label
	}
	var err error
	switch v := s.viewOf(c.Arguments[0].URI); {
	case v == nil || len(v.listeners) == 0:
		err = errors.New("the file is no longer an open OpenAPI document that xmcplint checks")
	case c.Name == enableCommand:
		err = s.enable(v.workspace, v.listeners[0], c.Arguments[0])
	case c.Name == createOverlayCommand && v.missingOverlay() != "":
		err = s.createOverlay(v.workspace.PathOf(v.missingOverlay()))
	}
	if err != nil {
		s.showError(err.Error())
	}
	return nil
}

// enable does what xmcplint enable does, but has the editor make the edits.
func (s *server) enable(w *workspace.Workspace, listener *lint.Listener, chosen argument) error {
	request := plan.Request{Tree: s.unsaved, Config: w.Config, Options: s.options.Workspace}
	request.Options.Folder, request.Options.Paths = w.Options.Folder, []string{w.PathOf(listener.File)}
	if listener.Overlay() != "" {
		request.Options.Overlay = w.PathOf(listener.Overlay())
	}
	request.Operations, request.Handler = []string{chosen.Operation}, chosen.Handler
	p, err := plan.Make(request)
	if err != nil {
		return err
	}
	edit := workspaceEdit{map[string][]textEdit{}}
	for _, file := range p.Files {
		// The editor decodes a file that is not open yet.
		uri, old := uriOf(files.Real(file.Path)), newText(document.NewSource(file.Name, file.Before).Text)
		if b := s.unsaved.bufferOf(file.Path); b != nil {
			uri, old = b.uri, b.text
		}
		edit.Changes[uri] = old.editsTo(document.NewSource(file.Name, file.After).Text)
	}
	s.editor.request("workspace/applyEdit", encode(applyEditParams{"Enable " + chosen.Operation, edit}))
	return nil
}

// missingOverlay returns the name of an overlay that does not exist yet and would be in the repository, or "".
func (v *view) missingOverlay() string {
	for _, l := range v.listeners {
		path := files.Real(v.workspace.PathOf(l.Overlay()))
		_, err := os.Lstat(path)
		if l.Overlay() != "" && errors.Is(err, fs.ErrNotExist) && files.Within(v.workspace.Plan.Root, path) {
			return l.Overlay()
		}
	}
	return ""
}

// createOverlay writes the file itself, since not every editor can create one for a server.
func (s *server) createOverlay(path string) error {
	s.fileChanged(path)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), files.Create(path, overlay.Empty(path)))
}
