package schema

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xmcplint/mapper/document"
)

// Writer writes schemas as JSON Schema, which a [Reader] reads back without loss. A schema that
// has a name, or is used twice, is written once, as a definition. References to it have the form
// #/$defs/NAME, so the caller must put [Writer.Definitions] under $defs at the root.
type Writer struct {
	uses  map[*Schema]int
	names map[*Schema]string
	// taken counts the definitions that wanted each name.
	taken   map[string]int
	pending []*Schema
	// definitions are the members of the $defs object, each after a comma.
	definitions []byte
	prefix      string
}

// NewWriter returns a writer for these schemas, of which some may be nil.
func NewWriter(schemas []*Schema) *Writer {
	w := &Writer{uses: map[*Schema]int{}, names: map[*Schema]string{}, taken: map[string]int{}}
	for queue := slices.Clone(schemas); len(queue) > 0; {
		s := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		w.uses[s]++
		if s != nil && w.uses[s] == 1 {
			queue = slices.AppendSeq(queue, s.Children())
		}
	}
	return w
}

// Schema returns a schema as JSON, or nil for nil. The names of new definitions start with prefix.
func (w *Writer) Schema(s *Schema, prefix string) []byte {
	if s == nil {
		return nil
	}
	w.prefix = prefix
	out := w.appendSchema(nil, s, 0)
	for ; len(w.pending) > 0; w.pending = w.pending[1:] {
		next := w.pending[0]
		w.definitions = append(document.AppendQuoted(append(w.definitions, ','), w.names[next]), ':')
		w.definitions = w.appendKeywords(w.definitions, next, 0)
	}
	return out
}

// Definitions returns the $defs object for all that has been written, or nil if it is empty.
func (w *Writer) Definitions() []byte {
	if len(w.definitions) == 0 {
		return nil
	}
	return slices.Concat([]byte("{"), w.definitions[1:], []byte("}"))
}

// A deeper schema becomes a definition, so that the file stays within the nesting limit of JSON readers.
const maxInlineDepth = 32

var unsafeInPointer = regexp.MustCompile(`[^\w.-]+`)

func (w *Writer) appendSchema(out []byte, s *Schema, depth int) []byte {
	isShared := w.uses[s] > 1 && slices.ContainsFunc(s.Entries, func(e Entry) bool { return e.Schema != nil })
	if s.Name == "" && !isShared && depth < maxInlineDepth {
		return w.appendKeywords(out, s, depth)
	}
	return append(out, `{"$ref":`+w.pointerTo(s)+"}"...)
}

// pointerTo makes s a definition, and returns the pointer to it as JSON.
func (w *Writer) pointerTo(s *Schema) string {
	if w.names[s] == "" {
		name := unsafeInPointer.ReplaceAllString(strings.TrimSuffix(w.prefix+"."+s.Name, "."), "_")
		w.taken[name]++
		if w.taken[name] > 1 {
			name += "+" + strconv.Itoa(w.taken[name])
		}
		w.names[s], w.pending = name, append(w.pending, s)
	}
	return `"#/$defs/` + w.names[s] + `"`
}

func (w *Writer) appendKeywords(out []byte, s *Schema, depth int) []byte {
	if s.IsFalse() {
		return append(out, "false"...)
	}
	out = AppendTypes(append(out, '{'), s.Types.Names())
	if s.Nullable {
		out = append(AppendKey(out, Nullable.Name), "true"...)
	}
	appendValue := func(out []byte, e Entry) []byte {
		if e.Keyword.holdsMap() {
			out = append(document.AppendQuoted(out, e.Name), ':')
		}
		switch {
		case e.Keyword == Ref:
			return append(out, w.pointerTo(e.Schema)...)
		case e.Schema != nil:
			return w.appendSchema(out, e.Schema, depth+1)
		}
		return e.AppendJSON(out)
	}
	for rest := s.Entries; len(rest) > 0; {
		k, entries := rest[0].Keyword, rest.All(rest[0].Keyword)
		rest = rest[len(entries):]
		switch {
		case k.Role == Typing, k == Selection:
		case k == Discriminator:
			out = w.appendDiscriminator(AppendKey(out, k.Name), s)
		case k.holdsMap():
			out = document.AppendList(AppendKey(out, k.Name), "{}", entries, appendValue)
		case k.holdsSeveral():
			out = document.AppendList(AppendKey(out, k.Name), "[]", entries, appendValue)
		default:
			out = appendValue(AppendKey(out, k.Name), entries[0])
		}
	}
	return append(out, '}')
}

// AppendJSON appends the value of an entry that holds no schema.
func (e Entry) AppendJSON(out []byte) []byte {
	switch {
	case e.Keyword.Holds == Text, e.Keyword.Holds == Reference:
		return document.AppendQuoted(out, e.Text)
	case e.Keyword.Holds == Names:
		return document.AppendQuoted(out, e.Name)
	case e.Text == "":
		return e.Value.AppendJSON(out)
	}
	return append(out, e.Text...)
}

// AppendKey starts the next member of a JSON object that is open at the end of out.
func AppendKey(out []byte, name string) []byte {
	if out[len(out)-1] != '{' {
		out = append(out, ',')
	}
	return append(document.AppendQuoted(out, name), ':')
}

// AppendTypes adds the type keyword to an open JSON object, unless there are no names.
func AppendTypes(out []byte, names []string) []byte {
	switch len(names) {
	case 0:
		return out
	case 1:
		return document.AppendQuoted(AppendKey(out, Type.Name), names[0])
	}
	return appendStrings(AppendKey(out, Type.Name), names)
}

func appendStrings(out []byte, texts []string) []byte {
	return document.AppendList(out, "[]", texts, document.AppendQuoted)
}
