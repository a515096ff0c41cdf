package report

import (
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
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

// The closing lines of a report, also as earlier versions wrote them.
const (
	findingCount = `\d+ (errors?|warnings?|notes?|ignored|not new|fixable with --[a-z-]+)`
	summaryLine  = `(.*: (\d+ published, \d+ uncertain, \d+ dropped|no operation is opted in|can't be read|no tools` +
		`|tools not checked offline).*|` + findingCount + `(, ` + findingCount + `)*|\d+ findings? (is|are) hidden because .* too` +
		`|To publish an operation as a tool, .*|xmcplint tools --all lists .*)`
	markdownLine = "### xmcplint|#### (Errors|Warnings|Notes)|- " + summaryLine + "|- .* \\(`[a-z0-9-]+`\\)|  - .*" +
		"|- \\d+ more of `.*|\\d+ more don't fit in a comment; .*|"
)

// IsOnlyReport reports whether a text is the report of a check to which nothing was appended.
func IsOnlyReport(text string) bool {
	if !IsReport(text) {
		return false
	}
	text = strings.TrimSpace(text)
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	switch {
	case strings.HasPrefix(text, "### xmcplint"):
		known := regexp.MustCompile(`\A(` + markdownLine + `)\r?\z`)
		return !slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return !known.MatchString(line) })
	case strings.HasPrefix(text, "<?xml"):
		return strings.HasSuffix(text, "</testsuites>")
	case regexp.MustCompile(`\A\{\s*"`).MatchString(text):
		return jsontext.Value(text).IsValid(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	}
	return regexp.MustCompile(`\A` + summaryLine + `\z`).MatchString(lastLine)
}
