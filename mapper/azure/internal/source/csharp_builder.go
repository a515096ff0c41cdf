package source

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/classes"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// configuration is one ConfigureMcpTool(name).WithProperty(…) chain.
type configuration struct {
	name                      *fold.Value
	properties                []binding.Property
	inputSchema, outputSchema *fold.Value
	// doubt is set if the chain may not run, or may go on elsewhere.
	doubt document.Span
	// directive is an #if around a part of the chain.
	directive document.Span
}

// applyConfigurations gives each tool what ConfigureMcpTool says, which replaces the properties from its attributes.
func (c *cSharp) applyConfigurations() {
	byName := map[string][]*binding.Trigger{}
	allNamesKnown := len(c.Gaps) == 0
	for _, trigger := range c.Triggers {
		byName[trigger.Name.Scalar()] = append(byName[trigger.Name.Scalar()], trigger)
		allNamesKnown = allNamesKnown && !trigger.Name.Is(fold.Unknown)
	}
	configured := map[*binding.Trigger]bool{}
	var unknown document.Span
	for _, config := range c.configurations() {
		if !config.name.Is(fold.String) {
			unknown = cmp.Or(unknown, config.name.At)
			continue
		}
		triggers := byName[config.name.Text] // named options are case-sensitive
		if len(triggers) == 0 && allNamesKnown {
			c.UnknownNames = append(c.UnknownNames, Name{config.name.Text, config.name.At})
		}
		for _, trigger := range triggers[:min(1, len(triggers))] { // any other has a duplicate name
			if len(config.properties) > 0 && !configured[trigger] {
				trigger.Properties, configured[trigger] = nil, true
			}
			trigger.Properties = append(trigger.Properties, config.properties...)
			trigger.OutputSchema = cmp.Or(config.outputSchema, trigger.OutputSchema)
			if config.inputSchema != nil {
				trigger.InputSchema, trigger.UseInputSchema = config.inputSchema, fold.NewBool(true, config.inputSchema.At)
			}
			trigger.AddDoubt(binding.UnknownConfiguration, config.doubt)
			trigger.AddDoubt(binding.UnknownValue, config.directive)
		}
	}
	for _, gap := range c.Gaps {
		if gap.Cause == UnreadableSource && strings.Contains(gap.At.Source.Text, "ConfigureMcpTool") {
			unknown = cmp.Or(unknown, gap.At)
		}
	}
	for _, trigger := range c.Triggers {
		trigger.AddDoubt(binding.UnknownConfiguration, unknown)
	}
}

func (c *cSharp) configurations() []configuration {
	var found []configuration
	c.program.FilesWith("McpToolBuilder") // the app's own methods for a chain belong in the digest
	for _, file := range c.program.FilesWith("ConfigureMcpTool") {
		c.findConfigurations(file.Code, place{file: file, owner: file.Types[0]}, &found)
	}
	return found
}

// place says where some code is.
type place struct {
	file  *classes.File
	owner *classes.Type
	// mayNotRun is set inside an if, a loop or the like, and in a method that nothing calls.
	mayNotRun bool
	method    string
}

var controlWords = []string{"if", "else", "for", "foreach", "while", "switch", "catch", "?", "&&", "||"}

func (c *cSharp) findConfigurations(code tokens.List, outer place, found *[]configuration) {
	at, isKept := outer, false
	for i := range code {
		switch token := &code[i]; {
		case token.Is(";"):
			at, isKept = outer, false
		case token.Is(controlWords...):
			at.mayNotRun = true
		case token.Is("=", "return"):
			isKept = true
		case token.Is("ConfigureMcpTool") && code.At(i-1).Is(".") && code.At(i+1).Is("("):
			config, length := c.readChain(code[i:], at.owner)
			isUncalled := at.method != "" && at.method != "Main" && !c.isCalled(at.method)
			if at.mayNotRun || isUncalled || isKept || i+length == len(code) && code.Index("=>") < 0 {
				config.doubt = code[i : i+2].Span()
			}
			for list, j := range code[i : i+length].Walk() {
				config.directive = cmp.Or(config.directive, list[j].Condition.Span())
			}
			*found = append(*found, config)
		case token.Is("{"):
			c.findConfigurations(token.Inside, at.inside(token), found)
			at, isKept = outer, false
		case token.Kind == tokens.Group:
			c.findConfigurations(token.Inside, at, found)
		}
	}
}

// inside returns the place inside a block, which may be the body of a type or of a method.
func (p place) inside(block *tokens.Token) place {
	if len(block.Inside) == 0 {
		return p
	}
	isBody := func(d *classes.Declaration) bool { return d.Body.At(0) == &block.Inside[0] }
	if i := slices.IndexFunc(p.file.Types, func(t *classes.Type) bool { return isBody(&t.Declaration) }); i >= 0 {
		return place{file: p.file, owner: p.file.Types[i]}
	}
	if i := slices.IndexFunc(p.owner.Members, isBody); i >= 0 && len(p.owner.Members[i].Type) > 0 && p.owner.Name != "" {
		return place{file: p.file, owner: p.owner, method: p.owner.Members[i].Name}
	}
	return p
}

// The other methods of the tool's builder and of its app's builders. None changes a name, description or argument.
var harmlessMethods = []string{"WithMetadata", "AsMcpApp"}

// readChain reads ConfigureMcpTool(…) and the calls after it, and returns the number of their tokens.
func (c *cSharp) readChain(code tokens.List, owner *classes.Type) (configuration, int) {
	name := c.program.Constant(classes.ReadArguments(code[1].Inside).Find(0, "toolName"), owner)
	config := configuration{name: cmp.Or(name, fold.NewUnknown(code[1].At))}
	length := 2
	for ; code.At(length).Is(".") && code.At(length+2).Is("("); length += 3 {
		method, arguments := &code[length+1], classes.ReadArguments(code[length+2].Inside)
		argument := func(position int, name string) *fold.Value {
			return c.program.Constant(arguments.Find(position, name), owner)
		}
		switch {
		case method.Is("WithProperty"):
			property := binding.Property{
				At: method.At, Name: argument(0, "name"),
				Description: argument(2, "description"), IsRequired: argument(3, "required"),
			}
			if !setPropertyType(&property, arguments.Find(1, "type")) {
				property.Type = argument(1, "type")
			}
			config.properties = append(config.properties, property)
		case method.Is("WithInputSchema") && len(arguments) > 0:
			config.inputSchema = c.program.Constant(arguments[0].Value, owner)
		case method.Is("WithOutputSchema") && len(arguments) > 0:
			config.outputSchema = c.program.Constant(arguments[0].Value, owner)
		case !method.Is(harmlessMethods...):
			config.doubt = method.At
		}
	}
	if code.At(length).Is(".") {
		config.doubt = code.At(length + 1).At
	}
	return config, length
}

// setPropertyType reads McpToolPropertyType.String, .StringArray and the like. It reports false for anything else.
func setPropertyType(property *binding.Property, code tokens.List) bool {
	_, member, _ := strings.Cut(code.Joined(), "McpToolPropertyType.")
	member, asArray := strings.CutSuffix(member, ".AsArray(")
	member, isArray := strings.CutSuffix(member, "Array")
	if !slices.Contains([]string{"String", "Number", "Integer", "Boolean", "Object"}, member) {
		return false
	}
	property.Type = fold.NewText(strings.ToLower(member), code.Span())
	property.IsArray = fold.NewBool(asArray || isArray, code.Span())
	return true
}
