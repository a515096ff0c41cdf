// Package api answers the browser page's calls. It decides nothing: it calls rules.Check, and
// writes the result as web/src/protocol.ts describes it.
package api

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/calibrate"
	"xmcplint/mapper/document"
	"xmcplint/rules"
)

type reply struct {
	Result any    `json:"result,omitzero"`
	Error  string `json:"error,omitempty"`
}

// Call runs a method on its JSON parameters, and returns a reply as JSON.
func Call(method string, parameters []byte) []byte {
	result, err := call(method, parameters)
	answer := reply{Result: result}
	if err != nil {
		answer = reply{Error: err.Error()}
	}
	text, _ := json.Marshal(answer, jsontext.AllowInvalidUTF8(true)) // our own types always encode
	return text
}

func call(method string, parameters []byte) (any, error) {
	switch method {
	case "check":
		return with(parameters, check)
	case "fix":
		return with(parameters, fix)
	case "decode":
		return with(parameters, decode)
	case "checkProfile":
		return with(parameters, func(file textFile) (bool, error) {
			_, err := file.profile()
			return true, err
		})
	case "rulePage":
		return with(parameters, rulePage)
	}
	return nil, fmt.Errorf("there is no method %q", method)
}

func with[P, R any](parameters []byte, method func(P) (R, error)) (any, error) {
	var p P
	if err := json.Unmarshal(parameters, &p, jsontext.AllowInvalidUTF8(true)); err != nil {
		return nil, err
	}
	return method(p)
}

type textFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (f *textFile) profile() (mapper.Profile, error) {
	if f == nil {
		return mapper.Profile{}, nil
	}
	return calibrate.Parse(f.Name, []byte(f.Text))
}

type listener struct {
	textFile
	Slug    string    `json:"slug"`
	Profile *textFile `json:"profile"`
}

func (l listener) lint(project lint.Project) (*lint.Result, error) {
	profile, err := l.Profile.profile()
	if err != nil {
		return nil, err
	}
	project.Files = []lint.File{{Name: l.Name, Slug: strings.TrimSpace(l.Slug), Content: []byte(l.Text)}}
	project.Settings.Profile = profile
	result := rules.Check(project)
	if len(result.Failures) > 0 {
		return nil, result.Failures[0]
	}
	if len(result.Listeners) == 0 {
		return nil, fmt.Errorf("%s has Azure Functions bindings; check it with the command line", l.Name)
	}
	return result, nil
}

type fixRequest struct {
	listener
	Unsafe bool `json:"unsafe"`
}

type fixed struct {
	Text  string `json:"text"`
	Count int    `json:"count"`
}

func fix(request fixRequest) (fixed, error) {
	project := lint.Project{Fixes: []lint.FixKind{lint.Safe}}
	if request.Unsafe {
		project.Fixes = lint.AllFixes
	}
	result, err := request.lint(project)
	if err != nil {
		return fixed{}, err
	}
	if rewrite := result.Listeners[0].Rewrite; rewrite != nil {
		return fixed{rewrite.Text, len(rewrite.Fixed)}, nil
	}
	return fixed{Text: request.Text}, nil
}

type decoded struct {
	Text      string `json:"text"`
	IsUnicode bool   `json:"isUnicode"`
}

func decode(content []byte) (decoded, error) {
	source := document.NewSource("", content)
	return decoded{source.Text, source.NotUnicode < 0}, nil
}

func rulePage(id string) (string, error) {
	rule := rules.Find(id)
	if rule == nil {
		return "", fmt.Errorf("there is no rule %q", id)
	}
	return rules.Page(rule), nil
}
