//go:build !js

package tokens

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v3"
	"github.com/alecthomas/chroma/v3/lexers"
)

// The lexers are made for highlighting. These rules go before theirs, to correct them.
const (
	// Keywords are names to us. Taking all names first is also several times faster.
	namePattern      = `(?>[\p{L}_$][\w$]*)(?!["'@])`
	cSharpRawString  = `\$*(?>("{3,64}))[\s\S]*?\1`
	cSharpHole       = `\{(?>(?:"(?:\\.|[^"\\\n])*"|[^"}])*)\}`
	cSharpTemplate   = `\$"(?>(?:\\.|\{\{|` + cSharpHole + `|[^"{\\\n])*)"`
	cSharpVerbatim   = `(?:\$@|@\$)"(?>(?:""|\{\{|` + cSharpHole + `|[^"{])*)"`
	characterPattern = `'(?:\\.[0-9a-fA-F]{0,8}|[^\\'])'`
)

var (
	pythonLexer = adjusted("python", chroma.Rules{"root": {
		{Pattern: namePattern, Type: chroma.Name},
		{Pattern: `[@()\[\]{},:=+]+`, Type: chroma.Punctuation},
		{Pattern: `\s+`, Type: chroma.Text},
	}})
	// TypeScript's own lexer takes type arguments for JSX tags.
	javaScriptLexer = adjusted("javascript", chroma.Rules{
		"root": {
			{Pattern: `(?!(?:return|typeof|case)\b)(?>[\p{L}_$][\w$]*)`, Type: chroma.Name},
			{Pattern: `@|(?<=[\w)\]])!(?!=)`, Type: chroma.Punctuation},
			{Pattern: `=>`, Type: chroma.Punctuation, Mutator: chroma.Push("slashstartsregex")},
		},
		"interp-inside": {{Pattern: `\{`, Type: chroma.LiteralStringInterpol, Mutator: chroma.Push("interp-inside")}},
	})
	cSharpLexer = adjusted("csharp", chroma.Rules{"root": {
		{Pattern: `@?[\p{L}_]\w*`, Type: chroma.Name},
		{Pattern: cSharpRawString + `|` + cSharpTemplate + `|` + cSharpVerbatim, Type: chroma.LiteralString},
		// Otherwise the search for the end of such a string would start again at each of its quotes.
		{Pattern: `\$*"""|\$@?"|@\$"`, Type: chroma.Error},
		{Pattern: characterPattern, Type: chroma.LiteralString},
		{Pattern: `#[^\n]*`, Type: chroma.CommentPreproc},
	}})
	javaLexer = adjusted("java", chroma.Rules{"root": {
		{Pattern: namePattern, Type: chroma.Name},
		{Pattern: `@`, Type: chroma.Punctuation},
		{Pattern: `(?>[0-9]+)(?![\w.])`, Type: chroma.LiteralNumberInteger},
		{Pattern: characterPattern, Type: chroma.LiteralString},
		{Pattern: `"""[^\S\n]*\n`, Type: chroma.LiteralString, Mutator: chroma.Push("multiline_string")},
	}})
	lexerOf = [...]func() chroma.Lexer{Python: pythonLexer, JavaScript: javaScriptLexer, CSharp: cSharpLexer, Java: javaLexer}
)

// adjusted returns a function that builds one of chroma's lexers on first use, with more rules before its own.
// Rules about the start of a line are dropped: they make one token of a whole C# attribute, for example.
func adjusted(name string, first chroma.Rules) func() chroma.Lexer {
	return sync.OnceValue(func() chroma.Lexer {
		original := lexers.Get(name).(*chroma.RegexLexer)
		rules := original.MustRules().Clone()
		rules["root"] = slices.DeleteFunc(rules["root"], func(rule chroma.Rule) bool {
			return strings.HasPrefix(strings.TrimPrefix(rule.Pattern, "("), "^")
		})
		for state, added := range first {
			rules[state] = slices.Concat(added, rules[state])
		}
		rules["root"] = append(rules["root"], chroma.Rule{Mutator: withoutTimeouts{}})
		return chroma.MustNewLexer(original.Config(), func() chroma.Rules { return rules })
	})
}

// withoutTimeouts is a rule that removes itself while the lexer is built. chroma gives up on a match after 250 ms, which
// can happen to any match on a busy machine. [MaxBytes] limits the work instead.
type withoutTimeouts struct{}

func (withoutTimeouts) Mutate(*chroma.LexerState) error { return nil }

func (withoutTimeouts) MutateLexer(rules chroma.CompiledRules, state string, index int) error {
	rules[state] = slices.Delete(rules[state], index, index+1)
	for _, inState := range rules {
		for _, rule := range inState {
			rule.Regexp.MatchTimeout = math.MaxInt64 // which means none
		}
	}
	return nil
}

// lex fills r.lexemes from a part of the text.
func (r *reader) lex(start, end int) {
	r.lexemes = nil
	position := start
	stream, err := lexerOf[r.language]().Tokenise(&chroma.TokeniseOptions{State: "root"}, r.text[start:end]+"\n")
	if err != nil {
		r.fail(start, err.Error())
		return
	}
	var interpolations int
	var continuesLine bool
	for token := range stream {
		next := lexeme{start: position, end: min(position+len(token.Value), end), continuesLine: continuesLine}
		position = next.end
		switch text := r.text[next.start:next.end]; {
		case text == "":
		case token.Type == chroma.Error || r.startsUnclosedComment(token.Type, next.start):
			r.fail(next.start, "its syntax is not recognized here")
			return
		case interpolations > 0 || token.Type.InSubCategory(chroma.LiteralString) && token.Type != chroma.LiteralStringRegex:
			interpolations += interpolationChange(token, interpolations)
			r.addToString(next)
			continuesLine = false
		case token.Type.InCategory(chroma.Text):
			continuesLine = continuesLine || text[0] == '\\'
		case token.Type == chroma.CommentPreproc && r.language == CSharp:
			next.isDirective = true
			r.lexemes = append(r.lexemes, next)
		case !token.Type.InCategory(chroma.Comment):
			r.add(token.Type, next)
			continuesLine = false
		}
	}
}

// startsUnclosedComment is true where a lexer has taken /* for something else, since it found no end.
func (r *reader) startsUnclosedComment(kind chroma.TokenType, offset int) bool {
	return (kind == chroma.Operator || kind == chroma.Punctuation || kind == chroma.LiteralStringRegex) &&
		strings.HasPrefix(r.text[offset:], "/*")
}

func interpolationChange(token chroma.Token, open int) int {
	switch {
	case token.Type != chroma.LiteralStringInterpol:
		return 0
	case token.Value == "{" || token.Value == "${":
		return 1
	case open > 0 && strings.HasSuffix(token.Value, "}") && !strings.HasPrefix(token.Value, "{"):
		return -1
	}
	return 0
}

// addToString joins the pieces that a lexer makes of one literal.
func (r *reader) addToString(piece lexeme) {
	if last := len(r.lexemes) - 1; last >= 0 && r.lexemes[last].kind == String && r.lexemes[last].end == piece.start {
		r.lexemes[last].end = piece.end
		return
	}
	piece.kind = String
	r.lexemes = append(r.lexemes, piece)
}

func (r *reader) add(kind chroma.TokenType, next lexeme) {
	switch {
	case kind.InCategory(chroma.Name) || kind.InCategory(chroma.Keyword) || kind == chroma.OperatorWord:
		next.kind = Name
	case kind.InSubCategory(chroma.LiteralNumber):
		next.kind = Number
	case kind.InCategory(chroma.Literal):
		next.kind = Opaque
	default:
		for ; next.end-next.start > 1; next.start++ {
			r.lexemes = append(r.lexemes, lexeme{start: next.start, end: next.start + 1, continuesLine: next.continuesLine})
		}
	}
	r.lexemes = append(r.lexemes, next)
}
