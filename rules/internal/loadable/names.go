package loadable

import (
	"slices"
	"strconv"
	"strings"

	"xmcplint/mapper/nswag"
)

// Longer names are cut.
const maxNameLength = 80

func isAlphanumeric(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
}

// isPortableName reports whether a reference to the name needs no escape in any NSwag.
func isPortableName(name string) bool { return name != "" && !strings.ContainsAny(name, "/~%+ ") }

// nameFor describes a target by where it is, as in ListCratesResponse200 or ListCratesAddress.
func nameFor(r route, kind nswag.Component) string {
	var words []string
	switch kind {
	case nswag.Parameters:
		words = []string{r.target().Get("name").Scalar()}
	case nswag.Schemas, nswag.Responses:
		words = []string{ownerOf(r), partOf(r)}
	default:
		words = r.keys[len(r.keys)-1:]
	}
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(strings.Join(words, " "), func(r rune) bool { return !isAlphanumeric(r) }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if name.Len() == 0 {
		return "Component"
	}
	return name.String()[:min(name.Len(), maxNameLength)]
}

// ownerOf names the operation or component that a route leads into.
func ownerOf(r route) string {
	switch {
	case r.keys[0] == "paths" && len(r.keys) > 2 && r.nodes[2].Get("operationId").IsScalar():
		return r.nodes[2].Get("operationId").Text
	case r.keys[0] == "components" && len(r.keys) > 2:
		return r.keys[2]
	}
	return r.keys[min(1, len(r.keys)-1)]
}

// partOf names the innermost property, parameter, response or request body on a route.
func partOf(r route) string {
	suffix := ""
	if r.keys[len(r.keys)-1] == "items" {
		suffix = " item"
	}
	// The first three keys lead to the owner.
	for i, key := range slices.Backward(r.keys) {
		switch {
		case i < 2:
		case key == "requestBody":
			return "request" + suffix
		case i < 3:
		case r.keys[i-1] == "parameters":
			return r.nodes[i].Get("name").Scalar() + suffix
		case r.keys[i-1] == "responses":
			return "response " + key + suffix
		case slices.Contains([]string{"properties", "headers", "$defs", "definitions"}, r.keys[i-1]):
			return key + suffix
		}
	}
	return suffix
}

// uniqueName adds a number to a name that the section has already.
func (m *mover) uniqueName(section []string, wish string) string {
	prefix, existing := strings.Join(section, "/")+"/", m.doc.Root.Get(section...)
	name := wish
	for m.taken[prefix+name] > 0 || m.index.Member(existing, name).Key != nil {
		m.taken[prefix+wish] = max(m.taken[prefix+wish], 1) + 1
		name = wish + strconv.Itoa(m.taken[prefix+wish])
	}
	m.taken[prefix+name] = 1
	return name
}
