package overlay

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
)

// This file writes targets. Filters have parentheses, since some other overlay tools need them.

var plainKey = lazy.Regexp(`^[A-Za-z_]\w*$`)

// TargetOf returns the query for the value under some nested keys, such as $.paths['/orders'].get.
func TargetOf(keys ...string) string { return "$" + Steps(keys...) }

// Steps returns what leads from a target to the value under some nested keys.
func Steps(keys ...string) (steps string) {
	for _, key := range keys {
		if plainKey().MatchString(key) {
			steps += "." + key
		} else {
			steps += AnyOfKeys(key)
		}
	}
	return steps
}

// AnyOfKeys returns the step to several members of a map.
func AnyOfKeys(keys ...string) string {
	all := make([]string, len(keys))
	for i, key := range keys {
		all[i] = quoted(key)
	}
	return "[" + strings.Join(all, ",") + "]"
}

// Target returns the query for a place. It selects a parameter by its name, since its position may change.
func (p *Place) Target() string {
	if p.Parent == nil {
		return "$"
	}
	above := p.Parent.Target()
	if kind, _ := p.Parent.Node.Content(); kind == document.Map {
		return above + Steps(p.Key())
	}
	for _, keys := range [][]string{{"$ref"}, {"name"}, {"name", "in"}} {
		if test := testFor(p.Node, keys); test != "" && p.Parent.Key() == "parameters" && p.isOnlyOneWith(test, keys) {
			return above + "[?(" + test + ")]"
		}
	}
	return fmt.Sprintf("%s[%d]", above, p.Index)
}

// Key returns the key that a place has in its parent, or "".
func (p *Place) Key() (key string) {
	if p != nil && p.Parent != nil {
		key, _ = p.Parent.Node.Entry(p.Index)
	}
	return key
}

func (p *Place) isOnlyOneWith(test string, keys []string) bool {
	for i := range p.Parent.Node.Len() {
		if _, other := p.Parent.Node.Entry(i); i != p.Index && testFor(other, keys) == test {
			return false
		}
	}
	return true
}

// testFor returns the condition that some keys have the texts that they have in a map, or "" if it lacks one.
func testFor(n Node, keys []string) string {
	var tests []string
	for i := range n.Len() {
		key, value := n.Entry(i)
		if kind, text := value.Content(); kind == document.String && slices.Contains(keys, key) {
			tests = append(tests, "@"+Steps(key)+" == "+quoted(text))
		}
	}
	if len(tests) < len(keys) {
		return ""
	}
	return strings.Join(tests, " && ")
}

const optionalParameters = "[?(@.in == 'query' && @.required != true"

// OtherParameters returns the step from a list of parameters to the optional ones and the $refs, except some.
// So it also selects those that a later version of the document adds.
func OtherParameters(keptNames, keptRefs []string) string {
	step := optionalParameters
	for _, name := range keptNames {
		step += " && @.name != " + quoted(name)
	}
	step += " || @['$ref']"
	for _, ref := range keptRefs {
		step += " && @['$ref'] != " + quoted(ref)
	}
	return step + ")]"
}

// SelectsOtherParameters recognises a query with [OtherParameters], which is no mistake while there are none.
func (q *Query) SelectsOtherParameters() bool {
	return strings.Contains(q.Text, ".parameters"+optionalParameters)
}

// KeepsParameter reports whether a query with [OtherParameters] is meant to leave out a name.
func (q *Query) KeepsParameter(name string) bool {
	return q.SelectsOtherParameters() && strings.Contains(q.Text, " && @.name != "+quoted(name))
}

func quoted(key string) string {
	var text strings.Builder
	for _, r := range key {
		switch {
		case r == '\'' || r == '\\':
			text.WriteString(`\` + string(r))
		case r < ' ':
			fmt.Fprintf(&text, `\u%04x`, r)
		default:
			text.WriteRune(r)
		}
	}
	return "'" + text.String() + "'"
}
