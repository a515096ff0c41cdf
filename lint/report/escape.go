package report

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// isUnsafe holds for what moves a terminal's cursor, breaks a line or reorders text.
func isUnsafe(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return r == 0x2028 || r == 0x2029 || r == 0xFFFE || r == 0xFFFF || unicode.Is(unicode.Bidi_Control, r)
}

func escapeUnsafe(text string, escape func(rune) string) string {
	if !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if isUnsafe(r) {
			escaped.WriteString(escape(r))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// Azure Pipelines and GitHub obey these anywhere in a line of the log.
var logCommand = regexp.MustCompile(`(?i)##(vso)?\[`)

func breakLogCommands(text, replacement string) string {
	if !strings.Contains(text, "##") {
		return text
	}
	return logCommand.ReplaceAllString(text, replacement)
}

// Text makes users' text safe within one line of a terminal or a CI log.
func Text(text string) string {
	return breakLogCommands(escapeUnsafe(text, func(r rune) string {
		switch r {
		case '\n':
			return `\n`
		case '\t':
			return " "
		}
		return fmt.Sprintf(`\u%04x`, r)
	}), `##$1\[`)
}

// Line is [Text] for what begins a line, where GitHub also obeys "::".
func Line(text string) string {
	if text = Text(text); strings.HasPrefix(strings.TrimSpace(text), "::") {
		return strings.Replace(text, "::", `\::`, 1)
	}
	return text
}

// Patch makes a diff safe to print, and changes only lines that are not.
func Patch(patch string) string {
	var safe strings.Builder
	for line := range strings.Lines(patch) {
		content := strings.TrimRight(line, "\r\n")
		if strings.ContainsFunc(content, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }) ||
			strings.HasPrefix(strings.TrimSpace(content), "::") || breakLogCommands(content, "") != content {
			line = Line(content) + line[len(content):]
		}
		safe.WriteString(line)
	}
	return safe.String()
}

var credentialInAddress = regexp.MustCompile(
	`(?i)://([^/\s"'@]+)@|[?&](?:code|sig|[a-z_-]*(?:token|key|secret|password))=([^&#\s"']+)`)

// MaskCredentials stars out those in addresses, and keeps the length in bytes.
func MaskCredentials(line string) string {
	if !strings.Contains(line, "://") {
		return line
	}
	masked := []byte(line)
	for _, match := range credentialInAddress.FindAllStringSubmatchIndex(line, -1) {
		for i := max(match[2], match[4]); i < max(match[3], match[5]); i++ {
			masked[i] = '*'
		}
	}
	return string(masked)
}

// JSON writes a value indented, with escapes for what is valid in JSON but not safe in a log.
func JSON(w Writer, value any) { encodeJSON(w, value, jsontext.WithIndent("  ")) }

// CompactJSON is [JSON] on one line.
func CompactJSON(w Writer, value any) { encodeJSON(w, value, jsontext.Multiline(false)) }

func encodeJSON(w Writer, value any, layout json.Options) {
	// Our own types always encode, and w keeps its errors.
	_ = json.MarshalWrite(jsonEscaper{w}, value, layout, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	fmt.Fprintln(w)
}

// jsonEscaper relies on the encoder never parting a string between two writes.
type jsonEscaper struct{ io.Writer }

func (e jsonEscaper) Write(chunk []byte) (int, error) {
	text := string(chunk)
	if strings.ContainsFunc(text, func(r rune) bool { return r >= 0x7F && isUnsafe(r) }) {
		text = escapeUnsafe(text, func(r rune) string {
			if r == '\n' { // the encoder's own
				return "\n"
			}
			return fmt.Sprintf(`\u%04x`, r)
		})
	}
	_, err := io.WriteString(e.Writer, breakLogCommands(text, `#\u0023$1[`))
	return len(chunk), err
}

var (
	markdownEscapes = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
		"&", "&amp;", "<", "&lt;", ">", "&gt;", "://", `\://`, "www.", `www\.`,
		// GitHub finds mentions and references after it has undone escapes.
		"@", "@&#8203;", "#", "#&#8203;")
	// Within a word, an underscore is no emphasis.
	edgeUnderscore = regexp.MustCompile(`(^|[^\pL\pN_])_+|_+($|[^\pL\pN_])`)
)

// markdown makes users' text plain text within a line of Markdown.
func markdown(text string) string {
	return edgeUnderscore.ReplaceAllStringFunc(markdownEscapes.Replace(Text(text)), func(edge string) string {
		return strings.ReplaceAll(edge, "_", `\_`)
	})
}

// markdownCode makes users' text a code span, or plain text where it could break out of one.
func markdownCode(text string) string {
	if text == "" || strings.ContainsAny(text, "`<") {
		return markdown(text)
	}
	return "`" + Text(text) + "`"
}
