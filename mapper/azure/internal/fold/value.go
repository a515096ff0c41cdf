package fold

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"xmcplint/mapper/document"
)

// Kind is the kind of a value.
type Kind uint8

// The kinds of value.
const (
	// Unknown is anything that can't be worked out from the source.
	Unknown Kind = iota
	// Undefined is JavaScript's undefined, and an argument or key that is absent.
	Undefined
	Null
	Bool
	Number
	String
	List
	Map
	// JSON is the result of json.dumps or JSON.stringify. Its one item is what was encoded.
	JSON
	Function
	Class
	Instance
	Module
)

// String names the kind as a message would.
func (k Kind) String() string {
	return [...]string{"unknown", "undefined", "null", "a boolean", "a number", "a string", "a list", "an object",
		"a string", "a function", "a class", "an object", "a module"}[k]
}

// Value is what an expression stands for.
type Value struct {
	Kind Kind
	// At is where the value is written. For an unknown value, it is the expression that could not be resolved.
	At document.Span
	// Text is the text of a string, a number or a boolean.
	Text string
	// Path is the dotted name of an unknown value that comes from a library, such as "azure.functions.Blueprint()".
	Path string
	// Items are a list's items, or the values of Keys. An unknown value such as Optional[int] has its arguments here.
	Items []*Value
	Keys  []*Value
	// Escaped is set once the value has been passed to code that can't be followed.
	Escaped bool

	// Function is set on a function.
	Function *Closure

	index  map[string]int
	runs   []run
	born   *branch
	origin origin
	// isFixed is set on a list or map whose changes are not followed, such as a frozen object.
	isFixed bool
	// scope has the variables of a module.
	scope *scope
	// An instance has a class and a map of attributes. self is the instance of a bound method.
	class, attributes, self *Value
	// fields are the annotated attributes of a class.
	fields      []Parameter
	isDataclass bool
}

// run says that a string's text from an offset on is written at a place.
type run struct {
	offset int
	at     document.Span
}

// NewText returns a string.
func NewText(text string, at document.Span) *Value { return &Value{Kind: String, Text: text, At: at} }

// NewBool returns a boolean.
func NewBool(value bool, at document.Span) *Value {
	return &Value{Kind: Bool, Text: strconv.FormatBool(value), At: at}
}

// NewUnknown returns the value of an expression that can't be resolved.
func NewUnknown(at document.Span) *Value { return &Value{At: at} }

// Is reports whether the value is of that kind. A nil value is Undefined.
func (v *Value) Is(kind Kind) bool {
	if v == nil {
		return kind == Undefined
	}
	return v.Kind == kind
}

// IsAbsent reports whether the value is null or undefined.
func (v *Value) IsAbsent() bool { return v.Is(Undefined) || v.Is(Null) }

// IsTrue reports whether the value is the boolean true.
func (v *Value) IsTrue() bool { return v.Is(Bool) && v.Text == "true" }

func (v *Value) isScalar() bool { return v != nil && v.Kind > Unknown && v.Kind <= String }

// isInteger reports whether the value is a number that every language writes in the same way.
func (v *Value) isInteger() bool {
	const maxExactDigits = 15
	return v.Kind == Number && len(v.Text) <= maxExactDigits && !strings.ContainsAny(v.Text, ".-")
}

// Scalar returns the text of a string, number or boolean, and "" for anything else.
func (v *Value) Scalar() string {
	if v == nil {
		return ""
	}
	return v.Text
}

// Get returns the value of a key, or nil. Every key of an unknown value is that value.
func (v *Value) Get(key string) *Value {
	switch {
	case v == nil || v.Kind == Unknown:
		return v
	case v.Has(key):
		return v.Items[v.index[key]]
	}
	return nil
}

// Has reports whether a map is known to have a key.
func (v *Value) Has(key string) bool {
	_, has := v.index[key]
	return has
}

// Folded is [Value.Get] for a key in any letter case. The last one wins.
func (v *Value) Folded(key string) *Value {
	if v.Is(Map) {
		for i, candidate := range slices.Backward(v.Keys) {
			if strings.EqualFold(candidate.Text, key) {
				return v.Items[i]
			}
		}
	}
	return v.Get(key)
}

// Put sets a key of a map that is being built. To change a map that the code can see, use [Machine.Set].
func (v *Value) Put(key, value *Value) {
	if i, has := v.index[key.Text]; has {
		v.Items[i] = value
		return
	}
	if v.index == nil {
		v.index = map[string]int{}
	}
	v.index[key.Text] = len(v.Keys)
	v.Keys, v.Items = append(v.Keys, key), append(v.Items, value)
}

// Locate returns where a part of a string's text is written.
func (v *Value) Locate(start, end int) document.Span {
	place := func(offset int) (document.Span, int) {
		i := sort.Search(len(v.runs), func(i int) bool { return v.runs[i].offset > offset }) - 1
		if i < 0 {
			return v.At, v.At.Start
		}
		return v.runs[i].at, min(v.runs[i].at.Start+offset-v.runs[i].offset, v.runs[i].at.End)
	}
	first, from := place(start)
	last, to := place(end)
	if last.Source != first.Source || to < from {
		to = first.End
	}
	return document.Span{Source: first.Source, Start: from, End: to}
}

// FirstUnknown returns the first part of a value, at any depth, that is not plain data. It returns nil if there is none.
// The value must have no cycles, which holds for JSON and for the result of [Machine.Snapshot].
func (v *Value) FirstUnknown() *Value {
	switch {
	case v == nil:
		return nil
	case v.Kind == Unknown || v.Kind > JSON:
		return v
	}
	for _, item := range v.Items {
		if unknown := item.FirstUnknown(); unknown != nil {
			return unknown
		}
	}
	return nil
}

// FromNode converts JSON to a value. place says where each node is written.
func FromNode(node *document.Node, place func(*document.Node) document.Span) *Value {
	if node == nil {
		return nil
	}
	kinds := [...]Kind{document.Null: Null, document.Bool: Bool, document.Number: Number, document.String: String,
		document.Map: Map, document.List: List}
	value := &Value{Kind: kinds[node.Kind], Text: node.Scalar(), At: place(node)}
	for item := range node.Items() {
		value.Items = append(value.Items, FromNode(item, place))
	}
	for key, member := range node.Members() {
		value.Put(FromNode(key, place), FromNode(member, place))
	}
	if value.Kind == String {
		value.locateEscapes()
	}
	return value
}

// locateEscapes records where the text of a JSON string is written. It does nothing for a string inside another string.
func (v *Value) locateEscapes() {
	written := v.At.Source.Text[v.At.Start:v.At.End]
	if !strings.HasPrefix(written, `"`) {
		return
	}
	position, afterEscape := 1, true
	for offset, character := range v.Text {
		if position >= len(written) {
			return
		}
		if afterEscape {
			v.runs = append(v.runs, run{offset, v.At.Source.Range(v.At.Start+position, v.At.End-1)})
		}
		afterEscape = written[position] == '\\'
		switch {
		case !afterEscape:
			position += len(string(character))
		case !strings.HasPrefix(written[position:], `\u`):
			position += len(`\n`)
		case character > 0xFFFF:
			position += len(`\uD83D\uDE00`)
		default:
			position += len(`\u0000`)
		}
	}
}
