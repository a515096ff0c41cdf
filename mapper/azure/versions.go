package azure

import (
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"xmcplint/mapper/lazy"
)

var (
	versionInRange = lazy.Regexp(`\d+(\.\d+){0,2}`)
	// npm's, NuGet's and Python's. A pre-release counts as its release, since it may have the same features.
	preRelease = lazy.Regexp(`(\d)(-[0-9A-Za-z][\w.-]*|\.?(a|b|rc|dev|post)\d*)`)
	interval   = lazy.Regexp(`^([\[(])\s*([^,\s]*)\s*(,?)\s*([^,\s]*)\s*([\])])$`)
)

// allows reports whether a version is in a range of npm's syntax.
func allows(versions, version string) bool {
	constraint, rangeErr := semver.NewConstraint(versions)
	parsed, versionErr := semver.NewVersion(version)
	return rangeErr == nil && versionErr == nil && constraint.Check(parsed)
}

// staysBelow reports whether no version in a range of npm's syntax reaches minimum.
// A range that can't be read may reach anything.
func staysBelow(versions, minimum string) bool {
	versions = preRelease().ReplaceAllString(versions, "$1")
	constraint, err := semver.NewConstraint(versions)
	if err != nil {
		return false
	}
	// If any version qualifies, then so does the minimum, or one at or just after an end of the range.
	least := semver.MustParse(minimum)
	candidates := []semver.Version{*least, least.IncPatch()}
	for _, text := range versionInRange().FindAllString(versions, -1) {
		if end, err := semver.NewVersion(text); err == nil {
			candidates = append(candidates, *end, end.IncPatch(), end.IncMinor(), end.IncMajor())
		}
	}
	return !slices.ContainsFunc(candidates, func(v semver.Version) bool { return !v.LessThan(least) && constraint.Check(&v) })
}

// fromInterval turns NuGet's and Maven's [1.0, 2.0) into npm's syntax.
func fromInterval(text string) (string, bool) {
	parts := interval().FindStringSubmatch(strings.TrimSpace(text))
	switch {
	case parts == nil:
		return "", false
	case parts[3] == "":
		return "=" + padded(parts[2]), true
	case parts[4] == "":
		return "*", true
	case parts[5] == "]":
		return "<=" + padded(parts[4]), true
	}
	return "<" + padded(parts[4]), true
}

// padded makes 1.2 mean 1.2.0, where npm would take it for 1.2.x.
func padded(version string) string {
	if strings.Contains(version, "*") {
		return version
	}
	return version + strings.Repeat(".0", max(2-strings.Count(version, "."), 0))
}

// fromPython turns a PEP 440 specifier into npm's syntax.
func fromPython(specifier string) string {
	clauses := strings.Split(preRelease().ReplaceAllString(strings.ReplaceAll(specifier, " ", ""), "$1"), ",")
	for i, clause := range clauses {
		version := strings.TrimLeft(clause, "=<>~!")
		switch operator := strings.TrimSuffix(clause, version); {
		case operator == "~=" && strings.Count(version, ".") == 1:
			clauses[i] = "^" + version
		case operator == "~=":
			clauses[i] = "~" + version
		case strings.HasPrefix(operator, "=="):
			clauses[i] = "=" + padded(version)
		default:
			clauses[i] = operator + padded(version)
		}
	}
	return strings.Join(clauses, ",")
}
