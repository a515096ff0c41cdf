package calibrate

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// FileName is the profile's file, which is beside the config.
const FileName = ".xmcplint.gateway.yaml"

// formatVersion is raised when a file could no longer be read by an earlier xmcplint, as when a question is added.
const formatVersion = 1

const fileHeader = `# How the gateway behaves, as observed by "xmcplint calibrate learn". Commit this file.
# Calibrate again after the gateway is upgraded. docs/calibrate.md explains each answer.
`

// File returns the text of the profile's file. A question without an answer is a comment in it.
func (r *Result) File() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%sformatVersion: %d\nanswers:\n", fileHeader, formatVersion)
	for _, o := range r.Outcomes {
		switch {
		case o.Status == Answered:
			fmt.Fprintf(&text, "  %s: %s\n", o.Question.Key, o.Answer.Name)
		case o.Kept != nil:
			fmt.Fprintf(&text, "  %s: %s # from an earlier calibration\n", o.Question.Key, o.Kept.Name)
		case o.IsOpen():
			fmt.Fprintf(&text, "  # %s is open\n", o.Question.Key)
		}
	}
	return text.String()
}

// KeepAnswers takes the answers to the untested questions from an earlier profile's file.
// It fails if they are needed and the file has mistakes.
func (r *Result) KeepAnswers(name string, earlier []byte) error {
	if !slices.ContainsFunc(r.Outcomes, Outcome.IsUntested) {
		return nil
	}
	if _, err := Parse(name, earlier); err != nil {
		return err
	}
	answers := document.Parse(name, earlier).Root.Get("answers")
	for i, o := range r.Outcomes {
		for _, answer := range o.Question.Answers {
			if o.IsUntested() && answer.Name == answers.Get(o.Question.Key).Scalar() {
				r.Outcomes[i].Kept = &answer
				answer.apply(&r.Profile)
			}
		}
	}
	return nil
}

// IsFile reports whether text looks like a profile's file, even one with mistakes or a merge conflict.
func IsFile(text string) bool {
	return strings.Contains(text, "formatVersion") && strings.Contains(text, "answers")
}

// Parse reads a profile's file. Its error lists every mistake, each at its place in the named file.
func Parse(name string, content []byte) (mapper.Profile, error) {
	p := fileParser{doc: document.Parse(name, content)}
	if p.doc.Err != nil {
		return mapper.Profile{}, fmt.Errorf("%w; to write the gateway profile again, run xmcplint calibrate learn", p.doc.Err)
	}
	if p.checkVersion() {
		p.readRoot()
	}
	if len(p.mistakes) > 0 {
		return mapper.Profile{}, errors.Join(p.mistakes...)
	}
	return p.profile, nil
}

type fileParser struct {
	doc      *document.Document
	profile  mapper.Profile
	mistakes []error
}

func (p *fileParser) mistake(at document.Span, format string, args ...any) {
	p.mistakes = append(p.mistakes, &document.Mistake{At: at, Message: fmt.Sprintf(format, args...)})
}

func (p *fileParser) checkVersion() bool {
	value := p.doc.Root.Get("formatVersion")
	version, _ := strconv.Atoi(value.Scalar())
	switch {
	case version < 1:
		p.mistake(p.doc.Span(p.doc.Root), "this is not a gateway profile: it needs formatVersion: %d", formatVersion)
	case version > formatVersion:
		p.mistake(p.doc.Span(value),
			"this gateway profile has format %d, and this xmcplint reads formats up to %d; upgrade xmcplint",
			version, formatVersion)
	}
	return len(p.mistakes) == 0
}

func (p *fileParser) readRoot() {
	for _, duplicate := range p.doc.Duplicates {
		p.mistake(p.doc.Span(duplicate.Kept.Key), "the key %s appears twice", wording.Quote(duplicate.Kept.Key.Text))
	}
	if p.doc.SecondDocument.Source != nil {
		p.mistake(p.doc.SecondDocument, "a gateway profile must be one YAML document")
	}
	known := []string{"formatVersion", "answers"}
	for key := range p.doc.Root.Members() {
		if !slices.Contains(known, key.Text) {
			p.mistake(p.doc.Span(key), "unknown key %s%s", wording.Quote(key.Text), wording.HintOrChoices(key.Text, known))
		}
	}
	list := p.doc.Root.Get("answers")
	if !list.IsNull() && !list.Is(document.Map) {
		p.mistake(p.doc.Span(list), "answers must be a map from questions to their answers")
	}
	for key, value := range list.Members() {
		p.readAnswer(key, value)
	}
}

func (p *fileParser) readAnswer(key, value *document.Node) {
	var keys, names []string
	for _, q := range Questions() {
		keys = append(keys, q.Key)
	}
	index := slices.Index(keys, key.Text)
	if index < 0 {
		p.mistake(p.doc.Span(key), "unknown question %s%s", wording.Quote(key.Text), wording.Hint(key.Text, keys))
		return
	}
	for _, answer := range Questions()[index].Answers {
		if answer.Name == value.Scalar() {
			answer.apply(&p.profile)
			return
		}
		names = append(names, answer.Name)
	}
	p.mistake(p.doc.Span(key), "the answer to %s must be %s", key.Text, wording.Choices(names))
}
