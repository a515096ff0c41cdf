package repair

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// Each function here merges the uses of one keyword that holds no other schema.
// Where one use already says it all, that one is kept as it is written.

func keep(u use) []edit.Field { return []edit.Field{edit.Keep(u.Member)} }

// narrow follows the rule that the keyword table has for k.
func (x intersection) narrow(k *schema.Keyword, uses []use) ([]edit.Field, error) {
	switch {
	case k.Narrows == schema.IfEqual:
		return mergeEqual(uses)
	case k.Narrows == schema.IfAny:
		return mergeFlags(uses), nil
	case k.IsExclusive() && !slices.ContainsFunc(uses, func(u use) bool { return !u.Value.Is(document.Bool) }):
		// In OpenAPI 3.0 it is a flag, which goes with the minimum or maximum that is chosen.
		inclusive := schema.Minimum
		if k == schema.ExclusiveMaximum {
			inclusive = schema.Maximum
		}
		_, chosen, err := narrowest(x.uses[inclusive.Name])
		if flag := chosen.Member(k.Name); flag.Key != nil {
			return []edit.Field{edit.Keep(flag)}, err
		}
		return nil, err
	}
	limit, owner, err := narrowest(uses)
	if err != nil {
		return nil, err
	}
	if limit.Value.Text != owner.Get(k.Name).Text { // a common multiple, which no part has
		return []edit.Field{{Key: k.Name, Value: edit.Number(limit.Text)}}, nil
	}
	return []edit.Field{edit.Keep(limit.Member)}, nil
}

// narrowest returns the limit that says what all uses of a key say, and the map that it is taken from.
func narrowest(uses []use) (limit schema.Entry, owner *document.Node, err error) {
	for _, u := range uses {
		i := slices.IndexFunc(u.part.Entries, func(e schema.Entry) bool {
			return e.Keyword.IsLimit() && e.Key.Text == u.Key.Text
		})
		if i < 0 {
			return limit, nil, fmt.Errorf("%s is not a valid number", wording.Quote(u.Key.Text))
		}
		narrower, isExact := schema.Narrow(limit, u.part.Entries[i])
		if !isExact {
			return limit, nil, errDifferent(u)
		}
		limit = narrower
		if limit.Key == u.part.Entries[i].Key {
			owner = u.part.Node
		}
	}
	return limit, owner, nil
}

func mergeEqual(uses []use) ([]edit.Field, error) {
	last := uses[len(uses)-1]
	for _, u := range uses[:len(uses)-1] {
		if u.Value.JSON() != last.Value.JSON() {
			return nil, errDifferent(u)
		}
	}
	return keep(last), nil
}

func errDifferent(u use) error {
	return fmt.Errorf("its members have different values for %s", wording.Quote(u.Key.Text))
}

func mergeFlags(uses []use) []edit.Field {
	for _, u := range slices.Backward(uses) {
		if nswag.True(u.Value) {
			return keep(u)
		}
	}
	return keep(uses[len(uses)-1])
}

// mergeAnnotations loses nothing that is written in place. Of a schema that stays in the document it copies only
// the default, since a title, an example or an extension is about that schema and not about the merged one.
func mergeAnnotations(uses []use) ([]edit.Field, error) {
	inPlace := slices.DeleteFunc(slices.Clone(uses), func(u use) bool { return u.part.stays })
	switch last := uses[len(uses)-1]; {
	case len(inPlace) > 0:
		return mergeEqual(inPlace)
	case last.Key.Text == "default":
		return keep(last), nil
	}
	return nil, nil
}

// mergeDescriptions makes a paragraph of each, with the most specific first.
func mergeDescriptions(uses []use) []edit.Field {
	var paragraphs []string
	only := uses[len(uses)-1]
	for _, u := range slices.Backward(uses) {
		if text := strings.TrimSpace(u.Value.Scalar()); text != "" && !slices.Contains(paragraphs, text) {
			paragraphs, only = append(paragraphs, text), u
		}
	}
	if len(paragraphs) < 2 {
		return keep(only)
	}
	return []edit.Field{{Key: "description", Value: edit.String(strings.Join(paragraphs, "\n\n"))}}
}

func mergeRequired(uses []use, omitted []string) ([]edit.Field, error) {
	var names []edit.Tree
	seen := map[string]bool{}
	for _, u := range uses {
		if !u.Value.Is(document.List) {
			return nil, errors.New("required is not a list")
		}
		for name := range u.Value.Items() {
			if !seen[name.Text] && !slices.Contains(omitted, name.Text) {
				seen[name.Text], names = true, append(names, edit.Existing(name))
			}
		}
	}
	switch {
	case len(uses) == 1 && len(names) == uses[0].Value.Len():
		return keep(uses[0]), nil
	case len(names) == 0: // OpenAPI 3.0 allows no empty list
		return nil, nil
	}
	return []edit.Field{{Key: "required", Value: edit.List(names...)}}, nil
}

// mergeValues writes enum and const as one enum, since NSwag doesn't read const.
func (x intersection) mergeValues(k *schema.Keyword) ([]edit.Field, error) {
	enums := x.uses["enum"]
	if k == schema.Const && len(enums) > 0 {
		return nil, nil
	}
	values, err := x.commonValues()
	if err != nil {
		return nil, err
	}
	if len(values) == 0 {
		return nil, errors.New("its members have no enum value in common")
	}
	for _, u := range enums {
		if err := checkEnumLabels(u, values); err != nil {
			return nil, err
		}
	}
	if len(enums) > 0 && slices.Equal(values, slices.Collect(enums[0].Value.Items())) {
		return keep(enums[0]), nil
	}
	items := make([]edit.Tree, len(values))
	for i, value := range values {
		items[i] = edit.Existing(value)
	}
	return []edit.Field{{Key: "enum", Value: edit.List(items...)}}, nil
}

func (x intersection) commonValues() ([]*document.Node, error) {
	var lists [][]*document.Node
	types := schemasOf(x.parts).Types()
	for _, p := range x.parts {
		for e := range p.Where(func(k *schema.Keyword) bool { return k == schema.Enum || k == schema.Const }) {
			list := []*document.Node{e.Value}
			if e.Keyword == schema.Enum {
				list = slices.Collect(e.Value.Items())
			}
			for _, n := range list {
				if x.schemas.Instance(n, types) != x.schemas.Instance(n, p.Types) {
					return nil, fmt.Errorf("the enum value %s doesn't have the type of the other members", wording.Shorten(n.JSON(), 60))
				}
			}
			if p.orNull && !slices.ContainsFunc(list, (*document.Node).IsNull) {
				list = append(list, &document.Node{Kind: document.Null})
			}
			lists = append(lists, list)
		}
	}
	if len(lists) == 0 {
		return nil, nil
	}
	return x.schemas.CommonValues(types, lists...), nil
}

// checkEnumLabels declines to remove or move values that an extension, such as x-enumNames, labels by their position.
func checkEnumLabels(enum use, merged []*document.Node) error {
	if enum.part.stays { // its extensions are not copied
		return nil
	}
	own := slices.Collect(enum.Value.Items())
	isSame := func(a, b *document.Node) bool { return a.JSON() == b.JSON() }
	if len(own) <= len(merged) && slices.EqualFunc(own, merged[:len(own)], isSame) {
		return nil
	}
	for key, value := range enum.part.Node.Members() {
		mayLabel := value.Len() == len(own) || strings.Contains(strings.ToLower(key.Text), "enum")
		if nswag.IsExtension(key.Text) && value.Is(document.List) && mayLabel {
			return fmt.Errorf("%s would no longer match the enum values", wording.Quote(key.Text))
		}
	}
	return nil
}
