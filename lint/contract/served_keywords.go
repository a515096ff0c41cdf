package contract

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"xmcplint/mapper"
	"xmcplint/mapper/accept"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// copiedKeywordDifferences compares the predicted keywords that the gateway was seen to copy.
// It skips those that only the server has, since a gateway may add a format or a default of its own.
func copiedKeywordDifferences(profile mapper.KeywordProfile, predicted, served *mapper.Schema) []accept.Change {
	if profile == (mapper.KeywordProfile{}) {
		return nil
	}
	var differences []accept.Change
	keywords := append([]string{"enum", "format", "default", "pattern", "uniqueItems"}, mapper.BoundKeywords...)
	for _, keyword := range keywords {
		want, isPredicted := keywordValue(predicted, keyword)
		if !isPredicted || profile.Of(keyword) != mapper.Reads {
			continue
		}
		got, isServed := keywordValue(served, keyword)
		if !isServed {
			differences = append(differences,
				accept.Change{Kind: accept.Widened, Text: "is served without its " + keyword})
		} else if got != want {
			differences = append(differences, accept.Change{Kind: accept.Undecided, Text: fmt.Sprintf(
				"is served with the %s %s, not %s", keyword, wording.Quote(got), wording.Quote(want))})
		}
	}
	return differences
}

// keywordValue returns a text that is the same for values that differ only in order or in how they are written.
func keywordValue(s *mapper.Schema, keyword string) (text string, isPresent bool) {
	switch keyword {
	case "enum":
		var values []string
		for _, value := range s.Enum {
			if !value.IsNull() { // null is a matter of the type
				values = append(values, valueText(value))
			}
		}
		slices.Sort(values)
		return strings.Join(slices.Compact(values), ", "), len(values) > 0
	case "default":
		if s.Default == nil {
			return "", false
		}
		return valueText(s.Default), true
	case "format":
		return s.Format, s.Format != ""
	case "pattern":
		return s.Pattern, s.Pattern != ""
	case "uniqueItems":
		return "true", s.UniqueItems
	}
	return document.CanonicalNumber(s.Bound(keyword))
}

// valueText leaves out what NSwag changes as it reads a value: at any depth, it makes text of
// YAML's numbers and booleans, and moves a time to the server's zone.
func valueText(value *document.Node) string {
	var parts []string
	switch value.Kind {
	case document.String:
		return normalizeTime(value.Text)
	case document.List:
		for item := range value.Items() {
			parts = append(parts, nestedText(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case document.Map:
		for key, member := range value.Members() {
			parts = append(parts, strconv.Quote(key.Text)+":"+nestedText(member))
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ",") + "}"
	default:
		return value.JSON()
	}
}

// nestedText quotes only the text that could be taken for several values.
func nestedText(value *document.Node) string {
	text := valueText(value)
	if value.Is(document.String) && (text == "" || strings.ContainsAny(text, `,"[]{}`)) {
		return strconv.Quote(text)
	}
	return text
}

func normalizeTime(text string) string {
	const withoutZone = "2006-01-02T15:04:05.999999999"
	for _, layout := range []string{time.RFC3339Nano, withoutZone} {
		if parsed, err := time.Parse(layout, text); err == nil {
			return parsed.UTC().Format(layout)
		}
	}
	return text
}
