package rules

import (
	"unicode/utf8"

	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       "not-unicode",
	Severity: lint.Warning,
	Basis:    lint.Assumed,
	Summary:  "The file is not UTF-8 or UTF-16, so some characters are lost.",
	Doc: `
A file that is saved in a legacy code page, such as Windows-1252, has bytes that are not UTF-8. .NET replaces each of
them with U+FFFD, and so does xmcplint. Agents then see damaged names and descriptions. ´--fix´ doesn't change such a file.

## How to fix it

Open the file in its present encoding, and save it as UTF-8.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		if offset := l.Document.NotUnicode; offset >= 0 && l.Document.Err == nil {
			at := l.Document.Range(offset, offset+utf8.RuneLen(utf8.RuneError))
			pass.Report(problem(at, "", "the file is not Unicode (UTF-8 or UTF-16), so characters such as this one are lost",
				"save the file as UTF-8; until then, --fix doesn't change it"))
		}
	},
})
