//go:build unix

// Command bench times whole processes, and prints Markdown tables.
//
//	bench peers CORPUS     check against the peer linters, run in turn
//	bench commands FILE…   every command and format on each file or folder
//	bench hard [NAME]      every command on the hard inputs: the worst for each
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

var (
	binary = flag.String("binary", "bin/xmcplint", "the program to time")
	peer   = flag.String("peer", "testdata/bench/peer.sh", "the script that runs the peers")
	runs   = flag.Int("runs", 5, "how many runs each median is of")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	*binary, *peer = must(filepath.Abs(*binary)), must(filepath.Abs(*peer))
	switch flag.Arg(0) {
	case "peers":
		comparePeers(flag.Arg(1))
	case "commands":
		timeCommands(flag.Args()[1:])
	case "hard":
		timeHardInputs(flag.Arg(1))
	default:
		log.Fatal("usage: bench peers CORPUS | commands FILE... | hard [NAME]")
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

type cost struct {
	time time.Duration
	mib  int64
}

func (c cost) String() string { return fmt.Sprintf("%d ms, %d MiB", c.time.Milliseconds(), c.mib) }

// measure runs a command with its output thrown away. Findings and refusals are answers; a crash is not.
func measure(folder string, command ...string) cost {
	cmd := exec.Command(command[0], command[1:]...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = folder, &stderr
	start := time.Now()
	err := cmd.Run()
	elapsed := time.Since(start)
	if exit, exited := errors.AsType[*exec.ExitError](err); err != nil && (!exited || exit.ExitCode() > 2 || exit.ExitCode() < 0 || strings.Contains(stderr.String(), "goroutine ")) {
		log.Fatalf("%v: %v\n%.1000s", command, err, stderr.String())
	}
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) >> 10 //nolint:unconvert // its type differs between systems
	if runtime.GOOS == "darwin" {                                             // in bytes there, and KiB elsewhere
		peak >>= 10
	}
	return cost{elapsed, peak}
}

func median(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return int(a.time - b.time) })
	return costs[len(costs)/2]
}

func comparePeers(corpus string) {
	fmt.Println("| Input | xmcplint | Redocly | Times as fast | Its memory | Spectral, one run |\n|---|---|---|---|---|---|")
	for _, input := range []string{"small.yaml", "medium.yaml", "stripe.yaml", "stripe.json", "github.yaml", "github.json", "fleet/*.yaml"} {
		paths := must(filepath.Glob(filepath.Join(corpus, input)))
		if len(paths) == 0 {
			log.Fatalf("%s has no %s", corpus, input)
		}
		var ours, theirs []cost
		for range *runs {
			ours = append(ours, measure(corpus, append([]string{*binary, "check"}, paths...)...))
			theirs = append(theirs, measure(corpus, append([]string{"sh", *peer, "redocly"}, paths...)...))
		}
		we, they := median(ours), median(theirs)
		fmt.Printf("| `%s` | %s | %s | %.1f | %d%% | %s |\n", input, we, they, float64(they.time)/float64(we.time), 100*we.mib/they.mib,
			measure(corpus, append([]string{"sh", *peer, "spectral"}, paths...)...))
	}
}
