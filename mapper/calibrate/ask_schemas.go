package calibrate

import (
	"strings"

	"xmcplint/mapper"
)

func typeQuestions() []*Question {
	return []*Question{{
		Key: "untyped-object", Topic: "A schema with `properties` and no `type`",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.UntypedObject },
			when(mapper.Reads, "object", "it is an object"),
			dropped(mapper.Refuses)),
		probes: []probe{
			withBody("{properties: {value: " + aString + "}}"),
			withProperty("{properties: {inner: " + aString + "}}"),
		},
	}, {
		Key: "untyped-value", Topic: "Any other schema without a `type`",
		Answers: answers(func(p *mapper.Profile) *mapper.MissingTypeHandling { return &p.UntypedValue },
			when(mapper.AllowsAnyType, "any", "it takes any value"),
			when(mapper.AssumesString, "string", "it is a string"),
			dropped(mapper.RefusesMissingType)),
		probes: []probe{
			withProperty("{description: No type}"),
			withProperty("{items: " + anInteger + "}"),
			with(parameters("{name: value, in: query, schema: {description: No type}}")),
		},
	}, {
		Key: "nullable-type", Topic: "A `type` that lists one type and `null`",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.NullableType },
			when(mapper.Reads, "read", "it is that type"),
			dropped(mapper.Refuses)),
		probes:  []probe{withProperty(`{type: [integer, "null"]}`)},
		unusual: true,
	}, {
		Key: "several-types", Topic: "A `type` that lists several types besides `null`",
		Answers: answers(func(p *mapper.Profile) *mapper.SeveralTypesHandling { return &p.SeveralTypes },
			when(mapper.KeepsAllTypes, "kept", "all are kept"),
			when(mapper.PrefersPlainType, "plain-first",
				"it is the first of string, integer, number, boolean, array and object"),
			when(mapper.PrefersContainerType, "container-first",
				"it is the first of object, array, string, integer, number and boolean"),
			dropped(mapper.RefusesSeveralTypes)),
		// These pairs leave only one order of the six types for each answer.
		probes: []probe{withBody(object(
			"a: {type: [integer, string]}, b: {type: [number, integer]}, c: {type: [boolean, number]}, " +
				"d: {type: [array, boolean], items: " + aString + "}, e: {type: [array, string], items: " + aString + "}, " +
				"f: {type: [object, array], items: " + aString + ", properties: {inner: " + aString + "}}"))},
		unusual: true,
	}, {
		Key: "array-without-items", Topic: "An array without `items`",
		Answers: answers(func(p *mapper.Profile) *mapper.MissingTypeHandling { return &p.ArrayWithoutItems },
			when(mapper.AllowsAnyType, "any", "it takes any items"),
			when(mapper.AssumesString, "string", "its items are strings"),
			dropped(mapper.RefusesMissingType)),
		probes:  []probe{withProperty("{type: array}")},
		unusual: true,
	}, {
		Key: "free-form-object", Topic: "A nested object without `properties`",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.FreeFormObject },
			when(mapper.Reads, "kept", "it is kept"),
			dropped(mapper.Refuses)),
		probes: []probe{withProperty("{type: object}")},
	}, {
		Key: "additional-properties", Topic: "A schema under `additionalProperties`",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.AdditionalProperties },
			when(mapper.Reads, "copied", "it is checked and copied like any other"),
			when(mapper.Ignores, "ignored", "it is left out")),
		probes: []probe{
			withProperty("{type: object, properties: {inner: " + aString + "}, additionalProperties: " + anInteger + "}"),
			withProperty("{type: object, additionalProperties: " + anInteger + "}"),
		},
		view: eachArgument(func(s *mapper.Schema) string {
			return "other properties are " + shape(s.AdditionalProperties, 0)
		}),
		after: []string{"free-form-object"},
	}, {
		Key: "read-only", Topic: "A `readOnly` property",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.ReadOnly },
			when(mapper.Reads, "kept", "it is kept"),
			when(mapper.Ignores, "ignored", "it is left out")),
		probes: []probe{withBody("{type: object, required: [id], properties: {id: {type: string, readOnly: true}, " +
			"value: " + object("id: {type: string, readOnly: true}, inner: "+aString) + "}}")},
	}}
}

func compositionQuestions() []*Question {
	first, second := object("first: "+aString), object("second: "+anInteger)
	composed := func(keyword string) string {
		return "{type: object, properties: {own: " + aString + "}, " + keyword + ": [" + first + ", " + second + "]}"
	}
	return []*Question{{
		Key: "all-of", Topic: "`allOf`",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.AllOf },
			when(mapper.Reads, "merged", "its members are merged"),
			when(mapper.Ignores, "ignored", "only the schema's own keywords count"),
			dropped(mapper.Refuses)),
		probes: []probe{
			withBody(composed("allOf")),
			withProperty(composed("allOf")),
			withBody("{allOf: [" + first + ", " + second + "]}"),
		},
	}, {
		Key: "all-of-repeated-property", Topic: "A property that two members of an `allOf` define",
		Answers: answers(func(p *mapper.Profile) *mapper.Choice { return &p.AllOfRepeatedProperty },
			when(mapper.CombinesBoth, "merged", "its definitions are merged"),
			when(mapper.TakesFirst, "first", "the first definition is used"),
			when(mapper.TakesLast, "last", "the last definition is used"),
			dropped(mapper.RefusesBoth)),
		probes: []probe{
			withBody("{allOf: [" + object("value: "+first) + ", " + object("value: "+second) + "]}"),
			withBody("{allOf: [" + object("value: "+first) + "], properties: {value: " + second + "}}"),
		},
		after: []string{"all-of"}, unusual: true,
	}, {
		Key: "all-of-required", Topic: "A `required` list that names a property of another `allOf` member",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.AllOfRequired },
			when(mapper.Reads, "read", "the property is required"),
			when(mapper.Ignores, "ignored", "the property is optional")),
		probes: []probe{withBody("{required: [first], allOf: [" + first + ", " + second + ", " +
			"{type: object, required: [second, third], properties: {third: " + aString + "}}]}")},
		after: []string{"all-of"},
	}, {
		Key: "union", Topic: "`oneOf` and `anyOf`",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.Union },
			when(mapper.Ignores, "ignored", "only the schema's own keywords count"),
			dropped(mapper.Refuses)),
		probes: []probe{
			withBody(composed("oneOf")),
			withProperty(composed("anyOf")),
			withProperty("{oneOf: [" + anInteger + ", {type: boolean}]}"),
		},
		after: []string{"untyped-value"},
	}, {
		Key: "nullable-union", Topic: "`oneOf` or `anyOf` with one branch besides `null`",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.NullableUnion },
			when(mapper.Reads, "read", "it is read as that branch"),
			when(mapper.Ignores, "like-union", "it is treated like any other `oneOf` or `anyOf`")),
		probes: []probe{
			withProperty("{anyOf: [" + anInteger + `, {type: "null"}]}`),
			withProperty(`{oneOf: [{type: "null"}, ` + first + "]}"),
			withProperty("{oneOf: [" + anInteger + "]}"),
		},
		after: []string{"union"}, unusual: true,
	}}
}

// nested returns a body in which the given number of objects enclose a schema.
func nested(objects int, innermost string) probe {
	return withBody(strings.Repeat("{type: object, properties: {a: ", objects) + innermost + strings.Repeat("}}", objects))
}

func depthQuestions() []*Question {
	var emptyAtEachLimit []probe
	for _, limit := range []int{7, 8, 9} {
		emptyAtEachLimit = append(emptyAtEachLimit, nested(limit, "{type: object}"), nested(limit, "{type: array}"))
	}
	const twoArrays = "{type: array, items: {type: array, items: " + aString + "}}"
	return []*Question{{
		Key: "max-depth", Topic: "How many objects and arrays may enclose a value, the body included",
		Answers: answers(func(p *mapper.Profile) *int { return &p.MaxDepth },
			when(7, "7", "seven"), when(8, "8", "eight"), when(9, "9", "nine")),
		probes: []probe{
			nested(7, aString), nested(8, aString), nested(9, aString), nested(10, aString),
			nested(5, twoArrays), nested(8, twoArrays),
		},
	}, {
		Key: "empty-level", Topic: "An object without `properties` or an array without `items`, at the depth limit",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.EmptyLevel },
			when(mapper.Reads, "counted", "it is one more level"),
			when(mapper.Ignores, "not-counted", "it is like a plain value")),
		probes: emptyAtEachLimit,
		after:  []string{"max-depth", "free-form-object", "array-without-items"}, unusual: true,
	}}
}
