package loadable

import (
	"strings"

	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// removeBound declines a bound that excludes every ordinary value, such as a huge minimum.
func (f *fixer) removeBound(bound document.Member) *autofix.Fix {
	name := strings.ToLower(bound.Key.Text)
	isLower := strings.Contains(name, "min")
	if isLower != strings.HasPrefix(bound.Value.Text, "-") {
		return nil
	}
	schema, members := f.above(bound.Key, 1).Value, []document.Member{bound}
	// Before OpenAPI 3.1, this flag is not valid without its bound.
	if flag := schema.FoldedMember("exclusive" + name); flag.Value.Is(document.Bool) {
		members = append(members, flag)
	}
	title := "remove " + bound.Key.Text + ", so that values beyond it are allowed too"
	return autofix.NewRepair(title, edit.Remove(f.doc, schema, members...))
}

func (f *fixer) replaceBooleanSchema(schema *document.Node) *autofix.Fix {
	switch {
	case !schema.Is(document.Bool):
		return nil
	case nswag.True(schema):
		return autofix.NewRepair("write true as {}", edit.Replace(f.doc, schema, edit.Map()))
	}
	nothing := edit.Map(edit.Field{Key: "not", Value: edit.Map()})
	return autofix.NewRepair("write false as {not: {}}", edit.Replace(f.doc, schema, nothing))
}

// addResponses adds a default response, since a status code would be a guess.
func (f *fixer) addResponses(operation *document.Node) *autofix.Fix {
	response := edit.Map(edit.Field{Key: "description", Value: edit.String("Any response")})
	responses := edit.Field{Key: "responses", Value: edit.Map(edit.Field{Key: "default", Value: response})}
	return autofix.NewRepair("add a default response", edit.Add(f.doc, operation, keyBefore(operation, nil), responses))
}

// moveExtensions gives the extensions of one map the same fix. It leaves the gateway's
// annotations alone: moving one can publish a tool, and other rules are about that.
func (f *fixer) moveExtensions(faults []nswag.Fault) {
	byParent := map[*document.Node][]nswag.Fault{}
	for _, fault := range faults {
		name, parent := strings.ToLower(fault.Member.Key.Text), f.above(fault.Member.Key, 1).Key
		isAnnotation := strings.HasPrefix(name, "x-mcp") || name == mapper.HandlerKey
		if !isAnnotation && (parent.Scalar() == "paths" || parent.Scalar() == "responses") {
			byParent[parent] = append(byParent[parent], fault)
		}
	}
	for parent, faults := range byParent {
		extensions := make([]document.Member, len(faults))
		for i, fault := range faults {
			extensions[i] = fault.Member
		}
		title := "move the extension out of " + parent.Text + ", where other tools may look for it"
		fix := autofix.NewRepair(title, f.moveUp(extensions...))
		for _, fault := range faults {
			f.fixes[fault.Key] = fix
		}
	}
}

// moveUp puts members of one map directly before that map.
func (f *fixer) moveUp(members ...document.Member) *edit.Change {
	parent, outer := f.above(members[0].Key, 1), f.above(members[0].Key, 2).Value
	fields := make([]edit.Field, len(members))
	for i, m := range members {
		fields[i] = edit.Keep(m)
	}
	addition := edit.Add(f.doc, outer, keyBefore(outer, parent.Key), fields...)
	return edit.Together(f.doc, addition, edit.Remove(f.doc, parent.Value, members...))
}
