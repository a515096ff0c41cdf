package calibrate

import (
	"strings"

	"xmcplint/mapper"
)

func keywordQuestions() []*Question {
	type profile = mapper.KeywordProfile
	const list = "type: array, items: " + aString
	return []*Question{
		keywordQuestion("enum", "{type: string, enum: [a, b]}",
			func(k *profile) *mapper.Handling { return &k.Enum }, "enum"),
		keywordQuestion("format", "{type: string, format: date}",
			func(k *profile) *mapper.Handling { return &k.Format }, "format"),
		keywordQuestion("default", "{type: string, default: a}",
			func(k *profile) *mapper.Handling { return &k.Default }, "default"),
		keywordQuestion("pattern", `{type: string, pattern: "^a"}`,
			func(k *profile) *mapper.Handling { return &k.Pattern }, "pattern"),
		keywordQuestion("range", "{type: integer, minimum: 1, maximum: 9}",
			func(k *profile) *mapper.Handling { return &k.Range }, "minimum", "maximum"),
		keywordQuestion("exclusive-range",
			"{type: integer, minimum: 1, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: true}",
			func(k *profile) *mapper.Handling { return &k.ExclusiveRange }, "exclusiveMinimum", "exclusiveMaximum"),
		keywordQuestion("multiple-of", "{type: integer, multipleOf: 2}",
			func(k *profile) *mapper.Handling { return &k.MultipleOf }, "multipleOf"),
		keywordQuestion("length", "{type: string, minLength: 1, maxLength: 9}",
			func(k *profile) *mapper.Handling { return &k.Length }, "minLength", "maxLength"),
		keywordQuestion("item-count", "{"+list+", minItems: 1, maxItems: 9}",
			func(k *profile) *mapper.Handling { return &k.ItemCount }, "minItems", "maxItems"),
		keywordQuestion("property-count",
			"{type: object, properties: {inner: "+aString+"}, minProperties: 1, maxProperties: 9}",
			func(k *profile) *mapper.Handling { return &k.PropertyCount }, "minProperties", "maxProperties"),
		keywordQuestion("unique-items", "{"+list+", uniqueItems: true}",
			func(k *profile) *mapper.Handling { return &k.UniqueItems }, "uniqueItems"),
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
func keywordQuestion(key, schema string, field func(*mapper.KeywordProfile) *mapper.Handling, keywords ...string) *Question {
	return &Question{
		Key: key, Topic: "`" + strings.Join(keywords, "` and `") + "`",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return field(&p.Keywords) },
			when(mapper.Reads, "copied", "copied into the tool"),
			when(mapper.Ignores, "ignored", "left out")),
		probes: []probe{with(
			parameters("{name: parameter, in: query, schema: "+schema+"}"),
			requestBody(jsonContent(object("property: "+schema))),
		)},
		view: keywordView(keywords...),
	}
}
