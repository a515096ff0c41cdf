package optin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Operation is a tool or, if it is not opted in, the tool that it would be after xmcplint enable with a handler.
type Operation struct {
	// Label is its method and path, and Name the tool's name with the slug.
	Label, Name string
	// Summary is the document's summary, or else its description. Description is the one that the tool has now.
	Summary, Description string
	Tags                 []string
	Enabled, Deprecated  bool
	Verdict              mapper.Verdict
	// Codes are those of its drop reasons, then of its doubts.
	Codes  []mapper.Code
	Mapped *mapper.Operation
}

// List returns a listener's operations in the order of its document. The result must have [lint.KeepCandidates].
// Each is named as if it were the only one to be opted in.
func List(result *lint.Result, l *lint.Listener) []Operation {
	namer := NewNamer(l.Mapped, result)
	var all []Operation
	for _, op := range l.Mapped.OptedIn() {
		all = append(all, newOperation(op, &op.Tool, true))
	}
	repaired := repairedCandidates(l)
	for _, op := range l.Mapped.Candidates {
		tool := cmp.Or(repaired[op.Origin], &op.Tool)
		if OwnName(op.Node) == "" {
			tool = renamed(tool, namer.ToolName(namer.Free(op.Origin, op.Node, "")))
		}
		all = append(all, newOperation(op, tool, false))
	}
	slices.SortStableFunc(all, func(a, b Operation) int { return a.Mapped.At.Start - b.Mapped.At.Start })
	return all
}

// repairedCandidates returns the candidates that a bundle would make better once they are opted in.
func repairedCandidates(l *lint.Listener) map[mapper.Origin]*mapper.Tool {
	verdicts := map[mapper.Origin]mapper.Verdict{}
	for _, op := range l.Mapped.Candidates {
		if op.Verdict != mapper.Published {
			verdicts[op.Origin] = op.Verdict
		}
	}
	if l.Bundle == nil || l.Bundle.AllOptedIn == nil || len(verdicts) == 0 {
		return nil
	}
	repaired := map[mapper.Origin]*mapper.Tool{}
	for _, op := range l.Bundle.AllOptedIn().Operations {
		if verdicts[op.Origin] != "" {
			repaired[op.Origin] = &op.Tool
		}
	}
	return repaired
}

// TagsOf returns the tags of an operation.
func TagsOf(op *document.Node) (tags []string) {
	for tag := range op.Folded("tags").Items() {
		tags = append(tags, tag.Scalar())
	}
	return tags
}

func newOperation(op *mapper.Operation, tool *mapper.Tool, isEnabled bool) Operation {
	return Operation{
		Label: op.Origin.Label(), Name: tool.Name, Description: tool.Description,
		Summary: cmp.Or(op.Node.Folded("summary").Scalar(), op.Node.Folded("description").Scalar()),
		Tags:    TagsOf(op.Node), Enabled: isEnabled, Deprecated: IsDeprecated(op.Node), Verdict: tool.Verdict, Codes: tool.Codes(), Mapped: op,
	}
}

// IsDeprecated reports whether an operation has deprecated: true.
func IsDeprecated(op *document.Node) bool {
	return strings.EqualFold(op.Folded("deprecated").Scalar(), "true")
}

var nameCodes = []mapper.Code{mapper.AmbiguousName, mapper.ReservedName, mapper.DuplicateName, mapper.LatentCollision}

// renamed returns a tool with a name that is free, and so without the reasons that were about its old name.
func renamed(old *mapper.Tool, name string) *mapper.Tool {
	tool := *old
	tool.Name, tool.Verdict, tool.Reasons = name, mapper.Published, nil
	for _, reason := range old.Reasons {
		if !slices.Contains(nameCodes, reason.Code) {
			tool.Add(reason)
		}
	}
	return &tool
}

// CheckTags returns an error for a tag that no operation has.
func CheckTags(tags []string, used map[string]bool) error {
	for _, tag := range tags {
		if !used[tag] {
			hint := "; the document has no tags"
			if len(used) > 0 {
				// Seeing them all is the quickest way to choose, so this names even many of them.
				names := slices.Sorted(maps.Keys(used))
				hint = cmp.Or(wording.Hint(tag, names), "; use "+wording.Shorten(wording.Choices(names), 1000))
			}
			return fmt.Errorf("no operation has the tag %s%s", wording.Quote(tag), hint)
		}
	}
	return nil
}
