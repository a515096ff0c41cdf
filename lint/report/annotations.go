package report

import (
	"cmp"
	"fmt"
	"strings"

	"xmcplint/lint"
)

// This file writes the log commands that CI systems turn into annotations on a pull request.

var (
	gitHubLevels   = map[lint.Severity]string{lint.Error: "error", lint.Warning: "warning", lint.Info: "notice"}
	gitHubMessage  = strings.NewReplacer("%", "%25")
	gitHubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")

	azureMessage  = strings.NewReplacer("%", "%AZP25")
	azureProperty = strings.NewReplacer("%", "%AZP25", ";", "%3B", "]", "%5D")
)

func writeGitHub(w Writer, c *Check) {
	for _, f := range bySeverity(c.Findings) {
		// GitHub shows only ten annotations of each severity, and its log shows only the message.
		message := fmt.Sprintf("%s (%s at %s)", withHelp(f), f.Rule.ID, location(c.repoPath(f.At.File), f.At))
		c.annotateGitHub(w, f.Severity, f.At, f.Rule.ID, message)
		// A pull request shows only the lines that it changes, and that may be the other half of the error.
		if f.Severity == lint.Error && len(f.Related) > 0 {
			if other := f.Related[0]; other.At.File != f.At.File || other.At.Start.Line != f.At.Start.Line {
				c.annotateGitHub(w, lint.Info, other.At, f.Rule.ID, cmp.Or(other.Label, "related")+": "+message)
			}
		}
	}
	c.writeSummary(w)
}

func (c *Check) annotateGitHub(w Writer, severity lint.Severity, location lint.Location, title, message string) {
	at, columns := placeOf(location), ""
	if at.Line == at.EndLine { // GitHub takes columns only within one line
		columns = fmt.Sprintf("col=%d,endColumn=%d,", at.Column, at.EndColumn)
	}
	fmt.Fprintf(w, "::%s file=%s,line=%d,%stitle=%s::%s\n", gitHubLevels[severity],
		gitHubProperty.Replace(Text(c.repoPath(at.File))), at.Line, columns, title, gitHubMessage.Replace(Text(message)))
}

func writeAzurePipelines(w Writer, c *Check) {
	for _, f := range bySeverity(c.Findings) {
		at, message := placeOf(f.At), Text(withHelp(f))
		if f.Severity == lint.Info { // Azure Pipelines has only errors and warnings
			fmt.Fprintf(w, "%s: info[%s]: %s\n", Line(location(c.repoPath(at.File), f.At)), f.Rule.ID, message)
			continue
		}
		fmt.Fprintf(w, "##vso[task.logissue type=%s;sourcepath=%s;linenumber=%d;columnnumber=%d;code=%s;]%s\n", f.Severity,
			azureProperty.Replace(Text(c.repoPath(at.File))), at.Line, at.Column, f.Rule.ID, azureMessage.Replace(message))
	}
	c.writeSummary(w)
}
