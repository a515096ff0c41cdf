package bundle

import (
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
)

// role is what a value means in OpenAPI. It decides whether a $ref there is a
// reference at all, and where its target goes.
type role uint8

const (
	// plain values have no parts with a role, such as info or a description.
	plain role = iota
	// extension values follow no specification, so a $ref that leads nowhere is left as it is.
	extension
	// data, such as an example, is copied as it is, even if it has a key named $ref.
	data

	wholeDocument
	allComponents
	pathItem
	operation
	callback
	mediaType
	encoding
	securityScheme
	schema
	parameter
	requestBody
	response
	header
	example
	link
)

// section returns the key under components that holds named values of this role.
// It is false for those that NSwag can't refer to.
func (r role) section() (string, bool) {
	switch r {
	case schema:
		return "schemas", true
	case parameter:
		return "parameters", true
	case requestBody:
		return "requestBodies", true
	case response:
		return "responses", true
	case header:
		return "headers", true
	case example:
		return "examples", true
	case link:
		return "links", true
	}
	return "", false
}

// slot is what belongs at one place: a value of some role, or a collection of them.
type slot struct {
	role  role
	shape shape
}

type shape uint8

const (
	single shape = iota
	// collection is a list, or a map whose keys the author chooses.
	collection
	// extensibleCollection may also have x- keys, as paths and responses may.
	extensibleCollection
)

func one(r role) slot  { return slot{r, single} }
func many(r role) slot { return slot{r, collection} }

// item returns the slot of a list's items. A schema's items may be a list, too.
func (s slot) item() slot { return one(s.role) }

// below returns the slot under a key of a map.
func (s slot) below(key string) slot {
	switch {
	case s.shape == extensibleCollection && nswag.IsExtension(key):
		return one(extension)
	case s.shape != single:
		return one(s.role)
	case s.role == extension || s.role == data:
		return s
	case key == mapper.HandlerKey || strings.HasPrefix(key, "x-mcp-"):
		return one(plain)
	}
	// NSwag reads most keys in any letter case.
	if field, known := s.role.field(strings.ToLower(key)); known {
		return field
	}
	switch {
	case nswag.IsExtension(key):
		return one(extension)
	case s.role == pathItem:
		return one(operation)
	case s.role == callback:
		return one(pathItem)
	case s.role == plain:
		return one(plain)
	}
	return one(extension)
}

// field covers Swagger 2 and OpenAPI 3.0 to 3.2 together. The key is in lower case.
func (r role) field(key string) (slot, bool) {
	switch r {
	case allComponents:
		return componentsField(key)
	case wholeDocument:
		return documentField(key)
	case schema:
		if field, known := schemaField(key); known {
			return field, true
		}
	case example:
		if key == "value" || key == "datavalue" {
			return one(data), true
		}
	case link:
		if key == "parameters" || key == "requestbody" {
			return one(data), true
		}
	case response:
		if key == "examples" {
			return one(data), true
		}
	case plain, callback:
		return slot{}, false
	}
	return commonField(key)
}

func documentField(key string) (slot, bool) {
	switch key {
	case "paths", "x-ms-paths":
		return slot{pathItem, extensibleCollection}, true
	case "webhooks", "x-webhooks":
		return many(pathItem), true
	case "components":
		return one(allComponents), true
	case "definitions":
		return many(schema), true
	case "parameters":
		return many(parameter), true
	case "responses":
		return many(response), true
	case "securitydefinitions":
		return many(securityScheme), true
	}
	return commonField(key)
}

var namedRoles = []role{schema, parameter, requestBody, response, header, example, link}

func componentsField(key string) (slot, bool) {
	for _, r := range namedRoles {
		if section, _ := r.section(); strings.EqualFold(section, key) {
			return many(r), true
		}
	}
	switch key {
	case "securityschemes":
		return many(securityScheme), true
	case "callbacks":
		return many(callback), true
	case "pathitems":
		return many(pathItem), true
	case "mediatypes":
		return many(mediaType), true
	}
	return slot{}, false
}

func schemaField(key string) (slot, bool) {
	switch key {
	case "properties", "patternproperties", "definitions", "$defs", "dependentschemas",
		"allof", "anyof", "oneof", "prefixitems":
		return many(schema), true
	case "additionalproperties", "additionalitems", "not", "if", "then", "else", "contains", "propertynames",
		"unevaluateditems", "unevaluatedproperties", "contentschema", "x-dictionarykey":
		return one(schema), true
	case "examples":
		return one(data), true
	}
	return slot{}, false
}

// commonField has the keys that mean the same wherever they appear.
func commonField(key string) (slot, bool) {
	switch key {
	case "schema", "x-schema", "items", "itemschema":
		return one(schema), true
	case "parameters":
		return many(parameter), true
	case "requestbody":
		return one(requestBody), true
	case "responses":
		return slot{response, extensibleCollection}, true
	case "callbacks":
		return many(callback), true
	case "additionaloperations":
		return many(operation), true
	case "content":
		return many(mediaType), true
	case "encoding":
		return many(encoding), true
	case "headers":
		return many(header), true
	case "examples":
		return many(example), true
	case "links":
		return many(link), true
	case "example", "x-example", "x-examples", "default", "const", "enum":
		return one(data), true
	case "info", "summary", "description", "tags", "servers", "security", "externaldocs", "required",
		"consumes", "produces", "schemes", "flows", "scopes", "discriminator":
		return one(plain), true
	}
	return slot{}, false
}
