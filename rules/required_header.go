package rules

import (
	"regexp"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "required-header",
	Severity: lint.Warning,
	Basis:    lint.Assumed,
	Summary:  "The operation requires a header or cookie that agents can't send.",
	Doc: `
The manual maps only path and query parameters to arguments, so xmcplint assumes that headers and cookies are left
out. Every call then arrives without them.

## How to fix it

Make the parameter optional, or remove it and let the gateway or the workflow supply the value. If it is not a secret,
you can also move it to the query or the body.

Never move a credential, such as ´Authorization´ or ´X-API-Key´, to the query or the body. It would become an argument,
so the model would have to know it, and it would appear in conversations and logs.` + calibrateHint,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		for _, op := range l.Operations {
			for _, p := range op.Parameters {
				if !p.Required || !p.IsHeaderOrCookie() {
					continue
				}
				advice := "make it optional; if it is not a secret, you can also move it to the query or the body"
				if credentialName.MatchString(p.Name) || p.In == mapper.InCookie {
					advice = "this looks like a credential, so never make it an argument: remove the parameter, " +
						"and let the gateway's authentication or the workflow supply the value"
				}
				cause := "the " + string(p.In) + " " + wording.Quote(p.Name) + " is required, but agents can't send it"
				pass.Report(problem(p.At, string(p.In)+" "+p.Name, cause, advice), &op.Tool)
			}
		}
	},
})

// A wrong match only gives more careful advice.
var credentialName = regexp.MustCompile(
	`(?i)auth|key|token|secret|passw|pwd|credential|session|signature|cookie|bearer|jwt|hmac|csrf|xsrf|otp|cert`)
