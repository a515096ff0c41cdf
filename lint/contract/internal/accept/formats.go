package accept

import (
	"math"
	"math/big"
	"slices"

	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// Validators and model binders refuse strings because of these formats. Adding any other only describes.
var stringFormats = []string{"date", "date-time", "time", "duration", "uuid", "guid", "email", "idn-email",
	"hostname", "idn-hostname", "ipv4", "ipv6", "uri", "uri-reference", "uri-template", "iri", "iri-reference",
	"json-pointer", "relative-json-pointer", "regex", "byte", "base64"}

// integerFormats has the least and the greatest value of those in OpenAPI's format registry.
var integerFormats = map[string]struct {
	least    int64
	greatest uint64
}{
	"int8": {math.MinInt8, math.MaxInt8}, "uint8": {0, math.MaxUint8},
	"int16": {math.MinInt16, math.MaxInt16}, "uint16": {0, math.MaxUint16},
	"int32": {math.MinInt32, math.MaxInt32}, "uint32": {0, math.MaxUint32},
	"int64": {math.MinInt64, math.MaxInt64}, "uint64": {0, math.MaxUint64},
}

func isIntegerFormat(format string) bool { return integerFormats[format].greatest != 0 }

func isNumberFormat(format string) bool {
	return isIntegerFormat(format) || format == "float" || format == "double" || format == "decimal"
}

// isChecked reports whether a format refuses values that agents may send. No agent sends an integer beyond int64.
func isChecked(format string) bool {
	return slices.Contains(stringFormats, format) || isIntegerFormat(format) && format != "int64"
}

// rangeOfFormat has no bounds for a format that is not for integers.
func rangeOfFormat(format string) interval {
	if !isIntegerFormat(format) {
		return interval{}
	}
	limits := integerFormats[format]
	greatest := new(big.Rat).SetUint64(limits.greatest)
	return interval{lower: bound{strictness: big.NewRat(limits.least, 1)}, upper: bound{strictness: greatest.Neg(greatest)}}
}

// includesFormat reports whether every value of the format narrow also has the format wide.
func includesFormat(wide, narrow string) bool {
	switch wide {
	case "float":
		return rangeOfFormat("int32").contains(rangeOfFormat(narrow))
	case "double", "decimal":
		return isNumberFormat(narrow)
	case "uuid", "guid":
		return narrow == "uuid" || narrow == "guid"
	case "uri-reference", "iri":
		return narrow == "uri"
	}
	return wide == "password" || isIntegerFormat(wide) && rangeOfFormat(wide).contains(rangeOfFormat(narrow))
}

// formatFor returns a schema's format, unless it is meant for another type.
func formatFor(s *Schema, t schema.Types) string {
	switch format := s.Get(schema.Format).Text; {
	case t == schema.String && isNumberFormat(format) && s.Types.Allowed().Has(schema.Number): // a string alone may hold an int64
		return ""
	case t == schema.Number && slices.Contains(stringFormats, format):
		return ""
	default:
		return format
	}
}

func compareFormats(r *result, old, current *form) {
	was, is := old.formats(), current.formats()
	removed, added := without(was, is), without(is, was)
	mayRefuse := func(format string) bool {
		switch {
		case isIntegerFormat(format) && old.of == schema.Number && rangeOfFormat(format).contains(old.impliedInterval()):
			return false
		case len(removed) == 0:
			return isChecked(format)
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
