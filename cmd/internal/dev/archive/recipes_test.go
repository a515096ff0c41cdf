//go:build dev

package main

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

const (
	repository = "../../../.."
	tag        = "v1.2.3"
)

// job is a job of any of the three services.
type job struct {
	Env, Variables map[string]string
	Steps          []struct{ Run, Bash, If, Condition string }
	Script         []string
}

// jobs returns the recipes in docs/ci.md by their headings, with the placeholders replaced.
func jobs(t *testing.T, placeholders *strings.Replacer) map[string]job {
	manual, err := os.ReadFile(filepath.Join(repository, "docs/ci.md"))
	must(t, err)
	var github struct{ Jobs map[string]job }
	var azure struct{ Jobs []job }
	var gitlab map[string]job
	for heading, into := range map[string]any{"GitHub Actions": &github, "Azure Pipelines": &azure, "GitLab": &gitlab} {
		block := regexp.MustCompile("(?s)### " + heading + "\n.*?```yaml\n(.*?)```").FindSubmatch(manual)[1]
		must(t, yaml.Unmarshal([]byte(placeholders.Replace(string(block))), into))
	}
	return map[string]job{"GitHub": github.Jobs["xmcplint"], "Azure": azure.Jobs[0], "GitLab": gitlab["xmcplint"]}
}

// run runs a job's shell steps as its service would, for a pull request into main.
func (j job) run(t *testing.T, checkout string) (log string, passed bool) {
	temp := t.TempDir()
	pathFile, summary := filepath.Join(temp, "path"), filepath.Join(temp, "summary")
	env := append(os.Environ(), "TMPDIR="+temp, "AGENT_TEMPDIRECTORY="+temp, "no_proxy=*",
		"GITHUB_PATH="+pathFile, "GITHUB_STEP_SUMMARY="+summary, "SYSTEM_PULLREQUEST_TARGETBRANCH=refs/heads/main",
		"CI_MERGE_REQUEST_TARGET_BRANCH_NAME=", "CI_DEFAULT_BRANCH=main")
	for _, variables := range []map[string]string{j.Env, j.Variables} {
		for name, value := range variables {
			env = append(env, name+"="+value)
		}
	}
	passed = true
	step := func(flags, script string) {
		path := "/usr/bin:/bin" // and not a folder where xmcplint may be installed
		if added, err := os.ReadFile(pathFile); err == nil {
			path = strings.TrimSpace(string(added)) + ":" + path
		}
		if added := regexp.MustCompile(`##vso\[task.prependpath](.*)`).FindStringSubmatch(log); added != nil {
			path = added[1] + ":" + path
		}
		cmd := exec.Command("bash", flags, script)
		cmd.Dir, cmd.Env = checkout, slices.Concat(env, []string{"PATH=" + path})
		out, err := cmd.CombinedOutput()
		log, passed = log+string(out), passed && err == nil
	}
	if j.Script != nil {
		step("-ec", strings.Join(j.Script, "\n"))
	}
	for _, s := range j.Steps {
		switch {
		case !passed && cmp.Or(s.If, s.Condition) == "":
		case s.Run != "":
			step("-ec", s.Run)
		case s.Bash != "": // Azure Pipelines goes on after a command that fails
			step("-c", s.Bash)
		}
	}
	written, _ := os.ReadFile(summary)
	return log + string(written), passed
}

const listener = `openapi: 3.0.3
info: {title: Depot, version: "1"}
paths:
  /crates:
    get:
      x-mcp-enabled: true
      x-mcp-name: list_crates
      x-mcp-description: Lists the crates in the depot.
      x-operation-handler: {name: DepotHandler}
      responses: {"200": {description: OK}}
`

func TestTheCIRecipesInstallAReleaseAndGateAPullRequest(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the recipes are for Linux")
	}
	for _, program := range []string{"bash", "git", "curl", "sha256sum"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	dist := t.TempDir()
	shell(t, repository, `go build -o "$1/" ./cmd/xmcplint`, filepath.Join(dist, "xmcplint_"+tag+"_linux_amd64"))
	must(t, packAll(dist))
	checksum := strings.Fields(shell(t, dist, "sha256sum --quiet --check SHA256SUMS && cat SHA256SUMS"))[0]
	server := httptest.NewServer(http.StripPrefix("/releases/download/"+tag, http.FileServer(http.Dir(dist))))
	defer server.Close()

	const withoutHandler = "sed /handler/d depot.yaml > yard.yaml"
	for name, c := range map[string]struct {
		change, checksum, tag, want string
		passes                      bool
	}{
		"a harmless change": {change: "echo '# A note.' >> depot.yaml", passes: true},
		"an untracked file": {change: withoutHandler, passes: true},
		"a new error":       {change: withoutHandler + " && git add yard.yaml"},
		"a renamed tool":    {change: "sed -i s/list_crates/find_crates/ depot.yaml", want: "crates"},
		"a wrong checksum":  {checksum: strings.Repeat("a", 64), want: "did NOT match"},
		"a missing release": {tag: "v9.9.9", want: "404"},
	} {
		checkout := t.TempDir()
		must(t, os.WriteFile(filepath.Join(checkout, "depot.yaml"), []byte(listener), 0o644))
		const commit = "git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false commit -qam Change --allow-empty\n"
		shell(t, checkout, "git init -q\ngit add .\n"+commit+"git branch -M main\ngit remote add origin .\ngit fetch -q origin\ngit checkout -qb change\n"+c.change+"\n"+commit)
		placeholders := strings.NewReplacer("XMCPLINT_REPO", server.URL, "TAG", cmp.Or(c.tag, tag),
			"CHECKSUM", cmp.Or(c.checksum, checksum), "${{ github.base_ref }}", "main")
		for service, j := range jobs(t, placeholders) {
			log, passed := j.run(t, checkout)
			wasInstalled := !strings.Contains(log, "not found") && strings.Contains(log, "xmcplint.tar.gz: OK")
			if passed != c.passes || !strings.Contains(log, c.want) || wasInstalled != (c.change != "") {
				t.Errorf("%s on %s: passed is %t, with this log:\n%s", name, service, passed, log)
			}
		}
	}
}

func shell(t *testing.T, folder, script string, args ...string) string {
	t.Helper()
	cmd := exec.Command("bash", append([]string{"-ec", script, "bash"}, args...)...)
	cmd.Dir = folder
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
