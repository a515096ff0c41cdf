package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
)

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func call(id int, method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": %q, "params": %s}`, id, method, params))
}

func notification(method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc": "2.0", "method": %q, "params": %s}`, method, params))
}

func didOpen(uri, text string) string {
	return notification("textDocument/didOpen", string(encode(syncParams{TextDocument: textDocument{URI: uri, Text: text}})))
}

func about(uri, more string) string {
	return fmt.Sprintf(`{"textDocument": {"uri": %q}, %s}`, uri, more)
}

var (
	begin = call(1, "initialize", "{}")
	end   = call(9, "shutdown", "null") + notification("exit", "null")
)

// session sends all the input at once, and returns what the server sent.
func session(t *testing.T, disk files.Tree, input string) (sent []message, err error) {
	t.Helper()
	var output strings.Builder
	err = newServer(disk, &output, Options{}).serve(t.Context(), strings.NewReader(input))
	for frames := bufio.NewReader(strings.NewReader(output.String())); ; {
		var m message
		if (jsonrpc2.VSCodeObjectCodec{}).ReadObject(frames, &m) != nil {
			return sent, err
		}
		sent = append(sent, m)
	}
}

// outline gives the method of each notification, and the id and any error code of each response.
func outline(messages []message) string {
	var words []string
	for _, m := range messages {
		word := filepath.Base(m.Method)
		if m.Method == "" {
			word = string(m.ID)
		}
		if m.Error != nil {
			word += fmt.Sprint(m.Error.Code)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestLifecycleAndBadFrames(t *testing.T) {
	uri := uriOf(filepath.Join(t.TempDir(), "a.yaml"))
	const hoverBody = `{"id": 2, "method": "textDocument/hover", "params": {}}`
	hover := frame(hoverBody)
	for name, c := range map[string]struct {
		input, want string
		fails       bool
	}{
		"before initialize": {hover + didOpen(uri, "") + begin + end, "2-32002 1 9", false},
		"initialize twice":  {begin + call(2, "initialize", "{}") + end, "1 2-32600 9", false},
		"initialize again after an error": {
			call(0, "initialize", "[]") + begin + end, "0-32602 1 9", false},
		"after shutdown":      {begin + call(8, "shutdown", "null") + didOpen(uri, "") + end, "1 8 9-32600", false},
		"exit alone":          {notification("exit", "null") + begin, "", true},
		"the input ends":      {begin + hover[:30], "1", true},
		"unknown methods":     {begin + call(-2, "$/a", "{}") + notification("$/a", "1") + end, "1 -2-32601 9", false},
		"an editor's answer":  {begin + frame(`{"id": "watch", "result": null}`) + end, "1 9", false},
		"a padded body":       {begin + frame(hoverBody+strings.Repeat(" ", 5000)) + end, "1 2 9", false},
		"lines between":       {begin + "\r\n\r\n" + hover + "\n" + end, "1 2 9", false},
		"a loose header":      {begin + strings.NewReplacer("Content-Length: ", "A: b\ncontent-length:", "\r", "").Replace(hover) + end, "1 2 9", false},
		"broken JSON":         {begin + frame(`{"id": 2,`) + frame("") + hover + end, "1 null-32700 null-32700 2 9", false},
		"not a message":       {begin + frame(`[]`) + frame(`{"id": 3, "method": 1}`) + end, "1 null-32600 3-32600 9", false},
		"a bad length":        {begin + "Content-Length: x\r\n\r\n{\n}" + hover + end, "1 null-32700 2 9", false},
		"a length over limit": {begin + "Content-Length: 99999999999\r\n\r\n{}" + hover + end, "1 null-32700 2 9", false},
		"a short length":      {begin + "Content-Length: 5\r\n\r\n" + hoverBody + hover + end, "1 null-32700 2 9", false},
		"no header":           {begin + hoverBody + "\n" + hover + end, "1 null-32700 2 9", false},
	} {
		sent, err := session(t, git.Disk(), c.input)
		if got := outline(sent); got != c.want || (err != nil) != c.fails {
			t.Errorf("%s: got %q and the error %v, want %q", name, got, err, c.want)
		}
	}
}

func TestPositionsOutsideTheText(t *testing.T) {
	uri := uriOf(filepath.Join(t.TempDir(), "a.yaml"))
	for _, number := range []string{"2147483647", "9223372036854775807", "1.7976931348623157e+308", "-1"} {
		at := fmt.Sprintf(`{"line": %s, "character": %[1]s}`, number)
		span := fmt.Sprintf(`"range": {"start": %s, "end": %[1]s}`, at)
		sent, err := session(t, git.Disk(), begin+didOpen(uri, named("a"))+
			notification("textDocument/didChange", about(uri, `"contentChanges": [{"text": "\n", `+span+`}]`))+
			call(2, "textDocument/hover", about(uri, `"position": `+at))+
			call(3, "textDocument/completion", about(uri, `"position": `+at))+
			call(4, "textDocument/codeAction", about(uri, span))+end)
		responses := slices.DeleteFunc(sent, func(m message) bool { return m.Method == "textDocument/publishDiagnostics" })
		if got := outline(responses); got != "1 2 3 4 9" || err != nil {
			t.Errorf("%s: got %q and the error %v", number, got, err)
		}
	}
}

// applyAsEditor follows the protocol's own definition of lines and characters.
func applyAsEditor(content string, edits []textEdit) string {
	lines := regexp.MustCompile(`[^\r\n]*(\r\n|\r|\n)?`).FindAllString(content, -1)
	offset := func(at position) int {
		before := len(strings.Join(lines[:min(int(at.Line), len(lines))], ""))
		return before + len(string(utf16.Decode(utf16.Encode([]rune(content[before:]))[:at.Character])))
	}
	edited := content
	for _, e := range slices.Backward(edits) {
		edited = edited[:offset(e.Range.Start)] + e.NewText + edited[offset(e.Range.End):]
	}
	return edited
}

func TestFixAllChangesNothingElse(t *testing.T) {
	uri := uriOf(filepath.Join(t.TempDir(), "a.yaml"))
	const fixed = "      x-mcp-name: a\n"
	fixable := strings.Replace(named("a"), fixed, "      operationId: a\n", 1) + "# é😀 end"
	for name, content := range map[string]string{
		"a lone CR":         "# one\r# two\r" + fixable,
		"CRLF":              strings.ReplaceAll(fixable, "\n", "\r\n"),
		"a byte-order mark": byteOrderMark + fixable,
	} {
		sent, _ := session(t, git.Disk(), begin+didOpen(uri, content)+
			call(2, "textDocument/codeAction", about(uri, `"context": {"only": ["source"]}`))+end)
		var actions []codeAction
		_ = json.Unmarshal(sent[slices.IndexFunc(sent, func(m message) bool { return string(m.ID) == "2" })].Result, &actions)
		if len(actions) != 1 {
			t.Fatalf("%s: got %+v", name, actions)
		}
		got := applyAsEditor(content, actions[0].Edit.Changes[uri])
		added := regexp.MustCompile(`      x-mcp-name: a\r?\n`)
		if !added.MatchString(got) || added.ReplaceAllString(got, "") != content {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestEditsFollowTheProtocolsLines(t *testing.T) {
	const content = byteOrderMark + "a😀b\rc\r\né\n\rd"
	ends := []position{{0, 0}, {0, 1}, {0, 2}, {0, 4}, {0, 5}, {1, 0}, {1, 1}, {2, 1}, {3, 0}, {4, 0}, {4, 1}}
	for i, start := range ends {
		for _, end := range ends[i:] {
			edit := textEdit{textRange{start, end}, "X"}
			got := newText(content).replace(edit.Range, edit.NewText)
			if want := applyAsEditor(content, []textEdit{edit}); got.prefix+got.content != want {
				t.Errorf("%v: got %q, want %q", edit.Range, got.prefix+got.content, want)
			}
		}
		if text := newText(content); i > 0 && text.positionOf(text.offsetOf(start)) != start {
			t.Errorf("%v comes back as %v", start, text.positionOf(text.offsetOf(start)))
		}
	}
}

func TestAnUnreadableChangeEndsWorkOnItsFile(t *testing.T) {
	uri := uriOf(filepath.Join(t.TempDir(), "a.yaml"))
	sent, _ := session(t, git.Disk(), begin+didOpen(uri, named("a"))+
		notification("textDocument/didChange", about(uri, `"contentChanges": [{"text": 1}]`))+
		call(2, "textDocument/hover", about(uri, `"position": {"line": 3, "character": 5}`))+end)
	if !strings.HasSuffix(outline(sent), "showMessage 2 9") || string(sent[len(sent)-2].Result) != "null" {
		t.Errorf("got %s", encode(sent))
	}
}

// panickingDisk has a bug in one folder.
type panickingDisk struct{ files.Tree }

func (d panickingDisk) Read(path string) ([]byte, error) {
	if filepath.Base(filepath.Dir(path)) == "buggy" {
		panic("a bug")
	}
	return d.Tree.Read(path)
}

func TestAPanicFailsOnlyItsOwnTask(t *testing.T) {
	buggy, good := uriOf(filepath.Join(t.TempDir(), "buggy/a.yaml")), uriOf(filepath.Join(t.TempDir(), "a.yaml"))
	const at = `"position": {"line": 3, "character": 5}`
	sent, err := session(t, panickingDisk{git.Disk()}, begin+
		didOpen(buggy, named("a"))+call(2, "textDocument/hover", about(buggy, at))+call(3, "shutdown", "null"))
	if got := string(encode(sent)); err != nil || !strings.Contains(outline(sent), "2-32603") ||
		!strings.Contains(got, `"source":"xmcplint","message":"internal error in checking`) {
		t.Errorf("got %s and the error %v", got, err)
	}
	sent, _ = session(t, panickingDisk{git.Disk()}, begin+
		didOpen(buggy, named("a"))+call(2, "textDocument/hover", about(buggy, at))+
		notification("textDocument/didClose", about(buggy, at))+
		didOpen(good, named("a"))+call(3, "textDocument/hover", about(good, at))+end)
	if got := string(encode(sent)); !strings.Contains(got, "**published**") {
		t.Errorf("got %s", got)
	}
}

func TestTheServerEndsWithTheEditorsProcess(t *testing.T) {
	// Any process that waits for its input will do.
	if os.Getenv("XMCPLINT_TEST_EDITOR") != "" {
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	editor := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	editor.Env = append(os.Environ(), "XMCPLINT_TEST_EDITOR=1")
	editorsInput, _ := editor.StdinPipe()
	if err := editor.Start(); err != nil {
		t.Fatal(err)
	}
	in, toServer := io.Pipe()
	defer toServer.Close()
	go func() {
		_, _ = io.WriteString(toServer, begin) // returns once the server has read it
		_ = editorsInput.Close()
		_ = editor.Wait()
	}()
	err := Serve(t.Context(), in, io.Discard, Options{EditorProcess: editor.Process.Pid})
	if err == nil || !strings.Contains(err.Error(), "process has ended") {
		t.Errorf("got %v", err)
	}
}
