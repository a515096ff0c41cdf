package cli

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"xmcplint/mapper"
	"xmcplint/mapper/calibrate"
)

func TestCalibrationQuestionsAreCurrent(t *testing.T) {
	page, _, _ := strings.Cut(readFile(t, repository, "docs/calibrate.md"), "| Question |")
	page += "| Question | About | Answers |\n|---|---|---|\n"
	for _, q := range calibrate.Questions() {
		var answers []string
		for _, answer := range q.Answers {
			answers = append(answers, fmt.Sprintf("`%s`: %s", answer.Name, answer.Meaning))
		}
		page += fmt.Sprintf("| `%s` | %s | %s |\n", q.Key, q.Topic, strings.Join(answers, "<br>"))
	}
	holdsOrUpdate(t, "docs/calibrate.md", page)
}

// oldGatewayReply is from a stand-in on NSwag 13.20, which rejects a YAML document with an emoji.
func oldGatewayReply(t *testing.T) string {
	t.Helper()
	return readFile(t, repository, "testdata/nswag/gateway/replies/nswag-13.20.0-seed-1.json")
}

const listenerWithEmoji = `openapi: 3.0.3
info: {title: Depot 📦, version: "1"}
paths:
  /crates:
    get:
      x-mcp-enabled: true
      x-mcp-name: list_crates
      x-mcp-description: Lists the crates in the depot.
      x-operation-handler: {name: DepotHandler}
      responses: {"200": {description: OK}}
`

func TestCalibrationFromStartToEnd(t *testing.T) {
	folder := project(t, map[string]string{
		".xmcplint.yaml": "listeners: [{file: depot.yaml, slug: depot, version: '1'}]",
		"depot.yaml":     listenerWithEmoji,
		"reply.json":     oldGatewayReply(t),
	})
	run(t, folder, "check").expect(t, exitClean, "1 uncertain")
	run(t, folder, "calibrate", "init", "probes", "--handler", "Handler").
		expect(t, exitClean, "slug probemain, version 1: probes/probemain.yaml", "xmcplint calibrate learn")

	// The probes' folder is deleted next, so the answers must not end up in it.
	probes := filepath.Join(folder, "probes")
	run(t, probes, "calibrate", "learn", "../reply.json").
		expect(t, exitClean, "NSwag: it is older than 14.2", "Wrote ../.xmcplint.gateway.yaml", "!OPEN")
	run(t, probes, "verify", "../reply.json").expect(t, exitClean)
	if err := os.RemoveAll(probes); err != nil {
		t.Fatal(err)
	}
	run(t, folder, "check").expect(t, exitFailed, "nswag-version", "observed on your gateway", "1 dropped")
	run(t, folder, "tools").expect(t, exitClean, "depot.yaml:2")
}

func TestCalibrateInitKeepsExistingFiles(t *testing.T) {
	folder := project(t, map[string]string{"api/orders.yaml": "", "file": ""})
	run(t, folder, "calibrate", "init", "api", "--handler", "H").expect(t, exitCannotRun, "api is not empty")
	run(t, folder, "calibrate", "init", "file", "--handler", "H").expect(t, exitCannotRun, "file")
	run(t, folder, "calibrate", "init", "probes").expect(t, exitCannotRun, "--handler is required")
}

func TestLearnSaysWhatIsMissing(t *testing.T) {
	var reply struct{ Tools []map[string]any }
	if err := json.Unmarshal([]byte(oldGatewayReply(t)), &reply); err != nil {
		t.Fatal(err)
	}
	reply.Tools = slices.DeleteFunc(reply.Tools, func(tool map[string]any) bool {
		return strings.HasPrefix(tool["name"].(string), "probeextra")
	})
	partial, _ := json.Marshal(reply)
	const broken = "formatVersion: 1\n<<<<<<< HEAD\nanswers:\n"
	folder := project(t, map[string]string{calibrate.FileName: broken, "empty.json": `{"tools": []}`, "partial.json": string(partial)})

	run(t, folder, "calibrate", "learn", "empty.json").
		expect(t, exitCannotRun, "nothing was learned", "the listener probemain is not in the tool list")
	if got := readFile(t, folder, calibrate.FileName); got != broken {
		t.Errorf("the file was changed to\n%s", got)
	}
	run(t, folder, "calibrate", "learn", "partial.json").expect(t, exitCannotRun, "need their earlier answers")
	if err := os.Remove(filepath.Join(folder, calibrate.FileName)); err != nil {
		t.Fatal(err)
	}
	run(t, folder, "calibrate", "learn", "partial.json").
		expect(t, exitFailed, "A body on GET: OPEN, because it needs the listener probeextra", "the listener probeextra is not in")
	if got := readFile(t, folder, calibrate.FileName); !strings.Contains(got, "  nswag: before-14.2\n") || strings.Contains(got, "body-on-get:") {
		t.Errorf("got\n%s", got)
	}
}

func TestLearnWaitsForTheReloadAndCallsNothing(t *testing.T) {
	var requests atomic.Int32
	reply := oldGatewayReply(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("got %s %s", r.Method, r.URL)
		}
		w.Header().Set("Content-Type", "application/json")
		if requests.Add(1) == 1 {
			fmt.Fprint(w, `{"tools": []}`)
			return
		}
		fmt.Fprint(w, reply)
	}))
	defer server.Close()
	run(t, project(t, nil), "calibrate", "learn", server.URL+"/mcp/v1/tools", "--wait").expect(t, exitClean, "Wrote .xmcplint.gateway.yaml")
	if requests.Load() != 2 {
		t.Errorf("got %d requests", requests.Load())
	}
}

func TestAPartialCalibrationKeepsTheOtherAnswers(t *testing.T) {
	reply := oldGatewayReply(t)
	folder := project(t, map[string]string{
		"whole.json": reply,
		"main.json":  strings.ReplaceAll(reply, "[xmcplint probe probeextra-", "["),
		"extra.json": strings.ReplaceAll(reply, "[xmcplint probe probemain-", "["),
		"slug.json":  strings.ReplaceAll(reply, `"probeextra_`, `"otherslugs_`),
	})
	run(t, folder, "calibrate", "learn", "whole.json").expect(t, exitClean)
	answers := func() string {
		var lines []string
		for line := range strings.Lines(readFile(t, folder, calibrate.FileName)) {
			text, _, _ := strings.Cut(line, "#")
			lines = append(lines, strings.Fields(text)...)
		}
		return strings.Join(lines, " ")
	}
	want := answers()
	for name, message := range map[string]string{
		"main.json":  "the listener probeextra is not in the tool list",
		"extra.json": "the listener probemain is not in the tool list",
		"slug.json":  `the listener probeextra is served under the slug "otherslugs"`,
	} {
		run(t, folder, "calibrate", "learn", name).
			expect(t, exitFailed, message, "kept from the earlier calibration", "!no known answer")
		if got := answers(); got != want {
			t.Errorf("%s: got %s\nwant %s", name, got, want)
		}
	}
}

func TestProbesAreNeitherReportedNorFixed(t *testing.T) {
	folder := project(t, map[string]string{"reply.json": oldGatewayReply(t)})
	run(t, folder, "calibrate", "init", "probes", "--handler", "H").expect(t, exitClean)
	both := func() string {
		return readFile(t, folder, "probes/probemain.yaml") + readFile(t, folder, "probes/probeextra.yaml")
	}
	written := both()
	for range 2 { // without a profile, then with one
		run(t, folder, "check", "--fix", "--unsafe-fixes").expect(t, exitClean, "!error[", "!warning[")
		run(t, folder, "calibrate", "learn", "reply.json").expect(t, exitClean)
	}
	if both() != written {
		t.Error("the probes were changed")
	}

	// An operation of the user's own must still be checked.
	mixed := strings.Replace(readFile(t, folder, "probes/probemain.yaml"), "paths:\n",
		"paths:\n  /own: {get: {x-mcp-enabled: true}}\n", 1)
	folder = project(t, map[string]string{"mixed.yaml": mixed})
	run(t, folder, "check", "--fix", "--unsafe-fixes").expect(t, exitFailed, "GET /own is dropped")
	if readFile(t, folder, "mixed.yaml") != mixed {
		t.Error("the probes beside another operation were changed")
	}
}

func TestLearnRefusesChangedProbes(t *testing.T) {
	written := string(calibrate.Listeners(mapper.Handler{Name: "H", WorkflowSpaceID: "3a11"})[0].Content)
	learn := func(old, replacement string, code int, messages ...string) {
		t.Helper()
		probes := strings.ReplaceAll(written, old, replacement)
		folder := project(t, map[string]string{"reply.json": oldGatewayReply(t), "probes/probemain.yaml": probes})
		run(t, folder, "calibrate", "learn", "reply.json").expect(t, code, messages...)
	}
	learn("\n", "  # a comment\r\n", exitClean)
	learn("True", "true", exitCannotRun, "the probes in probes/probemain.yaml were changed")
	learn("; charset=utf-8", "", exitCannotRun, "were changed")
}

func TestAnObservedDropGivesOneReason(t *testing.T) {
	folder := project(t, map[string]string{
		calibrate.FileName: "formatVersion: 1\nanswers: {untyped-value: dropped}\n",
		"depot.yaml": strings.Replace(listenerWithEmoji, " 📦", "", 1) +
			"      parameters: [{name: f, in: query, content: {application/json: {}}}]\n",
	})
	run(t, folder, "check").expect(t, exitFailed, "has content instead of a schema, which the gateway doesn't accept")
}
