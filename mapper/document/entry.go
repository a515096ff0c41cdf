package document

// Entry returns a map's member as it is written, or a list's item with no key. Out of range, both are nil.
func (n *Node) Entry(index int) Member {
	if !n.Is(Map) || index < 0 || index >= n.Len() {
		return Member{Value: n.Item(index)}
	}
	return Member{&n.children()[2*index], &n.children()[2*index+1]}
}
