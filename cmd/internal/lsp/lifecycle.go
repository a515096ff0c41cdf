package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"xmcplint/cmd/internal/files"
)

// phase is where a session is in the protocol's lifecycle.
type phase int

const (
	starting phase = iota
	running
	shutDown
)

// refuses returns the error for a request that is not allowed now. Such a notification is dropped.
func (p phase) refuses(method string) *responseError {
	switch {
	case p == starting && method != "initialize":
		return serverNotInitialized.with("the first request must be initialize, not %s", method)
	case p == running && method == "initialize":
		return invalidRequest.with("initialize may be sent only once")
	case p == shutDown:
		return invalidRequest.with("only exit may follow shutdown, not %s", method)
	}
	return nil
}

func (s *server) initialize(p initializeParams) initializeResult {
	s.phase, s.client, s.asksForHandler = running, p.Capabilities, p.Options.AsksForHandler
	s.options.EditorProcess = cmp.Or(s.options.EditorProcess, p.ProcessID)
	for _, folder := range append(p.WorkspaceFolders, workspaceFolder{p.RootURI}) {
		if path := pathOf(folder.URI); path != "" {
			s.roots = append(s.roots, files.Real(path))
		}
	}
	return initializeResult{json.RawMessage(capabilities), serverInfo{"xmcplint", s.options.Version}}
}

func (s *server) registerFileWatchers() {
	if s.client.Workspace.WatchedFiles.DynamicRegistration {
		s.editor.request("client/registerCapability", json.RawMessage(watchRegistration), nil)
	}
}

// shutdown first sends the remaining diagnostics, for a script that writes all its messages at once.
func (s *server) shutdown() {
	for len(s.unpublished) > 0 {
		s.publishNext()
	}
	s.phase = shutDown
}

// whenProcessEnds returns nil if the process can't be seen now: an editor outside our container has such an id.
func whenProcessEnds(ctx context.Context, id int) <-chan struct{} {
	if id <= 0 || !isRunning(id) {
		return nil
	}
	ended := make(chan struct{})
	go func() {
		for isRunning(id) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
			}
		}
		close(ended)
	}()
	return ended
}
