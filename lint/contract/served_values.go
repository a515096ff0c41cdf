package contract

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// looseText returns a text that is the same for values that differ only in order or in how a gateway writes them.
func looseText(e schema.Entry) string {
	switch e.Keyword {
	case schema.Enum:
		var values []string
		for value := range e.Value.Items() {
			if !value.IsNull() { // null is a matter of the type
				values = append(values, valueText(value))
			}
		}
		slices.Sort(values)
		return strings.Join(slices.Compact(values), ",")
	case schema.Default:
		return valueText(e.Value)
	}
	return e.Text
}

// valueText leaves out what NSwag changes as it reads a value: at any depth, it makes text of
// YAML's numbers and booleans, and moves a time to the server's zone.
func valueText(value *document.Node) string {
	var parts []string
	switch value.Kind {
	case document.String:
		return strconv.Quote(normalizeTime(value.Text))
	case document.List:
		for item := range value.Items() {
			parts = append(parts, valueText(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case document.Map:
		for key, member := range value.Members() {
			parts = append(parts, strconv.Quote(key.Text)+":"+valueText(member))
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ",") + "}"
	default:
		return strconv.Quote(value.JSON())
	}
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
