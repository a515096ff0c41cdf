package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.LiteralKey),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "A client's config has a function key written out.",
	Doc: `
Anyone who can read the file can call every tool. xmcplint never prints the key, nor any other text of this file.`,
	OnApp: appReasons(azure.LiteralKey, "renew the key, and take it from a prompt or the environment, as in ${input:key}"),
})
