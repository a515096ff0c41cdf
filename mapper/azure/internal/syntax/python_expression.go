package syntax

import (
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/tokens"
)

// tuple parses an expression where Python allows a tuple without brackets.
func (p *python) tuple(code tokens.List) *Node {
	if code.Index(",") < 0 || code.Index("lambda") >= 0 {
		return p.expression(code)
	}
	return group(List, code, each(code.Split(","), p.item)...)
}

func (p *python) expression(code tokens.List) *Node {
	return p.parse(code, Unsupported, func(code tokens.List) *Node {
		then, rest, _ := code.Cut("if")
		condition, otherwise, isChoice := rest.Cut("else")
		switch {
		case code.Index(",", "for", "yield", "await", "lambda") >= 0, code.Index(assignmentOperators...) >= 0:
			return unsupported(code)
		case isChoice:
			return pair(Choice, code, p.expression(then), p.expression(otherwise)).withTest(p.expression(condition))
		}
		return binary(code, [][]string{{"or"}, {"and"}}, p.comparison)
	})
}

func (p *python) comparison(code tokens.List) *Node {
	left, right, isTest := code.Cut("is")
	switch {
	case code.At(0).Is("not"):
		return pair(Not, code, nil, p.expression(code[1:]))
	case isTest && right.Joined() == "None":
		return pair(IsNull, code, nil, p.operand(left))
	case isTest && right.Joined() == "notNone":
		return pair(Not, code, nil, pair(IsNull, code, nil, p.operand(left)))
	case code.Joined() == "__name__==" && len(code.Last().Parts) == 1 && code.Last().Parts[0].Text == "__main__":
		return leaf(Bool, code, "false") // the worker never runs a file as a script
	case isTest || code.Index("in", "==", "!=", "<", ">", "<=", ">=") >= 0:
		return unsupported(code)
	}
	return binary(code, [][]string{{"|"}, {"+"}}, p.operand)
}

func (p *python) operand(code tokens.List) *Node {
	// A lambda, or a generator among the arguments, can have commas of its own.
	hasCommas := func(t tokens.Token) bool {
		return t.Inside.Index("lambda") >= 0 || t.Is("(") && t.Inside.Index("for") >= 0
	}
	if len(code) == 0 || code.Index("!") >= 0 || slices.ContainsFunc(code, hasCommas) {
		return unsupported(code)
	}
	var start *Node
	switch first := code[:1]; {
	case first[0].Is("True", "False"):
		start = leaf(Bool, first, strings.ToLower(first[0].Text))
	case first[0].Is("None"):
		start = leaf(Null, first, "")
	case first[0].Kind == tokens.Name:
		start = leaf(Variable, first, first[0].Text)
	case first[0].Is("("):
		start = p.tuple(first[0].Inside).inBrackets(first)
	case first[0].Is("[", "{"):
		start = p.collection(first)
	default:
		head, _, _ := code.Cut(".", "[", "(")
		start = literal(head, p.expression)
	}
	return chain(code, start, p.tuple, p.argument)
}

func (p *python) collection(code tokens.List) *Node {
	inside := code[0].Inside
	item, loop, isComprehension := inside.Cut("for")
	switch {
	case isComprehension && (code[0].Is("{") || loop.Index("for", "if") >= 0):
		return unsupported(code)
	case isComprehension:
		target, source, _ := loop.Cut("in")
		return pair(Comprehension, code, p.tuple(target), p.expression(item)).withTest(p.expression(source))
	case code[0].Is("["):
		return group(List, code, each(inside.Split(","), p.item)...)
	}
	node := group(Map, code)
	for _, entry := range inside.Split(",") {
		switch key, value, isPair := entry.Cut(":"); {
		case entry[0].Is("**"):
			node.Items = append(node.Items, p.argument(entry))
		case isPair:
			node.Items = append(node.Items, pair(Pair, entry, p.expression(key), p.expression(value)))
		default: // a set
			return unsupported(code)
		}
	}
	return node
}

func (p *python) item(code tokens.List) *Node {
	if code[0].Is("*") {
		return pair(Spread, code, nil, p.expression(code[1:]))
	}
	return p.expression(code)
}

func (p *python) argument(code tokens.List) *Node {
	switch {
	case code[0].Is("**"):
		return pair(SpreadMap, code, nil, p.expression(code[1:]))
	case code.At(1).Is("="):
		return pair(Pair, code, leaf(String, code[:1], code[0].Text), p.expression(code[2:]))
	}
	return p.item(code)
}
