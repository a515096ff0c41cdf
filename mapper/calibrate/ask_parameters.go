package calibrate

import "xmcplint/mapper"

func parameterQuestions() []*Question {
	const idInQuery = "{name: id, in: query, schema: " + anInteger + "}"
	headerAndCookie := func(required string) []probe {
		return []probe{
			with(parameters("{name: X-Tenant, in: header, required: " + required + ", schema: " + aString + "}")),
			with(parameters("{name: tenant, in: cookie, required: " + required + ", schema: " + aString + "}")),
		}
	}
	return []*Question{{
		Key: "path-item-parameters", Topic: "Parameters of the path item",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.PathItemParameters },
			when(mapper.Reads, "read", "they become arguments"),
			when(mapper.Ignores, "ignored", "they are left out")),
		probes: []probe{{pathItem: parameters(idInQuery)}, {pathItem: parameters(idInPath), pathSuffix: "/{id}"}},
	}, {
		Key: "optional-header", Topic: "An optional header or cookie parameter",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.OptionalHeader },
			when(mapper.Ignores, "ignored", "it is left out"),
			dropped(mapper.Refuses)),
		probes: headerAndCookie("false"),
	}, {
		Key: "required-header", Topic: "A required header or cookie parameter",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.RequiredHeader },
			when(mapper.Ignores, "ignored", "it is left out"),
			dropped(mapper.Refuses)),
		probes: headerAndCookie("true"),
	}, {
		Key: "header-named-like-property", Topic: "A header with the name of a body property",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.HeaderNamedLikeProperty },
			when(mapper.Ignores, "ignored", "the header is left out"),
			dropped(mapper.Refuses)),
		probes: []probe{with(
			parameters("{name: id, in: header, schema: "+aString+"}"),
			requestBody(jsonContent(object("id: "+anInteger))),
		)},
		after: []string{"optional-header"},
	}, {
		Key: "same-name-in-path-and-query", Topic: "One name for a path and a query parameter",
		Answers: answers(func(p *mapper.Profile) *mapper.Choice { return &p.SameNameInPathAndQuery },
			when(mapper.TakesFirst, "first", "the first becomes the argument"),
			when(mapper.TakesLast, "last", "the last becomes the argument"),
			dropped(mapper.RefusesBoth)),
		probes: []probe{
			{pathSuffix: "/{id}", members: []string{parameters(idInPath, idInQuery)}},
			{pathSuffix: "/{id}", members: []string{parameters(idInQuery, idInPath)}},
		},
		unusual: true,
	}, {
		Key: "names-differ-in-case", Topic: "A parameter and another argument that differ only in letter case",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.NamesDifferInCase },
			when(mapper.Reads, "kept", "both become arguments"),
			dropped(mapper.Refuses)),
		probes: []probe{
			with(parameters(idInQuery, "{name: ID, in: query, schema: "+aString+"}")),
			with(parameters(idInQuery), requestBody(jsonContent(object("ID: "+aString)))),
		},
		unusual: true,
	}, {
		Key: "nameless-parameter", Topic: "A parameter without a name",
		Answers: answers(func(p *mapper.Profile) *mapper.Handling { return &p.NamelessParameter },
			when(mapper.Ignores, "ignored", "it is left out"),
			dropped(mapper.Refuses)),
		probes:  []probe{with(parameters(idInQuery, `{name: "", in: query, schema: `+aString+"}"))},
		unusual: true,
	}, {
		Key: "parameter-description", Topic: "The description of a parameter whose schema has one too",
		Answers: answers(func(p *mapper.Profile) *mapper.Choice { return &p.ParameterDescription },
			when(mapper.TakesFirst, "parameter", "the parameter's is used"),
			when(mapper.TakesLast, "schema", "the schema's is used")),
		probes: []probe{with(parameters(
			"{name: both, in: query, description: Of the parameter, schema: {type: string, description: Of the schema}}",
			"{name: outer, in: query, description: Of the parameter, schema: "+aString+"}",
			"{name: inner, in: query, schema: {type: string, description: Of the schema}}",
		))},
		view: eachArgument(func(s *mapper.Schema) string { return quoted(s.Description) }),
	}}
}
