package calibrate

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xmcplint/lint/contract"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

const replies = "../../testdata/nswag/gateway/replies"

// recorded returns what a stand-in gateway served for the probes, and the switches that it had.
func recorded(t *testing.T, name string) ([]*mapper.Tool, map[string]string) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(replies, name))
	if err != nil {
		t.Fatal(err)
	}
	tools, err := contract.ReadTools(document.ParseJSON(name, content))
	if err != nil {
		t.Fatal(err)
	}
	var reply struct{ Switches map[string]string }
	if err := json.Unmarshal(content, &reply); err != nil {
		t.Fatal(err)
	}
	return tools, reply.Switches
}

func TestTheAnswersAreTheStandInsSwitches(t *testing.T) {
	files, _ := os.ReadDir(replies)
	if len(files) == 0 {
		t.Fatal("there are no recorded replies")
	}
	for _, file := range files {
		tools, switches := recorded(t, file.Name())
		// The stand-in counts levels with two switches, which are the cause of two answers.
		switches["max-depth"] = map[string]string{"1 yes": "7", "1 no": "8", "0 yes": "8", "0 no": "9"}[switches["body-level"]+" "+switches["plain-value-is-a-level"]]
		switches["empty-level"] = map[string]string{"yes": "not-counted", "no": "counted"}[switches["plain-value-is-a-level"]]

		result := Learn(tools)
		if result.Count(Deployed) != len(result.Listeners) {
			t.Fatalf("%s: %v; after a change to the probes, run make calibration-replies", file.Name(), result.Listeners)
		}
		if version := strings.Split(file.Name(), "-")[1]; !result.Profile.NSwag.Overlaps(nswag.ReleaseOf(version)) {
			t.Errorf("%s: NSwag is %v", file.Name(), result.Profile.NSwag)
		}
		for _, o := range result.Outcomes {
			key := o.Question.Key
			switch {
			case o.IsOpen():
				t.Errorf("%s: %s is open: %v", file.Name(), key, o.Served)
			case o.Status == Answered && key != "nswag" && o.Answer.Name != switches[key]:
				t.Errorf("%s: %s is %s, but the switch is %q", file.Name(), key, o.Answer.Name, switches[key])
			}
		}
	}
}

// serve returns the probes' tools as a gateway with that profile would list them.
func serve(profile mapper.Profile) []*mapper.Tool {
	var listeners []*mapper.MappedListener
	for _, l := range Listeners(mapper.Handler{Name: "Other", WorkflowSpaceID: "3a11"}) {
		listeners = append(listeners, mapper.MapDocument(document.Parse(l.File, l.Content), l.Slug, l.Version, mapper.Options{Profile: profile}))
	}
	return mapper.Settle(listeners).Tools()
}

func TestTheProbesTellAnyAnswersApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 12 {
		var profile mapper.Profile
		chosen := map[*Question]string{}
		for _, q := range Questions() {
			answer := q.Answers[random.IntN(len(q.Answers))]
			answer.apply(&profile)
			chosen[q] = answer.Name
		}
		result := Learn(serve(profile))
		for _, o := range result.Outcomes {
			// Only a question that depends on another can be irrelevant.
			if o.Status == Irrelevant && len(o.Question.after) > 0 {
				continue
			}
			if o.Status != Answered || o.Answer.Name != chosen[o.Question] {
				t.Fatalf("%s: got %+v, want %s", o.Question.Key, o, chosen[o.Question])
			}
		}
		if read, err := Parse(FileName, []byte(result.File())); err != nil || read != result.Profile {
			t.Fatalf("the file reads back as %+v, %v", read, err)
		}
	}
}

func without(tools []*mapper.Tool, idPrefix string) []*mapper.Tool {
	return slices.DeleteFunc(slices.Clone(tools), func(tool *mapper.Tool) bool {
		id, _ := tool.ProbeID()
		return strings.HasPrefix(id, idPrefix)
	})
}

func changed(tools []*mapper.Tool, idPrefix string, change func(*mapper.Tool)) []*mapper.Tool {
	tools = slices.Clone(tools)
	for i, tool := range tools {
		if id, _ := tool.ProbeID(); strings.HasPrefix(id, idPrefix) {
			copied := *tool
			change(&copied)
			tools[i] = &copied
		}
	}
	return tools
}

func TestOnlyAListenerWithBothControlsAnswers(t *testing.T) {
	tools, _ := recorded(t, "nswag-14.7.1-seed-5.json")
	for want, served := range map[Deployment][]*mapper.Tool{
		Absent:       without(tools, "probeextra-"),
		Incomplete:   without(tools, "probeextra-last"),
		Outdated:     changed(tools, "probeextra-", func(tool *mapper.Tool) { tool.Description = mapper.ProbeMark("probeextra-first-0") }),
		Unrecognized: changed(tools, "probeextra-", func(tool *mapper.Tool) { tool.Input = &mapper.Schema{} }),
	} {
		result := Learn(served)
		if got := result.Listeners; got[0].Deployment != Deployed || got[1].Deployment != want {
			t.Errorf("got %v, want %v", got, want)
		}
		for _, o := range result.Outcomes {
			if o.IsOpen() != o.Question.unusual {
				t.Errorf("%v: %s has the status %v", want, o.Question.Key, o.Status)
			}
		}
	}
	if result := Learn(nil); result.Profile.IsCalibrated() || len(result.Open()) != len(Questions()) {
		t.Errorf("an empty list gives %+v", result.Profile)
	}
}

func TestAResultThatNoAnswerExplainsLeavesTheQuestionOpen(t *testing.T) {
	// This gateway merges allOf in a body, but drops it in a property.
	result := Learn(without(serve(mapper.Profile{AllOf: mapper.Reads}), "all-of-2"))
	got := map[string]Outcome{}
	for _, o := range result.Outcomes {
		got[o.Question.Key] = o
	}
	if o := got["all-of"]; o.Status != Unexplained || !slices.Contains(o.Served, "all-of-2 is not listed") {
		t.Errorf("got %+v", o)
	}
	if o := got["all-of-required"]; o.Status != Blocked || o.Cause != "all-of" {
		t.Errorf("got %+v", o)
	}
	if result.Profile.AllOf != mapper.NotObserved || !strings.Contains(result.File(), "\n  # all-of is open\n") {
		t.Errorf("got\n%s", result.File())
	}
}
