package report

import (
	"github.com/fatih/color"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// Palette colours text where it is true.
type Palette bool

func (p Palette) paint(text string, attributes ...color.Attribute) string {
	if !p {
		return text
	}
	style := color.New(attributes...)
	style.EnableColor()
	return style.Sprint(text)
}

func (p Palette) bold(text string) string  { return p.paint(text, color.Bold) }
func (p Palette) frame(text string) string { return p.paint(text, color.FgBlue, color.Bold) }
func (p Palette) good(text string) string  { return p.paint(text, color.FgGreen, color.Bold) }

func (p Palette) severity(s lint.Severity, text string) string {
	return p.paint(text, severityColours[s], color.Bold)
}

var severityColours = map[lint.Severity]color.Attribute{
	lint.Error: color.FgRed, lint.Warning: color.FgYellow, lint.Info: color.FgCyan,
}

func (p Palette) verdict(v mapper.Verdict, text string) string {
	switch v {
	case mapper.Dropped:
		return p.severity(lint.Error, text)
	case mapper.Uncertain:
		return p.severity(lint.Warning, text)
	default:
		return p.good(text)
	}
}
