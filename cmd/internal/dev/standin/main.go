//go:build dev

// Standin measures calibration. It calibrates against stand-in gateways with random settings
// (testdata/nswag/gateway), and compares the calibrated predictions with what they serve.
//
//	standin [-nswag VERSIONS] [-seed N] [-count N] FOLDER
//	standin -record FOLDER
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/calibrate"
	"xmcplint/mapper/document"
)

var (
	script   = flag.String("gateway", "testdata/nswag/gateway/run.sh", "the script that runs the stand-in gateway")
	versions = flag.String("nswag", "13.20.0,14.7.1", "the NSwag versions, separated by commas")
	seed     = flag.Int("seed", 1, "the seed of the first gateway")
	count    = flag.Int("count", 20, "how many gateways to draw for each version")
	record   = flag.Bool("record", false, "write each gateway's reply to the probes into FOLDER, and measure nothing")
	verbose  = flag.Bool("v", false, "print every operation that differs or is uncertain")
)

// The targets, as shares of the operations. Every gateway must meet them.
const maxUncertain, maxDifferent = 0.01, 0.005

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("give one folder")
	}
	if err := run(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(folder string) error {
	probeFolder, err := os.MkdirTemp("", "standin")
	if err != nil {
		return err
	}
	defer os.RemoveAll(probeFolder)
	var probes []string
	for _, l := range calibrate.Listeners(mapper.Handler{Name: "Handler"}) {
		probes = append(probes, filepath.Join(probeFolder, l.File))
		if err := os.WriteFile(probes[len(probes)-1], l.Content, 0o644); err != nil {
			return err
		}
	}
	if *record {
		return recordReplies(probes, folder)
	}
	return measure(probes, folder)
}

func recordReplies(probes []string, folder string) error {
	for i, version := range strings.Split(*versions, ",") {
		// Each version gets other settings, so that few recordings cover many answers.
		err := eachGateway(version, *seed+i**count, probes, func(g *gateway) error {
			return os.WriteFile(filepath.Join(folder, fmt.Sprintf("nswag-%s-seed-%d.json", version, g.seed)), g.reply, 0o644)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func measure(probes []string, folder string) error {
	files, docs, err := readListeners(folder)
	if err != nil {
		return err
	}
	uncalibrated := predict(docs, mapper.Profile{})
	failures := 0
	fmt.Printf("%d listeners, %d operations\n", len(docs), len(uncalibrated))
	for version := range strings.SplitSeq(*versions, ",") {
		var before, after summary
		err := eachGateway(version, *seed, slices.Concat(files, probes), func(g *gateway) error {
			learned, err := g.calibrate()
			if err != nil {
				return err
			}
			open := learned.Open()
			score := compare(predict(docs, learned.Profile), g.tools, *verbose)
			fmt.Printf("NSwag %s, seed %d: %d questions open, %v\n", version, g.seed, len(open), score)
			for _, o := range open {
				fmt.Printf("  %s is open: %s\n", o.Question.Key, strings.Join(o.Served, "; "))
			}
			if score.share(score.uncertain) >= maxUncertain || score.share(score.different) >= maxDifferent {
				failures++
			}
			before, after = append(before, compare(uncalibrated, g.tools, false)), append(after, score)
			return nil
		})
		if err != nil {
			return err
		}
		fmt.Printf("NSwag %s without calibration: %v\nNSwag %s with calibration: %v\n", version, before, version, after)
	}
	if failures > 0 {
		return fmt.Errorf("%d gateways miss the targets", failures)
	}
	return nil
}

func readListeners(folder string) (files []string, docs []*document.Document, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		file := filepath.Join(folder, entry.Name())
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, nil, err
		}
		files, docs = append(files, file), append(docs, document.Parse(entry.Name(), content))
	}
	return files, docs, nil
}
