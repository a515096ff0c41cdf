package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/wording"
)

// The JSON-RPC libraries close the connection at the first bad frame, so the framing is done here.

// message is a JSON-RPC request, notification or response.
type message struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *responseError  `json:"error,omitempty"`
}

func (m message) isRequest() bool  { return m.Method != "" && m.ID != nil }
func (m message) isResponse() bool { return m.Method == "" && (m.Result != nil || m.Error != nil) }

type responseError struct {
	Code    errorCode `json:"code"`
	Message string    `json:"message"`
}

func (e *responseError) Error() string { return e.Message }

type errorCode int

const (
	parseError           errorCode = -32700
	invalidRequest       errorCode = -32600
	methodNotFound       errorCode = -32601
	invalidParams        errorCode = -32602
	internalError        errorCode = -32603
	serverNotInitialized errorCode = -32002
)

func (code errorCode) with(format string, args ...any) *responseError {
	return &responseError{code, fmt.Sprintf(format, args...)}
}

// JSON escapes can make a document's text longer than the document.
const maxMessageBytes = 2 * document.MaxBytes

var (
	// It matches at the end of any line, to find the next message after the remains of a bad one.
	lengthHeader = lazy.Regexp(`(?i)content-length\s*:\s*(\S*)$`)
	otherHeader  = lazy.Regexp(`^[\w-]+\s*:`)
)

// reader splits a stream into messages.
type reader struct {
	in *bufio.Reader
	// skipping is set after a bad header, until the next good one. The text between gets one error in all.
	skipping bool
}

// read returns the next message. It can be called again after a [*responseError]; any other error is final.
func (r *reader) read() (message, error) {
	length, err := r.readHeader()
	if err != nil {
		return message{}, err
	}
	body, err := io.ReadAll(io.LimitReader(r.in, length))
	if err != nil {
		return message{}, err
	}
	if int64(len(body)) < length {
		return message{}, io.ErrUnexpectedEOF
	}
	var m message
	err = json.Unmarshal(body, &m)
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return message{}, parseError.with("the message is not valid JSON: %v", err)
	}
	if err != nil || m.Method == "" && !m.isResponse() {
		return message{ID: m.ID}, invalidRequest.with("the message is not a JSON-RPC request, notification or response")
	}
	return m, nil
}

func (r *reader) readHeader() (length int64, err error) {
	hasLength := false
	for {
		line, err := r.in.ReadString('\n')
		if err != nil {
			return 0, err
		}
		line = strings.TrimSpace(line)
		if match := lengthHeader().FindStringSubmatch(line); match != nil {
			length, err = strconv.ParseInt(match[1], 10, 64)
			r.skipping = err != nil || length < 0 || length > maxMessageBytes
			if r.skipping {
				return 0, parseError.with("Content-Length is %s, but must be a number of bytes up to %d MiB",
					wording.Quote(match[1]), maxMessageBytes>>20)
			}
			hasLength = true
			continue
		}
		if line == "" && hasLength {
			return length, nil
		}
		if line != "" && !r.skipping && !otherHeader().MatchString(line) {
			r.skipping = true
			return 0, parseError.with("expected a Content-Length header, but found %s", wording.Quote(line))
		}
	}
}

// writer sends messages. It keeps its first error, which means that the editor is gone.
type writer struct {
	out io.Writer
	err error
	// requests counts those that were sent, for their ids.
	requests int
	onAnswer map[string]func(message) // by id
}

func (w *writer) send(m message) {
	if w.err != nil {
		return
	}
	m.Version = "2.0"
	body := encode(m)
	_, w.err = fmt.Fprintf(w.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func (w *writer) notify(method string, params any) {
	w.send(message{Method: method, Params: encode(params)})
}

// request asks the editor for something, and doesn't wait. If onAnswer is not nil, it gets the response.
func (w *writer) request(method string, params json.RawMessage, onAnswer func(message)) {
	w.requests++
	id := encode(fmt.Sprint("xmcplint-", w.requests))
	if onAnswer != nil {
		w.onAnswer[string(id)] = onAnswer
	}
	w.send(message{ID: id, Method: method, Params: params})
}

func (w *writer) answered(response message) {
	if onAnswer := w.onAnswer[string(response.ID)]; onAnswer != nil {
		delete(w.onAnswer, string(response.ID))
		onAnswer(response)
	}
}

// respond answers a request. The id is nil if the request could not be read.
func (w *writer) respond(id json.RawMessage, result any, failure *responseError) {
	response := message{ID: encode(id), Error: failure}
	if failure == nil {
		response.Result = encode(result)
	}
	w.send(response)
}

func encode(value any) json.RawMessage {
	encoded, _ := json.Marshal(value) // the types of this package always encode
	return encoded
}
