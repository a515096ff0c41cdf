package source

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/wording"
)

// The library's table of type hints. Every other hint is a string to it.
var pythonTypes = map[string]string{"int": "integer", "float": "number", "bool": "boolean", "object": "object"}

// The values of McpPropertyType. FLOAT really is "float", which JSON Schema doesn't have.
var pythonPropertyTypes = map[string]string{
	"INTEGER": "integer", "FLOAT": "float", "STRING": "string", "BOOLEAN": "boolean", "OBJECT": "object", "DATETIME": "string",
}

// fromSignature builds a trigger as mcp_tool does: from the function's name, docstring and parameters.
func (p *python) fromSignature(function *pythonFunction, call *fold.Call) *binding.Trigger {
	trigger := &binding.Trigger{At: call.At, Metadata: call.Argument(0, "metadata")}
	trigger.AddDoubt(binding.UnknownDecorator, function.unknownDecorator)
	definition := function.definition
	if definition == nil {
		trigger.Name = fold.NewUnknown(function.unknownDecorator)
		return trigger
	}
	trigger.Name, trigger.Description = definition.Name, definition.Doc
	if doc := definition.Doc; doc.Is(fold.String) {
		trigger.Description = fold.NewText(strings.TrimSpace(fold.Dedent(doc.Text)), doc.At)
	}
	overrides := map[string]*fold.Call{}
	for _, property := range function.properties {
		overrides[p.knownName(property.Argument(0, "arg_name"), trigger)] = property
	}
	bound := map[string]bool{}
	for _, name := range function.bound {
		bound[p.knownName(name, trigger)] = true
	}
	for _, parameter := range definition.Parameters {
		isContext := parameter.Hint != nil && strings.HasSuffix(parameter.Hint.Path, ".MCPToolContext")
		if !bound[parameter.Name] && !isContext {
			trigger.Properties = append(trigger.Properties, p.fromParameter(parameter, overrides[parameter.Name], trigger))
		} else if isContext && postponesHints(parameter) {
			trigger.AddDoubt(binding.UnknownTypeHint, parameter.Hint.At)
		}
	}
	for _, property := range function.properties {
		name := property.Argument(0, "arg_name")
		isNamed := func(parameter fold.Parameter) bool { return parameter.Name == name.Text }
		if name.Is(fold.String) && !slices.ContainsFunc(definition.Parameters, isNamed) {
			trigger.Ignored = append(trigger.Ignored, binding.Problem{
				At: name.At, Key: "no-such-parameter " + name.Text, Help: "set arg_name to the name of a parameter",
				Cause: "mcp_tool_property has no effect, because the function has no parameter " + wording.Quote(name.Text),
			})
		}
	}
	return trigger
}

func (p *python) knownName(name *fold.Value, trigger *binding.Trigger) string {
	if name.Is(fold.Unknown) {
		trigger.AddDoubt(binding.UnknownValue, name.At)
	}
	return name.Scalar()
}

// postponesHints reports whether the hints of a parameter's file are strings at run time.
func postponesHints(parameter fold.Parameter) bool {
	return strings.Contains(parameter.At.Source.Text, "from __future__ import annotations")
}

// hint is what the library makes of a type hint.
type hint struct {
	propertyType        string
	isArray, isOptional bool
}

func (p *python) fromParameter(parameter fold.Parameter, override *fold.Call, trigger *binding.Trigger) binding.Property {
	read, isCertain := readHint(parameter.Hint)
	hintAt := parameter.At
	if parameter.Hint != nil {
		hintAt = parameter.Hint.At
	}
	property := binding.Property{At: parameter.At, Name: fold.NewText(parameter.Name, parameter.At)}
	if override != nil {
		// The decorator's defaults replace what the hint says: required, and not a list.
		property.Description = override.Argument(1, "description")
		property.Type = pythonPropertyType(override.Argument(2, "property_type"))
		property.IsRequired = cmp.Or(override.Argument(3, "is_required"), fold.NewBool(true, override.At))
		property.IsArray = cmp.Or(override.Argument(4, "as_array"), fold.NewBool(false, override.At))
	}
	// A hint that the library may not understand gives a required string. That is no doubt if it changes nothing.
	differs := false
	if property.Type.IsAbsent() {
		property.Type, differs = fold.NewText(read.propertyType, hintAt), read.propertyType != "string"
	}
	if property.IsRequired.IsAbsent() {
		property.IsRequired = fold.NewBool(parameter.Default == nil && !read.isOptional, parameter.At)
		differs = differs || read.isOptional && parameter.Default == nil
	}
	if property.IsArray.IsAbsent() {
		property.IsArray, differs = fold.NewBool(read.isArray, hintAt), differs || read.isArray
	}
	if differs && (!isCertain || postponesHints(parameter)) {
		trigger.AddDoubt(binding.UnknownTypeHint, hintAt)
	}
	if parameter.Hint.Is(fold.Unknown) && parameter.Hint.Path == "" {
		trigger.AddDoubt(binding.UnknownValue, hintAt)
	}
	return property
}

func pythonPropertyType(value *fold.Value) *fold.Value {
	if value.IsAbsent() {
		return nil
	}
	_, member, _ := strings.Cut(value.Path, ".McpPropertyType.")
	if name, known := pythonPropertyTypes[member]; known {
		return fold.NewText(name, value.At)
	}
	return fold.NewUnknown(value.At)
}

// readHint is not certain about "int | None", which is an Optional only from Python 3.14.
func readHint(value *fold.Value) (read hint, isCertain bool) {
	if value == nil {
		return hint{propertyType: "string"}, true
	}
	isCertain = value.Path != fold.Union
	value, read.isOptional = unwrapOptional(value)
	if value.Path == "list[]" || value.Path == "typing.List[]" || value.Path == "typing.List" {
		read.isArray = true
		if len(value.Items) > 0 {
			isCertain = isCertain && value.Items[0].Path != fold.Union
			value, _ = unwrapOptional(value.Items[0])
		}
	}
	read.propertyType = cmp.Or(pythonTypes[value.Path], "string")
	return read, isCertain
}

// unwrapOptional returns the first type of a union that includes None, or else the hint itself.
func unwrapOptional(value *fold.Value) (*fold.Value, bool) {
	switch value.Path {
	case "typing.Optional[]":
		if len(value.Items) > 0 {
			return value.Items[0], true
		}
	case "typing.Union[]", fold.Union:
		types := slices.DeleteFunc(slices.Clone(value.Items), func(v *fold.Value) bool { return v.Is(fold.Null) })
		if len(types) > 0 && len(types) < len(value.Items) {
			return types[0], true
		}
	}
	return value, false
}
