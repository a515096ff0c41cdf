package bundle

import (
	"slices"
	"strings"
	"unicode/utf8"

	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// file is a source. Its tree is nil if it has a problem.
type file struct {
	doc     *document.Document
	tree    *node
	problem *Problem
	// targets are [Part.Targets].
	targets ordered[string]
	// root is [Part.Root], which is known once the file is used.
	root   grammar.Place
	isUsed bool
	// resources are by their identifiers, and resourceOf has the one around each text. Most files have none.
	resources  map[string]*resource
	resourceOf map[*document.Node]*resource
}

// load makes a file's tree. Aliases still share their anchor's children; merge keys are applied.
func (b *bundler) load(doc *document.Document) *file {
	f := &file{doc: doc, problem: unusable(doc), root: grammar.Of(nswag.OtherRole, false)}
	b.add(f)
	if f.problem == nil {
		l := loader{bundler: b, file: f, anchors: map[*document.Node]*node{}}
		if b.hasIdentifiers && (strings.Contains(doc.Text, "$id") || doc.Root.Get("$self") != nil) {
			f.resources, f.resourceOf = map[string]*resource{}, map[*document.Node]*resource{}
		}
		f.tree = l.convert(doc.Root)
	}
	if f.problem != nil {
		f.tree = nil
	}
	return f
}

// unusable says why a file can't be bundled without losing some of it.
func unusable(doc *document.Document) *Problem {
	switch {
	case doc.Err != nil:
		return new(newProblem(doc.Err.At, doc.Err.Message, doc.Err.Help))
	case doc.NotUnicode >= 0:
		return notUnicode(doc.Source)
	case hasSecondDocument(doc):
		return new(newProblem(doc.SecondDocument, "a second YAML document starts here, and a bundle can hold only one",
			"move it to a file of its own, or remove it"))
	}
	return nil
}

func notUnicode(source *document.Source) *Problem {
	at := source.Range(source.NotUnicode, source.NotUnicode+utf8.RuneLen(utf8.RuneError))
	return new(newProblem(at, "the file is not UTF-8 or UTF-16, so characters such as this one would be lost", "save it as UTF-8"))
}

// hasSecondDocument ignores a final "---" that has only comments after it.
func hasSecondDocument(doc *document.Document) bool {
	if doc.SecondDocument.Source == nil {
		return false
	}
	for line := range strings.Lines(doc.Text[doc.SecondDocument.End:]) {
		if content := strings.TrimSpace(line); content != "" && content[0] != '#' {
			return true
		}
	}
	return false
}

type loader struct {
	*bundler
	file     *file
	anchors  map[*document.Node]*node
	hasAlias bool
	resource *resource
}

var standardTags = []string{"", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq", "!!timestamp"}

func (l *loader) convert(from *document.Node) *node {
	n := &node{text: from.Text, kind: from.Kind, style: from.Style, file: l.file, origin: from}
	if tag := l.file.doc.Tag(from); !slices.Contains(standardTags, tag) {
		l.fail(n, "the YAML tag "+wording.Quote(tag)+" has no meaning in OpenAPI",
			"remove the tag; put text that starts with ! in quotes")
	}
	if from.Len() == 0 {
		if l.resource != nil {
			l.file.resourceOf[from] = l.resource
		}
		return n
	}
	if !from.Shared() {
		l.convertChildren(from, n)
		return n
	}
	anchor := l.anchors[from.Identity()]
	if anchor == nil {
		l.convertChildren(from, n)
		l.anchors[from.Identity()] = n
		return n
	}
	if !l.hasAlias {
		l.record(Resolved, n, "replaced this file's YAML aliases with copies of their anchors")
	}
	l.hasAlias, n.children = true, anchor.children
	return n
}

func (l *loader) fail(at *node, message, help string) {
	if l.file.problem == nil {
		l.file.problem = new(newProblem(at.span(), message, help))
	}
}

func (l *loader) convertChildren(from *document.Node, to *node) {
	if from.Kind == document.List {
		to.children = make([]*node, 0, from.Len())
		for item := range from.Items() {
			to.children = append(to.children, l.convert(item))
		}
		return
	}
	if outer := l.resource; l.file.resources != nil {
		l.resource = l.enter(to)
		defer func() { l.resource = outer }()
	}
	to.children = make([]*node, 0, 2*from.Len())
	merges := false
	for writtenKey, value := range from.WrittenMembers() {
		key := l.convert(writtenKey)
		if key.isContainer() {
			l.fail(key, "a key must be text, not a map or a list", "put text that starts with { or [ in quotes")
		}
		key.kind = document.String // OpenAPI has no other keys, although YAML reads 200 as a number
		to.add(key, l.convert(value))
		merges = merges || isMergeKey(key)
	}
	if merges {
		l.merge(to)
	}
}

func isMergeKey(key *node) bool { return key.text == "<<" && key.style == document.Plain }

// merge replaces each << by the members that it brings in. The annotations that would opt
// an operation in or rename its tool stay under the <<, where the rules report them.
func (l *loader) merge(n *node) {
	written := *n
	taken := map[string]bool{}
	for key := range written.members() {
		taken[key.text] = !isMergeKey(key)
	}
	n.children = nil
	for key, value := range written.members() {
		sources := mergeSources(value)
		if !isMergeKey(key) || sources == nil {
			n.add(key, value)
			continue
		}
		heldBack := value.newMap()
		for _, source := range sources {
			l.mergeFrom(source, n, heldBack, taken)
		}
		if len(heldBack.children) > 0 {
			n.add(key, heldBack)
		}
		l.record(Resolved, key, "applied the YAML merge key")
	}
}

func (l *loader) mergeFrom(source, to, heldBack *node, taken map[string]bool) {
	if !l.spend(bytesPerValue*len(source.children), to) {
		return
	}
	for key, value := range source.members() {
		switch {
		case isMergeKey(key) && value.is(document.Map):
			l.mergeFrom(value, to, heldBack, taken)
		case taken[key.text] || key.origin.Replaced():
		case key.text == mapper.EnabledKey || key.text == mapper.NameKey:
			taken[key.text] = true
			heldBack.add(key, value)
		default:
			taken[key.text] = true
			to.add(key, value)
		}
	}
}

// mergeSources returns the maps that a merge key names, or nil if its value is something else.
func mergeSources(value *node) []*node {
	if value.is(document.Map) {
		return []*node{value}
	}
	if slices.ContainsFunc(value.items(), func(item *node) bool { return !item.is(document.Map) }) {
		return nil
	}
	return value.items()
}
