//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"xmcplint/cmd/internal/dev/hard"
)

// Each is run in a git repository that holds the input under in/, and its snapshot.
var commands = []string{
	"check", "check --format concise", "check --format json", "check --format sarif", "check --format github",
	"check --format azure-pipelines", "check --format junit", "check --format markdown", "check --since HEAD",
	"check --fix --dry-run", "check --unsafe-fixes --dry-run",
	"tools", "tools --schemas --all", "tools --format json", "explain TOOL", "diff HEAD", "diff tools.json", "verify tools.json",
}

// prepare commits the files, then edits each, so that diff and --since must map both sides.
func prepare(contents map[string][]byte, config string) (folder, tool string) {
	folder = must(os.MkdirTemp("", "bench"))
	check(os.Mkdir(filepath.Join(folder, "in"), 0o755))
	write := func(suffix string) {
		for name, content := range contents {
			check(os.WriteFile(filepath.Join(folder, "in", name), append(content, suffix...), 0o644))
		}
	}
	write("")
	if config != "" {
		check(os.WriteFile(filepath.Join(folder, ".xmcplint.yaml"), []byte(config), 0o644))
	}
	for _, args := range []string{"init -q", "add .", "-c user.name=bench -c user.email=bench@example.com commit -qm first"} {
		measure(folder, append([]string{"git"}, strings.Fields(args)...)...)
	}
	write("\n")
	// The shell writes it: a child's peak memory counts what this process held when it forked.
	measure(folder, "sh", "-c", `"$0" tools --format json in/* >tools.json`, *binary)
	name := exec.Command("sed", "-n", `/"name":/{s/.*: "\(.*\)",/\1/p;q;}`, filepath.Join(folder, "tools.json"))
	return folder, strings.TrimSpace(string(must(name.Output())))
}

func measureCommand(folder, command, tool string) cost {
	args := append([]string{*binary}, strings.Fields(strings.Replace(command, "TOOL", tool, 1))...)
	return measure(folder, append(args, must(filepath.Glob(filepath.Join(folder, "in", "*")))...)...)
}

func timeCommands(inputs []string) {
	rows := append([]string{"| Command |", "|---|"}, commands...)
	for i, command := range commands {
		rows[i+2] = "| `" + command + "` |"
	}
	for _, input := range inputs {
		contents := map[string][]byte{}
		paths := must(filepath.Glob(filepath.Join(input, "*")))
		if len(paths) == 0 {
			paths = []string{input}
		}
		for _, path := range paths {
			contents[filepath.Base(path)] = must(os.ReadFile(path))
		}
		folder, tool := prepare(contents, "")
		rows[0], rows[1] = rows[0]+" `"+filepath.Base(input)+"` |", rows[1]+"---|"
		for i, command := range commands {
			var costs []cost
			for range *runs {
				costs = append(costs, measureCommand(folder, command, tool))
			}
			rows[i+2] += fmt.Sprintf(" %s |", median(costs))
		}
		check(os.RemoveAll(folder))
	}
	fmt.Println(strings.Join(rows, "\n"))
}

func timeHardInputs(pattern string) {
	fmt.Println("| Input | Slowest | Largest |\n|---|---|---|")
	for _, input := range append(hard.Projects(), hard.Bundles()...) {
		if strings.Contains(input.Name, pattern) {
			folder, tool := prepare(map[string][]byte{input.Name: []byte(input.Text)}, input.Config)
			printWorst(input.Name, folder, commands, func(command string) cost { return measureCommand(folder, command, tool) })
		}
	}
	listener := must(os.ReadFile("testdata/example/listeners/orders.yaml"))
	for _, reply := range hard.Replies(hard.LargestReply) {
		if strings.Contains(reply.Name, pattern) {
			folder, _ := prepare(map[string][]byte{"orders.yaml": listener}, "")
			check(os.WriteFile(filepath.Join(folder, "reply"), []byte(reply.Text), 0o644))
			printWorst(reply.Name, folder, []string{"verify reply", "verify reply --save saved.json"},
				func(command string) cost { return measureCommand(folder, command, "") })
		}
	}
}

// printWorst prints the row for one input, and removes its folder.
func printWorst(name, folder string, commands []string, measureOne func(command string) cost) {
	var worst cost
	var slowest, largest string
	for _, command := range commands {
		c := measureOne(command)
		if c.time > worst.time {
			worst.time, slowest = c.time, command
		}
		if c.mib > worst.mib {
			worst.mib, largest = c.mib, command
		}
	}
	fmt.Printf("| `%s` | %d ms, `%s` | %d MiB, `%s` |\n", name, worst.time.Milliseconds(), slowest, worst.mib, largest)
	check(os.RemoveAll(folder))
}
