package calibrate

import (
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/schema"
)

func keywordQuestions() []*Question {
	type profile = mapper.KeywordProfile
	const list = "type: array, items: " + aString
	return []*Question{
		keywordQuestion("enum", "{type: string, enum: [a, b]}",
			func(k *profile) *mapper.Handling { return &k.Enum }, schema.Enum),
		keywordQuestion("format", "{type: string, format: date}",
			func(k *profile) *mapper.Handling { return &k.Format }, schema.Format),
		keywordQuestion("default", "{type: string, default: a}",
			func(k *profile) *mapper.Handling { return &k.Default }, schema.Default),
		keywordQuestion("pattern", `{type: string, pattern: "^a"}`,
			func(k *profile) *mapper.Handling { return &k.Pattern }, schema.Pattern),
		keywordQuestion("range", "{type: integer, minimum: 1, maximum: 9}",
			func(k *profile) *mapper.Handling { return &k.Range }, schema.Minimum, schema.Maximum),
		keywordQuestion("exclusive-range",
			"{type: integer, minimum: 1, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: true}",
			func(k *profile) *mapper.Handling { return &k.ExclusiveRange }, schema.ExclusiveMinimum, schema.ExclusiveMaximum),
		keywordQuestion("multiple-of", "{type: integer, multipleOf: 2}",
			func(k *profile) *mapper.Handling { return &k.MultipleOf }, schema.MultipleOf),
		keywordQuestion("length", "{type: string, minLength: 1, maxLength: 9}",
			func(k *profile) *mapper.Handling { return &k.Length }, schema.MinLength, schema.MaxLength),
		keywordQuestion("item-count", "{"+list+", minItems: 1, maxItems: 9}",
			func(k *profile) *mapper.Handling { return &k.ItemCount }, schema.MinItems, schema.MaxItems),
		keywordQuestion("property-count",
			"{type: object, properties: {inner: "+aString+"}, minProperties: 1, maxProperties: 9}",
			func(k *profile) *mapper.Handling { return &k.PropertyCount }, schema.MinProperties, schema.MaxProperties),
		keywordQuestion("unique-items", "{"+list+", uniqueItems: true}",
			func(k *profile) *mapper.Handling { return &k.UniqueItems }, schema.UniqueItems),
		{
			Key: "yaml-values", Topic: "Numbers and booleans in the `enum` and `default` of a YAML document",
			Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.YAMLValueTypes },
				when(mapper.Reads, "typed", "they keep their types"),
				when(mapper.Ignores, "text", "they become text")),
			probes: []probe{withBody(object(
				"count: {type: integer, enum: [1, 2], default: 1}, flag: {type: boolean, default: true}"))},
			view:  eachArgument(valueKinds),
			after: []string{"enum", "default"},
		},
	}
}

// keywordQuestion asks whether keywords are copied, from a body's property and from a parameter.
func keywordQuestion(key, written string, field func(*mapper.KeywordProfile) *mapper.Handling,
	keywords ...*schema.Keyword,
) *Question {
	names := make([]string, len(keywords))
	for i, k := range keywords {
		names[i] = k.Name
	}
	return &Question{
		Key: key, Topic: "`" + strings.Join(names, "` and `") + "`",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return field(&p.Keywords) },
			when(mapper.Reads, "copied", "copied into the tool"),
			when(mapper.Ignores, "ignored", "left out")),
		probes: []probe{with(
			parameters("{name: parameter, in: query, schema: "+written+"}"),
			requestBody(jsonContent(object("property: "+written))),
		)},
		view: keywordView(keywords...),
	}
}
