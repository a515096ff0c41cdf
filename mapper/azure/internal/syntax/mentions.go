package syntax

import (
	"slices"
	"strings"
	"unicode"

	"xmcplint/mapper/azure/internal/tokens"
)

// Mention is a name in code that is not followed. Such code can reach nothing but what it mentions.
type Mention struct {
	// Name is a variable, or a module if IsImport is set: then "" may be any. Member is the b of a.b, or "".
	Name, Member string
	IsImport     bool
	// IsTarget is set if the code may assign to the variable.
	IsTarget bool
	// OnlyReads is set if the code can't assign to Member here, or delete it.
	OnlyReads bool
}

// mentions lists the names in some code. isTarget says whether a name, or all names in a group, may be assigned to.
func mentions(code tokens.List, inTarget bool, isTarget func(list tokens.List, i int) bool) (found []Mention) {
	for i := range code {
		token := &code[i]
		for _, part := range token.Parts {
			found = append(found, mentions(part.Expression, false, isTarget)...)
		}
		switch {
		case token.Kind == tokens.Group:
			found = append(found, mentions(token.Inside, inTarget || isTarget(code, i), isTarget)...)
		case token.Kind == tokens.Opaque: // it may be a string with code in it
			isGap := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '$' }
			for word := range strings.FieldsFuncSeq(token.At.Source.Text[token.At.Start:token.At.End], isGap) {
				found = append(found, Mention{Name: word})
			}
		case token.Kind != tokens.Name || code.At(i-1).Is(".", "?."):
		case code.At(i+1).Is(".", "?."):
			isChanged := inTarget || i+2 >= len(code) || isTarget(code, i) || isTarget(code, i+2)
			found = append(found, Mention{Name: token.Text, Member: code.At(i + 2).Text, OnlyReads: !isChanged})
		default:
			found = append(found, Mention{Name: token.Text, IsTarget: inTarget || isTarget(code, i)})
		}
	}
	return found
}

var assignmentOperators = []string{"=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "??=", "||=", "&&=", ":="}

// JavaScriptMentions returns the names that some code mentions.
func JavaScriptMentions(node *Node) []Mention {
	found := mentions(node.Code, false, func(list tokens.List, i int) bool {
		before, after := list.At(i-1), list.From(i+1).Skip("^", "**", "<", ">", "!").At(0) // ^= is two tokens
		isDeclared := before.Is("const", "let") || before.Is(":") && list.At(i-3).Is("const", "let")
		isIndex := list[i].Is("[") && before.Kind == tokens.Name && before.At.End == list[i].At.Start
		isShifted := list.At(i+1).Is("<", ">") && after.Is("<=", ">=")
		isAssigned := after.Is(assignmentOperators...) || after.Is("++", "--", "of", "in") || before.Is("++", "--", "delete") || isShifted
		return isAssigned && !isDeclared && !isIndex || before.Is("var", "function") && node.Kind == UnsupportedStatement
	})
	for list, i := range node.Code.Walk() {
		if list[i].Is("require", "import") && list.At(i+1).Is("(") {
			found = append(found, Mention{IsImport: true})
			if name := list[i+1].Inside; len(name) == 1 && len(name[0].Parts) == 1 {
				found[len(found)-1].Name = name[0].Parts[0].Text
			}
		}
	}
	return found
}

// PythonMentions returns the names that some code mentions. A statement may assign to any name that it doesn't
// call or index, but a function or class only to those that it declares as global or nonlocal.
func PythonMentions(node *Node) []Mention {
	found := mentions(node.Code, false, func(list tokens.List, i int) bool {
		isPlain := list[i].Kind == tokens.Name && (!list.At(i+1).Is("(", "[") || list[i+1].StartsLine)
		return list.At(i+1).Is(":=") || node.Kind == UnsupportedStatement && (isPlain || list.At(i-1).Is("def", "class"))
	})
	for i := range found {
		found[i].OnlyReads = false // a.b is a method of a dictionary, and not its key
	}
	for i := range node.Code {
		if !node.Code[i].Is("global", "nonlocal", "from", "import") {
			continue
		}
		rest := node.Code[i+1:]
		end := slices.IndexFunc(rest, func(t tokens.Token) bool { return t.StartsLine || t.Is(";", "import") })
		if end >= 0 {
			rest = rest[:end]
		}
		for _, entry := range rest.Split(",") {
			name, _, _ := entry.Cut("as")
			isImport := node.Code[i].Is("from", "import")
			found = append(found, Mention{Name: name.Joined(), IsImport: isImport, IsTarget: !isImport})
		}
	}
	return found
}
