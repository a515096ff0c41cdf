package grammar

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// IsMisspelling is stricter than a suggestion, since it can lead to a fix: one wrong letter, two swapped, or two in a long word.
func IsMisspelling(written, key string) bool {
	const longWord = 10
	written, key = strings.ToLower(written), strings.ToLower(key)
	if max(len(written)-len(key), len(key)-len(written)) > 2 || !isASCII(written) {
		return false
	}
	switch levenshtein.ComputeDistance(written, key) {
	case 1:
		return len(key) > 2
	case 2:
		return len(key) >= longWord && written[:2] == key[:2] && written[len(written)-1] == key[len(key)-1] || isSwap(written, key)
	}
	return false
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }

func isSwap(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// Letters returns the letters and digits of a name in lower case, so that order_id and orderId are the same.
func Letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// MeantName returns the only one of some names that another is a variant or a misspelling of, or "".
func MeantName(written string, names []string) string {
	letters := Letters(written)
	for _, isMeant := range []func(name string) bool{
		func(name string) bool { return name == letters },
		func(name string) bool { return isPluralOf(name, letters) || isPluralOf(letters, name) },
		// Names such as line1 and line2 differ on purpose, and a short name is close to too many.
		func(name string) bool {
			return len(name) > 3 && digits(name) == digits(letters) && IsMisspelling(letters, name)
		},
	} {
		meant := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isMeant(Letters(name)) })
		switch {
		case len(meant) == 1 && letters != "":
			return meant[0]
		case len(meant) > 1:
			return ""
		}
	}
	return ""
}

func isPluralOf(plural, singular string) bool {
	return plural == singular+"s" || plural == singular+"es" || plural == strings.TrimSuffix(singular, "y")+"ies"
}

func digits(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}
