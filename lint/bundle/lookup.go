package bundle

import (
	"errors"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// files reads each source once.
type files struct {
	read Reader
	root *file
	// loaded starts with the root.
	loaded      []*file
	byName      map[string]*file
	unreadable  map[string]error
	index       index
	sourceBytes int
	// passing counts the $refs that a pointer is leading through.
	passing     int
	suggestions int
}

func newFiles(read Reader) files {
	return files{read: read, byName: map[string]*file{}, unreadable: map[string]error{}, index: index{}}
}

func (fs *files) add(f *file) {
	fs.byName[f.doc.Name], fs.loaded = f, append(fs.loaded, f)
	fs.sourceBytes += len(f.doc.Text)
}

// reference returns the value of a map's $ref, or nil if the map is not a reference.
func (b *bundler) reference(n *node) *node {
	ref := b.index.member(n, "$ref")
	if ref.value.is(document.Null) {
		// YAML reads an unquoted #/… as a comment, and the bundle has no comments.
		if meant := n.file.doc.CommentedReference(ref.key.origin); meant.Source != nil {
			return ref.key.newText(meant.Source.Text[meant.Start:meant.End])
		}
	}
	if !ref.value.is(document.String) {
		return nil
	}
	return ref.value
}

// isBareName is true for "Order", which names a schema in a discriminator's mapping and in early Swagger 2.
func isBareName(ref *node) bool {
	return ref.text != "" && !strings.ContainsAny(ref.text, `/\#:`) && CheckName(ref.text) != nil
}

// spelledOut turns a bare name into a reference to a schema of the same file, or else of the root document.
// It returns any other reference as it is.
func (b *bundler) spelledOut(ref *node) *node {
	if !isBareName(ref) {
		return ref
	}
	for _, f := range []*file{ref.file, b.root} {
		for _, pointer := range []string{pointerTo(schema, ref.text), "#/definitions/" + ref.text} {
			full := f.tree.newText(pointer)
			if target, _ := b.lookup(full); target != nil {
				return full
			}
		}
	}
	return ref
}

// address is the text of a $ref, taken apart.
type address struct {
	// path is empty for a place in the same file.
	path, fragment string
}

func addressOf(ref *node) address { return parseAddress(ref.text) }

func parseAddress(text string) address {
	name, fragment, _ := strings.Cut(text, "#")
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	return address{strings.ReplaceAll(name, `\`, "/"), fragment}
}

func (a address) isLocal() bool { return a.path == "" }

func (a address) isRemote() bool {
	scheme, _, hasScheme := strings.Cut(a.path, "://")
	return hasScheme && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// isAbsolute also covers Windows drives, network shares and URLs.
func (a address) isAbsolute() bool {
	first, _, _ := strings.Cut(a.path, "/")
	return strings.HasPrefix(a.path, "/") || strings.Contains(first, ":")
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

func isYAMLOrJSON(name string) bool { return hasExtension(name, ".yaml", ".yml", ".json") }
func isProse(name string) bool      { return hasExtension(name, ".md", ".txt") }

// CheckName fails for a file that can't be a part. That keeps files such as .env out of bundles and reports.
func CheckName(name string) error {
	if !isYAMLOrJSON(name) && !isProse(name) {
		return errors.New("only .yaml, .yml, .json, .md and .txt files are read")
	}
	return nil
}

// lookup returns the target of a $ref, or else why it has none.
func (b *bundler) lookup(ref *node) (*node, *Problem) {
	ref = b.spelledOut(ref)
	to, f := addressOf(ref), ref.file
	fail := func(message, help string) (*node, *Problem) {
		return nil, &Problem{ref.span(), "the reference " + quoteReference(ref) + " " + message, help}
	}
	if isBareName(ref) {
		return fail("is neither the name of a schema nor a .yaml, .yml, .json, .md or .txt file",
			"name a file, or a place such as #/components/schemas/Order")
	}
	if to.isAbsolute() {
		return fail("is not a relative path", "name the file relative to this one, such as ../schemas/order.yaml")
	}
	if !to.isLocal() {
		var err error
		if f, err = b.open(path.Join(path.Dir(ref.file.doc.Name), to.path)); err != nil {
			return fail("can't be read: "+err.Error(), "check the path, which is relative to the file that contains the $ref")
		}
	}
	switch {
	case f.problem != nil:
		return nil, f.problem
	case ref.text == "":
		return fail("is empty", "name a file, or a place such as #/components/schemas/Order")
	case to.fragment == "" || to.fragment == "/" && !to.isLocal():
		return f.tree, nil
	case to.fragment[0] != '/':
		return fail("has no JSON pointer after the #", "start with #/ and name the whole path to the target")
	}
	target := f.tree
	for _, segment := range document.Segments("#" + to.fragment) {
		next := b.child(target, segment)
		if next == nil {
			return fail("has no target: "+wording.Quote(segment)+" was not found in "+target.file.doc.Name,
				b.helpForMissing(ref, target, segment))
		}
		target = next
	}
	return target, nil
}

func quoteReference(ref *node) string {
	if strings.Contains(ref.text, "://") {
		return wording.Quote(nswag.WithoutSecrets(ref.text))
	}
	return wording.Quote(ref.text)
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
	f := &file{doc: doc}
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

// A pointer that leads through more $refs than this is taken to be in a cycle.
const maxPassing = 16

// child returns what one segment of a pointer names. Pointers may lead through
// a $ref, as #/components/schemas/Order does when all the schemas are in another file.
func (b *bundler) child(n *node, segment string) *node {
	if n.is(document.List) {
		position, err := strconv.Atoi(segment)
		if err != nil || position < 0 || position >= len(n.children) {
			return nil
		}
		return n.children[position]
	}
	if value := b.index.member(n, segment).value; value != nil {
		return value
	}
	ref := b.reference(n)
	if ref == nil || b.passing == maxPassing || !b.spend(bytesPerValue, ref) {
		return nil
	}
	b.passing++
	defer func() { b.passing-- }()
	target, _ := b.lookup(ref)
	return b.child(target, segment)
}

// A suggestion compares a name with all its siblings, so only the first few problems get one.
const problemsWithSuggestion = 20

func (b *bundler) helpForMissing(ref, parent *node, segment string) string {
	help := "add the target, or correct the reference"
	if ref.file != b.root && addressOf(ref).isLocal() {
		help = "a reference that starts with # looks in its own file; to look in another, put that file's path before the #"
	}
	if b.suggestions++; b.suggestions > problemsWithSuggestion {
		return help
	}
	var siblings []string
	for key := range parent.members() {
		siblings = append(siblings, key.text)
	}
	return help + wording.Hint(segment, siblings)
}
