// Package api answers the browser page's calls. It decides nothing: it calls the code that the
// command line calls, and writes the result as web/src/linter/protocol.ts describes it.
package api

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"xmcplint/lint"
)

// Linter answers the calls of one page, one at a time. Its zero value is ready.
type Linter struct {
	// checked is the result of the last check, so that questions about it need not send the document again.
	checked *lint.Result
	offsets offsets
	// readable is the last check of a text that could be parsed. Only what differs from it is parsed again.
	readable *lint.Result
	// original and copied are the other sides of the last comparison. They stay the same while the user edits.
	original, copied base
	// beforeChoices stays the same while the user chooses tools.
	beforeChoices *lint.Result
}

var errNotChecked = errors.New("the document has not been checked")

type reply struct {
	Result any    `json:"result,omitzero"`
	Error  string `json:"error,omitempty"`
}

// Call runs a method on its JSON parameters, and returns a reply as JSON.
func (l *Linter) Call(method string, parameters []byte) []byte {
	result, err := l.call(method, parameters)
	answer := reply{Result: result}
	if err != nil {
		answer = reply{Error: markCommands(err.Error())}
	}
	text, _ := json.Marshal(answer, jsontext.AllowInvalidUTF8(true)) // our own types always encode
	return text
}

func (l *Linter) call(method string, parameters []byte) (any, error) {
	switch method {
	case "check":
		return with(parameters, l.check)
	case "toolInput":
		return with(parameters, l.toolInput)
	case "compare":
		return with(parameters, l.compare)
	case "fix":
		return with(parameters, l.fix)
	case "fixEdits":
		return with(parameters, l.fixEdits)
	case "convert":
		return with(parameters, convert)
	case "operations":
		return with(parameters, operations)
	case "choose":
		return with(parameters, l.choose)
	case "decode":
		return with(parameters, decode)
	case "checkProfile":
		return with(parameters, checkProfile)
	case "rulePage":
		return with(parameters, rulePage)
	}
	return nil, fmt.Errorf("there is no method %q", method)
}

func with[P, R any](parameters []byte, method func(P) (R, error)) (any, error) {
	var p P
	if err := json.Unmarshal(parameters, &p, jsontext.AllowInvalidUTF8(true)); err != nil {
		return nil, err
	}
	return method(p)
}
