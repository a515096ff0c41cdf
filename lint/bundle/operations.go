package bundle

import (
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// pathOperation has its path and method as they are written.
type pathOperation struct {
	*node
	path, method string
}

func operationsOf(tree *node) (operations []pathOperation) {
	for path, item := range tree.get("paths").members() {
		for method, op := range item.members() {
			if nswag.IsMethod(method.text) && op.is(document.Map) {
				operations = append(operations, pathOperation{op, path.text, method.text})
			}
		}
	}
	return operations
}

// optsIn is [mapper.OptsIn] for a tree that can be changed.
func (op pathOperation) optsIn() bool {
	return strings.EqualFold(op.get(mapper.EnabledKey).scalar(), "true")
}
