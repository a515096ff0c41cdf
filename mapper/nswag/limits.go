package nswag

import (
	"fmt"

	"xmcplint/mapper/document"
)

const (
	maxYAMLLevels = 50      // YamlDotNet's serializer; scalars count
	maxJSONLevels = 128     // NJsonSchema's setting for Newtonsoft; scalars don't count
	oldJSONLevels = 64      // Newtonsoft's default, which applies in 13.20
	maxJSONBytes  = 1 << 30 // the longest .NET string, which the YAML step must build
)

// checkText finds the faults that come before NSwag's classes are filled.
func checkText(doc *document.Document) []Fault {
	var faults []Fault
	var sizes document.Sizes
	size, limit := sizes.Of(doc.Root), maxJSONLevels
	if doc.Format == document.YAML {
		faults, limit = checkYAMLStep(doc), maxYAMLLevels
	}
	if size.Bytes > maxJSONBytes {
		faults = append(faults, Fault{
			Kind: TooLarge, RejectedBy: AllReleases, At: doc.Span(doc.Root),
			Message: "the aliases expand to more than 1 GiB of JSON, which is too much for NSwag",
			Help:    "use $refs instead of nested aliases",
		})
	}
	const help = "move the inner part under components and refer to it with $ref"
	problem := func(limit int) string { return fmt.Sprintf("can't read more than %d levels of nesting", limit) }
	if deep := tooDeep(doc, size, limit, &sizes); deep != nil {
		return append(faults, Fault{
			Kind: TooDeep, RejectedBy: AllReleases, At: doc.Span(deep), Message: "NSwag " + problem(limit), Help: help,
		})
	}
	if deep := tooDeep(doc, size, oldJSONLevels, &sizes); deep != nil {
		at := document.Member{Value: deep}
		return append(faults, DeepJSON.fault(AllReleases, doc.Span(deep), at, problem(oldJSONLevels), help))
	}
	return faults
}

// tooDeep returns a node that is past the limit, or nil.
func tooDeep(doc *document.Document, size document.Size, limit int, sizes *document.Sizes) *document.Node {
	if size.Levels <= limit {
		return nil
	}
	if deepest := nodeBelow(doc.Root, limit, sizes); doc.Format == document.YAML || deepest.IsContainer() {
		return deepest
	}
	return nil
}

// nodeBelow returns a node that many levels below n, and a map or list if there is one.
func nodeBelow(n *document.Node, levels int, sizes *document.Sizes) *document.Node {
	for range levels {
		var deepest *document.Node
		most := 0
		consider := func(child *document.Node) {
			depth := 2 * sizes.Of(child).Levels
			if child.IsContainer() {
				depth++ // an empty map or list wins over a scalar
			}
			if depth > most {
				deepest, most = child, depth
			}
		}
		for _, value := range n.WrittenMembers() {
			consider(value)
		}
		for item := range n.Items() {
			consider(item)
		}
		if deepest == nil {
			break
		}
		n = deepest
	}
	return n
}
