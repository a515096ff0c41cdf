package validate

import (
	"cmp"
	"context"

	"github.com/getkin/kin-openapi/openapi3"

	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// Style checks whether an argument's style and explode go with its location.
func Style(p *mapper.Parameter) []Problem {
	style, explode := p.Node.Member("style"), p.Node.Get("explode")
	if !p.IsArgument() || explode == nil && (style.Key == nil || style.Value.Text == "deepObject") {
		return nil
	}
	// The gateway requires every path parameter, whatever it says.
	parameter := openapi3.Parameter{
		Name: p.Name, In: string(p.In), Required: p.Required, Style: style.Value.Scalar(), Schema: openapi3.NewSchema().NewRef(),
	}
	if explode != nil {
		parameter.Explode = new(nswag.True(explode))
	}
	err := parameter.Validate(context.Background())
	if err == nil {
		return nil
	}
	return []Problem{{
		At: cmp.Or(style.Key, p.Node), Key: p.Name + " style",
		Message: "the parameter " + wording.Quote(p.Name) + " is not valid OpenAPI: " + reasonOf(err),
		Help:    "remove style and explode, or choose values that a " + string(p.In) + " parameter allows",
	}}
}
