package syntax

import (
	"strings"

	"xmcplint/mapper/azure/internal/tokens"
)

// This file has the forms of expression that the languages share.

// Deeper code is not parsed, which keeps the time linear.
const maxNesting = 50

type nesting struct{ depth int }

func (n *nesting) parse(code tokens.List, fallback Kind, parse func(tokens.List) *Node) *Node {
	if len(code) == 0 || n.depth > maxNesting {
		return leaf(fallback, code, "")
	}
	n.depth++
	defer func() { n.depth-- }()
	return parse(code)
}

// binary parses operators that group from the left. The levels go from the weakest to the strongest.
func binary(code tokens.List, levels [][]string, operand func(tokens.List) *Node) *Node {
	if len(levels) == 0 {
		return operand(code)
	}
	first, _, _ := code.Cut(levels[0]...)
	left := binary(first, levels[1:], operand)
	for end := len(first); end < len(code); {
		operator := code[end].Text
		right, _, _ := code[end+1:].Cut(levels[0]...)
		end += 1 + len(right)
		left = pair(Operation, code[:end], left, binary(right, levels[1:], operand)).withText(operator)
	}
	return left
}

// chain parses the members, indexes and calls after an operand.
func chain(code tokens.List, node *Node, index, argument func(tokens.List) *Node) *Node {
	for used := len(node.Code); used < len(code); used++ {
		switch next := &code[used]; {
		case next.Is(".") && code.At(used+1).Kind == tokens.Name:
			used++
			node = pair(Member, code[:used+1], node, nil).withText(code[used].Text)
		case next.Is("["):
			node = pair(Index, code[:used+1], node, index(next.Inside))
		case next.Is("("):
			node = pair(Call, code[:used+1], node, nil)
			node.Items = each(next.Inside.Split(","), argument)
		case next.Is("!") && !code.At(used+1).Is("!"), next.Is("<") && next.Kind == tokens.Group: // TypeScript
		default:
			return unsupported(code)
		}
	}
	return node
}

// literal parses a number, or strings that follow each other.
func literal(code tokens.List, expression func(tokens.List) *Node) *Node {
	if number := code.Skip("-"); number.At(0).Kind == tokens.Number {
		// Other forms, such as 0x10 and 010, depend on the language.
		whole, fraction, _ := strings.Cut(number[0].Text, ".")
		isPlain := whole != "" && strings.Trim(whole+fraction, "0123456789") == "" && (whole == "0" || whole[0] != '0')
		if isPlain && len(number) == 1 && len(code) <= 2 {
			return leaf(Number, code, code.Joined())
		}
	}
	template := group(Template, code)
	for _, token := range code {
		if token.Kind != tokens.String {
			return unsupported(code)
		}
		for _, part := range token.Parts {
			piece := &Node{Kind: String, Text: part.Text, At: token.At.Source.Range(part.Offset, token.At.End-1)}
			if part.Expression != nil {
				piece = expression(part.Expression)
			}
			template.Items = append(template.Items, piece)
		}
	}
	return template
}

// Constant parses an expression of C# or Java. A dotted name is one Variable.
func Constant(code tokens.List) *Node {
	return binary(code, [][]string{{"+"}}, func(code tokens.List) *Node {
		switch first := code.At(0); {
		case len(code) == 0, first.Kind == tokens.String && first.At.Source.Text[first.At.Start] == '\'':
			return unsupported(code) // a character is also a number
		case len(code) == 1 && first.Is("true", "false"):
			return leaf(Bool, code, first.Text)
		case len(code) == 1 && first.Is("null"):
			return leaf(Null, code, "")
		case len(code) == 1 && first.Is("("):
			return Constant(first.Inside)
		case len(code) == 2 && first.Is("nameof") && code[1].Inside.Last().Kind == tokens.Name:
			return leaf(String, code, code[1].Inside.Last().Text)
		case first.Kind == tokens.Name && code.Last().Kind == tokens.Name && len(code) == 2*len(code.Split("."))-1:
			return leaf(Variable, code, code.Joined())
		}
		return literal(code, Constant)
	})
}
