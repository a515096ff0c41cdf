package contract

import (
	"fmt"
	"slices"
	"strings"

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
			differences = append(differences, accept.Change{Kind: accept.Widened, Text: "is served without its " + keyword})
		} else if got != want {
			differences = append(differences, accept.Change{Kind: accept.Undecided, Text: fmt.Sprintf(
				"is served with the %s %s, not %s", keyword, wording.Quote(got), wording.Quote(want))})
		}
	}
	return differences
}

// keywordValue returns a text that is the same for values that differ only in order or in quotes.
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

func valueText(value *document.Node) string {
	if value.Is(document.String) {
		return value.Text
	}
	return value.JSON()
}
