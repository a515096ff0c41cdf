package calibrate

import (
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
)

// Releases of NSwag decode the segments of a $ref in different ways. With a target for each
// reading, the document loads in every release, and the types show which targets were taken.
const pointerTargets = `"a~1b": {type: string}, "a/b": {type: integer}, "a%20b": {type: string}, ` +
	`"a b": {type: integer}, "c+d": {type: string}, "c d": {type: integer}`

func pointerTo(segment string) string {
	return `{$ref: "#/components/schemas/Pointers/properties/` + segment + `"}`
}

func operationQuestions() []*Question {
	return []*Question{{
		Key: "nswag", Topic: "The version of the gateway's parser, NSwag",
		Answers: answers(func(p *mapper.Profile) *nswag.Releases { return &p.NSwag },
			when(nswag.Before(nswag.V14_2), "before-14.2", "it is older than 14.2"),
			when(nswag.V14_2, "14.2", "it is 14.2"),
			when(nswag.Since(nswag.V14_3)&nswag.Before(nswag.V14_7_1), "14.3-to-14.7.0", "it is between 14.3 and 14.7.0"),
			when(nswag.V14_7_1, "from-14.7.1", "it is 14.7.1 or newer")),
		probes: []probe{{
			schema: "Pointers: " + object(pointerTargets),
			members: []string{requestBody(jsonContent(object(
				"tilde: " + pointerTo("a~1b") + ", percent: " + pointerTo("a%20b") + ", plus: " + pointerTo("c+d"))))},
		}},
	}, {
		Key: "opt-in-case", Topic: "`x-mcp-enabled` written as `True` or `TRUE`",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.OptInCase },
			when(mapper.Reads, "read", "the operation is opted in"),
			dropped(mapper.Refuses)),
		probes: []probe{{enabled: "True"}, {enabled: "TRUE"}},
	}, {
		Key: "handler-schema-keys", Topic: "A handler with a `type` or `properties` key",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.HandlerSchemaKeys },
			when(mapper.Reads, "read", "the handler is read"),
			dropped(mapper.Refuses)),
		probes:  []probe{{handlerMember: "type: workflow"}, {handlerMember: "properties: {}"}},
		unusual: true,
	}, {
		Key: "non-ascii-name", Topic: "Letters outside ASCII in a name",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.NonASCIIName },
			when(mapper.Reads, "kept", "they are kept"),
			when(mapper.Ignores, "replaced", "they become `_`")),
		// Escapes survive an editor or a clipboard that changes the encoding.
		probes: []probe{{name: `"letters_\u00c9t\u00e9_\u6ce8_end"`}},
		view:   nameView, unusual: true,
	}, {
		Key: "empty-name", Topic: "A name without any letter or digit",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.EmptyName },
			when(mapper.Reads, "slug-only", "the tool is named after the slug alone"),
			when(mapper.Ignores, "next-name", "the next source of a name is used"),
			dropped(mapper.Refuses)),
		probes: []probe{{name: `"!!"`, members: []string{"operationId: next_name"}}},
		view:   nameView, unusual: true,
	}, {
		Key: "name-limit", Topic: "The limit of 128 characters on a name",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.SlugInNameLimit },
			when(mapper.Reads, "with-slug", "it includes the slug"),
			when(mapper.Ignores, "without-slug", "the slug is added after the name is cut")),
		probes: []probe{{name: strings.Repeat("long", 35)}},
		view:   nameView, unusual: true,
	}, {
		Key: "dropped-operation-name", Topic: "The name of an operation that is dropped",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.DroppedOperationName },
			when(mapper.Ignores, "free", "a later operation can have it"),
			when(mapper.Reads, "taken", "a later operation with that name is dropped too")),
		probes: []probe{
			{name: "shared_name", members: []string{requestBody(jsonContent("{type: array, items: " + aString + "}"))}},
			{name: "shared_name"},
		},
	}, {
		Key: "fallback-description", Topic: "The description of an operation without `x-mcp-description`",
		Answers: answers(func(p *mapper.Profile) *mapper.Choice { return &p.FallbackDescription },
			when(mapper.TakesFirst, "summary", "`summary` is preferred"),
			when(mapper.TakesLast, "description", "`description` is preferred")),
		probes: []probe{
			{describedBy: []string{"summary", "description"}},
			{describedBy: []string{"summary"}},
			{describedBy: []string{"description"}},
		},
		view: descriptionView,
	}}
}
