package cli

import (
	"context"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"
)

const (
	walkthrough = "docs/walkthrough.md"
	// gatewayInDocs is the address that the page shows in place of the test server's.
	gatewayInDocs = "https://HOST"
	// walkthroughTools is what a gateway would serve for the finished listener, by the manual's rules.
	walkthroughTools = `{"tools": [{"name": "echo", "inputSchema": {}}, {
		"name": "orders_set_order_note", "description": "Replaces the delivery note of an order.",
		"inputSchema": {"type": "object", "required": ["orderId", "note"], "properties": {
			"orderId": {"type": "string"}, "note": {"type": "string", "description": "What the driver should know."}}}}]}`
)

// namedFile is a block after a file's name and a colon, which the reader is told to save.
var namedFile = regexp.MustCompile("(?s)`([\\w.]+)`:\n\n```(?:yaml|json)\n(.*?)```")

// The walkthrough's commands run in order, in a folder with the files that the page shows.
func TestTheWalkthroughIsReal(t *testing.T) {
	text, saved := readFile(t, repository, walkthrough), map[string]string{}
	for _, file := range namedFile.FindAllStringSubmatch(text, -1) {
		saved[file[1]] = file[2]
	}
	folder := project(t, saved)
	routes := http.NewServeMux()
	routes.Handle("GET /mcp/v1/tools", answer(http.StatusOK, walkthroughTools))
	routes.Handle("POST /mcp/v1/invoke", answer(http.StatusOK, `{"success": true}`))
	gateway := serve(t, routes.ServeHTTP)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // if there is drift, --wait would poll for six
	defer cancel()

	holdsOrUpdate(t, walkthrough, withRealOutput(text, func(command string) string {
		var terminal strings.Builder
		args := strings.Fields(strings.ReplaceAll(command, gatewayInDocs, gateway))
		code := Run(ctx, folder, args, strings.NewReader(""), &terminal, &terminal)
		if code == exitCannotRun || args[0] == "verify" && code != exitClean {
			t.Errorf("%s: exit %d\n%s", command, code, &terminal)
		}
		return strings.ReplaceAll(terminal.String(), gateway, gatewayInDocs)
	}))
}
