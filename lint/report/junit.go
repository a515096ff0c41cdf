package report

import (
	"encoding/xml"
	"fmt"
)

type (
	junitSuites struct {
		XMLName  xml.Name      `xml:"testsuites"`
		Name     string        `xml:"name,attr"`
		Tests    int           `xml:"tests,attr"`
		Failures int           `xml:"failures,attr"`
		Suites   []*junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name     string      `xml:"name,attr"`
		Tests    int         `xml:"tests,attr"`
		Failures int         `xml:"failures,attr"`
		Cases    []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name      string        `xml:"name,attr"`
		Classname string        `xml:"classname,attr"`
		File      string        `xml:"file,attr"`
		Line      int           `xml:"line,attr,omitempty"`
		Failure   *junitFailure `xml:"failure"`
		Output    string        `xml:"system-out,omitempty"`
	}
	junitFailure struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr"`
		Detail  string `xml:",chardata"`
	}
)

// writeJUnit makes a suite of each file and a case of each finding. Only those that fail the run are failures.
func writeJUnit(w Writer, c *Check) {
	all, suites := junitSuites{Name: "xmcplint"}, map[string]*junitSuite{}
	counts := map[[2]string]int{}
	add := func(name string, test junitCase) {
		file, key := Text(c.repoPath(name)), [2]string{name, test.Name}
		counts[key]++
		if counts[key] > 1 { // GitLab keeps only the first test with a name
			test.Name += fmt.Sprintf(" (%d)", counts[key])
		}
		if suites[name] == nil {
			suites[name] = &junitSuite{Name: file}
			all.Suites = append(all.Suites, suites[name])
		}
		suite := suites[name]
		test.Classname, test.File = file, file
		suite.Cases, suite.Tests, all.Tests = append(suite.Cases, test), suite.Tests+1, all.Tests+1
		if test.Failure != nil {
			suite.Failures, all.Failures = suite.Failures+1, all.Failures+1
		}
	}
	for _, f := range c.Findings {
		at := f.At.Start
		test := junitCase{Name: fmt.Sprintf("%s at %d:%d", f.Rule.ID, at.Line, at.Column), Line: at.Line}
		detail := Line(location(c.repoPath(f.At.File), f.At) + ": " + withHelp(f))
		if c.fails(f) {
			test.Failure = &junitFailure{Text(f.Message()), f.Rule.ID, detail}
		} else {
			test.Output = string(f.Severity) + ": " + detail
		}
		add(f.At.File, test)
	}
	if c.HidesFailure() { // or the report would pass where the run fails
		add("xmcplint", junitCase{Name: "hidden findings", Failure: &junitFailure{c.HiddenNote(), "hidden", c.HiddenNote()}})
	}
	// A clean file gets one passing case, since viewers treat an empty report as broken.
	var names []string
	for l := range c.Reported() {
		names = append(names, l.File)
	}
	for _, app := range c.Apps {
		names = append(names, app.Folder)
	}
	for _, name := range names {
		if suites[name] == nil {
			add(name, junitCase{Name: "checked"})
		}
	}
	fmt.Fprint(w, xml.Header)
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	_ = encoder.Encode(all) // w keeps its errors
	fmt.Fprintln(w)
}
