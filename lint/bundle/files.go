package bundle

import (
	"strings"

	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// files reads each source once.
type files struct {
	read Reader
	root *file
	// loaded starts with the root.
	loaded      []*file
	byName      map[string]*file
	unreadable  map[string]error
	outcomes    map[writtenReference]outcome
	index       index
	sourceBytes int
	// passing counts the $refs that a pointer is leading through.
	passing     int
	suggestions int
}

func newFiles(read Reader) files {
	return files{
		read: read, byName: map[string]*file{}, unreadable: map[string]error{},
		outcomes: map[writtenReference]outcome{}, index: index{},
	}
}

func (fs *files) add(f *file) {
	fs.byName[f.doc.Name], fs.loaded = f, append(fs.loaded, f)
	fs.sourceBytes += len(f.doc.Text)
}

func (b *bundler) open(name string) (*file, error) {
	if f, err := b.byName[name], b.unreadable[name]; f != nil || err != nil {
		return f, err
	}
	if err := CheckName(name); err != nil {
		return nil, err
	}
	doc, err := b.read(name)
	switch {
	case err != nil:
		b.unreadable[name] = err
	case b.byName[doc.Name] != nil:
		b.byName[name] = b.byName[doc.Name]
	case isProse(name) && (doc.Err == nil || doc.Err.Cause != document.OverLimit):
		b.byName[name] = b.loadProse(doc)
	default:
		b.byName[name] = b.load(doc)
	}
	return b.byName[name], err
}

// loadProse makes a whole file one string, as in `description: {$ref: intro.md}`.
func (b *bundler) loadProse(doc *document.Document) *file {
	f := &file{doc: doc, root: grammar.Of(nswag.OtherRole, false)}
	b.add(f)
	if doc.NotUnicode >= 0 {
		f.problem = notUnicode(doc.Source)
		return f
	}
	// The bundle must not depend on how git checks out line ends.
	text := strings.ReplaceAll(doc.Text, "\r\n", "\n")
	f.tree = &node{kind: document.String, text: text, file: f, origin: new(document.Node)}
	return f
}
