package contract_test

import (
	"strings"
	"testing"

	"xmcplint/lint/contract"
)

func TestDiscriminatorValues(t *testing.T) {
	const (
		card    = "Card: {type: object, required: [pan], properties: {kind: {type: string}, pan: {type: string}}}, "
		bank    = "Bank: {type: object, properties: {kind: {type: string}}}, "
		oneOf   = "Pay: {oneOf: [{$ref: @Card'}, {$ref: @Bank'}], discriminator: {propertyName: kind}}, " + card + bank
		base    = "Base: {type: object, properties: {kind: {type: string}}, discriminator: {propertyName: kind}}, "
		subtype = "Card: {allOf: [{$ref: @Base'}], properties: {pan: {type: string}}}, "
		sibling = "Bank: {allOf: [{$ref: @Base'}]}, "
		anyBase = "Pay: {$ref: @Base'}, " + base + subtype
		oneCard = "Pay: {$ref: @Card'}, " + base + subtype
	)
	list := func(schemas string) *contract.List {
		text := operation("/a", "add", withProperties("pay: {$ref: @Pay'}")) + "components: {schemas: {" + schemas + "}}"
		return listener(strings.ReplaceAll(text, "@", "'#/components/schemas/"))
	}
	mapped := func(mapping string) string {
		return strings.Replace(oneOf, "propertyName: kind", "propertyName: kind, mapping: {"+mapping+"}", 1)
	}
	renamed := func(schemas string) string { return strings.ReplaceAll(schemas, "Card", "Credit") }
	fixed := strings.Replace(oneOf, "kind: {type: string}", "kind: {const: card}", 1)
	for _, c := range []struct{ name, old, current, want string }{
		{"a branch is renamed", oneOf, renamed(oneOf), "narrowed! widened"},
		{"a mapped branch is renamed", mapped("a: @Card'"), renamed(mapped("a: @Card'")), ""},
		{"a branch with a fixed value is renamed", fixed, renamed(fixed), ""},
		{"the names are spelled out", oneOf, mapped("Card: @Card', Bank: @Bank'"), ""},
		{"a value is replaced", mapped("Card: @Card'"), mapped("card: @Card'"), "narrowed! widened"},
		{"a value selects a stricter branch", mapped("a: @Card', b: @Bank'"), mapped("a: @Card', b: @Card', c: @Bank'"),
			"widened narrowed!"},
		{"two values no longer share a branch", mapped("a: @Card', b: @Card'"),
			mapped("a: @Card', b: @Copy'") + "Copy: {allOf: [{$ref: @Card'}], description: A copy.}", ""},
		{"a subtype is removed", anyBase + sibling, anyBase, "narrowed!"},
		{"a subtype is added", anyBase, anyBase + sibling, "widened"},
		{"a subtype narrows", anyBase, strings.Replace(anyBase, "pan: {", "pan: {maxLength: 9, ", 1), "narrowed!"},
		{"an unused sibling is removed", oneCard + sibling, oneCard, ""},
	} {
		for _, old := range []*contract.List{list(c.old), saved(t, list(c.old))} {
			if changes := contract.Diff(old, list(c.current)); kinds(changes) != c.want {
				t.Errorf("%s: got %v, want %q", c.name, changes, c.want)
			}
			if changes := contract.Diff(old, list(c.old)); len(changes) > 0 {
				t.Errorf("%s: got %v without a change", c.name, changes)
			}
		}
	}
}
