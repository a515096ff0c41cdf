package optin

import (
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// MadeUpDescription returns a text such as "Post tag (POST /api/v1/tag).", for an operation that nothing describes.
func MadeUpDescription(origin mapper.Origin, op *document.Node) string {
	return Words(readableNames(origin, op)[0]) + madeUpEnding(origin)
}

func madeUpEnding(origin mapper.Origin) string { return " (" + origin.Label() + ")." }

// HasMadeUpDescription recognises a [MadeUpDescription], also after the tool has been renamed.
func HasMadeUpDescription(op *mapper.Operation) bool {
	words, hasEnding := strings.CutSuffix(op.Description, madeUpEnding(op.Origin))
	isSpelledOut := func(name string) bool { return Words(name) == words }
	return hasEnding && slices.ContainsFunc(append(readableNames(op.Origin, op.Node), op.NameBase), isSpelledOut)
}

// Words makes "Add crate" of addCrate or add_crate.
func Words(name string) string {
	words := strings.ReplaceAll(snakeCase(name), "_", " ")
	if words == "" {
		return ""
	}
	return strings.ToUpper(words[:1]) + words[1:]
}

// WithLabel tells a description from an equal one by its operation's method and path.
func WithLabel(description string, origin mapper.Origin) string {
	return description + " (" + origin.Label() + ")"
}

// WithoutLabel reverses [WithLabel].
func WithoutLabel(description string, origin mapper.Origin) string {
	if !strings.HasSuffix(description, ")") {
		return description
	}
	return strings.TrimSuffix(description, WithLabel("", origin))
}
