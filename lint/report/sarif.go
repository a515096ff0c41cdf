package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper/wording"
)

// The part of SARIF 2.1.0 that we write. Azure DevOps requires fullName, automationDetails and the rules' names.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name     string      `json:"name"`
				FullName string      `json:"fullName"`
				Version  string      `json:"version"`
				Rules    []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		AutomationDetails struct {
			ID string `json:"id"`
		} `json:"automationDetails"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
		Invocations []sarifInvocation `json:"invocations,omitempty"`
	}
	sarifInvocation struct {
		IsSuccessful  bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifRule struct {
		ID                   string    `json:"id"`
		Name                 string    `json:"name"`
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
		Fingerprints     sarifFingerprints `json:"partialFingerprints"`
	}
	sarifFingerprints struct {
		Own string `json:"xmcplint/v2"`
		// GitHub reads no other fingerprint.
		LineHash string `json:"primaryLocationLineHash"`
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

// GitHub rejects a run with more results than this, and shows only the 5,000 most severe.
const maxSARIFResults = 25_000

// SARIFNote says how many findings SARIF leaves out. It is "" if there are none.
func (c *Check) SARIFNote() string {
	if len(c.Findings) <= maxSARIFResults {
		return ""
	}
	return fmt.Sprintf("the SARIF report leaves out the least severe %s, because GitHub takes at most %d",
		wording.Count(len(c.Findings)-maxSARIFResults, "finding"), maxSARIFResults)
}

func writeSARIF(w Writer, c *Check) {
	findings := slices.SortedStableFunc(slices.Values(c.Findings), func(a, b *lint.Finding) int {
		return b.Severity.Rank() - a.Severity.Rank()
	})
	findings = findings[:min(len(findings), maxSARIFResults)]
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: make([]sarifResult, 0, len(findings))}
	if note := c.SARIFNote(); note != "" {
		run.Invocations = []sarifInvocation{{true, []sarifNotification{{"warning", sarifMessage(note)}}}}
	}
	driver := &run.Tool.Driver
	driver.Name, driver.FullName, driver.Version = "xmcplint", strings.TrimSpace("xmcplint "+c.Version), c.Version
	// An upload replaces the earlier one of its category, so runs in different folders need different categories.
	run.AutomationDetails.ID = path.Join("xmcplint", c.repoPath(".")) + "/"
	ruleIndex, occurrences := map[*lint.Rule]int{}, map[lint.Identity]int{}
	for _, f := range findings {
		if _, listed := ruleIndex[f.Rule]; !listed {
			ruleIndex[f.Rule], driver.Rules = len(driver.Rules), append(driver.Rules, sarifRuleOf(f.Rule))
		}
		identity := f.Identity()
		if identity.Source != "" {
			identity.Source = c.repoPath(identity.Source)
		}
		occurrences[identity]++
		hash := fingerprint(identity, occurrences[identity])
		run.Results = append(run.Results, sarifResult{
			RuleID: f.Rule.ID, RuleIndex: ruleIndex[f.Rule], Level: sarifLevels[f.Severity],
			Message:          sarifMessage(withHelp(f)),
			Locations:        []sarifLocation{c.sarifLocation(f.Place, 0)},
			RelatedLocations: c.sarifRelatedLocations(f),
			Fingerprints:     sarifFingerprints{hash, hash},
		})
	}
	JSON(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func (c *Check) sarifRelatedLocations(f *lint.Finding) []sarifLocation {
	var locations []sarifLocation
	for _, related := range f.Related {
		locations = append(locations, c.sarifLocation(related, len(locations)+1))
	}
	for _, ref := range f.Trail() {
		place := lint.Place{At: ref.At, Label: "reached through this $ref"}
		locations = append(locations, c.sarifLocation(place, len(locations)+1))
	}
	return locations
}

func sarifRuleOf(rule *lint.Rule) sarifRule {
	summary, help := sarifMessage(rule.Summary), sarifBraces.Replace(rule.Markdown())
	out := sarifRule{ID: rule.ID, ShortDescription: summary, FullDescription: summary, Help: sarifText{help, help}}
	// The name must differ from the id, and should be in Pascal case.
	for word := range strings.SplitSeq(rule.ID, "-") {
		out.Name += strings.ToUpper(word[:1]) + word[1:]
	}
	out.DefaultConfiguration.Level = sarifLevels[rule.Severity]
	return out
}

// In SARIF's messages, {0} is a placeholder and [text](target) is a link.
var (
	sarifBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	sarifBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

func sarifMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = sarifBrackets.Replace(text)
	}
	return sarifText{Text: sarifBraces.Replace(text)}
}

func fingerprint(id lint.Identity, occurrence int) string {
	parts := []string{id.Rule, id.Source, id.Key, id.Operation, strconv.Itoa(occurrence)}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}

func (c *Check) sarifLocation(place lint.Place, id int) sarifLocation {
	at := placeOf(place.At)
	out := sarifLocation{ID: id, Message: sarifMessage(place.Label)}
	out.Physical.Artifact.URI = (&url.URL{Path: c.repoPath(at.File)}).String()
	region := &out.Physical.Region
	region.StartLine, region.StartColumn = at.Line, at.Column
	region.EndLine, region.EndColumn = at.EndLine, at.EndColumn
	return out
}
