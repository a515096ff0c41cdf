package mistakes

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// meantReference returns the pointer to the one component that a text means, or "".
func (w *walker) meantReference(text string, kind nswag.Component) string {
	section := []string{"components", string(kind)}
	if w.parameterPlace.IsSwagger2() && kind == nswag.Schemas {
		section = []string{"definitions"}
	}
	if meant := meantIn(w.doc.Root.Get(section...), text); meant != "" {
		return document.Pointer(append(section, meant)...)
	}
	return ""
}

// A section with more names than this is generated, and so are the references to it.
const maxComparedNames = 2000

// meantIn returns the key of a map that the last name in a reference means, or "".
func meantIn(section *document.Node, reference string) string {
	reference = strings.TrimRight(withoutCurlyQuotes(reference), "/ ")
	name := reference[strings.LastIndexAny(reference, `/#\`)+1:]
	if section.Get(name) != nil {
		return name
	}
	if section.Len() > maxComparedNames || strings.Contains(reference, "://") || files().MatchString(reference) {
		return ""
	}
	var names []string
	for key := range section.Members() {
		names = append(names, key.Text)
	}
	return grammar.MeantName(name[strings.LastIndexByte(name, '.')+1:], names)
}

var files = lazy.Regexp(`(?i)\.(ya?ml|json)(#|$)`)

// Comparing a name with all others takes long, so only the first broken references get a fix in one round.
const maxCorrectedReferences = 200

// references works out the fixes for the references that lead nowhere.
func (w *walker) references() {
	sections, count := map[*document.Node]*Mistake{}, 0
	for _, fault := range w.listener.Model.Faults {
		ref := fault.Member
		isBroken := slices.Contains([]nswag.Kind{
			nswag.DanglingReference, nswag.MalformedReference, nswag.ExternalReference, nswag.WrongTarget,
		}, fault.Kind)
		if !isBroken || ref.Key.Scalar() != "$ref" || !ref.Value.IsScalar() || files().MatchString(ref.Value.Text) {
			continue
		}
		if count++; count > maxCorrectedReferences {
			return
		}
		kind := w.kindOfReference(ref)
		if pointer := w.meantReference(ref.Value.Text, kind); pointer != "" && pointer != ref.Value.Text {
			mistake := w.at(ref, Arguments, "", "write "+wording.Quote(pointer))
			w.report(mistake.correct(edit.Retext(w.doc, ref.Value, pointer)), ref.Value)
		} else if mistake := w.misplacedSection(ref, kind, sections); mistake != nil {
			// If the reference is wrong too, it is corrected first.
			pointer = document.Pointer("components", string(kind)) + ref.Value.Text[max(strings.LastIndexByte(ref.Value.Text, '/'), 0):]
			if pointer != ref.Value.Text && strings.Contains(ref.Value.Text, "/") {
				mistake = w.at(ref, Arguments, "", "write "+wording.Quote(pointer)+", and "+mistake.Help).
					correct(edit.Retext(w.doc, ref.Value, pointer))
			}
			w.report(mistake, ref.Value)
		}
	}
}

// kindOfReference goes by the keys above a $ref.
func (w *walker) kindOfReference(ref document.Member) nswag.Component {
	path := w.doc.PathTo(ref.Key.Offset())
	if last := len(path) - 1; last >= 2 {
		switch holder, above := path[last-1].Key, path[last-2].Key.Scalar(); {
		case holder == nil && above == "parameters":
			return nswag.Parameters
		case holder.Scalar() == "requestBody":
			return nswag.RequestBodies
		case above == "responses":
			return nswag.Responses
		}
	}
	return nswag.Schemas
}

// misplacedSection finds a reference's target in a section with another name or place, such as components.schema.
// The references to one section share a fix.
func (w *walker) misplacedSection(ref document.Member, kind nswag.Component, known map[*document.Node]*Mistake) *Mistake {
	root, wanted := w.doc.Root, string(kind)
	components := root.Get("components")
	if w.listener.Model.Swagger2() || components.Get(wanted) != nil {
		return nil
	}
	for _, parent := range []*document.Node{components, root} {
		place := grammar.Of(nswag.ComponentsRole, false)
		if parent == root {
			place = grammar.Of(nswag.RootRole, false)
		}
		for m := range members(parent) {
			holdsTarget := meantIn(m.Value, ref.Value.Text) != ""
			holdsSection := parent == root && meantIn(m.Value.Get(wanted), ref.Value.Text) != ""
			isTarget := parent == components && strings.HasSuffix(ref.Value.Text, "/"+m.Key.Text) && kind == nswag.Schemas
			if _, isKnown := place.Field(m.Key.Text); isKnown || isOwn(m.Key.Text) || !holdsTarget && !holdsSection && !isTarget {
				continue
			}
			if known[m.Value] != nil {
				return known[m.Value]
			}
			mistake := w.at(m, Arguments, "", fmt.Sprintf("the target is under %s; move it under components and %s", wording.Quote(m.Key.Text), wanted))
			section := field(wanted, edit.Existing(m.Value))
			switch {
			case isTarget:
				mistake.correct(w.gatherSchemas(components, place))
			case parent == components:
				mistake.Help = fmt.Sprintf("under components, rename %s to %q", wording.Quote(m.Key.Text), wanted)
				mistake.correct(w.rename(m, wanted, nil))
			case holdsSection:
				mistake.Help = fmt.Sprintf(`rename %s to "components"`, wording.Quote(m.Key.Text))
				mistake.correct(w.rename(m, "components", nil))
			case components == nil:
				mistake.correct(w.rename(m, "components", new(edit.Map(section))))
			case components.IsNull():
				mistake.orTypo()
			default:
				mistake.correct(edit.Together(w.doc, edit.Add(w.doc, components, lastKey(components), section), edit.Remove(w.doc, root, m))).orTypo()
			}
			known[m.Value] = mistake
			return mistake
		}
	}
	return nil
}

// gatherSchemas puts the schemas that are directly under components into their section.
func (w *walker) gatherSchemas(components *document.Node, at grammar.Place) *edit.Change {
	var sections, schemas []edit.Field
	for m := range members(components) {
		if _, isKnown := at.Field(m.Key.Text); isKnown || !looksLikeSchema(m.Value) {
			sections = append(sections, edit.Keep(m))
		} else {
			schemas = append(schemas, edit.Keep(m))
		}
	}
	return edit.Rewrite(w.doc, components, append(sections, field("schemas", edit.Map(schemas...)))...)
}
