package autofix_test

import (
	"slices"
	"strings"
	"testing"

	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
)

// letters is a listener whose state is a text. Each lower-case letter is an operation, and its fix is the capital.
type letters struct {
	// harmful has the capitals that the judge refuses.
	harmful string
	blames  bool
	// width is the number of letters that one fix covers.
	width          int
	checks, rounds int
}

func (l *letters) Offers(text string) (offers []autofix.Offer) {
	for i, letter := range strings.Split(text, "") {
		if capital := strings.ToUpper(letter); capital != letter {
			end := min(i+max(l.width, 1), len(text))
			fix := autofix.NewSafe("", &edit.Change{Edits: []edit.Edit{{Start: i, End: end, Text: capital + text[i+1:end]}}})
			offers = append(offers, autofix.Offer{Fix: fix, ID: letter, Operations: autofix.Operations{capital: true}})
		}
	}
	return offers
}

func (l *letters) Judge(before string) autofix.Judge[string] {
	return func(offers []autofix.Offer) (string, autofix.Operations, bool) {
		l.checks++
		after, blamed := []byte(before), autofix.Operations{}
		for _, offer := range offers {
			copy(after[offer.Edits[0].Start:], offer.Edits[0].Text)
		}
		for _, letter := range strings.Split(l.harmful, "") {
			if l.blames && strings.Contains(string(after), letter) {
				blamed[letter] = true
			}
		}
		return string(after), blamed, !strings.ContainsAny(string(after), l.harmful)
	}
}

func (l *letters) Keep(string, []autofix.Offer) { l.rounds++ }

func TestHarmlessFixesShareOneCheck(t *testing.T) {
	l := &letters{}
	if got, refused := autofix.Apply(l, "a b c d e f g h", false); got != "A B C D E F G H" || len(refused) > 0 || l.checks != 1 {
		t.Errorf("got %s after %d checks, and refused %v", got, l.checks, refused)
	}
}

func TestOnlyTheHarmfulFixesAreLeftOut(t *testing.T) {
	var checks []int
	for _, blames := range []bool{true, false} {
		l := &letters{harmful: "CFM", blames: blames}
		got, refused := autofix.Apply(l, "a b c d e f g h i j k l m n o p", false)
		if got != "A B c D E f G H I J K L m N O P" || len(refused) != 3 || !refused["c"] || !refused["f"] || !refused["m"] {
			t.Errorf("blames=%v: got %s, and refused %v", blames, got, refused)
		}
		checks = append(checks, l.checks)
	}
	if slices.Min(checks) == checks[1] {
		t.Errorf("blame took %d checks, and halving %d", checks[0], checks[1])
	}
}

func TestFixesThatOverlapTakeARoundEach(t *testing.T) {
	l := &letters{width: 3}
	if got, _ := autofix.Apply(l, "abc", false); got != "ABC" || l.rounds != 3 {
		t.Errorf("got %s in %d rounds", got, l.rounds)
	}
}
