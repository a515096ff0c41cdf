package calibrate

import (
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/schema"
)

func keywordQuestions() []*Question {
	const list = "type: array, items: " + aString
	return []*Question{
		keywordQuestion("enum", "{type: string, enum: [a, b]}", schema.Enum),
		keywordQuestion("format", "{type: string, format: date}", schema.Format),
		keywordQuestion("default", "{type: string, default: a}", schema.Default),
		keywordQuestion("pattern", `{type: string, pattern: "^a"}`, schema.Pattern),
		keywordQuestion("range", "{type: integer, minimum: 1, maximum: 9}", schema.Minimum, schema.Maximum),
		keywordQuestion("exclusive-range",
			"{type: integer, minimum: 1, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: true}",
			schema.ExclusiveMinimum, schema.ExclusiveMaximum),
		keywordQuestion("multiple-of", "{type: integer, multipleOf: 2}", schema.MultipleOf),
		keywordQuestion("length", "{type: string, minLength: 1, maxLength: 9}", schema.MinLength, schema.MaxLength),
		keywordQuestion("item-count", "{"+list+", minItems: 1, maxItems: 9}", schema.MinItems, schema.MaxItems),
		keywordQuestion("property-count",
			"{type: object, properties: {inner: "+aString+"}, minProperties: 1, maxProperties: 9}",
			schema.MinProperties, schema.MaxProperties),
		keywordQuestion("unique-items", "{"+list+", uniqueItems: true}", schema.UniqueItems),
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

// keywordQuestion asks whether the keywords of one field of the profile are copied, from a body's property and from a parameter.
func keywordQuestion(key, written string, keywords ...*schema.Keyword) *Question {
	names := make([]string, len(keywords))
	for i, k := range keywords {
		names[i] = k.Name
	}
	return &Question{
		Key: key, Topic: "`" + strings.Join(names, "` and `") + "`",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return p.Keywords.Field(keywords[0]) },
			when(mapper.Reads, "copied", "copied into the tool"),
			when(mapper.Ignores, "ignored", "left out")),
		probes: []probe{with(
			parameters("{name: parameter, in: query, schema: "+written+"}"),
			requestBody(jsonContent(object("property: "+written))),
		)},
		view: keywordView(keywords...),
	}
}
