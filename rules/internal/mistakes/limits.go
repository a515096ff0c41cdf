package mistakes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// limitsByType has the lower and the upper limit of each type.
var limitsByType = map[schema.Types][2]*schema.Keyword{
	schema.Integer: {schema.Minimum, schema.Maximum},
	schema.Number:  {schema.Minimum, schema.Maximum},
	schema.String:  {schema.MinLength, schema.MaxLength},
	schema.Array:   {schema.MinItems, schema.MaxItems},
	schema.Object:  {schema.MinProperties, schema.MaxProperties},
}

var (
	lowerWord = lazy.Regexp(`^min|min$|minimum|least|^lower|^lowest|^smallest|^(gte|ge|from|gt)$|^(greater|more)than`)
	upperWord = lazy.Regexp(`^max|max$|maximum|most|^upper|^highest|^largest|limit$|^(lte|le|to|lt)$|^lessthan`)
	// openWord is a limit that no keyword stands for in all cases.
	openWord  = lazy.Regexp(`^(length|len|size|count|gt|lt|(greater|less|more)than)$|digits|precision|scale|decimal|bytes|words|date`)
	rangeText = lazy.Regexp(`^\(?(-?\d+(?:\.\d+)?) ?(?:-|–|\.\.\.?|to|,) ?(-?\d+(?:\.\d+)?)\)?$`)
)

// meantLimit returns the limit that an unknown key with a number stands for, or nil.
func meantLimit(m document.Member, types schema.Types) *schema.Keyword {
	limits, letters := limitsByType[types], grammar.Letters(m.Key.Text)
	switch {
	case isRange(m):
		return limits[1]
	case nswag.Number(m.Value) == "":
		return nil
	case lowerWord().MatchString(letters):
		return limits[0]
	case upperWord().MatchString(letters), slices.Contains([]string{"length", "len", "size"}, letters):
		return limits[1]
	}
	return nil
}

func isOpenLimit(m document.Member) bool {
	return nswag.Number(m.Value) != "" && openWord().MatchString(grammar.Letters(m.Key.Text))
}

func isRange(m document.Member) bool {
	return slices.Contains([]string{"range", "between", "length", "size", "limits"}, grammar.Letters(m.Key.Text)) && endsOf(m.Value) != nil
}

// endsOf takes [1, 5], {min: 1, max: 5} and 1-5.
func endsOf(n *document.Node) []string {
	if match := rangeText().FindStringSubmatch(n.Scalar()); match != nil {
		return match[1:]
	}
	lower, upper := nswag.Number(n.Entry(0).Value), nswag.Number(n.Entry(1).Value)
	if n.Len() != 2 || lower == "" || upper == "" || schema.Rational(lower).Cmp(schema.Rational(upper)) > 0 {
		return nil
	}
	return []string{lower, upper}
}

func rangeOf(m document.Member, types schema.Types) (fields []edit.Field) {
	for i, end := range endsOf(m.Value) {
		if k := limitsByType[types][i]; k != nil {
			fields = append(fields, field(k.Name, edit.Number(end)))
		}
	}
	return fields
}

// limit checks the value of a limit.
func (w *walker) limit(m document.Member, k *schema.Keyword) {
	switch number := nswag.Number(m.Value); {
	case w.isAtFault[m.Value] && (number == "" || strings.HasSuffix(m.Value.Text, ",")):
		w.reshape(m, Limit, "a number", asNumber(m.Value))
	case k.Holds == schema.Decimal && decimalComma().MatchString(m.Value.Scalar()):
		meant := strings.Replace(m.Value.Text, ",", ".", 1)
		mistake := w.at(m, Limit, "NSwag skips the comma in "+m.Value.Text+", and reads "+number, "write "+meant)
		w.report(mistake.correct(edit.Set(w.doc, m, edit.Number(meant))))
	case k.Holds == schema.Count && strings.HasPrefix(number, "-"), k == schema.MultipleOf && number != "" && schema.Rational(number).Sign() <= 0:
		w.report(w.at(m, Nothing, wording.Quote(k.Name)+" can't be "+m.Value.Text+", so it is ignored", "correct or remove it"))
	}
}

// isForAnotherType reports a keyword that means nothing for the schema's type, and whether it is one.
func (w *walker) isForAnotherType(n *document.Node, m document.Member, k *schema.Keyword, u use) bool {
	types := typeOf(n)
	if types == 0 {
		return false
	}
	isOfItems := types == schema.Array && !isListOf(m.Value, func(item *document.Node) bool { return item.Is(document.List) })
	if k.For == 0 && !isOfItems || k.For.Has(types.Allowed()) || k == schema.Required && !m.Value.Is(document.List) {
		return false
	}
	if saysNothing(k, m.Value) || document.Equal(w.resolved(n.Get("items")).Get(k.Name), m.Value) && k != schema.Enum {
		return true
	}
	name := types.Names()[0]
	mistake := w.at(m, LossOf(k.Name), fmt.Sprintf("%s has no effect on the type %s", wording.Quote(k.Name), name),
		"remove it, or correct the type")
	switch {
	case k == schema.Format && !slices.Contains(itemFormats, m.Value.Scalar()), k == schema.UniqueItems && u.array == nil, mistake.Loss == Nothing:
		return true
	case u.parameter != nil && k.For == schema.Object && types != schema.Array:
		mistake.Loss = Nothing // a parameter is rarely an object, so its type is what is meant
	case k == schema.Enum:
		mistake.Loss, mistake.Cause = NoValidCall, "the enum applies to the whole array, and no array is one of its values"
		w.moveToItems(mistake, n, m)
	case k.For == schema.Array && k != schema.Items && u.array != nil:
		mistake.Help = "move it out of items, to the same level as type: array"
		mistake.correct(edit.Move(w.doc, n, m, u.array))
	case k.IsLimit() && types == schema.Array && (n.Get("maxItems") != nil || n.Get("minItems") != nil):
		w.moveToItems(mistake, n, m)
	case k.IsLimit():
		w.otherLimit(mistake, n, m, types)
	case k == schema.Required && types != schema.Array:
		return false // it may be meant for the parent
	case types == schema.Array:
		w.moveToItems(mistake, n, m)
	case k == schema.Items && n.Get("properties") == nil && n.Get("enum") == nil:
		mistake.Help = "write type: array"
		mistake.correct(edit.Retext(w.doc, n.Get("type"), "array"))
	case k == schema.Properties && n.Get("enum") == nil:
		mistake.Help = "write type: object"
		mistake.correct(edit.Retext(w.doc, n.Get("type"), "object"))
	}
	mistake.MayBeTypo = mistake.Fix == nil || !mistake.Fix.IsLocal
	w.report(mistake)
	return true
}

// itemFormats are those that can only be meant for an array's items. Generators write others, such as csv.
var itemFormats = []string{"date", "date-time", "uuid", "email", "uri"}

// saysNothing holds for what generators write for a keyword that is absent.
func saysNothing(k *schema.Keyword, value *document.Node) bool {
	isZero := nswag.Number(value) == "0" && (k.Holds == schema.Count || k == schema.Minimum)
	return value.IsNull() || value.IsContainer() && value.Len() == 0 || isZero || value.Scalar() == "false" || value.Is(document.String) && value.Text == ""
}

// moveToItems is for a keyword that describes an array's items.
func (w *walker) moveToItems(mistake *Mistake, n *document.Node, m document.Member) {
	mistake.Help = "move it into items"
	switch items := n.Member("items"); {
	case document.Equal(items.Value.Get(m.Key.Text), m.Value):
		mistake.Help = "remove it, since items has it too"
		mistake.correct(edit.Remove(w.doc, n, m))
	case items.Value.Len() > 0 && items.Value.Get("$ref") == nil:
		mistake.correct(edit.Together(w.doc, edit.Add(w.doc, items.Value, lastKey(items.Value), edit.Keep(m)), edit.Remove(w.doc, n, m)))
		if m.Key.Text != "properties" && !w.isAtFault[m.Value] {
			mistake.locally()
		}
	case items.Key == nil && n.Get("properties") != nil:
		inner := []edit.Field{field("type", edit.String("object"))}
		inner = append(inner, slices.DeleteFunc(kept(n), func(f edit.Field) bool { return f.Key != "required" && f.Key != "properties" })...)
		mistake.correct(edit.Rewrite(w.doc, n, append(kept(n, "required", "properties"), field("items", edit.Map(inner...)))...))
	case items.Key == nil && m.Key.Text == "enum" && isListOf(m.Value, func(item *document.Node) bool { return item.Is(document.String) }):
		mistake.correct(edit.ReplaceMember(w.doc, m, field("items", edit.Map(field("type", edit.String("string")), edit.Keep(m)))))
	}
}

// otherLimit is for a limit of another type. It has a fix only if nothing points to another reading.
func (w *walker) otherLimit(mistake *Mistake, n *document.Node, m document.Member, types schema.Types) {
	k, limits := schema.Lookup(m.Key.Text), limitsByType[types]
	meant := limits[1]
	if strings.HasPrefix(k.Name, "min") {
		meant = limits[0]
	}
	if meant == nil || k.IsExclusive() || k == schema.MultipleOf {
		return
	}
	mistake.Help = "write " + meant.Name + ", or correct the type"
	sample := cmp.Or(n.Get("default"), n.Get("example"), n.Get("examples").Item(0))
	var isAmbiguous bool
	switch types {
	case schema.Array:
		isAmbiguous = k.For.Has(typeOf(w.resolved(n.Get("items"))).Allowed())
		if isAmbiguous {
			mistake.Help = "move it into items to limit each item, or write " + meant.Name + " to limit their number"
		}
	case schema.String: // it may hold a number or a date
		_, isNumber := document.CanonicalNumber(sample.Scalar())
		isAmbiguous = isNumber || n.Get("format") != nil || n.Get("maximum") != nil && len(n.Get("maximum").Text) > 4
	case schema.Object:
		isAmbiguous = true
	default: // a length may count digits
		const mostDigits = 12
		length, err := strconv.Atoi(nswag.Number(n.Get("maxLength")))
		value, _ := strconv.ParseFloat(nswag.Number(sample), 64)
		isAmbiguous = k.For != schema.String || err == nil && (length <= mostDigits || value > float64(length))
	}
	_, notACount := strconv.ParseUint(nswag.Number(m.Value), 10, 31)
	if !isAmbiguous && nswag.Number(m.Value) != "" && (meant.Holds != schema.Count || notACount == nil) {
		mistake.Help = "rename it to " + meant.Name
		mistake.correct(w.rename(m, meant.Name, nil)).locally()
	}
}

// Contradictions returns the limits of a schema that no value can meet together. It sees the members of allOf merged.
func Contradictions(doc *document.Document, s *mapper.Schema) (found []*Mistake) {
	if len(s.Keywords) < 2 || len(s.Types) != 1 {
		return nil
	}
	limits := limitsByType[schema.TypeNamed(s.Types[0])]
	lowers, uppers := []*schema.Keyword{limits[0]}, []*schema.Keyword{limits[1]}
	if limits[0] == schema.Minimum {
		lowers, uppers = append(lowers, schema.ExclusiveMinimum), append(uppers, schema.ExclusiveMaximum)
	}
	for _, lower := range s.Keywords {
		for _, upper := range s.Keywords {
			if !slices.Contains(lowers, lower.Keyword) || !slices.Contains(uppers, upper.Keyword) {
				continue
			}
			order := schema.Rational(lower.Text).Cmp(schema.Rational(upper.Text))
			if order > 0 || order == 0 && (lower.Keyword.IsExclusive() || upper.Keyword.IsExclusive()) {
				subject := s.Subject()
				found = append(found, &Mistake{
					At: doc.MemberSpan(lower.Member), Key: subject.Key() + " " + lower.Keyword.Name, Loss: NoValidCall,
					Cause: fmt.Sprintf("no value of %s meets both %s: %s and %s: %s",
						subject, lower.Keyword.Name, lower.Value.Text, upper.Keyword.Name, upper.Value.Text),
					Help: "correct one of the two limits",
				})
			}
		}
	}
	return found
}
