package overlay

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/spec"

	"xmcplint/mapper/document"
)

// Query is a JSONPath expression, as in RFC 9535.
type Query struct {
	Text string
	// Node is where the overlay has it, and At is its span.
	Node *document.Node
	At   document.Span

	segments []*spec.Segment
}

// The library's parser calls itself for each bracket, and has no limit of its own.
const maxQueryBytes = 4 << 10

func (s *selector) parse(text string) (*Query, error) {
	if len(text) > maxQueryBytes {
		return nil, fmt.Errorf("it is longer than the limit of %d bytes", maxQueryBytes)
	}
	// A YAML block of text ends with a line break.
	text = strings.TrimSpace(text)
	path, err := s.parser.Parse(text)
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), jsonpath.ErrPathParse.Error()+": "))
	}
	return &Query{Text: text, segments: path.Query().Segments()}, nil
}

// nameAt returns the key that one step of the query names, or "".
func (q *Query) nameAt(step int) string {
	if step >= len(q.segments) || q.segments[step].IsDescendant() {
		return ""
	}
	name, _ := q.segments[step].Selectors()[0].(spec.Name)
	return string(name)
}

// WithKey returns the text of the query with another key in place of one in quotes, or "" if it has none.
func (q *Query) WithKey(old, key string) string {
	for _, written := range []string{quoted(old), strconv.Quote(old)} {
		if before, after, found := strings.Cut(q.Text, written); found {
			return before + quoted(key) + after
		}
	}
	return ""
}
