package report

import (
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"strconv"
	"strings"

	"xmcplint/lint"
)

// The part of SARIF 2.1.0 that we write.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name    string      `json:"name"`
				Version string      `json:"version"`
				Rules   []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID                   string    `json:"id"`
		ShortDescription     sarifText `json:"shortDescription"`
		FullDescription      sarifText `json:"fullDescription"`
		Help                 sarifText `json:"help"`
		DefaultConfiguration struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifResult struct {
		RuleID           string            `json:"ruleId"`
		RuleIndex        int               `json:"ruleIndex"`
		Level            string            `json:"level"`
		Message          sarifText         `json:"message"`
		Locations        []sarifLocation   `json:"locations"`
		RelatedLocations []sarifLocation   `json:"relatedLocations,omitempty"`
		Fingerprints     map[string]string `json:"partialFingerprints"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitzero"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine   int `json:"startLine"`
				StartColumn int `json:"startColumn"`
				EndLine     int `json:"endLine"`
				EndColumn   int `json:"endColumn"`
			} `json:"region"`
		} `json:"physicalLocation"`
		Message sarifText `json:"message,omitzero"`
	}
)

var sarifLevels = map[lint.Severity]string{lint.Error: "error", lint.Warning: "warning", lint.Info: "note"}

func writeSARIF(w Writer, c *Check) {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: make([]sarifResult, 0, len(c.Findings))}
	driver := &run.Tool.Driver
	driver.Name, driver.Version = "xmcplint", c.Version
	ruleIndex, occurrences := map[*lint.Rule]int{}, map[lint.Identity]int{}
	for _, f := range c.Findings {
		if _, listed := ruleIndex[f.Rule]; !listed {
			ruleIndex[f.Rule], driver.Rules = len(driver.Rules), append(driver.Rules, sarifRuleOf(f.Rule))
		}
		identity := f.Identity()
		if identity.Source != "" {
			identity.Source = c.repoPath(identity.Source)
		}
		occurrences[identity]++
		result := sarifResult{
			RuleID: f.Rule.ID, RuleIndex: ruleIndex[f.Rule], Level: sarifLevels[f.Severity], Message: sarifMessage(withHelp(f)),
			Locations:    []sarifLocation{c.sarifLocation(f.Place, 0)},
			Fingerprints: map[string]string{"xmcplint/v2": fingerprint(identity, occurrences[identity])},
		}
		for _, related := range f.Related {
			result.RelatedLocations = append(result.RelatedLocations, c.sarifLocation(related, len(result.RelatedLocations)+1))
		}
		for _, ref := range f.Trail() {
			result.RelatedLocations = append(result.RelatedLocations, c.sarifLocation(lint.Place{At: ref.At, Label: "reached through this $ref"}, len(result.RelatedLocations)+1))
		}
		run.Results = append(run.Results, result)
	}
	JSON(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func sarifRuleOf(rule *lint.Rule) sarifRule {
	out := sarifRule{ID: rule.ID, ShortDescription: sarifText{Text: rule.Summary}, FullDescription: sarifText{Text: rule.Summary}, Help: sarifText{rule.Markdown(), rule.Markdown()}}
	out.DefaultConfiguration.Level = sarifLevels[rule.Severity]
	return out
}

// In SARIF's plain text, [text](target) is a link.
func sarifMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifText{Text: text}
}

func fingerprint(id lint.Identity, occurrence int) string {
	sum := sha256.Sum256([]byte(strings.Join([]string{id.Rule, id.Source, id.Key, id.Operation, strconv.Itoa(occurrence)}, "\x00")))
	return hex.EncodeToString(sum[:16])
}

func (c *Check) sarifLocation(place lint.Place, id int) sarifLocation {
	at := placeOf(place.At)
	out := sarifLocation{ID: id, Message: sarifMessage(place.Label)}
	out.Physical.Artifact.URI = (&url.URL{Path: c.repoPath(at.File)}).String()
	region := &out.Physical.Region
	region.StartLine, region.StartColumn, region.EndLine, region.EndColumn = at.Line, at.Column, at.EndLine, at.EndColumn
	return out
}
