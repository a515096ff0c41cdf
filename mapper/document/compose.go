package document

// NewList returns a list that is not written in any file.
func NewList(items ...Node) Node { return Node{Kind: List, Style: Flow, below: &items} }

// NewMap returns a map that is not written in any file. It takes keys and values in turn, and the keys must differ.
func NewMap(members ...Node) Node { return Node{Kind: Map, Style: Flow, below: &members} }
