// Package contract compares two tool lists by what the difference means to agents,
// and reads and writes lists as JSON.
package contract

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"xmcplint/lint"
)

// Kind is what sort of change something is. The changes to arguments have the values of accept.Kind.
type Kind string

// Changes to the list.
const (
	Added       Kind = "added"
	Removed     Kind = "removed"
	OptedOut    Kind = "opted-out"
	Dropped     Kind = "dropped"
	Renamed     Kind = "renamed"
	SlugRenamed Kind = "slug-renamed"
	// NeverPublished is a newly opted-in operation that is dropped.
	NeverPublished Kind = "never-published"
	// NameShared is a name that one more listener could win, and in which that listener serves the old calls too.
	NameShared Kind = "name-shared"
)

// Changes to one tool.
const (
	OperationChanged   Kind = "operation-changed"
	HandlerChanged     Kind = "handler-changed"
	Moved              Kind = "moved"
	DescriptionChanged Kind = "description-changed"
	BecameUncertain    Kind = "became-uncertain"
	// Hidden is a tool that only the user interface of an MCP App can still call.
	Hidden Kind = "hidden"
	// Unhidden is an argument that an overlay kept from agents, and no longer does.
	Unhidden       Kind = "argument-unhidden"
	HeaderRequired Kind = "header-required"
	HeaderOptional Kind = "header-optional"
	// NotCompared is a tool that can't be read completely. It is breaking if the part that can be read has changed.
	// It is also a listener that can't be read in the base, which is always breaking.
	NotCompared Kind = "not-compared"
)

// Changes to a Functions app's host.json.
const (
	InstructionsChanged  Kind = "instructions-changed"
	AuthorizationChanged Kind = "authorization-changed"
)

// What only a server can show.
const (
	Missing      Kind = "missing"
	Unexpected   Kind = "unexpected"
	Contradicted Kind = "contradicted"
	// Duplicate is a name that a server lists more than once.
	Duplicate Kind = "duplicate"
	// Excluded is a served tool that clients must leave out.
	Excluded Kind = "excluded"
	Settled  Kind = "settled"
	Called   Kind = "called"
)

// Change is one difference between two tool lists.
type Change struct {
	Kind Kind `json:"kind"`
	// Tool is the name that agents knew. For a renamed slug, it is a pattern for all its tools.
	// For a listener whose old tools are unknown, it is the file, and for an app's settings the folder.
	Tool     string `json:"tool"`
	Breaking bool   `json:"breaking"`
	Message  string `json:"message"`
	// Tools are the old names that a renamed slug takes away.
	Tools []string `json:"tools,omitempty"`
	// Allowed is set on a breaking change that the user has accepted, and Reason is why, if they said.
	Allowed bool   `json:"allowed,omitzero"`
	Reason  string `json:"reason,omitempty"`
	// Result is the whole answer to a call.
	Result jsontext.Value `json:"result,omitzero"`

	// Project is the [Source.Project] whose config can accept it.
	Project string `json:"-"`
	// needsRepair is set for a break that is probably an accident, so that no accept entry is offered for it.
	needsRepair bool
	// argument is the path of the argument that has changed, if one has.
	argument string
	// aliases are the other names by which it can be accepted.
	aliases []string
}

// Fails reports whether the change should fail the run.
func (c Change) Fails() bool { return c.Breaking && !c.Allowed }

// Severity rates a change like a finding. A new tool is a warning, because it lets agents do more.
// So is a change that makes the gateway's behaviour less certain.
func (c Change) Severity() lint.Severity {
	switch {
	case c.Fails():
		return lint.Error
	case c.Allowed:
		return lint.Info
	case c.Kind == Added, c.Kind == NeverPublished, c.Kind == NotCompared, c.Kind == BecameUncertain, c.Kind == NameShared:
		return lint.Warning
	}
	return lint.Info
}

// Breaks returns the breaking ones of some changes.
func Breaks(changes []Change) []Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !c.Breaking })
}

// Union adds the changes of another comparison, unless the same tool already has a change of their kind.
func Union(changes, others []Change) []Change {
	type key struct {
		project, tool string
		kind          Kind
		// Some kinds, such as a new doubt, are not always breaking.
		isBreaking bool
	}
	isKnown := map[key]bool{}
	for _, c := range changes {
		isKnown[key{c.Project, c.Tool, c.Kind, c.Breaking}] = true
	}
	for _, c := range others {
		if !isKnown[key{c.Project, c.Tool, c.Kind, c.Breaking}] {
			changes = append(changes, c)
		}
	}
	return changes
}
