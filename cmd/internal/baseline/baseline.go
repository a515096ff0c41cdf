// Package baseline loads what a workspace was at a git revision or in a snapshot: the base. The working tree is the head.
//
// The base is loaded with its own configs, so that a change can't decide what it is compared with. Only the settings of
// the rules and the gateway profile are the head's. Each side then becomes a list of tools, and package contract
// compares those.
package baseline

import (
	"slices"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint/contract"
	"xmcplint/lint/since"
)

// Base is a git revision that the working tree is compared with.
type Base struct {
	// Notes are things that the user should know, but that don't stop the command.
	Notes []string

	name       string
	revision   *git.Revision
	base, head *workspace.Workspace
	lists      lists
	// pairs has the head's listener for each of the base's that has one.
	pairs map[*workspace.Listener]*workspace.Listener
	// goneFiles returns the base's YAML and JSON files that the head doesn't have.
	goneFiles func() []string
	// givenConfig is the path that was given to --config, or "".
	givenConfig string
	// losses are the sources that have left the command's paths, if the whole repository is compared.
	losses   []contract.Change
	problems []error
}

// Open finds the commit that a revision or range names. The caller must close the result.
func Open(folder, name string) (*Base, error) {
	revision, err := git.Open(folder, name)
	if err != nil {
		return nil, err
	}
	return &Base{Notes: revision.Notes, name: name, revision: revision}, nil
}

// Close ends the git processes.
func (b *Base) Close() { b.revision.Close() }

// WorkTree returns the tree and the options to load the head with.
func (b *Base) WorkTree(disk files.Tree, options workspace.Options) (files.Tree, workspace.Options) {
	options.Skips, options.KeepLimit, options.HasBase = b.revision.IsUnknownButUntouched, maxKeptListeners, true
	if len(options.Fixes) > 0 { // there is no file to write
		options.Skips = b.revision.IsUntouchedOutsideCheckout
	}
	return b.revision.WorkTree(disk), options
}

// Findings checks the base with the head's clients, severities and gateway profile,
// so that a change to those does not fail on old findings.
func (b *Base) Findings(head *workspace.Workspace) (since.Base, error) {
	b.load(head)
	place := map[*discovery.Entry]int{}
	for old, current := range b.pairs {
		if current.Bundle { // or all findings in its parts would be new
			b.bundleLike(old, current)
		}
		place[old.Entry] = slices.Index(b.head.Listeners, current) - len(b.head.Listeners) // one without a match sorts last
	}
	// The order of listeners on the gateway is unknown, so a new order must not move a collision to another listener.
	byPlace := func(a, b *discovery.Entry) int { return place[a] - place[b] }
	for _, p := range b.base.Projects {
		if len(p.Result.Collisions) > 0 {
			slices.SortStableFunc(p.Entries, byPlace)
		}
	}
	b.base = b.base.Again()
	earlier := since.Base{Result: b.base.Result, Name: b.name, Files: map[string]string{}}
	for was, is := range b.lists.Head {
		earlier.Files[head.Plan.NameOf(pathOf(is, b.head))] = head.Plan.NameOf(pathOf(was, b.head))
	}
	return earlier, b.failure()
}
