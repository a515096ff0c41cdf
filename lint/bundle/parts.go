package bundle

import "xmcplint/mapper/document"

// Part is a file that a document refers to, directly or through another part.
type Part struct {
	Name string
	// Standalone is set for an OpenAPI document with operations that the referring one doesn't take in.
	Standalone bool
	// Targets are the places in it that are used, such as "#/components/schemas/Order", or "#" for all of it.
	Targets []string
}

// Parts returns the files that a document refers to, in the order of their first use.
func Parts(root *document.Document, read Reader) []Part {
	if !refersToFile(root) {
		return nil
	}
	b := newBundler(root, read)
	b.resolve()
	return b.parts()
}

func refersToFile(doc *document.Document) (found bool) {
	document.Walk(doc.Root, func(path document.Path) bool {
		step := path.Last()
		if step.Key.Scalar() == "$ref" && step.Value.Is(document.String) {
			to := parseAddress(step.Value.Text)
			found = found || !to.isLocal() && !to.isAbsolute()
		}
		return !found
	})
	return found
}

func (b *bundler) parts() []Part {
	var parts []Part
	for _, f := range b.loaded[1:] {
		parts = append(parts, Part{f.doc.Name, b.isStandalone(f.tree), f.targets.items})
	}
	return parts
}

func (b *bundler) isStandalone(tree *node) bool {
	if tree.get("openapi") == nil && tree.get("swagger") == nil {
		return false
	}
	for path, item := range tree.get("paths").members() {
		if path.text == "$ref" {
			return true
		}
		for key, value := range item.members() {
			isOperation := one(pathItem).below(key.text) == one(operation) // or a $ref to some
			if isOperation && !b.takenIn[item] && !b.takenIn[value] {
				return true
			}
		}
	}
	return false
}
