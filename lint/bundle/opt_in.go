package bundle

import (
	"strconv"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// optInAll gives each operation what xmcplint enable would: the opt-in, a name that is free, and a handler.
func optInAll(tree *node) {
	count := 0
	for _, op := range operationsOf(tree) {
		if op.optsIn() {
			continue
		}
		count++
		op.take(mapper.EnabledKey)
		op.put(mapper.EnabledKey, op.newNode(document.Bool, "true"))
		if op.get(mapper.NameKey) == nil {
			op.put(mapper.NameKey, op.newText("candidate_"+strconv.Itoa(count)))
		}
		if op.get(mapper.HandlerKey) == nil {
			handler := op.newMap()
			handler.put("name", op.newText("AnyHandler"))
			op.put(mapper.HandlerKey, handler)
		}
	}
}
