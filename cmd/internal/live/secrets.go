package live

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"xmcplint/mapper/document"
)

const redacted = "[redacted]"

// Secrets removes the credentials in use from what a server sends back. The zero Secrets removes nothing.
//
// It knows no escape syntax. It removes a credential as it was sent, any text that has its letters and digits in order
// (see [echoFinder]), and any random-looking word that is long enough to hold it in some other form.
type Secrets struct {
	// distinctive credentials can't appear by chance. A simple one, such as the test token "order", can.
	distinctive, simple []string
	echoes              *echoFinder
	// unremovable are the credentials that stay in a tool list: the simple ones, and those too short to redact at all.
	unremovable []string
	// opaqueLength is the length from which a random-looking word is removed.
	opaqueLength int
	// isOurs reports whether such a word is in the user's own files, and so is not an echo. It may be nil.
	isOurs func(word string) bool
}

// Secrets returns those for the credentials that the options hold.
func (o Options) Secrets() Secrets { return newSecrets([]string{o.Token, o.FunctionsKey}) }

// credentialsIn returns those in an address, decoded.
func credentialsIn(address *url.URL) []string {
	var values []string
	isCredential := regexp.MustCompile(`(?i)^(code|sig|jwt|auth|.*(token|key|secret|password))$`).MatchString
	for pair := range strings.SplitSeq(address.RawQuery, "&") {
		name, value, _ := strings.Cut(pair, "=")
		if isCredential(name) {
			decoded, _ := url.PathUnescape(value)
			values = append(values, cmp.Or(decoded, value))
		}
	}
	if user := address.User; user != nil {
		password, _ := user.Password()
		header := base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
		values = append(values, cmp.Or(password, user.Username()), header)
	}
	return values
}

// secretsOf adds the long values in an address's query, since a key may have any name, or none.
func secretsOf(address *url.URL, credentials []string) Secrets {
	const shortestKey = 16
	// A value such as 2026-01-01-preview may well be in a tool, where removing it would look like drift.
	isWords := regexp.MustCompile(`^(([A-Z]?[a-z]+\d?|\d{1,4})([-_.,/ ]|$))+$`).MatchString
	var words []string
	for pair := range strings.SplitSeq(address.RawQuery, "&") {
		_, value, _ := strings.Cut(pair, "=")
		if strings.Trim(value, "=") == "" {
			value = pair
		}
		decoded, _ := url.PathUnescape(value)
		value = cmp.Or(decoded, value)
		switch {
		case len(value) < shortestKey || slices.Contains(credentials, value):
		case isWords(value):
			words = append(words, value)
		default:
			credentials = append(credentials, value)
		}
	}
	s := newSecrets(credentials)
	s.simple = append(s.simple, words...)
	return s
}

const shortestSecret = 4

func newSecrets(values []string) Secrets {
	const shortestOpaqueWord = 32
	var s Secrets
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) }) // one may contain another
	for _, value := range values {
		switch {
		case value == "":
		case len(value) < shortestSecret:
			s.unremovable = append(s.unremovable, value)
		case isSimple(value):
			s.simple, s.unremovable = append(s.simple, value), append(s.unremovable, value)
		default:
			s.distinctive = append(s.distinctive, value)
			// A denser encoding saves up to a quarter.
			s.opaqueLength = max(len(value)*3/4, shortestOpaqueWord)
		}
	}
	if len(s.distinctive) > 0 {
		s.echoes = newEchoFinder(s.distinctive)
	}
	return s
}

// isSimple reports whether a credential is short and could be an ordinary word or number.
func isSimple(value string) bool {
	isWord := !strings.ContainsFunc(value, func(r rune) bool { return r > 0x7F || !isLetter(byte(r)) })
	return len(value) < convincingLength && (isWord || strings.Trim(value, "0123456789") == "")
}

// Redact removes the credentials from text that is about to be printed.
func (s Secrets) Redact(text string) string {
	text = s.redactDistinctive(text)
	for _, word := range s.simple {
		text = regexp.MustCompile(`\b`+regexp.QuoteMeta(word)+`\b`).ReplaceAllLiteralString(text, redacted)
	}
	return text
}

// RemainIn reports whether a text holds a credential that looks like an ordinary word, and so was not redacted.
func (s Secrets) RemainIn(text string) bool {
	return slices.ContainsFunc(s.unremovable, func(word string) bool {
		if len(word) < shortestSecret { // it is a part of many words
			return regexp.MustCompile(`(^|[\W_]|\\[nrt]|%20)` + regexp.QuoteMeta(word) + `($|[\W_])`).MatchString(text)
		}
		start, end := newEchoFinder([]string{word}).next(text)
		return start < end || strings.Contains(strings.ToLower(text), strings.ToLower(word))
	})
}

func (s Secrets) redactDistinctive(text string) string {
	if s.echoes == nil {
		return text
	}
	for _, secret := range s.distinctive {
		text = strings.ReplaceAll(text, secret, redacted)
	}
	return replaceSpans(replaceSpans(text, s.echoes.next), s.nextOpaqueWord)
}

// replaceSpans redacts each span that next finds. It gets the rest of the text, and returns an empty span for none.
func replaceSpans(text string, next func(rest string) (start, end int)) string {
	var done strings.Builder
	for {
		start, end := next(text)
		if start == end && done.Len() == 0 {
			return text
		}
		if start == end {
			return done.String() + text
		}
		done.WriteString(text[:start] + redacted)
		text = text[end:]
	}
}

func (s Secrets) nextOpaqueWord(text string) (start, end int) {
	for start, end := range words(text) {
		word := text[start:end]
		isOpaque := len(word) >= s.opaqueLength && randomLength(word) >= s.opaqueLength/2
		if isOpaque && (s.isOurs == nil || !s.isOurs(word)) {
			return start, end
		}
	}
	return 0, 0
}

// redactDocument returns a JSON reply without credentials, so that none can reach a message or a snapshot.
// In a tool list, redact must leave the simple ones, since removing an ordinary word would make the comparison wrong.
func (s Secrets) redactDocument(doc *document.Document, redact func(string) string) *document.Document {
	if s.echoes == nil && len(s.simple) == 0 || doc.Err != nil {
		return doc
	}
	var changed []byte
	copied := 0
	var visit func(*document.Node)
	visit = func(n *document.Node) {
		for key, value := range n.WrittenMembers() {
			visit(key)
			visit(value)
		}
		for item := range n.Items() {
			visit(item)
		}
		if text := redact(n.Text); text != n.Text {
			span := doc.Span(n)
			changed, copied = document.AppendQuoted(append(changed, doc.Text[copied:span.Start]...), text), span.End
		}
	}
	visit(doc.Root)
	if changed == nil {
		return doc
	}
	return parseJSON(doc.Name, string(changed)+doc.Text[copied:])
}

func parseJSON(name, text string) *document.Document {
	return document.ParseSource(document.SourceOf(name, text), document.JSON)
}
