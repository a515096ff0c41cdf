package contract

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/mapper"
)

// joinMissingListeners replaces the changes of a listener of which nothing is served by one change.
func joinMissingListeners(changes []Change, predicted *List, served []*mapper.Tool) []Change {
	bySlug := map[string][]string{}
	slugOf := map[string]string{}
	for _, tool := range predicted.Listed() {
		if slug := tool.Origin.Slug; slug != "" && tool.Origin.Kind == mapper.ListenerOperation && !tool.Unresolved {
			bySlug[slug], slugOf[tool.Name] = append(bySlug[slug], tool.Name), slug
		}
	}
	for slug, names := range bySlug {
		prefix := mapper.Sanitize(slug) + "_"
		isOwn := func(tool *mapper.Tool) bool {
			other, isPredicted := slugOf[tool.Name]
			return other == slug || !isPredicted && strings.HasPrefix(tool.Name, prefix)
		}
		if len(names) < 2 || slices.ContainsFunc(served, isOwn) {
			delete(bySlug, slug)
		}
	}
	var joined []Change
	for _, change := range changes {
		slug := slugOf[change.Tool]
		switch names := bySlug[slug]; {
		case change.Kind != Missing || names == nil:
			joined = append(joined, change)
		case change.Tool == names[0]:
			joined = append(joined, Change{
				Kind: Missing, Tool: mapper.Sanitize(slug) + "_*", Tools: names, Breaking: true,
				Message: fmt.Sprintf("none of the %d tools of this listener is served: it may not be deployed or reloaded yet, "+
					"it may have another slug on the gateway, or the gateway can't load its document", len(names)),
			})
		}
	}
	return joined
}
