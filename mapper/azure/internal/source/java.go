package source

import (
	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/classes"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/document"
)

// java models the annotations of azure-functions-java-library, and the Maven plugin that makes bindings of them.
type java struct {
	*reader
	program *classes.Program
	// custom are the app's own annotations whose @CustomBinding is an mcpToolTrigger.
	custom []*classes.Type
}

func (r *reader) readJava() {
	j := &java{reader: r, program: classes.NewProgram(r.Language, r.Sources, r.scan)}
	words := []string{"McpToolTrigger", binding.ToolTrigger}
	for _, file := range j.program.FilesWith("CustomBinding") {
		for _, t := range file.Types {
			custom := t.Annotation("CustomBinding")
			if custom != nil && document.SameFolded(j.fields(custom, t).Get("type").Scalar(), binding.ToolTrigger) {
				j.custom, words = append(j.custom, t), append(words, t.Name)
			}
		}
	}
	j.readMethods(j.program, words, j.readMethod)
}

func (j *java) readMethod(method *classes.Declaration, owner *classes.Type) *binding.Trigger {
	parameters := method.ReadParameters()
	for _, parameter := range parameters {
		if trigger := j.customTrigger(parameter, owner); trigger != nil {
			return trigger
		}
		if annotation := parameter.Annotation("McpToolTrigger"); annotation != nil {
			return j.libraryTrigger(annotation, parameters, owner)
		}
	}
	return nil
}

func (j *java) fields(annotation *classes.Annotation, owner *classes.Type) *fold.Value {
	fields := &fold.Value{Kind: fold.Map, At: annotation.At}
	for _, argument := range annotation.Arguments {
		if argument.Name != nil {
			fields.Put(fold.NewText(argument.Name.Text, argument.Name.At), j.program.Constant(argument.Value, owner))
		}
	}
	return fields
}

// customTrigger reads an annotation that the app defines itself. Its elements become the keys of the binding.
func (j *java) customTrigger(parameter *classes.Declaration, owner *classes.Type) *binding.Trigger {
	for _, definition := range j.custom {
		annotation := parameter.Annotation(definition.Name)
		if annotation == nil {
			continue
		}
		fields := j.fields(annotation, owner)
		for _, element := range definition.Members {
			if fallback := j.program.Constant(element.Value, definition); !fields.Has(element.Name) && fallback.Scalar() != "" {
				fields.Put(fold.NewText(element.Name, element.At), fallback)
			}
		}
		return binding.NewTrigger("", fields, annotation.At)
	}
	return nil
}

// libraryTrigger reads the library's annotations. The plugin takes the name of a tool or property from "name".
func (j *java) libraryTrigger(annotation *classes.Annotation, parameters []*classes.Declaration,
	owner *classes.Type) *binding.Trigger {
	fields := j.fields(annotation, owner)
	trigger := binding.NewTrigger("", fields, annotation.At)
	if !fields.Has("toolName") {
		trigger.Name = fields.Get("name")
	}
	if own := j.program.Named("McpToolTrigger"); len(own) > 0 {
		trigger.AddDoubt(binding.UnknownType, annotation.At)
	} else {
		j.Styles[JavaAnnotation] = true
	}
	for _, parameter := range parameters {
		declared := parameter.Annotation("McpToolProperty")
		if declared == nil {
			continue
		}
		fields := j.fields(declared, owner)
		property := binding.NewProperty(fields)
		if !fields.Has("propertyName") {
			property.Name = fields.Get("name")
		}
		property.Keys = nil // the compiler has checked them
		trigger.ToolProperties, trigger.Properties = nil, append(trigger.Properties, property)
	}
	return trigger
}
