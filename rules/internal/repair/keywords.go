package repair

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// Each function here merges the uses of one keyword that holds no other schema.
// Where one use already says it all, that one is kept as it is written.

func keep(u use) []edit.Field { return []edit.Field{edit.Keep(u.Member)} }

func mergeEqual(uses []use) ([]edit.Field, error) {
	last := uses[len(uses)-1]
	for _, u := range uses[:len(uses)-1] {
		if u.Value.JSON() != last.Value.JSON() {
			return nil, fmt.Errorf("its members have different values for %s", wording.Quote(u.Key.Text))
		}
	}
	return keep(last), nil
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

func mergeRequired(uses []use) ([]edit.Field, error) {
	var names []edit.Tree
	seen := map[string]bool{}
	for _, u := range uses {
		if !u.Value.Is(document.List) {
			return nil, errors.New("required is not a list")
		}
		for name := range u.Value.Items() {
			if !seen[name.Text] {
				seen[name.Text], names = true, append(names, edit.Existing(name))
			}
		}
	}
	if len(uses) == 1 {
		return keep(uses[0]), nil
	}
	return []edit.Field{{Key: "required", Value: edit.List(names...)}}, nil
}

// mergeValues writes enum and const as one enum, since NSwag doesn't read const.
func (x intersection) mergeValues(keyword string) ([]edit.Field, error) {
	enums := x.uses["enum"]
	if keyword == "const" && len(enums) > 0 {
		return nil, nil
	}
	values, _ := allowedValues(x.parts)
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
	for key, value := range enum.part.Members() {
		mayLabel := value.Len() == len(own) || strings.Contains(strings.ToLower(key.Text), "enum")
		if isExtension(key.Text) && value.Is(document.List) && mayLabel {
			return fmt.Errorf("%s would no longer match the enum values", wording.Quote(key.Text))
		}
	}
	return nil
}

// side says whether a limit is a lower or an upper one.
type side struct {
	// sign is 1 where the greater of two limits is the tighter.
	sign                 int
	inclusive, exclusive string
}

var (
	lower = side{1, "minimum", "exclusiveMinimum"}
	upper = side{-1, "maximum", "exclusiveMaximum"}
)

// tightest returns the use with the tightest limit. In OpenAPI 3.0 a boolean beside a limit makes it exclusive.
func tightest(uses []use, s side) (use, error) {
	limits := make(map[*document.Node]*big.Float, len(uses))
	for _, u := range uses {
		const precision = 256 // bits, which is more than any number that NSwag loads has
		limit, _, err := big.ParseFloat(u.Value.JSON(), 10, precision, big.ToNearestEven)
		if err != nil {
			return u, fmt.Errorf("%s is not a number", wording.Quote(u.Key.Text))
		}
		limits[u.Value] = limit
	}
	exclusiveness := func(u use) int {
		if u.Key.Text == s.inclusive && u.part.Get(s.exclusive).Is(document.Bool) && nswag.True(u.part.Get(s.exclusive)) {
			return 1
		}
		return 0
	}
	return slices.MaxFunc(uses, func(a, b use) int {
		return cmp.Or(s.sign*limits[a.Value].Cmp(limits[b.Value]), exclusiveness(a)-exclusiveness(b))
	}), nil
}

func mergeLimit(uses []use, s side) ([]edit.Field, error) {
	best, err := tightest(uses, s)
	return keep(best), err
}

func (x intersection) mergeExclusiveLimit(uses []use, s side) ([]edit.Field, error) {
	if slices.ContainsFunc(uses, func(u use) bool { return !u.Value.Is(document.Bool) }) {
		return mergeLimit(uses, s)
	}
	if len(x.uses[s.inclusive]) == 0 {
		return nil, nil
	}
	best, err := tightest(x.uses[s.inclusive], s)
	if flag := best.part.Member(s.exclusive); flag.Key != nil {
		return []edit.Field{edit.Keep(flag)}, err
	}
	return nil, err
}
