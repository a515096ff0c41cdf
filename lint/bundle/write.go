package bundle

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"xmcplint/mapper/document"
)

// write returns the tree as text, parsed again so that it can be checked like any other document.
func write(tree *node, name string, format document.Format) (*document.Document, error) {
	var text strings.Builder
	var err error
	if format == document.JSON {
		encoder := jsontext.NewEncoder(&text, jsontext.WithIndent("  "), jsontext.AllowDuplicateNames(true))
		err = writeJSON(encoder, tree, false)
	} else {
		err = (&yamlWriter{out: &text}).writeMap(tree, nil)
	}
	if err != nil {
		return nil, err
	}
	if text.Len() > document.MaxBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", document.MaxBytes>>20)
	}
	doc := document.ParseSource(document.SourceOf(name, text.String()), format)
	if doc.Err != nil {
		return nil, errors.New(doc.Err.Message)
	}
	return doc, nil
}

// writeJSON takes isText for the values of a string schema, where YAML's 007 means "007" and not 7.
func writeJSON(out *jsontext.Encoder, n *node, isText bool) error {
	if !n.isContainer() {
		return out.WriteValue(jsonScalar(n, isText))
	}
	begin, end := jsontext.BeginArray, jsontext.EndArray
	if n.kind == document.Map {
		begin, end = jsontext.BeginObject, jsontext.EndObject
	}
	if err := out.WriteToken(begin); err != nil {
		return err
	}
	isStringSchema := n.get("type").scalar() == "string"
	for i, child := range n.children {
		if n.kind == document.Map {
			isText = isStringSchema && i%2 == 1 && slices.Contains(valueKeywords, n.children[i-1].text)
		}
		if err := writeJSON(out, child, isText); err != nil {
			return err
		}
	}
	return out.WriteToken(end)
}

var valueKeywords = []string{"default", "enum", "const", "example"}

// jsonScalar keeps a number as it is written where JSON allows that, so that version 1.10 doesn't become 1.1.
func jsonScalar(n *node, isText bool) jsontext.Value {
	switch written := jsontext.Value(n.text); {
	case n.kind == document.Null:
		return jsontext.Value("null")
	case n.kind != document.String && written.IsValid():
		return written
	case n.kind == document.String || isText:
		return document.AppendQuoted(nil, n.text)
	}
	return (&document.Node{Kind: n.kind, Text: n.text}).AppendJSON(nil)
}
