package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// plainMCP is an MCP server that uses no SDK. For tools/list and tools/call, reply gives the result or error member.
func plainMCP(t *testing.T, reply func(method string, cursor *string) string) http.HandlerFunc {
	const version = "2025-06-18"
	return func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			ID     json.RawMessage
			Method string
			Params struct{ Cursor *string }
		}
		_ = json.NewDecoder(r.Body).Decode(&request)
		member := `"result": {"protocolVersion": "` + version + `", "capabilities": {"tools": {}}, "serverInfo": {"name": "a"}}`
		if request.Method == "server/discover" {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		if request.Method != "initialize" {
			if got := r.Header.Get("Mcp-Protocol-Version"); got != version {
				t.Errorf("%s has the protocol version %q", request.Method, got)
			}
			if request.ID == nil {
				w.WriteHeader(http.StatusAccepted)
				return
			}
			member = reply(request.Method, request.Params.Cursor)
		}
		body := fmt.Sprintf(`{"jsonrpc": "2.0", "id": %s, %s}`, request.ID, member)
		answer(http.StatusOK, body, "Content-Type", "application/json")(w, r)
	}
}

func TestVerifyFollowsAnEmptyCursor(t *testing.T) {
	page := func(tools, more string) string { return `"result": {"tools": [` + tools + `]` + more + `}` }
	const empty = `, "nextCursor": ""`
	whole := page(statusTool+","+placeTool, empty)
	for name, c := range map[string]struct {
		first, next string
		code        int
		want        string
	}{
		"more pages":            {page(statusTool, empty), page(placeTool, ""), exitClean, "lists 2 tools"},
		"more, ending likewise": {page(statusTool, empty), page(placeTool, empty), exitClean, "lists 2 tools"},
		"it starts again":       {whole, whole, exitClean, "lists 2 tools"},
		"it refuses the cursor": {whole, `"error": {"code": -32602, "message": "bad cursor"}`, exitClean, "lists 2 tools"},
		"it fails":              {whole, `"error": {"code": -32603, "message": "out of order"}`, exitCannotRun, "out of order"},
		"a built-in on its own": {whole, page(`{"name": "echo", "inputSchema": null}`, ""), exitClean, "lists 3 tools"},
		"a name on two pages":   {whole, page(placeTool, ""), exitFailed, "served 2 times"},
		"a loop":                {page("", `, "nextCursor": "a"`), page("", `, "nextCursor": "a"`), exitCannotRun, "loop"},
	} {
		t.Run(name, func(t *testing.T) {
			url := serve(t, plainMCP(t, func(_ string, cursor *string) string {
				if cursor == nil {
					return c.first
				}
				return c.next
			}))
			run(t, exampleProject, "verify", url+"/mcp").expect(t, c.code, c.want)
		})
	}
}

func TestVerifyPrintsEveryKindOfAnswer(t *testing.T) {
	for result, want := range map[string]string{
		`{"content": [], "structuredContent": {"id": 7}}`:                                        "succeeded: {\"id\":7}\n",
		`{"content": [{"type": "text", "text": "{\"id\": 7}"}], "structuredContent": {"id": 7}}`: "succeeded: {\"id\":7}\n",
		`{"content": [{"type": "text", "text": "Found."}], "structuredContent": {"id": 7}}`:      `succeeded: Found. {"id":7}`,
		`{"content": [{"type": "image", "data": "AAAA"}]}`:                                       "succeeded: (image content)",
		`{"content": []}`: "succeeded: (no content)",
	} {
		url := serve(t, plainMCP(t, func(method string, _ *string) string {
			if method == "tools/call" {
				return `"result": ` + result
			}
			return `"result": {"tools": [` + statusTool + "," + placeTool + `]}`
		}))
		run(t, exampleProject, "verify", url+"/mcp", "--call", "orders_get_order_status", "--args", `{"orderId": "7"}`).
			expect(t, exitClean, want)
	}
}

// A server of MCP's 2026-07-28 version refuses the call if the header is missing.
func TestVerifyCopiesAnArgumentIntoItsHeader(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "stand-in"}, nil)
	schema := json.RawMessage(`{"type": "object", "properties": {"region": {"type": "string", "x-mcp-header": "Region"}}}`)
	server.AddTool(&mcp.Tool{Name: "where", Description: "Says where.", InputSchema: schema},
		func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: request.Extra.Header.Get("Mcp-Param-Region")}}}, nil
		})
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
	run(t, t.TempDir(), "verify", serve(t, handler.ServeHTTP)+"/runtime/webhooks/mcp", "--call", "where", "--args", `{"region": "west"}`).
		expect(t, exitClean, "succeeded: west")
}

func TestVerifyFollowsTheSpecificationOnAnswers(t *testing.T) {
	long := strings.Repeat("word ", 100)
	for _, c := range []struct {
		member, format string
		code           int
		want           string
	}{
		{`"result": {"resultType": "complete", "content": []}`, "text", exitClean, "the call succeeded"},
		{`"result": {"resultType": "later", "content": []}`, "text", exitFailed, `invalid, because its resultType is "later"`},
		{`"error": {"code": -32004, "message": "no such depot"}`, "text", exitFailed, "the call failed: no such depot"},
		{`"error": {"code": -32005, "message": "depot is full"}`, "text", exitFailed, "the call failed: depot is full"},
		{`"result": {"content": [{"type": "text", "text": "` + long + `"}]}`, "json", exitClean, `"text": "` + long + `"`},
		{`"result": {"content": [], "_meta": {"key": "letmein"}}`, "json", exitClean, `"key": "[redacted]"`},
	} {
		t.Setenv("XMCPLINT_FUNCTIONS_KEY", "letmein")
		url := serve(t, plainMCP(t, func(method string, _ *string) string {
			if method == "tools/call" {
				return c.member
			}
			return `"result": {"tools": [` + statusTool + "," + placeTool + `]}`
		}))
		run(t, exampleProject, "verify", url+"/mcp", "--call", "orders_get_order_status", "--args", `{"orderId": "7"}`,
			"--format", c.format).expect(t, c.code, c.want)
	}
}

func TestVerifyLeavesOutAToolWithAnInvalidHeader(t *testing.T) {
	const valid = `{"type": "string", "x-mcp-header": "A"}`
	for properties, want := range map[string]string{
		`"a": {"type": "object", "properties": {"b": ` + valid + `}}`: "lists 1 tool",
		`"a": {"type": "string", "x-mcp-header": "A B"}`:              "not a valid header name",
		`"a": {"type": "number", "x-mcp-header": "A"}`:                "not a string, an integer or a boolean",
		`"a": ` + valid + `, "b": ` + strings.ToLower(valid):          "used twice",
		`"a": {"type": "array", "items": ` + valid + `}`:              "only properties lead to",
		`"a": {"anyOf": [{"properties": {"b": ` + valid + `}}]}`:      "only properties lead to",
	} {
		url := serve(t, plainMCP(t, func(string, *string) string {
			return `"result": {"tools": [{"name": "t", "description": "T.", "inputSchema": {"properties": {` + properties + `}}}]}`
		}))
		result := run(t, t.TempDir(), "verify", url+"/mcp", "--save", "tools.json")
		if strings.HasPrefix(want, "lists") {
			result.expect(t, exitClean, want)
		} else {
			result.expect(t, exitFailed, want, "lists 0 tools")
		}
	}
}

func TestVerifyKnowsThatAnExcludedToolHasATrigger(t *testing.T) {
	url := serve(t, plainMCP(t, func(string, *string) string {
		return `"result": {"tools": [{"name": "t", "inputSchema": {"properties": {"a": {"type": "string", "x-mcp-header": "A B"}}}}]}`
	}))
	result := run(t, t.TempDir(), "verify", url+"/runtime/webhooks/mcp")
	result.expect(t, exitFailed, "not a valid header name")
	if strings.Contains(result.stdout, "azure-no-tool-trigger") {
		t.Error(result.stdout)
	}
}
