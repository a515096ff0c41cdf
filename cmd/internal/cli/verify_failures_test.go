package cli

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
)

func TestVerifyNamesTheLikelyCause(t *testing.T) {
	skipIfShort(t) // it waits for a timeout
	elsewhere := serve(t, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("followed a redirect to %s", r.URL) })
	stalls := func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}
	for want, handler := range map[string]http.HandlerFunc{
		"set XMCPLINT_TOKEN":   answer(http.StatusUnauthorized, ""),
		`Bearer scope="mcp"`:   answer(http.StatusUnauthorized, "", "WWW-Authenticate", `Bearer scope="mcp"`),
		"!platform":            answer(http.StatusBadRequest, "The customer gave no consent."),
		"lacks the permission": answer(http.StatusForbidden, ""),
		"the route is wrong":   answer(http.StatusNotFound, ""),
		"405":                  answer(http.StatusMethodNotAllowed, ""),
		"consent or scopes":    answer(http.StatusInternalServerError, `{"error": "AADSTS65001: no grant"}`),
		"probably a login":     answer(http.StatusOK, "<html>", "Content-Type", "text/html"),
		"to a login page":      answer(http.StatusFound, "", "Location", elsewhere+"/oauth2/authorize"),
		"to another origin":    answer(http.StatusTemporaryRedirect, "", "Location", elsewhere+listRoute),
		"in a loop":            answer(http.StatusTemporaryRedirect, "", "Location", "/again"),
		"too large":            answer(http.StatusOK, strings.Repeat(" ", 33<<20), "Content-Type", "application/json"),
	} {
		for _, route := range []string{listRoute, "/mcp"} {
			run(t, exampleProject, "verify", serve(t, handler)+route).expect(t, exitCannotRun, want)
		}
	}
	for _, route := range []string{listRoute, "/mcp"} {
		run(t, exampleProject, "verify", serve(t, stalls)+route, "--timeout=100ms").expect(t, exitCannotRun, "timed out")
	}
	for status, want := range map[int]string{http.StatusUnauthorized: "mcp_extension", http.StatusForbidden: "got no key", http.StatusNotFound: "didn't load"} {
		run(t, t.TempDir(), "verify", serve(t, answer(status, ""))+"/runtime/webhooks/mcp").expect(t, exitCannotRun, want)
	}
	closed := httptest.NewServer(nil)
	closed.Close()
	run(t, exampleProject, "verify", closed.URL+listRoute).expect(t, exitCannotRun, "can't reach")
}

func TestVerifyOverTLS(t *testing.T) {
	server := httptest.NewUnstartedServer(answer(http.StatusMovedPermanently, "", "Location", "http://127.0.0.1:1"+listRoute))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	run(t, exampleProject, "verify", server.URL+listRoute).expect(t, exitCannotRun, "private CA")

	original := http.DefaultTransport
	defer func() { http.DefaultTransport = original }()
	http.DefaultTransport = server.Client().Transport
	run(t, exampleProject, "verify", server.URL+listRoute).expect(t, exitCannotRun, "X-Forwarded-Proto")
}

func TestCredentialsAreSentAndNeverPrinted(t *testing.T) {
	const token, key, code = "token-0123456789", "key+0123456789==", "code0123456789"
	t.Setenv("XMCPLINT_TOKEN", token+"\n")
	t.Setenv("XMCPLINT_FUNCTIONS_KEY", key)
	for status, exit := range map[int]int{http.StatusOK: exitFailed, http.StatusUnauthorized: exitCannotRun} {
		url := serve(t, func(w http.ResponseWriter, r *http.Request) {
			echo := r.Header.Get("Authorization") + " " + r.Header.Get("x-functions-key") + " " + r.URL.Query().Get("code")
			if echo != "Bearer "+token+" "+key+" "+code {
				t.Errorf("got %s", echo)
			}
			// .NET escapes the plus sign.
			answer(status, strings.Replace(`[`+statusTool+`]`, "Says", strings.Repeat(strings.ReplaceAll(echo, "+", `\u002B`), 9), 1))(w, r)
		})
		for _, format := range []string{"text", "json", "markdown"} {
			out := run(t, exampleProject, "verify", url+listRoute+"?code="+code, "--format", format)
			// The port may be one such as 40123.
			withoutHost := strings.NewReplacer(strings.TrimPrefix(url, "http://"), "HOST").Replace
			outcome{out.code, withoutHost(out.stdout), withoutHost(out.stderr)}.expect(t, exit, "redacted", "!0123")
		}
	}
}

func TestNoPartOfACredentialIsPrinted(t *testing.T) {
	token := "SEK" + strings.Repeat("0123456789", 6)
	t.Setenv("XMCPLINT_TOKEN", token)
	echo := `{"error": "Bearer ` + token + `"}`
	url := serve(t, answer(http.StatusOK, echo, "Content-Type", "application/json"))
	saved := filepath.Join(project(t, map[string]string{"reply": `{"error": "` + strings.Repeat(".", 170) + token + `"}`}), "reply")
	for _, args := range [][]string{{url + "/mcp"}, {url + listRoute}, {saved}, {url + listRoute, "--expect", url + "?code=SEK2"}} {
		run(t, exampleProject, append([]string{"verify"}, args...)...).expect(t, exitCannotRun, "!SEK")
	}
}

func TestCredentialsNeverGoOverPlainHTTP(t *testing.T) {
	original := http.DefaultTransport
	defer func() { http.DefaultTransport = original }()
	http.DefaultTransport = nil // any request panics before it leaves
	run(t, exampleProject, "verify", "http://gateway.invalid/mcp?code=s3cret").expect(t, exitCannotRun, "never sent over plain HTTP", "!s3cret")
	run(t, exampleProject, "verify", "http://[bad/mcp?code=s3cret").expect(t, exitCannotRun, "!s3cret")
	t.Setenv("XMCPLINT_TOKEN", "s3cret")
	run(t, exampleProject, "verify", "http://localhost.invalid"+listRoute).expect(t, exitCannotRun, "never sent over plain HTTP")
}
