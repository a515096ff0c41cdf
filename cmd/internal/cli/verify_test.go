package cli

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var exampleProject = filepath.Join(repository, "testdata/example")

// What a gateway that copies few keywords would serve for the example.
const (
	statusSchema = `{"type":"object","properties":{"orderId":{"type":"string"}},"required":["orderId"]}`
	placeSchema  = `{"type":"object","properties":{"customerId":{"type":"string"},"speed":{"type":"string"},"lines":{"type":"array"}},"required":["lines","customerId"]}`
	statusTool   = `{"Name":"orders_get_order_status","Description":"Says where an order is now, and which carrier has it.","InputSchema":` + statusSchema + `}`
	placeTool    = `{"name":"orders_place_order","description":"Places an order for a customer, and returns its id.","inputSchema":` + placeSchema + `}`
	otherTools   = `{"name":"echo","inputSchema":"{}"},{"name":"billing_pay","inputSchema":{}}`
	soundList    = `{"Tools":[` + statusTool + "," + placeTool + "," + otherTools + `]}`
	listRoute    = "/api/mcp/v1/tools"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func answer(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestVerifyFindsDrift(t *testing.T) {
	for _, c := range []struct {
		old, new string
		code     int
		want     string
	}{
		{"", "", exitClean, "no drift"},
		{statusTool + ",", "", exitFailed, "orders_get_order_status: it is predicted, but not served"},
		{"billing_pay", "orders_old", exitFailed, "orders_old: it is served, but not predicted"},
		{"billing_pay", "orders_change_address", exitFailed, "stale, or this contradicts param-body-collision (basis: manual)"},
		{"Says where", "Said where", exitFailed, "its description is served as"},
		{`"speed":{"type":"string"}`, `"speed":{"type":"integer"}`, exitFailed, `"speed" is now integer, not string`},
		{`"speed"`, `"pace"`, exitFailed, `"speed" is removed`},
		{`["lines",`, `[`, exitFailed, `"lines" is now optional`},
		{otherTools, placeTool, exitFailed, "orders_place_order: it is served 2 times"},
		{otherTools, `{"name":"b","inputSchema":{}},{"name":"b","inputSchema":{}}`, exitFailed, "b: it is served 2 times"},
		{`"inputSchema":"{}"`, `"inputSchema":null`, exitClean, "no drift"},
		{`,"inputSchema":"{}"`, ``, exitClean, "no drift"},
		{`"inputSchema":"{}"`, `"inputSchema":"{"`, exitClean, "no drift"},
		{statusSchema, `"{"`, exitCannotRun, "neither an object nor"},
		{statusSchema, `null`, exitFailed, `"orderId" is removed`},
		{soundList, `[{"name":"Ada"}]`, exitCannotRun, "entry 1, at line 1, has no input schema"},
		{`"Tools":[`, `"nextCursor":"2","Tools":[`, exitCannotRun, "only one page"},
		{`"Tools":[`, `"Tools":null,"a":[1,`, exitCannotRun, "not a tool list"},
	} {
		list := strings.Replace(soundList, c.old, c.new, 1)
		run(t, exampleProject, "verify", serve(t, answer(http.StatusOK, list))+listRoute).expect(t, c.code, c.want, "!echo")
		saved := filepath.Join(project(t, map[string]string{"reply": "\uFEFF" + list}), "reply")
		for _, format := range []string{"json", "markdown"} {
			run(t, exampleProject, "verify", saved, "--format", format).expect(t, c.code)
		}
	}
}

func TestVerifySettlesDoubts(t *testing.T) {
	folder := project(t, map[string]string{
		"depot.yaml": "paths: {/a: {get: {x-mcp-enabled: true, summary: Assumed., x-operation-handler: {name: H}, responses: {}, parameters: [{name: q, in: query}]}}}",
		"typed":      `[{"name": "depot_get_a", "description": "GET /a", "inputSchema": {"properties": {"q": {"type": "string"}}}}]`,
		"none":       `[]`,
		"page":       `{"result": {"tools": [], "nextCursor": "2"}}`,
	})
	run(t, folder, "verify", "typed").expect(t, exitClean, `this gateway publishes it, but on the server, the argument "q" is now string`)
	run(t, folder, "verify", "none").expect(t, exitFailed, "it was uncertain, and is not served", "untyped-schema", "calibrate init")
	run(t, folder, "verify", "page").expect(t, exitCannotRun, "only one page")
}

func mcpHandler(options *mcp.StreamableHTTPOptions, calls *atomic.Int32) http.HandlerFunc {
	server := mcp.NewServer(&mcp.Implementation{Name: "stand-in"}, &mcp.ServerOptions{PageSize: 1})
	for _, text := range []string{statusTool, placeTool} {
		var tool mcp.Tool
		_ = json.Unmarshal([]byte(text), &tool)
		server.AddTool(&tool, func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			calls.Add(1)
			arguments := string(request.Params.Arguments)
			return &mcp.CallToolResult{IsError: strings.Contains(arguments, "bad"), Content: []mcp.Content{&mcp.TextContent{Text: arguments}}}, nil
		})
	}
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options).ServeHTTP
}

func TestVerifyReadsAllPagesOfAnMCPServerAndCallsOnce(t *testing.T) {
	for _, options := range []*mcp.StreamableHTTPOptions{{}, {Stateless: true}, {JSONResponse: true}} {
		var calls atomic.Int32
		url := serve(t, mcpHandler(options, &calls)) + "/mcp"
		run(t, exampleProject, "verify", url).expect(t, exitClean, "lists 2 tools: no drift")
		run(t, exampleProject, "verify", url, "--call", "orders_get_order_status", "--args", `{"orderId": "7"}`).expect(t, exitClean, `the call succeeded: {"orderId":"7"}`)
		run(t, exampleProject, "verify", url, "--call", "orders_get_order_status", "--args", `{"orderId": "bad"}`).expect(t, exitFailed, "the call failed")
		if calls.Load() != 2 {
			t.Errorf("%+v: %d calls", options, calls.Load())
		}
	}
}

func TestVerifyTakesNoOtherMCPReplyForAnEmptyList(t *testing.T) {
	for result, code := range map[string]int{`{}`: exitCannotRun, `{"tools": []}`: exitFailed} {
		url := serve(t, plainMCP(t, func(string, *string) string { return `"result": ` + result }))
		run(t, exampleProject, "verify", url+"/mcp").expect(t, code)
	}
}

func TestVerifyCallsTheGateway(t *testing.T) {
	for _, c := range []struct {
		arguments string
		reply     http.HandlerFunc
		code      int
		calls     int32
		want      string
	}{
		{`{"customerId":"c","lines":[{"sku":"a"}]}`, answer(http.StatusOK, `{"Success": true}`), exitClean, 1, "the call succeeded"},
		{`{"customerId":"c","lines":[]}`, answer(http.StatusOK, `{"result": "fine"}`), exitFailed, 1, "the call failed"},
		{`{"customerId":"c","lines":[]}`, answer(http.StatusOK, `{"success": false, "error": "AADSTS65001"}`), exitFailed, 1, "consent"},
		{`{"customerId":"c","lines":[]}`, answer(http.StatusOK, `{"success": false, "error": "no consent on behalf of c"}`), exitFailed, 1, "!platform"},
		{`{"customerId":"c","lines":[]}`, answer(http.StatusNotFound, `{"success": false, "error": "no c"}`), exitFailed, 1, "the call failed: 404 Not Found: {"},
		{`{"customerId":"c","lines":[]}`, answer(http.StatusNotFound, `{"error": "no route"}`), exitCannotRun, 1, "the route is wrong"},
		{`{"customerId":"c","lines":[]}`, answer(http.StatusServiceUnavailable, ""), exitCannotRun, 1, "not retried"},
		{`{"customerId":"c","lines":[{"sku":1}]}`, nil, exitCannotRun, 0, "lines.0.sku: value must be a string"},
		{`{"customerID":"c","lines":[]}`, nil, exitCannotRun, 0, `did you mean "customerId"`},
		{`[]`, nil, exitCannotRun, 0, "must be a JSON object"},
	} {
		var calls atomic.Int32
		url := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodGet {
				answer(http.StatusOK, soundList)(w, r)
				return
			}
			body, _ := io.ReadAll(r.Body)
			if calls.Add(1); r.URL.Path != "/api/mcp/v1/invoke" || string(body) != `{"toolName":"orders_place_order","arguments":`+c.arguments+"}" {
				t.Errorf("got %s %s", r.URL, body)
			}
			c.reply(w, r)
		})
		run(t, exampleProject, "verify", url+listRoute, "--wait=1m", "--call", "orders_place_order", "--args", c.arguments).expect(t, c.code, c.want)
		if calls.Load() != c.calls {
			t.Errorf("%s: %d calls", c.arguments, calls.Load())
		}
	}
}

func TestVerifyWaits(t *testing.T) {
	var requests atomic.Int32
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		[]http.HandlerFunc{answer(http.StatusBadGateway, ""), answer(http.StatusOK, "[]"), answer(http.StatusOK, soundList)}[requests.Add(1)-1](w, r)
	})
	run(t, exampleProject, "verify", url+listRoute, "--wait").expect(t, exitClean, "no drift")
	run(t, exampleProject, "verify", serve(t, answer(http.StatusOK, "[]"))+listRoute, "--wait=50ms").expect(t, exitFailed, "none of the 2 tools")
}

func TestVerifySaysWhenToCalibrateAgain(t *testing.T) {
	const served = `[{"name": "depot_get_a", "inputSchema": {"properties": {"q": {"type": "string"ENUM}}}}]`
	folder := project(t, map[string]string{
		"depot.yaml": "openapi: 3.0.3\npaths: {/a: {get: {x-mcp-enabled: true, x-operation-handler: {name: H}, responses: {}, " +
			"parameters: [{name: q, in: query, schema: {type: string, enum: [a]}}]}}}",
		".xmcplint.yaml": "listeners: [{file: depot.yaml, slug: depot}]",
		"with":           strings.Replace(served, "ENUM", `, "enum": ["a"]`, 1),
		"without":        strings.Replace(served, "ENUM", "", 1),
	})
	run(t, folder, "verify", "without").expect(t, exitClean, "!calibrate")
	writeFile(t, filepath.Join(folder, ".xmcplint.gateway.yaml"), "formatVersion: 1\nanswers: {enum: copied}")
	run(t, folder, "verify", "with").expect(t, exitClean, "!calibrate")
	run(t, folder, "verify", "without").expect(t, exitFailed, "is no longer limited to a list of values", "calibrate again")
}
