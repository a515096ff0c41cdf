package lint

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"xmcplint/lint/autofix"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Problem is what a rule reports about a listener or an app. The pass turns it into a [Finding].
type Problem struct {
	Statement
	mapper.Place
	Related []mapper.Place
	// Details must be comparable. Problems with the same places, key and details are one finding.
	Details any
	// Severity replaces the rule's default severity, if it is set.
	Severity Severity
	Fix      *autofix.Fix
	// Recipe is what an overlay can do about it.
	Recipe bundle.Recipe
	// IsNoTypo is set where the mistake is known to be of another kind, so that no typo is searched for on its line.
	IsNoTypo bool
}

// Pass is the run of one rule over one listener or app. Rules run in parallel, so they only read what they are given.
type Pass struct {
	Settings *Settings

	// Handlers returns the settings' handlers for looking up.
	Handlers func() *wording.Dictionary
	// Hidden are the arguments that the listener's overlay removes.
	Hidden []bundle.HiddenArgument
	// Unlisted is [File.Unlisted], and IsListed is set if a config lists the file.
	Unlisted, IsListed bool

	rule     *Rule
	source   string
	document *document.Document // nil for an app
	findings []*Finding
	// shared has the results of [Shared], by their types.
	shared *sync.Map

	optedIn    map[*mapper.Tool]*Subject // shared between the rules
	others     map[*mapper.Tool]*Subject // operations that look opted in, but are not
	reported   map[problemID]*Finding
	references map[*document.Node]*Reference
}

type problemID struct {
	at, related document.Span
	key, parts  string
	details     any
}

// newPass returns what the passes over a listener or app have in common.
func (r *run) newPass(source string, tools []*mapper.Tool) Pass {
	optedIn := make(map[*mapper.Tool]*Subject, len(tools))
	for _, tool := range tools {
		optedIn[tool] = subjectOf(tool)
	}
	return Pass{Settings: &r.Settings, Handlers: r.handlers, source: source, optedIn: optedIn, shared: &sync.Map{}}
}

func (p *Pass) forRule(rule *Rule) *Pass {
	pass := *p
	pass.rule, pass.others = rule, map[*mapper.Tool]*Subject{}
	pass.reported, pass.references = map[problemID]*Finding{}, map[*document.Node]*Reference{}
	return &pass
}

// Shared returns what several rules need of one listener. It is computed once for each type of result.
func Shared[T any](p *Pass, compute func() T) T {
	once, _ := p.shared.LoadOrStore(reflect.TypeFor[T](), sync.OnceValue(compute))
	return once.(func() T)()
}

// Report records a problem of some tools, or adds them to the finding for an equal problem. It returns that finding.
func (p *Pass) Report(problem Problem, tools ...*mapper.Tool) *Finding {
	id := problemID{problem.At, document.Span{}, problem.Key, strings.Join(problem.Parts, "\x00"), problem.Details}
	if len(problem.Related) > 0 {
		id.related = problem.Related[len(problem.Related)-1].At
	}
	f := p.reported[id]
	if f == nil {
		f = p.newFinding(problem)
		p.reported[id], p.findings = f, append(p.findings, f)
	}
	for _, tool := range tools {
		p.Affect(f, tool, nil)
	}
	return f
}

// Affect adds a tool to a finding, with the trail that leads from it to the finding's place.
func (p *Pass) Affect(f *Finding, tool *mapper.Tool, trail *mapper.Trail) {
	affected := Affected{Subject: p.subject(tool)}
	// Rules go tool by tool, so a repeat can only be the last one.
	if len(f.Affected) > 0 && f.Affected[len(f.Affected)-1].Subject == affected.Subject {
		return
	}
	for _, ref := range trail.Refs() {
		affected.Trail = append(affected.Trail, p.reference(ref))
	}
	f.Affected = append(f.Affected, affected)
}

// Text that comes from a document is a slice of it, so what goes into a finding is copied.
func (p *Pass) newFinding(problem Problem) *Finding {
	f := &Finding{
		Rule: p.rule, Severity: p.Settings.severity(p.rule, problem.Severity), Source: p.source,
		Statement: problem.Statement, Place: p.place(problem.Place), isNoTypo: problem.IsNoTypo, recipe: problem.Recipe,
	}
	f.Key, f.Parts = strings.Clone(f.Key), slices.Clone(f.Parts)
	for i, part := range f.Parts {
		f.Parts[i] = strings.Clone(part)
	}
	for _, related := range problem.Related {
		f.Related = append(f.Related, p.place(related))
	}
	if problem.Fix != nil && problem.Fix.Kind == autofix.Repair && !p.rule.HasRepairs {
		panic("the rule offers a repair, but does not set HasRepairs")
	}
	// Writing a file that is not Unicode would change other bytes.
	if problem.At.Source.NotUnicode < 0 {
		f.Fix = problem.Fix
	}
	return f
}

func (p *Pass) place(place mapper.Place) Place { return Place{Locate(place.At), place.Label} }

func (p *Pass) subject(tool *mapper.Tool) *Subject {
	subject := cmp.Or(p.optedIn[tool], p.others[tool])
	if subject == nil {
		subject = subjectOf(tool)
		p.others[tool] = subject
	}
	return subject
}

func subjectOf(tool *mapper.Tool) *Subject {
	subject := &Subject{Name: strings.Clone(tool.Name), Origin: tool.Origin}
	subject.Origin.Method, subject.Origin.Path = strings.Clone(tool.Origin.Method), strings.Clone(tool.Origin.Path)
	return subject
}

func (p *Pass) reference(ref *document.Node) *Reference {
	known := p.references[ref]
	if known == nil {
		known = &Reference{Pointer: strings.Clone(ref.Text), At: Locate(p.document.Span(ref))}
		p.references[ref] = known
	}
	return known
}

func (p *Pass) summarize(tools []*mapper.Tool) []*Tool {
	summaries := make([]*Tool, len(tools))
	for i, tool := range tools {
		summaries[i] = &Tool{
			Subject: p.subject(tool), Verdict: tool.Verdict, Codes: tool.Codes(), Unresolved: tool.Unresolved,
			Description: strings.Clone(tool.Description), DescriptionFrom: tool.DescriptionFrom,
			NameAt: Locate(tool.NameAt), DescriptionAt: Locate(tool.DescriptionAt), drops: len(tool.CodesOf(mapper.Drop)),
		}
	}
	return summaries
}
