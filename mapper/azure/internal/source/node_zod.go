package source

import (
	"cmp"
	"slices"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/fold"
)

// A zod schema is a map with the keys "type" and "description", and "shape" if it is an object. The type is the one
// that @azure/functions 4.8.0 gives it: "unknown" for every kind of schema that is not in zodTypes.

var (
	zodTypes = map[string]string{"string": "string", "number": "number", "boolean": "boolean", "array": "array",
		"object": "object", "bigint": "long", "date": "DateTime", "tuple": "Tuple"}
	// zodChecks return a schema of the same kind, and zodWrappers one of another kind with the same description.
	zodChecks = []string{"min", "max", "int", "length", "positive", "nonnegative", "gt", "gte", "lt", "lte", "email",
		"url", "uuid", "regex", "trim", "datetime", "nonempty", "strict", "passthrough"}
	zodWrappers = []string{"optional", "nullable", "nullish", "default"}
)

func (n *node) newZod(call *fold.Call) *fold.Value {
	schema := n.machine.NewMap(call.At)
	schema.Path = zodSchema
	schema.Put(fold.NewText("type", call.At), fold.NewText(cmp.Or(zodTypes[call.Method], "unknown"), call.At))
	if call.Method == "object" && len(call.Arguments) > 0 {
		schema.Put(fold.NewText("shape", call.At), call.Arguments[0])
	}
	for _, options := range call.Arguments {
		if description := options.Get("description"); options.Path == "" && description.Is(fold.String) {
			schema.Put(fold.NewText("description", call.At), description)
		}
	}
	return schema
}

func (n *node) zodMethod(call *fold.Call) *fold.Value {
	schema := n.machine.Snapshot(call.Receiver)
	switch {
	case !schema.Is(fold.Map):
	case call.Method == "describe" && len(call.Arguments) > 0:
		schema.Put(fold.NewText("description", call.At), call.Arguments[0])
	case slices.Contains(zodWrappers, call.Method):
		schema.Put(fold.NewText("type", call.At), fold.NewText("unknown", call.At))
	case !slices.Contains(zodChecks, call.Method):
		return fold.NewUnknown(call.At)
	}
	return schema
}

// fromZod reads a zod object, or a plain object of zod schemas. The library makes no property required.
func (n *node) fromZod(shape *fold.Value, trigger *binding.Trigger) {
	if shape.Path == zodSchema {
		shape = cmp.Or(shape.Get("shape"), fold.NewUnknown(shape.At))
	}
	if !shape.Is(fold.Map) {
		trigger.AddDoubt(binding.UnknownValue, shape.At)
	}
	for i, name := range shape.Keys {
		property := binding.Property{At: name.At, Name: name, Type: fold.NewText("unknown", shape.Items[i].At)}
		property.IsRequired = fold.NewBool(false, name.At)
		if schema := shape.Items[i]; schema.Path == zodSchema || schema.Is(fold.Unknown) {
			property.Type, property.Description = schema.Get("type"), schema.Get("description")
		}
		if n.Node.Preview.Source != nil && property.Type.Scalar() == "unknown" { // only 4.8.0 is known to do this
			property.Type = fold.NewUnknown(n.Node.Preview)
		}
		trigger.Properties = append(trigger.Properties, property)
	}
}
