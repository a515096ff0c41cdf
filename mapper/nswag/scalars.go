package nswag

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xmcplint/mapper/document"
)

// kindOf returns what Newtonsoft receives. The YAML step turns every untagged scalar except null into text.
func (m *Model) kindOf(n *document.Node) document.Kind {
	if m.Document.Format == document.YAML && n.IsScalar() && m.Document.Tag(n) == "" {
		return document.String
	}
	return n.Kind
}

// converts reports whether Newtonsoft can make a value of a scalar type from a scalar node.
func (m *Model) converts(n *document.Node, to *fieldType) bool {
	kind, value := m.kindOf(n), strings.TrimSpace(n.Text)
	switch to.form {
	case formBoolean:
		return kind != document.String || isBooleanText(value)
	case formInt32:
		return isInt32(value)
	case formDecimal:
		return isDecimal(value, true)
	case formExclusiveBound:
		return isExactBoolean(n, kind) || isDecimal(value, kind == document.Number)
	case formChoice:
		return isInt32(value) || isChoice(value, to.choices)
	default:
		return true
	}
}

func isBooleanText(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

// The setters of object-typed fields compare with "true" and "false" themselves.
func isExactBoolean(n *document.Node, kind document.Kind) bool {
	return kind == document.Bool || n.Text == "true" || n.Text == "false"
}

func isInt32(value string) bool {
	_, err := strconv.ParseInt(value, 10, 32)
	return err == nil
}

// .NET allows thousands separators, and Newtonsoft an exponent in their place.
var decimalText = regexp.MustCompile(`^[-+]?(\d[\d,]*\.?\d*|\.\d+)$|^-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)$`)

const maxDecimal = 79228162514264337593543950335

func isDecimal(value string, allowExponent bool) bool {
	if isInt32(value) {
		return true
	}
	if !decimalText.MatchString(value) || !allowExponent && strings.ContainsAny(value, "eE") {
		return false
	}
	number, _ := strconv.ParseFloat(strings.ReplaceAll(value, ",", ""), 64) // out of range gives ±Inf
	return math.Abs(number) <= maxDecimal
}

// PlainDigits returns a number without an exponent, a base prefix or trailing zeros, as every numeric field reads it.
// A number beyond a float64, or infinity, gives the largest float64.
func PlainDigits(text string) (digits string, isNumber bool) {
	if number, ok := document.CanonicalNumber(text); ok && !strings.ContainsAny(number, "eE") {
		return number, true
	}
	value, err := strconv.ParseFloat(strings.Replace(strings.ToLower(text), ".inf", "inf", 1), 64)
	if math.IsNaN(value) || errors.Is(err, strconv.ErrSyntax) {
		return "", false
	}
	return strconv.FormatFloat(max(-math.MaxFloat64, min(value, math.MaxFloat64)), 'f', -1, 64), true
}

// Every enum also has "undefined", and .NET reads a list with commas as flags.
func isChoice(value string, choices []string) bool {
	for name := range strings.SplitSeq(value, ",") {
		name = strings.TrimSpace(name)
		isNamed := func(choice string) bool { return strings.EqualFold(choice, name) }
		if !isNamed("undefined") && !slices.ContainsFunc(choices, isNamed) {
			return false
		}
	}
	return true
}

// True reports whether NSwag reads n as true in a boolean field.
func True(n *document.Node) bool {
	if n.Is(document.Number) {
		value, _ := strconv.ParseFloat(n.Text, 64)
		return value != 0
	}
	return strings.EqualFold(strings.TrimSpace(n.Scalar()), "true")
}

// Number returns the JSON spelling of what NSwag reads from n in a numeric field, or "".
func Number(n *document.Node) string {
	if number, ok := document.CanonicalNumber(strings.ReplaceAll(strings.TrimSpace(n.Scalar()), ",", "")); ok {
		return number
	}
	return ""
}
