package enable

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

// Agents read every tool's description on every request, so it is kept short.
const maxDescriptionLength = 400

var (
	paragraphBreak = lazyPattern(`(?i)\n\s*\n|</p>`)
	formattingTag  = lazyPattern(`(?i)</?(?:a|b|i|p|em|strong|code|br|ul|ol|li|div|span|note|important|h\d)(?:\s[^<>]*)?/?>`)
)

// lazyPattern keeps other commands from paying for a pattern at start-up.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// chooseDescription joins the summary and the first paragraph of the description. With neither, it makes one up.
func (a *annotator) chooseDescription(op nswag.Operation, name string) (description string, isMadeUp bool) {
	var parts []string
	for _, key := range []string{"summary", "description"} {
		text := firstParagraph(op.Field(key).Value.Scalar())
		tool := mapper.Tool{Name: a.toolName(name), Description: text, Origin: mapper.Origin{Slug: a.Listener.Slug}}
		if rules.IsUsefulDescription(&tool) {
			parts = append(parts, text)
		}
	}
	switch {
	case len(parts) == 0:
		words := strings.ReplaceAll(snakeCase(name), "_", " ")
		if words == "" {
			words = "call"
		}
		description, isMadeUp = strings.ToUpper(words[:1])+words[1:]+" ("+label(op)+").", true
	case len(parts) == 1 || strings.Contains(strings.ToLower(parts[1]), strings.ToLower(strings.TrimSuffix(parts[0], "."))):
		description = wholeSentences(parts[len(parts)-1])
	default:
		description = wholeSentences(asSentence(parts[0]) + " " + parts[1])
	}
	if a.takenDescriptions[description] {
		description += " (" + label(op) + ")"
	}
	a.takenDescriptions[description] = true
	return description, isMadeUp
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
