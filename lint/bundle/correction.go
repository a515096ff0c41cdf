package bundle

import (
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
)

// withCorrection adds the correction of a reference whose pointer has a wrong name, or a wrong way to a name.
func (b *bundler) withCorrection(problem Problem, ref *node, at slot) Problem {
	if b.corrected[ref.origin] == nil && len(b.corrected) < problemsWithSuggestion && problem.At == ref.span() {
		if meant := b.meantReference(ref, at); meant != "" {
			b.corrected[ref.origin] = edit.Retext(ref.file.doc, ref.origin, meant)
		}
	}
	problem.Correction = b.corrected[ref.origin]
	return problem
}

// meantReference returns "" unless one target is likely.
func (b *bundler) meantReference(ref *node, at slot) string {
	to, f := addressOf(ref), b.home(ref)
	path, _, _ := strings.Cut(ref.text, "#")
	if !isYAMLOrJSON(to.path) { // as in components/schemas/Order, which lacks its #
		path = ""
	} else if f = b.byName[b.fileNamedBy(ref)]; f == nil {
		return ""
	}
	name := ref.text[strings.LastIndexAny(ref.text, "/#")+1:]
	section, _ := at.role.section()
	for _, keys := range [][]string{{"components", section}, {"definitions"}, {section}, {}} {
		named := f.tree
		for _, key := range keys {
			named = named.get(key)
		}
		if meant := grammar.MeantName(name, named.keys()); meant != "" && (len(keys) > 0 || f != b.root) {
			return path + document.Pointer(append(keys, meant)...)
		}
	}
	return ""
}
