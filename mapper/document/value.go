package document

import (
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// CanonicalNumber returns the one JSON spelling of a YAML 1.2 or JSON number,
// so that 1.0, 1e0 and 0x1 compare equal. Whole numbers keep all their digits.
func CanonicalNumber(text string) (string, bool) {
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o") {
		whole, err := strconv.ParseUint(text, 0, 64)
		return strconv.FormatUint(whole, 10), err == nil
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return strconv.FormatInt(whole, 10), true
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(value, 0) || math.IsNaN(value) || strings.ContainsAny(text, "_xX") {
		return "", false
	}
	if digits := strings.TrimPrefix(text, "-"); strings.Trim(digits, "0123456789") == "" && digits[0] != '0' {
		return text, true
	}
	return jsontext.Float(value + 0).String(), true
}

// AppendJSON appends the node as compact JSON. Aliases are expanded: measure with [Sizes] first.
func (n *Node) AppendJSON(out []byte) []byte {
	switch n.Kind {
	case Null:
		return append(out, "null"...)
	case Bool:
		return strconv.AppendBool(out, strings.EqualFold(n.Text, "true"))
	case Number:
		if canonical, ok := CanonicalNumber(n.Text); ok {
			return append(out, canonical...)
		}
		return append(out, n.Text...) // valid JSON, beyond a float64
	case Map:
		out = append(out, '{')
		start := len(out)
		for key, value := range n.Members() {
			if len(out) > start {
				out = append(out, ',')
			}
			out = value.AppendJSON(append(AppendQuoted(out, key.Text), ':'))
		}
		return append(out, '}')
	case List:
		out = append(out, '[')
		for i := range n.children() {
			if i > 0 {
				out = append(out, ',')
			}
			out = n.children()[i].AppendJSON(out)
		}
		return append(out, ']')
	default:
		return AppendQuoted(out, n.Text)
	}
}

// JSON returns the node as compact JSON. See [Node.AppendJSON].
func (n *Node) JSON() string { return string(n.AppendJSON(nil)) }

// Equal reports whether both nodes are present and have the same JSON. Values that aliases make huge count as different.
func Equal(a, b *Node) bool {
	var sizes Sizes
	const maxCompared = 1 << 20
	return a != nil && b != nil && a.Kind == b.Kind && a.Len() == b.Len() &&
		max(sizes.Of(a).Bytes, sizes.Of(b).Bytes) <= maxCompared && a.JSON() == b.JSON()
}

// AppendQuoted appends text as a JSON string.
func AppendQuoted(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // invalid UTF-8 becomes U+FFFD
	return out
}

// Size is the extent of a node once its aliases are expanded.
type Size struct {
	// Bytes is about the length of its JSON. It stops growing far short of overflow.
	Bytes int64
	// Levels counts the node and those below it on the longest way down.
	Levels int
}

// Sizes measures nodes without expanding them. The zero Sizes is ready to use.
type Sizes struct{ known map[*Node]Size }

// Of returns the size of n.
func (s *Sizes) Of(n *Node) Size {
	if !n.IsContainer() {
		return Size{int64(len(n.Text)) + 3, 1}
	}
	if n.Shared() {
		if size, known := s.known[n.Identity()]; known {
			return size
		}
	}
	size := Size{2, 1}
	for i := range n.children() {
		child := s.Of(&n.children()[i])
		size = Size{min(size.Bytes+child.Bytes, 1<<50), max(size.Levels, child.Levels+1)}
	}
	if n.Shared() {
		if s.known == nil {
			s.known = map[*Node]Size{}
		}
		s.known[n.Identity()] = size
	}
	return size
}

// AppendList appends values with commas between them, inside a pair of brackets such as "[]".
func AppendList[T any](out []byte, brackets string, values []T, appendValue func([]byte, T) []byte) []byte {
	out = append(out, brackets[0])
	for i, value := range values {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendValue(out, value)
	}
	return append(out, brackets[1])
}
