package discovery

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files/filestest"
	"xmcplint/cmd/internal/git"
)

// describe gives a line for each project. A file that is not reported is in brackets.
func describe(plan *Plan) string {
	var lines []string
	for _, p := range plan.Projects {
		var words []string
		for _, e := range p.Entries {
			word := e.Name + ":" + []string{"scope", "paths", "named", "listed"}[e.Reason]
			if e.IsUnlisted {
				word += ",unlisted"
			}
			if !e.IsReported {
				word = "(" + word + ")"
			}
			words = append(words, word)
		}
		for _, app := range p.Apps {
			words = append(words, fmt.Sprintf("app:%s", plan.NameOf(app.Folder)))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, " | ")
}

func TestFind(t *testing.T) {
	root := filestest.Folder(t, map[string]string{
		".xmcplint.yaml": "listeners: [b.yaml, a.yaml]\nexclude: [old]", "a.yaml": "", "b.yaml": "", "c.json": "", "notes.txt": "",
		"old/d.yaml": "", "node_modules/e.yaml": "", "team/.xmcplint.yaml": "handlers: [H]", "team/f.yml": "",
		"app/host.json": "", "app/bin/host.json": "", "app/src/main.py": "",
	})
	for _, c := range []struct{ folder, paths, want string }{
		{".", "", "b.yaml:listed a.yaml:listed c.json:scope,unlisted app:app | team/f.yml:scope"},
		{"old", "", "../b.yaml:listed ../a.yaml:listed ../c.json:scope,unlisted app:../app | ../team/f.yml:scope"},
		{"team", "", "f.yml:scope"},
		{".", "a.yaml c.json", "(b.yaml:listed) a.yaml:listed c.json:named"},
		{".", "*.json", "(b.yaml:listed) (a.yaml:listed) c.json:paths,unlisted"},
		{".", "old", "(b.yaml:listed) (a.yaml:listed) old/d.yaml:paths"},
		{".", `team\f.yml`, "(b.yaml:listed) (a.yaml:listed) | team/f.yml:named"},
		{".", "app/src/main.py", "(b.yaml:listed) (a.yaml:listed) app:app"},
	} {
		request := Request{Tree: git.Disk(), Folder: filepath.Join(root, c.folder)}
		for _, text := range strings.Fields(c.paths) {
			request.Targets = append(request.Targets, Resolve(request.Tree, request.Folder, text))
		}
		settings, err := config.Load(request.Tree, request.Folder, "")
		plan := Find(NewProject(settings, request.Folder, err), request)
		if got := describe(plan); got != c.want || len(plan.Problems) > 0 {
			t.Errorf("in %s, %q:\n got %s %v\nwant %s", c.folder, c.paths, got, plan.Problems, c.want)
		}
	}
}
