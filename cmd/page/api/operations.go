package api

import (
	"cmp"
	"slices"

	"xmcplint/cmd/internal/enable"
	"xmcplint/lint"
	"xmcplint/lint/optin"
	"xmcplint/mapper"
)

type operation struct {
	Label           string   `json:"label"`
	Summary         string   `json:"summary"`
	Tags            []string `json:"tags"`
	IsDeprecated    bool     `json:"isDeprecated"`
	IsOptedIn       bool     `json:"isOptedIn"`
	Handler         string   `json:"handler"`
	WorkflowSpaceID string   `json:"workflowSpaceId"`

	// The rest is what its tool has, or would have if it were opted in. Name is without the slug.
	ToolName    string         `json:"toolName"`
	Verdict     mapper.Verdict `json:"verdict"`
	Causes      []string       `json:"causes"`
	Name        string         `json:"name"`
	Description string         `json:"description"`
	// Arguments are those of the top level. They are sent only if one tool is asked for.
	Arguments []argument `json:"arguments"`
}

type argument struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	IsRequired  bool   `json:"isRequired"`
}

type operationsRequest struct {
	listener
	// Only is the method and path of one tool, or empty.
	Only string `json:"only"`
}

func (l listener) enableRequest(mapped *lint.Result) enable.Request {
	return enable.NewRequest(mapped, mapped.Listeners[0], func(string) ([]byte, error) { return []byte(l.Text), nil })
}

// operations lists every operation, opted in or not.
func operations(request operationsRequest) ([]operation, error) {
	project := lint.Project{Keep: lint.KeepCandidates, MapOnly: true}
	if request.Only != "" {
		project.Keep = lint.KeepMapping
	}
	result, err := request.lint(project)
	if err != nil {
		return nil, err
	}
	linted := result.Listeners[0]
	if err := linted.Mapped.Document.Err; err != nil {
		return nil, err
	}
	previews, namer := enable.Preview(request.enableRequest(result)), optin.NewNamer(linted.Mapped, result)
	var list []operation
	for _, op := range optin.List(result, linted) {
		shown := operationOf(op)
		if op.Label == request.Only {
			shown.Arguments = argumentsOf(op.Mapped)
			return []operation{shown}, nil
		}
		if previews[op.Label].Name != "" {
			shown.Name = namer.Free(op.Mapped.Origin, op.Mapped.Node, "")
		}
		shown.Description = cmp.Or(previews[op.Label].Description, op.Description)
		list = append(list, shown)
	}
	return list, nil
}

func operationOf(op optin.Operation) operation {
	handler := op.Mapped.Node.Get(mapper.HandlerKey)
	return operation{
		Label: op.Label, Summary: op.Summary, Tags: op.Tags, IsDeprecated: op.Deprecated, IsOptedIn: op.Enabled,
		Handler: handler.Get("name").Scalar(), WorkflowSpaceID: handler.Get("workflowSpaceId").Scalar(),
		ToolName: op.Name, Verdict: op.Verdict, Causes: causesOf(op), Name: op.Mapped.NameBase, Description: op.Description,
	}
}

func argumentsOf(op *mapper.Operation) (arguments []argument) {
	required := op.Arguments.RequiredNames()
	for _, p := range op.Arguments.Properties {
		arguments = append(arguments, argument{p.Name, p.Schema.Description, required[p.Name]})
	}
	return arguments
}

// causesOf gives the first cause for each of an operation's codes.
func causesOf(op optin.Operation) []string {
	var causes []string
	for _, code := range op.Codes {
		first := slices.IndexFunc(op.Mapped.Reasons, func(r *mapper.Reason) bool {
			return r.Code == code && r.Effect != mapper.Remark
		})
		causes = append(causes, op.Mapped.Reasons[first].Cause)
	}
	return causes
}
