package syntax

import "xmcplint/mapper/azure/internal/tokens"

// JavaScriptStatements splits a block into statements.
func JavaScriptStatements(code tokens.List) []tokens.List {
	var statements []tokens.List
	for len(code) > 0 {
		length := statementLength(code, 0)
		statements, code = append(statements, code[:length]), code[length:]
	}
	return statements
}

// statementLength returns the number of tokens in the first statement. It is at least 1 if there are any.
func statementLength(code tokens.List, depth int) int {
	const maxDepth = 400
	if len(code) == 0 || depth > maxDepth {
		return len(code)
	}
	after := func(start int) int { return min(start, len(code)) + statementLength(code.From(start), depth+1) }
	declared := code.Skip("export", "default", "declare", "abstract", "async")
	switch first := &code[0]; {
	case first.Is("{"):
		return 1
	case first.Is("if"):
		length := after(2)
		if code.At(length).Is("else") {
			return after(length + 1)
		}
		return length
	case first.Is("for") && code.At(1).Is("await"):
		return after(3)
	case first.Is("for", "while", "switch"), first.Kind == tokens.Name && code.At(1).Is(":"):
		return after(2)
	case first.Is("do"):
		return min(after(1)+2, len(code))
	case first.Is("try"):
		length := 1
		for code.At(length).Is("catch", "finally") || code.At(length).Is("(", "{") && !code[length-1].Is("{") {
			length++
		}
		return length
	case declared.At(0).Is("function", "class"),
		declared.At(0).Is("interface", "enum", "namespace") && declared.At(1).Kind == tokens.Name:
		return throughBody(code)
	}
	return expressionLength(code)
}

// throughBody returns the length of a declaration that ends with its body, or with a semicolon if it has none.
func throughBody(code tokens.List) int {
	for i := range code {
		isType := code.At(i-1).Is(":", "|", "&", "=>")
		if code[i].Is(";") || code[i].Is("{") && !isType {
			return i + 1
		}
	}
	return len(code)
}

// Words that can't end a statement, and words that can't start one.
var (
	prefixWords = []string{"new", "await", "typeof", "as", "in", "of", "from", "const", "let", "var", "export", "import"}
	infixWords  = []string{"as", "satisfies", "in", "instanceof", "from", "extends"}
)

// expressionLength finds the semicolon, or the line end at which JavaScript inserts one.
func expressionLength(code tokens.List) int {
	for i := range code {
		token, previous := &code[i], code.At(i-1)
		if token.Is(";") {
			return i + 1
		}
		isKeyword := previous.Is(prefixWords...) && !code.At(i-2).Is(".", "as")
		mayEnd := previous.Kind != tokens.Symbol && !isKeyword || previous.Is("++", "--", "!")
		mayStart := token.Kind != tokens.Symbol && token.Kind != tokens.Group && !token.Is(infixWords...)
		if token.StartsLine && mayEnd && mayStart {
			return i
		}
	}
	return len(code)
}
