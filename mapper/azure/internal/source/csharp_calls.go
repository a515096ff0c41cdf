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

// chainCalls reads .A(…).B(…), and returns the tokens after it. A call is a name and the brackets after it.
func chainCalls(code tokens.List) (calls []tokens.List, rest tokens.List) {
	for ; code.At(0).Is(".") && code.At(2).Is("("); code = code[3:] {
		calls = append(calls, code[1:3])
	}
	return calls, code
}

// lambdaCalls returns the calls that a lambda makes on its parameter. It reports false if it does anything else.
func lambdaCalls(code tokens.List) (calls []tokens.List, isPlain bool) {
	parameter, body, _ := code.Cut("=>")
	if body.At(0).Is("{") {
		body = body[0].Inside
	}
	isPlain = len(parameter) == 1 && len(body) > 0
	for _, statement := range body.Split(";") {
		more, rest := chainCalls(statement[1:])
		calls, isPlain = append(calls, more...), isPlain && statement[0].Is(parameter[0].Text) && len(rest) == 0
	}
	return calls, isPlain
}

// configuredTool is what the configurations of one tool have said so far.
type configuredTool struct {
	properties []binding.Property
	// app is the call to AsMcpApp.
	app     document.Span
	hasView bool
}

// configure applies some calls to a tool. One that is not known makes it uncertain.
func (c *cSharp) configure(trigger *binding.Trigger, config configuration) {
	tool := cmp.Or(c.configured[trigger], &configuredTool{})
	c.configured[trigger] = tool
	trigger.AddDoubt(binding.UnknownConfiguration, config.doubt)
	for _, call := range config.calls {
		method, arguments := &call[0], classes.ReadArguments(call[1].Inside)
		argument := func(position int, name string) *fold.Value {
			return c.program.Constant(arguments.Find(position, name), config.owner)
		}
		for list, i := range call.Walk() {
			trigger.AddDoubt(binding.UnknownValue, list[i].Condition.Span())
		}
		switch {
		case method.Is("WithProperty", "AddProperty"):
			property := binding.Property{
				At: method.At, Name: argument(0, "name"), Description: argument(2, "description"), IsRequired: argument(3, "required"),
			}
			if !setPropertyType(&property, arguments.Find(1, "type")) {
				property.Type = argument(1, "type")
			}
			tool.properties = append(tool.properties, property)
		case method.Is("WithInputSchema") && argument(0, "jsonSchema") != nil:
			trigger.InputSchema, trigger.UseInputSchema = argument(0, "jsonSchema"), fold.NewBool(true, method.At)
		case method.Is("WithOutputSchema"):
			trigger.OutputSchema = argument(0, "jsonSchema")
		case method.Is("WithMetadata") && argument(0, "key").Is(fold.String) && argument(0, "key").Text != "ui":
		case method.Is("AsMcpApp"):
			calls, isPlain := lambdaCalls(arguments.Find(0, "configure"))
			if !isPlain {
				trigger.AddDoubt(binding.UnknownConfiguration, method.At)
			}
			tool.app, trigger.UI = method.At, cmp.Or(trigger.UI, &fold.Value{Kind: fold.Map})
			c.configure(trigger, configuration{calls: calls, owner: config.owner})
		case method.Is("WithView"):
			tool.hasView = true
		case method.Is("WithVisibility") && trigger.UI != nil:
			trigger.UI.Put(fold.NewText("visibility", method.At), visibility(arguments.Find(0, "visibility"), method.At))
		case !method.Is("WithTitle", "WithBorder", "WithDomain", "WithCsp", "WithPermissions", "WithStaticAssets", "ConfigureApp"):
			trigger.AddDoubt(binding.UnknownConfiguration, method.At)
		}
	}
}

// visibility turns McpVisibility.Model | McpVisibility.App into the list that the metadata has.
func visibility(code tokens.List, at document.Span) *fold.Value {
	list := &fold.Value{Kind: fold.List, At: at}
	for _, flag := range code.Split("|") {
		_, name, _ := strings.Cut(flag.Joined(), "McpVisibility.")
		if !slices.Contains([]string{"Model", "App", "None"}, name) {
			return fold.NewUnknown(code.Span())
		}
		list.Items = append(list.Items, fold.NewText(strings.ToLower(name), at))
	}
	return list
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
