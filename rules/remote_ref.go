package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "remote-ref",
	Severity: lint.Warning,
	Basis:    lint.NSwag,
	Summary:  "The document refers to an http(s) URL, which the gateway must download.",
	Doc: `
NSwag downloads every http(s) ´$ref´ while it loads a document. If the gateway can't reach the URL, or the target has
an error, none of the listener's tools is published. xmcplint never downloads it, and so can't check it.

## How to fix it

Copy the target into the document, under ´components´, and refer to it there.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		for _, ref := range l.Model.RemoteReferences {
			url := nswag.WithoutSecrets(ref.Value.Text)
			cause := "none of this listener's tools is published unless the gateway can download " + wording.Quote(url)
			pass.Report(problem(l.Document.Span(ref.Value), url, cause, "copy the target into the document"))
		}
	},
})
