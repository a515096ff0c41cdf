package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xmcplint/cmd/internal/files/filestest"
)

const repository = "../../.."

type outcome struct {
	code           int
	stdout, stderr string
}

func run(t *testing.T, folder string, args ...string) outcome {
	t.Helper()
	folder, err := filepath.Abs(folder)
	if err != nil {
		t.Fatal(err)
	}
	var stdout, stderr strings.Builder
	code := Run(t.Context(), folder, args, strings.NewReader(""), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

// expect wants an exit code, and each text somewhere in the output; a text after "!" must not be.
func (o outcome) expect(t *testing.T, code int, texts ...string) {
	t.Helper()
	if o.code != code {
		t.Errorf("got exit %d, want %d\n%.2000s%s", o.code, code, o.stdout, o.stderr)
	}
	for _, text := range texts {
		if text, absent := strings.CutPrefix(text, "!"); strings.Contains(o.stdout+o.stderr, text) == absent {
			t.Errorf("%q: want present=%v in\n%.2000s%s", text, !absent, o.stdout, o.stderr)
		}
	}
}

type checkJSON struct {
	Operations []struct{ Tool, Verdict string }
	Findings   []struct {
		Rule, Severity, Fix, File, Message string
		Line, Column                       int
		Related                            []struct{ Line int }
	}
}

func checkAsJSON(t *testing.T, folder string, args ...string) checkJSON {
	t.Helper()
	var result checkJSON
	o := run(t, folder, append([]string{"check", "--format", "json"}, args...)...)
	if err := json.Unmarshal([]byte(o.stdout), &result); err != nil || o.code == exitCannotRun {
		t.Fatalf("%v\n%s", err, o.stderr)
	}
	return result
}

func readFile(t *testing.T, parts ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

var project, writeFile = filestest.Folder, filestest.Write

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is slow")
	}
}
