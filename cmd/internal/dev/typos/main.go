//go:build dev

// Command typos makes mistakes in real documents, and measures how many of them check finds and undoes.
//
//	typos [-trials N] [-seed S] [-kinds LIST] [-together N] [-indent N [-compact]] [-keep DIR] FILE-OR-FOLDER...
//
// With -trials 0 it makes none, and lists the typos that check reports in the documents as they are.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"xmcplint/lint"
)

var (
	trials   = flag.Int("trials", 2000, "how many documents with mistakes to check")
	seed     = flag.Uint64("seed", 1, "the seed of the mistakes")
	kinds    = flag.String("kinds", "line,block,children,letter", "the kinds of mistake; the others are tab, dash and space")
	together = flag.Int("together", 1, "how many mistakes each document gets")
	shift    = flag.Int("shift", 2, "by how many spaces lines are moved")
	indent   = flag.Int("indent", 0, "write the documents again with this indentation; JSON is always written as YAML")
	compact  = flag.Bool("compact", false, "with -indent, don't indent lists")
	maxBytes = flag.Int64("max-bytes", 30_000, "skip larger documents")
	keep     = flag.String("keep", "", "write the documents that were not restored to this folder")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	files, err := findDocuments(flag.Args())
	if err != nil {
		return err
	}
	if *trials == 0 {
		return listAlarms(files)
	}
	samples := readSamples(files)
	if len(samples) == 0 {
		return errors.New("no document has a tool")
	}
	var makers []maker
	for kind := range strings.SplitSeq(*kinds, ",") {
		if mistakes[kind] == nil {
			return fmt.Errorf("unknown kind of mistake %q", kind)
		}
		makers = append(makers, mistakes[kind])
	}
	outcomes := make([]outcome, *trials)
	lint.InParallel(len(outcomes), func(i int) {
		outcomes[i] = try(samples, makers, rand.New(rand.NewPCG(*seed, uint64(i))))
	})
	fmt.Printf("%d trials on %d documents: %s\n", len(outcomes), len(samples), strings.Join(os.Args[1:], " "))
	printTable(outcomes)
	if *keep != "" {
		return keepFailures(outcomes)
	}
	return nil
}

func printTable(outcomes []outcome) {
	for _, row := range []struct {
		title string
		holds func(outcome) bool
	}{
		{"no finding at all", func(o outcome) bool { return !o.isFound }},
		{"no finding within two lines of the mistake", func(o outcome) bool { return !o.isNear }},
		{"--unsafe-fixes restores the original tools", func(o outcome) bool { return o.isRestored }},
		{"a fix leaves different tools and no finding", func(o outcome) bool { return o.isHidden }},
		{"a typo is fixed, and the tools still differ", func(o outcome) bool { return o.isMiscorrected }},
	} {
		count := 0
		for _, o := range outcomes {
			if row.holds(o) {
				count++
			}
		}
		fmt.Printf("  %-45s %5.2f%%  %d\n", row.title, 100*float64(count)/float64(len(outcomes)), count)
	}
}

func keepFailures(outcomes []outcome) error {
	err := os.MkdirAll(*keep, 0o755)
	for i, o := range outcomes {
		if err == nil && (!o.isRestored || !o.isNear) {
			file := filepath.Join(*keep, fmt.Sprintf("%05d.yaml", i))
			fmt.Printf("%s: %s: found %t, near %t, restored %t, hidden %t, miscorrected %t\n",
				file, o.what, o.isFound, o.isNear, o.isRestored, o.isHidden, o.isMiscorrected)
			err = os.WriteFile(file, []byte(o.text), 0o644)
		}
	}
	return err
}

func listAlarms(files []string) error {
	alarms, errs := make([][]string, len(files)), make([]error, len(files))
	lint.InParallel(len(files), func(i int) {
		var text string
		if text, errs[i] = readListener(files[i]); errs[i] != nil {
			return
		}
		for _, f := range check(text).Findings {
			if isTypo(f) {
				alarms[i] = append(alarms[i], fmt.Sprintf("%s:%d: %s: %s; %s", files[i], f.At.Start.Line, f.Rule.ID, f.Cause, f.Help))
			}
		}
	})
	read, alarmed := 0, 0
	for i, lines := range alarms {
		if errs[i] == nil {
			read++
		}
		if len(lines) > 0 {
			alarmed++
			fmt.Println(strings.Join(lines, "\n"))
		}
	}
	fmt.Printf("typos are reported in %d of %d unchanged documents\n", alarmed, read)
	return nil
}
