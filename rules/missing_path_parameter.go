package rules

import (
	"regexp"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "missing-path-parameter",
	Severity: lint.Error,
	Basis:    lint.OpenAPI,
	Summary:  "A placeholder in the path has no parameter.",
	Doc: `
Arguments come from the declared parameters, not from the path. The tool is published, but an agent can't fill in the
placeholder, so its calls fail.

A placeholder such as ´/orders/:id´ is reported too. OpenAPI reads it as plain text, and only knows ´/orders/{id}´.

## How to fix it

Add a parameter with ´in: path´ and exactly the placeholder's name. Write the placeholder in braces.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		for _, op := range l.Operations {
			if slices.ContainsFunc(op.Reasons, mayHideParameter) {
				continue
			}
			for _, placeholder := range pathPlaceholders(op.Origin.Path) {
				name := wording.Shorten(placeholder.name, 80)
				cause := "{" + name + "} has no path parameter, so agents can't fill it in"
				advice := "add the parameter {name: " + name + ", in: path, required: true, schema: {type: string}}"
				if placeholder.afterColon {
					cause = ":" + name + " is not a placeholder in OpenAPI, so agents can't fill it in"
					advice = "write {" + name + "} in the path, and declare a path parameter with that name"
				} else if slices.ContainsFunc(op.Parameters, placeholder.isFilledBy) {
					continue
				}
				pass.Report(problem(op.PathAt, placeholder.name, cause, advice), &op.Tool)
			}
		}
	},
})

// mayHideParameter is true for a reason that is itself why a declared parameter is missing.
func mayHideParameter(reason *mapper.Reason) bool {
	return reason.Code == mapper.FragileRef || reason.LosesArguments
}

type pathPlaceholder struct {
	// written is what is between the braces. The name lacks the marks of ASP.NET's {*rest}, {id?} and {id:int}.
	written, name string
	afterColon    bool
}

func (p pathPlaceholder) isFilledBy(parameter *mapper.Parameter) bool {
	return parameter.In == mapper.InPath && (parameter.Name == p.name || parameter.Name == p.written)
}

var colonPlaceholder = regexp.MustCompile(`/:([A-Za-z_]\w*)`)

func pathPlaceholders(path string) []pathPlaceholder {
	var found []pathPlaceholder
	for _, part := range strings.Split(path, "{")[1:] {
		if written, _, closed := strings.Cut(part, "}"); closed {
			name, _, _ := strings.Cut(strings.Trim(written, "*?"), ":")
			found = append(found, pathPlaceholder{written: written, name: name})
		}
	}
	if strings.Contains(path, "/:") {
		for _, match := range colonPlaceholder.FindAllStringSubmatch(path, -1) {
			found = append(found, pathPlaceholder{written: match[1], name: match[1], afterColon: true})
		}
	}
	return found
}
