package fold

import (
	"strings"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// Constant folds an expression of C# or Java. lookup returns the value of a dotted name.
func (m *Machine) Constant(expression tokens.List, lookup func(name tokens.List) *Value) *Value {
	return m.eval(expression, &scope{lookup: lookup})
}

var assignmentOperators = []string{"=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "??=", "||=", "&&=", ":="}

// The binary operators, from the weakest to the strongest.
var precedence = [][]string{
	{"or", "||", "??"},
	{"and", "&&"},
	{"==", "===", "!=", "!==", "is", "in", "<=", ">=", ">"},
	{"|"},
	{"+"},
}

func (m *Machine) eval(code tokens.List, s *scope) *Value {
	m.depth++
	defer func() { m.depth-- }()
	if len(code) == 0 || !m.spend(len(code), code.Span()) {
		return NewUnknown(code.Span())
	}
	if len(code) == 1 {
		return m.primary(&code[0], s)
	}
	if function := m.functionExpression(code, s); function != nil {
		return function
	}
	if i := code.Index(assignmentOperators...); i > 0 && code[:i].Index("?") < 0 {
		return m.assignment(code[:i], code[i].Text, code[i+1:], s)
	}
	if condition, then, otherwise, ok := m.conditional(code); ok {
		return m.choose(condition, then, otherwise, s)
	}
	return m.binary(code, 0, s)
}

// conditional splits "a if c else b" or "c ? a : b".
func (m *Machine) conditional(code tokens.List) (condition, then, otherwise tokens.List, ok bool) {
	if m.language == tokens.Python {
		then, rest, _ := code.Cut("if")
		condition, otherwise, ok = rest.Cut("else")
		return condition, then, otherwise, ok
	}
	condition, rest, _ := code.Cut("?")
	open := 0
	for i := range rest {
		switch {
		case rest[i].Is("?"):
			open++
		case rest[i].Is(":") && open == 0:
			return condition, rest[:i], rest[i+1:], true
		case rest[i].Is(":"):
			open--
		}
	}
	return nil, nil, nil, false
}

func (m *Machine) choose(condition, then, otherwise tokens.List, s *scope) *Value {
	switch holds, known := m.truth(m.eval(condition, s)); {
	case known && holds:
		return m.eval(then, s)
	case known:
		return m.eval(otherwise, s)
	}
	m.discard(then, condition.Span(), s)
	m.discard(otherwise, condition.Span(), s)
	return NewUnknown(condition.Span())
}

// discard follows an expression that may not run, and whose result can't be kept.
func (m *Machine) discard(code tokens.List, condition document.Span, s *scope) {
	m.Maybe(condition, func() { m.Escape(condition, m.eval(code, s)) })
}

func (m *Machine) truth(v *Value) (holds, known bool) {
	switch v.Kind {
	case Undefined, Null:
		return false, true
	case Bool:
		return v.IsTrue(), true
	case String:
		return v.Text != "", true
	case Number:
		return v.Text != "0", isInteger(v)
	case List, Map:
		return len(v.Items) > 0 || m.language != tokens.Python, v.Rest == nil
	}
	return true, v.Kind == JSON || v.Kind == Function
}

func isInteger(v *Value) bool {
	return v.Kind == Number && strings.Trim(v.Text, "0123456789") == "" && (v.Text == "0" || v.Text[0] != '0')
}

func (m *Machine) binary(code tokens.List, level int, s *scope) *Value {
	if level == len(precedence) {
		return m.unary(code, s)
	}
	operators := precedence[level]
	if operators[0] == "==" && m.language == tokens.Python && code.At(0).Is("not") {
		return m.not(m.eval(code[1:], s), code.Span())
	}
	end := code.Index(operators...)
	if end <= 0 {
		return m.binary(code, level+1, s)
	}
	negated := code[end-1].Is("not") // a not in b
	first := code[:end]
	if negated {
		first = code[:end-1]
	}
	left := m.binary(first, level+1, s)
	for end < len(code) {
		operator := code[end].Text
		right, _, _ := code[end+1:].Cut(operators...)
		end += 1 + len(right)
		if operator == "is" && right.At(0).Is("not") {
			negated, right = true, right[1:]
		}
		left = m.operate(left, operator, right, code[:end].Span(), s)
		if negated {
			left, negated = m.not(left, code[:end].Span()), false
		}
	}
	return left
}

func (m *Machine) operate(left *Value, operator string, rightCode tokens.List, at document.Span, s *scope) *Value {
	switch operator {
	case "or", "||", "??", "and", "&&":
		return m.shortCircuit(left, operator, rightCode, s)
	}
	right := m.eval(rightCode, s)
	switch operator {
	case "+":
		return m.add(left, right, at)
	case "|":
		if left.Kind == Map || right.Kind == Map {
			return m.merged(at, left, right)
		}
		return &Value{At: at, Path: Union, Items: []*Value{left, right}}
	case "==", "===", "is":
		return equal(left, right, operator, at)
	case "!=", "!==":
		return m.not(equal(left, right, operator, at), at)
	case "in":
		if left.Kind == String && right.Kind == Map && right.Rest == nil {
			return NewBool(right.Has(left.Text), at)
		}
	}
	return NewUnknown(at)
}

// Union is the path of the unknown value a | b, which has a and b as its items.
const Union = "|"

func (m *Machine) shortCircuit(left *Value, operator string, right tokens.List, s *scope) *Value {
	isResult, known := m.truth(left)
	switch operator {
	case "??":
		isResult, known = !left.IsAbsent(), left.Kind != Unknown
	case "and", "&&":
		isResult = !isResult
	}
	switch {
	case !known:
		m.discard(right, left.At, s)
		m.Escape(left.At, left)
		return NewUnknown(left.At)
	case isResult:
		return left
	}
	return m.eval(right, s)
}

func equal(a, b *Value, operator string, at document.Span) *Value {
	switch {
	case a.Kind == Unknown || b.Kind == Unknown:
	case a.IsAbsent() && b.IsAbsent():
		return NewBool(a.Kind == b.Kind || operator == "==" || operator == "!=", at)
	case a.IsAbsent() || b.IsAbsent():
		return NewBool(false, at)
	case a.Kind == b.Kind && (a.Kind == String || a.Kind == Bool), isInteger(a) && isInteger(b):
		return NewBool(a.Text == b.Text, at)
	}
	return NewUnknown(at)
}

func (m *Machine) not(v *Value, at document.Span) *Value {
	if holds, known := m.truth(v); known {
		return NewBool(!holds, at)
	}
	return NewUnknown(at)
}

func (m *Machine) add(left, right *Value, at document.Span) *Value {
	switch {
	case left.Kind == List && right.Kind == List && m.language == tokens.Python:
		return m.newList(at, append(left.Items[:len(left.Items):len(left.Items)], right.Items...)...)
	case left.Kind == String || right.Kind == String:
		return m.join(at, left, right)
	}
	m.Escape(at, left, right)
	return firstUnknown(at, left, right)
}

// firstUnknown blames the first operand that is unknown, or else the whole expression.
func firstUnknown(at document.Span, operands ...*Value) *Value {
	for _, operand := range operands {
		if operand.Is(Unknown) {
			return NewUnknown(operand.At)
		}
	}
	return NewUnknown(at)
}

// join concatenates strings and integers, and keeps track of where each piece is written.
func (m *Machine) join(at document.Span, pieces ...*Value) *Value {
	joined := &Value{Kind: String, At: at}
	var text strings.Builder
	for _, piece := range pieces {
		if piece.Kind != String && !isInteger(piece) || !m.spend(len(piece.Text)/bytesPerStep+len(piece.runs), at) {
			return firstUnknown(at, piece)
		}
		if len(piece.runs) == 0 {
			joined.runs = append(joined.runs, run{text.Len(), piece.At})
		}
		for _, r := range piece.runs {
			joined.runs = append(joined.runs, run{text.Len() + r.offset, r.at})
		}
		text.WriteString(piece.Text)
	}
	joined.Text = text.String()
	return joined
}

func (m *Machine) unary(code tokens.List, s *scope) *Value {
	if m.language == tokens.JavaScript {
		code, _, _ = code.Cut("as", "satisfies")
	}
	code = code.Skip("await")
	switch {
	case len(code) == 0:
		return NewUnknown(document.Span{})
	case code[0].Is("!"):
		return m.not(m.eval(code[1:], s), code.Span())
	case len(code) > 1 && code[0].Is("delete") && m.language == tokens.JavaScript:
		m.assign(code[1:], NewUnknown(code.Span()), s, m.assignName)
		return NewUnknown(code.Span())
	case len(code) > 1 && code[0].Is("++", "--"):
		return m.assignment(code[1:], code[0].Text, code[:1], s)
	case len(code) > 1 && code.Last().Is("++", "--"):
		return m.assignment(code[:len(code)-1], code.Last().Text, code[len(code)-1:], s)
	case len(code) == 2 && code[0].Is("-") && code[1].Kind == tokens.Number:
		return &Value{Kind: Number, Text: code.Joined(), At: code.Span()}
	case len(code) > 1 && code[0].Is("new") && m.language == tokens.JavaScript:
		code = code[1:]
	}
	value, rest := m.chain(code, s)
	if len(rest) == 0 {
		return value
	}
	// An operator that is not folded. Its operands may still do something.
	at := code.Span()
	m.Escape(at, value)
	m.Maybe(at, func() {
		for len(rest) > 0 {
			value, rest = m.chain(rest, s)
			m.Escape(at, value)
		}
	})
	return NewUnknown(at)
}
