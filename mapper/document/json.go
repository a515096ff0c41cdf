package document

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/jsonc"
)

// readJSONWithComments blanks comments and trailing commas only once the strict
// reading has failed, since blanking takes longer than reading.
func (d *Document) readJSONWithComments() {
	if d.readJSON(d.Text) != nil {
		d.Err = d.readJSON(string(jsonc.ToJSON([]byte(d.Text))))
	}
}

type jsonReader struct {
	builder
	doc      *Document
	text     string // the document's text, or a copy with blanks for comments
	blanked  bool
	decoder  *jsontext.Decoder
	stack    []Node
	open     []int // indexes in stack of the maps and lists being read
	comments []Comment
}

func newJSONDecoder(text string) *jsontext.Decoder {
	return jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (d *Document) readJSON(text string) *SyntaxError {
	r := jsonReader{doc: d, text: text, blanked: text != d.Text, decoder: newJSONDecoder(text)}
	for len(r.open) > 0 || len(r.stack) == 0 {
		if err := r.readToken(); err != nil {
			return err
		}
	}
	if rest := strings.TrimLeft(text[r.decoder.InputOffset():], jsonSpace); rest != "" {
		return d.syntaxError(Malformed, len(text)-len(rest), "text follows the end of the JSON value",
			"remove it, or look above for a missing { or [, or an extra } or ]"+r.bracketHint())
	}
	root := r.stack[0]
	d.Root, d.Duplicates, d.Comments = &root, r.duplicates, r.comments
	return nil
}

func (r *jsonReader) readToken() *SyntaxError {
	previousEnd := int(r.decoder.InputOffset())
	kind, length := r.decoder.PeekKind(), 1
	var err error
	switch kind {
	case '{', '[', '}', ']':
		_, err = r.decoder.ReadToken()
	default:
		var raw jsontext.Value
		raw, err = r.decoder.ReadValue()
		length = len(raw)
	}
	if err != nil {
		return r.explain(err)
	}
	end := int(r.decoder.InputOffset())
	start := end - length
	if r.blanked {
		r.noteComment(previousEnd, start)
	}

	node := Node{Text: r.text[start:end], offset: int32(start)}
	switch kind {
	case '{', '[':
		if len(r.open) == MaxDepth {
			return r.doc.depthError(start)
		}
		node.Text, node.Kind, node.Style = "", List, Flow
		if kind == '{' {
			node.Kind = Map
		}
		r.open = append(r.open, len(r.stack))
	case '}', ']':
		r.closeContainer()
		return nil
	case '"':
		node.Text, node.Kind, node.Style = unquote(node.Text), String, DoubleQuoted
	case '0':
		node.Kind = Number
	case 't', 'f':
		node.Kind = Bool
	}
	r.stack = append(r.stack, node)
	return nil
}

func (r *jsonReader) closeContainer() {
	index := r.open[len(r.open)-1]
	container := &r.stack[index]
	container.below = r.allocate(len(r.stack) - index - 1)
	copy(container.children(), r.stack[index+1:])
	if container.Kind == Map {
		r.linkEqualKeys(container.children())
	}
	r.stack, r.open = r.stack[:index+1], r.open[:len(r.open)-1]
}

func (r *jsonReader) noteComment(gapStart, gapEnd int) {
	slash := strings.IndexByte(r.doc.Text[gapStart:gapEnd], '/')
	if slash < 0 {
		return
	}
	comment := Comment{Span: r.doc.Range(gapStart+slash, gapEnd), Container: -1}
	if len(r.open) > 0 {
		comment.Container = r.stack[r.open[len(r.open)-1]].Offset()
	}
	r.comments = append(r.comments, comment)
}

func unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	// The only error left is half a surrogate pair, which becomes U+FFFD.
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted)
	return string(text)
}
