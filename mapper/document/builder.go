package document

// builder holds what the YAML and JSON readers share.
type builder struct {
	block      []Node
	slices     [][]Node
	blockSize  int
	duplicates []Duplicate
}

// allocate cuts nodes from large blocks: a tree has too many maps for one allocation each.
func (b *builder) allocate(count int) *[]Node {
	if count > len(b.block) {
		b.blockSize = min(2*b.blockSize+16, 1<<14)
		b.block = newBlock(max(count, b.blockSize))
	}
	if len(b.slices) == cap(b.slices) {
		b.slices = make([][]Node, 0, min(len(b.block)/8+1, 256))
	}
	b.slices, b.block = append(b.slices, b.block[:count:count]), b.block[count:]
	return &b.slices[len(b.slices)-1]
}

func newBlock(count int) []Node {
	block := make([]Node, count)
	// A fresh page that is read before it is written faults twice.
	clear(block)
	return block
}

// Below this many members, comparing every pair of keys is faster than hashing.
const smallMap = 24

// linkEqualKeys points the first of equal keys at the last, and marks all but the first.
func (b *builder) linkEqualKeys(members []Node) {
	var firsts map[string]int
	if len(members) > 2*smallMap {
		firsts = make(map[string]int, len(members)/2)
	}
	for i := 0; i < len(members); i += 2 {
		if members[i].IsContainer() {
			continue
		}
		first := firstEqualKey(members, i, firsts)
		if first == i {
			continue
		}
		lost := members[first:]
		if lost[0].below != nil {
			lost = lost[0].children()
		}
		b.duplicates = append(b.duplicates, Duplicate{Member{&lost[0], &lost[1]}, Member{&members[i], &members[i+1]}, &members[0]})
		lost[0].flags |= replaced
		members[first].below = new(members[i : i+2])
		members[i].flags |= repeated
	}
}

func firstEqualKey(members []Node, index int, firsts map[string]int) int {
	key := members[index].Text
	if firsts != nil {
		if first, seen := firsts[key]; seen {
			return first
		}
		firsts[key] = index
		return index
	}
	first := 0
	for members[first].Text != key || members[first].IsContainer() {
		first += 2
	}
	return first
}
