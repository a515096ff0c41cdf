package wording

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the candidate nearest to word, or "" where none is near enough to suggest.
func Closest(word string, candidates []string) string {
	// A third of the letters covers typos; two edits cover a swap in a short word.
	best, bestDistance := "", max(len(word)/3, min(2, len(word)-2))+1
	for _, candidate := range candidates {
		if max(len(word)-len(candidate), len(candidate)-len(word)) >= bestDistance {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate)); distance < bestDistance ||
			distance == bestDistance && best != "" && len(best) != len(word) && len(candidate) == len(word) { // two letters swapped
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// Hint returns `; did you mean "x"?` to end a message with, or "".
func Hint(word string, candidates []string) string {
	if closest := Closest(word, candidates); closest != "" {
		return fmt.Sprintf("; did you mean %q?", closest)
	}
	return ""
}

// HintOrChoices is [Hint], or else names the candidates if they are few.
func HintOrChoices(word string, candidates []string) string {
	if hint := Hint(word, candidates); hint != "" || len(candidates) > 10 {
		return hint
	}
	return "; use " + Choices(candidates)
}
