// Package wording helps to write messages: counts, lists, quoted text and suggestions.
package wording

import (
	"strconv"
	"strings"
)

// Count returns "1 tool" or "2 tools".
func Count(n int, noun string) string {
	return strconv.Itoa(n) + " " + Plural(n, noun, noun+"s")
}

// Plural returns one where n is 1, and many otherwise.
func Plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Names past this many are counted, not listed.
const listed = 4

// List returns "a", "a and b" or "a, b, c and 7 more".
func List(names []string) string { return ListOf(names, func(name string) string { return name }) }

// ListOf is [List] for things that have a name. It asks only for the names that it shows.
func ListOf[T any](things []T, name func(T) string) string {
	return join(firstFew(things, name), " and ")
}

// ChoicesOf is [ListOf] with "or".
func ChoicesOf[T any](things []T, name func(T) string) string {
	return join(firstFew(things, name), " or ")
}

func firstFew[T any](things []T, name func(T) string) []string {
	var names []string
	for _, thing := range things[:min(len(things), listed)] {
		names = append(names, name(thing))
	}
	if len(things) > listed {
		names[listed-1] = strconv.Itoa(len(things)-listed+1) + " more"
	}
	return names
}

// Choices returns "a, b or c".
func Choices(names []string) string { return join(names, " or ") }

func join(names []string, conjunction string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + conjunction + names[len(names)-1]
}

// Quote puts a user's text in quotes, cut short where it would make the message hard to read.
func Quote(text string) string { return strconv.Quote(Shorten(text, 80)) }

// Shorten cuts text to limit characters, the last of them an ellipsis.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	count, cut := 0, 0
	for offset := range text {
		if count++; count == limit {
			cut = offset
		} else if count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}

// QuoteDifference quotes two texts from shortly before their first difference, since long ones are cut.
func QuoteDifference(was, is string) (string, string) {
	const context = 30
	same := 0
	for same < min(len(was), len(is)) && was[same] == is[same] {
		same++
	}
	if start := strings.LastIndexByte(was[:max(same-context, 0)], ' '); start > 0 {
		was, is = "…"+was[start:], "…"+is[start:]
	}
	return strconv.Quote(Shorten(was, 200)), strconv.Quote(Shorten(is, 200))
}
