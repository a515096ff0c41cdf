package nswag_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

const recordings = "../../testdata/nswag"

// recording is a line of the probe's output.
type recording struct {
	File       string
	OK         bool
	Error      string
	Crashed    string
	SchemaType string
	Operations []struct{ Method, Path, OperationID, Summary string }
}

// NSwag loads these, and our libraries can't read them. docs/evidence.md lists them.
var unreadable = []string{
	"json-nan-hex-undefined.json", "json-raw-newline-in-string.json", "json-single-quotes.json",
	"json-unquoted-keys.json", "yaml-escape-surrogate-pair.yaml",
}

func mustRead(t *testing.T, parts ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// A crash came only when the probe read the document's properties.
func (r recording) loads() bool { return r.OK || r.Crashed != "" }

func recordedCases(t *testing.T) []recording {
	var cases []recording
	for line := range bytes.Lines(mustRead(t, recordings, "results-14.7.1.jsonl")) {
		var result recording
		if err := json.Unmarshal(line, &result); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(result.File, ".raw.") { // we assume that the gateway gets decoded text
			cases = append(cases, result)
		}
	}
	return cases
}

func TestRecordedCases(t *testing.T) {
	docs := string(mustRead(t, "../../docs/evidence.md"))
	for _, want := range recordedCases(t) {
		t.Run(want.File, func(t *testing.T) {
			doc := document.Parse(want.File, mustRead(t, recordings, "cases", want.File))
			model := nswag.Load(doc)
			if slices.Contains(unreadable, want.File) {
				if doc.Err == nil || len(model.Faults) > 0 || !strings.Contains(docs, want.File) {
					t.Errorf("want a documented syntax message that claims nothing of NSwag, got %v and %v", doc.Err, model.Faults)
				}
				return
			}
			if loads := doc.Err == nil && len(model.Faults) == 0; loads != want.loads() {
				t.Fatalf("we predict loads=%v (%v); NSwag: %s", loads, model.Faults, want.Error)
			}
			if want.OK {
				compareModels(t, model, want)
			}
		})
	}
}

func compareModels(t *testing.T, model *nswag.Model, want recording) {
	if model.Swagger2() != (want.SchemaType == "Swagger2") {
		t.Errorf("NSwag read it as %s", want.SchemaType)
	}
	operations := model.Operations()
	if len(operations) != len(want.Operations) {
		t.Fatalf("got %d operations, want %v", len(operations), want.Operations)
	}
	for i, op := range operations {
		got := want.Operations[i]
		got.Method, got.Path = op.Method.Text, op.Path.Text
		got.OperationID, got.Summary = op.Field("operationId").Value.Scalar(), op.Field("summary").Value.Scalar()
		if got != want.Operations[i] {
			t.Errorf("got %q, want %q", got, want.Operations[i])
		}
	}
}
