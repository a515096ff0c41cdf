package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

// adviseOnFeature says how to do without a feature that the user's gateway lacks.
func adviseOnFeature(c cause, p *lint.Problem) {
	switch c.Details.(mapper.Feature) {
	case mapper.CapitalizedOptIn:
		p.Help = "write true in lower case"
	case mapper.HeaderParameter, mapper.CookieParameter:
		p.Help = "remove the parameter; only if it is not a secret, you can move it to the query or the body"
	case mapper.PathItemParameter:
		p.Help = "declare the parameter in each operation's own parameters"
	case mapper.BodyOnMethod:
		p.Help = "use query parameters instead, or change the method to POST"
	case mapper.TypeWithNull:
		p.Help = "write one type, with nullable: true beside it"
	case mapper.FreeFormObject:
		p.Help = "list the object's fields under properties"
	case mapper.NonTextEnum:
		p.Help = "save the document as JSON, which keeps the types, or replace the enum with a description of the values"
	}
}
