// Package lint maps a project, runs rules over it, and applies severities, ignores and fixes. Its results are plain data.
package lint

import (
	"fmt"
	"strings"

	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Severity is how much a finding matters.
type Severity string

// The severities. Off is only for settings.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
	Off     Severity = "off"
)

// Rank orders severities: Off is 0 and Error the highest.
func (s Severity) Rank() int {
	switch s {
	case Error:
		return 3
	case Warning:
		return 2
	case Info:
		return 1
	default:
		return 0
	}
}

// Reaches reports whether s fails a run at threshold. Nothing does at Off.
func (s Severity) Reaches(threshold Severity) bool {
	return threshold != Off && s.Rank() >= threshold.Rank()
}

// ParseSeverity reads a severity's name.
func ParseSeverity(name string) (Severity, error) {
	if s := Severity(name); s.Rank() > 0 || s == Off {
		return s, nil
	}
	names := []string{"error", "warning", "info", "off"}
	return "", fmt.Errorf("unknown severity %s%s", wording.Quote(name), wording.HintOrChoices(name, names))
}

// Basis is what a rule's claim is based on.
type Basis string

// The bases. The first four are about the gateway, which is closed source.
const (
	Manual   Basis = "manual"   // its manual says so
	NSwag    Basis = "NSwag"    // its parser was seen to do so
	Observed Basis = "observed" // calibrate saw it on the user's gateway
	Assumed  Basis = "assumed"  // we assume so
	OpenAPI  Basis = "OpenAPI"  // the specification says so
	Clients  Basis = "clients"  // MCP clients and model APIs
	Azure    Basis = "Azure"    // the source and docs of the Azure Functions MCP extension
	Advice   Basis = "advice"   // our own
)

// Rule is one check and its documentation.
type Rule struct {
	ID       string
	Severity Severity
	Basis    Basis
	// Summary is one sentence, and Doc the Markdown that follows it on the rule's page.
	Summary, Doc string
	// HasRepairs must be set if it offers fixes of the kind [autofix.Repair]. Only those rules run while a bundle is repaired.
	HasRepairs bool

	// Typos says where to search for a typo behind one of its findings.
	Typos TypoSearch
	// A rule has one or more of these. They only read what they are given, and run in parallel.
	OnListener func(*Pass, *mapper.MappedListener)
	OnApp      func(*Pass, *azure.App)
	// OnOverlay gets a bundle, and what its overlay has done.
	OnOverlay func(*Pass, *mapper.MappedListener, *bundle.OverlayEffects)
	// OnOutput gets the file that xmcplint bundle wrote for a listener, and the bundle that it would write now.
	OnOutput func(pass *Pass, written, current *document.Document)
	// OnTools gets the tools of one listener or app that are neither dropped nor unresolved.
	OnTools func(*Pass, []*mapper.Tool)
	// OnProject is for the few rules that compare the tools of several listeners.
	OnProject func(*ProjectPass)
}

// TypoSearch is how far from a finding the typo can be that has caused it.
type TypoSearch uint8

// The places to search.
const (
	NoTypos TypoSearch = iota
	TyposNearby
	TyposAnywhere
)

// Markdown returns Doc with backticks, which Go's raw strings can't hold, in place of ´.
func (r *Rule) Markdown() string { return strings.ReplaceAll(strings.TrimSpace(r.Doc), "´", "`") }
