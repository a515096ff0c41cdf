// Package tokens turns source code into tokens that are nested by their brackets.
//
// The tokens come from chroma's lexers. This package nests them, and decodes string literals.
package tokens

import (
	"iter"
	"slices"

	"xmcplint/mapper/document"
)

// Language is a programming language. JavaScript includes TypeScript.
type Language uint8

// The languages.
const (
	Python Language = iota + 1
	JavaScript
	CSharp
	Java
)

// Kind is the kind of a token.
type Kind uint8

// The kinds of token.
const (
	Symbol Kind = iota
	Name
	Number
	String
	// Group is a pair of brackets with the tokens between them. Type arguments in <> are a group too.
	Group
	// Opaque is a literal whose value is not read, such as a regular expression.
	Opaque
)

// Token is one token, or one group of tokens.
type Token struct {
	Kind Kind
	// StartsLine is set on the first token of a line. Indent is then the number of bytes before it.
	StartsLine bool
	Indent     int32
	// Condition is set between #if and #endif in C#, unless the code is always compiled.
	Condition *Condition
	// Text is a name, number or symbol as written, or the opening bracket of a group.
	Text   string
	At     document.Span
	Inside List
	Parts  []Part
}

// Part is a piece of a string literal: text, or an interpolated expression.
type Part struct {
	// Text has its escapes decoded. It starts at Offset in the file.
	Text       string
	Offset     int
	Expression List
}

// Is reports whether the token is one of these names, symbols or opening brackets.
func (t *Token) Is(texts ...string) bool { return slices.Contains(texts, t.Text) }

// List is a sequence of tokens at one level of brackets.
type List []Token

var absent Token

// At returns the token at an index. Outside the list it returns an empty symbol, so callers can look ahead freely.
func (l List) At(index int) *Token {
	if index < 0 || index >= len(l) {
		return &absent
	}
	return &l[index]
}

// Last returns the last token, like [List.At].
func (l List) Last() *Token { return l.At(len(l) - 1) }

// From returns the tokens from an index on, or none if it is past the end.
func (l List) From(index int) List { return l[min(index, len(l)):] }

// Span returns the text that the tokens cover.
func (l List) Span() document.Span {
	span := l.At(0).At
	span.End = l.Last().At.End
	return span
}

// Index returns the index of the first of these names or symbols, or -1. A member, as in a.in, doesn't count.
func (l List) Index(texts ...string) int {
	for i := range l {
		if l[i].Is(texts...) && (l[i].Kind != Name || !l.At(i-1).Is(".", "?.")) {
			return i
		}
	}
	return -1
}

// Cut splits the list around the first of these names or symbols.
func (l List) Cut(texts ...string) (before, after List, found bool) {
	if i := l.Index(texts...); i >= 0 {
		return l[:i], l[i+1:], true
	}
	return l, nil, false
}

// Split returns the non-empty lists between separators.
func (l List) Split(separator string) []List {
	var lists []List
	for len(l) > 0 {
		var first List
		first, l, _ = l.Cut(separator)
		if len(first) > 0 {
			lists = append(lists, first)
		}
	}
	return lists
}

// Skip returns the list without any of these words at its start.
func (l List) Skip(words ...string) List {
	for l.At(0).Is(words...) {
		l = l[1:]
	}
	return l
}

// Joined returns the text of the tokens without spaces, such as a dotted name.
func (l List) Joined() string {
	var text []byte
	for i := range l {
		text = append(text, l[i].Text...)
	}
	return string(text)
}

// Walk yields every token at any depth, as its list and its index there.
func (l List) Walk() iter.Seq2[List, int] {
	return func(yield func(List, int) bool) { l.walk(yield) }
}

func (l List) walk(yield func(List, int) bool) bool {
	for i := range l {
		if !yield(l, i) || !l[i].Inside.walk(yield) {
			return false
		}
	}
	return true
}
