// Package bundle makes one self-contained OpenAPI 3 document from a source that is
// split over several files or written as Swagger 2, and maps places in it back to the sources.
//
// Each file becomes a tree of nodes that remember where they came from (load.go). The
// root's tree is copied with every $ref resolved (resolve.go, components.go), changed by its
// overlay (overlay.go), converted (swagger*.go) and written (write.go). Repairs are not made
// here: they are the rules' fixes.
package bundle

import (
	"fmt"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	schemas "xmcplint/mapper/schema"
)

// Reader returns the file that a $ref names. The name has forward slashes, and is relative
// to the same folder as the root document's name. All names of one file must give documents
// with the same [document.Source.Name]; for the root, only the name is used. The error is shown to the user.
type Reader func(name string) (*document.Document, error)

// Bundle is the result of [Build].
type Bundle struct {
	// Document is nil if there are problems.
	Document *document.Document
	Problems []Problem
	Changes  []Change
	// Parts include the overlay.
	Parts   []Part
	Overlay OverlayEffects

	root *node
	// overlaid is what the next action of the overlay would see, and files are its sources. Both are nil without an overlay.
	overlaid *node
	files    *files
}

// Problem is a reason why no bundle can be made.
type Problem struct {
	At            document.Span
	Message, Help string
	// Correction is nil unless the file that At is in has a reference with only one likely target.
	Correction *edit.Change
}

func newProblem(at document.Span, message, help string) Problem {
	return Problem{At: at, Message: message, Help: help}
}

// Change is one difference between the sources and the bundle.
type Change struct {
	Kind    ChangeKind
	At      document.Span
	Message string
}

// ChangeKind groups changes in a report.
type ChangeKind uint8

// The kinds of change.
const (
	Resolved  ChangeKind = iota // a $ref, an alias or a merge key
	Converted                   // from Swagger 2
	Repaired                    // by a rule's fix; [Build] makes none
	Skipped                     // something that the author may have expected to change
)

// Aliases and $refs can make a small file stand for gigabytes. A bundle may
// be this many times the size of its sources, plus a fixed allowance.
const (
	maxGrowth      = 10
	fixedAllowance = 16 << 20
	// What a value is counted as, in addition to its text and indentation.
	bytesPerValue = 16
)

type bundler struct {
	files
	components
	isSwagger, hasIdentifiers bool
	// onlyJoins is set while the tree for an overlay is made, and isJoined afterwards.
	onlyJoins, isJoined bool
	effects             OverlayEffects
	// corrected has each [Problem.Correction], so that the copies of a reference have equal problems.
	corrected map[*document.Node]*edit.Change

	// inlining holds the $refs whose targets are being copied, to detect a cycle.
	inlining map[*node]bool
	// takenIn holds the path items and operations that were copied.
	takenIn map[*node]bool
	// inlined holds the origins of the path items that have replaced a $ref.
	inlined map[*document.Node]bool
	depth   int
	// links are the copied ones that have an operationRef.
	links []*node

	spent    int
	gaveUp   bool
	problems ordered[Problem]
	changes  ordered[Change]
}

// Options say what to make of a root document.
type Options struct {
	Format document.Format
	// Overlay is the name to give to the [Reader] for an OpenAPI Overlay, or "".
	Overlay string
	// OptsInAll is for finding out what would become of the operations that are not opted in.
	OptsInAll bool
}

// Build bundles a root document. The same sources always give the same text.
func Build(root *document.Document, read Reader, options Options) *Bundle {
	b := newBundler(root, read)
	tree := b.resolveWith(options.Overlay)
	if b.isSwagger && !b.gaveUp {
		b.convertSwagger(tree)
	}
	if len(b.problems.items) > 0 {
		return &Bundle{Problems: b.problems.items, Parts: b.parts()}
	}
	if options.OptsInAll {
		optInAll(tree)
	}
	doc, err := write(tree, root.Name, options.Format)
	if err != nil {
		help := "remove unusual values, or write the bundle in the other format"
		problem := newProblem(tree.span(), "the bundle can't be written: "+err.Error(), help)
		return &Bundle{Problems: []Problem{problem}, Parts: b.parts()}
	}
	made := &Bundle{Document: doc, Changes: b.changes.items, Parts: b.parts(), Overlay: b.effects, root: tree}
	if options.Overlay != "" {
		made.overlaid, made.files = b.root.tree, &b.files
	}
	return made
}

func newBundler(root *document.Document, read Reader) *bundler {
	b := &bundler{
		files: newFiles(read), components: newComponents(),
		inlining: map[*node]bool{}, takenIn: map[*node]bool{}, inlined: map[*document.Node]bool{},
		corrected: map[*document.Node]*edit.Change{},
	}
	b.isSwagger, b.hasIdentifiers = IsSwagger2(root), schemas.IsOpenAPI31(root)
	b.root = b.load(root)
	return b
}

// spend counts bytes towards the size limit, and reports whether the work may go on.
func (b *bundler) spend(bytes int, at *node) bool {
	b.spent += bytes
	limit := min(fixedAllowance+maxGrowth*b.sourceBytes, 2*document.MaxBytes)
	if b.spent > limit {
		b.giveUp(at, fmt.Sprintf("the bundle would be larger than the limit of %d MiB for these sources", limit>>20),
			"aliases and the like are copied to each place that uses them; share large schemas through components instead")
	}
	return !b.gaveUp
}

func (b *bundler) giveUp(at *node, message, help string) {
	if !b.gaveUp {
		b.problems.add(newProblem(at.span(), message, help))
	}
	b.gaveUp = true
}

func (b *bundler) record(kind ChangeKind, at *node, message string) {
	b.changes.add(Change{kind, at.span(), message})
}

// ordered is a list without repeats. What is copied to several places is reported once.
type ordered[T comparable] struct {
	items []T
	seen  map[T]bool
}

func (o *ordered[T]) add(item T) {
	if o.seen == nil {
		o.seen = map[T]bool{}
	}
	if !o.seen[item] {
		o.seen[item], o.items = true, append(o.items, item)
	}
}
