package lsp

import (
	"errors"
	"maps"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/enable"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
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
	options, tree := s.options.Workspace, s.tree().(unsavedTree)
	options.Folder, options.Paths, options.Keep = v.folder, []string{v.listener.Path}, lint.KeepMapping
	before := workspace.Load(tree, settings, options)
	if err := errors.Join(before.Problems...); err != nil {
		return workspaceEdit{}, err
	}
	request := enable.Request{Listener: slices.Collect(before.Result.Reported())[0].Mapped, Operations: []string{argument.Operation}, Handler: argument.Handler}
	request.Read = func(name string) ([]byte, error) { return tree.Read(before.PathOf(name)) }
	outcome, err := enable.Apply(request)
	if err != nil {
		return workspaceEdit{}, err
	}
	edited := unsavedTree{s.disk, maps.Clone(tree.texts)}
	edit := workspaceEdit{map[string][]textEdit{}}
	for _, file := range outcome.Files {
		path := files.Real(before.PathOf(file.Name))
		edited.texts[path] = string(file.After)
		uri, old := s.textOf(path, file.Before)
		edit.Changes[uri] = old.editsTo(document.NewSource(path, file.After).Text)
	}
	return edit, enable.Check(before.Result, workspace.Load(edited, settings, options).Result, outcome.Operations)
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
