package lsp

import (
	"encoding/json"
	"math"
)

// uinteger is the protocol's type for lines and characters.
type uinteger int

// UnmarshalJSON accepts any number, since editors write "the end" as the largest one that their language has.
func (u *uinteger) UnmarshalJSON(data []byte) error {
	var number float64
	err := json.Unmarshal(data, &number)
	*u = uinteger(min(max(number, 0), math.MaxInt32))
	return err
}

// The parts of the Language Server Protocol 3.17 that the server uses.
type (
	// position counts from 0. The character is in UTF-16 units.
	position struct {
		Line      uinteger `json:"line"`
		Character uinteger `json:"character"`
	}
	textRange struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	location struct {
		URI   string    `json:"uri"`
		Range textRange `json:"range"`
	}

	initializeParams struct {
		ProcessID        int                `json:"processId"`
		RootURI          string             `json:"rootUri"`
		WorkspaceFolders []workspaceFolder  `json:"workspaceFolders"`
		Capabilities     clientCapabilities `json:"capabilities"`
		Options          struct {
			// AsksForHandler is set by an editor that fills in [argument.Handler].
			AsksForHandler bool `json:"asksForHandler"`
		} `json:"initializationOptions"`
	}
	clientCapabilities struct {
		TextDocument struct {
			Completion struct {
				Item struct {
					SnippetSupport bool `json:"snippetSupport"`
				} `json:"completionItem"`
			} `json:"completion"`
		} `json:"textDocument"`
		Window struct {
			ShowDocument struct {
				Support bool `json:"support"`
			} `json:"showDocument"`
		} `json:"window"`
		Workspace struct {
			ApplyEdit    bool `json:"applyEdit"`
			WatchedFiles struct {
				DynamicRegistration bool `json:"dynamicRegistration"`
			} `json:"didChangeWatchedFiles"`
			CodeLens struct {
				RefreshSupport bool `json:"refreshSupport"`
			} `json:"codeLens"`
			// TextDocumentContent is from version 3.18. It is nil unless the editor can show a page that the server makes.
			TextDocumentContent *struct{} `json:"textDocumentContent"`
		} `json:"workspace"`
	}
	workspaceFolder struct {
		URI string `json:"uri"`
	}
	initializeResult struct {
		Capabilities json.RawMessage `json:"capabilities"`
		ServerInfo   serverInfo      `json:"serverInfo"`
	}
	serverInfo struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	}

	textDocument struct {
		URI     string `json:"uri"`
		Text    string `json:"text"`
		Version int    `json:"version"`
	}
	// syncParams are those of didOpen, didChange and didClose.
	syncParams struct {
		TextDocument   textDocument `json:"textDocument"`
		ContentChanges []struct {
			Range *textRange `json:"range"`
			Text  string     `json:"text"`
		} `json:"contentChanges"`
	}
	watchedFilesParams struct {
		Changes []textDocument `json:"changes"`
	}
	documentParams struct {
		TextDocument textDocument `json:"textDocument"`
	}
	positionParams struct {
		TextDocument textDocument `json:"textDocument"`
		Position     position     `json:"position"`
	}
	codeActionParams struct {
		TextDocument textDocument `json:"textDocument"`
		Range        textRange    `json:"range"`
		Context      struct {
			Only []string `json:"only"`
		} `json:"context"`
	}

	diagnostic struct {
		Range           textRange        `json:"range"`
		Severity        int              `json:"severity"`
		Code            string           `json:"code,omitempty"`
		CodeDescription *codeDescription `json:"codeDescription,omitempty"`
		Source          string           `json:"source"`
		Message         string           `json:"message"`
		Related         []relatedInfo    `json:"relatedInformation,omitempty"`
	}
	codeDescription struct {
		Href string `json:"href"`
	}
	relatedInfo struct {
		Location location `json:"location"`
		Message  string   `json:"message"`
	}
	publishedDiagnostics struct {
		URI         string       `json:"uri"`
		Version     *int         `json:"version,omitempty"`
		Diagnostics []diagnostic `json:"diagnostics"`
	}
	userMessage struct {
		Type    int    `json:"type"`
		Message string `json:"message"`
	}

	textEdit struct {
		Range   textRange `json:"range"`
		NewText string    `json:"newText"`
	}
	codeAction struct {
		Title       string        `json:"title"`
		Kind        string        `json:"kind"`
		Diagnostics []diagnostic  `json:"diagnostics,omitempty"`
		IsPreferred bool          `json:"isPreferred,omitempty"`
		Edit        workspaceEdit `json:"edit,omitzero"`
		Command     *command      `json:"command,omitempty"`
	}
	workspaceEdit struct {
		Changes map[string][]textEdit `json:"changes"`
	}
	applyEditParams struct {
		Label string        `json:"label"`
		Edit  workspaceEdit `json:"edit"`
	}
	applyEditResult struct {
		Applied       bool   `json:"applied"`
		FailureReason string `json:"failureReason"`
	}
	showDocumentParams struct {
		URI       string    `json:"uri"`
		TakeFocus bool      `json:"takeFocus"`
		Selection textRange `json:"selection"`
	}
	codeLens struct {
		Range   textRange `json:"range"`
		Command command   `json:"command"`
	}
	// command is also the params of executeCommand. One without a name is only a label.
	command struct {
		Title     string     `json:"title"`
		Name      string     `json:"command"`
		Arguments []argument `json:"arguments,omitempty"`
	}
	pageContent struct {
		Text string `json:"text"`
	}
	hover struct {
		Contents markupContent `json:"contents"`
	}
	markupContent struct {
		Kind  string `json:"kind"`
		Value string `json:"value"`
	}
	completionItem struct {
		Label           string     `json:"label"`
		Kind            int        `json:"kind"`
		Detail          string     `json:"detail"`
		FilterText      string     `json:"filterText"`
		TextEdit        textEdit   `json:"textEdit"`
		Format          int        `json:"insertTextFormat,omitempty"`
		AdditionalEdits []textEdit `json:"additionalTextEdits,omitempty"`
	}
)

const (
	quickFix      = "quickfix"
	fixAll        = "source.fixAll.xmcplint"
	rewrite       = "refactor.rewrite"
	errorMessage  = 1
	infoMessage   = 3
	snippetFormat = 2
	propertyItem  = 10

	// Changes are incremental (2).
	capabilities = `{"positionEncoding": "utf-16", "textDocumentSync": {"openClose": true, "change": 2, "save": true},
		"hoverProvider": true, "completionProvider": {"triggerCharacters": ["-"]},
		"codeLensProvider": {}, "executeCommandProvider": {"commands": ["` + enableCommand + `", "` + offersCommand + `", "` + showCommand + `"]},
		"workspace": {"textDocumentContent": {"schemes": ["` + pageScheme + `"]}},
		"codeActionProvider": {"codeActionKinds": ["` + quickFix + `", "` + rewrite + `", "` + fixAll + `"]}}`
	// An editor reports only the folder when one is moved or deleted, so all creations and deletions (5) are watched.
	watchRegistration = `{"registrations": [{"id": "files", "method": "workspace/didChangeWatchedFiles",
		"registerOptions": {"watchers": [{"globPattern": "**/*", "kind": 5},
			{"globPattern": "**/*.{yaml,yml,json}"}, {"globPattern": "**/.xmcplint*.{yaml,yml}"},
			{"globPattern": "**/*.{py,cs,java,js,mjs,cjs,ts,mts,cts,csproj}"},
			{"globPattern": "**/{requirements.txt,pom.xml,functions.metadata}"}]}}]}`
)
