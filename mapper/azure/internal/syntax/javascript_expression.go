package syntax

import (
	"slices"

	"xmcplint/mapper/azure/internal/tokens"
)

var javaScriptOperators = [][]string{{"||", "??"}, {"&&"}, {"+"}}

func (p *javaScript) expression(code tokens.List) *Node {
	return p.parse(code, Unsupported, func(code tokens.List) *Node {
		if function := p.function(code); function != nil {
			return function
		}
		condition, rest, isChoice := code.Cut("?")
		then, otherwise, _ := rest.Cut(":")
		switch {
		case code.Index(",", "=>", "yield", "==", "===", "!=", "!==") >= 0, code.Index(assignmentOperators...) >= 0,
			then.Index("?") >= 0:
			return unsupported(code)
		case isChoice:
			return pair(Choice, code, p.expression(then), p.expression(otherwise)).withTest(p.expression(condition))
		}
		return binary(code, javaScriptOperators, p.operand)
	})
}

func (p *javaScript) operand(whole tokens.List) *Node {
	code, asserted, _ := whole.Skip("await").Cut("as", "satisfies")
	isOperator := func(t tokens.Token) bool { return t.Kind == tokens.Symbol && !t.Is(".", "|") }
	if len(code) == 0 || slices.ContainsFunc(asserted, isOperator) {
		return unsupported(whole)
	}
	var start *Node
	switch first := code[:1]; {
	case first[0].Is("!") && !code.At(2).Is("!"):
		return pair(Not, code, nil, p.operand(code[1:]))
	case first[0].Is("new") && code.Index("(") > 0:
		start = unsupported(code[:code.Index("(")])
	case first[0].Is("typeof", "void", "delete"), whole[0].Is("import"): // without await, an import runs later
		return unsupported(code)
	case first[0].Is("true", "false"):
		start = leaf(Bool, first, first[0].Text)
	case first[0].Is("null"):
		start = leaf(Null, first, "")
	case first[0].Is("undefined"):
		start = leaf(Undefined, first, "")
	case first[0].Kind == tokens.Name:
		start = leaf(Variable, first, first[0].Text)
	case first[0].Is("("):
		start = p.expression(first[0].Inside).inBrackets(first)
	case first[0].Is("[") && !hasHoles(first[0].Inside):
		start = group(List, first, each(first[0].Inside.Split(","), p.item)...)
	case first[0].Is("{"):
		start = p.object(first, p.expression)
	case first[0].Is("-"):
		return literal(code, p.expression)
	default:
		start = literal(first, p.expression)
	}
	return chain(code, start, p.expression, p.item)
}

func hasHoles(items tokens.List) bool {
	for i := range items {
		if items[i].Is(",") && (i == 0 || items[i-1].Is(",")) {
			return true
		}
	}
	return false
}

func (p *javaScript) item(code tokens.List) *Node {
	if code[0].Is("...") {
		return pair(Spread, code, nil, p.expression(code[1:]))
	}
	return p.expression(code)
}

// object parses an object, or a pattern that takes one apart.
func (p *javaScript) object(code tokens.List, value func(tokens.List) *Node) *Node {
	node := group(Map, code)
	for _, entry := range code[0].Inside.Split(",") {
		method := entry.Skip("async")
		var item *Node
		switch {
		case entry[0].Is("..."):
			item = pair(SpreadMap, entry, nil, p.expression(entry[1:]))
		case entry.At(1).Is(":"):
			item = pair(Pair, entry, p.key(entry[:1]), value(entry[2:]))
		case len(entry) == 1:
			item = pair(Pair, entry, p.key(entry[:1]), value(entry))
		case method.At(1).Is("(") && entry.Last().Is("{"):
			item = pair(Pair, entry, p.key(method[:1]), p.lambda(entry, method[1].Inside, entry[len(entry)-1:]))
		default: // a getter, for example
			return unsupported(code)
		}
		node.Items = append(node.Items, item)
	}
	return node
}

func (p *javaScript) key(code tokens.List) *Node {
	switch {
	case code[0].Kind == tokens.Name:
		return leaf(String, code, code[0].Text)
	case code[0].Is("["):
		return p.expression(code[0].Inside)
	}
	return literal(code, p.expression)
}

// pattern parses what a declaration or a parameter assigns to.
func (p *javaScript) pattern(code tokens.List) *Node {
	switch first := code.At(0); {
	case code.Index("=") >= 0, first.Inside.Index("...") >= 0:
	case first.Kind == tokens.Name:
		return leaf(Variable, code[:1], first.Text)
	case first.Is("{"):
		return p.object(code[:1], p.pattern)
	}
	return unsupported(code)
}

// function parses a function or a class. It returns nil for anything else.
func (p *javaScript) function(whole tokens.List) *Node {
	code := whole.Skip("async", "abstract", "<")
	head, body, isArrow := code.Cut("=>")
	switch last := code[max(len(code)-1, 0):]; {
	case code.At(0).Is("function") && throughBody(code) == len(code):
		return p.lambda(whole, code.At(code.Index("(")).Inside, last)
	case code.At(0).Is("class") && throughBody(code) == len(code) && !hasWord(code, "static", "extends", "@"):
		// Such a class does nothing until it is used.
		return &Node{Kind: Definition, Code: whole, At: whole.Span(), Function: &Function{Body: unsupported(last), IsOpaque: true}}
	case !isArrow || body.Index(",") >= 0:
	case head.At(0).Is("(") && (len(head) == 1 || head[1].Is(":")):
		return p.lambda(whole, head[0].Inside, body)
	case len(head) == 1:
		return p.lambda(whole, head, body)
	}
	return nil
}

func (p *javaScript) lambda(code, parameters, body tokens.List) *Node {
	function := &Function{IsOpaque: code[0].Is("async") || code.At(1).Is("*") || hasWord(code, "this", "arguments", "var", "super")}
	if len(body) == 1 && body[0].Is("{") {
		function.Body = p.body(body[0].Inside, p.declaration)
	} else {
		function.Body = pair(Return, body, nil, p.expression(body))
	}
	for _, written := range parameters.Split(",") {
		name, fallback, hasDefault := written.Skip("...").Cut("=")
		parameter := Parameter{Target: p.pattern(name), IsRest: written[0].Is("...")}
		if hasDefault {
			parameter.Default = p.expression(fallback)
		}
		function.Parameters = append(function.Parameters, parameter)
	}
	return &Node{Kind: Definition, Code: code, At: code.Span(), Function: function}
}
