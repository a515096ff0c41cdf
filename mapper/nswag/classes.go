package nswag

// The classes of NSwag 14.7.1 and NJsonSchema 11.6.1.
var (
	root           = &class{noun: "the document", extensible: true}
	info           = &class{noun: "info", extensible: true}
	contact        = &class{noun: "the contact", extensible: true}
	license        = &class{noun: "the license", extensible: true}
	tag            = &class{noun: "a tag", extensible: true}
	externalDocs   = &class{noun: "externalDocs", extensible: true}
	server         = &class{noun: "a server"}
	serverVariable = &class{noun: "a server variable"}
	components     = &class{noun: "components"}
	pathItem       = &class{noun: "a path item", component: PathItems}
	operation      = &class{noun: "an operation", extensible: true}
	requestBody    = &class{noun: "a request body", component: RequestBodies}
	response       = &class{noun: "a response", component: Responses}
	expectedSchema = &class{noun: "an expected schema"}
	mediaType      = &class{noun: "a media type"}
	encoding       = &class{noun: "an encoding"}
	example        = &class{noun: "an example", component: Examples}
	link           = &class{noun: "a link", component: Links}
	securityScheme = &class{noun: "a security scheme", extensible: true}
	oauthFlows     = &class{noun: "flows"}
	oauthFlow      = &class{noun: "an OAuth flow"}
	schema         = &class{noun: "a schema", extensible: true, component: Schemas}
	property       = &class{noun: "a schema", base: schema, component: Schemas}
	parameter      = &class{noun: "a parameter", base: schema} // headers too
	discriminator  = &class{noun: "a discriminator"}
	xml            = &class{noun: "xml"}
)

var (
	texts     = listOf(text)
	servers   = listOf(a(server))
	schemes   = listOf(choice("http", "https", "ws", "wss"))
	security  = listOf(dictionaryOf(texts))
	aPathItem = &fieldType{form: formPathItem, class: pathItem}
	paths     = dictionaryOf(notNull(aPathItem))
	callbacks = dictionaryOf(dictionaryOf(aPathItem))
	headers   = dictionaryOf(a(parameter))
	examples  = dictionaryOf(a(example))
	links     = dictionaryOf(a(link))
	responses = dictionaryOf(notNull(a(response)))

	namedSchemas    = dictionaryOf(a(schema))
	namedParameters = dictionaryOf(notNull(a(parameter)))
	securitySchemes = dictionaryOf(a(securityScheme))
	subschemas      = listOf(notNull(a(schema)))
	properties      = dictionaryOf(notNull(a(property)))

	// Every key of a path item but its fields and extensions is read as this.
	anOperation = notNull(a(operation))
)

func init() {
	describeDocument()
	describeOperations()
	describeSecurity()
	describeSchemas()
}

func describeDocument() {
	root.has(
		field{name: "x-generator", is: text},
		field{name: "swagger", is: text, only: swagger2},
		field{name: "openapi", is: text, only: openAPI3},
		field{name: "info", is: a(info)},
		field{name: "host", is: text, only: swagger2},
		field{name: "basePath", is: text, only: swagger2},
		field{name: "schemes", is: schemes, only: swagger2},
		field{name: "consumes", is: texts, only: swagger2},
		field{name: "produces", is: texts, only: swagger2},
		field{name: "servers", is: servers, only: openAPI3},
		field{name: "paths", is: paths, getOnly: true},
		field{name: "components", is: a(components), getOnly: true, only: openAPI3},
		field{name: "definitions", is: namedSchemas, getOnly: true, only: swagger2},
		field{name: "parameters", is: namedParameters, getOnly: true, only: swagger2},
		field{name: "responses", is: responses, getOnly: true, only: swagger2},
		field{name: "securityDefinitions", is: securitySchemes, getOnly: true, only: swagger2},
		field{name: "security", is: security},
		field{name: "tags", is: listOf(a(tag))},
		field{name: "externalDocs", is: a(externalDocs)},
	)
	info.has(
		field{name: "title", is: notNull(text), required: true},
		field{name: "version", is: notNull(text), required: true},
		field{name: "description", is: text},
		field{name: "termsOfService", is: text},
		field{name: "contact", is: a(contact)},
		field{name: "license", is: a(license)},
	)
	contact.has(textFields("name", "url", "email")...)
	license.has(textFields("name", "url")...)
	externalDocs.has(textFields("description", "url")...)
	tag.has(append(textFields("name", "description"), field{name: "externalDocs", is: a(externalDocs)})...)
	server.has(append(textFields("url", "description"),
		field{name: "variables", is: dictionaryOf(a(serverVariable)), getOnly: true},
	)...)
	serverVariable.has(append(textFields("default", "description"), field{name: "enum", is: texts, getOnly: true})...)
	components.has(
		field{name: "schemas", is: namedSchemas, getOnly: true},
		field{name: "requestBodies", is: dictionaryOf(notNull(a(requestBody))), getOnly: true, unknownTo: Before(V14_2)},
		field{name: "responses", is: responses, getOnly: true},
		field{name: "parameters", is: namedParameters, getOnly: true},
		field{name: "examples", is: examples},
		field{name: "headers", is: headers, getOnly: true},
		field{name: "securitySchemes", is: securitySchemes, getOnly: true},
		field{name: "links", is: links, getOnly: true},
		field{name: "callbacks", is: callbacks, getOnly: true},
	)
}

func describeOperations() {
	pathItem.has(
		field{name: "$ref", is: notNull(reference), spelling: exactCase},
		field{name: "summary", is: text, spelling: exactCase},
		field{name: "description", is: text, spelling: exactCase},
		field{name: "parameters", is: listOf(a(parameter)), spelling: exactCase},
		field{name: "servers", is: servers, spelling: exactCase},
	)
	operation.has(append(textFields("summary", "description", "operationId"),
		field{name: "tags", is: texts},
		field{name: "externalDocs", is: a(externalDocs)},
		field{name: "consumes", is: texts, only: swagger2},
		field{name: "produces", is: texts, only: swagger2},
		field{name: "schemes", is: schemes, only: swagger2},
		field{name: "parameters", is: listOf(notNull(a(parameter))), getOnly: true, spelling: exactCase},
		field{name: "requestBody", is: a(requestBody), only: openAPI3},
		field{name: "responses", is: notNull(responses), getOnly: true, required: true},
		field{name: "callbacks", is: callbacks, only: openAPI3},
		field{name: "deprecated", is: boolean},
		field{name: "security", is: security},
		field{name: "servers", is: servers, only: openAPI3},
	)...)
	requestBody.has(append(textFields("x-name", "description"),
		field{name: "$ref", is: reference, unknownTo: Before(V14_2)},
		field{name: "content", is: dictionaryOf(notNull(a(mediaType))), getOnly: true},
		field{name: "required", is: boolean},
		field{name: "x-position", is: optionalInteger},
	)...)
	response.has(
		field{name: "$ref", is: reference},
		field{name: "description", is: text},
		field{name: "headers", is: headers, getOnly: true},
		field{name: "content", is: dictionaryOf(a(mediaType)), getOnly: true, only: openAPI3},
		field{name: "links", is: links, getOnly: true, only: openAPI3},
		field{name: "schema", is: a(schema), only: swagger2},
		field{name: "x-nullable", is: optionalBoolean, only: swagger2},
		field{name: "x-expectedSchemas", is: listOf(a(expectedSchema))},
	)
	expectedSchema.has(field{name: "description", is: text}, field{name: "schema", is: a(schema)})
	mediaType.has(
		field{name: "schema", is: a(schema)},
		field{name: "examples", is: examples},
		field{name: "encoding", is: dictionaryOf(a(encoding)), getOnly: true},
	)
	encoding.has(append(textFields("encodingType", "style"),
		field{name: "headers", is: headers, getOnly: true},
		field{name: "explode", is: boolean},
		field{name: "allowReserved", is: boolean},
	)...)
	example.has(append(textFields("summary", "description", "externalValue"), field{name: "$ref", is: reference})...)
	link.has(append(textFields("operationRef", "operationId", "description"),
		field{name: "$ref", is: reference},
		field{name: "parameters", is: dictionaryOf(anything), getOnly: true},
		field{name: "server", is: a(server)},
	)...)
}

func describeSecurity() {
	securityScheme.has(append(textFields("description", "name"),
		field{name: "type", is: choice("apiKey", "http", "oauth2", "openIdConnect", "basic"),
			required: true, spelling: notCapitalized},
		field{name: "in", is: choice("query", "header", "cookie")},
		field{name: "scheme", is: text, only: openAPI3},
		field{name: "bearerFormat", is: text, only: openAPI3},
		field{name: "openIdConnectUrl", is: text, only: openAPI3},
		field{name: "flows", is: a(oauthFlows), only: openAPI3},
		field{name: "flow", is: choice("implicit", "password", "application", "accessCode"), only: swagger2},
		field{name: "authorizationUrl", is: text, only: swagger2},
		field{name: "tokenUrl", is: text, only: swagger2},
		field{name: "scopes", is: dictionaryOf(text), only: swagger2},
	)...)
	oauthFlows.has(
		field{name: "implicit", is: a(oauthFlow)},
		field{name: "password", is: a(oauthFlow)},
		field{name: "clientCredentials", is: a(oauthFlow)},
		field{name: "authorizationCode", is: a(oauthFlow)},
	)
	oauthFlow.has(append(textFields("authorizationUrl", "tokenUrl", "refreshUrl"),
		field{name: "scopes", is: notNull(dictionaryOf(text))},
	)...)
}

func describeSchemas() {
	exclusiveBound := &fieldType{form: formExclusiveBound}
	schemaOrBoolean := &fieldType{form: formSchemaOrBoolean, class: schema}
	schema.has(append(textFields("$schema", "id", "title", "description", "format", "pattern", "x-deprecatedMessage"),
		field{name: "$ref", is: reference},
		field{name: "type", is: anything, spelling: notCapitalized},
		field{name: "default", is: anything},
		field{name: "example", is: anything},
		field{name: "enum", is: listOf(anything)},
		field{name: "nullable", is: optionalBoolean, only: openAPI3},
		field{name: "x-nullable", is: optionalBoolean, only: swagger2},
		field{name: "deprecated", is: boolean, only: openAPI3},
		field{name: "x-deprecated", is: boolean, only: swagger2},

		field{name: "multipleOf", is: decimal},
		field{name: "minimum", is: decimal},
		field{name: "maximum", is: decimal},
		field{name: "exclusiveMinimum", is: exclusiveBound, spelling: exactCase},
		field{name: "exclusiveMaximum", is: exclusiveBound, spelling: exactCase},
		field{name: "minLength", is: optionalInteger},
		field{name: "maxLength", is: optionalInteger},

		field{name: "items", is: &fieldType{form: formSchemaOrList, class: schema}, spelling: exactCase},
		field{name: "additionalItems", is: schemaOrBoolean},
		field{name: "minItems", is: integer},
		field{name: "maxItems", is: integer},
		field{name: "uniqueItems", is: boolean},

		field{name: "properties", is: properties, spelling: exactCase},
		field{name: "patternProperties", is: properties, spelling: exactCase},
		field{name: "additionalProperties", is: schemaOrBoolean},
		field{name: "required", is: texts},
		field{name: "minProperties", is: integer},
		field{name: "maxProperties", is: integer},

		field{name: "allOf", is: subschemas, spelling: exactCase},
		field{name: "anyOf", is: subschemas, spelling: exactCase},
		field{name: "oneOf", is: subschemas, spelling: exactCase},
		field{name: "not", is: a(schema)},
		field{name: "definitions", is: namedSchemas, spelling: exactCase},
		field{name: "discriminator", is: &fieldType{form: formDiscriminator, class: discriminator}, spelling: notCapitalized},
		field{name: "xml", is: a(xml)},

		field{name: "x-abstract", is: boolean},
		field{name: "x-dictionaryKey", is: a(schema)},
		field{name: "x-enumFlags", is: boolean},
		field{name: "x-enumNames", is: texts},
		field{name: "x-enum-names", is: texts, unknownTo: Before(V14_5)},
		field{name: "x-enum-varnames", is: texts, unknownTo: Before(V14_5)},
		field{name: "x-enumDescriptions", is: jsonArray, unknownTo: Before(V14_5), limitation: EnumDescriptionObject},
		field{name: "x-enum-descriptions", is: jsonArray, unknownTo: Before(V14_5), limitation: EnumDescriptionObject},
	)...)
	property.has(
		field{name: "readOnly", is: boolean},
		field{name: "writeOnly", is: boolean, only: openAPI3},
		field{name: "x-writeOnly", is: boolean, only: swagger2},
	)
	parameter.has(append(textFields("name", "x-originalName"),
		field{name: "in", is: choice("path", "query", "header", "cookie", "body", "formData", "modelbinding")},
		field{name: "style", is: choice("simple", "label", "matrix", "form", "spaceDelimited", "pipeDelimited", "deepObject")},
		field{name: "collectionFormat", is: choice("csv", "ssv", "tsv", "pipes", "multi")},
		field{name: "required", is: boolean},
		field{name: "explode", is: optionalBoolean, limitation: NullExplode},
		field{name: "allowEmptyValue", is: boolean},
		field{name: "schema", is: a(schema)},
		field{name: "x-schema", is: a(schema)},
		field{name: "examples", is: examples, only: openAPI3},
		field{name: "x-position", is: optionalInteger, only: openAPI3},
	)...)
	discriminator.has(
		field{name: "propertyName", is: text},
		field{name: "mapping", is: dictionaryOf(&fieldType{form: formMappingTarget, class: schema})},
	)
	xml.has(append(textFields("name", "namespace", "prefix"),
		field{name: "wrapped", is: boolean},
		field{name: "attribute", is: boolean},
	)...)
}

func textFields(names ...string) []field {
	fields := make([]field, len(names))
	for i, name := range names {
		fields[i] = field{name: name, is: text}
	}
	return fields
}
