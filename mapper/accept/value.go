package accept

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// jsonType is one of JSON's six types. An integer is a number.
type jsonType uint8

const (
	stringType jsonType = iota
	numberType
	booleanType
	arrayType
	objectType
	nullType
)

var jsonTypes = []jsonType{stringType, numberType, booleanType, arrayType, objectType, nullType}

func (t jsonType) isContainer() bool { return t == arrayType || t == objectType }

func (t jsonType) set() typeSet { return 1 << t }

// typeSet holds the names in a type keyword. The empty set means that there is no such keyword.
type typeSet uint8

const (
	integerBit         = nullType + 1
	integerSet typeSet = 1 << integerBit
	allTypes           = integerSet - 1
)

// typeNames has the name of each bit of a typeSet.
var typeNames = []string{"string", "number", "boolean", "array", "object", "null", "integer"}

func (s typeSet) has(t jsonType) bool { return s&t.set() != 0 }

// allowed returns the JSON types that a schema with this type keyword may accept.
func (s typeSet) allowed() typeSet {
	switch {
	case s == 0:
		return allTypes
	case s&integerSet != 0:
		return s&^integerSet | numberType.set()
	}
	return s
}

func (s typeSet) onlyWholeNumbers() bool { return s&integerSet != 0 && !s.has(numberType) }

func (s typeSet) names() []string {
	var names []string
	order := [...]jsonType{stringType, integerBit, numberType, booleanType, arrayType, objectType, nullType}
	for _, bit := range order {
		if s.has(bit) {
			names = append(names, typeNames[bit])
		}
	}
	return names
}

// value is a JSON value in the one spelling that equal values share.
type value struct {
	of   jsonType
	json string
}

var (
	null     = value{nullType, "null"}
	booleans = []value{{booleanType, "false"}, {booleanType, "true"}}
)

func stringValue(text string) value {
	return value{stringType, string(document.AppendQuoted(nil, text))}
}

func (v value) compare(other value) int { return cmp.Compare(v.json, other.json) }

// text returns the characters of a string.
func (v value) text() string {
	text, _ := jsontext.AppendUnquote(nil, v.json) // we quoted it ourselves
	return string(text)
}

func (v value) String() string { return wording.Shorten(v.json, 60) }

func sortedValues(values []value) []value {
	slices.SortFunc(values, value.compare)
	return slices.Compact(values)
}

func holds(sorted []value, v value) bool {
	_, found := slices.BinarySearchFunc(sorted, v, value.compare)
	return found
}

func listValues(values []value) string { return wording.ListOf(values, value.String) }

// With YAML aliases, a short text can mean a huge value. A larger value than this is replaced by its hash.
const maxValueBytes = 16 << 10

type valueReader struct {
	sizes  document.Sizes
	hashes map[*document.Node][sha256.Size]byte
}

func (r *valueReader) value(n *document.Node) value {
	switch n.Kind {
	case document.Null:
		return null
	case document.Bool:
		return value{booleanType, n.JSON()}
	case document.Number:
		return value{numberType, n.JSON()}
	case document.String:
		return stringValue(n.Text)
	case document.List:
		return value{arrayType, r.container(n, `["sha256","%x"]`)}
	default:
		return value{objectType, r.container(n, `{"sha256":"%x"}`)}
	}
}

func (r *valueReader) container(n *document.Node, hashFormat string) string {
	if r.sizes.Of(n).Bytes > maxValueBytes {
		return fmt.Sprintf(hashFormat, r.hash(n))
	}
	text := jsontext.Value(n.AppendJSON(nil))
	_ = text.Format(jsontext.ReorderRawObjects(true)) // our own JSON is valid
	return string(text)
}

func (r *valueReader) hash(n *document.Node) [sha256.Size]byte {
	if !n.Is(document.List) && !n.Is(document.Map) {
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
	if r.hashes == nil {
		r.hashes = map[*document.Node][sha256.Size]byte{}
	}
	r.hashes[n.Identity()] = sum
	return sum
}

// valueOfType reads a scalar as the type that its schema declares. NSwag reads every YAML scalar as
// text, so authors get no error for `type: string, enum: [1]` or for `type: integer, enum: ["1"]`.
func (r *valueReader) valueOfType(n *document.Node, types typeSet) value {
	written, allowed := r.value(n), types.allowed()
	if !n.IsScalar() || allowed.has(written.of) {
		return written
	}
	number, isNumber := document.CanonicalNumber(n.Text)
	switch {
	case allowed.has(stringType):
		return stringValue(n.Text)
	case allowed.has(numberType) && isNumber:
		return value{numberType, number}
	case allowed.has(booleanType) && (n.Text == "true" || n.Text == "false"):
		return value{booleanType, n.Text}
	}
	return written
}
