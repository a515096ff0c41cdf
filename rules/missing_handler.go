package rules

import (
	"regexp"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.MissingHandler),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "An opted-in operation has no handler name.",
	Doc: `
The gateway runs a tool through the handler in ´x-operation-handler.name´. The key must be on the operation itself, in
lower case. Its value must be a map that is written in place, because NSwag doesn't follow a ´$ref´ there.

## How to fix it

Add ´x-operation-handler: {name: YourHandler}´ to the operation, with the name of a handler that exists on the gateway.`,
	Typos: lint.TyposNearby,
	OnListener: reasons(mapper.MissingHandler, func(c cause, p *lint.Problem) {
		member := c.Details.(mapper.NoHandlerName).Handler
		switch handler := member.Value; {
		case handler == nil:
			p.Help = "add x-operation-handler: {name: YourHandler} to the operation"
		case lacksSpaceAfterName(handler):
			p.Help = `add a space after "name:"; without it, YAML reads the key and its value as one word`
		case strings.TrimSpace(handler.Scalar()) != "":
			p.Help = "write it as a map, in the form x-operation-handler: {name: YourHandler}"
			if fields := handlerFields(handler.Text); fields != nil {
				p.Fix = autofix.NewCorrection("make the handler a map", edit.Set(c.doc, member, edit.Map(fields...)))
			}
		case handler.Get("name") == nil && handler.Folded("name") != nil:
			p.Help = "write the key name in lower case"
			p.Fix = autofix.NewCorrection(p.Help, edit.Retext(c.doc, handler.FoldedMember("name").Key, "name"))
		case handler.Get("$ref") != nil:
			p.Help = "copy the handler here, or use a YAML alias; NSwag doesn't follow a $ref in an extension"
		default:
			p.Help = "add a name inside x-operation-handler"
		}
	}),
})

var assignment = regexp.MustCompile(`(\w+) *= *`)

// handlerFields takes a name, or a whole handler that was put in quotes or written with =. It returns nil for any other text.
func handlerFields(text string) (fields []edit.Field) {
	if !strings.ContainsAny(text, "{}:=,@/ ") {
		return []edit.Field{{Key: "name", Value: edit.String(text)}}
	}
	text = assignment.ReplaceAllString(text, "\n$1: ")
	for key, value := range document.Parse(".yaml", []byte(text)).Root.Members() {
		fields = append(fields, edit.Field{Key: key.Text, Value: edit.String(value.Scalar())})
	}
	return fields
}

// lacksSpaceAfterName finds name:Handler, which is a key between braces and text elsewhere.
func lacksSpaceAfterName(handler *document.Node) bool {
	isJoined := func(n *document.Node) bool {
		rest, found := strings.CutPrefix(n.Scalar(), "name:")
		return found && rest != "" && rest[0] != ' '
	}
	for key := range handler.Members() {
		if isJoined(key) {
			return true
		}
	}
	return isJoined(handler)
}
