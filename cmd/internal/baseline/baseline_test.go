package baseline

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/files/filestest"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/rules"
)

const (
	listener    = "openapi: 3.0.3\npaths: {/a: {get: {x-mcp-enabled: true, x-mcp-name: a, x-operation-handler: {name: H}, responses: {}}}}"
	stockConfig = "listeners: [stock.yaml]"
	deleted     = ""
)

// changesAfter returns the changes of each project, as "config: kind tool".
func changesAfter(t *testing.T, before, edits map[string]string, keepLimit int) string {
	root := filestest.Folder(t, before)
	filestest.Commit(t, root)
	for name, text := range edits {
		if text != deleted {
			filestest.Write(t, filepath.Join(root, name), text)
		} else if err := os.RemoveAll(filepath.Join(root, name)); err != nil {
			t.Fatal(err)
		}
	}
	base, err := Open(root, "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	defer base.Close()
	tree, options := base.WorkTree(git.Disk(), workspace.Options{
		Selection: workspace.Selection{Folder: root}, Work: workspace.Work{Keep: lint.KeepMapping, MapOnly: true},
	})
	options.KeepLimit = keepLimit
	settings, _ := config.Load(tree, root, "")
	comparison, err := base.Compare(workspace.Load(tree, settings, options))
	if err != nil {
		t.Fatal(err)
	}
	var changes []string
	for _, c := range comparison.Projects {
		for _, change := range c.Changes {
			changes = append(changes, fmt.Sprintf("%s: %s %s", files.Relative(root, c.Config.Folder()), change.Kind, change.Tool))
		}
	}
	return strings.Join(changes, ", ")
}

func TestWhichProjectMustHaveATool(t *testing.T) {
	type texts = map[string]string
	twoProjects := texts{"a/.xmcplint.yaml": stockConfig, "a/stock.yaml": listener, "b/.xmcplint.yaml": "handlers: [H]"}
	// Only the bundle of this source has a tool.
	source := strings.Replace(listener, "responses: {}", "responses: {}, parameters: [{name: q, in: query, "+
		"schema: {type: object, properties: {a: {type: string, required: true}}}}]", 1)
	bundleOf := func(text string) string {
		file := lint.File{Name: "stock.yaml", Content: []byte(text), Bundle: &lint.Bundling{Source: "stock.yaml"}}
		return rules.Check(lint.Project{Files: []lint.File{file}}).Listeners[0].Bundle.Text
	}
	optedOut := strings.Replace(listener, "enabled: true", "enabled: false", 1)
	withBundle := texts{".xmcplint.yaml": "clients: []", "stock.yaml": source, "upload.yaml": bundleOf(source)}
	for name, c := range map[string]struct {
		before, edits texts
		want          string
	}{
		"a listener moves to another project": {twoProjects,
			texts{"a/.xmcplint.yaml": "handlers: [H]", "a/stock.yaml": deleted, "b/stock.yaml": listener},
			"a: removed stock_a, b: added stock_a"},
		"its own config is gone": {twoProjects, texts{"a": deleted, "b/stock.yaml": listener}, ""},
		"its folder gets a config": {texts{".xmcplint.yaml": "listeners: [a/stock.yaml]", "a/stock.yaml": listener},
			texts{".xmcplint.yaml": "handlers: [H]", "a/.xmcplint.yaml": stockConfig}, ""},
		"a first config names its slug": {texts{"stock.yaml": listener},
			texts{".xmcplint.yaml": "listeners: [{file: stock.yaml, slug: depot}]"}, ""},
		"a stale copy is listed as another version": {
			texts{".xmcplint.yaml": stockConfig, "stock.yaml": listener, "stock.v2.yaml": strings.Replace(listener, "name: H", "name: G", 1)},
			texts{".xmcplint.yaml": "listeners: [stock.yaml, stock.v2.yaml]"}, ".: handler-changed stock_a"},
		"a new version of an unchanged listener": {texts{"stock.yaml": listener, "shop.yaml": listener},
			texts{"stock.v2.yaml": strings.Replace(listener, "name: H", "name: G", 1)}, ".: handler-changed stock_a"},
		"one of two documents for a new version lacks the tool": {texts{"stock.yaml": listener},
			texts{"stock.yaml": optedOut, "a/stock.v2.yaml": listener, "b/stock.v2.yaml": optedOut},
			".: opted-out stock_a, .: added stock_a"},
		"a project is deleted, and its twin gains a version": {
			texts{"a/.xmcplint.yaml": stockConfig, "a/stock.yaml": listener, "b/.xmcplint.yaml": stockConfig, "b/stock.yaml": listener},
			texts{"a": deleted, "b/.xmcplint.yaml": "listeners: [stock.yaml, stock.v2.yaml]", "b/stock.v2.yaml": listener},
			".: removed stock_a, b: name-shared stock_a"},
		"a bundle has a tool that its source lacks, and changes": {
			texts{".xmcplint.yaml": "listeners: [{file: stock.yaml, bundle: true}]", "stock.yaml": optedOut, "upload.yaml": bundleOf(listener)},
			texts{"upload.yaml": bundleOf(strings.Replace(listener, "name: H", "name: G", 1))}, ".: handler-changed stock_a"},
		"a source changes, but not its bundle": {withBundle,
			texts{"stock.yaml": strings.Replace(source, "name: H", "name: G", 1)}, ".: handler-changed stock_a"},
		"a bundle is deleted, but not its source": {withBundle, texts{"upload.yaml": deleted}, ""},
		"a listener that we can't read changes": {
			texts{".xmcplint.yaml": "listeners: [{file: stock.yaml, bundle: true}]", "stock.yaml": listener + "\ncomponents: {$ref: gone.yaml}"},
			texts{"stock.yaml": "openapi: 3.0.3\ncomponents: {$ref: gone.yaml}"}, ".: not-compared stock.yaml"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, keepLimit := range []int{0, 1} {
				if got := changesAfter(t, c.before, c.edits, keepLimit); got != c.want {
					t.Errorf("with a limit of %d: got %q, want %q", keepLimit, got, c.want)
				}
			}
		})
	}
}
