package document

import (
	"net/url"
	"strconv"
	"strings"
)

var pointerUnescapes = strings.NewReplacer("~1", "/", "~0", "~")

// Segments splits a reference of the form "#/a/b" into its keys. It returns nil for any other form.
func Segments(reference string) []string {
	pointer, local := strings.CutPrefix(reference, "#/")
	if !local {
		return nil
	}
	segments := strings.Split(pointer, "/")
	if strings.ContainsAny(pointer, "%~") {
		for i, segment := range segments {
			if decoded, err := url.PathUnescape(segment); err == nil {
				segment = decoded
			}
			segments[i] = pointerUnescapes.Replace(segment)
		}
	}
	return segments
}

// Pointer is the reverse of [Segments].
func Pointer(segments ...string) string {
	pointer := "#"
	for _, segment := range segments {
		pointer += "/" + strings.ReplaceAll(pointerEscapes.Replace(segment), "%", "%25")
	}
	return pointer
}

// Index looks keys up in constant time, also in maps with thousands of them.
// The zero Index is ready to use. It is not safe for concurrent use.
type Index struct{ maps map[*Node]map[string]Member }

// Member is [Node.Member].
func (x *Index) Member(n *Node, name string) Member {
	if !n.Is(Map) || n.Len() <= smallMap {
		return n.Member(name)
	}
	members := x.maps[n.Identity()]
	if members == nil {
		members = make(map[string]Member, n.Len())
		for key, value := range n.Members() {
			members[key.Text] = Member{key, value}
		}
		if x.maps == nil {
			x.maps = map[*Node]map[string]Member{}
		}
		x.maps[n.Identity()] = members
	}
	return members[name]
}

// Child returns what one segment of a reference names in a map or list, or nil.
func (x *Index) Child(n *Node, segment string) *Node {
	if !n.Is(List) {
		return x.Member(n, segment).Value
	}
	position, err := strconv.Atoi(segment)
	if err != nil {
		return nil
	}
	return n.Item(position)
}

// Follow returns the node that a reference of the form "#/a/b" names below root, or nil.
func (x *Index) Follow(root *Node, reference string) *Node {
	segments := Segments(reference)
	if segments == nil {
		return nil
	}
	for _, segment := range segments {
		root = x.Child(root, segment)
	}
	return root
}
