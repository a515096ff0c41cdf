package enable

import (
	"strings"
	"unicode/utf8"

	"xmcplint/lint/optin"
	"xmcplint/mapper"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

// Agents read every tool's description on every request, so it is kept short.
const maxDescriptionLength = 400

var (
	paragraphBreak = lazy.Regexp(`(?i)\n\s*\n|</p>`)
	formattingTag  = lazy.Regexp(`(?i)</?(?:a|b|i|p|em|strong|code|br|ul|ol|li|div|span|note|important|h\d)(?:\s[^<>]*)?/?>`)
)

// chooseDescription joins the summary and the first paragraph of the description.
// If they say no more than the name, it makes one up.
func (a *annotator) chooseDescription(op nswag.Operation, name string) (description string, isMadeUp bool) {
	origin := a.listener.OriginOf(op)
	isUseful := func(text, name string) bool {
		return rules.IsUsefulDescription(&mapper.Tool{Name: name, Description: text, Origin: origin})
	}
	summary := firstParagraph(op.Field("summary").Value.Scalar())
	details := firstParagraph(op.Field("description").Value.Scalar())
	if summary == operationID(op) && !strings.Contains(summary, " ") { // some generators put the method's name there
		summary = optin.Words(summary)
	}
	switch tool := a.namer.ToolName(name); {
	case !isUseful(summary, tool) && !isUseful(details, tool):
		return optin.MadeUpDescription(origin, op.Node), true
	case !isUseful(details, tool):
		description = summary
	// A summary that repeats the name is kept here, since the details may only add to it.
	case !isUseful(summary, "") || strings.HasPrefix(strings.ToLower(details), strings.ToLower(strings.TrimSuffix(summary, "."))):
		description = details
	default:
		description = asSentence(summary) + " " + details
	}
	description = wholeSentences(description)
	if a.takenDescriptions[description] {
		description = optin.WithLabel(description, origin)
	}
	a.takenDescriptions[description] = true
	return description, false
}

// firstParagraph returns Markdown or HTML text up to its first break, on one line and without formatting tags.
func firstParagraph(text string) string {
	for _, paragraph := range paragraphBreak().Split(text, -1) {
		paragraph = strings.TrimSpace(paragraph)
		if strings.HasPrefix(paragraph, "#") { // a heading
			_, paragraph, _ = strings.Cut(paragraph, "\n")
		}
		if words := strings.Fields(formattingTag().ReplaceAllString(paragraph, "")); len(words) > 0 {
			return strings.Join(words, " ")
		}
	}
	return ""
}

func asSentence(text string) string {
	if last, _ := utf8.DecodeLastRuneInString(text); strings.ContainsRune(".!?:。", last) {
		return text
	}
	return text + "."
}

// wholeSentences cuts text that is too long after the last sentence that fits.
func wholeSentences(text string) string {
	short := wording.Shorten(text, maxDescriptionLength)
	if end := strings.LastIndex(short, ". "); short != text && end > 0 {
		return short[:end+1]
	}
	return short
}
