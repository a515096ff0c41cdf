package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestLSPTakesTheProtocolsFlagsAndExplainsAnEarlyEnd(t *testing.T) {
	var input strings.Builder
	for _, body := range []string{`{"id":1,"method":"initialize","params":{}}`, `{"id":2,"method":"shutdown"}`, `{"method":"exit"}`} {
		fmt.Fprintf(&input, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	var output strings.Builder
	args := []string{"lsp", "--stdio", fmt.Sprintf("--clientProcessId=%d", os.Getpid())}
	code := Run(t.Context(), t.TempDir(), args, strings.NewReader(input.String()), &output, &output)
	outcome{code: code, stdout: output.String()}.expect(t, exitClean, `"id":2,"result":null`)
	run(t, t.TempDir(), "lsp").expect(t, exitFailed, "stopped without a shutdown request")
}
