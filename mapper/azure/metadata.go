package azure

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/wording"
)

// readMetadata checks the fields that are no part of the tool's input, and reads its settings for MCP Apps.
func (b *toolBuilder) readMetadata(resources []*fold.Value) {
	decoded := func(name string, field *fold.Value) *fold.Value {
		if field.IsAbsent() || field.Is(fold.Unknown) || field.Is(fold.String) && strings.TrimSpace(field.Text) == "" {
			return nil
		}
		return b.decode(name, field)
	}
	decoded("resultSchema", b.trigger.ResultSchema)
	if schema := decoded("outputSchema", b.trigger.OutputSchema); schema != nil && schema.FirstUnknown() == nil &&
		b.isObjectSchema("outputSchema", schema) {
		b.Output = toSchema(schema, b.At)
	}
	metadata := decoded("metadata", b.trigger.Metadata)
	if b.trigger.Metadata.Is(fold.Unknown) {
		metadata = b.trigger.Metadata
	}
	if metadata != nil && !metadata.Is(fold.Map) && !metadata.Is(fold.Unknown) {
		b.malformed(metadata.At, "metadata", "is "+metadata.Kind.String()+" instead of an object")
	}
	ui := cmp.Or(b.trigger.UI, metadata.Get("ui"))
	if visibility := ui.Get("visibility"); b.isKnown(visibility) && visibility.Is(fold.List) {
		b.HiddenFromModel = !slices.ContainsFunc(visibility.Items, func(v *fold.Value) bool { return v.Text == "model" })
	}
	uri := ui.Get("resourceUri")
	mayMatch := func(resource *fold.Value) bool {
		return !resource.Is(fold.String) || strings.Contains(resource.Text, "{") || strings.EqualFold(resource.Text, uri.Text)
	}
	if uri.Is(fold.String) && !slices.ContainsFunc(resources, mayMatch) {
		cause := "its metadata names the resource " + wording.Quote(uri.Text) + ", which the app doesn't have"
		b.Add(newReason(MissingResource, mapper.Remark, Problem{At: uri.At, Key: uri.Text, Cause: cause}))
	}
}

var argumentInBinding = lazy.Regexp(`(?i)\{mcptoolargs\.([^{}]+)\}`)

// checkBindings finds the arguments that the function's other bindings use, and that the tool doesn't declare.
func (b *toolBuilder) checkBindings(settings []*fold.Value, declared []*fold.Value) {
	for _, setting := range settings {
		if setting == nil || b.Unresolved || b.Verdict == mapper.Dropped {
			continue
		}
		b.checkBindings(setting.Items, declared)
		for _, match := range argumentInBinding().FindAllStringSubmatchIndex(setting.Text, -1) {
			name := setting.Text[match[2]:match[3]]
			if !slices.ContainsFunc(declared, func(key *fold.Value) bool { return strings.EqualFold(key.Text, name) }) {
				cause := "a binding uses the argument " + wording.Quote(name) + ", which the tool doesn't declare"
				problem := Problem{At: setting.Locate(match[0], match[1]), Key: name, Cause: cause}
				b.Add(newReason(UndeclaredArgument, mapper.Remark, problem))
			}
		}
	}
}
