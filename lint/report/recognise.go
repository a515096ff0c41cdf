package report

import (
	"regexp"
	"slices"
)

// reportStarts match the beginning of a report in each format, also as earlier versions wrote it.
var reportStarts = []string{
	`(\S.*:\d+:\d+: )?(\x1b\[[\d;]*m)*(error|warning|info)\[[a-z0-9-]+\]`,               // text and concise
	`::(error|warning|notice) file=.*title=[a-z0-9-]+::`,                                // github
	`(\S.*:\d+:\d+: .*\n)*##vso\[task\.logissue type=`,                                  // azure-pipelines, after any notes
	`(\S.*:\d+:\d+: .*\n)*\S.*: \d+ published, \d+ uncertain, \d+ dropped`,              // the summary, after any notes
	`\S.*: (no operation is opted in|can't be read|tools not checked offline|no tools)`, // the other summaries
	`\{\s*"listeners":\s*\[(?s:.*?)"(slugGuessed|checkedOffline|findings)":`,            // json
	`\{\s*"\$schema":\s*"[^"]*sarif(?s:.*?)"driver":\s*\{\s*"name":\s*"xmcplint"`,       // sarif
	`<\?xml .*\s*<testsuites name="xmcplint"`,                                           // junit
	`### xmcplint\r?\n\r?\n- `,                                                          // markdown
}

// IsReport reports whether a text starts like the report of a check, in any format.
func IsReport(text string) bool {
	return slices.ContainsFunc(reportStarts, func(start string) bool {
		return regexp.MustCompile(`\A` + start).MatchString(text)
	})
}
