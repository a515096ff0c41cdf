//go:build dev

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// schema is what the measurement compares of a tool's input. Predicted and served inputs are both
// read from JSON, so that the comparison shares no code with the mapper.
type schema struct {
	Type       json.RawMessage
	Properties map[string]schema
	Required   []string
	Items      *schema
}

// argument is a property at any depth.
type argument struct {
	required bool
	types    string
}

func (s schema) arguments(prefix string, all map[string]argument) map[string]argument {
	for name, property := range s.Properties {
		all[prefix+name] = argument{slices.Contains(s.Required, name), string(property.Type)}
		property.arguments(prefix+name+".", all)
	}
	if s.Items != nil {
		s.Items.arguments(prefix+"[].", all)
	}
	return all
}

type prediction struct {
	source, name string
	verdict      mapper.Verdict
	codes        []mapper.Code
	arguments    map[string]argument
}

func predict(docs []*document.Document, profile mapper.Profile) []prediction {
	listeners := make([]*mapper.MappedListener, len(docs))
	for i, doc := range docs {
		slug := strings.TrimSuffix(doc.Name, filepath.Ext(doc.Name))
		listeners[i] = mapper.MapDocument(doc, slug, "1", mapper.Options{Profile: profile})
	}
	var predictions []prediction
	for _, l := range mapper.Settle(listeners).Listeners {
		for _, op := range l.Operations {
			p := prediction{source: l.Slug + " " + op.Origin.Label(), name: op.Name, verdict: op.Verdict, codes: op.Codes()}
			if op.Verdict != mapper.Dropped {
				var input schema
				_ = json.Unmarshal(op.Input.AppendJSON(nil), &input) // the mapper writes valid JSON
				p.arguments = input.arguments("", map[string]argument{})
			}
			predictions = append(predictions, p)
		}
	}
	return predictions
}

// score counts operations. An uncertain one is compared by its preview, like one that is published.
type score struct {
	operations, served, uncertain int
	// different differ in verdict, name, argument names or required flags, and otherTypes only in types.
	different, otherTypes int
}

func compare(predictions []prediction, served map[string]tool, verbose bool) score {
	s := score{operations: len(predictions)}
	for _, p := range predictions {
		note := func(count *int, text string) {
			*count++
			if verbose {
				fmt.Printf("  %s (%s %v): %s\n", p.source, p.verdict, p.codes, text)
			}
		}
		if p.verdict == mapper.Uncertain {
			note(&s.uncertain, "is uncertain")
		}
		t, isServed := served[p.source]
		arguments := t.InputSchema.arguments("", map[string]argument{})
		if isServed {
			s.served++
		}
		switch {
		case isServed == (p.verdict == mapper.Dropped):
			note(&s.different, "has another verdict")
		case isServed && t.Name != p.name:
			note(&s.different, "is named "+t.Name)
		case !maps.EqualFunc(arguments, p.arguments, func(a, b argument) bool { return a.required == b.required }):
			note(&s.different, "differs in "+differing(arguments, p.arguments))
		case !maps.Equal(arguments, p.arguments):
			note(&s.otherTypes, "differs in the type of "+differing(arguments, p.arguments))
		}
	}
	return s
}

// differing returns the first argument that isn't the same on both sides.
func differing(served, predicted map[string]argument) string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(served)), maps.Keys(predicted))
	slices.Sort(names)
	for _, name := range names {
		a, isServed := served[name]
		b, isPredicted := predicted[name]
		if a != b || isServed != isPredicted {
			return fmt.Sprintf("%s: served %v, predicted %v", name, a, b)
		}
	}
	return ""
}

func (s score) share(count int) float64 { return float64(count) / float64(s.operations) }

func (s score) String() string {
	return fmt.Sprintf("%d served, %d uncertain, %d different, %d with other types",
		s.served, s.uncertain, s.different, s.otherTypes)
}

// summary is the scores of several gateways.
type summary []score

func (all summary) String() string {
	describe := func(count func(score) int) string {
		var sum, worst float64
		for _, s := range all {
			sum, worst = sum+s.share(count(s)), max(worst, s.share(count(s)))
		}
		return fmt.Sprintf("%.2f%% (worst %.2f%%)", 100*sum/float64(len(all)), 100*worst)
	}
	return "uncertain " + describe(func(s score) int { return s.uncertain }) +
		", different " + describe(func(s score) int { return s.different }) +
		", other types " + describe(func(s score) int { return s.otherTypes })
}
