package tokens

import (
	"cmp"
	"strings"
	"unicode"

	"xmcplint/mapper/document"
)

// Condition is a C# #if whose outcome depends on the build.
type Condition struct {
	// At is the directive.
	At document.Span
	// Branch is the directive that starts this branch, and Outer is the condition that must also hold, or nil.
	Branch string
	Outer  *Condition
}

// Span returns the directive, or the zero Span for a nil condition.
func (c *Condition) Span() document.Span {
	if c == nil {
		return document.Span{}
	}
	return c.At
}

// String returns the directives that lead to the code, from the innermost to the outermost.
func (c *Condition) String() string {
	var text strings.Builder
	for ; c != nil; c = c.Outer {
		text.WriteString(c.Branch + "\n")
	}
	return text.String()
}

// section is the code from an #if to its #endif.
type section struct {
	// isSkipped is set in a branch that is never compiled, and isDecided once no later branch can be.
	isSkipped, isDecided bool
	// condition is that of the current branch, and firstUnknown the first of this section's own.
	condition, firstUnknown *Condition
}

func (r *reader) directive(line lexeme) {
	text, _, _ := strings.Cut(r.text[line.start:line.end], "//")
	text = strings.TrimSpace(text)
	body := strings.TrimSpace(text[1:])
	expression := strings.TrimLeftFunc(body, unicode.IsLetter)
	at := r.source.Range(line.start, line.start+len(text))
	switch keyword, depth := strings.TrimSuffix(body, expression), len(r.outerSections); {
	case keyword == "if" && depth == maxDepth:
		r.fail(line.start, "its #if directives are nested too deeply")
	case keyword == "if":
		r.outerSections = append(r.outerSections, r.section)
		r.section = section{isDecided: r.section.isSkipped, condition: r.section.condition}
		r.startBranch(keyword, expression, at)
	case depth == 0:
	case keyword == "elif":
		r.startBranch(keyword, expression, at)
	case keyword == "else":
		r.startBranch(keyword, "true", at)
	case keyword == "endif":
		r.section, r.outerSections = r.outerSections[depth-1], r.outerSections[:depth-1]
	}
}

func (r *reader) startBranch(keyword, expression string, at document.Span) {
	s := &r.section
	// Only these two conditions are the same in every build.
	always, never := strings.TrimSpace(expression) == "true", strings.TrimSpace(expression) == "false"
	s.isSkipped = s.isDecided || never
	s.isDecided = s.isDecided || always
	if s.isSkipped || always && s.firstUnknown == nil {
		return
	}
	if always {
		at = s.firstUnknown.At
	}
	s.condition = &Condition{At: at, Branch: keyword + strings.Join(strings.Fields(expression), ""), Outer: s.condition}
	s.firstUnknown = cmp.Or(s.firstUnknown, s.condition)
}
