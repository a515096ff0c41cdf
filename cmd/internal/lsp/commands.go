package lsp

import (
	"errors"
	"os"
	"path/filepath"

	"xmcplint/cmd/internal/enable/plan"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/mapper/document"
)

const enableCommand = "xmcplint.enable"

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
	if len(p.Files) == 1 && p.Files[0].Before == nil {
		return s.createOverlay(w, p.Files[0])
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

// createOverlay writes the file itself, since not every editor can create one for a server.
func (s *server) createOverlay(w *workspace.Workspace, overlay files.Rewrite) error {
	if !files.Within(w.Plan.Root, files.Real(overlay.Path)) {
		return errors.New("the overlay " + overlay.Name + " would be outside the repository; create it with xmcplint enable")
	}
	s.fileChanged(overlay.Path)
	return errors.Join(os.MkdirAll(filepath.Dir(overlay.Path), 0o777), files.Create(overlay.Path, overlay.After))
}
