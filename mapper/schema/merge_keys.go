package schema

import "xmcplint/mapper/document"

// merged returns what YAML's merge key adds to a schema and to its properties, as a schema, or nil.
// NSwag doesn't support that key, but the tools that a handler is generated or validated with may.
func (r *Reader) merged(n *document.Node) *document.Node {
	if r.model == nil {
		return nil
	}
	members := inherited(n)
	if properties := inherited(n.Get(Properties.Name)); properties != nil {
		members = append(members, textNode(Properties.Name), document.NewMap(properties...))
	}
	if members == nil {
		return nil
	}
	return new(document.NewMap(members...))
}

// inherited returns the keys and values, in turn, that a map gets only through merge keys.
func inherited(n *document.Node) []document.Node {
	if mergeSource(n) == nil {
		return nil
	}
	var members []document.Node
	taken, visited := map[string]bool{"<<": true}, map[*document.Node]bool{}
	var visit func(source *document.Node)
	visit = func(source *document.Node) {
		if source == nil || visited[source.Identity()] {
			return
		}
		visited[source.Identity()] = true
		for key, value := range source.Members() {
			if !taken[key.Text] && source != n {
				members = append(members, textNode(key.Text), *value)
			}
			taken[key.Text] = true
		}
		for item := range source.Items() {
			visit(item)
		}
		visit(mergeSource(source))
	}
	visit(n)
	return members
}

func mergeSource(n *document.Node) *document.Node {
	if member := n.Member("<<"); member.Key != nil && member.Key.Style == document.Plain {
		return member.Value
	}
	return nil
}

func textNode(text string) document.Node { return document.Node{Kind: document.String, Text: text} }
