package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
)

const (
	// maxReplyBytes is for one list with all its pages, or one call.
	maxReplyBytes = 32 << 20
	maxRedirects  = 5
)

// exchange is the HTTP side of one list or one call. It adds the credentials, and keeps
// the reason for a failure, since the MCP SDK's own errors are written for programmers.
type exchange struct {
	*Endpoint
	received atomic.Int64
	// hasCalled is set once a request has been sent that runs a tool.
	hasCalled atomic.Bool
	// protocolVersion is set once an MCP handshake has agreed on one.
	protocolVersion atomic.Pointer[string]

	mutex   sync.Mutex
	failure error
}

// callKey marks the context of a request that runs a tool.
type callKey struct{}

func (e *Endpoint) begin(ctx context.Context) (*exchange, context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, e.options.Timeout)
	return &exchange{Endpoint: e}, ctx, cancel
}

func (x *exchange) client() *http.Client {
	return &http.Client{Transport: x, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if err := x.refuseRedirect(next.URL, len(via)); err != nil {
			return x.fail(err)
		}
		return nil
	}}
}

func origin(u *url.URL) string {
	defaultPort := "443"
	if u.Scheme == "http" {
		defaultPort = "80"
	}
	return strings.ToLower(u.Scheme + "://" + u.Hostname() + ":" + cmp.Or(u.Port(), defaultPort))
}

// RoundTrip goes through the default transport, so proxies and private CAs work as Go's variables set them.
func (x *exchange) RoundTrip(request *http.Request) (*http.Response, error) {
	if origin(request.URL) != origin(x.url) {
		return nil, x.fail(fmt.Errorf("refused a request to %s, which is another origin", shown(request.URL)))
	}
	isNewCall := request.Context().Value(callKey{}) != nil && request.Response == nil
	if isNewCall && x.hasCalled.Swap(true) {
		return nil, x.fail(errors.New("the server asked for the call to be sent again, and a call is never retried"))
	}
	request = request.Clone(request.Context())
	request.Header.Set("User-Agent", "xmcplint/"+x.options.Version)
	if x.options.Token != "" {
		request.Header.Set("Authorization", "Bearer "+x.options.Token)
	}
	if x.options.FunctionsKey != "" {
		request.Header.Set("x-functions-key", x.options.FunctionsKey)
	}
	if version := x.protocolVersion.Load(); version != nil {
		request.Header.Set("Mcp-Protocol-Version", *version)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if request.Method == http.MethodDelete { // the end of a session, which may fail
		return response, err
	}
	if err != nil {
		return nil, x.fail(x.explainConnection(err))
	}
	response.Body = cappedBody{response.Body, x}
	x.note(x.explainResponse(response))
	return response, nil
}

// note keeps only the last reason: the SDK tries a newer handshake first, and goes on when that is refused.
func (x *exchange) note(failure error) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.failure = failure
}

func (x *exchange) fail(failure error) error {
	x.note(failure)
	return failure
}

// reason returns the best explanation of why an exchange failed, or nil if it didn't.
func (x *exchange) reason(ctx context.Context, err error) error {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	switch {
	case err == nil && x.failure == nil:
		return nil
	case x.received.Load() > maxReplyBytes:
		return errTooLarge
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return temporary{fmt.Errorf("%s timed out: it sent no complete answer within %s; use --timeout to wait longer",
			x, x.options.Timeout)}
	case x.failure != nil:
		return x.failure
	}
	return fmt.Errorf("%s did not answer as expected: %s", x, x.result(false, err.Error()).Text)
}

var errTooLarge = fmt.Errorf("the reply is too large: the limit is %d MiB", maxReplyBytes>>20)

type cappedBody struct {
	io.ReadCloser
	exchange *exchange
}

func (b cappedBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	if b.exchange.received.Add(int64(n)) > maxReplyBytes {
		return 0, errTooLarge
	}
	return n, err
}
