package bundle

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"

	"xmcplint/mapper/document"
)

// markerKey holds the name of the bundle's source and a checksum of its content. The checksum
// tells a file that may be replaced from one that somebody has written or edited.
const markerKey = "x-xmcplint-bundle"

// Marked returns the text of a bundle with the marker as its last key. JSON's syntax is valid in YAML too.
// Format 2 adds the hidden arguments, since nothing else in a committed bundle shows that one is left out on purpose.
func Marked(doc *document.Document, source string, hidden []HiddenArgument) string {
	var entries []string
	for _, h := range hidden {
		entries = append(entries, fmt.Sprintf(`[%q, %q, %q]`, h.Method, escaped(h.Path), escaped(h.Name)))
	}
	marker := fmt.Sprintf(`"source": %q, "checksum": %q}`, escaped(source), Checksum(doc))
	if len(entries) > 0 {
		marker = `"format": 2, "hidden": [` + strings.Join(entries, ", ") + "], " + marker
	}
	marker = "{" + marker
	if doc.Root.Style != document.Flow {
		return doc.Text + markerKey + ": " + marker + "\n"
	}
	members, comma := strings.TrimRight(doc.Text[:strings.LastIndexByte(doc.Text, '}')], "\n"), ","
	if doc.Root.Len() == 0 {
		comma = ""
	}
	return members + comma + "\n  \"" + markerKey + "\": " + marker + "\n}\n"
}

// escaped escapes all but ASCII, since NSwag rejects some other characters in YAML.
func escaped(name string) string { return (&url.URL{Path: name}).EscapedPath() }

// HasMarker reports whether a document began as a bundle.
func HasMarker(doc *document.Document) bool { return doc.Root.Get(markerKey) != nil }

// MayHaveMarker looks only at the text.
func MayHaveMarker(content []byte) bool { return bytes.Contains(content, []byte(markerKey)) }

// SourceOf returns the name that [Marked] was given, if the content has not changed since.
// Changes of layout, such as line ends or those of a formatter, don't count.
func SourceOf(doc *document.Document) (name string, isUnedited bool) {
	marker := doc.Root.Get(markerKey)
	if marker == nil || doc.SecondDocument.Source != nil {
		return "", false
	}
	if new(document.Sizes).Of(doc.Root).Bytes > 4*int64(len(doc.Text)) { // a bundle has no aliases to expand
		return "", false
	}
	name, err := url.PathUnescape(marker.Get("source").Scalar())
	return name, err == nil && marker.Get("checksum").Scalar() == Checksum(doc)
}

// HiddenIn returns the arguments that [Marked] was given.
func HiddenIn(doc *document.Document) (hidden []HiddenArgument) {
	for entry := range doc.Root.Get(markerKey, "hidden").Items() {
		part := func(i int) string {
			text, _ := url.PathUnescape(entry.Item(i).Scalar()) // an edited entry hides nothing
			return strings.Clone(text)
		}
		hidden = append(hidden, HiddenArgument{Method: part(0), Path: part(1), Name: part(2)})
	}
	return hidden
}

// IsSame reports whether an unedited bundle has the same content as a text from [Marked], or has its [Checksum].
func IsSame(unedited *document.Document, marked string) bool {
	return strings.HasSuffix(strings.TrimRight(marked, "\"}\n"), unedited.Root.Get(markerKey, "checksum").Scalar())
}

// Checksum is the same for documents that differ only in their layout and their marker.
func Checksum(doc *document.Document) string {
	hash := sha256.New()
	buffer := make([]byte, 0, len(doc.Text))
	for key, value := range doc.Root.Members() {
		if key.Text != markerKey {
			hash.Write(value.AppendJSON(document.AppendQuoted(buffer, key.Text)))
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}
