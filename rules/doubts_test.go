package rules_test

import (
	"testing"

	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/mapper"
	"xmcplint/rules"
)

// diff calls a new doubt breaking if its basis is NSwag, but can't import the rules.
func TestDiffKnowsTheBasisOfEachDoubt(t *testing.T) {
	for _, code := range []mapper.Code{
		mapper.AmbiguousMediaType, mapper.ComposedSchema, mapper.UntypedSchema, mapper.AmbiguousArgument, mapper.AmbiguousName,
		mapper.AmbiguousHandler, mapper.FragileRef, mapper.RequestBodyRef, mapper.NSwagVersion,
	} {
		if basis := rules.Find(string(code)).Basis; contract.IsParserDoubt(code) != (basis == lint.NSwag) {
			t.Errorf("%s has the basis %s", code, basis)
		}
	}
}
