package lint

import (
	"regexp"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// MayBeListener is a quick look at the text, so that most other files need not be parsed.
func MayBeListener(text string) bool {
	return slices.ContainsFunc(listenerWords, func(word string) bool { return strings.Contains(text, word) })
}

var listenerWords = []string{
	"paths", "openapi", "swagger", "x-mcp-", "Paths", "OpenAPI", "Openapi", "OpenApi", "Swagger", "PATHS", "p\x00a\x00t\x00h",
}

var (
	versionNumber = regexp.MustCompile(`^v?\d`)
	listenerText  = regexp.MustCompile(`(?im)(^\s?|[{,]\s*|^\s*["'])["']?(openapi|swagger)["']?\s*:\s*["']?\d|x-(mcp-enabled|operation-handler)["']?\s*:|^paths\s*:\s*["']?/`)
	listenerLine  = regexp.MustCompile(`(?im)^[ \t{,]*["']?(openapi|swagger|paths|x-mcp-enabled|x-operation-handler)["']?\s*:`)
	overlayLine   = regexp.MustCompile(`(?m)^(overlay|[ \t{]*"overlay")\s*:\s*["']?\d`)
	// dataStart matches text that begins as JSON or as a YAML map does.
	dataStart = regexp.MustCompile(`\A(\s|#.*\n|---)*([{\[/"'` + "`" + `]|[\w-]+:\s)`)
)

// textLooksLikeListener reads through the NULs of UTF-16 that has no byte-order mark.
// Other text, such as a report, may quote a listener's keys. There they count only at the start of a line.
func textLooksLikeListener(text string) bool {
	text = strings.ReplaceAll(text, "\x00", "")
	head := headOf(text)
	isData := dataStart.MatchString(head) || listenerLine.MatchString(head)
	return isData && !overlayLine.MatchString(head) && listenerText.MatchString(text)
}

// headOf is for signs that are near the start. A regular expression takes long to search a large file.
func headOf(text string) string { return text[:min(len(text), 64<<10)] }

// LooksLikeOverlay tells an overlay from a listener, whose annotations it may hold.
// One with a syntax error is judged by its text.
func LooksLikeOverlay(doc *document.Document) bool {
	if doc.Err != nil {
		return overlayLine.MatchString(headOf(doc.Text))
	}
	root := doc.Root
	return root.Get("overlay") != nil && root.Get("actions") != nil && root.Get("paths") == nil
}

// LooksLikeListener reports whether a file that nobody named is an OpenAPI document.
// One with a syntax error is judged by its text, so that it is never skipped.
func LooksLikeListener(doc *document.Document) bool {
	if doc.Err != nil {
		return textLooksLikeListener(doc.Text)
	}
	if versionNumber.MatchString(doc.Root.Folded("openapi").Scalar()) || versionNumber.MatchString(doc.Root.Folded("swagger").Scalar()) {
		return true
	}
	for path, item := range doc.Root.Folded("paths").Members() {
		if strings.HasPrefix(path.Text, "/") && item.Is(document.Map) {
			return true
		}
	}
	if !strings.Contains(doc.Text, mapper.EnabledKey) || LooksLikeOverlay(doc) {
		return false
	}
	// A mistake in the first lines can leave nothing of OpenAPI but the opt-in.
	optsIn := false
	document.Walk(doc.Root, func(path document.Path) bool {
		optsIn = optsIn || path.Last().Key.Scalar() == mapper.EnabledKey && mapper.OptsIn(path.Last().Value)
		return !optsIn
	})
	return optsIn || doc.SecondDocument.Source != nil && doc.Root.IsNull()
}
