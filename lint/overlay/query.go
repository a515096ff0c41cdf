package overlay

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/spec"

	"xmcplint/mapper/document"
)

// Query is a JSONPath expression, as in RFC 9535.
type Query struct {
	Text string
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

var plainKey = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// TargetOf returns the query for the value under some nested keys, such as $.paths['/orders'].get.
func TargetOf(keys ...string) string {
	target := "$"
	for _, key := range keys {
		if plainKey.MatchString(key) {
			target += "." + key
		} else {
			target += "['" + escaped(key) + "']"
		}
	}
	return target
}

func escaped(key string) string {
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
	return text.String()
}
