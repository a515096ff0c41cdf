//go:build dev

package main

import (
	"iter"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"xmcplint/mapper/document"
)

// sample is a document in block YAML or indented JSON, edited line by line as people do.
type sample struct {
	name  string
	lines []string
}

func newSample(name, text string) sample {
	return sample{name, strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")}
}

type edit struct {
	sample     sample
	line       int
	what, text string
}

// A mistake returns the lines that replace the block under one line, or false where it doesn't apply.
type mistake struct {
	name  string
	apply func(block []string) ([]string, bool)
}

var keyLine = regexp.MustCompile(`^(\s*(?:- )?["']?)([^\s"':#][^"':]*)(["']?:)(\s.*)?$`)

var wrongValues = []string{
	`null`, `""`, `"text"`, `true`, `"False"`, `7`, `1.5`, `-1e30`, `[]`, `["a"]`, `[null]`, `[{}]`, `[["a"]]`,
	`{}`, `{"a": "b"}`, `{"a": null}`, `{"a": {}}`, `{"a": ["b"]}`, `{"$ref": "#/nowhere"}`, `{"$ref": "#/info"}`,
}

var strayMembers = []string{
	`"required": true`, `"x-mcp-enabled": true`, `"x-owner": {"team": "a"}`,
	`"tags": ["a"]`, `"description": "text"`, `"type": "object"`,
}

var (
	lineMistakes = []mistake{
		{"line deleted", func(b []string) ([]string, bool) { return b[1:], true }},
		{"block deleted", func([]string) ([]string, bool) { return nil, true }},
		{"block repeated", func(b []string) ([]string, bool) { return slices.Concat(b, b), true }},
		{"tab on a blank line", func(b []string) ([]string, bool) { return slices.Concat([]string{"\t"}, b), true }},
	}
	shifts      = []mistake{shift(1, false), shift(-1, false), shift(2, false), shift(-2, false), shift(2, true), shift(-2, true)}
	keyMistakes = []mistake{
		rekey("key misspelt", func(key string) string { return key[:len(key)/2] + key[len(key)/2+1:] }),
		rekey("key capitalized", func(key string) string { return strings.ToUpper(key[:1]) + key[1:] }),
		rekey("key in capitals", strings.ToUpper),
	}
	valueMistakes = mistakesFrom(wrongValues, revalue)
	strayMistakes = mistakesFrom(strayMembers, addStray)
)

func mistakesFrom(texts []string, makeMistake func(string) mistake) []mistake {
	var mistakes []mistake
	for _, text := range texts {
		mistakes = append(mistakes, makeMistake(text))
	}
	return mistakes
}

func shift(by int, wholeBlock bool) mistake {
	name := "line shifted"
	if wholeBlock {
		name = "block shifted"
	}
	return mistake{name, func(block []string) ([]string, bool) {
		block = slices.Clone(block)
		for i, line := range block {
			if i == 0 || wholeBlock {
				block[i] = strings.Repeat(" ", max(indentOf(line)+by, 0)) + strings.TrimLeft(line, " ")
			}
		}
		return block, true
	}}
}

func rekey(name string, change func(string) string) mistake {
	return onKey(name, func(parts, block []string) []string {
		return slices.Concat([]string{parts[1] + change(parts[2]) + parts[3] + parts[4]}, block[1:])
	})
}

func revalue(value string) mistake {
	return onKey("value "+value, func(parts, block []string) []string {
		line := parts[1] + parts[2] + parts[3] + " " + value
		if strings.HasSuffix(parts[1], `"`) && strings.HasSuffix(block[len(block)-1], ",") {
			line += ","
		}
		return []string{line}
	})
}

func addStray(member string) mistake {
	return onKey("stray "+member, func(parts, block []string) []string {
		line := strings.Repeat(" ", indentOf(block[0])) + member
		if strings.HasSuffix(parts[1], `"`) && parts[4] != "" {
			line += ","
		}
		return slices.Concat([]string{line}, block)
	})
}

func onKey(name string, change func(parts, block []string) []string) mistake {
	return mistake{name, func(block []string) ([]string, bool) {
		parts := keyLine.FindStringSubmatch(block[0])
		if parts == nil {
			return nil, false
		}
		return change(parts, block), true
	}}
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func (s sample) apply(line int, change mistake) (edit, bool) {
	indent, end := indentOf(strings.Replace(s.lines[line], "- ", "  ", 1)), line+1
	if !strings.HasPrefix(strings.TrimSpace(s.lines[line]), "- ") {
		indent = indentOf(s.lines[line])
	}
	for end < len(s.lines) && (indentOf(s.lines[end]) > indent || s.lines[end] == "") {
		end++
	}
	if end > line+1 && end < len(s.lines) && indentOf(s.lines[end]) == indent &&
		strings.ContainsAny(s.lines[end][indent:][:1], "}]") {
		end++
	}
	block, applies := change.apply(s.lines[line:end])
	return edit{s, line, change.name, strings.Join(slices.Concat(s.lines[:line], block, s.lines[end:]), "\n")}, applies
}

// randomEdits draws each family of mistakes equally often.
func randomEdits(samples []sample, count int, random *rand.Rand) iter.Seq[edit] {
	families := [][]mistake{lineMistakes, shifts, keyMistakes, valueMistakes, strayMistakes}
	return func(yield func(edit) bool) {
		for made := 0; made < count; {
			s, family := samples[random.IntN(len(samples))], families[random.IntN(len(families))]
			edited, applies := s.apply(random.IntN(len(s.lines)), family[random.IntN(len(family))])
			if !applies || edited.text == strings.Join(s.lines, "\n") {
				continue
			}
			if made++; !yield(edited) {
				return
			}
		}
	}
}

func allEdits(samples []sample) iter.Seq[edit] {
	return func(yield func(edit) bool) {
		for _, s := range inEveryForm(samples) {
			for line := range s.lines {
				for _, change := range slices.Concat(lineMistakes[1:2], keyMistakes, valueMistakes) {
					if edited, applies := s.apply(line, change); applies && !yield(edited) {
						return
					}
				}
			}
		}
	}
}

// inEveryForm returns each YAML sample as OpenAPI 3 and Swagger 2, in YAML and JSON.
func inEveryForm(samples []sample) []sample {
	var forms []sample
	for _, s := range samples {
		text := strings.Join(s.lines, "\n")
		for i, text := range []string{text, strings.Replace(text, "openapi: 3", "openapi: 2", 1)} {
			name := []string{"openapi3", "swagger2"}[i]
			asJSON := jsontext.Value(document.Parse(s.name, []byte(text)).Root.JSON())
			_ = asJSON.Indent(jsontext.WithIndent("  ")) // our own JSON is valid
			forms = append(forms, newSample(name+".yaml", text), newSample(name+".json", asJSON.String()))
		}
	}
	return forms
}
