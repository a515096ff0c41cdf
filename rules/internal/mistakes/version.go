package mistakes

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// version finds a document that is written as OpenAPI 3 but doesn't say so, such as the fragment in the gateway's manual.
func (w *walker) version() {
	root, l := w.doc.Root, w.listener
	if key := grammar.PastedKey(w.doc); key != nil {
		cause := "this line starts with a no-break space or a long dash, so YAML reads that as part of the key"
		w.report(w.at(document.Member{Key: key}, Arguments, cause, "replace it with a plain space or dash").ofKind(IgnoredKey).orTypo())
	}
	usesOpenAPI3 := root.Get("components") != nil ||
		slices.ContainsFunc(l.Operations, func(op *mapper.Operation) bool { return op.Node.Get("requestBody") != nil })
	if !l.Model.Swagger2() || !usesOpenAPI3 || len(l.Operations) == 0 || w.usesSwagger2() {
		return
	}
	version := field("openapi", edit.String("3.0.3"))
	mistake := w.at(root.Entry(0), Arguments, "the document doesn't say that it is OpenAPI 3, so NSwag reads it as Swagger 2",
		`make openapi: "3.0.3" the first key of the document`)
	written := cmp.Or(root.FoldedMember("openapi"), root.FoldedMember("swagger"), root.FoldedMember("version"))
	if number := strings.TrimLeft(withoutCurlyQuotes(written.Value.Scalar()), "vV"); strings.HasPrefix(number, "3.") {
		version.Value = edit.String(number)
	}
	switch {
	case written.Key != nil:
		mistake.At = w.doc.MemberSpan(written)
		mistake.correct(edit.ReplaceMember(w.doc, written, version))
	case root.Get("info") == nil:
		mistake.correct(edit.Add(w.doc, root, "", version, field("info", placeholderInfo)))
	default:
		mistake.correct(edit.Add(w.doc, root, "", version))
	}
	// With only components, and nothing that refers to them, no tool depends on the version.
	hasBody := slices.ContainsFunc(l.Operations, func(op *mapper.Operation) bool { return op.Node.Get("requestBody") != nil })
	mistake.Key = "openapi"
	switch {
	case mistake.Fix == nil:
	case hasBody:
		w.report(mistake.ofKind(MissingVersion))
	case !l.Loads():
		w.report(mistake.ofKind(IgnoredKey))
	}
}

var placeholderInfo = edit.Map(field("title", edit.String("API")), field("version", edit.String("1.0")))

func (w *walker) usesSwagger2() bool {
	return w.doc.Root.Get("definitions") != nil || slices.ContainsFunc(w.listener.Operations, func(op *mapper.Operation) bool {
		return slices.Contains(op.Codes(), mapper.BodyParameter)
	})
}
