package workspace

import (
	"maps"
	"path/filepath"
	"reflect"
	"testing"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files/filestest"
	"xmcplint/cmd/internal/git"
	"xmcplint/lint"
)

func TestWhatEachFileTurnsOutToBe(t *testing.T) {
	const operation = "{get: {x-mcp-enabled: true, responses: {}}}"
	const whole = "openapi: 3.0.3\npaths: {/a: " + operation + "}"
	root := filestest.Folder(t, map[string]string{
		".xmcplint.yaml": "listeners: [{file: api.yaml, slug: stock, bundle: true}]",
		"api.yaml":       "openapi: 3.0.3\npaths: {/a: {$ref: part.yaml}}", "part.yaml": operation,
		"backup/stock.yaml": whole, "stock.v2.yaml": whole, "vendor.yaml": "openapi: 3.0.3\npaths: {}", "data.json": "{}",
		"team/.xmcplint.yaml": "handlers: [H]", "team/shop.yaml": whole,
	})
	settings, err := config.Load(git.Disk(), root, "")
	w := Load(git.Disk(), settings, Options{Selection: Selection{Folder: root}})
	if err != nil || len(w.Problems) > 0 {
		t.Fatal(err, w.Problems)
	}
	got := map[string]lint.Deployment{}
	for i, l := range w.Listeners {
		got[l.Name] = w.Result.Listeners[i].Deployment
	}
	want := map[string]lint.Deployment{
		"api.yaml": lint.Deployed, "backup/stock.yaml": lint.NotDeployed,
		"stock.v2.yaml": lint.MaybeDeployed, "team/shop.yaml": lint.Presumed,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestReach(t *testing.T) {
	// The repository itself is in a hidden folder, which must not count.
	top := filestest.Folder(t, map[string]string{".work/repo/.gitignore": "out/\n*.local.json", ".work/repo/out/deep/a.yaml": "",
		".work/repo/api/a.local.json": "", ".work/repo/api/a.yaml": ""})
	root := filepath.Join(top, ".work/repo")
	filestest.Git(t, root, "init", "-q")
	// barrier is the path that the user must allow, or "" if the file is read.
	for _, c := range []struct{ path, allowed, barrier string }{
		{"api/a.yaml", "", ""},
		{"api/a.local.json", "", "api/a.local.json"},
		{"api/a.local.json", "api", ""},
		{"api/a.local.json", "api/a.local.json", ""},
		{"out/deep/a.yaml", "..", "out"},
		{"out/deep/a.yaml", "out", ""},
		{"api/.a.yaml", "api", "api/.a.yaml"},
		{".a/.b/c/d.yaml", ".a", ".a/.b"},
		{".a/.b/c/d.yaml", ".a/.b/c", ""},
		{"app/Local.Settings.json", "app", "app/Local.Settings.json"},
		{"app/mcp.json", "app/mcp.json", ""},
		{"../shared/a.yaml", "", "../shared"},
		{"../shared/a.yaml", "../shared", ""},
		{"../shared/.docker/config.json", "../shared", "../shared/.docker"},
	} {
		var allowed []string
		if c.allowed != "" {
			allowed = []string{filepath.Join(root, c.allowed)}
		}
		b := newReach(git.Disk(), root, Options{Access: Access{Allowed: allowed}}).barrierTo(filepath.Join(root, c.path), filepath.Join(root, "api.yaml"))
		if (b == nil) != (c.barrier == "") || b != nil && b.path != filepath.Join(root, c.barrier) {
			t.Errorf("%s with %q allowed: got %v, want %q", c.path, c.allowed, b, c.barrier)
		}
	}
}

// A config key that is read but not passed on would do nothing.
func TestAConfigCanSetEverySetting(t *testing.T) {
	root := filestest.Folder(t, map[string]string{
		".xmcplint.yaml": "handlers: [H]\nclients: [openai]\nrules: {fallback-name: off}\nignore: [{rule: typo, reason: A test.}]",
		"api.yaml":       "openapi: 3.0.3\npaths: {}",
	})
	settings, err := config.Load(git.Disk(), root, "")
	if err != nil {
		t.Fatal(err)
	}
	w := Load(git.Disk(), settings, Options{Selection: Selection{Folder: root, MayBeEmpty: true}})
	for field, value := range reflect.ValueOf(w.Projects[0].linted.Settings).Fields() {
		if field.Name != "Profile" && value.IsZero() { // a profile has a file of its own
			t.Errorf("Settings.%s is not set: add its key to this test's config, and set it in settingsOf", field.Name)
		}
	}
}
