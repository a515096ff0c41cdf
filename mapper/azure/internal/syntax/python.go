package syntax

import (
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/tokens"
)

type python struct{ nesting }

// Python parses a file.
func Python(code tokens.List) *Node { return new(python).block(code) }

var pythonCompounds = []string{"if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class",
	"async", "match", "case"}

// pythonClauses splits a block into its lines, each with the lines that are indented below it.
func pythonClauses(code tokens.List) []tokens.List {
	var clauses []tokens.List
	start := 0
	for i := 1; i <= len(code); i++ {
		if i == len(code) || code[i].StartsLine && code[i].Indent <= code[0].Indent {
			clauses, start = append(clauses, code[start:i]), i
		}
	}
	return clauses
}

// PythonStatements splits a block into statements. A statement includes its decorators, and its "else" and the like.
func PythonStatements(code tokens.List) []tokens.List {
	var statements []tokens.List
	start, end := 0, 0
	for _, clause := range pythonClauses(code) {
		end += len(clause)
		if !clause[0].Is("@") && !code.At(end).Is("elif", "else", "except", "finally") {
			statements, start = append(statements, code[start:end]), end
		}
	}
	return statements
}

func (p *python) block(code tokens.List) *Node {
	node := group(Block, code)
	for _, statement := range PythonStatements(code) {
		isName := statement[0].Is("match", "case") && (statement.Index(":") < 0 || statement.At(1).Is(":", "="))
		if statement[0].Is("@") || statement[0].Is(pythonCompounds...) && !isName {
			node.Items = append(node.Items, p.parse(statement, UnsupportedStatement, p.compound))
		} else {
			node.Items = append(node.Items, each(statement.Split(";"), p.simple)...)
		}
	}
	return node
}

func (p *python) compound(code tokens.List) *Node {
	clauses := pythonClauses(code)
	head, body, _ := clauses[0].Cut(":")
	rest := code[len(clauses[0]):]
	switch keyword := code.Skip("async").At(0); {
	case keyword.Is("@", "def", "class"):
		return p.definition(code, clauses)
	case code[0].Is("if", "elif"):
		return pair(If, code, p.block(body), p.block(rest)).withTest(p.expression(head[1:]))
	case code[0].Is("else"):
		return p.block(body)
	case code[0].Is("for") && len(rest) == 0:
		target, source, _ := head[1:].Cut("in")
		return pair(For, code, p.tuple(target), p.block(body)).withTest(p.tuple(source))
	case code[0].Is("try") && !clauses[len(clauses)-1][0].Is("finally"):
		node := pair(Try, code, group(Block, code, p.block(body)), nil)
		for _, clause := range clauses[1:] {
			head, body, _ := clause.Cut(":")
			if _, name, _ := head.Cut("as"); clause[0].Is("except") {
				node.Items = append(node.Items, pair(Pair, head, unsupported(name), p.block(body)))
			} else {
				node.Left.Items = append(node.Left.Items, p.block(body))
			}
		}
		return node
	}
	return leaf(UnsupportedStatement, code, "")
}

func (p *python) simple(code tokens.List) *Node {
	left, right, isAssignment := code.Cut("=")
	target, _, hasHint := left.Cut(":")
	switch {
	case code[0].Is("return"):
		return pair(Return, code, nil, p.tuple(code[1:]))
	case code[0].Is("raise"):
		return pair(Throw, code, nil, unsupported(code))
	case code[0].Is("import", "from"):
		return pythonImport(code)
	case code[0].Is("del", "assert", "global", "nonlocal", "break", "continue", "type") && len(left) > 1,
		code[0].Is("break", "continue", "yield"), left.Index("lambda") >= 0, right.Index("=") >= 0,
		left.Index(assignmentOperators...) >= 0, target.Last().Kind == tokens.Symbol:
		return leaf(UnsupportedStatement, code, "")
	case !isAssignment && !hasHint:
		return p.expression(code)
	}
	node := pair(Declare, code, p.tuple(target), nil)
	if isAssignment {
		node.Right = p.tuple(right)
	}
	switch {
	case node.Left.Kind == Variable && hasHint:
		node.Kind = Field
	case node.Left.Kind != Variable && isAssignment:
		node.Kind = Assign
	}
	return node
}

func pythonImport(code tokens.List) *Node {
	keyword := slices.IndexFunc(code, func(t tokens.Token) bool { return t.Is("import") })
	node := group(Block, code)
	if keyword > 0 {
		node = pair(FromImport, code, leaf(Import, code, code[1:keyword].Joined()), nil)
	}
	names := code[keyword+1:]
	if names.At(0).Is("(") {
		names = names[0].Inside
	}
	for _, entry := range names.Split(",") {
		name, _, hasAlias := entry.Cut("as")
		variable, value := leaf(Variable, entry, entry.Last().Text), leaf(Import, entry, name.Joined())
		switch {
		case entry[0].Is("*"):
			return node
		case keyword > 0:
			value = pair(Member, entry, node.Left, nil).withText(entry[0].Text)
		case !hasAlias: // import a.b loads a.b and defines a
			node.Items = append(node.Items, value)
			variable.Text, value = entry[0].Text, leaf(Import, entry, entry[0].Text)
		}
		node.Items = append(node.Items, pair(Declare, entry, variable, value))
	}
	return node
}

func (p *python) definition(code tokens.List, clauses []tokens.List) *Node {
	last := clauses[len(clauses)-1]
	head, body, _ := last.Skip("async").Cut(":")
	if head.At(1).Kind != tokens.Name {
		return leaf(UnsupportedStatement, code, "")
	}
	inside := head.At(head.Index("(")).Inside
	var value *Node
	if head[0].Is("class") {
		value = p.class(last, inside, body)
	} else {
		value = p.function(last, inside, p.block(body))
		function := value.Function
		function.Name, function.IsOpaque = leaf(String, head[1:2], head[1].Text), function.IsOpaque || last[0].Is("async")
		if first := function.Body.Items; len(first) > 0 && isDocstring(first[0]) {
			function.Doc = first[0]
		}
	}
	for _, decorator := range slices.Backward(clauses[:len(clauses)-1]) {
		value = pair(Decorate, decorator, p.expression(decorator[1:]), value)
	}
	return pair(Declare, code, leaf(Variable, head[1:2], head[1].Text), value)
}

func isDocstring(node *Node) bool {
	isFormatted := func(t tokens.Token) bool { return strings.ContainsRune("fF", rune(t.At.Source.Text[t.At.Start])) }
	return node.Kind == Template && !slices.ContainsFunc(node.Code, isFormatted)
}

func (p *python) function(code, parameters tokens.List, body *Node) *Node {
	function := &Function{Body: body}
	for i, statement := range body.Items {
		if statement.Code.At(0).Is("global") {
			function.Globals = append(function.Globals, strings.Split(statement.Code[1:].Joined(), ",")...)
			body.Items[i] = group(Block, statement.Code)
		}
	}
	function.IsOpaque = body.Uses("yield", "global", "nonlocal") || parameters.Index("/", "**", "lambda") >= 0
	isRest := func(p Parameter) bool { return p.IsRest }
	for _, written := range parameters.Split(",") {
		parameter := Parameter{IsRest: written[0].Is("*")}
		written, fallback, hasDefault := written.Skip("*", "**", "/").Cut("=")
		name, hint, hasHint := written.Cut(":")
		if hasHint {
			parameter.Hint = p.expression(hint)
		}
		if hasDefault {
			parameter.Default = p.expression(fallback)
		}
		// Parameters after *args are not followed.
		function.IsOpaque = function.IsOpaque || slices.ContainsFunc(function.Parameters, isRest)
		if len(name) > 0 {
			parameter.Target = leaf(Variable, name, name[0].Text)
			function.Parameters = append(function.Parameters, parameter)
		}
	}
	return &Node{Kind: Definition, Code: code, At: code.Span(), Function: function}
}

// class parses a class. Its Left is Unsupported if it has a name that Python treats specially, or other statements
// than assignments and definitions.
func (p *python) class(code, bases, body tokens.List) *Node {
	node := pair(Class, code, group(List, bases, each(bases.Split(","), p.expression)...), nil)
	isPlain := !hasWord(body, "ClassVar", "InitVar", "KW_ONLY")
	for list, i := range body.Walk() {
		isSpecial := strings.HasPrefix(list[i].Text, "__") && !list[i].Is("__init__", "__dict__", "__repr__", "__str__")
		isPlain = isPlain && !isSpecial
	}
	node.Items = p.block(body).Items
	for _, member := range node.Items {
		isDefinition := (member.Kind == Declare || member.Kind == Field) && member.Left.Kind == Variable
		isPlain = isPlain && (isDefinition || member.Kind == Template || member.Text == "pass")
	}
	if !isPlain {
		node.Left = unsupported(bases)
	}
	return node
}
