package bundle

import (
	"slices"

	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Part is a file that a document refers to, directly or through another part.
type Part struct {
	Name string
	// Standalone is set for an OpenAPI document with operations that the referring one doesn't take in.
	Standalone bool
	// Targets are the places in it that are used, such as "#/components/schemas/Order", or "#" for all of it.
	Targets []string
	// Root is the place of the whole file, judged by its first use.
	Root grammar.Place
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
		parts = append(parts, Part{f.doc.Name, b.isStandalone(f.tree), f.targets.items, f.root})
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

var shapeRoles = map[role]nswag.Role{
	schema: nswag.SchemaRole, parameter: nswag.ParameterRole, requestBody: nswag.RequestBodyRole,
	pathItem: nswag.PathItemRole, operation: nswag.OperationRole, response: nswag.ResponseRole,
	mediaType: nswag.MediaTypeRole, allComponents: nswag.ComponentsRole,
}

// noteUse works out what a part holds from the first reference to it.
func (b *bundler) noteUse(ref *node, at slot) {
	to := addressOf(ref)
	if to.isLocal() {
		return
	}
	f := b.byName[b.fileNamedBy(ref)]
	if f == nil || f.isUsed {
		return
	}
	f.isUsed, f.root = true, grammar.Of(shapeRoles[at.role], b.isSwagger)
	segments := document.Segments("#" + to.fragment)
	for _, role := range []nswag.Role{nswag.RootRole, nswag.ComponentsRole} {
		if whole := grammar.Of(role, b.isSwagger); len(segments) > 1 && slices.Contains(whole.Keys(), segments[0]) {
			f.root = whole
			return
		}
	}
	if at.shape != single {
		f.root.Shape = f.root.Named()
	}
	for range segments {
		f.root.Shape = f.root.Named()
	}
}
