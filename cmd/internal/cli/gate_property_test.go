package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"xmcplint/cmd/internal/files/filestest"
)

// GATE_SEEDS raises the number of repositories.
func TestTheGateFailsExactlyIfAToolIsRemoved(t *testing.T) {
	count, _ := strconv.Atoi(os.Getenv("GATE_SEEDS"))
	for seed := range max(count, 60) {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			r := newRandomRepository(t, uint64(seed))
			r.write()
			filestest.Commit(t, r.folder)
			snapshot := filepath.Join(t.TempDir(), "tools.json")
			writeFile(t, snapshot, run(t, r.folder, "tools", "--format", "json").stdout)

			for range r.IntN(4) {
				r.changeHarmlessly()
			}
			want := 0
			if r.chance(2) {
				want = 1
				r.removeTool()
			}
			r.write()
			if r.chance(2) {
				filestest.Git(t, r.folder, "add", "-A")
			}
			for _, base := range []string{"HEAD", snapshot} {
				if got := run(t, r.folder, "diff", base); got.code != want {
					t.Errorf("diff %s: got exit %d, want %d, after %q\n%s%s", base, got.code, want, r.steps, got.stdout, got.stderr)
				}
			}
		})
	}
}

type randomRepository struct {
	*rand.Rand
	t         *testing.T
	folder    string
	listeners []*randomListener
	// written are the files of the last write, and steps the changes so far.
	written, steps []string
	folders        int
	// excluded is a project that the config at the top excludes.
	excluded string
}

type randomProject struct {
	folder    string
	hasConfig bool
}

type documentForm int

const (
	wholeDocument documentForm = iota
	splitDocument
	swaggerDocument
	// overlaidDocument has its annotations in an overlay, so its project always has a config.
	overlaidDocument
)

type randomListener struct {
	project               *randomProject
	folder, slug, version string
	tools                 []string
	form                  documentForm
	hasBundleKey          bool
	// isCopy is set on a file that is not on the gateway. isBundle makes it the output of xmcplint bundle.
	isCopy, isBundle bool
	source           *randomListener
}

func (l *randomListener) file() string { return path.Join(l.folder, l.slug+"."+l.version+".yaml") }

func newRandomRepository(t *testing.T, seed uint64) *randomRepository {
	r := &randomRepository{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, folder: project(t, nil)}
	projects := []*randomProject{{folder: ".", hasConfig: r.chance(2)}}
	if r.chance(3) { // with the same slugs
		projects = []*randomProject{{"north", true}, {"south", true}}
	}
	for _, p := range projects {
		for _, slug := range []string{"stock", "shop"}[:1+r.IntN(2)] {
			l := &randomListener{project: p, folder: r.newFolder(p), slug: slug, version: "v1", tools: []string{"list", "count"}}
			l.form, l.hasBundleKey = documentForm(r.IntN(3)), r.chance(2)
			if p.hasConfig && r.chance(3) {
				l.form = overlaidDocument
			}
			r.listeners = append(r.listeners, l)
			if r.chance(3) {
				r.addVersion(l)
			}
			if r.chance(2) && l.form != overlaidDocument {
				r.addCopy(l).isBundle = r.chance(2)
			}
		}
	}
	r.steps = nil
	return r
}

func (r *randomRepository) chance(oneIn int) bool { return r.IntN(oneIn) == 0 }

// newFolder returns one that sorts before or after the others, so that a copy may come first.
func (r *randomRepository) newFolder(p *randomProject) string {
	r.folders++
	return path.Join(p.folder, fmt.Sprintf("%c%d", 'a'+r.IntN(26), r.folders))
}

func (r *randomRepository) log(format string, args ...any) {
	r.steps = append(r.steps, fmt.Sprintf(format, args...))
}

func (r *randomRepository) duplicate(l *randomListener) *randomListener {
	other := *l
	other.folder, other.tools = r.newFolder(l.project), slices.Clone(l.tools)
	r.listeners = append(r.listeners, &other)
	return &other
}

func (r *randomRepository) addVersion(l *randomListener) {
	other := r.duplicate(l)
	other.version = "v" + strconv.Itoa(r.folders+1)
	r.log("add %s", other.file())
}

func (r *randomRepository) addCopy(l *randomListener) *randomListener {
	other := r.duplicate(l)
	other.isCopy, other.source = true, l
	r.log("copy %s to %s", l.file(), other.file())
	return other
}

func (r *randomRepository) pick(isCopy bool) *randomListener {
	options := slices.DeleteFunc(slices.Clone(r.listeners), func(l *randomListener) bool { return l.isCopy != isCopy })
	if len(options) == 0 {
		return nil
	}
	return options[r.IntN(len(options))]
}

func (r *randomRepository) changeHarmlessly() {
	l, backup := r.pick(false), r.pick(true)
	switch r.IntN(9) {
	case 0:
		r.log("move %s", l.file())
		l.folder = r.newFolder(l.project)
	case 1:
		r.log("add a tool to %s", l.file())
		l.tools = append(l.tools, "new"+strconv.Itoa(len(r.steps)))
	case 2:
		r.addVersion(l)
	case 3:
		r.addCopy(l)
	case 4:
		r.log("list %s with bundle: true", l.file())
		l.project.hasConfig, l.hasBundleKey = true, true
	case 5:
		r.log("write a config")
		l.project.hasConfig = true
	case 6:
		// Without a config that was there all along, nobody can tell that it is only a copy. A bundle may be uploaded.
		if backup != nil && !backup.isBundle && slices.Contains(r.written, path.Join(backup.project.folder, ".xmcplint.yaml")) {
			r.log("take a tool out of the copy %s", backup.file())
			backup.tools = backup.tools[min(1, len(backup.tools)):]
		}
	case 7:
		if l.project.folder != "." {
			r.log("move the project %s", l.project.folder)
			r.moveTo(&randomProject{"moved/" + l.project.folder, true}, func(other *randomListener) bool { return other.project == l.project })
		}
	case 8:
		r.log("give %s a config of its own", l.slug)
		r.folders++
		own := &randomProject{path.Join(l.project.folder, "own"+strconv.Itoa(r.folders)), true}
		r.moveTo(own, func(other *randomListener) bool { return other.project == l.project && other.slug == l.slug })
	}
}

// moveTo does nothing if there is a copy, since nobody could tell that from a new listener.
func (r *randomRepository) moveTo(p *randomProject, isMoved func(*randomListener) bool) {
	moved := slices.DeleteFunc(slices.Clone(r.listeners), func(l *randomListener) bool { return !isMoved(l) })
	if slices.ContainsFunc(moved, func(l *randomListener) bool { return l.isCopy }) {
		return
	}
	for _, l := range moved {
		l.project, l.folder = p, path.Join(p.folder, path.Base(l.folder))
	}
}

// removeTool takes a tool out of every version of a listener, but not out of its copies or of another project.
func (r *randomRepository) removeTool() {
	victim := r.pick(false)
	deletesFiles := victim.project.hasConfig && r.chance(4) && slices.ContainsFunc(r.listeners, func(l *randomListener) bool {
		return l.project == victim.project && l.slug != victim.slug // a config that lists nothing counts every file
	})
	if victim.project.hasConfig && victim.project.folder != "." && r.chance(2) {
		r.log("exclude %s", victim.project.folder)
		r.excluded = victim.project.folder
	}
	r.log("remove a tool of %s; delete its files: %v", victim.file(), deletesFiles)
	r.listeners = slices.DeleteFunc(r.listeners, func(l *randomListener) bool {
		isHit := !l.isCopy && l.project == victim.project && l.slug == victim.slug
		if isHit {
			l.tools = l.tools[1:]
		}
		return isHit && deletesFiles
	})
}

// write replaces the files of the last write. A bundle is written once, and then goes stale.
func (r *randomRepository) write() {
	isFirst := r.written == nil
	for _, name := range r.written {
		if err := os.Remove(filepath.Join(r.folder, name)); err != nil {
			r.t.Fatal(err)
		}
	}
	texts := map[string]string{}
	for _, l := range r.listeners {
		if !l.isBundle {
			l.addTexts(texts)
		}
		if config := path.Join(l.project.folder, ".xmcplint.yaml"); l.project.hasConfig && !l.isCopy {
			if texts[config] == "" {
				texts[config] = "listeners:\n"
			}
			name := strings.TrimPrefix(l.file(), l.project.folder+"/")
			key := fmt.Sprint("bundle: ", l.hasBundleKey)
			if l.form == overlaidDocument {
				key = "overlay: " + name + ".overlay.yaml"
			}
			texts[config] += fmt.Sprintf("- {file: %s, slug: %s, version: %s, %s}\n", name, l.slug, l.version, key)
		}
	}
	if r.excluded != "" {
		texts[".xmcplint.yaml"] += "exclude: [" + r.excluded + "]\n"
	}
	r.written = nil
	for name, text := range texts {
		writeFile(r.t, filepath.Join(r.folder, name), text)
		r.written = append(r.written, name)
	}
	for _, l := range r.listeners {
		if l.isBundle && isFirst {
			run(r.t, r.folder, "bundle", l.source.file(), "-o", l.file(), "--fail-on", "never").expect(r.t, 0)
		}
	}
}

func (l *randomListener) addTexts(texts map[string]string) {
	const schema = "schema: {type: object, properties: {item: {type: string}}}"
	text, body := "openapi: 3.0.3\n", "requestBody: {content: {application/json: {"+schema+"}}}"
	if l.form == swaggerDocument {
		text, body = "swagger: '2.0'\n", "parameters: [{name: body, in: body, "+schema+"}]"
	}
	text += "info: {title: " + l.slug + ", version: '1'}\npaths:\n  /health: {get: {responses: {}}}\n"
	if l.form == overlaidDocument {
		texts[l.file()+".overlay.yaml"] = "overlay: 1.0.0\ninfo: {title: A, version: '1'}\nactions:\n- {target: $.info, update: {x-a: b}}\n"
	}
	for _, tool := range l.tools {
		item := fmt.Sprintf("{post: {x-mcp-enabled: true, x-mcp-name: %[1]s, x-mcp-description: The tool %[1]s., "+
			"x-operation-handler: {name: H}, %[2]s, responses: {}}}", tool, body)
		if l.form == overlaidDocument {
			texts[l.file()+".overlay.yaml"] += "- {target: $.paths, update: {/" + tool + ": " + item + "}}\n"
			continue
		}
		if l.form == splitDocument {
			texts[path.Join(l.folder, "parts", tool+".yaml")], item = item, "{$ref: parts/"+tool+".yaml}"
		}
		text += "  /" + tool + ": " + item + "\n"
	}
	texts[l.file()] = text
}
