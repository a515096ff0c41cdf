package contract

import (
	"github.com/go-json-experiment/json"

	"github.com/go-json-experiment/json/jsontext"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/lint/contract/internal/accept"
	"xmcplint/mapper"
	"xmcplint/mapper/schema"
)

// formatVersion rises when the meaning of a snapshot changes. [ReadSnapshot] must still read every earlier one.
// Format 2 added accepts, unresolved and $defs, and format 3 hiddenArguments, bundled, project and output.
const formatVersion = 3

// Snapshot is a tool list as JSON. It holds nothing that an unrelated edit would change, such as a line number.
type Snapshot struct {
	FormatVersion int            `json:"formatVersion"`
	Tools         []snapshotTool `json:"tools"`
	Dropped       []absentTool   `json:"dropped"`
	NotChecked    []string       `json:"notChecked,omitempty"`
	Unreadable    []string       `json:"unreadable,omitempty"`
	NotOptedIn    []absentTool   `json:"notOptedIn,omitempty"`
	// SourceDigests has a hash of the code that may declare the tools of the apps in NotChecked.
	SourceDigests byFile[string] `json:"sourceDigests,omitempty"`
	// Apps has an entry for each Functions app. Early snapshots of format 2 have neither it nor hiddenFromModel.
	Apps byFile[appSettings] `json:"apps,omitempty"`
	// Hidden has the arguments that the overlay of each file removes.
	Hidden byFile[[]bundle.HiddenArgument] `json:"hiddenArguments,omitempty"`
	// Accepted is [List.Accepted].
	Accepted []Acceptance `json:"accepted,omitempty"`
	// Definitions are the schemas that the tools' accepts refer to.
	Definitions jsontext.Value `json:"$defs,omitzero"`
	// Bundled is [List.Bundled].
	Bundled *Snapshot `json:"bundled,omitzero"`
}

// byFile has a value for each listener's file or app's folder. It is written in order, so that a snapshot is the same each time.
type byFile[T any] map[string]T

// MarshalJSON implements [json.Marshaler].
func (b byFile[T]) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]T(b), json.Deterministic(true))
}

type snapshotTool struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	InputSchema *mapper.Schema `json:"inputSchema"`
	Meta        snapshotMeta   `json:"_meta"`
}

type snapshotMeta struct {
	Verdict         mapper.Verdict    `json:"verdict"`
	Unresolved      bool              `json:"unresolved,omitzero"`
	HiddenFromModel bool              `json:"hiddenFromModel,omitzero"`
	SourceDigest    string            `json:"sourceDigest,omitempty"`
	Rules           []mapper.Code     `json:"rules,omitempty"`
	Source          mapper.Origin     `json:"source,omitzero"`
	Handler         mapper.Handler    `json:"handler,omitzero"`
	NameFrom        mapper.TextSource `json:"nameFrom,omitempty"`
	DescriptionFrom mapper.TextSource `json:"descriptionFrom,omitempty"`
	Bytes           int               `json:"bytes"`
	Deployment      lint.Deployment   `json:"deployment,omitempty"`
	Accepts         *snapshotCall     `json:"accepts,omitzero"`
	Project         string            `json:"project,omitempty"`
	Output          string            `json:"output,omitempty"`
}

type snapshotCall struct {
	Parameters      jsontext.Value `json:"parameters"`
	Body            jsontext.Value `json:"body,omitzero"`
	BodyRequired    bool           `json:"bodyRequired,omitzero"`
	RequiredHeaders []string       `json:"requiredHeaders,omitempty"`
	RequiredCookies []string       `json:"requiredCookies,omitempty"`
}

type absentTool struct {
	Name           string         `json:"name"`
	Verdict        mapper.Verdict `json:"verdict"`
	Rules          []mapper.Code  `json:"rules"`
	Source         mapper.Origin  `json:"source"`
	Project        string         `json:"project,omitempty"`
	*outrankedTool `json:",inline"`
}

// outrankedTool is added for a tool that loses its name to another listener, since the gateway may keep either.
type outrankedTool struct {
	Description string          `json:"description"`
	Schema      *mapper.Schema  `json:"schema"`
	Handler     mapper.Handler  `json:"handler"`
	Deployment  lint.Deployment `json:"deployment,omitempty"`
	Accepts     *snapshotCall   `json:"accepts"`
}

// Snapshot returns the list for writing as JSON. It includes the candidates if they have verdicts.
func (l *List) Snapshot() Snapshot {
	s := Snapshot{
		FormatVersion: formatVersion, NotChecked: l.filesWhere(isPartial), Unreadable: l.filesWhere(isUnreadable), Accepted: l.Accepted,
		SourceDigests: byFile[string]{}, Apps: byFile[appSettings]{}, Hidden: byFile[[]bundle.HiddenArgument]{},
	}
	for _, source := range l.reportedSources() {
		s.addSource(source, l.hiddenIn(source))
	}
	if l.Bundled != nil {
		s.Bundled = new(l.Bundled.Snapshot())
	}
	calls, definitions := l.writeCalls()
	s.Definitions = definitions
	sizes := mapper.Sizes{}
	for _, t := range l.Reported() {
		deployment, project := l.sourceOf[t].Deployment, l.sourceOf[t].OtherProject
		if deployment == lint.Deployed || l.sourceOf[t].IsApp { // so that writing a config does not change a snapshot
			deployment = lint.Presumed
		}
		switch {
		case l.outranked[t]:
			whole := &outrankedTool{t.Description, t.Input, t.Handler, deployment, calls[t]}
			s.Dropped = append(s.Dropped, absentTool{t.Name, t.Verdict, t.Codes(), t.Origin, project, whole})
		case t.Verdict == mapper.Dropped:
			s.Dropped = append(s.Dropped, absentTool{t.Name, t.Verdict, t.Codes(), t.Origin, project, nil})
		default:
			s.Tools = append(s.Tools, snapshotTool{t.Name, t.Description, t.Input, snapshotMeta{
				Verdict: t.Verdict, Unresolved: t.Unresolved, Rules: t.Codes(), Source: t.Origin, Handler: t.Handler,
				NameFrom: t.NameFrom, DescriptionFrom: t.DescriptionFrom, Bytes: sizes.Of(t), Accepts: calls[t],
				SourceDigest: t.SourceDigest, Deployment: deployment, HiddenFromModel: t.HiddenFromModel, Project: project,
				Output: l.sourceOf[t].Output,
			}})
		}
	}
	return s
}

func (s *Snapshot) addSource(source *Source, hidden []bundle.HiddenArgument) {
	if source.digest != "" {
		s.SourceDigests[source.File] = source.digest
	}
	if source.settings != nil {
		s.Apps[source.File] = *source.settings
	}
	if len(hidden) > 0 {
		s.Hidden[source.File] = append(s.Hidden[source.File], hidden...)
	}
	for _, t := range source.candidates.all {
		if t.Verdict != "" {
			s.NotOptedIn = append(s.NotOptedIn, absentTool{t.Name, t.Verdict, t.Codes(), t.Origin, source.OtherProject, nil})
		}
	}
}

func (l *List) writeCalls() (written map[*mapper.Tool]*snapshotCall, definitions jsontext.Value) {
	var tools []*mapper.Tool
	var inputs []accept.Input
	var schemas []*schema.Schema
	written = map[*mapper.Tool]*snapshotCall{}
	for _, tool := range l.Reported() {
		if source, hasCall := l.calls[tool]; hasCall && (tool.Verdict != mapper.Dropped || l.outranked[tool]) {
			c := source.read()
			tools, inputs = append(tools, tool), append(inputs, c.input)
			schemas = append(schemas, c.input.Parameters, c.input.Body)
			written[tool] = &snapshotCall{
				BodyRequired: c.input.BodyRequired, RequiredHeaders: c.headers, RequiredCookies: c.cookies,
			}
		}
	}
	w := schema.NewWriter(schemas)
	for i, tool := range tools {
		prefix := tool.Origin.Slug + "." + tool.Origin.Version
		written[tool].Parameters = w.Schema(inputs[i].Parameters, prefix)
		written[tool].Body = w.Schema(inputs[i].Body, prefix)
	}
	return written, w.Definitions()
}
