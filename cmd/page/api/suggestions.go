package api

import (
	"xmcplint/lint"
	"xmcplint/lint/report"
)

// suggestion has some lines as they would be after the correction of a typo.
type suggestion struct {
	Lines []suggestedLine `json:"lines"`
	// More counts the corrected lines that are left out.
	More int `json:"more"`
}

type suggestedLine struct {
	Number      int    `json:"number"`
	Text        string `json:"text"`
	IsCorrected bool   `json:"isCorrected"`
}

func suggestionOf(s lint.Suggestion) suggestion {
	out := suggestion{More: s.More}
	add := func(at lint.Location, isCorrected bool) {
		before, marked, after := report.Window(at)
		out.Lines = append(out.Lines, suggestedLine{at.Start.Line, before + marked + after, isCorrected})
	}
	if s.Above != nil {
		add(*s.Above, false)
	}
	for _, at := range s.Lines {
		add(at, true)
	}
	return out
}
