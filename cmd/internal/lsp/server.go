// Package lsp is a language server that reports the same findings as check. It follows version 3.17 of the
// Language Server Protocol.
package lsp

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
)

// Options come from the command line.
type Options struct {
	Workspace workspace.Options
	// ConfigPath is absolute, or "".
	ConfigPath string
	Version    string
	// EditorProcess is the id of the editor's process, or 0. The server exits when that process ends.
	EditorProcess int
}

// server does all its work on one goroutine.
type server struct {
	options Options
	disk    files.Tree
	unsaved unsavedTree
	editor  writer
	phase   phase

	// roots are the folders that are open in the editor.
	roots    []string
	client   clientCapabilities
	buffers  map[string]*buffer  // by URI
	projects map[string]*project // by folder
	// apps are the Functions apps that were checked since the last change, by the file that stands for them.
	apps map[string]checked
	// unpublished are the buffers whose diagnostics are out of date, the most urgent first.
	unpublished    []*buffer
	asksForHandler bool
	// isEditing is set until the editor has answered our edit. A second one would be made for the old text.
	isEditing bool
}

// Serve runs until the editor sends exit, closes the input or ends.
// It returns an error unless a shutdown request came first.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	return newServer(git.Disk(), out, options).serve(ctx, in)
}

func newServer(disk files.Tree, out io.Writer, options Options) *server {
	buffers := map[string]*buffer{}
	return &server{options: options, disk: disk, unsaved: unsavedTree{disk, buffers}, editor: writer{out: out, onAnswer: map[string]func(message){}},
		buffers: buffers, projects: map[string]*project{}, apps: map[string]checked{}}
}

// received is the result of one read.
type received struct {
	message
	err error
}

func readAll(ctx context.Context, in io.Reader) <-chan received {
	inbox, r := make(chan received, 64), reader{in: bufio.NewReader(in)}
	go func() {
		for {
			m, err := r.read()
			select {
			case inbox <- received{m, err}:
			case <-ctx.Done():
				return
			}
			if _, canGoOn := errors.AsType[*responseError](err); err != nil && !canGoOn {
				return
			}
		}
	}()
	return inbox
}

func (s *server) serve(ctx context.Context, in io.Reader) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	editorEnded, inbox := whenProcessEnds(ctx, s.options.EditorProcess), readAll(ctx, in)
	for s.editor.err == nil {
		// Waiting messages come first, so that a burst of edits is checked once.
		if len(inbox) == 0 && len(s.unpublished) > 0 {
			s.publishNext()
			continue
		}
		select {
		case <-ctx.Done():
			return s.stopped(ctx.Err())
		case <-editorEnded:
			return s.stopped(errors.New("the editor's process has ended"))
		case next := <-inbox:
			failure, isBadMessage := errors.AsType[*responseError](next.err)
			switch {
			case isBadMessage:
				s.editor.respond(next.ID, nil, failure)
			case next.err != nil:
				return s.stopped(fmt.Errorf("can't read the next message: %w", next.err))
			case next.Method == "exit":
				return s.stopped(errors.New("the editor sent exit"))
			case next.isResponse():
				s.editor.answered(next.message)
			default:
				s.handle(next.message)
			}
			if next.Method == "initialize" && editorEnded == nil { // it can name the process too
				editorEnded = whenProcessEnds(ctx, s.options.EditorProcess)
			}
		}
	}
	return s.stopped(fmt.Errorf("can't write to the editor: %w", s.editor.err))
}

func (s *server) stopped(cause error) error {
	if s.phase == shutDown {
		return nil
	}
	return fmt.Errorf("the language server stopped without a shutdown request: %w", cause)
}

func (s *server) handle(m message) {
	var result any
	failure := s.phase.refuses(m.Method)
	if failure == nil {
		crash := s.guard(m.Method, func() { result, failure = s.dispatch(m) })
		failure = cmp.Or(crash, failure)
	}
	if m.isRequest() {
		s.editor.respond(m.ID, result, failure)
	}
}

// guard turns a panic into an error, so that one bug doesn't end the session.
func (s *server) guard(task string, do func()) (failure *responseError) {
	defer func() {
		if cause := recover(); cause != nil {
			failure = internalError.with("internal error in %s: %v; this is a bug in xmcplint", task, cause)
			s.editor.notify("window/logMessage", userMessage{errorMessage, failure.Message + "\n" + string(debug.Stack())})
			clear(s.projects) // they may be half updated
		}
	}()
	do()
	return nil
}

func (s *server) dispatch(m message) (any, *responseError) {
	switch m.Method {
	case "initialize":
		return request(m, s.initialize)
	case "initialized":
		s.registerFileWatchers()
	case "shutdown":
		s.shutdown()
	case "textDocument/didOpen":
		s.notification(m, s.open)
	case "textDocument/didChange":
		s.notification(m, s.change)
	case "textDocument/didClose":
		s.notification(m, s.close)
	case "textDocument/didSave":
		s.notification(m, s.save)
	case "workspace/didChangeWatchedFiles":
		return request(m, s.changeOnDisk)
	case "textDocument/codeAction":
		return request(m, s.codeActions)
	case "textDocument/hover":
		return request(m, s.hover)
	case "textDocument/completion":
		return request(m, s.complete)
	case "textDocument/codeLens":
		return request(m, s.codeLenses)
	case "workspace/executeCommand":
		return request(m, s.executeCommand)
	case "workspace/textDocumentContent":
		return request(m, rulePage)
	default:
		return nil, methodNotFound.with("xmcplint does not support %s", m.Method)
	}
	return nil, nil
}

func request[Params, Result any](m message, answer func(Params) Result) (any, *responseError) {
	var params Params
	if err := json.Unmarshal(m.Params, &params); err != nil {
		return nil, invalidParams.with("the params of %s are invalid: %v", m.Method, err)
	}
	return answer(params), nil
}

func (s *server) notification(m message, apply func(syncParams)) {
	var params syncParams
	err := json.Unmarshal(m.Params, &params)
	if err == nil {
		apply(params)
		return
	}
	// Our copy of the text may now differ from the editor's, and a fix computed from it would damage the file.
	s.close(params)
	s.showError(fmt.Sprintf("can't read %s for %s: %v; close the file and open it again",
		m.Method, params.TextDocument.URI, err))
}

func (s *server) showError(text string) {
	s.editor.notify("window/showMessage", userMessage{errorMessage, "xmcplint: " + text})
}
