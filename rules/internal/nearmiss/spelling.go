// Package nearmiss recognizes annotations that are not quite right: misspelt, misplaced or merged in.
package nearmiss

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

var handlerWords = []string{"handler", "mcphandler", "mcpoperationhandler"}

// Typos of "mcp". Other letters, as in x-ms- and x-gcp-, are other vendors.
var mcpTypos = []string{"mcpp", "mccp", "mmcp", "mcp", "mpc", "cmp", "mc", "mp"}

// MeantAnnotation returns the annotation that key is a misspelling of, or "".
func MeantAnnotation(key string) string {
	if len(key) < 7 || len(key) > 60 || slices.Contains(grammar.Annotations, key) {
		return ""
	}
	if key[0] < utf8.RuneSelf && !strings.ContainsRune("xXmM ", rune(key[0])) && !strings.HasSuffix(key, "andler") {
		return ""
	}
	letters := strings.TrimPrefix(grammar.Letters(key), "x")
	if levenshtein.ComputeDistance(letters, "operationhandler") <= 2 || slices.Contains(handlerWords, letters) {
		return mapper.HandlerKey
	}
	for _, stem := range mcpTypos {
		word, found := strings.CutPrefix(letters, stem)
		word = strings.TrimPrefix(word, "tool")
		slack := 0
		if stem == "mcp" {
			slack = 1
		}
		switch {
		case !found:
		case levenshtein.ComputeDistance(word, "enabled") <= 2*slack && !strings.Contains(letters, "tool"):
			return mapper.EnabledKey
		case levenshtein.ComputeDistance(word, "description") <= 2*slack, slack > 0 && word == "desc":
			return mapper.DescriptionKey
		case levenshtein.ComputeDistance(word, "name") <= slack, slack > 0 && slices.Contains([]string{"anme", "nmae", "naem"}, word):
			return mapper.NameKey
		}
	}
	return ""
}

// Misspelling returns the member of a map that was meant to be an annotation, if there is one.
func Misspelling(n *document.Node, annotation string) document.Member {
	for key, value := range n.Members() {
		if MeantAnnotation(key.Text) == annotation {
			return document.Member{Key: key, Value: value}
		}
	}
	return document.Member{}
}

// MeansNo reports whether a value of x-mcp-enabled is a deliberate opt-out.
func MeansNo(value *document.Node) bool {
	return slices.Contains([]string{"false", "no", "off", "0", "n", "disabled"}, strings.ToLower(value.Scalar()))
}

// MeansYes is narrower than the opposite of [MeansNo]: it is what a fix may turn into true.
func MeansYes(value *document.Node) bool {
	word := strings.ToLower(strings.TrimSpace(value.Scalar()))
	return value.Is(document.Null) || slices.Contains([]string{"true", "yes", "on", "1", "y", "enabled"}, word)
}

// NestedOptIn returns an operation's x-mcp, if that is a map with the key enabled.
func NestedOptIn(operation *document.Node) document.Member {
	for _, key := range []string{"x-mcp", "x-mcp-tool"} {
		if member := operation.FoldedMember(key); member.Value.Folded("enabled").IsScalar() {
			return member
		}
	}
	return document.Member{}
}

// ToolMarker returns the key with which another product would make the operation a tool, if it has one.
func ToolMarker(operation *document.Node) document.Member {
	for _, key := range []string{"x-mcp-tool", "x-mcp"} {
		member := operation.FoldedMember(key)
		isOff := MeansNo(member.Value) || mapper.OptsIn(member.Value.Folded("disabled"))
		if member.Key != nil && !isOff {
			return member
		}
	}
	return document.Member{}
}
