package schema

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Own reads the keywords of one schema, and nothing below it. It is for a caller that decides for itself where
// to go on, as the mapper does. The entries have no Schema, data has no Text, and there are no Values.
func (r *Reader) Own(n *document.Node) *Schema {
	s := &Schema{Node: n, Dialect: r.dialect}
	written, count := r.writtenKeywords(n), 0
	for _, w := range written {
		count++
		if w.Keyword.holdsSeveral() {
			count += w.Value.Len() - 1
		}
	}
	s.Entries = make(Entries, 0, count)
	ignoresAssertions := r.IgnoresRefSiblings() && written.Get(Ref).Value.IsScalar()
	for _, w := range written {
		if r.ReadsLoosely && w.Keyword == Type && w.Value.IsNull() {
			continue
		}
		if k := w.Keyword; !ignoresAssertions || k == Ref || !k.CanRefuse() && k != Type {
			s.add(w)
		}
	}
	s.makeExclusive(written, Minimum, ExclusiveMinimum)
	s.makeExclusive(written, Maximum, ExclusiveMaximum)
	if s.HasBooleanBound || written.Has(dependencies) || written.Has(Type) && s.Types == 0 {
		s.Sort()
	}
	return s
}

// writtenKeywords returns the members that count as keywords. The result is valid until the next call.
func (r *Reader) writtenKeywords(n *document.Node) Entries {
	written := r.scratch[:0]
	for key, value := range n.WrittenMembers() {
		k := Lookup(key.Text)
		if k == nil || !r.counts(k, n, key) {
			continue
		}
		if k == Items && value.Is(document.List) {
			k = PrefixItems
		}
		e, i := Entry{Keyword: k, Member: document.Member{Key: key, Value: value}}, len(written)
		for i > 0 && written[i-1].Keyword.order > k.order {
			i--
		}
		if i > 0 && written[i-1].Keyword == k && (!k.holdsSeveral() || k == PrefixItems) {
			written[i-1] = e
		} else {
			written = slices.Insert(written, i, e)
		}
	}
	r.scratch = written
	return written
}

func (r *Reader) counts(k *Keyword, owner, key *document.Node) bool {
	switch {
	case k.Role == Comment:
		return false
	case k == Merged: // in a document, see [Reader.merged]
		return r.dialect == Saved
	case r.model == nil:
		return !key.Replaced()
	case k.Role == Illustration, k.Role == Storage, key.Text != k.Name && r.model.Schema(owner).Misspelt(key.Text) != "":
		return false
	}
	// In JSON, NSwag adds the second value of a repeated list or map to the first.
	return !key.Replaced() || k.holdsSeveral() && r.model.Document.Format == document.JSON
}

// add leaves out a value that says nothing, or that JSON Schema doesn't allow.
func (s *Schema) add(e Entry) {
	k, value := e.Keyword, e.Value
	// Serializers write null for a keyword that is absent. In a document, type: null means the type.
	if value.IsNull() && k != Const && (k != Type || !s.Dialect.isDocument()) {
		return
	}
	counts := true
	switch k.Holds {
	case Text, Reference:
		e.Text = value.Scalar()
		counts = e.Text != "" || k == Discriminator || k.Holds == Reference && value.IsScalar()
	case Flag:
		e.Text, counts = "true", nswag.True(value)
		s.Nullable = s.Nullable || counts && k.Role == Typing
	case Decimal, Count:
		e.Text = nswag.Number(value)
		counts = isValidLimit(k, e.Text)
	case TypeNames:
		types, areKnown := readTypes(value)
		s.Types = types
		if !areKnown {
			e.Keyword = UnknownType
		}
	case Data:
		counts = !k.IsAnnotation() || value.IsContainer() || value.Text != ""
	case Instances: // NSwag treats an empty enum as absent
		counts = value.Is(document.List) && (value.Len() > 0 || s.Dialect == JSONSchema)
	case Names, SchemaList:
		s.addItems(e)
		return
	case NamesMap, SchemaMap:
		s.addMembers(e)
		return
	case Instance, OneSchema:
	}
	if counts {
		s.Entries = append(s.Entries, e)
	}
}

func isValidLimit(k *Keyword, number string) bool {
	switch {
	case number == "":
		return false
	case k == MultipleOf:
		return Rational(number).Sign() > 0
	case k.Holds == Count:
		return number[0] != '-' && (!strings.ContainsAny(number, ".e") || Rational(number).IsInt())
	}
	return true
}

func (s *Schema) addItems(list Entry) {
	for item := range list.Value.Items() {
		e := list
		e.Value = item
		if e.Keyword.Holds == Names {
			if !item.IsScalar() {
				continue
			}
			e.Name = item.Text
		}
		s.Entries = append(s.Entries, e)
	}
}

func (s *Schema) addMembers(holder Entry) {
	// A keyword that is written twice may have a name twice.
	var earlier map[string]int
	for i := len(s.Entries) - 1; i >= 0 && s.Entries[i].Keyword == holder.Keyword; i-- {
		if earlier == nil {
			earlier = map[string]int{}
		}
		earlier[s.Entries[i].Name] = i
	}
	for key, value := range holder.Value.Members() {
		e := Entry{Keyword: holder.Keyword, Member: document.Member{Key: key, Value: value}, Name: key.Text}
		if k := e.Keyword; k == dependencies || k == DependentRequired || k == DependentSchemas {
			e.Keyword = DependentSchemas
			if value.Is(document.List) {
				e.Keyword = DependentRequired
			}
		}
		if i, isRepeated := earlier[e.Name]; isRepeated && s.Entries[i].Keyword == e.Keyword {
			s.Entries[i] = e
		} else {
			s.Entries = append(s.Entries, e)
		}
	}
}

// makeExclusive rewrites OpenAPI 3.0's boolean form. The entry's key is still that of the inclusive keyword.
func (s *Schema) makeExclusive(written Entries, inclusive, exclusive *Keyword) {
	if flag := written.Get(exclusive).Value; !nswag.True(flag) || nswag.Number(flag) != "" {
		return
	}
	s.HasBooleanBound = true
	for i := range s.Entries {
		if s.Entries[i].Keyword == inclusive {
			s.Entries[i].Keyword = exclusive
		}
	}
}
