package nswag

import (
	"fmt"

	"xmcplint/mapper/document"
)

const (
	maxYAMLLevels = 50      // YamlDotNet's serializer; scalars count
	maxJSONLevels = 128     // NJsonSchema's setting for Newtonsoft; scalars don't count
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
			Kind: TooLarge, At: doc.Span(doc.Root),
			Message: "the aliases expand to more than 1 GiB of JSON, which is too much for NSwag",
			Help:    "use $refs instead of nested aliases",
		})
	}
	if size.Levels <= limit {
		return faults
	}
	if deepest := nodeBelow(doc.Root, limit, &sizes); doc.Format == document.YAML || deepest.Kind >= document.Map {
		faults = append(faults, Fault{
			Kind: TooDeep, At: doc.Span(deepest),
			Message: fmt.Sprintf("the document is nested deeper than the %d levels that NSwag reads", limit),
			Help:    "move the inner part under components and refer to it with $ref",
		})
	}
	return faults
}

// nodeBelow returns a node that many levels below n, and a map or list if there is one.
func nodeBelow(n *document.Node, levels int, sizes *document.Sizes) *document.Node {
	for range levels {
		var deepest *document.Node
		most := 0
		consider := func(child *document.Node) {
			if depth := 2*sizes.Of(child).Levels + min(int(child.Kind/document.Map), 1); depth > most {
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
