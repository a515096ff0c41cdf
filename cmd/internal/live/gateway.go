package live

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// gateway is a client for the gateway's REST interface: GET …/tools and POST …/invoke.
type gateway struct{ *Endpoint }

func (g gateway) Tools(ctx context.Context) ([]*mapper.Tool, error) {
	reply, err := g.send(ctx, http.MethodGet, g.url, nil)
	if err != nil {
		return nil, err
	}
	list, err := g.readPage(reply.body)
	if err == nil && list.announcesMore() {
		return nil, fmt.Errorf("%s sent only one page of its tools (the reply has a nextCursor); "+
			"give the MCP endpoint, such as /mcp, to read all pages", g)
	}
	return list.tools, err
}

func (g gateway) Call(ctx context.Context, tool string, arguments []byte) (Result, error) {
	body := fmt.Appendf(nil, `{"toolName":%s,"arguments":%s}`, document.AppendQuoted(nil, tool), arguments)
	reply, err := g.send(context.WithValue(ctx, callKey{}, true), http.MethodPost, g.url.JoinPath("..", "invoke"), body)
	if reply.body == nil {
		return Result{}, err
	}
	success := reply.body.Root.Folded("success")
	if err != nil && (!success.Is(document.Bool) || success.Text == "true") {
		return Result{}, err
	}
	result := g.result(success.Is(document.Bool) && success.Text == "true", reply.body.Text)
	if err != nil { // the gateway has answered for the workflow, so the status is not about our route or our token
		result.Text = fmt.Sprintf("%d %s: %s", reply.status, http.StatusText(reply.status), result.Text)
	}
	return g.withAnswer(result, reply.body), nil
}

type gatewayReply struct {
	status int
	body   *document.Document
}

// send returns both the reply and an error if the status is one of failure.
func (g gateway) send(ctx context.Context, method string, address *url.URL, body []byte) (gatewayReply, error) {
	route := *g.Endpoint
	route.url = address
	x, ctx, cancel := route.begin(ctx)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return gatewayReply{}, x.reason(ctx, err)
	}
	request.Header.Set("Accept", "application/json")
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := x.client().Do(request)
	if err != nil {
		return gatewayReply{}, x.reason(ctx, err)
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return gatewayReply{}, x.reason(ctx, err)
	}
	reply := gatewayReply{response.StatusCode, document.ParseJSON(g.String(), content)}
	if err := x.reason(ctx, nil); err != nil {
		return reply, err
	}
	if strings.HasPrefix(strings.TrimSpace(reply.body.Text), "<") {
		return gatewayReply{}, x.loginPage()
	}
	return reply, nil
}
