package lsp

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/enable/plan"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

const (
	enableCommand = "xmcplint.enable"
	// offersCommand takes an argument with a URI, and returns one for each operation that can be enabled.
	offersCommand = "xmcplint.listOperations"
	// showCommand opens the file with an argument's URI.
	showCommand = "xmcplint.showFile"
	enableTitle = "Enable as an MCP tool"
)

// argument names an operation. A command's arguments all have one URI, listener and handler.
type argument struct {
	URI string `json:"uri"`
	// Operation is "METHOD /path".
	Operation string `json:"operation,omitempty"`
	// Listener is a slug and a version. It may be empty if the file has only one.
	Listener string `json:"listener,omitempty"`
	Summary  string `json:"summary,omitempty"`
	// NeedsHandler tells an editor that it may ask the user for a handler's name, and pass that as Handler.
	NeedsHandler bool   `json:"needsHandler,omitempty"`
	Handler      string `json:"handler,omitempty"`
	IsEnabled    bool   `json:"isEnabled,omitempty"`
	// At is for showCommand.
	At position `json:"at,omitzero"`
}

func (a argument) command(title string) command { return command{title, enableCommand, []argument{a}} }

func (s *server) executeCommand(c command) any {
	if len(c.Arguments) == 0 {
		return nil // an editor may also run the lens that is only a label
	}
	if c.Name == showCommand {
		s.showEdited(c.Arguments[0].URI, c.Arguments[0].At)
		return nil
	}
	var err error
	switch v := s.anyViewOf(c.Arguments[0].URI); {
	case v == nil || len(v.listeners) == 0:
		err = errors.New("this file is not an OpenAPI document that xmcplint checks")
	case v.badSettings != nil:
		err = v.badSettings
	case v.listeners[0].Mapped.Document.Err != nil:
		err = v.listeners[0].Mapped.Document.Err
	case !s.client.Workspace.ApplyEdit:
		err = errors.New("this editor doesn't let a language server edit files; run xmcplint enable")
	case c.Name == offersCommand:
		var arguments []argument
		if arguments, err = s.listOffers(v); err == nil {
			return arguments
		}
	case c.Name == enableCommand && !s.isEditing:
		err = s.enable(v, c.Arguments)
	}
	if err != nil {
		s.showError(err.Error())
	}
	return nil
}

// enable does what xmcplint enable does, but has the editor make the edits.
func (s *server) enable(v *view, chosen []argument) error {
	i := slices.IndexFunc(v.listeners, func(l *lint.Listener) bool {
		return !slices.ContainsFunc(chosen, func(a argument) bool { return a.Listener != v.nameOf(l.Slug, l.Version) })
	})
	if i < 0 {
		return errors.New("this file belongs to several listeners; choose the operations of one at a time")
	}
	w, listener := v.workspace, v.listeners[i]
	request := plan.Request{Tree: s.unsaved, Config: w.Config, Options: s.options.Workspace}
	request.Options.Folder, request.Options.Paths = w.Options.Folder, []string{w.PathOf(listener.File)}
	if listener.Overlay() != "" {
		request.Options.Overlay = w.PathOf(listener.Overlay())
	}
	for _, a := range chosen {
		request.Operations, request.Handler = append(request.Operations, a.Operation), a.Handler
	}
	p, err := plan.Make(request)
	switch {
	case err != nil:
		return err
	case len(p.Files) == 0 && p.Operations[0].KeptHandler:
		return errors.New("the handler was not changed; correct " + mapper.HandlerKey + " by hand")
	case len(p.Files) == 0: // as after the second click of a double click
		return nil
	case p.Files[0].Before == nil:
		return s.createOverlay(w, p.Files[0])
	}
	edit := workspaceEdit{map[string][]textEdit{}}
	for _, file := range p.Files {
		uri, old := s.textOf(file.Path, file.Before)
		edit.Changes[uri] = old.editsTo(document.NewSource(file.Name, file.After).Text)
	}
	s.applyEdit(applyEditParams{"Enable " + wording.List(request.Operations), edit}, v.uri)
	return nil
}

func (s *server) applyEdit(params applyEditParams, shownURI string) {
	s.isEditing = true
	s.editor.request("workspace/applyEdit", encode(params), func(response message) {
		s.isEditing = false
		var result applyEditResult
		_ = json.Unmarshal(response.Result, &result) // an error has no result
		if response.Error != nil {
			result.FailureReason = response.Error.Message
		}
		if !result.Applied {
			s.showError("the editor did not make the change: " + cmp.Or(result.FailureReason, "it gave no reason"))
			return
		}
		for uri, edits := range params.Edit.Changes {
			if uri != shownURI {
				s.showEdited(uri, edits[0].Range.Start)
			}
		}
	})
}

// showEdited is for a file that an edit has left unsaved, where the user may not see it.
func (s *server) showEdited(uri string, at position) {
	if s.client.Window.ShowDocument.Support {
		s.editor.request("window/showDocument", encode(showDocumentParams{uri, true, textRange{at, at}}), nil)
	} else {
		s.editor.notify("window/showMessage", userMessage{infoMessage, "xmcplint: changed " + pathOf(uri) + "; save it"})
	}
}

// createOverlay writes the file itself, since not every editor can create one for a server.
func (s *server) createOverlay(w *workspace.Workspace, overlay files.Rewrite) error {
	if !files.Within(w.Plan.Root, files.Real(overlay.Path)) {
		return errors.New("the overlay " + overlay.Name + " would be outside the repository; create it with xmcplint enable")
	}
	s.fileChanged(overlay.Path)
	return errors.Join(os.MkdirAll(filepath.Dir(overlay.Path), 0o777), files.Create(overlay.Path, overlay.After))
}
