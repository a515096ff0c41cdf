// Package clients is the one table of what MCP clients and model APIs reject.
package clients

import (
	"iter"
	"regexp"
	"slices"
	"sync"
)

// Unless the user names others, these are checked.
var defaults = []string{"openai", "anthropic"}

// Limit is one thing that a client rejects. Exactly one of its measures is set.
type Limit struct {
	// Client is the id that chooses it, and Who is the name in messages.
	Client, Who string
	Effect      Effect
	Source      string

	NameLength, DescriptionLength, Tools int
	NeedsDescription                     bool
	NamePattern, ArgumentPattern         *Pattern
	// Schema is about any schema in the input, and Output about any in the output schema.
	Schema, Output *SchemaLimit
	Input          *InputLimit
}

// Key tells the limit from the others that one rule reports, also if its figure changes.
func (l *Limit) Key() string {
	switch {
	case l.Schema != nil:
		return l.Client + " " + l.Schema.id
	case l.Output != nil:
		return l.Client + " output " + l.Output.id
	case l.Input != nil:
		return l.Client + " " + l.Input.id
	case l.NamePattern != nil:
		return l.Client + " pattern"
	}
	return l.Client
}

// Effect is what a client does when a limit is broken.
type Effect uint8

// The effects. Only FailsRequest is both certain and fatal for every tool.
const (
	FailsRequest Effect = iota
	MayFailRequest
	FailsOrGroups
	HidesTool
	MayRejectTool
	TruncatesSchema
	Throws
)

// String ends a sentence that starts with the client's name.
func (e Effect) String() string {
	return [...]string{
		FailsRequest:    "rejects the whole request, with all its tools",
		MayFailRequest:  "may reject the whole request",
		FailsOrGroups:   "rejects the request, or groups the tools",
		HidesTool:       "hides the tool",
		MayRejectTool:   "may reject the tool",
		TruncatesSchema: "truncates the schema",
		Throws:          "throws a FormatException",
	}[e]
}

// Pattern is a regular expression for a whole name. It is compiled when first used, to keep start-up fast.
type Pattern struct {
	Text     string
	compiled func() *regexp.Regexp
}

func matching(text string) *Pattern {
	return &Pattern{text, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^" + text + "$") })}
}

// Matches reports whether the client accepts a name.
func (p *Pattern) Matches(name string) bool { return p.compiled().MatchString(name) }

// Google's own MCP adapter sends parametersJsonSchema, which takes JSON Schema. Other clients use the narrower field.
const geminiThroughParameters = "Gemini without parametersJsonSchema"

// As gathered in January 2027.
var limits = []*Limit{
	{Client: "mcp", Who: "an MCP client", NamePattern: matching(`[A-Za-z0-9_.-]{1,128}`), Effect: MayRejectTool,
		Source: "MCP specification 2026-07-28, Tools"},

	{Client: "openai", Who: "OpenAI", NameLength: 64, Effect: MayFailRequest,
		Source: "danny-avila/LibreChat#7435; CommandCodeAI/command-code#778 says 128"},
	{Client: "openai", Who: "OpenAI", NamePattern: matching(`[a-zA-Z0-9_-]{1,128}`), Effect: FailsRequest,
		Source: "openai/openai-python, function_definition.py; CommandCodeAI/command-code#778"},
	{Client: "openai", Who: "OpenAI", Tools: 128, Effect: FailsRequest,
		Source: "musistudio/claude-code-router#686"},
	{Client: "openai", Who: "OpenAI", Schema: ArrayWithoutItems, Effect: FailsRequest,
		Source: "ruvnet/ruflo#1294"},
	{Client: "openai", Who: "OpenAI", Schema: lookaroundPattern, Effect: FailsRequest,
		Source: "Dokploy/mcp#45, cline/cline#14019"},
	{Client: "openai", Who: "Azure OpenAI", DescriptionLength: 1024, Effect: MayFailRequest,
		Source: "OpenHands/OpenHands#4838"},

	{Client: "openai-strict", Who: "OpenAI's strict mode", Input: manyProperties, Effect: FailsRequest,
		Source: "OpenAI's guide, Structured Outputs"},
	{Client: "openai-strict", Who: "OpenAI's strict mode", Input: manyEnumValues, Effect: FailsRequest,
		Source: "OpenAI's guide, Structured Outputs"},
	{Client: "openai-strict", Who: "OpenAI's strict mode", Input: manyLevels, Effect: FailsRequest,
		Source: "OpenAI's guide, Structured Outputs"},
	{Client: "openai-strict", Who: "OpenAI's strict mode", Input: longNames, Effect: FailsRequest,
		Source: "OpenAI's guide, Structured Outputs"},
	{Client: "openai-strict", Who: "OpenAI's strict mode", Input: composedRoot, Effect: FailsRequest,
		Source: "OpenAI's guide, Structured Outputs"},
	{Client: "openai-strict", Who: "OpenAI's strict mode", Schema: longEnum, Effect: FailsRequest,
		Source: "OpenAI's guide, Structured Outputs"},
	{Client: "openai-strict", Who: "OpenAI's strict mode", Schema: anyAllOf, Effect: FailsRequest,
		Source: "OpenAI's guide, Structured Outputs"},
	{Client: "openai-strict", Who: "OpenAI's strict mode", Schema: conditional, Effect: FailsRequest,
		Source: "OpenAI's guide, Structured Outputs"},
	{Client: "openai-strict", Who: "OpenAI's strict mode", Schema: otherFormat, Effect: MayFailRequest,
		Source: "OpenAI's guide, Structured Outputs"},
	{Client: "openai-strict", Who: "OpenAI's strict mode", Schema: openObject, Effect: MayFailRequest,
		Source: "OpenAI's guide, Structured Outputs"},

	{Client: "anthropic", Who: "Anthropic", NamePattern: matching(`[a-zA-Z0-9_-]{1,128}`), Effect: FailsRequest,
		Source: "Anthropic's docs, Define tools"},
	{Client: "anthropic", Who: "Anthropic", ArgumentPattern: matching(`[a-zA-Z0-9_.-]{1,64}`), Effect: FailsRequest,
		Source: "twilio-labs/mcp#56"},
	{Client: "anthropic", Who: "Anthropic", Input: composedRoot, Effect: FailsRequest,
		Source: "anthropics/claude-code#5973"},
	{Client: "anthropic", Who: "Anthropic", Schema: booleanExclusiveBound, Effect: FailsRequest,
		Source: "Dokploy/mcp#74"},
	{Client: "anthropic", Who: "Anthropic's strict mode", Schema: lookaroundPattern, Effect: MayFailRequest,
		Source: "Dokploy/mcp#45"},

	{Client: "anthropic-strict", Who: "Anthropic's strict mode", Schema: anyOneOf, Effect: FailsRequest,
		Source: "Anthropic's docs, Structured outputs schema rules"},
	{Client: "anthropic-strict", Who: "Anthropic's strict mode", Schema: anyNot, Effect: FailsRequest,
		Source: "Anthropic's docs, Structured outputs schema rules"},
	{Client: "anthropic-strict", Who: "Anthropic's strict mode", Schema: openObject, Effect: FailsRequest,
		Source: "Anthropic's docs, Structured outputs schema rules"},
	{Client: "anthropic-strict", Who: "Anthropic's strict mode", Schema: numericLimit, Effect: MayFailRequest,
		Source: "Anthropic's docs, Structured outputs schema rules"},
	{Client: "anthropic-strict", Who: "Anthropic's strict mode", Schema: lengthLimit, Effect: MayFailRequest,
		Source: "Anthropic's docs, Structured outputs schema rules"},
	{Client: "anthropic-strict", Who: "Anthropic's strict mode", Schema: itemLimit, Effect: MayFailRequest,
		Source: "Anthropic's docs, Structured outputs schema rules"},
	{Client: "anthropic-strict", Who: "Anthropic's strict mode", Schema: lookaroundPattern, Effect: FailsRequest,
		Source: "Anthropic's docs, Structured outputs schema rules"},
	{Client: "anthropic-strict", Who: "Anthropic's strict mode", Schema: boundaryPattern, Effect: FailsRequest,
		Source: "Anthropic's docs, Structured outputs schema rules"},

	{Client: "gemini", Who: "Gemini", NamePattern: matching(`[A-Za-z_][A-Za-z0-9_.:-]{0,127}`), Effect: FailsRequest,
		Source: "googleapis/python-genai, types.py"},
	{Client: "gemini", Who: "Gemini", ArgumentPattern: matching(`[A-Za-z_][A-Za-z0-9_]{0,63}`), Effect: MayFailRequest,
		Source: "googleapis/python-genai, types.py"},
	{Client: "gemini", Who: "Gemini", Tools: 512, Effect: MayFailRequest,
		Source: "googleapis/python-genai, types.py"},
	{Client: "gemini", Who: geminiThroughParameters, Schema: enumOfOtherThanText, Effect: MayFailRequest,
		Source: "nanbingxyz/5ire#218"},
	{Client: "gemini", Who: geminiThroughParameters, Schema: typeList, Effect: MayFailRequest,
		Source: "nanbingxyz/5ire#218"},
	{Client: "gemini", Who: geminiThroughParameters, Schema: ArrayWithoutItems, Effect: MayFailRequest,
		Source: "cline/cline#7339"},

	{Client: "bedrock", Who: "Bedrock", NamePattern: matching(`[a-zA-Z0-9_-]{1,64}`), Effect: FailsRequest,
		Source: "Bedrock API reference, ToolSpecification"},
	{Client: "bedrock", Who: "Bedrock", NeedsDescription: true, Effect: FailsRequest,
		Source: "Bedrock API reference, ToolSpecification"},

	{Client: "vscode", Who: "VS Code Copilot", Tools: 128, Effect: FailsOrGroups,
		Source: "microsoft/vscode#337428"},
	{Client: "vscode", Who: "VS Code Copilot", Schema: ArrayWithoutItems, Effect: FailsRequest,
		Source: "microsoft/vscode-copilot-chat, toolSchemaNormalizer.ts"},

	// Server and tool name together must stay under 60, and the shortest server name has one letter.
	{Client: "cursor", Who: "Cursor", NameLength: 58, Effect: HidesTool,
		Source: "ComposioHQ/composio#2788"},

	{Client: "copilot-studio", Who: "Copilot Studio", Schema: anyReference, Effect: HidesTool,
		Source: "Microsoft Learn, MCP troubleshooting"},
	{Client: "copilot-studio", Who: "Copilot Studio", Output: anyReference, Effect: MayRejectTool,
		Source: "Microsoft Learn, MCP troubleshooting"},
	{Client: "copilot-studio", Who: "Copilot Studio", Schema: typeList, Effect: TruncatesSchema,
		Source: "Microsoft Learn, MCP troubleshooting"},
	{Client: "copilot-studio", Who: "Copilot Studio", Schema: numericExclusiveMinimum, Effect: Throws,
		Source: "Microsoft Learn, MCP troubleshooting"},

	{Client: "foundry", Who: "Azure AI Foundry", Schema: anyAnyOf, Effect: MayFailRequest,
		Source: "Microsoft Learn, Foundry Agent Service, MCP tool"},
	{Client: "foundry", Who: "Azure AI Foundry", Schema: anyAllOf, Effect: MayFailRequest,
		Source: "Microsoft Learn, Foundry Agent Service, MCP tool"},
	{Client: "foundry", Who: "Azure AI Foundry", Schema: typeList, Effect: MayFailRequest,
		Source: "Microsoft Learn, Foundry Agent Service, MCP tool"},
}

// IDs returns the clients that can be chosen.
func IDs() []string {
	var ids []string
	for _, limit := range limits {
		ids = append(ids, limit.Client)
	}
	return slices.Compact(ids)
}

// LimitsOf yields the limits of some clients. Nil means the default clients.
func LimitsOf(ids []string) iter.Seq[*Limit] {
	if ids == nil {
		ids = defaults
	}
	return func(yield func(*Limit) bool) {
		for _, limit := range limits {
			if slices.Contains(ids, limit.Client) && !yield(limit) {
				return
			}
		}
	}
}
