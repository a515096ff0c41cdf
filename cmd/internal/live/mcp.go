package live

import (
	"context"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// mcpServer is a client for MCP over Streamable HTTP. Each list and call has its own session, so no cache can answer.
type mcpServer struct{ *Endpoint }

func (s mcpServer) Tools(ctx context.Context) (tools []*mapper.Tool, err error) {
	err = s.withSession(ctx, func(ctx context.Context, opened *session) error {
		tools, err = s.listAll(ctx, opened)
		return err
	})
	return tools, err
}

// listAll reads all pages. In MCP an empty cursor is a valid one, but some servers end their list with it.
// Such a server refuses the cursor when it gets it back, or starts again.
func (s mcpServer) listAll(ctx context.Context, opened *session) ([]*mapper.Tool, error) {
	var tools []*mapper.Tool
	var cursor *string
	seenCursors, seenPages := map[string]bool{}, map[string]bool{}
	for {
		result, err := opened.listPage(ctx, cursor)
		mayBeEnd := cursor != nil && *cursor == ""
		refusal, isRefused := errors.AsType[*jsonrpc.Error](err)
		if mayBeEnd && isRefused && refusal.Code == jsonrpc.CodeInvalidParams {
			return tools, nil
		}
		if err != nil {
			return nil, err
		}
		p, err := s.readPage(result)
		if err != nil {
			return nil, opened.exchange.fail(err)
		}
		names := namesOn(p)
		if mayBeEnd && seenPages[names] {
			return tools, nil
		}
		tools, cursor, seenPages[names] = append(tools, p.tools...), p.nextCursor, true
		switch {
		case cursor == nil:
			return tools, nil
		case *cursor != "" && seenCursors[*cursor]:
			return nil, errors.New("the pages of its tool list form a loop")
		}
		seenCursors[*cursor] = true
	}
}

func namesOn(p page) string {
	var names strings.Builder
	for _, tool := range p.tools {
		names.WriteString(tool.Name + "\n")
	}
	return names.String()
}

func (s mcpServer) Call(ctx context.Context, tool string, arguments []byte) (result Result, err error) {
	err = s.withSession(ctx, func(ctx context.Context, opened *session) error {
		opened.toolToCall = tool // the SDK takes the headers for a call from the session's own list
		if _, err := s.listAll(ctx, opened); err != nil {
			return err
		}
		answer, err := opened.call(ctx, tool, arguments)
		if refusal, isRefused := errors.AsType[*jsonrpc.Error](err); isRefused && isFromServer(refusal) {
			result = s.result(false, refusal.Message)
			return nil
		}
		if err != nil {
			return err
		}
		if !answer.Root.Is(document.Map) {
			return errors.New("its answer to tools/call is not a tool's result")
		}
		result = s.withAnswer(s.readAnswer(answer.Root), answer)
		return nil
	})
	return result, err
}

func (s mcpServer) readAnswer(answer *document.Node) Result {
	if answer.Get("resultType").Scalar() == "input_required" {
		return s.result(false, "the tool asks for more input")
	}
	if err := checkResultType(answer); err != nil {
		return s.result(false, err.Error())
	}
	var texts, others []string
	for content := range answer.Get("content").Items() {
		if kind := content.Get("type").Scalar(); kind == "text" {
			texts = append(texts, content.Get("text").Scalar())
		} else {
			others = append(others, "("+kind+" content)")
		}
	}
	// A tool that sends both should repeat the structured content in the text.
	if structured := answer.Get("structuredContent"); !structured.IsNull() {
		text := strings.Join(texts, " ")
		if repeated := parseJSON("", text); repeated.Err != nil || repeated.Root.JSON() != structured.JSON() {
			texts = append(texts, structured.JSON())
		}
	}
	return s.result(answer.Get("isError").Scalar() != "true", strings.Join(append(texts, others...), " "))
}

// checkResultType accepts a complete result. Servers from before MCP 2026-07-28 send no resultType.
func checkResultType(result *document.Node) error {
	if kind := result.Get("resultType"); kind != nil && kind.JSON() != `"complete"` {
		return errors.New("the server's result is invalid, because its resultType is " + kind.JSON() + ` and not "complete"`)
	}
	return nil
}

// isFromServer is false for the codes that the SDK gives to failures of its own transport.
func isFromServer(err *jsonrpc.Error) bool { return err.Code != -32004 && err.Code != -32005 }
