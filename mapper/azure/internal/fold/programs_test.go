package fold

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

var (
	seed     = flag.Uint64("seed", 1, "the seed of the generated programs")
	programs = flag.Int("programs", 300, "the number of programs in each language")
)

const grammars = "../../../../testdata/azure/programs/"

// generator writes programs in and around the subset that is folded.
type generator struct {
	rules  map[string][]string
	random *rand.Rand
	number int
}

var placeholder = regexp.MustCompile(`→*«\w+»|№`)

func (g *generator) expand(name string, depth int) string {
	choices := g.rules[name]
	if depth > 6 { // the first choice of each rule ends soon
		choices = choices[:1]
	}
	return placeholder.ReplaceAllStringFunc(choices[g.random.IntN(len(choices))], func(found string) string {
		if found == "№" {
			g.number++
			return strconv.Itoa(g.number)
		}
		indent, name, _ := strings.Cut(strings.TrimSuffix(found, "»"), "«")
		return indent + strings.ReplaceAll(g.expand(name, depth+1), "¶", "¶"+indent)
	})
}

// recorder is an environment with one file, whose library only has lib.report(number, values…).
type recorder struct {
	machine *Machine
	code    tokens.List
	reports map[string][]*Value
}

func (*recorder) Resolve(_, _ string) (string, bool)  { return "", false }
func (*recorder) Escaped(*Value, document.Span)       {}
func (r *recorder) Tokens(string) (tokens.List, bool) { return r.code, true }

func (r *recorder) Call(call *Call) *Value {
	if call.Method != "report" {
		return nil
	}
	if len(call.Arguments) > 0 {
		r.reports[call.Arguments[0].Text] = mapped(call.Arguments[1:], r.machine.Snapshot)
	}
	return NewUnknown(call.At)
}

// agrees reports whether the parts of a folded value that are known are those of the real one.
func agrees(folded, actual *Value) bool {
	switch {
	case folded.Kind == Unknown || folded.Kind >= JSON:
		return true
	case folded.IsAbsent():
		return actual.IsAbsent()
	case folded.Kind != actual.Kind || folded.Text != actual.Text:
		return false
	}
	for i, item := range folded.Items {
		if folded.Kind == Map && item.Kind == Unknown { // JSON leaves its key out if it is undefined
			return true
		}
		if i >= len(actual.Items) || !agrees(item, actual.Items[i]) || folded.Kind == Map && folded.Keys[i].Text != actual.Keys[i].Text {
			return false
		}
	}
	return len(folded.Items) == len(actual.Items)
}

func TestPythonAgreesWithItsInterpreter(t *testing.T) {
	compare(t, tokens.Python, "python.grammar", "python3", "run.py")
}

func TestJavaScriptAgreesWithItsInterpreter(t *testing.T) {
	compare(t, tokens.JavaScript, "javascript.grammar", "node", "run.cjs")
}

func generate(t *testing.T, grammar string) []string {
	text, err := os.ReadFile(grammars + grammar)
	if err != nil {
		t.Fatal(err)
	}
	g := &generator{rules: map[string][]string{}, random: rand.New(rand.NewPCG(*seed, 0))}
	for line := range strings.Lines(string(text)) {
		name, choice, _ := strings.Cut(strings.TrimSpace(line), " = ")
		g.rules[name] = append(g.rules[name], choice)
	}
	layout := strings.NewReplacer("¶", "\n", "→", "  ")
	return mapped(make([]string, *programs), func(string) string { return layout.Replace(g.expand("program", 0)) })
}

func compare(t *testing.T, language tokens.Language, grammar, interpreter, runner string) {
	if exec.Command(interpreter, "--version").Run() != nil {
		t.Skip(interpreter + " is not installed")
	}
	texts := generate(t, grammar)
	input, _ := json.Marshal(texts)
	command := exec.Command(interpreter, grammars+runner)
	command.Stdin = bytes.NewReader(input)
	output, err := command.Output()
	var results []map[string][]string
	if err != nil || json.Unmarshal(output, &results) != nil {
		t.Fatal(err, string(output))
	}
	var ran, values, known int
	for i, reports := range results {
		code, err := tokens.Scan(document.SourceOf("app", texts[i]), language)
		if reports == nil || err != nil {
			continue
		}
		if t.Failed() {
			return
		}
		ran++
		r := &recorder{code: code, reports: map[string][]*Value{}}
		r.machine = New(language, r)
		r.machine.Load("app", document.Span{})
		for number, actual := range reports {
			values += len(actual)
			for j, folded := range r.reports[number] {
				doc := document.Parse(".json", []byte(actual[j]))
				if !agrees(folded, FromNode(doc.Root, doc.Span)) {
					t.Errorf("value %d of report %s is %s, but was folded to something else:\n%s", j+1, number, actual[j], texts[i])
				}
				if folded.FirstUnknown() == nil {
					known++
				}
			}
		}
	}
	t.Logf("%d of %d programs ran, and %d of their %d values are known", ran, len(texts), known, values)
	if known*10 < values || ran*4 < len(texts) {
		t.Error("too little was compared")
	}
}
