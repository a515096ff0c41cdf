package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.DuplicateKey),
	Severity: lint.Warning,
	Basis:    lint.NSwag,
	Summary:  "A key appears twice, and that changes or removes a tool.",
	Doc: `
NSwag accepts equal keys and keeps the last, so a path that is written twice silently replaces the first. If that
removes an opted-in operation, the operation is dropped and the finding is an error.

In JSON, NSwag merges lists and maps such as ´parameters´ and ´properties´. If a parameter is listed twice, it keeps
the first. Duplicate keys that affect no tool are not reported.

## How to fix it

Merge the two entries, or remove one. All the methods of a path go under one key.`,
	OnListener: reasons(mapper.DuplicateKey, help("merge the two, or remove one")),
})
