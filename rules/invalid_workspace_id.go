package rules

import (
	"regexp"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       "invalid-workspace-id",
	Severity: lint.Warning,
	Basis:    lint.Manual,
	Summary:  "The handler's workflowSpaceId is not a GUID.",
	Doc: `
The manual's example has a placeholder there, which is easy to copy. The tool is still published, but a call may not
find its workflow.

## How to fix it

Write the id of the handler's workflow space, or remove the key.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		for _, op := range l.Operations {
			id := op.Node.Get(mapper.HandlerKey).Member("workflowSpaceId")
			if id.Key != nil && !IsWorkspaceID(id.Value.Scalar()) {
				const advice = "write the workflow space's id in the form 3a11b0e2-0000-4000-8000-000000000000, or remove the key"
				pass.Report(problem(l.Document.MemberSpan(id), "", "workflowSpaceId is not a GUID", advice), &op.Tool)
			}
		}
	},
})

// IsWorkspaceID reports whether a text is valid as a handler's workflowSpaceId.
func IsWorkspaceID(text string) bool { return guid.MatchString(strings.TrimSpace(text)) }

// The forms that .NET's Guid.Parse accepts, except for the hexadecimal struct.
var guid = regexp.MustCompile(`^(?i)([{(]?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}[})]?|[0-9a-f]{32})$`)
