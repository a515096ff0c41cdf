package document

// Original returns the place that a span of generated text comes from. Any other span is returned as it is.
func (s Span) Original() Span {
	if s.Source == nil || s.Source.Origin == nil {
		return s
	}
	return s.Source.Origin(s)
}
