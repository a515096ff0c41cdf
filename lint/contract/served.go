package contract

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// The gateway's reply is not published, so these are guesses at its keys, matched in any letter case.
var (
	listKeys   = []string{"tools", "value", "items", "data", "result", "results"}
	nameKeys   = []string{"name", "toolName"}
	schemaKeys = []string{
		"inputSchema", "input_schema", "inputSchemaJson", "schema", "parameters", "parametersSchema", "jsonSchema",
	}
)

// ReadTools reads a server's tool list: an array of tools, or an object that holds one.
// Anything else is an error, never an empty list.
func ReadTools(doc *document.Document) ([]*mapper.Tool, error) { return ReadSomeSchemas(doc, nil) }

// ReadSomeSchemas is [ReadTools], but a tool gets an empty schema if needsSchema rejects its name. Nil accepts all.
// Schemas take most of a list's memory.
func ReadSomeSchemas(doc *document.Document, needsSchema func(name string) bool) ([]*mapper.Tool, error) {
	tools, _, err := readTools(doc, needsSchema)
	return tools, err
}

func readTools(doc *document.Document, needsSchema func(string) bool) ([]*mapper.Tool, []*document.Node, error) {
	if doc.Err != nil {
		return nil, nil, fmt.Errorf("not a tool list: %w", doc.Err)
	}
	failure := doc.Root.Folded("error")
	if !failure.IsNull() && failure.JSON() != `""` || doc.Root.Folded("success").Scalar() == "false" {
		return nil, nil, fmt.Errorf("%s is an error reply, not a tool list: %s",
			doc.Name, wording.Shorten(doc.Root.JSON(), 200))
	}
	list := findList(doc.Root, 3)
	if list == nil {
		return nil, nil, fmt.Errorf("%s is not a tool list: expected an array of tools, or an object that holds one",
			doc.Name)
	}
	nodes := slices.Collect(list.Items())
	// A serializer may leave out a null schema. But a list in which nothing has a schema is a list of something else.
	hasSchemas := slices.ContainsFunc(nodes, hasSchemaKey)
	tools := make([]*mapper.Tool, len(nodes))
	for i, node := range nodes {
		tool, err := readTool(doc, node)
		switch {
		case err != nil:
		case !hasSchemas && !mapper.IsReserved(tool.Name):
			err = errors.New("has no input schema")
		case needsSchema == nil || needsSchema(tool.Name):
			tool.Input, err = readInput(doc, node, tool)
			if output := node.Get("outputSchema"); output.Is(document.Map) {
				tool.Output = mapper.ReadSchema(doc, output)
			}
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s is not a tool list: entry %d, at line %d, %w",
				doc.Name, i+1, doc.Span(node).Position().Line, err)
		}
		tools[i] = tool
	}
	return tools, nodes, nil
}

func hasSchemaKey(n *document.Node) bool {
	return slices.ContainsFunc(schemaKeys, func(key string) bool { return n.Folded(key) != nil })
}

// findList accepts an empty array only under a key that says what it is.
func findList(n *document.Node, depth int) *document.Node {
	if n.Is(document.List) {
		return n
	}
	if depth == 0 {
		return nil
	}
	for _, key := range listKeys {
		if list := findList(n.Folded(key), depth-1); list != nil {
			return list
		}
	}
	for key, value := range n.Members() {
		startsWithTool := firstOf(value.Item(0), nameKeys).Key != nil && hasSchemaKey(value.Item(0))
		if startsWithTool || value.Is(document.List) && strings.HasSuffix(strings.ToLower(key.Text), "tools") {
			return value
		}
	}
	return nil
}

func firstOf(n *document.Node, keys []string) document.Member {
	for _, key := range keys {
		if member := n.FoldedMember(key); !member.Value.IsNull() {
			return member
		}
	}
	return document.Member{}
}

func readTool(doc *document.Document, n *document.Node) (*mapper.Tool, error) {
	name, description := firstOf(n, nameKeys), n.FoldedMember("description")
	if name.Value.Scalar() == "" {
		return nil, errors.New("has no name")
	}
	tool := &mapper.Tool{Name: name.Value.Text, Description: description.Value.Scalar(), Verdict: mapper.Published}
	tool.At, tool.Input = doc.MemberSpan(name), anyValue
	tool.NameAt, tool.DescriptionAt = tool.At, doc.Span(cmp.Or(description.Key, name.Key))
	visibility := n.Get("_meta", "ui", "visibility")
	tool.HiddenFromModel = visibility.Is(document.List) && !slices.Contains(texts(visibility), "model")
	return tool, nil
}

// readInput reads a schema that is missing, null or "" as one with no arguments. A built-in tool may have such a schema.
func readInput(doc *document.Document, n *document.Node, tool *mapper.Tool) (*mapper.Schema, error) {
	schemaDoc, root := doc, firstOf(n, schemaKeys).Value
	if root.IsNull() || root.Is(document.String) && (root.Text == "" || root.Text == "null") {
		return &mapper.Schema{At: tool.At}, nil
	}
	if root.Is(document.String) {
		schemaDoc = document.ParseSource(document.SourceOf(doc.Name+", "+tool.Name, root.Text), document.JSON)
		root = schemaDoc.Root
	}
	if !root.Is(document.Map) {
		return nil, errors.New("has an input schema that is neither an object nor a JSON object in a string")
	}
	return mapper.ReadSchema(schemaDoc, root), nil
}
