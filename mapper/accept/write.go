package accept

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

// NewWriter returns a writer for the schemas of these inputs.
func NewWriter(inputs []Input) *Writer {
	w := &Writer{uses: map[*Schema]int{}, names: map[*Schema]string{}, taken: map[string]int{}}
	var queue []*Schema
	for _, input := range inputs {
		queue = append(queue, input.Parameters, input.Body)
	}
	for len(queue) > 0 {
		s := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		if s == nil {
			continue
		}
		w.uses[s]++
		if w.uses[s] == 1 {
			queue = s.appendChildren(queue)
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
	isShared := w.uses[s] > 1 && len(s.appendChildren(nil)) > 0
	if s.name == "" && !isShared && depth < maxInlineDepth {
		return w.appendKeywords(out, s, depth)
	}
	return append(out, `{"$ref":`+w.pointerTo(s)+"}"...)
}

// pointerTo makes s a definition, and returns the pointer to it as JSON.
func (w *Writer) pointerTo(s *Schema) string {
	if w.names[s] == "" {
		name := unsafeInPointer.ReplaceAllString(strings.TrimSuffix(w.prefix+"."+s.name, "."), "_")
		w.taken[name]++
		if w.taken[name] > 1 {
			name += "+" + strconv.Itoa(w.taken[name])
		}
		w.names[s], w.pending = name, append(w.pending, s)
	}
	return `"#/$defs/` + w.names[s] + `"`
}

func (w *Writer) appendKeywords(out []byte, s *Schema, depth int) []byte {
	if s.isFalse {
		return append(out, "false"...)
	}
	o := objectWriter{append(out, '{')}
	appendChild := func(out []byte, child *Schema) []byte { return w.appendSchema(out, child, depth+1) }
	child := func(keyword string, child *Schema) {
		if child != nil {
			o.out = appendChild(o.key(keyword), child)
		}
	}
	children := func(keyword string, list []*Schema) {
		if len(list) > 0 {
			o.out = document.AppendList(o.key(keyword), "[]", list, appendChild)
		}
	}

	o.plainKeywords(s)
	if len(s.properties) > 0 {
		o.out = append(o.key("properties"), '{')
		for _, p := range s.properties {
			child(p.name, p.schema)
		}
		o.out = append(o.out, '}')
	}
	if len(s.required) > 0 {
		o.out = appendStrings(o.key("required"), s.required)
	}
	child("additionalProperties", s.additional)
	children("prefixItems", s.prefixItems)
	child("items", s.items)
	children("allOf", s.allOf)
	children("anyOf", s.anyOf)
	children("oneOf", s.oneOf)
	if s.discriminator != nil {
		o.out = w.appendDiscriminator(o.key("discriminator"), s.discriminator)
	}
	if s.ref != nil {
		o.raw("$ref", w.pointerTo(s.ref))
	}
	for i, e := range s.extras {
		name, isMap := e.keyword, slices.Contains(mapExtras, e.keyword)
		if isMap {
			name = e.key
		}
		if isMap && (i == 0 || s.extras[i-1].keyword != e.keyword) {
			o.out = append(o.key(e.keyword), '{')
		}
		if e.schema != nil {
			child(name, e.schema)
		} else {
			o.raw(name, e.json)
		}
		if isMap && (i == len(s.extras)-1 || s.extras[i+1].keyword != e.keyword) {
			o.out = append(o.out, '}')
		}
	}
	return append(o.out, '}')
}

// objectWriter appends the members of a JSON object that is already open.
type objectWriter struct{ out []byte }

func (o *objectWriter) key(name string) []byte {
	if o.out[len(o.out)-1] != '{' {
		o.out = append(o.out, ',')
	}
	return append(document.AppendQuoted(o.out, name), ':')
}

func (o *objectWriter) raw(name, json string) { o.out = append(o.key(name), json...) }

// plainKeywords writes the keywords that hold no schema.
func (o *objectWriter) plainKeywords(s *Schema) {
	names := s.types.names()
	if len(names) == 1 {
		o.out = document.AppendQuoted(o.key("type"), names[0])
	} else if len(names) > 1 {
		o.out = appendStrings(o.key("type"), names)
	}
	if s.nullable {
		o.raw("nullable", "true")
	}
	for _, n := range s.notes {
		if n.keyword != "discriminator" {
			o.raw(n.keyword, n.json)
		}
	}
	if s.format != "" {
		o.out = document.AppendQuoted(o.key("format"), s.format)
	}
	if s.pattern != "" {
		o.out = document.AppendQuoted(o.key("pattern"), s.pattern)
	}
	if s.enum != nil {
		o.out = document.AppendList(o.key("enum"), "[]", s.enum, func(out []byte, v value) []byte { return append(out, v.json...) })
	}
	for _, v := range s.constant {
		o.raw("const", v.json)
	}
	for _, l := range s.limits {
		o.raw(l.keyword, l.number)
	}
	if s.uniqueItems {
		o.raw("uniqueItems", "true")
	}
}

func appendStrings(out []byte, texts []string) []byte {
	return document.AppendList(out, "[]", texts, document.AppendQuoted)
}
