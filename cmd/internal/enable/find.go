package enable

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"xmcplint/lint/optin"
	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

func label(op nswag.Operation) string { return strings.ToUpper(op.Method.Text) + " " + op.Path.Text }

func operationID(op nswag.Operation) string { return op.Field("operationId").Value.Scalar() }

// find returns the operations that the queries name, each once, in the order of the queries.
func find(declared []nswag.Operation, queries []string) ([]nswag.Operation, error) {
	byName := map[string][]nswag.Operation{}
	for _, op := range declared {
		byName[label(op)] = append(byName[label(op)], op)
		if id := operationID(op); id != "" && id != label(op) {
			byName[id] = append(byName[id], op)
		}
	}
	var found []nswag.Operation
	var errs []error
	seen := map[string]bool{}
	for _, query := range queries {
		matches := byName[query]
		if matches == nil {
			method, path, _ := strings.Cut(strings.TrimSpace(query), " ")
			matches = byName[strings.ToUpper(method)+" "+strings.TrimSpace(path)]
		}
		switch {
		case len(matches) == 0:
			errs = append(errs, notFound(query, slices.Sorted(maps.Keys(byName))))
		case len(matches) > 1:
			errs = append(errs, fmt.Errorf(`%s is the operationId of %s; name one as "METHOD /path"`,
				wording.Quote(query), wording.ListOf(matches, label)))
		case !seen[label(matches[0])]:
			seen[label(matches[0])], found = true, append(found, matches[0])
		}
	}
	return found, errors.Join(errs...)
}

func notFound(query string, names []string) error {
	hint := wording.Hint(query, names)
	if nswag.IsMethod(strings.ToLower(query)) || strings.HasPrefix(query, "/") {
		hint = `; put the method and the path in one pair of quotes, such as "GET /orders"`
	} else if hint == "" {
		hint = "; xmcplint tools --all lists the operations"
	}
	return fmt.Errorf("the document has no operation %s%s", wording.Quote(query), hint)
}

// Tagged returns the labels of the operations that have one of the tags, the deprecated ones apart.
func (r Request) Tagged(tags []string) (current, deprecated []string, err error) {
	if err := r.listener.Document.Err; err != nil {
		return nil, nil, err
	}
	used := map[string]bool{}
	for _, op := range r.listener.Declared {
		isTagged := false
		for _, tag := range optin.TagsOf(op.Node) {
			used[tag], isTagged = true, isTagged || slices.Contains(tags, tag)
		}
		switch {
		case !isTagged:
		case optin.IsDeprecated(op.Node) && !mapper.OptsIn(op.Node.Get(mapper.EnabledKey)):
			deprecated = append(deprecated, label(op))
		default:
			current = append(current, label(op))
		}
	}
	return current, deprecated, optin.CheckTags(tags, used)
}

// Labels returns the method and path of each operation that the request names.
func (r Request) Labels() (labels []string, err error) {
	found, err := find(r.listener.Declared, r.Operations)
	for _, op := range found {
		labels = append(labels, label(op))
	}
	return labels, err
}
