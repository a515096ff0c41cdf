// Package live reads tool lists from running servers and from saved replies, and calls a tool when asked to.
// It is the only package that uses the network.
package live

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
	"time"

	"xmcplint/mapper"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/document"
)

// Server lists tools and runs them.
type Server interface {
	Tools(ctx context.Context) ([]*mapper.Tool, error)
	// Call runs a tool once. It returns an error only if it got no answer from the tool.
	Call(ctx context.Context, tool string, arguments []byte) (Result, error)
}

// Result is a tool's answer.
type Result struct {
	Succeeded bool
	// Text is the start of the answer, without credentials.
	Text string
	// JSON is the whole answer without credentials, or nil if it is not JSON.
	JSON []byte
}

// Options say how to reach a server.
type Options struct {
	Token, FunctionsKey string
	// Timeout is for one list with all its pages, or for one call.
	Timeout time.Duration
	// Version is xmcplint's.
	Version string
}

// IsURL reports whether a target is an address and not a file.
func IsURL(target string) bool { return strings.Contains(target, "://") }

// Endpoint is a server's address, with the credentials that are sent to it.
type Endpoint struct {
	url     *url.URL
	options Options
	Reader
}

// NewEndpoint checks an address. It makes no connection.
func NewEndpoint(address string, options Options) (*Endpoint, error) {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
		// The address may hold a key, so the message doesn't repeat it.
		return nil, errors.New("the URL must be a valid http:// or https:// address")
	}
	credentials := append(credentialsIn(parsed), options.Token, options.FunctionsKey)
	hasCredentials := slices.ContainsFunc(credentials, func(value string) bool { return value != "" })
	if hasCredentials && parsed.Scheme == "http" && !isLoopback(parsed.Hostname()) {
		return nil, fmt.Errorf("credentials are never sent over plain HTTP, except to this machine; use https:// for %s",
			parsed.Host)
	}
	return &Endpoint{url: parsed, options: options, Reader: Reader{Secrets: secretsOf(parsed, credentials)}}, nil
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// String returns the address without the parts that may be secret.
func (e *Endpoint) String() string { return e.Secrets.redactDistinctive(shown(e.url)) }

func shown(u *url.URL) string { return u.Scheme + "://" + u.Host + u.EscapedPath() }

// IsGateway reports whether the address is that of the gateway's REST list.
func (e *Endpoint) IsGateway() bool {
	return strings.HasSuffix(strings.ToLower(strings.TrimSuffix(e.url.Path, "/")), "/tools")
}

// IsFunctionsApp reports whether the address is that of the Azure Functions MCP extension.
func (e *Endpoint) IsFunctionsApp() bool {
	return strings.Contains(strings.ToLower(e.url.Path), azure.Route)
}

// Server returns the client for the kind of server that the address names.
func (e *Endpoint) Server() Server {
	if e.IsGateway() {
		return gateway{e}
	}
	return mcpServer{e}
}

// withAnswer adds the whole answer to a result.
func (e *Endpoint) withAnswer(result Result, answer *document.Document) Result {
	if answer = e.Secrets.redactDocument(answer, e.Secrets.Redact); answer.Err == nil && answer.Root != nil {
		result.JSON = []byte(answer.Root.JSON())
	}
	return result
}

func (e *Endpoint) result(succeeded bool, text string) Result {
	result := Result{Succeeded: succeeded, Text: excerpt(e.Secrets, text)}
	if !succeeded && isConsentFailure(text) {
		result.Text += "; " + consentAdvice
	}
	return result
}
