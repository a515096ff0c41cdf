package live

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"xmcplint/mapper/azure"
	"xmcplint/mapper/wording"
)

// temporary marks a failure that a restart or a reload may end.
type temporary struct{ error }

// IsTemporary reports whether the same request may succeed later.
func IsTemporary(err error) bool {
	_, isTemporary := errors.AsType[temporary](err)
	return isTemporary
}

func (x *exchange) explainConnection(err error) error {
	if _, isCertificate := errors.AsType[*tls.CertificateVerificationError](err); isCertificate {
		return fmt.Errorf("%s: %w; for a private CA, add it to the system's store, or on Linux set SSL_CERT_FILE", x, err)
	}
	return temporary{fmt.Errorf("can't reach %s: %s", x, x.Secrets.Redact(err.Error()))}
}

func (x *exchange) refuseRedirect(to *url.URL, count int) error {
	loginAddress := regexp.MustCompile(`(?i)login|logon|sign-?in|authorize|oauth|/\.auth/|saml|/sso`)
	switch {
	case x.url.Scheme == "https" && to.Scheme == "http":
		return fmt.Errorf("%s redirects to plain %s: a proxy in front of it probably ends TLS and sends no "+
			"X-Forwarded-Proto header; try the URL with or without its last slash", x, shown(to))
	case loginAddress.MatchString(to.Host+to.Path) && !loginAddress.MatchString(x.url.Host+x.url.Path):
		return fmt.Errorf("%s redirects to a login page, %s: set XMCPLINT_TOKEN to a bearer token", x, shown(to))
	case origin(to) != origin(x.url):
		return fmt.Errorf("%s redirects to another origin, %s, and credentials are never sent there; "+
			"if you trust it, use that URL", x, shown(to))
	case count > maxRedirects:
		return fmt.Errorf("%s redirects in a loop", x)
	}
	return nil
}

// excerptBytes is how much of a reply is looked at for an excerpt or a known error.
const excerptBytes = 16 << 10

// explainResponse returns nil for a reply that may be what was asked for. The body can still be read afterwards.
func (x *exchange) explainResponse(response *http.Response) error {
	status, isHTML := response.StatusCode, strings.Contains(response.Header.Get("Content-Type"), "html")
	if status == http.StatusOK && isHTML {
		return x.loginPage()
	}
	if status < http.StatusBadRequest {
		return nil
	}
	head, _ := io.ReadAll(io.LimitReader(response.Body, excerptBytes))
	response.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(head), response.Body), response.Body}
	challenge := strings.Join(response.Header.Values("WWW-Authenticate"), ", ")

	text := fmt.Sprintf("%s answered %d %s", x.Secrets.Redact(shown(response.Request.URL)), status, http.StatusText(status))
	advice := x.statusAdvice(status)
	if isConsentFailure(string(head)) || isConsentFailure(challenge) {
		advice = consentAdvice
	}
	if advice != "" {
		text += ": " + advice
	}
	if challenge != "" {
		text += "\nits WWW-Authenticate header: " + excerpt(x.Secrets, challenge)
	}
	if len(bytes.TrimSpace(head)) > 0 && !isHTML {
		text += "\nits reply: " + excerpt(x.Secrets, string(head))
	}
	if status >= http.StatusInternalServerError || status == http.StatusTooManyRequests {
		return temporary{errors.New(text)}
	}
	return errors.New(text)
}

func (x *exchange) loginPage() error {
	return fmt.Errorf("%s answered with a web page, probably a login page: set XMCPLINT_TOKEN to a bearer token, "+
		"and check the URL", x)
}

func (x *exchange) statusAdvice(status int) string {
	switch {
	case status == http.StatusUnauthorized && x.IsFunctionsApp():
		return "set XMCPLINT_FUNCTIONS_KEY to the system key named mcp_extension (not a function key or a host key); " +
			"if the app uses App Service authentication, set XMCPLINT_TOKEN"
	case status == http.StatusUnauthorized && x.options.Token != "":
		return "the token in XMCPLINT_TOKEN was refused; it may have expired, or be for another audience"
	case status == http.StatusUnauthorized:
		return "set XMCPLINT_TOKEN to a bearer token, or XMCPLINT_FUNCTIONS_KEY for a Functions app"
	case status == http.StatusForbidden && x.IsFunctionsApp():
		return "the app probably knows who you are but got no key, and its webhookAuthorizationLevel is System; " +
			"set XMCPLINT_FUNCTIONS_KEY too"
	case status == http.StatusForbidden:
		return "the caller lacks the permission, role or scope, or a firewall blocks this machine"
	case status == http.StatusNotFound && x.IsFunctionsApp():
		return "the MCP extension didn't load, or the route is not exactly " + azure.Route +
			"; run xmcplint check on the app"
	case status == http.StatusNotFound:
		return "the route is wrong; the gateway lists its tools at .../mcp/v1/tools, an MCP server at /mcp, " +
			"and a Functions app at " + azure.Route
	case status == http.StatusMethodNotAllowed && x.IsGateway():
		return "a URL that ends in /tools is read with GET, but an MCP endpoint accepts only POST; " +
			"use the endpoint's own URL, such as /mcp"
	case status == http.StatusMethodNotAllowed:
		return "this route does not accept POST, so it is not a Streamable HTTP endpoint; " +
			"it may be a legacy /sse route, or the gateway, whose list ends in /tools"
	}
	return ""
}

const consentAdvice = "the platform's on-behalf-of consent or scopes are probably not set up; " +
	"fix that in its app registration, not in your listener"

// isConsentFailure looks only for Microsoft Entra's codes for missing consent and a failed on-behalf-of exchange.
// A workflow can use a word such as "consent" for its own business.
func isConsentFailure(text string) bool {
	codes := regexp.MustCompile(`\bAADSTS(65001|65004|90094|50013|500131|70011)\b`)
	return codes.MatchString(text[:min(len(text), excerptBytes)])
}

// excerpt redacts before it shortens, so that no part of a credential is left.
func excerpt(secrets Secrets, text string) string {
	text = strings.TrimSpace(text)
	text = text[:min(len(text), excerptBytes)]
	if doc := parseJSON("", text); doc.Err == nil {
		text = secrets.redactDocument(doc, secrets.redactDistinctive).Root.JSON() // one line, and no needless escapes
	}
	return cmp.Or(wording.Shorten(secrets.Redact(strings.Join(strings.Fields(text), " ")), 300), "(no content)")
}
