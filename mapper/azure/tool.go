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
	for _, trigger := range declared.Triggers {
		tool := newTool(trigger, a.Folder)
		// Of two tools that may not be registered, such as in an if and its else, only one may exist.
		isRegistered := !slices.ContainsFunc(trigger.Doubts, func(d binding.Doubt) bool { return d.Cause.IsAboutRegistration() })
		if trigger.Name.Is(fold.String) && strings.TrimSpace(tool.Name) != "" && isRegistered {
			claim(byName, strings.ToLower(tool.Name), tool, func(holder mapper.Origin) NameTaken { return NameTaken{tool.Name, holder} })
		}
		if trigger.Function != "" && isRegistered && tool.Verdict != mapper.Dropped {
			claim(byFunction, trigger.Function, tool, func(mapper.Origin) FunctionTaken { return FunctionTaken{trigger.Function} })
		}
		tool.Add(blockers...)
		a.Tools = append(a.Tools, tool)
	}
	a.Reasons = append(blockers, a.remarks(declared)...)
}

// claim gives a name to a tool, or drops the tool if an earlier one has that name.
func claim[D mapper.ComparableDetails](taken map[string]*mapper.Tool, name string, tool *mapper.Tool, details func(mapper.Origin) D) {
	holder := taken[name]
	if holder == nil {
		taken[name] = tool
		return
	}
	reason := mapper.NewReason(DuplicateName, mapper.Drop, tool.NameAt, details(holder.Origin))
	reason.Related = []mapper.Place{{At: holder.NameAt, Label: "first used here"}}
	tool.Add(reason)
}

func (a *App) remarks(declared declarations) []*mapper.Reason {
	var reasons []*mapper.Reason
	if declared.missing != nil {
		reasons = append(reasons, declared.missing)
	}
	// The file's name inside the app doesn't depend on the folder that the command runs in.
	fileOf := func(at document.Span) string { return strings.TrimPrefix(at.Source.Name, a.Folder+"/") }
	for _, gap := range declared.Gaps {
		reasons = append(reasons, mapper.NewReason(NotChecked, mapper.Remark, gap.At, SourceGap{gap.Cause, fileOf(gap.At), gap.Detail}))
	}
	for _, tool := range declared.Unregistered {
		reasons = append(reasons, mapper.NewReason(UnregisteredTool, mapper.Remark, tool.At, Unregistered{tool.Cause, fileOf(tool.At)}))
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
}

func newTool(trigger *binding.Trigger, folder string) *mapper.Tool {
	b := &toolBuilder{trigger: trigger, doubted: map[document.Span]bool{}, Tool: &mapper.Tool{
		Verdict: mapper.Published, NameFrom: "toolName", DescriptionFrom: "description",
		At: trigger.At, NameAt: placeOf(trigger.Name, trigger.At), DescriptionAt: placeOf(trigger.Description, trigger.At),
	}}
	for _, doubt := range trigger.Doubts {
		b.doubt(doubt.Cause, doubt.At)
	}
	b.Name, b.Description = b.text(trigger.Name), b.text(trigger.Description)
	switch {
	case trigger.Name.Is(fold.Unknown):
		b.Name = "<" + excerpt(b.NameAt) + ">"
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
	return b.Tool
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
