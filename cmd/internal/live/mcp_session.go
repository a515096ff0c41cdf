package live

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"xmcplint/mapper/document"
)

// session is an MCP session that gives the results of tools/list and tools/call as the server sent them.
//
// The SDK does the handshake, the headers and the event streams. Its own decoding is bypassed, because it reads an
// empty cursor as no cursor, silently leaves out tools, reorders properties, and takes quadratic time on deep schemas.
type session struct {
	// A session is the connection of the SDK's client, and passes each message on to the SDK's own connection.
	mcp.Connection
	transport mcp.Transport
	client    *mcp.ClientSession
	exchange  *exchange
	// toolToCall is the only tool that the SDK may need to know.
	toolToCall string
	pagesRead  int

	mutex   sync.Mutex
	pending *pendingRequest
}

type pendingRequest struct {
	method string
	// cursor is sent even if it is empty.
	cursor *string
	// forSDK returns what the SDK gets in place of the result.
	forSDK func(result *document.Document) string

	id     jsonrpc.ID
	result *document.Document
}

func (s mcpServer) withSession(ctx context.Context, use func(context.Context, *session) error) error {
	x, ctx, cancel := s.begin(ctx)
	defer cancel()
	opened := &session{exchange: x, transport: &mcp.StreamableClientTransport{
		Endpoint: s.url.String(), HTTPClient: x.client(),
		MaxRetries: -1, DisableStandaloneSSE: true, MaxEventSize: maxReplyBytes,
	}}
	client := mcp.NewClient(&mcp.Implementation{Name: "xmcplint", Version: s.options.Version},
		&mcp.ClientOptions{MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true}})
	var err error
	opened.client, err = client.Connect(ctx, opened, nil)
	if err != nil {
		return x.reason(ctx, err)
	}
	defer opened.client.Close()
	if err := use(ctx, opened); err != nil {
		return x.reason(ctx, err)
	}
	return nil
}

// Connect implements [mcp.Transport].
func (s *session) Connect(ctx context.Context) (mcp.Connection, error) {
	var err error
	s.Connection, err = s.transport.Connect(ctx)
	return s, err
}

// Write implements [mcp.Connection].
func (s *session) Write(ctx context.Context, message jsonrpc.Message) error {
	request, isRequest := message.(*jsonrpc.Request)
	s.mutex.Lock()
	if isRequest && s.pending != nil && request.Method == s.pending.method {
		s.pending.id = request.ID
		if s.pending.cursor != nil {
			request.Params = withCursor(request.Params, *s.pending.cursor)
		}
	}
	s.mutex.Unlock()
	return s.Connection.Write(ctx, message)
}

func withCursor(params json.RawMessage, cursor string) json.RawMessage {
	members := map[string]json.RawMessage{}
	_ = json.Unmarshal(params, &members) // the SDK has just encoded them
	members["cursor"] = document.AppendQuoted(nil, cursor)
	params, _ = json.Marshal(members)
	return params
}

// Read implements [mcp.Connection].
func (s *session) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := s.Connection.Read(ctx)
	response, isResponse := message.(*jsonrpc.Response)
	if !isResponse {
		return message, err
	}
	if response.Error != nil {
		// The SDK would take a server's error with one of its own codes for a closed connection.
		if refusal, isRefused := errors.AsType[*jsonrpc.Error](response.Error); isRefused && !isFromServer(refusal) {
			response.Error = &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: refusal.Message, Data: refusal.Data}
		}
		return response, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case s.pending == nil:
		// The SDK tells only its own type of connection which version the handshake agreed on.
		var handshake struct{ ProtocolVersion string }
		if json.Unmarshal(response.Result, &handshake) == nil && handshake.ProtocolVersion != "" {
			s.exchange.protocolVersion.Store(&handshake.ProtocolVersion)
		}
	case s.pending.id == response.ID:
		s.pending.result = parseJSON(s.exchange.String(), string(response.Result))
		response.Result = json.RawMessage(s.pending.forSDK(s.pending.result))
	}
	return response, err
}

// request lets send make a request through the SDK, and returns its result.
func (s *session) request(request pendingRequest, send func() error) (*document.Document, error) {
	s.mutex.Lock()
	s.pending = &request
	s.mutex.Unlock()
	err := send()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.pending = nil
	return request.result, err
}

// listPage requests the first page if cursor is nil.
func (s *session) listPage(ctx context.Context, cursor *string) (*document.Document, error) {
	params := &mcp.ListToolsParams{}
	if cursor != nil {
		// The SDK caches pages by their cursor, so it gets one that is never empty and never repeats.
		s.pagesRead++
		params.Cursor = strconv.Itoa(s.pagesRead)
	}
	return s.request(pendingRequest{method: "tools/list", cursor: cursor, forSDK: s.toolsForSDK}, func() error {
		_, err := s.client.ListTools(ctx, params)
		return err
	})
}

// toolsForSDK keeps the tool that will be called, if the SDK needs its schema to copy arguments into headers.
func (s *session) toolsForSDK(list *document.Document) string {
	for tool := range list.Root.Get("tools").Items() {
		if tool.Get("name").Scalar() == s.toolToCall && strings.Contains(tool.JSON(), `"x-mcp-header"`) {
			return `{"tools": [` + tool.JSON() + `]}`
		}
	}
	return `{"tools": []}`
}

func (s *session) call(ctx context.Context, tool string, arguments []byte) (*document.Document, error) {
	noContent := func(*document.Document) string { return `{"content": []}` }
	return s.request(pendingRequest{method: "tools/call", forSDK: noContent}, func() error {
		params := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}
		_, err := s.client.CallTool(context.WithValue(ctx, callKey{}, true), params)
		return err
	})
}
