package nswag

import (
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// walker reads a tree as Newtonsoft fills NSwag's classes from it.
type walker struct {
	*Model
	faults     []Fault
	references []*Reference
	seen       map[visit]bool
	commentIn  map[int]document.Span
	// section is the top-level key being read.
	section string
	// readBy are the releases that read the current value at all.
	readBy Releases
}

type visit struct {
	node *document.Node
	as   *fieldType
}

func newWalker(m *Model) *walker {
	w := &walker{Model: m, readBy: AllReleases, seen: map[visit]bool{}, commentIn: map[int]document.Span{}}
	for _, comment := range m.Document.Comments {
		w.commentIn[comment.Container] = comment.Span
	}
	return w
}

// read checks a value against its type. The key is nil for the root and for list items.
func (w *walker) read(at document.Member, t *fieldType) {
	n := at.Value
	if n.Shared() { // it is read only once, and every release may reach it through another alias
		defer func(readBy Releases) { w.readBy = readBy }(w.readBy)
		w.readBy = AllReleases
	}
	switch {
	case t.form == formAnything:
	case n.Kind == document.Null || n.Text == "" && n.Kind == document.String && t.takesEmptyTextAsNull():
		if t.notNull {
			w.mismatch(at, t)
		}
	case n.IsScalar():
		w.readScalar(at, t)
	case n.Shared() && w.seenBefore(n, t):
	case n.Kind == document.List:
		w.readList(at, t)
	default:
		w.readMap(at, t)
	}
}

func (t *fieldType) takesEmptyTextAsNull() bool {
	switch t.form {
	case formBoolean, formInt32, formDecimal, formList, formDictionary:
		return t != jsonArray
	default:
		return t.form == formObject && !t.class.extensible
	}
}

func (w *walker) seenBefore(n *document.Node, t *fieldType) bool {
	key := visit{n.Identity(), t}
	seen := w.seen[key]
	w.seen[key] = true
	return seen
}

func (w *walker) readScalar(at document.Member, t *fieldType) {
	var fits bool
	switch t.form {
	case formList, formDictionary, formObject, formPathItem, formSchemaOrList:
	case formSchemaOrBoolean:
		fits = isExactBoolean(at.Value, w.kindOf(at.Value))
	case formDiscriminator:
		fits = w.kindOf(at.Value) == document.String
	case formMappingTarget:
		fits = true
		if w.dialect == openAPI3 {
			w.addReference(at, at.Value, t.class)
		}
	default:
		fits = w.converts(at.Value, t)
	}
	if !fits {
		w.mismatch(at, t)
	}
}

func (w *walker) readList(at document.Member, t *fieldType) {
	switch {
	case t.form == formSchemaOrList:
		t = subschemas
	case t.form == formPathItem && at.Value.Len() == 0: // the converter takes the ] for a }
		return
	case t.form != formList:
		w.mismatch(at, t)
		return
	}
	for item := range at.Value.Items() {
		w.read(document.Member{Value: item}, t.entry)
	}
}

func (w *walker) readMap(at document.Member, t *fieldType) {
	switch t.form {
	case formDictionary:
		w.readDictionary(at.Value, t)
	case formObject, formPathItem, formSchemaOrBoolean, formSchemaOrList, formDiscriminator:
		w.readObject(at, t.class)
	default:
		w.mismatch(at, t)
	}
}

// skips reports whether a key never reaches Newtonsoft: the YAML step keeps only the last of equal keys.
func (m *Model) skips(key *document.Node) bool {
	return key.Replaced() && m.Document.Format == document.YAML
}

func (w *walker) readDictionary(n *document.Node, t *fieldType) {
	for key, value := range n.WrittenMembers() {
		if w.skips(key) {
			continue
		}
		faults, references := len(w.faults), len(w.references)
		entry := document.Member{Key: key, Value: value}
		w.read(entry, t.entry)
		if len(w.faults) > faults {
			w.blameStrayKey(entry, t.entry, faults)
		}
		if t.entry == aPathItem && len(w.references) > references && value.Len() == 1 && value.Get("$ref") != nil {
			w.references = w.references[:references] // NSwag skips a callback's path item that has no operations
		}
		if t == namedSchemas {
			for _, r := range w.references[references:] {
				r.inlined = r.inlined || r.holder == value.Identity()
			}
		}
	}
}

func (w *walker) readObject(at document.Member, c *class) {
	var ref document.Member
	required := 0 // a bit for each one that is present
	for key, value := range at.Value.WrittenMembers() {
		if w.skips(key) {
			continue
		}
		if c == root {
			w.section = key.Text
		}
		member := document.Member{Key: key, Value: value}
		f, fills := c.match(key.Text, w.dialect)
		switch {
		case fills:
			w.readField(member, f)
			if f.is.form == formReference {
				ref = member
			}
			for i := range c.required {
				if c.required[i] == f {
					required |= 1 << i
				}
			}
		case c == pathItem && !IsExtension(key.Text):
			w.readOperation(member)
		}
	}
	if ref.Value.IsScalar() {
		w.addReference(ref, at.Value.Identity(), c)
	}
	for i, f := range c.required {
		if required&(1<<i) == 0 {
			w.missing(at, c, f)
		}
	}
	if c == pathItem {
		if comment, found := w.commentIn[at.Value.Offset()]; found {
			w.faults = append(w.faults, Fault{
				Kind: CommentInPathItem, RejectedBy: w.readBy, At: comment,
				Message: "NSwag can't read a comment directly in a path item",
				Help:    "move it into an operation, or above the path",
			})
		}
	}
}

func (w *walker) readField(at document.Member, f *field) {
	if f.getOnly && at.Value.IsScalar() && (!f.required || at.Value.Text != "") {
		return
	}
	// Newtonsoft checks a required field for null only at the end, when a later equal key has set it.
	if f.required && f.is.form != formChoice && at.Value.IsNull() && at.Key.Replaced() {
		return
	}
	readBy := w.readBy
	w.readBy &^= f.unknownTo
	w.read(at, f.is)
	w.checkOlderTypes(at, f)
	w.readBy = readBy
}

func (w *walker) addReference(at document.Member, holder *document.Node, from *class) {
	readBy := w.readBy &^ from.byName["$ref"].unknownTo
	w.references = append(w.references, &Reference{Member: at, holder: holder, from: from, section: w.section, readBy: readBy})
}

func (w *walker) readOperation(at document.Member) {
	if at.Key.Replaced() {
		w.fault(DuplicateMethod, at, "the method "+wording.Quote(at.Key.Text)+" appears twice in this path item",
			"remove one of the two")
	}
	faults := len(w.faults)
	w.read(at, anOperation)
	if len(w.faults) > faults {
		w.blameStrayKey(at, anOperation, faults)
	}
}

// IsExtension reports whether its author means a key as an extension, although OpenAPI allows only a lower-case x.
func IsExtension(key string) bool {
	return strings.HasPrefix(key, "x-") || strings.HasPrefix(key, "X-")
}
