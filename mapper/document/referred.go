package document

// Referred are the nodes that a document's references depend on.
type Referred struct {
	// Uses counts the references to each target.
	Uses map[*Node]int
	// Passed has the targets, and every node on the way to one.
	Passed map[*Node]bool
}

// Referred looks for every $ref and discriminator mapping, the first time that it is called.
func (d *Document) Referred() Referred {
	d.referredOnce.Do(d.findReferred)
	return d.referred
}

func (d *Document) findReferred() {
	counts := map[string]int{}
	Walk(d.Root, func(path Path) bool {
		step := path.Last()
		if step.Value.Is(String) && (step.Key.Scalar() == "$ref" || len(path) > 1 && path[len(path)-2].Key.Scalar() == "mapping") {
			counts[step.Value.Text]++
		}
		return true
	})
	d.referred = Referred{map[*Node]int{}, map[*Node]bool{}}
	var index Index
	for pointer, count := range counts {
		n := d.Root
		for _, segment := range Segments(pointer) {
			n = index.Child(n, segment)
			d.referred.Passed[n] = n != nil
		}
		if n != nil {
			d.referred.Uses[n] += count
		}
	}
}
