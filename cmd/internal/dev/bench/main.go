//go:build dev && unix

// Command bench times whole processes, and prints Markdown tables.
//
//	bench peers CORPUS     check against the peer linters, run in turn
//	bench diff FILE…       diff against oasdiff, run in turn
//	bench bundle FILE…     bundle against Redocly, run in turn
//	bench fix FILE…        fixing against a plain check, on each file or folder
//	bench commands FILE…   every command and format on each file or folder
//	bench hard [NAME]      every command on the hard inputs: the worst for each
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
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
	case "diff":
		compareDiffs(flag.Args()[1:])
	case "bundle":
		compareBundles(flag.Args()[1:])
	case "fix":
		compareFixes(flag.Args()[1:])
	case "commands":
		timeCommands(flag.Args()[1:])
	case "hard":
		timeHardInputs(flag.Arg(1))
	default:
		log.Fatal("usage: bench peers CORPUS | diff|bundle|fix|commands FILE... | hard [NAME]")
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
	// On Linux a child's peak memory starts at that of its parent, so shrink this process and reset its peak.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	cmd := exec.Command(command[0], command[1:]...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = folder, &stderr
	start := time.Now()
	err := cmd.Run()
	elapsed := time.Since(start)
	exit, exited := errors.AsType[*exec.ExitError](err)
	answered := err == nil || exited && (exit.ExitCode() == 1 || exit.ExitCode() == 2)
	if !answered || strings.Contains(stderr.String(), "goroutine ") {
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
	middle := costs[len(costs)/2]
	slices.SortFunc(costs, func(a, b cost) int { return int(a.mib - b.mib) })
	return cost{middle.time, costs[len(costs)/2].mib}
}
