//go:build dev

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// objection is a reason why we predict that some releases reject a document.
type objection struct {
	releases nswag.Releases
	message  string
}

// objectionsTo counts a document that we can't read as one that we predict not to load.
func objectionsTo(doc *document.Document) []objection {
	if doc.Err != nil {
		return []objection{{nswag.AllReleases, doc.Err.Message}}
	}
	var objections []objection
	model := nswag.Load(doc)
	for _, fault := range model.Faults {
		objections = append(objections, objection{fault.RejectedBy, fault.Message})
	}
	for _, fault := range model.VersionFaults {
		objections = append(objections, objection{fault.RejectedBy, fault.Message})
	}
	return objections
}

func compareVersions(trials []trial, versions []string) error {
	objections := make([][]objection, len(trials))
	for i, t := range trials {
		content, err := os.ReadFile(t.file)
		if err != nil {
			return err
		}
		objections[i] = objectionsTo(document.Parse(t.file, content))
	}
	var results [][]verdict
	for _, version := range versions {
		if nswag.ReleaseOf(version) == 0 {
			return fmt.Errorf("the model doesn't know NSwag %s", version)
		}
		verdicts, err := probe(version, trials)
		if err != nil {
			return err
		}
		compare(version, trials, objections, verdicts)
		results = append(results, verdicts)
	}
	if *record == "" {
		return nil
	}
	return os.WriteFile(*record, []byte(differences(trials, versions, results)), 0o644)
}

func compare(version string, trials []trial, objections [][]objection, verdicts []verdict) {
	release := nswag.ReleaseOf(version)
	var compared, rejected, misses, falseAlarms int
	for i, t := range trials {
		if verdicts[i].Skipped != "" {
			continue
		}
		first := slices.IndexFunc(objections[i], func(o objection) bool { return o.releases.Overlaps(release) })
		compared++
		if !verdicts[i].OK {
			rejected++
		}
		switch {
		case first < 0 && !verdicts[i].OK:
			misses++
			fmt.Printf("miss         %s (%s): %.200q\n", t.file, t.origin, verdicts[i].Error)
		case first >= 0 && verdicts[i].OK:
			falseAlarms++
			fmt.Printf("false alarm  %s (%s): %s\n", t.file, t.origin, objections[i][first].message)
		}
	}
	fmt.Printf("NSwag %s: %d documents, %d rejected; %d missed, %d false alarms; agreement %.2f%%\n",
		version, compared, rejected, misses, falseAlarms, 100-100*float64(misses+falseAlarms)/float64(compared))
}

// differences lists the versions, and then each document that some load (+) and others reject (-).
func differences(trials []trial, versions []string, results [][]verdict) string {
	lines := []string{strings.Join(versions, " ")}
	for i, t := range trials {
		marks := []byte(strings.Repeat("-", len(versions)))
		for column, verdicts := range results {
			if verdicts[i].OK {
				marks[column] = '+'
			}
		}
		if slices.Min(marks) != slices.Max(marks) {
			lines = append(lines, string(marks)+" "+filepath.Base(t.file))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}
