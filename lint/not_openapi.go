package lint

import (
	"regexp"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// A file that is named or listed gets more benefit of the doubt than one that a search finds: see [LooksLikeListener].
// But it may be any file, such as .env, so it is only quoted if there is some sign of OpenAPI in it.

var (
	rootKeys = []string{"openapi", "swagger", "info", "paths", "components"}
	keyText  = regexp.MustCompile(`(?m)(?:^|[{,])\s*["']?(` + strings.Join(rootKeys, "|") +
		`|responses|operationId|x-mcp[\w-]*|x-operation-handler)["']?\s*:`)
)

// hasSignsOfOpenAPI holds for a listener whose first lines have a mistake, too.
func hasSignsOfOpenAPI(doc *document.Document) bool {
	if doc.Err != nil || doc.SecondDocument.Source != nil {
		keys := keyText.FindAllStringSubmatch(strings.ReplaceAll(doc.Text, "\x00", ""), 100)
		hasTwoKeys := slices.ContainsFunc(keys, func(key []string) bool { return key[1] != keys[0][1] })
		return hasTwoKeys && !overlayLine.MatchString(headOf(doc.Text))
	}
	present := slices.DeleteFunc(slices.Clone(rootKeys), func(key string) bool { return !mayBeSection(key, doc.Root.Get(key)) })
	return len(present) > 1 || !LooksLikeOverlay(doc) && hasOperationKey(doc.Root)
}

// mayBeSection tells OpenAPI's sections from settings with the same keys, such as paths: {data: /srv}.
func mayBeSection(key string, value *document.Node) bool {
	if key == "openapi" || key == "swagger" || value == nil {
		return value != nil
	}
	for name, member := range value.Members() {
		if key != "info" && member.IsScalar() && !strings.HasPrefix(name.Text, "/") {
			return false
		}
	}
	return !value.IsScalar()
}

// hasOperationKey looks at any depth, since wrong indentation can put the operations anywhere.
func hasOperationKey(root *document.Node) (found bool) {
	document.Walk(root, func(path document.Path) bool {
		key := strings.ToLower(path.Last().Key.Scalar())
		isInPath := len(path) > 2 && strings.HasPrefix(path[len(path)-3].Key.Scalar(), "/")
		found = found || strings.HasPrefix(key, "x-mcp") || key == mapper.HandlerKey || key == "responses" && isInPath
		return !found
	})
	return found
}

// withoutText returns a document that has only an error, so that nothing can quote the file.
func withoutText(doc *document.Document) *document.Document {
	source := document.SourceOf(doc.Name, "")
	err := &document.SyntaxError{
		Cause: document.NotOpenAPI, Message: "the file is not an OpenAPI document", At: source.Range(0, 0),
		Help: "check that this is the right file; an OpenAPI document has the keys openapi, info and paths",
	}
	if own := doc.Err; own != nil && (own.Cause == document.Empty || own.Cause == document.OverLimit) {
		err.Cause, err.Message, err.Help = own.Cause, own.Message, own.Help
	}
	return &document.Document{Source: source, Format: doc.Format, Err: err}
}
