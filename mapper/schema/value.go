package schema

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Value is a JSON value in the one spelling that equal values share.
type Value struct {
	// Type is one of those in [AnyType].
	Type Types
	JSON string
}

// NullValue is null.
var NullValue = Value{Null, "null"}

// StringValue returns the value of a string.
func StringValue(text string) Value { return Value{String, string(document.AppendQuoted(nil, text))} }

func (v Value) compare(other Value) int { return cmp.Compare(v.JSON, other.JSON) }

// Text returns the characters of a string.
func (v Value) Text() string {
	text, _ := jsontext.AppendUnquote(nil, v.JSON) // we quoted it ourselves
	return string(text)
}

// String returns the value for a message.
func (v Value) String() string { return wording.Shorten(v.JSON, 60) }

// SortedValues sorts values in place, and removes the repeated ones.
func SortedValues(values []Value) []Value {
	slices.SortFunc(values, Value.compare)
	return slices.Compact(values)
}

// Contains reports whether v is among sorted values.
func Contains(sorted []Value, v Value) bool {
	_, found := slices.BinarySearchFunc(sorted, v, Value.compare)
	return found
}

// Rational reads a JSON number. It returns 0 for one whose exponent is too large to expand.
func Rational(number string) *big.Rat {
	_, exponent, _ := strings.Cut(strings.ToLower(number), "e")
	result := new(big.Rat)
	if len(exponent) <= len("+308") {
		result.SetString(number)
	}
	return result
}

// With YAML aliases, a short text can mean a huge value. A larger value than this is replaced by its hash.
const maxValueBytes = 16 << 10

func (r *Reader) value(n *document.Node) Value {
	switch n.Kind {
	case document.Null:
		return NullValue
	case document.Bool:
		return Value{Boolean, n.JSON()}
	case document.Number:
		return Value{Number, n.JSON()}
	case document.String:
		return StringValue(n.Text)
	case document.List:
		return Value{Array, r.container(n, `["sha256","%x"]`)}
	default:
		return Value{Object, r.container(n, `{"sha256":"%x"}`)}
	}
}

func (r *Reader) container(n *document.Node, hashFormat string) string {
	if r.sizes.Of(n).Bytes > maxValueBytes {
		return fmt.Sprintf(hashFormat, r.hash(n))
	}
	text := jsontext.Value(n.AppendJSON(nil))
	_ = text.Format(jsontext.ReorderRawObjects(true)) // our own JSON is valid
	return string(text)
}

func (r *Reader) hash(n *document.Node) [sha256.Size]byte {
	if !n.IsContainer() {
		return sha256.Sum256(n.AppendJSON(nil))
	}
	sum, known := r.hashes[n.Identity()]
	if known {
		return sum
	}
	var entries []string
	for key, member := range n.Members() {
		entries = append(entries, fmt.Sprintf("%q:%x", key.Text, r.hash(member)))
	}
	slices.Sort(entries)
	for item := range n.Items() {
		entries = append(entries, fmt.Sprintf("%x", r.hash(item)))
	}
	sum = sha256.Sum256([]byte(n.Kind.String() + strings.Join(entries, ",")))
	r.hashes[n.Identity()] = sum
	return sum
}

// Instance reads a scalar in a document as the type that its schema declares. NSwag reads every YAML scalar
// as text, so authors get no error for `type: string, enum: [1]` or for `type: integer, enum: ["1"]`.
func (r *Reader) Instance(n *document.Node, types Types) Value {
	written, allowed := r.value(n), types.Allowed()
	if !r.dialect.convertsValues() || !n.IsScalar() || allowed.Has(written.Type) {
		return written
	}
	number, isNumber := document.CanonicalNumber(n.Text)
	switch {
	case allowed.Has(String):
		return StringValue(n.Text)
	case allowed.Has(Number) && isNumber:
		return Value{Number, number}
	case allowed.Has(Boolean) && (n.Text == "true" || n.Text == "false"):
		return Value{Boolean, n.Text}
	}
	return written
}
