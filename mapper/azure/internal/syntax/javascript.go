package syntax

import (
	"slices"

	"xmcplint/mapper/azure/internal/tokens"
)

type javaScript struct {
	nesting
	// exports are set once the rest of the file has run.
	exports []*Node
	// changeable are the names that let and var declare.
	changeable []Mention
}

// JavaScript parses a JavaScript or TypeScript file.
func JavaScript(code tokens.List) *Node {
	p := new(javaScript)
	file := p.body(code, p.topLevel)
	for _, export := range p.exports { // an importer sees later assignments too
		if export.Right.Kind == Variable && slices.Contains(p.changeable, Mention{Name: export.Right.Text}) {
			export.Right = unsupported(export.Right.Code)
		}
	}
	file.Items = append(file.Items, p.exports...)
	return file
}

// body parses the statements of a file or function. Functions and imports come first, as they do at run time.
func (p *javaScript) body(code tokens.List, parse func(tokens.List) *Node) *Node {
	var functions, imports, others []*Node
	for _, statement := range JavaScriptStatements(code) {
		statement = withoutSemicolon(statement)
		switch declared := statement.Skip("export", "default", "async"); {
		case len(statement) == 0:
		case declared.At(0).Is("function"):
			functions = append(functions, parse(statement))
		case statement[0].Is("import") && !statement.At(1).Is("(", "."):
			imports = append(imports, p.importStatement(statement))
		default:
			others = append(others, parse(statement))
		}
	}
	return group(Block, code, slices.Concat(functions, imports, others)...)
}

func withoutSemicolon(code tokens.List) tokens.List {
	if code.Last().Is(";") {
		return code[:len(code)-1]
	}
	return code
}

func (p *javaScript) topLevel(code tokens.List) *Node {
	if declared := code.Skip("export"); declared.At(0).Is("let", "var") {
		for _, declarator := range declared[1:].Split(",") {
			p.changeable = append(p.changeable, JavaScriptMentions(unsupported(declarator[:1]))...)
		}
	}
	if code[0].Is("export") {
		return p.export(code[1:])
	}
	return p.declaration(code)
}

// nested parses a statement inside a block. Where var and function declare their names there depends on the mode.
func (p *javaScript) nested(code tokens.List) *Node {
	if code = withoutSemicolon(code); code.Skip("async").At(0).Is("var", "function") {
		return leaf(UnsupportedStatement, code, "")
	}
	return p.declaration(code)
}

func (p *javaScript) declaration(code tokens.List) *Node {
	declared := code.Skip("async", "abstract")
	if declared.At(1).Is("enum") || declared.At(1).Is("*") && declared[0].Is("function") {
		declared = slices.Concat(declared[:1], declared[2:])
	}
	keyword, name := declared.At(0), declared.From(1)
	name = name[:min(1, len(name))]
	variable := leaf(Variable, name, name.Joined())
	switch {
	case code.Index("enum") == 0 || code.Index("enum") == 1:
		return pair(Declare, code, variable, p.enum(code))
	case keyword.Is("const", "let", "var"):
		return group(Block, code, each(code[1:].Split(","), p.declarator)...)
	case name.At(0).Kind != tokens.Name:
	case keyword.Is("type", "interface", "declare"), keyword.Is("function") && !code.Last().Is("{"):
		return group(Block, code)
	case keyword.Is("function", "class", "namespace"):
		return pair(Declare, code, variable, p.expression(code))
	}
	return p.parse(code, UnsupportedStatement, p.statement)
}

func (p *javaScript) declarator(code tokens.List) *Node {
	value := unsupported(code[:1]) // "var a" keeps the value that a has
	if _, initializer, hasValue := code.Cut("="); hasValue {
		value = p.expression(initializer)
	}
	return pair(Declare, code, p.pattern(code[:1]), value)
}

func (p *javaScript) enum(code tokens.List) *Node {
	node := group(Map, code[len(code)-1:])
	for _, member := range code.Last().Inside.Split(",") {
		if len(member) != 3 || member[2].Kind != tokens.String {
			return unsupported(code)
		}
		node.Items = append(node.Items, pair(Pair, member, p.key(member[:1]), p.expression(member[2:])))
	}
	return node
}

func (p *javaScript) statement(code tokens.List) *Node {
	left, right, isAssignment := code.Cut("=")
	switch keyword := &code[0]; {
	case keyword.Is("{"):
		return pair(Scope, code, nil, p.body(keyword.Inside, p.nested))
	case keyword.Is("if"):
		then := code.From(2)
		then = then[:statementLength(then, 0)]
		return pair(If, code, p.nested(then), p.nested(code.From(3+len(then)))).withTest(p.expression(code.At(1).Inside))
	case keyword.Is("for") && code.At(1).Inside.At(0).Is("const", "let") && code[1].Inside.At(2).Is("of"):
		head := code[1].Inside
		return pair(For, code, p.pattern(head[1:2]), p.nested(code[2:])).withTest(p.expression(head[3:]))
	case keyword.Is("try") && code.At(2).Is("catch") && (len(code) == 4 || len(code) == 5):
		handler := pair(Pair, code[2:3], p.pattern(code[3:len(code)-1]), p.nested(code[len(code)-1:]))
		node := pair(Try, code, p.nested(code[1:2]), nil)
		node.Items = []*Node{handler}
		return node
	case keyword.Is("return") && !code.At(1).StartsLine:
		return pair(Return, code, nil, p.expression(code[1:]))
	case keyword.Is("throw"):
		return pair(Throw, code, nil, unsupported(code))
	case keyword.Is("return", "for", "while", "do", "switch", "try", "with", "break", "continue"), code.At(1).Is(":"):
		return leaf(UnsupportedStatement, code, "")
	case isAssignment && code.Index(",") < 0:
		if target := p.expression(left); target.Kind == Member || target.Kind == Index {
			return pair(Assign, code, target, p.expression(right))
		}
	}
	return p.expression(code)
}

// moduleOf returns the module whose name ends an import or export statement, or nil.
func moduleOf(code tokens.List) *Node {
	for i := range code {
		if len(code[i].Parts) == 1 {
			return leaf(Import, code, code[i].Parts[0].Text)
		}
	}
	return nil
}

// importOf returns the export that "a" or "a as b" names.
func importOf(module *Node, entry tokens.List) *Node {
	return pair(Imported, entry, module, nil).withText(entry[0].Text)
}

func (p *javaScript) importStatement(code tokens.List) *Node {
	module := moduleOf(code)
	switch {
	case code.At(1).Is("type") && !code.At(2).Is("from", ","):
		return group(Block, code)
	case code.At(2).Is("="): // TypeScript's import a = require("a")
		return p.declarator(code[1:])
	case module == nil:
		return unsupported(code)
	}
	node := group(Block, code, module)
	declare := func(entry tokens.List, value *Node) {
		node.Items = append(node.Items, pair(Declare, entry, leaf(Variable, entry, entry.Last().Text), value))
	}
	clause, _, _ := code[1:].Cut("from")
	for _, part := range clause.Split(",") {
		switch {
		case part[0].Is("{"):
			for _, entry := range part[0].Inside.Split(",") {
				declare(entry, importOf(module, entry))
			}
		case part[0].Is("*"):
			declare(part, module)
		case part[0].Kind == tokens.Name:
			declare(part, importOf(module, part).withText("default"))
		}
	}
	return node
}

func (p *javaScript) export(code tokens.List) *Node {
	assign := func(name string, value *Node) *Node {
		return pair(Assign, code, pair(Member, code, leaf(Variable, code, "exports"), nil).withText(name), value)
	}
	add := func(name string, value *Node) { p.exports = append(p.exports, assign(name, value)) }
	switch first, module := code.At(0), moduleOf(code); {
	case first.Is("*") && module != nil && code.At(1).Is("as"):
		add(code.At(2).Text, module)
		return module
	case first.Is("*") && module != nil:
		return pair(ExportAll, code, nil, module)
	case first.Is("{"):
		for _, entry := range first.Inside.Split(",") {
			if module != nil {
				add(entry.Last().Text, importOf(module, entry))
			} else {
				add(entry.Last().Text, leaf(Variable, entry[:1], entry[0].Text))
			}
		}
		return group(Block, code)
	}
	node := p.declaration(code.Skip("default"))
	if code.At(0).Is("default") && node.Kind != Declare {
		return assign("default", node)
	}
	for _, declaration := range append([]*Node{node}, node.Items...) {
		switch {
		case declaration.Kind != Declare:
		case code[0].Is("default"):
			add("default", declaration.Left)
		default:
			add(declaration.Left.Text, declaration.Left)
		}
	}
	return node
}
