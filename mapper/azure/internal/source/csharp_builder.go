package source

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/classes"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// configuration is the calls that one statement makes on a tool's builder or options.
type configuration struct {
	name  *fold.Value
	calls []tokens.List
	owner *classes.Type
	// doubt is set if the calls may not run, or may go on elsewhere.
	doubt document.Span
}

// applyConfigurations gives each tool what ConfigureMcpTool and Configure<ToolOptions> say.
func (c *cSharp) applyConfigurations() {
	c.program.FilesWith("McpToolBuilder") // the app's own methods for a chain belong in the digest
	words := []string{"ConfigureMcpTool"}
	if len(c.program.Named("ToolOptions")) == 0 {
		words = append(words, "ToolOptions")
	}
	for _, file := range c.program.FilesWith(words...) {
		c.findConfigurations(file.Code, place{file: file, owner: file.Types[0], words: words, builders: map[string]*fold.Value{}})
	}
	for _, gap := range c.Gaps {
		if gap.Cause == UnreadableSource && mentions(gap.At.Source.Text, words) {
			c.configurations = append(c.configurations, configuration{name: fold.NewUnknown(gap.At)})
		}
	}
	hasUnknownName := func(t *binding.Trigger) bool { return t.Name.Is(fold.Unknown) }
	for _, config := range c.configurations {
		// Named options are case-sensitive. Any later tool of that name is a duplicate.
		i := slices.IndexFunc(c.Triggers, func(t *binding.Trigger) bool { return t.Name.Scalar() == config.name.Text })
		switch {
		case !config.name.Is(fold.String):
			for _, trigger := range c.Triggers {
				trigger.AddDoubt(binding.UnknownConfiguration, config.name.At)
			}
		case i >= 0:
			c.configure(c.Triggers[i], config)
		case len(c.Gaps) == 0 && !slices.ContainsFunc(c.Triggers, hasUnknownName):
			c.noteUnknownName(config.name)
		}
	}
	for trigger, tool := range c.configured {
		if len(tool.properties) > 0 { // they replace those from the attributes
			trigger.Properties = tool.properties
		}
		if tool.app.Source != nil && !tool.hasView && len(trigger.Doubts) == 0 {
			trigger.Failure = &binding.Problem{At: tool.app, Key: "no-view",
				Cause: "AsMcpApp sets no view, so the app fails at start-up", Help: `add .WithView("view.html")`}
		}
	}
}

// noteUnknownName looks for the usual mistakes: the name of the function, and another letter case.
func (c *cSharp) noteUnknownName(name *fold.Value) {
	problem := binding.Problem{At: name.At, Key: name.Text,
		Cause: "ConfigureMcpTool has no effect, because no tool is named " + wording.Quote(name.Text)}
	simplified := strings.NewReplacer("_", "").Replace
	isMeant := func(text string) bool { return strings.EqualFold(simplified(text), simplified(name.Text)) }
	for _, trigger := range c.Triggers {
		if isMeant(trigger.Function) || isMeant(trigger.Name.Scalar()) {
			problem.Help = "write " + wording.Quote(trigger.Name.Scalar()) + ", the name in the tool's McpToolTrigger"
		}
	}
	if !slices.Contains(c.UnknownNames, problem) {
		c.UnknownNames = append(c.UnknownNames, problem)
	}
}

// place says where some code is.
type place struct {
	file  *classes.File
	owner *classes.Type
	// mayNotRun is set inside an if, a loop or the like, and in a method that nothing calls.
	mayNotRun bool
	// builders are the local variables that hold a builder, each with the name of its tool.
	builders map[string]*fold.Value
	words    []string
}

var controlWords = []string{"if", "else", "for", "foreach", "while", "switch", "catch", "?", "&&", "||", "??", "return"}

func (c *cSharp) findConfigurations(code tokens.List, outer place) {
	at, start := outer, 0
	for i := range code {
		token, arguments := &code[i], classes.ReadArguments(code.At(i+1).Inside)
		isMember := code.At(i - 1).Is(".")
		switch {
		case token.Is(";"):
			at, start = outer, i+1
		case token.Is(controlWords...):
			at.mayNotRun = true
		case token.Is("ConfigureMcpTool") && isMember && code.At(i+1).Is("("):
			name := cmp.Or(c.program.Constant(arguments.Find(0, "toolName"), at.owner), fold.NewUnknown(token.At))
			c.addChain(name, code[start:i], code[i:], 2, at)
		case at.builders[token.Text] != nil && !isMember:
			c.addChain(at.builders[token.Text], code[start:i], code[i:], 1, at)
		case token.Is("<") && token.Inside.Last().Is(at.words[1:]...) && code.At(i-1).Is("Configure") && len(arguments) == 2:
			calls, isPlain := lambdaCalls(arguments[1].Value)
			config := configuration{name: c.program.Constant(arguments[0].Value, at.owner), calls: calls, owner: at.owner}
			if !isPlain || at.mayNotRun || token.Condition != nil {
				config.doubt = code[i-1 : i+2].Span()
			}
			c.configurations = append(c.configurations, config)
		case token.Is(at.words[1:]...):
			c.configurations = append(c.configurations, configuration{name: fold.NewUnknown(token.At)})
		case token.Is("{"):
			c.findConfigurations(token.Inside, c.inside(at, token))
			at, start = outer, i+1
		case token.Kind == tokens.Group:
			inner := at
			inner.mayNotRun = at.mayNotRun || token.Inside.Index("=>") < 0 // a builder here is passed on
			c.findConfigurations(token.Inside, inner)
		}
	}
}

// addChain reads the calls on a builder, which is the first length tokens of code. Its statement starts with before.
func (c *cSharp) addChain(name *fold.Value, before, code tokens.List, length int, at place) {
	calls, rest := chainCalls(code[length:])
	config := configuration{name: name, calls: calls, owner: at.owner}
	isLocal := before.At(0).Is("var") && before.At(2).Is("=") || before.At(0).Is("McpToolBuilder") && at.owner.Name == ""
	if isLocal {
		at.builders[before.At(1).Text] = name
	}
	isKept := before.Index("=") >= 0 && !isLocal && !before[0].Is("_")
	isKept = isKept || before.Index("=>") >= 0 && rest.At(0).Is(";") // a method may return it
	isUnused := len(calls) == 0 && length == 1
	if at.mayNotRun || isKept || isUnused || len(rest) > 0 && !rest[0].Is(";") || code[0].Condition != nil {
		config.doubt = code[:length].Span()
	}
	c.configurations = append(c.configurations, config)
}

// inside returns the place inside a block, which may be the body of a type or of a method.
func (c *cSharp) inside(p place, block *tokens.Token) place {
	p.builders = maps.Clone(p.builders)
	isBody := func(d *classes.Declaration) bool { return len(d.Body) > 0 && &d.Body[0] == block.Inside.At(0) }
	if i := slices.IndexFunc(p.file.Types, func(t *classes.Type) bool { return isBody(&t.Declaration) }); i >= 0 {
		p.owner, p.mayNotRun, p.builders = p.file.Types[i], false, map[string]*fold.Value{}
	} else if i := slices.IndexFunc(p.owner.Members, isBody); i >= 0 && len(p.owner.Members[i].Type) > 0 && p.owner.Name != "" {
		method := p.owner.Members[i].Name
		p.mayNotRun = method != "Main" && !c.isCalled(method)
	}
	return p
}
