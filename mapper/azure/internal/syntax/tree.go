// Package syntax parses tokens into a small tree. It knows only the constructs that docs/azure-functions.md lists.
// All other code becomes an Unsupported node, of which only the names that it mentions are known.
package syntax

import (
	"cmp"
	"slices"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// Kind is the kind of a node.
type Kind uint8

// The expressions, with the fields that they use.
const (
	Unsupported Kind = iota
	String           // Text
	Number           // Text
	Bool             // Text
	Null
	Undefined
	Variable      // Text
	Template      // Items, joined
	List          // [Items]
	Map           // {Items}, each a Pair or a SpreadMap
	Pair          // Left: Right, or a named argument
	Spread        // *Right
	SpreadMap     // **Right
	Comprehension // [Right for Left in Test]
	Member        // Left.Text
	Index         // Left[Right]
	Call          // Left(Items)
	Decorate      // @Left above Right
	Not           // not Right
	IsNull        // Right is None
	Operation     // Left Text Right
	Choice        // Test ? Left : Right
	Definition    // Function
	Class         // class (Left): Items
	Imported      // the export Text of the module Left
	Import        // the module Text
)

// The statements. An expression can be a statement too.
const (
	UnsupportedStatement Kind = iota + Import + 1
	Block                     // Items
	Scope                     // {Right}, with variables of its own
	Assign                    // Left = Right, where Left is a Member or an Index
	Declare                   // Left = Right, where Left is a Variable or a Map of them
	Field                     // Left: type = Right, where Right may be nil
	If                        // if Test: Left, else: Right
	For                       // for Left in Test: Right
	Try                       // try: Left, with Items as Pairs of each handler's head and body
	Return                    // return Right
	Throw                     // throw Right
	FromImport                // from Left import …, with Items to assign the names, or none for *
	ExportAll                 // export * from Right
)

// Node is an expression or a statement.
type Node struct {
	Kind              Kind
	Code              tokens.List
	At                document.Span
	Text              string
	Test, Left, Right *Node
	Items             []*Node
	Function          *Function
}

// Function is the definition of a function.
type Function struct {
	// Name and Doc are set for Python's def.
	Name, Doc  *Node
	Parameters []Parameter
	Body       *Node
	// Globals are the names that it declares as global.
	Globals []string
	// IsOpaque is set if a call can't be followed, as for an async function or a generator.
	IsOpaque bool
}

// Parameter is a parameter of a function. Hint and Default may be nil.
type Parameter struct {
	Target, Hint, Default *Node
	// IsRest is set on the parameter that takes the other positional arguments.
	IsRest bool
}

// Uses reports whether the node has one of these words in code that is not parsed. Nested functions don't count.
func (n *Node) Uses(words ...string) bool {
	if n == nil {
		return false
	}
	if n.Kind == Unsupported || n.Kind == UnsupportedStatement {
		return hasWord(n.Code, words...)
	}
	uses := func(child *Node) bool { return child.Uses(words...) }
	return uses(n.Test) || uses(n.Left) || uses(n.Right) || slices.ContainsFunc(n.Items, uses)
}

// SwallowsFailedImport reports whether a [Try] imports something, and the app may go on if that fails.
func SwallowsFailedImport(try *Node) bool {
	goesOn := func(handler *Node) bool { return !hasWord(handler.Right.Code, "raise", "throw", "exit") }
	return hasWord(try.Left.Code, "import", "require", "import_module") && slices.ContainsFunc(try.Items, goesOn)
}

func hasWord(code tokens.List, words ...string) bool {
	for list, i := range code.Walk() {
		if list[i].Is(words...) && !list.At(i-1).Is(".") {
			return true
		}
	}
	return false
}

func leaf(kind Kind, code tokens.List, text string) *Node {
	return &Node{Kind: kind, Code: code, At: code.Span(), Text: text}
}

func unsupported(code tokens.List) *Node { return leaf(Unsupported, code, "") }

func pair(kind Kind, code tokens.List, left, right *Node) *Node {
	return &Node{Kind: kind, Code: code, At: code.Span(), Left: left, Right: right}
}

func group(kind Kind, code tokens.List, items ...*Node) *Node {
	return &Node{Kind: kind, Code: code, At: code.Span(), Items: items}
}

// inBrackets lets a chain go on after the brackets around a node. If they are empty, they are also its place.
func (n *Node) inBrackets(brackets tokens.List) *Node {
	n.Code, n.At = brackets, cmp.Or(n.At, brackets.Span())
	return n
}

func (n *Node) withTest(test *Node) *Node {
	n.Test = test
	return n
}

func (n *Node) withText(text string) *Node {
	n.Text = text
	return n
}

func each(lists []tokens.List, parse func(tokens.List) *Node) []*Node {
	nodes := make([]*Node, len(lists))
	for i, code := range lists {
		nodes[i] = parse(code)
	}
	return nodes
}
