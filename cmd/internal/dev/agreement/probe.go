//go:build dev

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// verdict is a line of the probe's output.
type verdict struct {
	OK      bool   `json:"ok"`
	Error   string `json:"error"`
	Skipped string `json:"skipped"`
}

// Large enough to spread .NET's start-up, small enough for a command line.
const batchSize = 500

func probe(version string, trials []trial) ([]verdict, error) {
	verdicts := make([]verdict, len(trials))
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	for start := 0; start < len(trials); start += batchSize {
		end := min(start+batchSize, len(trials))
		group.Go(func() error { return probeBatch(version, trials[start:end], verdicts[start:end]) })
	}
	return verdicts, group.Wait()
}

func probeBatch(version string, trials []trial, verdicts []verdict) error {
	for done := 0; done < len(trials); {
		args := []string{*probePath, "--brief"}
		for _, t := range trials[done:] {
			args = append(args, t.file)
		}
		var stderr bytes.Buffer
		command := exec.Command("sh", args...)
		command.Env = append(os.Environ(), "NSWAG_VERSION="+version)
		command.Stderr = &stderr
		output, runErr := command.Output()
		for line := range bytes.Lines(output) {
			if err := json.Unmarshal(line, &verdicts[done]); err != nil {
				return err
			}
			done++
		}
		if runErr != nil {
			if !bytes.Contains(stderr.Bytes(), []byte("Stack overflow")) {
				return fmt.Errorf("the probe of NSwag %s failed: %w: %s", version, runErr, stderr.Bytes())
			}
			verdicts[done] = verdict{Error: "stack overflow"}
			done++
		}
	}
	return nil
}
