package mapper

import "strings"

// IsValidSlug reports whether a slug has only lower-case letters, as the vendor's page
// "Setting Up the HTTP Service" requires. The mapping doesn't depend on it.
func IsValidSlug(slug string) bool {
	return !strings.ContainsFunc(slug, func(r rune) bool { return r < 'a' || r > 'z' })
}
