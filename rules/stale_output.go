package rules

import (
	"hash/crc32"
	"strconv"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper/document"
)

var _ = register(&lint.Rule{
	ID:       lint.StaleOutputID,
	Severity: lint.Error,
	Basis:    lint.Advice,
	Summary:  "A listener's output is not the bundle of its sources.",
	Doc: `
The file that the config names as ´output´ is the one that you paste into the gateway. If it is out of date, the gateway
gets other tools than xmcplint has checked. An output that doesn't exist, or that git ignores, is not reported.

## How to fix it

Run ´xmcplint bundle´, and commit the result.

If someone has edited the output, first make those edits in the source or the overlay, and delete the output.`,
	OnOutput: func(pass *lint.Pass, written, current *document.Document) {
		// With the checksum as its key, each further change to the sources is a new finding.
		wanted := bundle.Checksum(current)
		p := problem(written.Range(0, 0), wanted, "this bundle is out of date: its sources give another one", "run xmcplint bundle")
		switch _, isUnedited := bundle.SourceOf(written); {
		case isUnedited && bundle.Checksum(written) == wanted:
			return
		case isUnedited:
		case bundle.HasMarker(written):
			text := strings.ReplaceAll(written.Text, "\r\n", "\n") // git converts the line ends of only one side
			p.Key += " " + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(text))), 16)
			p.Cause = "this bundle was edited after it was written"
			p.Help = "make those edits in the source or the overlay, delete this file, and run xmcplint bundle"
		default:
			p.Cause, p.Help = "the config names this file as an output, but it is not a bundle", "delete it, and run xmcplint bundle"
		}
		pass.Report(p)
	},
})
