package loadable

import (
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// fixMisplacedKeyword handles additionalProperties among the properties, where it limits nothing. Moving
// false closes the schema. That is only done for a tool's input: elsewhere it is enough that the document loads.
func (f *fixer) fixMisplacedKeyword(keyword document.Member) *autofix.Fix {
	properties := f.above(keyword.Key, 1).Value
	if nswag.True(keyword.Value) || f.isToolInput(properties) {
		return autofix.NewCorrection("move it out of properties", f.moveUp(keyword))
	}
	return autofix.NewCorrection("remove it, so that this schema, which no tool uses, still allows other properties",
		edit.Remove(f.doc, properties, keyword))
}

// isToolInput reports whether the parameters or the body of an opted-in operation lead to a map or list.
func (f *fixer) isToolInput(n *document.Node) bool {
	if f.inputs != nil {
		return f.inputs[n.Identity()]
	}
	f.inputs = map[*document.Node]bool{}
	var pending []*document.Node
	for _, op := range f.model.Operations() {
		if mapper.OptsIn(op.Node.Get(mapper.EnabledKey)) {
			pending = append(pending, op.Node.Get("parameters"), op.PathItem.Node.Get("parameters"), op.Node.Get("requestBody"))
		}
	}
	for i := 0; i < len(pending); i++ {
		next := pending[i]
		if !next.IsContainer() || f.inputs[next.Identity()] {
			continue
		}
		f.inputs[next.Identity()] = true
		pending = append(pending, f.index.Follow(f.doc.Root, next.Get("$ref").Scalar()))
		for index := range next.Len() {
			pending = append(pending, next.Entry(index).Value)
		}
	}
	return f.inputs[n.Identity()]
}
