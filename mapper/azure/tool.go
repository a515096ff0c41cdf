package azure

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// addTools makes the app's tools from its declarations. blockers keep all of them from being served.
func (a *App) addTools(declared declarations, blockers []*mapper.Reason) {
	a.HasMCPTrigger, a.HTTPTrigger = declared.hasToolTrigger || declared.HasOtherMCP, declared.HTTPTrigger
	a.Partial = len(declared.Gaps) > 0 || declared.missing != nil
	byName, byFunction := map[string]*mapper.Tool{}, map[string]*mapper.Tool{}
	var hidden []*mapper.Tool
	var stopsApp *mapper.Reason // the first declaration that keeps the app from starting
	resources := declared.Resources
	if a.Partial {
		resources = append(resources, fold.NewUnknown(a.At))
	}
	for _, trigger := range declared.Triggers {
		built := newTool(trigger, a.Folder)
		built.readMetadata(resources)
		built.readInput()
		tool := built.Tool
		if built.isOptionalByDefault {
			a.OptionalByDefault = append(a.OptionalByDefault, tool)
		}
		if built.hidesContract {
			hidden = append(hidden, tool)
		}
		// Of two tools that may not be registered, such as in an if and its else, only one may exist.
		name := strings.ToLower(tool.Name)
		mayBeAbsent := slices.ContainsFunc(trigger.Doubts, func(d binding.Doubt) bool { return d.Cause.IsAboutRegistration() })
		for _, reason := range tool.Reasons {
			if reason.Code == MalformedBinding && !mayBeAbsent && stopsApp == nil {
				stopsApp = reason
			}
		}
		switch holder := byName[name]; {
		case mayBeAbsent:
		case holder != nil:
			blockers = append(blockers, duplicate(tool, holder, tool.Name,
				tool.Origin.Label()+" has the name "+wording.Quote(tool.Name)+", as "+holder.Origin.Label()+" does"+hostFails))
		case byFunction[trigger.Function] != nil:
			tool.Add(duplicate(tool, byFunction[trigger.Function], "function",
				"another function is also named "+wording.Quote(trigger.Function)+", and only one of them can be registered"))
		default:
			if trigger.Name.Is(fold.String) && strings.TrimSpace(name) != "" {
				byName[name] = tool
			}
			if trigger.Function != "" {
				byFunction[trigger.Function] = tool
			}
		}
		a.Tools = append(a.Tools, tool)
	}
	for _, tool := range a.Tools {
		if stopsApp != nil && !slices.Contains(tool.CodesOf(mapper.Drop), MalformedBinding) {
			tool.Add(stopsApp)
		}
		tool.Add(blockers...)
	}
	a.addDigests(declared, hidden)
	a.Reasons = slices.Concat(blockers, a.remarks(declared))
}

func duplicate(tool, holder *mapper.Tool, key, cause string) *mapper.Reason {
	at, first := tool.NameAt, holder.NameAt
	if at == first || !strings.EqualFold(tool.Name, holder.Name) { // both use one constant, or only their functions collide
		at, first = tool.At, holder.At
	}
	reason := newReason(DuplicateName, mapper.Drop, Problem{At: at, Key: key, Cause: cause})
	reason.Related = []mapper.Place{{At: first, Label: "first used here"}}
	return reason
}

func (a *App) remarks(declared declarations) []*mapper.Reason {
	var reasons []*mapper.Reason
	if declared.missing != nil {
		reasons = append(reasons, declared.missing)
	}
	for _, gap := range declared.Gaps {
		// The file's name inside the app doesn't depend on the folder that the command runs in.
		file := strings.TrimPrefix(gap.At.Source.Name, a.Folder+"/")
		cause := strings.Replace(gap.Cause.Text, "FILE", file, 1) + gap.Detail
		reasons = append(reasons, notChecked(gap.At, gap.Cause.Key+" "+file, cause))
	}
	for _, problem := range declared.Unregistered {
		reasons = append(reasons, newReason(UnregisteredTool, mapper.Remark, problem))
	}
	for _, problem := range declared.UnknownNames {
		reasons = append(reasons, newReason(UnknownToolName, mapper.Remark, problem))
	}
	return reasons
}

// toolBuilder builds one tool as the host does.
type toolBuilder struct {
	*mapper.Tool
	trigger *binding.Trigger
	// doubted keeps one expression from being reported for each field that comes from it.
	doubted map[document.Span]bool
	// hidesContract is set if more than the description is unknown.
	hidesContract bool
	// isOptionalByDefault is set if an argument is optional only because nothing says otherwise.
	isOptionalByDefault bool
}

func newTool(trigger *binding.Trigger, folder string) *toolBuilder {
	b := &toolBuilder{trigger: trigger, doubted: map[document.Span]bool{}, Tool: &mapper.Tool{
		Verdict: mapper.Published, NameFrom: "toolName", DescriptionFrom: "description",
		At: trigger.At, NameAt: placeOf(trigger.Name, trigger.At), DescriptionAt: placeOf(trigger.Description, trigger.At),
	}}
	for _, doubt := range trigger.Doubts {
		b.doubt(doubt.Cause, doubt.At)
	}
	b.Name, b.SourceDigest = b.text(trigger.Name), registrationDigest(trigger)
	hidesContract := b.hidesContract
	b.Description = b.text(trigger.Description)
	b.hidesContract = hidesContract
	switch {
	case trigger.Name.Is(fold.Unknown):
		b.Name, b.HasUnknownName = "<"+excerpt(b.NameAt)+">", true
	case strings.TrimSpace(b.Name) == "" && !b.Unresolved && trigger.Failure == nil:
		b.malformed(b.At, "toolName", "is missing from its trigger")
	}
	function := cmp.Or(trigger.Function, b.Name)
	b.Handler, b.Origin = mapper.Handler{Name: function}, mapper.Origin{Kind: mapper.Function, File: folder, Function: function}
	if failure := trigger.Failure; failure != nil {
		b.Add(newReason(MalformedBinding, mapper.Drop, *failure))
	}
	for _, ignored := range trigger.Ignored {
		b.Add(newReason(IgnoredKey, mapper.Remark, ignored))
	}
	return b
}

func placeOf(value *fold.Value, fallback document.Span) document.Span {
	if value == nil {
		return fallback
	}
	return cmp.Or(value.At, fallback)
}

// excerpt returns the start of some code, on one line.
func excerpt(at document.Span) string {
	const maxLength = 60
	code := at.Source.Text[at.Start:min(at.End, at.Start+4*maxLength)]
	return wording.Shorten(strings.Join(strings.Fields(strings.ToValidUTF8(code, "")), " "), maxLength)
}

func (b *toolBuilder) doubt(cause binding.DoubtCause, at document.Span) {
	b.Unresolved = b.Unresolved || !cause.IsAboutRegistration()
	b.hidesContract = b.hidesContract || !cause.IsAboutRegistration()
	at = cmp.Or(at, b.At)
	if !b.doubted[at] {
		b.doubted[at] = true
		problem := Problem{At: at, Key: cause.Key, Cause: strings.Replace(cause.Text, "CODE", "`"+excerpt(at)+"`", 1)}
		if cause == binding.PreviewSignature {
			problem.Help = "remove the second argument; the type now comes from the parameter"
		}
		b.Add(newReason(UnresolvedTool, mapper.Doubt, problem))
	}
}

// isKnown reports whether all of a value is known, and doubts the tool if it is not.
func (b *toolBuilder) isKnown(value *fold.Value) bool {
	unknown := value.FirstUnknown()
	if unknown != nil {
		b.doubt(binding.UnknownValue, unknown.At)
	}
	return unknown == nil
}

// text returns the text of a string, a number or a boolean. Any other value that is present makes the tool uncertain.
func (b *toolBuilder) text(value *fold.Value) string {
	if !value.IsAbsent() && !value.Is(fold.String) && !value.Is(fold.Number) && !value.Is(fold.Bool) {
		b.doubt(binding.UnknownValue, value.At)
	}
	return value.Scalar()
}

const hostFails = ", so the host fails at start-up"

func (b *toolBuilder) malformed(at document.Span, field, fault string) {
	b.Add(newReason(MalformedBinding, mapper.Drop, Problem{At: cmp.Or(at, b.At), Key: field, Cause: field + " " + fault + hostFails}))
}

func (b *toolBuilder) ignored(at document.Span, key, cause, help string) {
	b.Add(newReason(IgnoredKey, mapper.Remark, Problem{At: at, Key: key, Cause: cause, Help: help}))
}
