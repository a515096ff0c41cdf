package mapper

import (
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Details of the reasons that are about keys which NSwag loads, but not as their author meant.

// RepeatedKey is the last of two equal keys.
type RepeatedKey struct {
	Kept document.Member
	// Merged is set where NSwag merges the two values.
	Merged bool
}

// Describe implements [Details].
func (d RepeatedKey) Describe() (key, cause string) {
	key = d.Kept.Key.Text
	cause = "the key " + wording.Quote(key) + " appears twice"
	if d.Merged {
		return key, cause + "; NSwag merges the two values in JSON, but other parsers keep only the last"
	}
	return key, cause + ", and NSwag keeps only the last"
}

// RepeatedParameter is a parameter that one list has twice.
type RepeatedParameter struct{ Name string }

// Describe implements [Details].
func (d RepeatedParameter) Describe() (key, cause string) {
	return "parameter " + d.Name,
		"the parameter " + wording.Quote(d.Name) + " is listed twice, and NSwag keeps only the first"
}

// MisspeltKey is a key that NSwag ignores, and the one that was meant.
type MisspeltKey struct {
	Key   *document.Node
	Meant string
}

// Describe implements [Details].
func (d MisspeltKey) Describe() (key, cause string) {
	return d.Key.Text, "NSwag ignores the key " + wording.Quote(d.Key.Text) + "; it reads only " + wording.Quote(d.Meant)
}

// KeyInResponses is an operation's parameters or requestBody, indented too far.
type KeyInResponses struct{ Name string }

// Describe implements [Details].
func (d KeyInResponses) Describe() (key, cause string) {
	return "responses " + d.Name, "the key " + wording.Quote(d.Name) + " is inside responses, so it is not part of the input"
}

// MergeKey is YAML's <<.
type MergeKey struct{}

// Describe implements [Details].
func (MergeKey) Describe() (key, cause string) {
	return "<<", "NSwag doesn't support the merge key <<, so the merged entries are missing"
}

// CommentedRef is a $ref whose unquoted value is a YAML comment.
type CommentedRef struct {
	Ref     document.Member
	Pointer string
}

// Describe implements [Details].
func (d CommentedRef) Describe() (key, cause string) {
	return d.Pointer, "this $ref is empty, because YAML reads the unquoted # as the start of a comment"
}
