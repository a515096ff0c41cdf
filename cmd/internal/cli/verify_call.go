package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"

	"xmcplint/lint/contract"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

func (v *verifier) readArguments() (*document.Document, error) {
	switch {
	case v.arguments != "" && v.call == "":
		return nil, errors.New("--args needs --call")
	case v.call != "" && v.source.endpoint == nil:
		return nil, errors.New("--call needs a URL, not a saved reply")
	}
	content := []byte(cmp.Or(v.arguments, "{}"))
	if name, isFile := strings.CutPrefix(v.arguments, "@"); isFile {
		var err error
		if content, err = v.readFile(name); err != nil {
			return nil, err
		}
	}
	doc := document.ParseJSON("--args", content)
	switch {
	case doc.Err != nil:
		return nil, fmt.Errorf("%w; if your shell removes the quotes, use --args @FILE", doc.Err)
	case !doc.Root.Is(document.Map):
		return nil, fmt.Errorf("--args must be a JSON object, not %s", doc.Root.Kind)
	case len(doc.Duplicates) > 0:
		return nil, fmt.Errorf("--args has the key %s twice", wording.Quote(doc.Duplicates[0].Kept.Key.Text))
	}
	return doc, nil
}

func (v *verifier) callTool(
	ctx context.Context, served []*mapper.Tool, drift []contract.Change, arguments *document.Document,
) (contract.Change, error) {
	called := contract.Change{Kind: contract.Called, Tool: v.call, Breaking: true}
	named := func(tool *mapper.Tool) bool { return tool.Name == v.call }
	versions := slices.Concat(served, v.predicted.Listed())
	versions = slices.DeleteFunc(versions, func(tool *mapper.Tool) bool { return !named(tool) })
	switch {
	case len(versions) == 0:
		var names []string
		for _, tool := range served {
			names = append(names, tool.Name)
		}
		return called, fmt.Errorf("nothing was called: the server has no tool %s%s",
			wording.Quote(v.call), wording.Hint(v.call, names))
	case !slices.ContainsFunc(served, named):
		called.Message = "it was not called, since it is not served"
		return called, nil
	case slices.ContainsFunc(drift, func(c contract.Change) bool { return c.Tool == v.call }):
		versions = versions[:1] // where they differ, the served schema decides
	}
	// The prediction has the limits that the gateway may not copy.
	for _, tool := range versions {
		if err := rules.CheckArguments(tool.Input, arguments.Root); err != nil {
			return called, fmt.Errorf("nothing was called: the arguments don't match the schema of %s: %w", v.call, err)
		}
	}
	// The arguments are sent as typed, without comments, since encoding them again would round long decimals.
	result, err := v.source.endpoint.Server().Call(ctx, v.call, jsonc.ToJSON([]byte(arguments.Text)))
	if err != nil {
		return called, fmt.Errorf("%w\nthe call is not retried, and the workflow may have run", err)
	}
	called.Breaking, called.Message = !result.Succeeded, "the call failed: "+result.Text
	called.Result = result.JSON
	if result.Succeeded {
		called.Message = "the call succeeded: " + result.Text
	}
	return called, nil
}
