package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"xmcplint/mapper/document"
)

// write returns the tree as a document, which can be checked like any other.
func write(tree *node, name string, format document.Format) (*document.Document, error) {
	root := printable(tree, format, false)
	doc := document.Print(name, &root, format)
	if len(doc.Text) > document.MaxBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", document.MaxBytes>>20)
	}
	return doc, nil
}

// printable takes isText for the values of a string schema, where YAML's 007 means "007" and not 7.
func printable(n *node, format document.Format, isText bool) document.Node {
	switch {
	case n.kind == document.Null:
		return document.Node{Text: "null"}
	case !n.isContainer() && format == document.JSON:
		return jsonScalar(n, isText)
	case !n.isContainer():
		return document.Node{Kind: n.kind, Text: n.text, Style: yamlStyle(n)}
	}
	children := make([]document.Node, len(n.children))
	isStringSchema := format == document.JSON && n.get("type").scalar() == "string"
	for i, child := range n.children {
		if n.kind == document.Map {
			isText = isStringSchema && i%2 == 1 && slices.Contains(valueKeywords, n.children[i-1].text)
		}
		children[i] = printable(child, format, isText)
	}
	if n.kind == document.Map {
		return document.NewMap(children...)
	}
	list := document.NewList(children...)
	if n.style != document.Flow || n.file.doc.Format != document.YAML {
		list.Style = document.Plain
	}
	return list
}

var valueKeywords = []string{"default", "enum", "const", "example"}

// jsonScalar keeps a number as it is written where JSON allows that, so that version 1.10 doesn't become 1.1.
func jsonScalar(n *node, isText bool) document.Node {
	scalar := document.Node{Kind: n.kind, Text: n.text}
	switch {
	case n.kind == document.String || jsontext.Value(n.text).IsValid():
	case isText:
		scalar.Kind = document.String
	default:
		scalar.Text = scalar.JSON()
	}
	return scalar
}

// yamlStyle keeps the author's block text and double quotes, and the quotes that any YAML reader needs.
func yamlStyle(n *node) document.Style {
	switch {
	case n.style == document.Plain, n.style == document.BlockText:
		return n.style
	case n.style == document.DoubleQuoted && n.file.doc.Format == document.YAML:
		return n.style
	case mayBeTypedInYAML11(n.text):
		return document.SingleQuoted
	}
	return document.Plain
}

var yaml11Words = []string{"y", "n", "yes", "no", "on", "off", "=", "<<", "inf", "nan"}

// mayBeTypedInYAML11 holds for all that its readers take for a boolean, a number such as 1:30 or 1_000, or a date.
func mayBeTypedInYAML11(text string) bool {
	unsigned := strings.TrimLeft(text, "+-.")
	if unsigned != "" && unsigned[0] >= '0' && unsigned[0] <= '9' {
		return !strings.Contains(text, "\n")
	}
	return len(unsigned) <= 3 && slices.Contains(yaml11Words, strings.ToLower(unsigned))
}
