package calibrate

import (
	"os"
	"strings"
	"testing"

	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
)

// The stored file has every question and answer name that users' files may have. Never change it.
func TestFormat1StillOpens(t *testing.T) {
	content, err := os.ReadFile("../../testdata/stored/gateway-profile-1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	got, err := Parse(FileName, content)
	if err != nil || got.NSwag != nswag.Before(nswag.V14_2) || got.RequestBodyRef != mapper.Refuses || got.MaxDepth != 8 {
		t.Errorf("got %+v, %v", got, err)
	}
	// Each line's comment lists the question's other answers.
	for line := range strings.Lines(string(content)) {
		entry, others, _ := strings.Cut(line, " # or ")
		key, _, _ := strings.Cut(entry, ":")
		for other := range strings.FieldsSeq(others) {
			if _, err := Parse(FileName, []byte("formatVersion: 1\nanswers:\n"+key+": "+other)); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestMistakesInTheFile(t *testing.T) {
	const start = "formatVersion: 1\nanswers:\n"
	for text, want := range map[string]string{
		"":                                  "run xmcplint calibrate learn",
		"[a]":                               "p.yaml:1:1: this is not a gateway profile",
		"formatVersion: 2\nmore: 1":         "p.yaml:1:16: this gateway profile has format 2, and this xmcplint reads formats up to 1; upgrade xmcplint",
		"formatVersion: 1\nanswer: {}":      `p.yaml:2:1: unknown key "answer"; did you mean "answers"?`,
		"formatVersion: 1\nanswers: [a]":    "p.yaml:2:10: answers must be a map",
		start + "  allof: merged":           `p.yaml:3:3: unknown question "allof"; did you mean "all-of"?`,
		start + "  all-of: [merged]":        "p.yaml:3:3: the answer to all-of must be merged, ignored or dropped",
		start + "  enum: copied\n  enum: x": `p.yaml:4:3: the key "enum" appears twice`,
		start + "---\na: b":                 "must be one YAML document",
	} {
		if got, err := Parse("p.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) || got.IsCalibrated() {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAFileAsWindowsSavesIt(t *testing.T) {
	content := []byte{0xFF, 0xFE}
	for _, c := range []byte("formatVersion: 1\r\nanswers:\r\n  max-depth: 9\r\n  nswag: 14.2\r\n") {
		content = append(content, c, 0)
	}
	if got, err := Parse(FileName, content); err != nil || got != (mapper.Profile{MaxDepth: 9, NSwag: nswag.V14_2}) {
		t.Errorf("got %+v, %v", got, err)
	}
}
