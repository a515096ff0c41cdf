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
	hidden := map[*mapper.Tool]bool{}
	for _, trigger := range declared.Triggers {
		built := newTool(trigger, a.Folder)
		tool := built.Tool
		if built.hidesContract {
			hidden[tool] = true
		}
		// Of two tools that may not be registered, such as in an if and its else, only one may exist.
		isRegistered := !slices.ContainsFunc(trigger.Doubts, func(d binding.Doubt) bool { return d.Cause.IsAboutRegistration() })
		name := strings.ToLower(tool.Name)
		switch holder := byName[name]; {
		case !isRegistered:
		case holder != nil:
			tool.Add(duplicate(tool, holder, NameTaken{tool.Name, holder.Origin}))
		case byFunction[trigger.Function] != nil:
			tool.Add(duplicate(tool, byFunction[trigger.Function], FunctionTaken{trigger.Function}))
		default:
			if trigger.Name.Is(fold.String) && strings.TrimSpace(name) != "" {
				byName[name] = tool
			}
			if trigger.Function != "" {
				byFunction[trigger.Function] = tool
			}
		}
		tool.Add(blockers...)
		a.Tools = append(a.Tools, tool)
	}
	a.addDigests(declared, hidden)
	a.Reasons = slices.Concat(blockers, a.remarks(declared))
}

func duplicate[D mapper.ComparableDetails](tool, holder *mapper.Tool, details D) *mapper.Reason {
	at, first := tool.NameAt, holder.NameAt
	if at == first || !strings.EqualFold(tool.Name, holder.Name) { // both use one constant, or only their functions collide
		at, first = tool.At, holder.At
	}
	reason := mapper.NewReason(DuplicateName, mapper.Drop, at, details)
	reason.Related = []mapper.Place{{At: first, Label: "first used here"}}
	return reason
}

func (a *App) remarks(declared declarations) []*mapper.Reason {
	var reasons []*mapper.Reason
	if declared.missing != nil {
		reasons = append(reasons, declared.missing)
	}
	// The file's name inside the app doesn't depend on the folder that the command runs in.
	fileOf := func(at document.Span) string { return strings.TrimPrefix(at.Source.Name, a.Folder+"/") }
	for _, gap := range declared.Gaps {
		details := SourceGap{gap.Cause, fileOf(gap.At), gap.Detail}
		reasons = append(reasons, mapper.NewReason(NotChecked, mapper.Remark, gap.At, details))
	}
	for _, tool := range declared.Unregistered {
		details := Unregistered{tool.Cause, fileOf(tool.At)}
		reasons = append(reasons, mapper.NewReason(UnregisteredTool, mapper.Remark, tool.At, details))
	}
	// The usual mistakes are the name of the function, and another letter case.
	simplified := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	toolNames := map[string]string{}
	for _, tool := range a.Tools {
		toolNames[simplified(tool.Origin.Function)], toolNames[simplified(tool.Name)] = tool.Name, tool.Name
	}
	for _, name := range declared.UnknownNames {
		meant := toolNames[simplified(name.Text)]
		reasons = append(reasons, mapper.NewReason(UnknownToolName, mapper.Remark, name.At, NoSuchTool{name.Text, meant}))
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
		b.malformed(b.At, "toolName", IsMissing, "")
	}
	function := cmp.Or(trigger.Function, b.Name)
	b.Handler, b.Origin = mapper.Handler{Name: function}, mapper.Origin{Kind: mapper.Function, File: folder, Function: function}
	if failure := trigger.Failure; failure != nil {
		b.Add(mapper.NewReason(MalformedBinding, mapper.Drop, failure.At, LibraryThrows{failure.Cause, failure.Key}))
	}
	for _, ignored := range trigger.Ignored {
		b.Add(mapper.NewReason(IgnoredKey, mapper.Remark, ignored.At, IgnoredDeclaration{ignored.Cause, ignored.Name}))
	}
	b.readInput()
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
		b.Add(mapper.NewReason(UnresolvedTool, mapper.Doubt, at, Unresolved{cause, excerpt(at)}))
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

func (b *toolBuilder) malformed(at document.Span, field string, fault Fault, detail string) {
	b.Add(mapper.NewReason(MalformedBinding, mapper.Drop, cmp.Or(at, b.At), Malformed{field, fault, detail}))
}
