//go:build dev && unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"xmcplint/cmd/internal/dev/hard"
)

// Each is run in a git repository that holds the input under in/, and its snapshot.
// It gets every file, or only the first where it says FILE.
var commands = []string{
	"check", "check --format concise", "check --format json", "check --format sarif", "check --format github",
	"check --format azure-pipelines", "check --format junit", "check --format markdown", "check --since HEAD",
	"check --fix --dry-run", "check --unsafe-fixes --dry-run",
	"tools", "tools --schemas --all", "tools --format json", "explain TOOL",
	"diff HEAD", "diff tools.json", "verify tools.json",
	"enable FILE OPERATION --handler H --dry-run", "bundle FILE --output bundle.json",
}

// repository is a folder to run commands in, with one tool to name in them.
type repository struct {
	folder, tool, operation string
	// files are the paths of the inputs, in order.
	files []string
}

// prepare commits the inputs, then edits the first, as a pull request would.
// The other files, such as a config, are put beside them and are not named in commands.
func prepare(contents map[string][]byte, others map[string]string) repository {
	folder := must(os.MkdirTemp("", "bench"))
	check(os.Mkdir(filepath.Join(folder, "in"), 0o755))
	for name, content := range contents {
		check(os.WriteFile(filepath.Join(folder, "in", name), content, 0o644))
	}
	files := must(filepath.Glob(filepath.Join(folder, "in", "*")))
	for name, text := range others {
		check(os.WriteFile(filepath.Join(folder, "in", name), []byte(text), 0o644))
	}
	for _, args := range []string{"init -q", "add .", "-c user.name=bench -c user.email=bench@example.com commit -qm first"} {
		measure(folder, append([]string{"git"}, strings.Fields(args)...)...)
	}
	check(os.WriteFile(files[0], append(contents[filepath.Base(files[0])], '\n'), 0o644))
	// Other programs write and read the snapshot, so that this process stays small.
	measure(folder, append([]string{"sh", "-c", `"$0" tools --format json "$@" >tools.json`, *binary}, files...)...)
	firstValue := func(key string) string {
		sed := exec.Command("sed", "-n", `/"`+key+`":/{s/.*: "\(.*\)".*/\1/p;q;}`, filepath.Join(folder, "tools.json"))
		return strings.TrimSpace(string(must(sed.Output())))
	}
	return repository{folder, firstValue("name"), firstValue("method") + " " + firstValue("path"), files}
}

func (r repository) measure(command string) cost {
	placeholders := map[string]string{"TOOL": r.tool, "OPERATION": r.operation, "FILE": r.files[0]}
	args := []string{*binary}
	for word := range strings.FieldsSeq(command) {
		args = append(args, cmp.Or(placeholders[word], word))
	}
	if !strings.Contains(command, "FILE") && args[1] != "calibrate" {
		args = append(args, r.files...)
	}
	return measure(r.folder, args...)
}

// contentsOf reads a file, or the files in a folder.
func contentsOf(input string) map[string][]byte {
	paths := must(filepath.Glob(filepath.Join(input, "*")))
	if len(paths) == 0 {
		paths = []string{input}
	}
	contents := map[string][]byte{}
	for _, path := range paths {
		contents[filepath.Base(path)] = must(os.ReadFile(path))
	}
	return contents
}

func timeCommands(inputs []string) {
	rows := append([]string{"| Command |", "|---|"}, commands...)
	for i, command := range commands {
		rows[i+2] = "| `" + command + "` |"
	}
	for _, input := range inputs {
		repo := prepare(contentsOf(input), nil)
		rows[0], rows[1] = rows[0]+" `"+filepath.Base(input)+"` |", rows[1]+"---|"
		for i, command := range commands {
			var costs []cost
			for range *runs {
				costs = append(costs, repo.measure(command))
			}
			rows[i+2] += fmt.Sprintf(" %s |", median(costs))
		}
		check(os.RemoveAll(repo.folder))
	}
	fmt.Println(strings.Join(rows, "\n"))
}

func timeHardInputs(pattern string) {
	fmt.Println("| Input | Slowest | Largest |\n|---|---|---|")
	// All inputs are written first, so that this process no longer holds them while it measures.
	var rows []func()
	add := func(repo repository, name string, commands ...string) {
		rows = append(rows, func() { repo.printWorst(name, commands...) })
	}
	for _, input := range append(hard.Projects(), hard.Bundles()...) {
		if strings.Contains(input.Name, pattern) {
			others := input.Files()
			delete(others, input.Name)
			add(prepare(map[string][]byte{input.Name: []byte(input.Text)}, others), input.Name, commands...)
		}
	}
	listener := must(os.ReadFile("testdata/example/listeners/orders.yaml"))
	for _, reply := range hard.Replies(hard.LargestReply) {
		if strings.Contains(reply.Name, pattern) {
			repo := prepare(map[string][]byte{"orders.yaml": listener}, nil)
			check(os.WriteFile(filepath.Join(repo.folder, "reply"), []byte(reply.Text), 0o644))
			add(repo, reply.Name, "verify reply", "verify reply --save saved.json", "calibrate learn reply")
		}
	}
	for _, printRow := range rows {
		printRow()
	}
}

// printWorst prints the row for one input, and removes its folder.
func (r repository) printWorst(name string, commands ...string) {
	var worst cost
	var slowest, largest string
	for _, command := range commands {
		c := r.measure(command)
		if c.time > worst.time {
			worst.time, slowest = c.time, command
		}
		if c.mib > worst.mib {
			worst.mib, largest = c.mib, command
		}
	}
	fmt.Printf("| `%s` | %d ms, `%s` | %d MiB, `%s` |\n", name, worst.time.Milliseconds(), slowest, worst.mib, largest)
	check(os.RemoveAll(r.folder))
}
