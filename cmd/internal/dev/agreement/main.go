//go:build dev

// Command agreement compares the model in mapper/nswag with the real NSwag, and prints where they differ.
//
//	agreement [-versions LIST] [-mutations N -seed S | -exhaustive] [-fix] [-keep DIR] [-record FILE] FILE-OR-FOLDER...
//
// Without -mutations or -exhaustive, it compares the documents as they are.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	probePath  = flag.String("probe", "testdata/nswag/probe/run.sh", "the script that runs NSwag")
	versions   = flag.String("versions", "14.7.1", "the NSwag versions to compare with, separated by spaces")
	fix        = flag.Bool("fix", false, "apply every fix first, as check --unsafe-fixes does")
	record     = flag.String("record", "", "write the documents on which the versions differ to this file")
	mutations  = flag.Int("mutations", 0, "compare this many random edits, each with one mistake")
	seed       = flag.Uint64("seed", 1, "the seed of the edits")
	exhaustive = flag.Bool("exhaustive", false, "compare every edit of every key, in YAML and JSON and both dialects")
	maxBytes   = flag.Int64("max-bytes", 3e6, "skip larger documents")
	keep       = flag.String("keep", "", "write the edited documents to this folder and leave them there")
)

// trial is a file to compare, and how it came to be.
type trial struct{ file, origin string }

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	trials, err := findDocuments(flag.Args())
	if err != nil {
		return err
	}
	folder := *keep
	if folder == "" {
		folder, err = os.MkdirTemp("", "agreement")
		defer os.RemoveAll(folder)
	} else {
		err = os.MkdirAll(folder, 0o755)
	}
	if err == nil && (*mutations > 0 || *exhaustive) {
		trials, err = writeEdits(trials, folder)
	}
	if err == nil && *fix {
		trials, err = writeFixed(trials, folder)
	}
	if err != nil {
		return err
	}
	return compareVersions(trials, strings.Fields(*versions))
}

var outsideReference = regexp.MustCompile(`\$ref"?:\s*["']?[^#"'\s{]`)

func findDocuments(paths []string) ([]trial, error) {
	var found []trial
	for _, path := range paths {
		err := filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || entry.Name()[0] == '_' || strings.Contains(entry.Name(), ".raw.") ||
				!slices.Contains([]string{".json", ".yaml"}, filepath.Ext(file)) {
				return err
			}
			if info, err := entry.Info(); err != nil || info.Size() > *maxBytes {
				return err
			}
			found = append(found, trial{file, "as it is"})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if len(found) == 0 {
		return nil, errors.New("no documents found")
	}
	return found, nil
}

func writeEdits(sources []trial, folder string) ([]trial, error) {
	var samples []sample
	for _, source := range sources {
		content, err := os.ReadFile(source.file)
		if err != nil {
			return nil, err
		}
		if !outsideReference.Match(content) {
			samples = append(samples, newSample(source.file, string(content)))
		}
	}
	edits := randomEdits(samples, *mutations, rand.New(rand.NewPCG(*seed, 0)))
	if *exhaustive {
		edits = allEdits(samples)
	}
	var trials []trial
	for edit := range edits {
		file := filepath.Join(folder, fmt.Sprintf("%06d%s", len(trials), filepath.Ext(edit.sample.name)))
		if err := os.WriteFile(file, []byte(edit.text), 0o644); err != nil {
			return nil, err
		}
		trials = append(trials, trial{file, fmt.Sprintf("%s:%d %s", filepath.Base(edit.sample.name), edit.line+1, edit.what)})
	}
	return trials, nil
}
