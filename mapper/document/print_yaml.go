package document

import (
	"fmt"
	"slices"
	"strings"
)

// YAML allows 1024 characters before a key's colon. A longer key needs a "?" and a line of its own.
const maxSimpleKey = 1000

// yamlValue writes a value from the current place to the end of its last line. Its further lines get the indent.
func (p *printer) yamlValue(n *Node, indent int) {
	switch {
	case isBlock(n):
		p.yamlBlock(n, indent)
		return
	case n.IsContainer():
		p.yamlFlow(n)
	case n.Kind == String && n.Style != DoubleQuoted && (n.Style == BlockText || strings.Contains(n.Text, "\n")) && canBeLiteral(n.Text):
		p.yamlLiteral(n, indent)
		return
	default:
		p.yamlScalar(n, false)
	}
	p.write("\n")
}

func isBlock(n *Node) bool {
	isContainer := func(item Node) bool { return item.IsContainer() }
	return n.Len() > 0 && (n.Kind == Map || n.Style != Flow || slices.ContainsFunc(n.children(), isContainer))
}

func (p *printer) yamlBlock(n *Node, indent int) {
	p.start(n, Plain)
	for i := range n.Len() {
		if i > 0 {
			p.indent(indent)
		}
		entry := n.Entry(i)
		switch {
		case entry.Key == nil:
			p.write("- ")
		case isBlock(entry.Value):
			p.yamlKey(entry.Key, indent)
			p.write("\n")
			p.indent(indent + indentStep)
		default:
			p.yamlKey(entry.Key, indent)
			p.write(" ")
		}
		p.yamlValue(entry.Value, indent+indentStep)
	}
	if n.Kind == Map {
		p.linkEqualKeys(n.children())
	}
}

func (p *printer) yamlKey(key *Node, indent int) {
	start := len(p.out)
	p.yamlScalar(key, false)
	if len(p.out)-start > maxSimpleKey {
		p.out = append(p.out[:start], "? "...)
		p.yamlScalar(key, false)
		p.write("\n")
		p.indent(indent)
	}
	p.write(":")
}

func (p *printer) yamlFlow(n *Node) {
	brackets := bracketsOf(n)
	p.start(n, Flow)
	p.write(brackets[:1])
	for i := range n.Len() {
		if i > 0 {
			p.write(", ")
		}
		p.yamlScalar(n.Item(i), true)
	}
	p.write(brackets[1:])
}

// yamlScalar writes a scalar on one line.
func (p *printer) yamlScalar(n *Node, inBrackets bool) {
	switch {
	case n.Kind != String:
		n.Kind = plainKind(n.Text) // JSON has numbers that are too large for our YAML
		p.start(n, Plain)
		p.write(n.Text)
	case n.Style == DoubleQuoted || strings.ContainsFunc(n.Text, NeedsDoubleQuotes):
		p.start(n, DoubleQuoted)
		p.write(QuoteYAML(n.Text))
	case n.Style != SingleQuoted && canBePlain(n.Text, inBrackets):
		p.start(n, Plain)
		p.write(n.Text)
	default:
		p.start(n, SingleQuoted)
		p.write("'" + strings.ReplaceAll(n.Text, "'", "''") + "'")
	}
}

// plainKind returns what text is without quotes, by YAML 1.2's core schema.
func plainKind(text string) Kind {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return Bool
	}
	if strings.IndexByte("+-.0123456789", text[0]) >= 0 {
		if _, isNumber := CanonicalNumber(text); isNumber {
			return Number
		}
	}
	return String
}

// canBePlain takes text that needs no escapes.
func canBePlain(text string, inBrackets bool) bool {
	if plainKind(text) != String || strings.IndexByte("-?:,[]{}#&*!|>'\"%@` ", text[0]) >= 0 {
		return false
	}
	last := text[len(text)-1]
	return last != ' ' && last != ':' && !strings.Contains(text, ": ") && !strings.Contains(text, " #") &&
		!strings.HasPrefix(text, "...") && (!inBrackets || !strings.ContainsAny(text, ",[]{}?:"))
}

// canBeLiteral leaves out text that starts with white space, or has a line of only spaces. Parsers disagree on those.
func canBeLiteral(text string) bool {
	if text == "" || text[0] == ' ' || text[0] == '\n' {
		return false
	}
	for line := range strings.SplitSeq(text, "\n") {
		if line != "" && strings.TrimLeft(line, " ") == "" || strings.ContainsFunc(line, NeedsDoubleQuotes) {
			return false
		}
	}
	return true
}

func (p *printer) yamlLiteral(n *Node, indent int) {
	p.start(n, BlockText)
	text, endsLine := strings.CutSuffix(n.Text, "\n")
	switch {
	case !endsLine:
		p.write("|-\n")
	case strings.HasSuffix(text, "\n"):
		p.write("|+\n")
	default:
		p.write("|\n")
	}
	for line := range strings.SplitSeq(text, "\n") {
		if line != "" {
			p.indent(indent)
			p.write(line)
		}
		p.write("\n")
	}
}

// QuoteYAML returns a JSON string that YAML reads the same way.
func QuoteYAML(text string) string {
	text = string(AppendQuoted(nil, text))
	if !strings.ContainsFunc(text, NeedsDoubleQuotes) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if NeedsDoubleQuotes(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// NeedsDoubleQuotes holds for control characters, and for those that YAML refuses or reads as line breaks.
func NeedsDoubleQuotes(r rune) bool {
	return r < ' ' || r >= 0x7f && (r <= 0x9f || r == 0x2028 || r == 0x2029 || r == 0xfeff || r == 0xfffe || r == 0xffff)
}
