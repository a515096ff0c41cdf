package accept

import (
	"slices"

	"xmcplint/mapper/wording"
)

var (
	numberFormats = []string{"int32", "int64", "float", "double", "decimal"}
	// Validators and model binders refuse values because of these formats. Adding any other only describes.
	checkedFormats = []string{"int32", "date", "date-time", "time", "duration", "uuid", "guid", "email", "idn-email",
		"hostname", "idn-hostname", "ipv4", "ipv6", "uri", "uri-reference", "uri-template", "iri", "iri-reference",
		"json-pointer", "relative-json-pointer", "regex", "byte", "base64"}
)

// includesFormat reports whether every value of the format narrow also has the format wide.
func includesFormat(wide, narrow string) bool {
	switch wide {
	case "int64", "float":
		return narrow == "int32"
	case "double", "decimal":
		return slices.Contains(numberFormats, narrow)
	case "uuid", "guid":
		return narrow == "uuid" || narrow == "guid"
	case "uri-reference", "iri":
		return narrow == "uri"
	}
	return wide == "password"
}

// formatFor returns the format, unless it is meant for another type.
func (s *Schema) formatFor(t jsonType) string {
	isForNumbers := slices.Contains(numberFormats, s.format)
	switch {
	case t == stringType && isForNumbers && s.types.allowed().has(numberType): // a string alone may hold an int64
		return ""
	case t == numberType && !isForNumbers && slices.Contains(checkedFormats, s.format):
		return ""
	}
	return s.format
}

func compareFormats(r *result, old, current *form) {
	was, is := old.formats(), current.formats()
	removed, added := without(was, is), without(is, was)
	mayRefuse := func(format string) bool {
		switch {
		case format == "int32" && old.of == numberType && int32Range().contains(old.interval()):
			return false
		case len(removed) == 0:
			return slices.Contains(checkedFormats, format)
		}
		return !slices.ContainsFunc(was, func(narrow string) bool { return includesFormat(format, narrow) })
	}
	text := changeText("the format ", wording.List(removed), wording.List(added))
	switch {
	case slices.ContainsFunc(added, mayRefuse):
		r.add("", Narrowed, text)
	case len(removed) > 0:
		r.add("", Widened, text)
	}
	if len(removed) > 0 {
		r.effects |= widens
	}
}
