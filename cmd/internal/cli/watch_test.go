package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func watchedListener(method string) string {
	return "paths: {/a: {" + method + ": {x-mcp-enabled: true, x-operation-handler: {name: H}, responses: {}}}}"
}

// startWatch returns a function that waits for a text and the end of its run, and gives all that was printed meanwhile.
func startWatch(t *testing.T, folder string, copyOfStdout io.Writer, args ...string) (await func(string) string) {
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	reader, writer := io.Pipe()
	go func() {
		Run(ctx, folder, append([]string{"check", "--watch"}, args...), nil, io.MultiWriter(copyOfStdout, writer), writer)
		_ = writer.Close()
	}()
	// The buffer lets a run go ahead while the test is not reading.
	lines := make(chan string, 10_000)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(reader); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	t.Cleanup(func() {
		stop()
		for range lines {
			continue // until the command ends
		}
	})
	return func(want string) (printed string) {
		t.Helper()
		for line := range lines {
			printed += line + "\n"
			if strings.Contains(line, "watching for changes") && strings.Contains(printed, want) {
				return printed
			}
		}
		t.Fatalf("never saw %q in\n%s", want, printed)
		return ""
	}
}

func renameIn(t *testing.T, folder, from, to string) {
	t.Helper()
	if err := os.Rename(filepath.Join(folder, from), filepath.Join(folder, to)); err != nil {
		t.Fatal(err)
	}
}

func TestWatchFollowsSavesNewFilesAndTheConfig(t *testing.T) {
	folder := project(t, map[string]string{"depot.yaml": watchedListener("get")})
	await := startWatch(t, folder, io.Discard, "--format", "concise")
	await("depot v1: 1 published")

	for _, method := range []string{"head", "put"} { // twice, since a rename would end a watch on the file itself
		writeFile(t, filepath.Join(folder, "depot.yaml~"), watchedListener(method))
		renameIn(t, folder, "depot.yaml~", "depot.yaml")
		await(strings.ToUpper(method) + " /a")
	}
	writeFile(t, filepath.Join(folder, "new/deep/stock.yaml"), watchedListener("get"))
	await("stock v1: 1 published")
	writeFile(t, filepath.Join(folder, ".xmcplint.yaml"), "listner: []")
	await("unknown key")
	writeFile(t, filepath.Join(folder, ".xmcplint.yaml"), "listeners: [{file: depot.yaml, slug: shop}]")
	await("shop v1: 1 published")
}

func TestWatchFollowsAFolderThatIsSwapped(t *testing.T) {
	for _, listener := range []string{"depot.yaml", "deep/er/depot.yaml"} {
		folder := project(t, map[string]string{
			"live/" + listener: watchedListener("get"), "next/" + listener: watchedListener("put"),
		})
		await := startWatch(t, folder, io.Discard, "--format", "concise", "live/"+listener)
		await("GET /a")
		renameIn(t, folder, "live", "old")
		renameIn(t, folder, "next", "live")
		await("PUT /a")
		writeFile(t, filepath.Join(folder, "live", listener), watchedListener("head"))
		await("HEAD /a")
	}
}

func TestWatchIsNotTriggeredByItsOwnOutput(t *testing.T) {
	for _, format := range []string{"json", "sarif"} {
		folder := project(t, map[string]string{"depot.yaml": watchedListener("get")})
		redirected, err := os.Create(filepath.Join(folder, "out.json"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = redirected.Close() })
		await := startWatch(t, folder, redirected, "--format", format)
		await("GET /a")
		for _, method := range []string{"put", "head"} {
			time.Sleep(300 * time.Millisecond) // time for a run that should not start
			writeFile(t, filepath.Join(folder, "depot.yaml"), watchedListener(method))
			printed := await(strings.ToUpper(method) + " /a")
			if strings.Contains(printed, "GET /a") || strings.Contains(printed, "out.json") {
				t.Fatalf("%s: got\n%s", format, printed)
			}
		}
	}
}

func TestWatchSeesANewSourceFileOfAnApp(t *testing.T) {
	folder := project(t, map[string]string{
		"host.json": `{"version": "2.0", "extensions": {"mcp": {}}}`, "package.json": `{"main": "src/*.js"}`,
		"src/a.js": `const { app } = require("@azure/functions");`,
	})
	await := startWatch(t, folder, io.Discard, "--format", "json")
	await("findings")
	writeFile(t, filepath.Join(folder, "src/b.js"), `const { app } = require("@azure/functions");
app.mcpTool("hello", {toolName: "say_hello", description: "Greets the user.", handler: () => "Hello"});`)
	await("say_hello")
}
