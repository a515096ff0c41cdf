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
				values = append(values, nestedText(value))
			}
		}
		slices.Sort(values)
		return strings.Join(slices.Compact(values), ",")
	case schema.Default:
		return nestedText(e.Value)
	}
	return e.Text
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
