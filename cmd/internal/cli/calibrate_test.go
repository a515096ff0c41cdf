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
