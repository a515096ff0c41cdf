package mapper

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
)

// Verdict is what becomes of an opted-in operation.
type Verdict string

// The verdicts.
const (
	Published Verdict = "published"
	// Uncertain has no drop reason, but depends on what the manual leaves open.
	Uncertain Verdict = "uncertain"
	Dropped   Verdict = "dropped"
)

// Tool is a tool as an agent sees it or, where it is dropped, would have seen it.
type Tool struct {
	Name        string
	Description string
	// Input is an object schema. It is nil where the input is recursive or too large to write out.
	Input *Schema
	// Output is the output schema of a function or of a served tool, or nil.
	Output  *Schema
	Handler Handler
	Origin  Origin

	Verdict Verdict
	// Unresolved is set on a function's tool that could not be read completely from its source code.
	// Its fields hold only what is known, so rules don't judge them and diff doesn't compare them.
	Unresolved bool
	// HasUnknownName is set on an unresolved tool whose Name is only a placeholder.
	HasUnknownName bool
	// HiddenFromModel is set on a tool that only the user interface of an MCP App can call.
	HiddenFromModel bool
	// SourceDigest is a hash of the code behind what is unknown about a function's tool: its name or arguments, or
	// else whether it is registered. It is empty if all of those are known.
	SourceDigest string
	// Reasons are its drop reasons, doubts and remarks. Tools share the reasons that they have in common.
	Reasons []*Reason

	NameFrom, DescriptionFrom TextSource
	// At is where the tool is declared. NameAt and DescriptionAt fall back on it.
	At, NameAt, DescriptionAt document.Span

	trails map[*Reason]*Trail
}

// TextSource is the key that supplied a tool's name or description, or [FromMethodAndPath].
type TextSource string

// FromMethodAndPath is the source of a name or description that no key supplied.
const FromMethodAndPath TextSource = "method and path"

// Handler is what runs when a tool is called.
type Handler struct {
	Name            string `json:"name"`
	WorkflowSpaceID string `json:"workflowSpaceId,omitempty"`
}

// OriginKind is what a tool is made from.
type OriginKind uint8

// The kinds of origin.
const (
	// Served is a tool from a server's list, which doesn't say where it comes from.
	Served OriginKind = iota
	// ListenerOperation has a file, slug, version, method and path.
	ListenerOperation
	// Function belongs to a Functions app. It has the app's folder as its file, and a function.
	Function
)

// Origin is where a tool comes from.
type Origin struct {
	Kind OriginKind `json:"-"`

	File     string `json:"file"`
	Slug     string `json:"slug,omitempty"`
	Version  string `json:"version,omitempty"`
	Method   string `json:"method,omitempty"`
	Path     string `json:"path,omitempty"`
	Function string `json:"function,omitempty"`
}

// Label returns words such as "GET /orders" or "function GetOrder".
func (o Origin) Label() string {
	switch o.Kind {
	case ListenerOperation:
		return o.Method + " " + o.Path
	case Function:
		return "function " + o.Function
	default:
		return "a served tool"
	}
}

// SameListener reports whether two operations belong to one listener.
func (o Origin) SameListener(other Origin) bool {
	return o.File == other.File && o.Slug == other.Slug && o.Version == other.Version
}

// Add records the reasons that are not nil, and updates the verdict.
func (t *Tool) Add(reasons ...*Reason) {
	for _, reason := range reasons {
		if reason == nil {
			continue
		}
		t.Reasons = append(t.Reasons, reason)
		switch {
		case reason.Effect == Drop:
			t.Verdict = Dropped
		case reason.Effect == Doubt && t.Verdict == Published:
			t.Verdict = Uncertain
		}
	}
}

// addVia is [Tool.Add] for a reason that the tool reaches through $refs.
func (t *Tool) addVia(reason *Reason, via *Trail) {
	t.Add(reason)
	if reason == nil || via == nil || t.trails[reason] != nil {
		return
	}
	if t.trails == nil {
		t.trails = map[*Reason]*Trail{}
	}
	t.trails[reason] = via
}

// TrailTo returns the $refs that lead from this tool to one of its reasons.
func (t *Tool) TrailTo(reason *Reason) *Trail { return t.trails[reason] }

// Codes returns the distinct codes of the tool's drop reasons, then of its doubts.
func (t *Tool) Codes() []Code { return append(t.CodesOf(Drop), t.CodesOf(Doubt)...) }

// CodesOf returns the distinct codes of the tool's reasons that have an effect.
func (t *Tool) CodesOf(effect Effect) []Code {
	codes := []Code{}
	for _, reason := range t.Reasons {
		if reason.Effect == effect && !slices.Contains(codes, reason.Code) {
			codes = append(codes, reason.Code)
		}
	}
	return codes
}

// Listed returns those of the tools that agents will see.
func Listed(tools []*Tool) []*Tool {
	return slices.DeleteFunc(slices.Clone(tools), func(t *Tool) bool { return t.Verdict == Dropped })
}

// Route identifies an operation or function within its file. It leaves out the names of
// a path's placeholders, because those are arguments.
func (o Origin) Route() string {
	parts := strings.Split(o.Path, "{")
	for i := 1; i < len(parts); i++ {
		_, parts[i], _ = strings.Cut(parts[i], "}")
	}
	return o.Method + " " + strings.Join(parts, "{}") + o.Function
}
