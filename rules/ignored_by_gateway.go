package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.IgnoredByGateway),
	Severity: lint.Error,
	Basis:    lint.Observed,
	Summary:  "Your gateway was seen to publish operations like this one with missing or unusable arguments.",
	Doc: `
These are reported only if ´xmcplint calibrate´ saw them on your gateway. It may leave out the parameters of a path
item, or a body on GET or DELETE, so that agents can't send them. It may also serve a YAML document's ´enum: [1, 2]´ as
´["1", "2"]´, which no integer matches.

## How to fix it

Declare each parameter on the operation itself. Move a body's properties to the query, or use POST. To keep numbers in
an ´enum´, save the document as JSON.`,
	OnListener: reasons(mapper.IgnoredByGateway, adviseOnFeature),
})
