package wording

import (
	"slices"
	"strings"
)

// Dictionary is a list of words in which many others are looked up. It is safe for concurrent use.
type Dictionary struct {
	words map[string]bool
	// A typo leaves either the start or the end of a word as it is, so the word is nearby in one of these orders.
	byStart, byEnd []entry
}

type entry struct{ sortKey, word string }

// A suggestion is chosen from this many words on each side, in each order.
const neighbours = 20

// NewDictionary returns the dictionary of some words.
func NewDictionary(words []string) *Dictionary {
	d := &Dictionary{words: make(map[string]bool, len(words))}
	for _, word := range words {
		d.words[word] = true
		d.byStart = append(d.byStart, entry{strings.ToLower(word), word})
		d.byEnd = append(d.byEnd, entry{reversed(word), word})
	}
	slices.SortStableFunc(d.byStart, compareEntries)
	slices.SortStableFunc(d.byEnd, compareEntries)
	return d
}

// Has reports whether the dictionary has exactly this word.
func (d *Dictionary) Has(word string) bool { return d.words[word] }

// Hint is the package's [Hint], in a time that hardly grows with the dictionary.
func (d *Dictionary) Hint(word string) string {
	return Hint(word, slices.Concat(near(d.byStart, strings.ToLower(word)), near(d.byEnd, reversed(word))))
}

func near(entries []entry, sortKey string) []string {
	position, _ := slices.BinarySearchFunc(entries, entry{sortKey: sortKey}, compareEntries)
	var words []string
	for _, e := range entries[max(position-neighbours, 0):min(position+neighbours, len(entries))] {
		words = append(words, e.word)
	}
	return words
}

func compareEntries(a, b entry) int { return strings.Compare(a.sortKey, b.sortKey) }

func reversed(word string) string {
	letters := []rune(strings.ToLower(word))
	slices.Reverse(letters)
	return string(letters)
}
