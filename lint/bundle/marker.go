package bundle

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"xmcplint/mapper/document"
)

// markerKey holds a checksum of the rest of the bundle. It tells a file that may
// be replaced from one that somebody has written or edited.
const markerKey = "x-xmcplint-bundle"

// Marked returns the text of a bundle with the marker as its last key.
func Marked(doc *document.Document) string {
	if doc.Format == document.YAML {
		return fmt.Sprintf("%s%s: %s\n", doc.Text, markerKey, checksum(doc))
	}
	members := strings.TrimRight(doc.Text[:strings.LastIndexByte(doc.Text, '}')], "\n")
	if doc.Root.Len() > 0 {
		members += ","
	}
	return fmt.Sprintf("%s\n  %q: %q\n}\n", members, markerKey, checksum(doc))
}

// HasMarker reports whether a document began as a bundle.
func HasMarker(doc *document.Document) bool { return doc.Root.Get(markerKey) != nil }

// IsUnedited reports whether a document is a bundle whose content has not changed since it was written.
// Changes of layout, such as line ends or a formatter's, don't count.
func IsUnedited(doc *document.Document) bool {
	return HasMarker(doc) && doc.SecondDocument.Source == nil &&
		new(document.Sizes).Of(doc.Root).Bytes <= 4*int64(len(doc.Text)) && // a bundle has no aliases to expand
		doc.Root.Get(markerKey).Scalar() == checksum(doc)
}

func checksum(doc *document.Document) string {
	hash := sha256.New()
	for key, value := range doc.Root.Members() {
		if key.Text != markerKey {
			hash.Write(value.AppendJSON(document.AppendQuoted(nil, key.Text)))
		}
	}
	return fmt.Sprintf("generated-%x", hash.Sum(nil)[:16])
}
