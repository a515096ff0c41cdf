package accept

// MetContradiction reports whether the comparer has met a schema whose keywords contradict each other.
func (c *Comparer) MetContradiction() bool {
	for _, s := range c.shapes {
		if s.contradictory {
			return true
		}
	}
	return false
}
