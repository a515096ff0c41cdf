package source

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/classes"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/azure/internal/tokens"
)

// DotNetExtension is a range of versions of Microsoft.Azure.Functions.Worker.Extensions.Mcp that behave alike.
type DotNetExtension uint8

// The ranges, from the newest to the oldest.
const (
	// Current is 1.1.0 and later, which list the values of an enum.
	Current DotNetExtension = iota
	// FirstRelease is 1.0.0. From it on, a property has the type of its parameter.
	FirstRelease
	// LastPreview is 1.0.0-preview.7, which added required properties and classes as arguments.
	LastPreview
	EarlyPreview
)

// cSharp models the worker extension for .NET.
type cSharp struct {
	*reader
	program        *classes.Program
	configurations []configuration
	configured     map[*binding.Trigger]*configuredTool
}

func (r *reader) readCSharp() {
	c := &cSharp{reader: r, program: classes.NewProgram(r.Language, r.Sources, r.scan)}
	c.configured = map[*binding.Trigger]*configuredTool{}
	c.readMethods(c.program, c.program.AttributeNames("McpToolTrigger"), c.readMethod)
	c.applyConfigurations()
	// A preview sends the properties to the host only after this call.
	isSent := c.Extension < LastPreview || c.isCalled("EnableMcpToolMetadata")
	for _, trigger := range c.Triggers {
		for i, property := range trigger.Properties {
			if c.Extension == EarlyPreview && property.IsRequired == nil { // it has no such flag
				trigger.Properties[i].IsRequired = fold.NewBool(false, trigger.At)
			}
		}
		if !isSent && len(trigger.Properties) > 0 {
			trigger.Properties, trigger.Ignored = nil, []binding.Problem{{
				At: trigger.Properties[0].At, Key: "no-metadata-call ",
				Cause: "clients see none of its arguments, because this preview needs a call to EnableMcpToolMetadata()",
				Help:  "call builder.EnableMcpToolMetadata() in Program.cs, or upgrade the extension to 1.0.0 or later",
			}}
		}
	}
}

// isCalled reports whether the code has a call such as a.name().
func (c *cSharp) isCalled(name string) bool {
	for _, file := range c.program.FilesWith(name) {
		for list, i := range file.Code.Walk() {
			if list[i].Is(name) && list.At(i+1).Is("(") && (list.At(i-1).Kind != tokens.Name || list.At(i-1).Is("await")) {
				return true
			}
		}
	}
	return false
}

func (c *cSharp) readMethod(method *classes.Declaration, owner *classes.Type) *binding.Trigger {
	parameters := method.ReadParameters()
	i := slices.IndexFunc(parameters, func(p *classes.Declaration) bool { return p.Annotation("McpToolTrigger") != nil })
	if i < 0 {
		return nil
	}
	attribute := parameters[i].Annotation("McpToolTrigger")
	trigger := &binding.Trigger{
		At:          attribute.At,
		Name:        c.program.Constant(attribute.Arguments.Find(0, "toolName"), owner),
		Description: c.program.Constant(attribute.Arguments.Find(1, "description"), owner),
	}
	doubtOptions(trigger, attribute, "toolname", "description")
	condition := cmp.Or(method.Condition, parameters[i].Condition)
	trigger.ConditionCode = condition.String()
	trigger.AddDoubt(binding.Conditional, condition.Span())
	isMCPAttribute := func(a classes.Annotation) bool { return strings.HasPrefix(a.Name, "Mcp") }
	for j, parameter := range parameters {
		if property := parameter.Annotation("McpToolProperty"); property != nil {
			trigger.Properties = append(trigger.Properties, c.fromAttribute(property, parameter, owner, trigger))
		} else if j == i && c.Extension != EarlyPreview {
			c.addClassProperties(parameter.Type, owner, trigger)
		} else if k := slices.IndexFunc(parameter.Annotations, isMCPAttribute); k >= 0 && j != i {
			trigger.AddDoubt(binding.UnknownConfiguration, parameter.Annotations[k].At)
		}
		if parameter.Condition != condition {
			trigger.AddDoubt(binding.UnknownValue, parameter.Condition.Span())
		}
	}
	return trigger
}

// doubtOptions doubts a tool if an attribute has a named argument other than these.
func doubtOptions(trigger *binding.Trigger, attribute *classes.Annotation, known ...string) {
	for _, argument := range attribute.Arguments {
		if argument.Name != nil && !slices.Contains(known, strings.ToLower(argument.Name.Text)) {
			trigger.AddDoubt(binding.UnknownConfiguration, argument.Name.At)
		}
	}
}

// explicitlyOptional returns false, as the value of isRequired, for a nullable type or a default value. Else it is nil.
func explicitlyOptional(d *classes.Declaration) *fold.Value {
	if d.Type.Last().Is("?") || len(d.Value) > 0 {
		return fold.NewBool(false, d.At)
	}
	return nil
}

func (c *cSharp) fromAttribute(attribute *classes.Annotation, parameter *classes.Declaration, owner *classes.Type,
	trigger *binding.Trigger) binding.Property {
	argument := func(position int, name string) *fold.Value {
		return c.program.Constant(attribute.Arguments.Find(position, name), owner)
	}
	property := binding.Property{At: attribute.At, Name: argument(0, "propertyName")}
	doubtOptions(trigger, attribute, "propertyname", "propertytype", "description", "required", "isrequired")
	if c.Extension >= LastPreview {
		property.Type, property.Description = argument(1, "propertyType"), argument(2, "description")
		property.IsRequired = cmp.Or(argument(3, "required"), explicitlyOptional(parameter))
		return property
	}
	property.Description = argument(1, "description")
	property.IsRequired = cmp.Or(argument(2, "isRequired"), explicitlyOptional(parameter))
	if property.IsRequired.Is(fold.String) {
		trigger.AddDoubt(binding.PreviewSignature, property.IsRequired.At)
		property.IsRequired = nil
	}
	c.setType(&property, parameter.Type, owner, trigger)
	return property
}

// addClassProperties adds the properties of the class that a trigger binds to.
func (c *cSharp) addClassProperties(code tokens.List, from *classes.Type, trigger *binding.Trigger) {
	name := readTypeName(code)
	if name.isCollection || name.simple == "ToolInvocationContext" || dotNetTypes[name.simple] != "" {
		return
	}
	parts := c.program.Resolve(name.dotted, from)
	if len(parts) == 0 {
		trigger.AddDoubt(binding.UnknownType, code.Span())
	} else if isPlainClass(parts) {
		all, unknownBase := c.withBases(parts)
		declared := map[string]bool{}
		for _, part := range all {
			c.addOwnProperties(part, declared, trigger)
		}
		trigger.AddDoubt(binding.UnknownType, unknownBase.Span())
	}
}

// isPlainClass reports whether the extension can create the type: a class with a constructor that has no parameters.
func isPlainClass(parts []*classes.Type) bool {
	var constructors []*classes.Declaration
	for _, part := range parts {
		if part.Kind != classes.Class || part.Has("abstract") {
			return false
		}
		if part.Parameters != nil {
			constructors = append(constructors, &part.Declaration)
		}
		for _, member := range part.Members {
			if member.Name == part.Name && member.Parameters != nil && !member.Has("static") {
				constructors = append(constructors, member)
			}
		}
	}
	return len(constructors) == 0 || slices.ContainsFunc(constructors, func(d *classes.Declaration) bool {
		return len(d.Parameters.Inside) == 0 && d.Has("public")
	})
}

// readWriteProperties returns a class's public properties that can be read and set. Each parameter of a record
// is one, unless the record declares a member of that name.
func readWriteProperties(part *classes.Type) []*classes.Declaration {
	var properties []*classes.Declaration
	for _, parameter := range part.ReadParameters() {
		isDeclared := slices.ContainsFunc(part.Members, func(d *classes.Declaration) bool { return d.Name == parameter.Name })
		if part.IsRecord && !isDeclared {
			parameter.Annotations = slices.DeleteFunc(parameter.Annotations, func(a classes.Annotation) bool {
				return a.Target != "property"
			})
			properties = append(properties, parameter)
		}
	}
	for _, member := range part.Members {
		isReadWrite := member.Body.Index("get") >= 0 && member.Body.Index("set", "init") >= 0
		if member.Parameters == nil && isReadWrite && member.Has("public") && !member.Has("static") {
			properties = append(properties, member)
		}
	}
	return properties
}

func (c *cSharp) addOwnProperties(part *classes.Type, declared map[string]bool, trigger *binding.Trigger) {
	for _, member := range readWriteProperties(part) {
		if declared[member.Name] {
			continue
		}
		declared[member.Name] = true
		property := binding.Property{At: member.At, Name: fold.NewText(member.Name, member.At), IsRequired: explicitlyOptional(member)}
		if member.Has("required") {
			property.IsRequired = fold.NewBool(true, member.At)
		}
		if description := member.Annotation("Description"); description != nil {
			property.Description = c.program.Constant(description.Arguments.Find(0, "description"), part)
		}
		trigger.AddDoubt(binding.UnknownValue, member.Condition.Span())
		c.setType(&property, member.Type, part, trigger)
		if c.Extension == LastPreview {
			property.Type = fold.NewText(previewType(readTypeName(member.Type)), cmp.Or(member.Type.Span(), member.At))
			property.IsArray, property.EnumValues = nil, nil
		}
		trigger.Properties = append(trigger.Properties, property)
	}
}
