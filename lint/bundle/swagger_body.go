package bundle

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/document"
)

func (c *converter) addRequestBody(op *node, parts []*node, consumes *node) {
	for _, p := range parts {
		if !c.spend(p.size(), op) {
			return
		}
	}
	isBody := func(p *node) bool { return c.locationOf(p) == inBody }
	var body *node
	switch {
	case !slices.ContainsFunc(parts, isBody):
		body = c.formBody(parts, consumes)
	case len(parts) == 1:
		body = c.plainBody(parts[0], consumes)
	default:
		c.keepAsParameters(op, parts)
		return
	}
	c.makeRoom(op, "requestBody")
	position := op.position("responses")
	if position < 0 {
		position = len(op.children)
	}
	op.children = slices.Insert(op.children, position, body.newText("requestBody"), body)
}

// keepAsParameters leaves it to the rules to report an operation that is not valid Swagger 2.
func (c *converter) keepAsParameters(op *node, parts []*node) {
	c.record(Skipped, parts[1], "did not convert the body: an operation can have one body parameter or form parameters")
	if !op.get("parameters").is(document.List) {
		c.makeRoom(op, "parameters")
		op.put("parameters", parts[0].newList())
	}
	list := op.get("parameters")
	list.children = append(list.children, parts...)
}

func (c *converter) plainBody(p, consumes *node) *node {
	body := p.clone()
	in := body.take("in").value
	if body.get("x-name") == nil {
		body.rename("name", "x-name") // NSwag's extension for the name of a body
	}
	types := textsOf(consumes)
	if len(types) == 0 {
		types = []*node{in.newText(jsonType)}
		c.record(Converted, in, "assumed "+jsonType+" for this body, because there is no consumes")
	}
	media := body.filtered(func(key string) bool { return key == "schema" })
	c.makeRoom(body, "content")
	replaceAll(body, []string{"schema"}, "content", c.content(types, media))
	return body
}

const (
	jsonType      = "application/json"
	formType      = "application/x-www-form-urlencoded"
	multipartType = "multipart/form-data"
)

// content gives each media type a copy of media.
func (c *converter) content(types []*node, media *node) *node {
	content, seen, size := media.newMap(), map[string]bool{}, media.size()
	for _, mediaType := range types {
		if !c.spend(size+len(mediaType.text), media) {
			break
		}
		if !seen[mediaType.text] {
			content.add(mediaType.newText(mediaType.text), media.clone())
		}
		seen[mediaType.text] = true
	}
	return content
}

func (c *converter) formBody(fields []*node, consumes *node) *node {
	first := fields[0].get("in")
	properties, required, encodings := first.newMap(), first.newList(), first.newMap()
	fallback := formType
	for _, field := range fields {
		if field.get("type").scalar() == "file" {
			fallback = multipartType
		}
		property := field.clone()
		name := cmp.Or(property.take("name").value, field)
		name = name.newText(name.scalar())
		property.take("in")
		if isTrue(property.take("required").value) {
			required.children = append(required.children, name)
		}
		if style := arrayStyle(property, true); len(style.children) > 0 {
			encodings.add(name, style)
		}
		property.rename("allowEmptyValue", "x-allowEmptyValue")
		c.convertSchema(property)
		properties.add(name, property)
	}

	object, media, body := first.newMap(), first.newMap(), first.newMap()
	object.put("type", first.newText("object"))
	object.put("properties", properties)
	media.put("schema", object)
	if len(required.children) > 0 {
		object.put("required", required)
		body.put("required", first.newNode(document.Bool, "true"))
	}
	if len(encodings.children) > 0 {
		media.put("encoding", encodings)
	}
	body.put("content", c.content(c.formTypes(first, consumes, fallback), media))
	return body
}

// formTypes keeps a form from becoming JSON just because the document consumes JSON elsewhere.
func (c *converter) formTypes(at, consumes *node, fallback string) []*node {
	all := textsOf(consumes)
	c.spend(len(all), at)
	types := slices.DeleteFunc(slices.Clone(all), func(mediaType *node) bool {
		name := strings.ToLower(mediaType.text)
		return !strings.HasPrefix(name, formType) && !strings.HasPrefix(name, "multipart/")
	})
	if len(types) == 0 {
		c.record(Converted, at, "assumed "+fallback+" for this form, because consumes has no form type")
		return []*node{at.newText(fallback)}
	}
	if len(types) < len(all) {
		c.record(Converted, at, "left out the media types in consumes that can't carry this form")
	}
	return types
}

func isTrue(n *node) bool { return strings.EqualFold(n.scalar(), "true") }
