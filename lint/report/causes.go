package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

const (
	// With more findings than this, a reader can't see at a glance where to start.
	manyFindings = 20
	maxCauses    = 5
	worstFiles   = 2
)

// cause is what the findings of one rule cost.
type cause struct {
	rule     string
	findings int
	// rejects is set if a finding keeps a whole document from loading, or an overlay's action from
	// being applied. The tools that are lost may then be unknown.
	rejects bool
	lost    map[mapper.Origin]bool
	files   map[string]*causeInFile
}

type causeInFile struct {
	name           string
	lost, findings int
}

// causes returns the rules with findings: rejected documents first, and then by the tools that are lost.
// A tool with several causes counts for each of them.
func (c *Check) causes() []*cause {
	bySource, isListed := map[string][]*lint.Tool{}, map[mapper.Origin]bool{}
	for _, tool := range c.Summaries() {
		bySource[tool.Origin.File] = append(bySource[tool.Origin.File], tool)
		isListed[tool.Origin] = tool.Verdict != mapper.Dropped
	}
	byRule := map[string]*cause{}
	for _, f := range c.Findings {
		if byRule[f.Rule.ID] == nil {
			byRule[f.Rule.ID] = &cause{rule: f.Rule.ID, lost: map[mapper.Origin]bool{}, files: map[string]*causeInFile{}}
		}
		byRule[f.Rule.ID].add(f, bySource[f.Source], isListed)
	}
	return slices.SortedFunc(maps.Values(byRule), func(a, b *cause) int {
		if a.rejects != b.rejects {
			if a.rejects {
				return -1
			}
			return 1
		}
		return cmp.Or(len(b.lost)-len(a.lost), b.findings-a.findings, cmp.Compare(a.rule, b.rule))
	})
}

func (c *cause) add(f *lint.Finding, toolsOfSource []*lint.Tool, isListed map[mapper.Origin]bool) {
	name := cmp.Or(f.Source, f.At.File)
	if c.files[name] == nil {
		c.files[name] = &causeInFile{name: name}
	}
	file := c.files[name]
	c.findings++
	file.findings++
	if f.Severity != lint.Error {
		return
	}
	lose := func(origin mapper.Origin) {
		if !isListed[origin] && !c.lost[origin] {
			c.lost[origin] = true
			file.lost++
		}
	}
	for _, affected := range f.Affected {
		lose(affected.Origin)
	}
	c.rejects = c.rejects || f.Rule.OnOverlay != nil && len(f.Affected) == 0 ||
		f.AffectsAll && (f.Rule.ID == string(mapper.DocumentRejected) || len(toolsOfSource) == 0)
	if f.AffectsAll && file.lost < len(toolsOfSource) {
		for _, tool := range toolsOfSource {
			lose(tool.Origin)
		}
	}
}

func (c *cause) filesWorstFirst() []*causeInFile {
	return slices.SortedFunc(maps.Values(c.files), func(a, b *causeInFile) int {
		return cmp.Or(b.lost-a.lost, b.findings-a.findings, cmp.Compare(a.name, b.name))
	})
}

// row names the worst files, each with the tools that it loses.
func (c *cause) row() []string {
	files := c.filesWorstFirst()
	var names []string
	for _, file := range files[:min(len(files), worstFiles)] {
		name := file.name
		if file.lost > 0 {
			name += " (" + strconv.Itoa(file.lost) + ")"
		}
		names = append(names, name)
	}
	if more := len(files) - worstFiles; more > 0 {
		names = append(names, strconv.Itoa(more)+" more")
	}
	lost := strconv.Itoa(len(c.lost))
	if c.rejects && slices.ContainsFunc(files, func(file *causeInFile) bool { return file.lost == 0 }) {
		lost += "+" // tools that are unknown are not counted
	}
	return []string{c.rule, lost, strconv.Itoa(c.findings), wording.List(names)}
}

// writeCauses says where to start, if there are many findings.
func (c *Check) writeCauses(w Writer) {
	if len(c.Findings) <= manyFindings {
		return
	}
	causes := c.causes()
	if len(causes) == 1 && len(causes[0].files) == 1 {
		return
	}
	rows := table{{"CAUSE", "TOOLS LOST", "FINDINGS", "WORST FILES"}}
	for _, cause := range causes[:min(len(causes), maxCauses)] {
		rows = append(rows, cause.row())
	}
	fmt.Fprint(w, "Where to start (name a file, or use --rule CAUSE, to see only its findings):\n\n")
	rows.write(w, c.Palette)
}
