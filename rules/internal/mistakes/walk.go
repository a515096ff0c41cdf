package mistakes

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"xmcplint/lint/autofix"
	"xmcplint/lint/bundle"
	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/repair"
)

type walker struct {
	*Found
	listener *mapper.MappedListener
	index    document.Index
	schemas  *schema.Reader
	// repairer is nil until it is needed.
	repairer *repair.Repairer
	// isAtFault has the values for which NSwag rejects the document.
	isAtFault map[*document.Node]bool

	current *part
	parts   map[*document.Node]*part
	pending []func()

	operationPlace, parameterPlace, schemaPlace grammar.Place
	keysByPlace                                 map[grammar.Place][]string
}

// part is an operation, or something that several may share. Each is walked once.
type part struct {
	mistakes []*Mistake
	users    []*part
}

func newWalker(l *mapper.MappedListener) *walker {
	isSwagger2 := bundle.IsSwagger2(l.Document)
	w := &walker{
		Found: &Found{
			doc: l.Document, atFaults: map[*document.Node]*Mistake{}, atTypes: map[*document.Node]*typeFix{},
			atBodyParameters: map[int]*autofix.Fix{},
		},
		listener: l,
		schemas:  schema.NewOpenAPIReader(l.Model), isAtFault: map[*document.Node]bool{},
		parts: map[*document.Node]*part{}, keysByPlace: map[grammar.Place][]string{},
		operationPlace: grammar.Of(nswag.OperationRole, isSwagger2),
		parameterPlace: grammar.Of(nswag.ParameterRole, isSwagger2),
		schemaPlace:    grammar.Of(nswag.SchemaRole, isSwagger2),
	}
	for _, fault := range l.Model.Faults {
		w.isAtFault[fault.Member.Value] = fault.Member.Value != nil
	}
	return w
}

func (w *walker) startPart() *part {
	w.current = &part{}
	return w.current
}

// share has a value walked as a part of its own, which the current one uses.
func (w *walker) share(n *document.Node, walk func()) {
	if n == nil {
		return
	}
	shared := w.parts[n.Identity()]
	if shared == nil {
		shared = &part{}
		w.parts[n.Identity()] = shared
		w.pending = append(w.pending, func() {
			w.current = shared
			walk()
		})
	}
	if last := len(shared.users) - 1; last < 0 || shared.users[last] != w.current {
		shared.users = append(shared.users, w.current)
	}
}

// enter walks a value at once, unless it has aliases.
func (w *walker) enter(n *document.Node, walk func()) {
	if n != nil && n.Shared() {
		w.share(n, walk)
	} else {
		walk()
	}
}

func (w *walker) walkPending() {
	for i := 0; i < len(w.pending); i++ {
		w.pending[i]()
	}
	w.pending = w.pending[:0]
}

// addTools gives each mistake the operations that lead to it. It goes backwards, since most parts have no mistake.
func (w *walker) addTools(operations []*part) {
	indexes := make(map[*part]int, len(operations))
	for i, p := range operations {
		indexes[p] = i
	}
	for _, p := range slices.Concat(operations, slices.Collect(maps.Values(w.parts))) {
		if len(p.mistakes) == 0 {
			continue
		}
		var reached []int
		queue, isQueued := []*part{p}, map[*part]bool{p: true}
		for i := 0; i < len(queue); i++ {
			if index, isOperation := indexes[queue[i]]; isOperation {
				reached = append(reached, index)
			}
			for _, user := range queue[i].users {
				if !isQueued[user] {
					queue, isQueued[user] = append(queue, user), true
				}
			}
		}
		slices.Sort(reached)
		tools := make([]*mapper.Tool, len(reached))
		for i, index := range reached {
			tools[i] = &w.listener.Operations[index].Tool
		}
		for _, m := range p.mistakes {
			m.Tools = tools
		}
		w.Mistakes = append(w.Mistakes, p.mistakes...)
	}
	slices.SortStableFunc(w.Mistakes, func(a, b *Mistake) int { return a.At.Start - b.At.Start })
}

// report records a mistake in some values. If NSwag rejects one of them, that fault is reported in its place.
func (w *walker) report(m *Mistake, values ...*document.Node) {
	isReported := false
	for _, value := range values {
		if w.isAtFault[value] {
			w.atFaults[value], isReported = cmp.Or(w.atFaults[value], m), true
		}
	}
	if !isReported {
		w.current.mistakes = append(w.current.mistakes, m)
	}
}

// at starts a mistake in a member or a list's item.
func (w *walker) at(m document.Member, loss Loss, cause, help string) *Mistake {
	n := cmp.Or(m.Key, m.Value)
	key := strings.TrimSpace(mapper.SubjectAt(w.doc, n).Key() + " " + n.Text)
	return &Mistake{At: w.doc.Span(n), Key: key, Cause: cause, Help: help, Loss: loss}
}

// correct gives a mistake the fix that its help describes. The change may be nil.
func (m *Mistake) correct(change *edit.Change) *Mistake {
	m.Fix = autofix.NewCorrection(m.Help, change)
	return m
}

// locally marks the fix as one that needs no trial. See [autofix.Fix.IsLocal].
func (m *Mistake) locally() *Mistake {
	if m.Fix != nil {
		m.Fix.IsLocal = true
	}
	return m
}

func (m *Mistake) ofKind(kind Kind) *Mistake {
	m.Kind = kind
	return m
}

func (m *Mistake) orTypo() *Mistake {
	m.MayBeTypo = true
	return m
}

// target returns what the $ref of a map leads to, or nil.
func (w *walker) target(holder *document.Node) *document.Node {
	return w.index.Follow(w.doc.Root, holder.Get("$ref").Scalar())
}

// resolved returns the map at the end of a chain of $refs, or nil.
func (w *walker) resolved(n *document.Node) *document.Node {
	if n.Get("$ref") == nil {
		return n
	}
	chain := w.schemas.Chain(n)
	if end := chain[len(chain)-1]; end.Get("$ref") == nil {
		return end
	}
	return nil
}

// swallowed warns of a key that may have been indented into the value of a member. It reports whether there is one.
func (w *walker) swallowed(n *document.Node, m document.Member, at grammar.Place) bool {
	key, _ := at.SwallowedBy(w.doc, n, m)
	if !key.IsLikely || !matters(key.Key) {
		return false
	}
	cause := fmt.Sprintf("%s is part of the value of %s, so the gateway doesn't read it as a key",
		wording.Quote(key.Key), wording.Quote(m.Key.Text))
	mistake := w.at(m, Nothing, cause, "if it doesn't belong to that value, give it the same indentation as "+wording.Quote(m.Key.Text))
	mistake.At = w.doc.Range(key.Offset, key.Offset+len(key.Key))
	if w.doc.Span(m.Value).Original().Source.NaturalFormat() == document.YAML {
		w.report(mistake.ofKind(SwallowedKey))
	}
	return true
}

// matters reports whether a tool depends on a key.
func matters(key string) bool {
	return !slices.Contains([]string{"tags", "security", "responses", "summary"}, key)
}

func members(n *document.Node) iter.Seq[document.Member] {
	return func(yield func(document.Member) bool) {
		for key, value := range n.Members() {
			if !yield(document.Member{Key: key, Value: value}) {
				return
			}
		}
	}
}

// isOwn reports whether a key is for its author or for other tools, or is one that another rule is about.
func isOwn(key string) bool { return nswag.IsExtension(key) || key == "<<" }

func field(key string, value edit.Tree) edit.Field { return edit.Field{Key: key, Value: value} }

func lastKey(n *document.Node) string { return n.Entry(n.Len() - 1).Key.Scalar() }
