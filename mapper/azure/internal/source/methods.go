package source

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/classes"
	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// This file has what C# and Java share: each function is a method with annotations.

// readMethods adds the trigger that read finds on each member, and reports each of a trigger's names that it has missed.
func (r *reader) readMethods(program *classes.Program, names []string, read func(*classes.Declaration, *classes.Type) *binding.Trigger) {
	var functions []*classes.Declaration
	for _, file := range program.FilesWith(names...) {
		// An annotation ends with its simple name.
		isRead := map[int]bool{}
		for _, t := range file.Types {
			for _, method := range t.Members {
				if trigger := read(method, t); trigger != nil {
					isRead[trigger.At.End] = true
					r.addFunction(trigger, method, program, t)
				}
				if functionName(method) != nil {
					functions = append(functions, method)
				}
			}
		}
		mentions := r.triggerMentions(file.Code, names)
		if i := slices.IndexFunc(mentions, func(at document.Span) bool { return !isRead[at.End] }); i >= 0 {
			r.Gaps = append(r.Gaps, Gap{Cause: notFollowed, At: mentions[i]})
		}
	}
	// scan knows the library's names, but not an alias or an annotation of the app's own.
	for _, source := range r.Sources {
		if err := r.scanned[source].err; err != nil && !MentionsMCP(source.Text) && mentions(source.Text, names) {
			r.Gaps = append(r.Gaps, Gap{UnreadableSource, err.At, err.Message})
		}
	}
	r.readResources(program)
	r.irrelevantCode = func(isKnown map[offset]bool) []document.Span { return handlerCode(functions, isKnown) }
}

// functionName returns the annotation that names a function. C#'s in-process model has [FunctionName] too.
func functionName(method *classes.Declaration) *classes.Annotation {
	return cmp.Or(method.Annotation("Function"), method.Annotation("FunctionName"))
}

// addFunction adds the trigger of a C# or Java method. Without the annotation that names it, a method is no function.
func (r *reader) addFunction(trigger *binding.Trigger, method *classes.Declaration, program *classes.Program,
	owner *classes.Type) {
	name := functionName(method)
	if name == nil {
		key, missing := "no-function-attribute", `[Function("Name")]`
		if r.Language == tokens.Java {
			key, missing = "no-function-name", `@FunctionName("Name")`
		}
		r.unregistered(trigger.At, key, "this tool is not registered, because its method has no "+missing, "add it to the method")
		return
	}
	for _, declaration := range append(method.ReadParameters(), method) {
		if metadata := declaration.Annotation("McpMetadata"); metadata != nil {
			trigger.Metadata = program.Constant(metadata.Arguments.Find(0, "json"), owner)
		}
		for _, annotation := range declaration.Annotations {
			if strings.Contains(annotation.Name, "Input") || strings.Contains(annotation.Name, "Output") {
				for _, argument := range annotation.Arguments {
					trigger.OtherBindings = append(trigger.OtherBindings, program.Constant(argument.Value, owner))
				}
			}
		}
	}
	if len(name.Arguments) > 0 {
		trigger.Function = program.Constant(name.Arguments[0].Value, owner).Scalar()
	}
	r.Triggers = append(r.Triggers, trigger)
}

// readResources finds the URIs of the resources. It parses their files only if a tool may name one.
func (r *reader) readResources(program *classes.Program) {
	if !slices.ContainsFunc(r.Triggers, func(t *binding.Trigger) bool { return t.Metadata != nil }) {
		return
	}
	for _, file := range program.FilesWith("cpResourceTrigger") {
		count := len(r.Resources)
		for _, t := range file.Types {
			for _, method := range t.Members {
				for _, parameter := range method.ReadParameters() {
					if resource := parameter.Annotation("McpResourceTrigger"); resource != nil {
						r.Resources = append(r.Resources, program.Constant(resource.Arguments.Find(0, "uri"), t))
					}
				}
			}
		}
		if len(r.Resources) == count { // they are declared in another way
			r.Resources = append(r.Resources, nil)
		}
	}
}

// triggerMentions returns where one of the names is used as an annotation, or as the base of an attribute class.
func (r *reader) triggerMentions(code tokens.List, names []string) []document.Span {
	var places []document.Span
	for list, i := range code.Walk() {
		if r.Language == tokens.CSharp && list[i].Is("[") {
			for j, token := range list[i].Inside {
				if token.Is(names...) && list[i].Inside.At(j+1).Is("(") {
					places = append(places, token.At)
				}
			}
		}
		if !list[i].Is(names...) {
			continue
		}
		start := i
		for list.At(start - 1).Is(".") {
			start -= 2
		}
		isBase := list.At(start-1).Is(":") && list.At(start-3).Is("class")
		if isBase || list.At(start-1).Is("@") {
			places = append(places, list[i].At)
		}
	}
	return places
}

// handlerCode returns the bodies of functions, and all of each function whose tool is known.
func handlerCode(functions []*classes.Declaration, isKnown map[offset]bool) []document.Span {
	var spans []document.Span
	for _, function := range functions {
		spans = append(spans, function.Body.Span(), function.Value.Span())
		for _, parameter := range function.ReadParameters() {
			for _, annotation := range parameter.Annotations {
				if isKnown[offset{annotation.At.Source, annotation.At.Start}] {
					spans = append(spans, function.Whole)
				}
			}
		}
	}
	return spans
}
