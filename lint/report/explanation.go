package report

import (
	"cmp"
	"fmt"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/wording"
)

// Explanation says how one operation or function becomes a tool, or why it doesn't.
type Explanation struct {
	Tool *mapper.Tool
	// Operation is nil for a function.
	Operation   *mapper.Operation
	OptedIn     bool
	SlugGuessed bool
	Findings    []*lint.Finding
	Palette     Palette
}

// Write writes the explanation as text.
func (e *Explanation) Write(w Writer) {
	tool := e.Tool
	row := func(label, text string) {
		fmt.Fprintln(w, strings.TrimRight(fmt.Sprintf("  %-12s %s", label, Text(text)), " "))
	}
	fmt.Fprintf(w, "%s  %s\n\n", e.Palette.bold(Line(tool.Origin.Label())), Text(lint.Locate(tool.At).String()))
	if op := e.Operation; op != nil {
		row("listener", e.listener())
		row("opt-in", e.optIn())
		row("name", fmt.Sprintf("%s from its %s", wording.Quote(op.NameBase), tool.NameFrom))
		row("", wording.Quote(tool.Origin.Slug+"_"+op.NameBase)+" with the slug in front")
		row("", tool.Name+" after sanitizing")
		row("handler", cmp.Or(tool.Handler.Name, "none"))
	} else {
		row("app", tool.Origin.File)
		row("name", tool.Name)
	}
	row("description", fmt.Sprintf("%s from its %s", wording.Quote(oneLine(tool.Description, 200)), tool.DescriptionFrom))
	row("input", "")
	fmt.Fprint(w, argumentTree(tool.Input, "    "))
	verdict := e.Palette.verdict(tool.Verdict, string(tool.Verdict))
	if !e.OptedIn {
		verdict = "not a tool; with x-mcp-enabled: true and a handler, it would be " + verdict
	}
	fmt.Fprintf(w, "  %-12s %s\n", "verdict", verdict)
	for _, reason := range tool.Reasons {
		if reason.Effect != mapper.Remark && !e.OptedIn {
			row("", fmt.Sprintf("%s at line %d: %s", reason.Code, lint.Locate(reason.At).Start.Line, reason.Cause))
		}
	}
	fmt.Fprintln(w)
	Findings(w, e.Findings, e.Palette, false)
	if e.OptedIn && tool.Verdict != mapper.Dropped {
		fmt.Fprintln(w, e.Palette.bold("If the tool doesn't appear, check these things outside the file:"))
		for i, step := range e.checklist() {
			fmt.Fprintf(w, "  %d. %s\n", i+1, Text(step))
		}
	}
}

func (e *Explanation) listener() string {
	text := e.Tool.Origin.Slug + " " + e.Tool.Origin.Version
	if e.SlugGuessed {
		text += " (the slug is guessed from the file's name)"
	}
	return text
}

func (e *Explanation) optIn() string {
	switch flag := e.Operation.Node.Get(mapper.EnabledKey); {
	case flag == nil:
		return "x-mcp-enabled is missing"
	case flag.IsScalar():
		return "x-mcp-enabled: " + wording.Shorten(flag.Text, 80)
	default:
		return "x-mcp-enabled is " + flag.Kind.String()
	}
}

func (e *Explanation) checklist() []string {
	origin := e.Tool.Origin
	if e.Operation == nil {
		return []string{
			"The app that runs must be built from these files.",
			"A local run needs Azure Functions Core Tools 4.0.7030 or later.",
			"The client must use " + azure.Route + ", and for a hosted app the mcp_extension key.",
			"xmcplint verify URL compares the served tools with these.",
		}
	}
	return []string{
		"The gateway reloads listeners every 300 seconds by default. Wait that long, or restart the engine.",
		fmt.Sprintf("The deployed copy must be this document, under the slug %s and a version that isn't empty.",
			wording.Quote(origin.Slug)),
		fmt.Sprintf("The handler %s must exist on the gateway, in the right workflow space.", wording.Quote(e.Tool.Handler.Name)),
		fmt.Sprintf("A listener outside this repository may already use the name %s.", e.Tool.Name),
		`Search the gateway's trace log for "Dynamic MCP tool discovery skipped operation" ` +
			fmt.Sprintf("with %s and HTTP Listener '%s'.", origin.Path, origin.Slug),
		"An auth error on a call comes from the platform's on-behalf-of consent or scopes, not from the annotations.",
		"xmcplint verify URL compares the gateway's tools with these.",
	}
}
