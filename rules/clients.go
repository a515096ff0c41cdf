package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/document"
	"xmcplint/rules/internal/clients"
)

// aboutClients ends the page of each client rule.
const aboutClients = `

Choose the clients with ´clients´ in the config, or with ´--client´. ´xmcplint explain clients´ lists their limits.
A finding is an error if you have named the client, and the limit is known to fail its whole request.`

// Clients returns the ids of the clients whose limits can be checked.
func Clients() []string { return clients.IDs() }

// ClientsTable returns their limits as a Markdown table.
func ClientsTable() string { return clients.Table() }

// breach says what is wrong, and then what the client does about it.
func breach(settings *lint.Settings, limit *clients.Limit, at document.Span, key, what, advice string) lint.Problem {
	p := problem(at, limit.Key()+" "+key, what+"; "+limit.Who+" "+limit.Effect.String(), advice)
	if settings.Clients != nil && limit.Effect == clients.FailsRequest {
		p.Severity = lint.Error
	}
	return p
}
