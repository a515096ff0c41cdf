//go:build dev && unix

package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
)

func comparePeers(corpus string) {
	fmt.Println("| Input | xmcplint | Redocly | Times as fast | Its memory | Spectral, one run |\n|---|---|---|---|---|---|")
	inputs := []string{"small.yaml", "medium.yaml", "stripe.yaml", "stripe.json", "github.yaml", "github.json", "fleet/*.yaml"}
	for _, input := range inputs {
		paths := must(filepath.Glob(filepath.Join(corpus, input)))
		if len(paths) == 0 {
			log.Fatalf("%s has no %s", corpus, input)
		}
		withPaths := func(command ...string) func() cost {
			return func() cost { return measure(corpus, append(command, paths...)...) }
		}
		row := inTurn(withPaths(*binary, "check"), withPaths("sh", *peer, "redocly"))
		fmt.Printf("| `%s` | %s | %s |\n", input, row, withPaths("sh", *peer, "spectral")())
	}
}

// compareDiffs times both programs on a document and a copy with one more line.
func compareDiffs(inputs []string) {
	fmt.Println("| Input | xmcplint | oasdiff | Times as fast | Its memory |\n|---|---|---|---|---|")
	for _, input := range inputs {
		repo := prepare(contentsOf(input), nil)
		ours := func() cost { return repo.measure("diff HEAD") }
		theirs := func() cost { return measure("", "sh", *peer, "oasdiff", input, repo.files[0]) }
		fmt.Printf("| `%s` | %s |\n", filepath.Base(input), inTurn(ours, theirs))
		check(os.RemoveAll(repo.folder))
	}
}

// compareBundles times both programs on writing a document in its own format.
func compareBundles(inputs []string) {
	fmt.Println("| Input | xmcplint | Redocly | Times as fast | Its memory |\n|---|---|---|---|---|")
	for _, input := range inputs {
		folder := must(os.MkdirTemp("", "bench"))
		output := filepath.Join(folder, "bundle"+filepath.Ext(input))
		timed := func(command ...string) func() cost {
			return func() cost {
				check(os.RemoveAll(output))
				return measure(filepath.Dir(input), append(command, filepath.Base(input), "--output", output)...)
			}
		}
		row := inTurn(timed(*binary, "bundle"), timed("sh", *peer, "redocly-bundle"))
		fmt.Printf("| `%s` | %s |\n", filepath.Base(input), row)
		check(os.RemoveAll(folder))
	}
}

// compareFixes times fixing, with writing, against a plain check of the same files.
func compareFixes(inputs []string) {
	fmt.Println("| Input | `check` | `--fix` | `--unsafe-fixes` |\n|---|---|---|---|")
	for _, input := range inputs {
		repo, commands := prepare(contentsOf(input), nil), []string{"check", "check --fix", "check --unsafe-fixes"}
		costs := make([][]cost, len(commands))
		for range *runs {
			for i, command := range commands {
				measure(repo.folder, "git", "checkout", "-q", ".")
				costs[i] = append(costs[i], repo.measure(command))
			}
		}
		plain := median(costs[0])
		fmt.Printf("| `%s` | %s |", filepath.Base(input), plain)
		for _, fixing := range costs[1:] {
			fmt.Printf(" %s, %.1f times |", median(fixing), float64(median(fixing).time)/float64(plain.time))
		}
		fmt.Println()
		check(os.RemoveAll(repo.folder))
	}
}

// inTurn returns the cells that compare our median with a peer's.
func inTurn(ours, theirs func() cost) string {
	var ourCosts, theirCosts []cost
	for range *runs {
		ourCosts, theirCosts = append(ourCosts, ours()), append(theirCosts, theirs())
	}
	we, they := median(ourCosts), median(theirCosts)
	return fmt.Sprintf("%s | %s | %.1f | %d%%", we, they, float64(they.time)/float64(we.time), 100*we.mib/they.mib)
}
