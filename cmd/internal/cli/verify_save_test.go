package cli

import (
	"encoding/base64"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xmcplint/cmd/internal/dev/hard"
)

func TestSaveReplacesOnlyAnEarlierSnapshot(t *testing.T) {
	folder := project(t, map[string]string{
		"old.json": "[" + statusTool + "]", "reply.json": soundList, "package.json": `{"tools": []}`,
	})
	run(t, folder, "verify", "old.json", "--expect", "old.json", "--save", "t.json").expect(t, exitClean)
	if err := os.Link(filepath.Join(folder, "t.json"), filepath.Join(folder, "link.json")); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ reply, expect, save, want string }{
		{"reply.json", "t.json", "t.json", "one of the inputs"},
		{"reply.json", "t.json", "link.json", "one of the inputs"},
		{"t.json", "old.json", "t.json", "one of the inputs"},
		{"reply.json", "t.json", "reply.json", "one of the inputs"},
		{"reply.json", "t.json", "old.json", "not a snapshot"},
		{"reply.json", "t.json", "package.json", "not a snapshot"},
	} {
		before := readFile(t, folder, c.save)
		run(t, folder, "verify", c.reply, "--expect", c.expect, "--save", c.save).expect(t, exitCannotRun, c.want)
		if readFile(t, folder, c.save) != before {
			t.Errorf("%+v: the file has changed", c)
		}
	}
	earlier := readFile(t, folder, "link.json")
	run(t, folder, "verify", "reply.json", "--expect", "reply.json", "--save", "t.json", "--fail-on=never").expect(t, exitClean)
	run(t, folder, "verify", "reply.json", "--expect", "t.json", "--fail-on=never").expect(t, exitClean, "no drift from the 4 expected")
	if readFile(t, folder, "link.json") != earlier {
		t.Error("the snapshot was written in place, so a failure would have left half of it")
	}
}

func TestAnEchoedKeyIsNeitherPrintedNorSaved(t *testing.T) {
	const key = "q7Zk2+Vb9xLm4Tc/R8wYh3Nd6+Pf1sJg5Ke0uXa2WoB7iMvC4yQt9A=="
	t.Setenv("XMCPLINT_FUNCTIONS_KEY", key)
	for _, echo := range []string{
		strings.ReplaceAll(key, "+", `\\u002B`), strings.ReplaceAll(key, "+", "%2b"), strings.ReplaceAll(key, "+", "&#x2B;"),
		base64.StdEncoding.EncodeToString([]byte(key)),
	} {
		tool := `{"name": "orders_` + echo + `", "description": "` + echo + `", "inputSchema": "{\"default\": \"` + echo + `\"}"}`
		list := `{"tools": [` + tool + "," + strings.Replace(statusTool, "Says", echo, 1) + `]}`
		for _, target := range []string{
			serve(t, answer(http.StatusOK, list)) + listRoute,
			serve(t, plainMCP(t, func(string, *string) string { return `"result": ` + list })) + "/mcp",
			serve(t, answer(http.StatusForbidden, list+strings.Repeat(" ", 20_000)+".", "WWW-Authenticate", echo)) + listRoute,
			filepath.Join(project(t, map[string]string{"reply": list}), "reply"),
		} {
			saved := filepath.Join(project(t, map[string]string{"t.json": ""}), "t.json")
			out := run(t, exampleProject, "verify", target, "--save", saved)
			out.stdout += readFile(t, saved)
			out.expect(t, max(out.code, exitFailed), "[redacted]", "!q7Zk2", "!Vb9x", "!Pf1s", "!"+echo[30:40])
		}
	}
}

func TestACredentialDoesNotChangeAComparison(t *testing.T) {
	const description = "Reads an order; see https://docs.example.com/d/1Bx9iMVs0XRA5nF2dKvB7BZjgm4UqptlbS74OgvE2upms/edit"
	folder := project(t, map[string]string{
		"depot.yaml": "paths: {/a: {get: {x-mcp-enabled: true, x-mcp-description: '" + description +
			"', x-operation-handler: {name: H}, responses: {}}}}",
		"reply": `[{"name": "depot_get_a", "description": "` + description + `", "inputSchema": {}}]`,
	})
	for _, token := range []string{"order", "depot", "q7Zk2Vb9xLm4TcR8wYh3Nd6"} {
		t.Setenv("XMCPLINT_TOKEN", token)
		run(t, folder, "verify", "reply").expect(t, exitClean, "no drift")
	}
	run(t, folder, "verify", "reply", "--save", "t.json").expect(t, exitClean)
	if saved := readFile(t, folder, "t.json"); !strings.Contains(saved, description) {
		t.Errorf("got %s", saved)
	}
}

// make bench-hard has the timings, and the replies at their full size.
func TestHardRepliesGetTheRightAnswer(t *testing.T) {
	for _, reply := range hard.Replies(1 << 20) {
		t.Run(reply.Name, func(t *testing.T) {
			t.Parallel()
			folder := project(t, map[string]string{"reply": reply.Text, "none.json": "[]"})
			run(t, folder, "verify", "reply", "--expect", "none.json", "--save", "t.json").expect(t, exitFailed, reply.Want)
			if size := len(readFile(t, folder, "t.json")); size > 20*len(reply.Text) {
				t.Errorf("the snapshot has %d bytes for a reply of %d", size, len(reply.Text))
			}
			run(t, folder, "verify", "reply", "--expect", "t.json", "--fail-on=never").expect(t, exitClean, "no drift")
			if strings.HasPrefix(reply.Text, "{") {
				for _, url := range []string{
					serve(t, answer(http.StatusOK, reply.Text)) + listRoute,
					serve(t, plainMCP(t, func(string, *string) string { return `"result": ` + reply.Text })) + "/mcp",
				} {
					run(t, folder, "verify", url, "--expect", "t.json", "--fail-on=never").expect(t, exitClean, "no drift")
				}
			}
		})
	}
}

func TestAListThatHoldsAShortCredentialIsNotSaved(t *testing.T) {
	for token, echo := range map[string]string{
		"swordfish": "Bearer%20SWORDFISH", "hunter": base64.StdEncoding.EncodeToString([]byte("hunter")), "abc": "for abc.",
	} {
		t.Setenv("XMCPLINT_TOKEN", token)
		folder := project(t, map[string]string{
			"echo.json": "[" + strings.Replace(statusTool, "Says", echo, 1) + "]", "clean.json": "[" + statusTool + "]",
		})
		run(t, folder, "verify", "echo.json", "--save", "t.json").expect(t, exitCannotRun, "t.json was not saved")
		if _, err := os.Stat(filepath.Join(folder, "t.json")); err == nil {
			t.Errorf("%s: the list was saved", token)
		}
		run(t, folder, "verify", "clean.json", "--save", "t.json", "--fail-on=never").expect(t, exitClean)
	}
}
