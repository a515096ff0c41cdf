package lsp

import (
	"errors"
	"fmt"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/enable/plan"
	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/document"
)

const enableCommand = "xmcplint.enable"

// enableArgument is the argument of enableCommand.
type enableArgument struct {
	URI string `json:"uri"`
	// Operation is "METHOD /path".
	Operation string `json:"operation"`
	// NeedsHandler tells an editor that it may ask the user for a handler's name, and pass that as Handler.
	NeedsHandler bool   `json:"needsHandler,omitempty"`
	Handler      string `json:"handler,omitempty"`
}

// executeCommand does what xmcplint enable does, but has the editor make the edits.
func (s *server) executeCommand(c command) any {
	if c.Name != enableCommand || len(c.Arguments) != 1 {
		return nil // an editor may also run the lens that is only a label
	}
	argument := c.Arguments[0]
	edit, err := s.enable(argument)
	if err != nil {
		s.showError(err.Error())
	} else {
		s.editor.request("workspace/applyEdit", encode(applyEditParams{"Enable " + argument.Operation, edit}))
	}
	return nil
}

func (s *server) enable(argument enableArgument) (workspaceEdit, error) {
	v := s.anyViewOf(s.buffers[argument.URI])
	if v == nil || v.isInApp() {
		return workspaceEdit{}, errors.New("can't enable an operation in a file that is not an open OpenAPI document")
	}
	settings, err := config.Load(s.disk, v.folder, s.configPath())
	if err != nil {
		return workspaceEdit{}, err
	}
	request := plan.Request{Tree: s.tree(), Config: settings, Options: s.options.Workspace}
	request.Options.Folder, request.Options.Paths = v.folder, []string{v.listener.Path}
	request.Options.Overlay = v.listener.Overlay
	request.Operations, request.Handler = []string{argument.Operation}, argument.Handler
	p, err := plan.Make(request)
	if err != nil {
		return workspaceEdit{}, err
	}
	edit := workspaceEdit{map[string][]textEdit{}}
	for _, file := range p.Files {
		if file.Before == nil {
			return workspaceEdit{}, fmt.Errorf("%s does not exist; run xmcplint enable once to create it", file.Name)
		}
		path := files.Real(file.Path)
		uri, old := s.textOf(path, file.Before)
		edit.Changes[uri] = old.editsTo(document.NewSource(path, file.After).Text)
	}
	return edit, nil
}

// textOf returns a file as the editor has it or, if it is not open, will have it.
func (s *server) textOf(path string, content []byte) (uri string, t *text) {
	for _, b := range s.buffers {
		if b.path == path {
			return b.uri, b.text
		}
	}
	return uriOf(path), newText(document.NewSource(path, content).Text)
}
