package calibrate

import (
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// Result is what a tool list says about a gateway.
type Result struct {
	Profile   mapper.Profile
	Listeners []ListenerResult
	// Outcomes has one entry for each of [Questions], in their order.
	Outcomes []Outcome
}

// ListenerResult says whether a probe listener is on the gateway.
type ListenerResult struct {
	Slug       string
	Deployment Deployment
	// ServedSlug is the slug that the names of its tools start with. It should be Slug.
	ServedSlug string
}

// Deployment is what the controls of a probe listener show.
type Deployment uint8

// The deployments. Only a listener that is Deployed answers questions.
const (
	Deployed Deployment = iota
	// Absent is not added yet, not reloaded yet, or refused as a whole.
	Absent
	// Outdated was written by a version of xmcplint that has other probes.
	Outdated
	// Incomplete has lost one of its controls.
	Incomplete
	// Unrecognized has controls whose arguments are not those that the manual describes.
	Unrecognized
)

// Outcome is what was learned about one question.
type Outcome struct {
	Question *Question
	Status   Status
	// Answer is set where the status is Answered.
	Answer *Answer
	// Kept is the answer from an earlier calibration, where this one could not test the question.
	Kept *Answer
	// Cause names the listener where the status is NotDeployed or WrongSlug, and the other question where it is Blocked.
	Cause string
	// Served is what the gateway made of each probe, where the status is Unexplained.
	Served []string
}

// Status is how far a question was settled.
type Status uint8

// The statuses. The last four leave a question open.
const (
	Answered Status = iota
	// Irrelevant means that all its answers come to the same, given the answers to other questions.
	Irrelevant
	NotDeployed
	// WrongSlug means that its probes test names, and their listener was added under another slug.
	WrongSlug
	// Blocked means that its probes also depend on a question that is open.
	Blocked
	// Unexplained means that the gateway's tools don't single out one of the known answers.
	Unexplained
)

// IsOpen reports whether the question still needs an answer.
func (o Outcome) IsOpen() bool { return o.Status != Answered && o.Status != Irrelevant }

// IsUntested reports whether the question is open for a reason that says nothing against an earlier answer.
func (o Outcome) IsUntested() bool { return o.IsOpen() && o.Status != Unexplained }

// Open returns the outcomes of the questions that are open.
func (r *Result) Open() []Outcome {
	return slices.DeleteFunc(slices.Clone(r.Outcomes), func(o Outcome) bool { return !o.IsOpen() })
}

// Count returns how many probe listeners are in one of the given states.
func (r *Result) Count(states ...Deployment) int {
	count := 0
	for _, l := range r.Listeners {
		if slices.Contains(states, l.Deployment) {
			count++
		}
	}
	return count
}

// Learn answers every question that a gateway's tool list settles. The list may have other tools too.
func Learn(served []*mapper.Tool) *Result {
	result := &Result{}
	observed := probesAmong(served)
	homes := map[*Question]*parsedListener{}
	for _, listener := range Listeners(mapper.Handler{Name: "Handler"}) {
		l := &parsedListener{Listener: listener, doc: document.Parse(listener.File, listener.Content)}
		l.deployment = l.findDeployment(observed)
		l.servedSlug = l.findSlug(observed)
		result.Listeners = append(result.Listeners, ListenerResult{l.Slug, l.deployment, l.servedSlug})
		for _, q := range l.questions {
			homes[q] = l
		}
	}
	open := map[string]bool{}
	for _, q := range Questions() {
		var outcome Outcome
		blocker := slices.IndexFunc(q.after, func(key string) bool { return open[key] })
		switch home := homes[q]; {
		case home.deployment != Deployed:
			outcome = Outcome{Question: q, Status: NotDeployed, Cause: home.Slug}
		case blocker >= 0:
			outcome = Outcome{Question: q, Status: Blocked, Cause: q.after[blocker]}
		default:
			outcome = home.decide(q, result.Profile, observed)
			if outcome.Status == Unexplained && home.isExplainedBySlug(q, result.Profile, observed) {
				outcome = Outcome{Question: q, Status: WrongSlug, Cause: home.Slug}
			}
		}
		if outcome.Answer != nil {
			outcome.Answer.apply(&result.Profile)
		}
		open[q.Key] = outcome.IsOpen()
		result.Outcomes = append(result.Outcomes, outcome)
	}
	return result
}

// probeTools holds the tools of the probes that are published, by id.
type probeTools map[string]*mapper.Tool

func probesAmong(tools []*mapper.Tool) probeTools {
	probes := probeTools{}
	for _, tool := range tools {
		if id, isProbe := tool.ProbeID(); isProbe && tool.Input != nil {
			probes[id] = tool
		}
	}
	return probes
}

// describe returns what became of each of a question's probes.
func (t probeTools) describe(q *Question) []string {
	see := q.view
	if see == nil {
		see = argumentsView
	}
	views := make([]string, len(q.probes))
	for i := range q.probes {
		id := q.probeID(i)
		if tool := t[id]; tool != nil {
			views[i] = id + " is listed with " + see(tool)
		} else {
			views[i] = id + " is not listed"
		}
	}
	return views
}

type parsedListener struct {
	*Listener
	doc        *document.Document
	deployment Deployment
	servedSlug string
}

// findSlug reads the slug from the first tool that is named after its id.
func (l *parsedListener) findSlug(observed probeTools) string {
	ids := slices.Clone(l.controls)
	for _, q := range l.questions {
		ids = append(ids, q.probeID(0))
	}
	for _, id := range ids {
		if tool := observed[id]; tool != nil {
			if slug, found := strings.CutSuffix(tool.Name, "_"+mapper.Sanitize(id)); found {
				return slug
			}
		}
	}
	return l.Slug
}

func (l *parsedListener) isExplainedBySlug(q *Question, known mapper.Profile, observed probeTools) bool {
	renamed := *l.Listener
	renamed.Slug = l.servedSlug
	return !(&parsedListener{Listener: &renamed, doc: l.doc}).decide(q, known, observed).IsOpen()
}

func (l *parsedListener) predict(profile mapper.Profile) probeTools {
	mapped := mapper.MapDocument(l.doc, l.Slug, l.Version, mapper.Options{Profile: profile})
	return probesAmong(mapper.Settle([]*mapper.MappedListener{mapped}).Tools())
}

func (l *parsedListener) findDeployment(observed probeTools) Deployment {
	predicted := l.predict(mapper.Profile{})
	found := 0
	for _, id := range l.controls {
		if observed[id] == nil {
			continue
		}
		if argumentsView(observed[id]) != argumentsView(predicted[id]) {
			return Unrecognized
		}
		found++
	}
	switch {
	case found == len(l.controls):
		return Deployed
	case found > 0:
		return Incomplete
	}
	for id := range observed {
		if strings.HasPrefix(id, l.Slug+"-") {
			return Outdated
		}
	}
	return Absent
}

// decide maps the probes under each answer, on top of what is known so far, and compares the results with the gateway's.
func (l *parsedListener) decide(q *Question, known mapper.Profile, observed probeTools) Outcome {
	served := observed.describe(q)
	var fitting []*Answer
	for i := range q.Answers {
		candidate := known
		q.Answers[i].apply(&candidate)
		if slices.Equal(l.predict(candidate).describe(q), served) {
			fitting = append(fitting, &q.Answers[i])
		}
	}
	switch len(fitting) {
	case 1:
		return Outcome{Question: q, Status: Answered, Answer: fitting[0]}
	case len(q.Answers):
		return Outcome{Question: q, Status: Irrelevant}
	}
	return Outcome{Question: q, Status: Unexplained, Served: served}
}
