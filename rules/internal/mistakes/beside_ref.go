package mistakes

import (
	"slices"

	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/repair"
)

// NSwag replaces a map that has a $ref by its target, so the keys beside the $ref are lost.

// isReference accounts for a schema that NSwag takes for a reference, and reports whether it is one.
func (w *walker) isReference(n *document.Node, u use) bool {
	holder := n
	if n.Get("$ref").IsNull() {
		if n.Get("allOf").Len() != 1 && n.Get("oneOf").Len() != 1 && n.Get("anyOf").Len() != 1 {
			return false
		}
		if holder = w.schemas.Own(n).StandsForMember().Value; !holder.Get("$ref").IsScalar() {
			return false
		}
	}
	target := w.target(holder)
	if inner := schemaIn(target); inner != nil {
		ref := holder.Member("$ref")
		mistake := w.at(ref, Type, "this $ref leads to a parameter or a body, and not to a schema", "write the schema here, or refer to a schema")
		if holder.Len() == 1 {
			mistake.correct(edit.Rewrite(w.doc, holder, kept(inner)...))
		}
		w.report(mistake, ref.Value)
		return true
	}
	w.share(target, func() { w.component(target) })
	if n.Len() > 1 && target != nil {
		w.besideSchemaRef(n, holder, u)
	}
	return true
}

// schemaIn returns the schema of a parameter or a body, and nil for anything else.
func schemaIn(n *document.Node) *document.Node {
	if grammar.IsLocation(n.Get("in").Scalar()) && n.Get("name").IsScalar() {
		return n.Get("schema")
	}
	return n.Get("content", mapper.JSONMediaType, "schema")
}

// component walks the target of a $ref.
func (w *walker) component(n *document.Node) {
	if !n.Is(document.Map) {
		return
	}
	w.keywords(n, use{})
	if typeOf(n) != schema.Object || n.Get("properties") != nil {
		return
	}
	// Properties that are not indented enough become a schema of their own.
	path := w.doc.PathTo(n.Offset())
	if i := slices.IndexFunc(path, func(step document.Step) bool { return step.Value == n }); i > 0 {
		if next := path[i-1].Value.Entry(path[i].Index + 1); next.Key.Scalar() == "properties" && looksLikeProperties(next.Value) {
			mistake := w.at(next, Arguments, `the key "properties" is read as the name of a schema`, "move it into the schema above")
			w.report(mistake.correct(edit.Move(w.doc, path[i-1].Value, next, n)).orTypo())
		}
	}
}

func (w *walker) besideSchemaRef(n, holder *document.Node, u use) {
	target := w.resolved(holder)
	var lost document.Member
	loss := Nothing
	for m := range members(n) {
		key := m.Key.Text
		if _, isKnown := w.schemaPlace.Field(key); !isKnown && !isOwn(key) {
			if isArrayFlag(m) {
				w.arrayFlag(n, m)
			} else {
				meant, _ := w.meantKeyword(target, m)
				w.report(w.unknown(m, LossOf(meant), "a schema"))
			}
			continue
		}
		isFollowed := key == "$ref" || m.Value.Item(0) == holder
		own := LossOf(key)
		isWorse := own > loss && (!loss.IsError() || lost.Key.Text == "format")
		if isWorse && !isFollowed && (own != Description || !u.isDescribed) && w.addsTo(target, m) {
			lost, loss = m, own
		}
	}
	if loss == Nothing {
		return
	}
	mistake := w.at(lost, loss, "NSwag ignores "+wording.Quote(lost.Key.Text)+" beside a $ref",
		"replace the $ref with a copy of its target, or move the key into the target").ofKind(IgnoredKey)
	ref := n.Member("$ref")
	switch {
	case typeOf(n) == schema.Array && typeOf(target) != schema.Array && n.Get("items").IsNull() && ref.Key != nil:
		mistake.Loss, mistake.Help = Type, "put the $ref under items"
		mistake.Cause, mistake.MayBeTypo = "NSwag ignores type: array beside a $ref, so this is one item and not a list", n.Get("items") != nil
		mistake.correct(edit.Rewrite(w.doc, n, append(kept(n, "$ref", "items"), field("items", edit.Map(edit.Keep(ref))))...))
	case ref.Key == nil || !loss.IsError() || schema.DialectOf(w.listener.Model) == schema.OpenAPI31:
		w.flatten(mistake, n, autofix.NewRepair)
	case w.doc.Origin != nil:
		// The target may be in another file. This says the same in valid OpenAPI, and the bundle makes it flat.
		mistake.Help = "put the $ref in an allOf"
		mistake.correct(edit.ReplaceMember(w.doc, ref, field("allOf", edit.List(edit.Map(edit.Keep(ref))))))
	default:
		w.flatten(mistake.orTypo(), n, autofix.NewCorrection)
	}
	w.report(mistake)
}

// addsTo reports whether a member says something that a target doesn't.
func (w *walker) addsTo(target *document.Node, m document.Member) bool {
	own := target.Get(m.Key.Text)
	switch key := m.Key.Text; {
	case w.isAtFault[m.Value], m.Value.IsNull(), m.Value.Len() == 0 && m.Value.Scalar() == "":
		return false
	case key == "type":
		// Generators write type: object beside any $ref, and the target's type is the one that they mean.
		written := schema.TypeNamed(m.Value.Scalar())
		return written == schema.Array && typeOf(target) != schema.Array && typeOf(target) != 0
	case key == "required":
		for name := range m.Value.Items() {
			if !lists(own, name.Text) {
				return true
			}
		}
		return nswag.True(m.Value) && !nswag.True(own)
	case key != "default" && schema.Lookup(key) != nil && schema.Lookup(key).Holds != schema.Decimal && saysNothing(schema.Lookup(key), m.Value):
		return false
	}
	return !document.Equal(own, m.Value)
}

func (w *walker) flatten(mistake *Mistake, n *document.Node, newFix func(string, *edit.Change) *autofix.Fix) {
	if w.repairer == nil {
		w.repairer = repair.NewWithRefSiblings(w.listener.Model)
	}
	change, obstacle := w.repairer.Flatten(n)
	mistake.Fix, mistake.Obstacle = newFix("replace the $ref with a copy of its target", change), obstacle
}

func (w *walker) besideParameterRef(n *document.Node) {
	target := w.resolved(n)
	if in := target.Get("in").Scalar(); n.Len() == 1 || in != "query" && in != "path" {
		return
	}
	var lost document.Member
	loss := Nothing
	for m := range members(n) {
		isImplied := m.Key.Text == "required" && target.Get("in").Text == "path"
		if own := LossOf(m.Key.Text); m.Key.Text != "$ref" && !isImplied && w.addsTo(target, m) && !loss.IsError() && own > loss {
			lost, loss = m, own
		}
	}
	if loss == Nothing {
		return
	}
	mistake := w.at(lost, loss, "NSwag ignores "+wording.Quote(lost.Key.Text)+" beside a $ref",
		"replace the $ref with a copy of its target").ofKind(IgnoredKey).orTypo()
	mistake.Key = target.Get("name").Scalar() + " " + lost.Key.Text
	fields := slices.DeleteFunc(kept(target), func(f edit.Field) bool { return n.Get(f.Key) != nil })
	for _, f := range kept(n, "$ref", "summary") {
		// A schema without a type adds to the target's.
		if own := n.Get("schema"); f.Key == "schema" && own.Is(document.Map) && own.Get("type") == nil && own.Get("$ref") == nil {
			inherited := slices.DeleteFunc(kept(w.resolved(target.Get("schema"))), func(f edit.Field) bool { return own.Get(f.Key) != nil })
			f = field("schema", edit.Map(append(inherited, kept(own)...)...))
		}
		fields = append(fields, f)
	}
	change := edit.Rewrite(w.doc, n, fields...)
	if loss == Description {
		mistake.Fix = autofix.NewRepair(mistake.Help, change)
	} else if n.Get("name") == nil {
		mistake.correct(change)
	}
	w.report(mistake)
}

func (w *walker) besideBodyRef(n *document.Node) {
	if content := n.Member("content"); content.Key != nil && w.addsTo(w.resolved(n), content) {
		w.report(w.at(content, Arguments, `NSwag ignores "content" beside a $ref`, "remove one of the two").ofKind(IgnoredKey))
	}
}
