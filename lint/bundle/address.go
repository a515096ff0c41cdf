package bundle

import (
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// address is the text of a $ref, taken apart.
type address struct {
	// path is empty for a place in the same file.
	path, fragment string
}

func addressOf(ref *node) address { return parseAddress(ref.text) }

func parseAddress(text string) address {
	name, fragment, _ := strings.Cut(text, "#")
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	return address{strings.ReplaceAll(name, `\`, "/"), fragment}
}

func (a address) isLocal() bool { return a.path == "" }

func (a address) isRemote() bool {
	scheme, _, hasScheme := strings.Cut(a.path, "://")
	return hasScheme && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// isAbsolute also covers Windows drives, network shares and URLs.
func (a address) isAbsolute() bool {
	first, _, _ := strings.Cut(a.path, "/")
	return strings.HasPrefix(a.path, "/") || strings.Contains(first, ":")
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

func isYAMLOrJSON(name string) bool { return hasExtension(name, ".yaml", ".yml", ".json") }
func isProse(name string) bool      { return hasExtension(name, ".md", ".txt") }

// CheckName fails for a file that can't be a part. That keeps files such as .env out of bundles and reports.
func CheckName(name string) error {
	if !isYAMLOrJSON(name) && !isProse(name) {
		return errors.New("only .yaml, .yml, .json, .md and .txt files are read")
	}
	return nil
}

func quoteReference(ref *node) string {
	if strings.Contains(ref.text, "://") {
		return wording.Quote(nswag.WithoutSecrets(ref.text))
	}
	return wording.Quote(ref.text)
}

// isBareName is true for "Order", which names a schema in a discriminator's mapping and in early Swagger 2.
func isBareName(ref *node) bool {
	return ref.text != "" && !strings.ContainsAny(ref.text, `/\#:`) && CheckName(ref.text) != nil
}
