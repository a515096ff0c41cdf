package lint

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const defaultVersion = "v1"

var (
	versionSuffix = regexp.MustCompile(`(?i)(?:^|[._ -])(v\d+(?:\.\d+)*)$`)
	formatSuffix  = regexp.MustCompile(`(?i)[._-](openapi|swagger|oas)$`)
	genericNames  = []string{"", "openapi", "swagger", "api", "spec", "index", "listener"}
)

// GuessSlug fills in an empty slug or version from the file's path. It reads names such as
// orders.v2.yaml, orders-v2.json, orders/openapi.yaml and orders/v2/openapi.yaml.
func GuessSlug(path, knownSlug, knownVersion string) (slug, version string) {
	slug, version = guessSlug(path)
	return cmp.Or(knownSlug, slug), cmp.Or(knownVersion, version)
}

func guessSlug(path string) (slug, version string) {
	stem := strings.Trim(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "<>")
	folder := filepath.Dir(path)
	for _, name := range []string{stem, filepath.Base(folder), filepath.Base(filepath.Dir(folder))} {
		name = formatSuffix.ReplaceAllString(name, "")
		if match := versionSuffix.FindStringSubmatch(name); match != nil {
			name, version = formatSuffix.ReplaceAllString(strings.TrimSuffix(name, match[0]), ""), cmp.Or(version, match[1])
		}
		if !slices.Contains(genericNames, strings.ToLower(strings.Trim(name, `/\.`))) {
			return name, cmp.Or(version, defaultVersion)
		}
	}
	return cmp.Or(stem, "api"), cmp.Or(version, defaultVersion)
}
