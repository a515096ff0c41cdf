package bundle

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Swagger 2 is converted on our own tree. kin-openapi's converter works on Go maps and typed
// fields, so it loses the order, the positions and every key that it doesn't know.

// IsSwagger2 reports whether a document says that it is Swagger 2, so that a bundle converts it.
// How the gateway reads it is another question, which [nswag.Model.Swagger2] answers.
func IsSwagger2(doc *document.Document) bool {
	return strings.HasPrefix(doc.Root.Get("swagger").Scalar(), "2") && doc.Root.Get("openapi") == nil
}

var swaggerSections = []struct {
	key  string
	role role
}{{"definitions", schema}, {"parameters", parameter}, {"responses", response}}

func (b *bundler) convertsSwagger() bool { return b.isSwagger && !b.onlyJoins }

// sectionOf returns the keys that lead to the named values of a role in the tree that is being made, or nil.
func (b *bundler) sectionOf(r role) []string {
	if b.isSwagger && b.onlyJoins {
		for _, s := range swaggerSections {
			if s.role == r {
				return []string{s.key}
			}
		}
		return nil
	}
	if section, hasSection := r.section(); hasSection {
		return []string{"components", section}
	}
	return nil
}

// inOpenAPI3 returns a pointer as it is after [bundler.moveSwaggerSections].
func (b *bundler) inOpenAPI3(pointer string) string {
	for _, s := range swaggerSections {
		if rest, found := strings.CutPrefix(pointer, "#/"+s.key+"/"); found && b.convertsSwagger() {
			return pointerTo(s.role, rest)
		}
	}
	return pointer
}

// moveSwaggerSections puts the named values under components, in the place of the first section.
func (b *bundler) moveSwaggerSections(tree *node) {
	b.makeRoom(tree, "components")
	sections := map[string]string{"securityDefinitions": "securitySchemes"}
	for _, s := range swaggerSections {
		sections[s.key], _ = s.role.section()
	}
	written := *tree
	tree.children = nil
	var components *node
	for key, value := range written.members() {
		section, moves := sections[key.text]
		if !moves {
			tree.add(key, value)
			continue
		}
		if value.is(document.Null) {
			continue
		}
		if components == nil {
			components = key.newMap()
			tree.put("components", components)
		}
		b.renameEntries(value)
		components.add(key.newText(section), value)
	}
}

// converter holds what operations inherit from the document.
type converter struct {
	*bundler
	host, basePath     *node
	consumes, produces *node
	// parameters and responses are the named ones, still in Swagger 2's form.
	parameters, responses *node
}

// convertSwagger converts all but the schemas, which were converted as they were copied.
func (b *bundler) convertSwagger(tree *node) {
	version := tree.take("swagger")
	if version.key == nil { // a merge key or a $ref has replaced it
		version = member{tree, tree}
	}
	// It goes first, because NSwag takes the first such key at any depth.
	tree.children = slices.Insert(tree.children, 0, version.key.newText("openapi"), version.value.newText("3.0.3"))
	b.record(Converted, version.key, "converted Swagger 2 to OpenAPI 3.0.3")

	components := tree.get("components")
	c := converter{
		bundler: b, host: tree.get("host"), basePath: tree.get("basePath"),
		consumes: tree.take("consumes").value, produces: tree.take("produces").value,
		parameters: components.get("parameters"), responses: components.get("responses"),
	}
	c.convertServers(tree, "host", "basePath", "schemes")
	for _, key := range []string{"paths", "x-ms-paths"} {
		for path, item := range tree.get(key).members() {
			if item.is(document.Map) && !nswag.IsExtension(path.text) {
				c.convertPathItem(item)
			}
		}
	}
	if components != nil {
		c.convertComponents(components)
		c.keepSubtypeNames(components.get("schemas"))
	}
}

// replaceAll puts one member in the place of the first of several, and removes them all.
func replaceAll(n *node, names []string, name string, value *node) {
	for i := 0; i < len(n.children); i += 2 {
		if key := n.children[i]; slices.Contains(names, key.text) {
			rest := n.filtered(func(key string) bool { return !slices.Contains(names, key) })
			n.children = slices.Insert(rest.children, i, key.newText(name), value)
			return
		}
	}
	n.put(name, value)
}

// convertServers replaces the given keys of the document or of an operation with servers.
func (c *converter) convertServers(n *node, keys ...string) {
	if !slices.ContainsFunc(keys, func(key string) bool { return n.get(key) != nil }) {
		return
	}
	host, basePath, schemes := c.host.scalar(), c.basePath.scalar(), textsOf(n.get("schemes"))
	if basePath != "" && basePath[0] != '/' {
		basePath = "/" + basePath
	}
	if host != "" { // each path starts with a slash of its own
		basePath = strings.TrimSuffix(basePath, "/")
	}
	var urls []string
	switch {
	case host == "" && len(schemes) > 0:
		c.record(Skipped, n.member("schemes").key, "left out schemes, because OpenAPI 3 can't give a scheme without a host")
		fallthrough
	case host == "":
		urls = []string{basePath}
	case len(schemes) == 0:
		urls = []string{"//" + host + basePath} // the scheme that the document is served with
	default:
		for _, scheme := range schemes {
			if c.spend(len(host)+len(basePath), scheme) {
				urls = append(urls, scheme.text+"://"+host+basePath)
			}
		}
	}
	if len(urls) == 0 || urls[0] == "" {
		n.children = n.filtered(func(key string) bool { return !slices.Contains(keys, key) }).children
		return
	}
	servers := n.newList()
	for _, url := range urls {
		server := n.newMap()
		server.put("url", n.newText(url))
		servers.children = append(servers.children, server)
	}
	c.makeRoom(n, "servers")
	replaceAll(n, keys, "servers", servers)
}

// textsOf returns the scalars of a list. A single one counts as a list of one.
func textsOf(n *node) []*node {
	if n.scalar() != "" {
		return []*node{n}
	}
	return slices.DeleteFunc(slices.Clone(n.items()), func(item *node) bool { return item.scalar() == "" })
}

func (c *converter) convertComponents(components *node) {
	if c.parameters.is(document.Map) {
		converted := c.parameters.newMap()
		for name, p := range c.parameters.members() {
			if c.locationOf(p) == inURLOrHeader {
				converted.add(name, c.convertParameter(p))
			} else {
				c.record(Converted, name, "removed this named parameter, and copied it into each request body that uses it")
			}
		}
		c.parameters.children = converted.children
	}
	if c.responses.is(document.Map) {
		for i := 1; i < len(c.responses.children); i += 2 {
			c.responses.children[i] = c.convertResponse(c.responses.children[i], c.produces)
		}
	}
	for _, scheme := range components.get("securitySchemes").members() {
		convertSecurityScheme(scheme)
	}
}

func convertSecurityScheme(scheme *node) {
	switch kind := scheme.get("type"); kind.scalar() {
	case "basic":
		replaceAll(scheme, []string{"type"}, "type", kind.newText("http"))
		replaceAll(scheme, []string{"scheme"}, "scheme", kind.newText("basic"))
	case "oauth2":
		name := scheme.get("flow")
		if name.scalar() == "" {
			return
		}
		fields := []string{"authorizationUrl", "tokenUrl", "scopes"}
		flow := scheme.filtered(func(key string) bool { return slices.Contains(fields, key) })
		if flow.get("scopes") == nil {
			flow.put("scopes", flow.newMap())
		}
		flows := name.newMap()
		flows.put(flowName(name.text), flow)
		replaceAll(scheme, append(fields, "flow"), "flows", flows)
	}
}

func flowName(swaggerName string) string {
	switch swaggerName {
	case "application":
		return "clientCredentials"
	case "accessCode":
		return "authorizationCode"
	}
	return swaggerName
}
