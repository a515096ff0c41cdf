package calibrate

import "xmcplint/mapper"

func bodyQuestions() []*Question {
	schema := object("value: " + aString)
	content := func(mediaType string) string { return quoted(mediaType) + ": {schema: " + schema + "}" }
	withoutBody := when(mapper.Ignores, "ignored", "the tool is published without the body")
	bodyOn := func(method, topic string, field func(*mapper.Profile) *mapper.Handling) *Question {
		return &Question{
			Key: "body-on-" + method, Topic: topic,
			Answers: answers(field, when(mapper.Reads, "read", "it is read"), withoutBody, dropped(mapper.Refuses)),
			probes:  []probe{{method: method, members: []string{requestBody(jsonContent(schema))}}},
			unusual: true,
		}
	}
	return []*Question{{
		Key: "json-variant", Topic: "`application/json` with a charset, or in another letter case",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.JSONVariant },
			when(mapper.Reads, "read", "it is read as JSON"),
			dropped(mapper.Refuses)),
		probes: []probe{
			with(requestBody(content("application/json; charset=utf-8"))),
			with(requestBody(content("Application/JSON"))),
		},
	}, {
		Key: "several-media-types", Topic: "A body with other media types beside JSON",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.SeveralMediaTypes },
			when(mapper.Reads, "read", "the JSON one is read"),
			dropped(mapper.Refuses)),
		probes: []probe{
			with(requestBody(jsonContent(schema) + ", " + content("application/xml"))),
			with(requestBody(content("application/xml") + ", " + jsonContent(schema))),
		},
	}, {
		Key: "request-body-ref", Topic: "A `requestBody` that is a `$ref`",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.RequestBodyRef },
			when(mapper.Reads, "read", "the reference is followed"), withoutBody, dropped(mapper.Refuses)),
		probes: []probe{{
			requestBody: "Shared: {required: true, content: {" + jsonContent(schema) + "}}",
			members:     []string{`requestBody: {$ref: "#/components/requestBodies/Shared"}`},
		}},
	}, {
		Key: "empty-body", Topic: "A `requestBody` without any media type",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.EmptyBody },
			withoutBody, dropped(mapper.Refuses)),
		probes: []probe{with(requestBody(""))},
	},
		bodyOn("get", "A body on GET", func(p *mapper.Profile) *mapper.Handling { return &p.BodyOnGet }),
		bodyOn("delete", "A body on DELETE", func(p *mapper.Profile) *mapper.Handling { return &p.BodyOnDelete }),
		{
			Key: "required-in-optional-body", Topic: "The `required` list of a body that is optional itself",
			Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.OptionalBodyRequired },
				when(mapper.Reads, "kept", "those arguments are required"),
				when(mapper.Ignores, "ignored", "those arguments are optional")),
			probes: []probe{with("requestBody: {content: {" +
				jsonContent("{type: object, required: [value], properties: {value: "+aString+"}}") + "}}")},
		},
	}
}
