package bundle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// location is where a Swagger 2 parameter goes in OpenAPI 3.
type location uint8

const (
	inURLOrHeader location = iota // stays a parameter
	inBody
	inForm
)

func (c *converter) locationOf(p *node) location {
	switch strings.ToLower(c.target(p, parameter, c.parameters).get("in").scalar()) {
	case "body":
		return inBody
	case "formdata":
		return inForm
	}
	return inURLOrHeader
}

// target follows references to the named parameters or responses. It returns n if they lead nowhere.
func (c *converter) target(n *node, r role, named *node) *node {
	end := n
	for range maxPassing {
		name, isReference := strings.CutPrefix(end.get("$ref").scalar(), pointerTo(r, ""))
		if !isReference {
			return end
		}
		end = cmp.Or(c.index.member(named, name).value, n)
	}
	return n
}

func (c *converter) convertPathItem(item *node) {
	inherited := c.convertParameters(item)
	for method, op := range item.members() {
		if op.is(document.Map) && one(pathItem).below(method.text) == one(operation) && c.spend(len(inherited), op) {
			c.convertOperation(op, inherited)
		}
	}
}

// convertParameters converts the parameters of a path item or an operation.
// It removes and returns those that belong to the request body.
func (c *converter) convertParameters(owner *node) (bodyParts []*node) {
	list := owner.get("parameters")
	written := list.items()
	if len(written) == 0 {
		return nil
	}
	list.children = nil
	for _, p := range written {
		if c.locationOf(p) == inURLOrHeader {
			list.children = append(list.children, c.convertParameter(p))
		} else {
			bodyParts = append(bodyParts, c.target(p, parameter, c.parameters))
		}
	}
	if len(list.children) == 0 {
		owner.take("parameters")
	}
	return bodyParts
}

func (c *converter) convertOperation(op *node, inherited []*node) {
	consumes, produces := cmp.Or(op.take("consumes").value, c.consumes), op.take("produces").value
	c.convertServers(op, "schemes")
	if parts := c.overriding(c.convertParameters(op), inherited); len(parts) > 0 {
		c.addRequestBody(op, parts, consumes)
	}

	responses := op.get("responses")
	if !responses.is(document.Map) {
		return
	}
	sameText := func(a, b *node) bool { return a.text == b.text }
	differs := produces != nil && !slices.EqualFunc(produces.items(), c.produces.items(), sameText)
	for i := 1; i < len(responses.children); i += 2 {
		r := responses.children[i]
		// A named response gets the document's media types, so this operation needs its own copy.
		if target := c.target(r, response, c.responses); differs && target != r && target.get("schema") != nil {
			c.record(Converted, r, "copied the named response here, because this operation produces other media types")
			if c.spend(target.size(), r) {
				r = target
			}
		}
		if !nswag.IsExtension(responses.children[i-1].text) {
			responses.children[i] = c.convertResponse(r, cmp.Or(produces, c.produces))
		}
	}
}

// overriding adds the path item's body and form parameters that the operation doesn't replace.
func (c *converter) overriding(own, inherited []*node) []*node {
	type identity struct {
		location location
		name     string
	}
	identify := func(p *node) identity {
		if c.locationOf(p) == inBody { // its name means nothing
			return identity{location: inBody}
		}
		return identity{inForm, p.get("name").scalar()}
	}
	replaced := map[identity]bool{}
	for _, p := range own {
		replaced[identify(p)] = true
	}
	return append(own, slices.DeleteFunc(slices.Clone(inherited), func(p *node) bool { return replaced[identify(p)] })...)
}

// Swagger 2 has these on a parameter or header itself, and OpenAPI 3 under its schema.
var schemaKeywords = []string{
	"type", "format", "items", "default", "enum", "pattern", "multipleOf", "x-nullable",
	"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength",
	"minItems", "maxItems", "uniqueItems",
}

// convertParameter also converts a response's header.
func (c *converter) convertParameter(p *node) *node {
	if !p.is(document.Map) || p.get("$ref") != nil {
		return p
	}
	p = p.clone()
	style := arrayStyle(p, p.get("in").scalar() == "query")
	c.keepCollectionFormat(p)
	s := p.filtered(func(key string) bool { return slices.Contains(schemaKeywords, key) })
	if len(s.children) > 0 {
		c.convertSchema(s)
		if own := p.get("schema"); own.is(document.Map) { // not valid here, but common
			s = laidOver(own, s)
		} else {
			c.makeRoom(p, "schema")
		}
		replaceAll(p, append([]string{"schema"}, schemaKeywords...), "schema", s)
	}
	for key, value := range style.members() {
		replaceAll(p, []string{key.text}, key.text, value)
	}
	return p
}

// arrayStyle removes the collectionFormat of a parameter, if OpenAPI 3 can express it, and returns the keys that do.
// Swagger 2's default is csv, while OpenAPI 3 repeats the name of a query parameter or form field by default.
func arrayStyle(p *node, inQueryOrForm bool) *node {
	keys := p.newMap()
	format := cmp.Or(p.get("collectionFormat").scalar(), "csv")
	style := "form"
	switch {
	case p.get("type").scalar() != "array" || format == "csv" && !inQueryOrForm:
		p.take("collectionFormat") // it has no effect, or is the default
		return keys
	case format == "ssv" && inQueryOrForm:
		style = "spaceDelimited"
	case format == "pipes" && inQueryOrForm:
		style = "pipeDelimited"
	case format != "csv" && format != "multi" || !inQueryOrForm:
		return keys
	}
	at := cmp.Or(p.take("collectionFormat").value, p)
	keys.put("style", at.newText(style))
	keys.put("explode", at.newNode(document.Bool, strconv.FormatBool(format == "multi")))
	return keys
}

func (c *converter) convertResponse(r, produces *node) *node {
	if !r.is(document.Map) || r.get("$ref") != nil {
		return r
	}
	r = r.clone()
	if headers := r.get("headers"); headers.is(document.Map) {
		converted := headers.newMap()
		for name, h := range headers.members() {
			converted.add(name, c.convertParameter(h))
		}
		replaceAll(r, []string{"headers"}, "headers", converted)
	}
	content, moved := r.newMap(), []string{"schema"}
	if s := r.get("schema"); s != nil {
		types := textsOf(produces)
		if len(types) == 0 {
			types = []*node{s.newText(jsonType)}
		}
		content = c.content(types, r.filtered(func(key string) bool { return key == "schema" }))
	}
	if examples := r.get("examples"); examples.is(document.Map) {
		addExamples(content, examples)
		moved = append(moved, "examples")
	}
	if len(content.children) > 0 {
		c.makeRoom(r, "content")
		replaceAll(r, moved, "content", content)
	}
	return r
}

func addExamples(content, examples *node) {
	byType := map[string]*node{}
	for mediaType, media := range content.members() {
		byType[mediaType.text] = media
	}
	for mediaType, value := range examples.members() {
		if byType[mediaType.text] == nil {
			byType[mediaType.text] = value.newMap()
			content.add(mediaType, byType[mediaType.text])
		}
		byType[mediaType.text].put("example", value)
	}
}
