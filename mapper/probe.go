package mapper

import "strings"

// A calibration probe has its id in its description, since some probes test what becomes of the name.
const probeStart, probeEnd = "[xmcplint probe ", "]"

// ProbeMark returns the text that marks a description as that of a probe.
func ProbeMark(id string) string { return probeStart + id + probeEnd }

// ProbeID returns the id of a tool that is a calibration probe.
func (t *Tool) ProbeID() (id string, isProbe bool) {
	_, rest, _ := strings.Cut(t.Description, probeStart)
	id, _, isProbe = strings.Cut(rest, probeEnd)
	return id, isProbe
}

// CountProbes returns how many of the tools, published or not, are calibration probes.
func CountProbes(tools []*Tool) int {
	count := 0
	for _, tool := range tools {
		if _, isProbe := tool.ProbeID(); isProbe {
			count++
		}
	}
	return count
}
