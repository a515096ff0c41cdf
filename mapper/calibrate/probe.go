package calibrate

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// probe is one operation. Its text fields are YAML, and the zero value is a POST without input.
type probe struct {
	method string
	// pathSuffix follows the probe's own path, for a placeholder such as "/{id}".
	pathSuffix string
	// pathItem and members are one more line each for the path item and for the operation.
	pathItem string
	members  []string
	// schema and requestBody are one entry each for those sections of components.
	schema, requestBody string

	// enabled and name replace the usual values of x-mcp-enabled and x-mcp-name.
	enabled, name string
	// handlerMember is one more member of the handler.
	handlerMember string
	// describedBy are the keys that describe it, in place of x-mcp-description.
	describedBy []string
}

const (
	aString   = "{type: string}"
	anInteger = "{type: integer}"
	idInPath  = "{name: id, in: path, required: true, schema: " + aString + "}"
)

func object(properties string) string { return "{type: object, properties: {" + properties + "}}" }

func parameters(list ...string) string { return "parameters: [" + strings.Join(list, ", ") + "]" }

func jsonContent(schema string) string { return "application/json: {schema: " + schema + "}" }

func requestBody(content string) string {
	return "requestBody: {required: true, content: {" + content + "}}"
}

func with(members ...string) probe { return probe{members: members} }

func withBody(schema string) probe { return with(requestBody(jsonContent(schema))) }

// withProperty returns a probe whose body has one property with the given schema.
func withProperty(schema string) probe { return withBody(object("value: " + schema)) }

// firstControl has each kind of argument, and the last control has none. The manual alone makes both
// tools. They begin and end each listener, so a probe that is missing between them was dropped.
func firstControl() probe {
	const body = "{type: object, required: [list], properties: {list: {type: array, items: " +
		"{type: object, properties: {text: {type: string}}}}}}"
	return probe{pathSuffix: "/{id}", members: []string{
		parameters(idInPath, "{name: count, in: query, schema: "+anInteger+"}"),
		requestBody(jsonContent(body)),
	}}
}

// Listener is a document of probes, with the slug and version to give it on the gateway.
type Listener struct {
	mapper.Listener

	questions []*Question
	// controls are the ids of its two controls. They change whenever its probes do.
	controls []string
}

// Listeners returns the probe listeners, with an existing handler in every operation.
// The first is valid OpenAPI 3.0. The second has the probes that an editor or a gateway might refuse
// outright, so that such a refusal leaves only their questions open.
func Listeners(handler mapper.Handler) []*Listener {
	var usual, unusual []*Question
	for _, q := range Questions() {
		if q.unusual {
			unusual = append(unusual, q)
		} else {
			usual = append(usual, q)
		}
	}
	return []*Listener{newListener(mainSlug, usual, handler), newListener(extraSlug, unusual, handler)}
}

const mainSlug, extraSlug = "probemain", "probeextra"

// IsProbeSlug reports whether a slug is that of a probe listener.
func IsProbeSlug(slug string) bool { return slug == mainSlug || slug == extraSlug }

func newListener(slug string, questions []*Question, handler mapper.Handler) *Listener {
	w := listenerWriter{handler: "name: " + quoted(handler.Name)}
	if handler.WorkflowSpaceID != "" {
		w.handler += ", workflowSpaceId: " + quoted(handler.WorkflowSpaceID)
	}
	revision := revisionOf(questions)
	ids := []string{slug + "-first-" + revision, slug + "-last-" + revision}
	w.add(ids[0], firstControl())
	for _, q := range questions {
		fmt.Fprintf(&w.paths, "\n  # %s\n", q.Topic)
		for i, p := range q.probes {
			w.add(q.probeID(i), p)
		}
	}
	w.paths.WriteString("\n")
	w.add(ids[1], probe{})
	return &Listener{
		Listener:  mapper.Listener{File: slug + ".yaml", Slug: slug, Version: "1", Content: []byte(w.text())},
		questions: questions, controls: ids,
	}
}

// revisionOf tells these probes from those of another version of xmcplint. Without it, a probe
// that the deployed listener never had would look dropped.
func revisionOf(questions []*Question) string {
	sum := crc32.NewIEEE()
	for _, q := range questions {
		fmt.Fprintf(sum, "%q %q", q.Key, q.probes)
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}

func (q *Question) probeID(index int) string { return fmt.Sprintf("%s-%d", q.Key, index+1) }

func quoted(text string) string { return string(document.AppendQuoted(nil, text)) }

type listenerWriter struct {
	handler                       string
	paths, schemas, requestBodies strings.Builder
}

func (w *listenerWriter) add(id string, p probe) {
	line := func(out *strings.Builder, indent int, text string) {
		if text != "" {
			fmt.Fprintf(out, "%*s%s\n", indent, "", text)
		}
	}
	warning := "Do not call this tool. It only tests the gateway. " + mapper.ProbeMark(id)
	handler := w.handler
	if p.handlerMember != "" {
		handler += ", " + p.handlerMember
	}
	line(&w.paths, 2, quoted("/"+id+p.pathSuffix)+":")
	line(&w.paths, 4, p.pathItem)
	line(&w.paths, 4, cmp.Or(p.method, "post")+":")
	line(&w.paths, 6, mapper.EnabledKey+": "+cmp.Or(p.enabled, "true"))
	line(&w.paths, 6, mapper.NameKey+": "+cmp.Or(p.name, id))
	if p.describedBy == nil {
		line(&w.paths, 6, mapper.DescriptionKey+": "+quoted(warning))
	}
	for _, key := range p.describedBy {
		line(&w.paths, 6, key+": "+quoted(warning+" "+sourceNote(key)))
	}
	line(&w.paths, 6, mapper.HandlerKey+": {"+handler+"}")
	for _, member := range p.members {
		line(&w.paths, 6, member)
	}
	line(&w.paths, 6, `responses: {"200": {description: OK}}`)
	line(&w.schemas, 4, p.schema)
	line(&w.requestBodies, 4, p.requestBody)
}

func sourceNote(key string) string { return "This text is the " + key + "." }

const listenerHeader = `# Written by xmcplint calibrate init. Add it to a test gateway unchanged, and delete it afterwards.
# Do not fix or remove operations: xmcplint would then learn wrong answers.
openapi: 3.0.3
info: {title: xmcplint calibration probes, version: "1"}
paths:
`

func (w *listenerWriter) text() string {
	var components string
	if w.schemas.Len() > 0 {
		components += "  schemas:\n" + w.schemas.String()
	}
	if w.requestBodies.Len() > 0 {
		components += "  requestBodies:\n" + w.requestBodies.String()
	}
	if components != "" {
		components = "components:\n" + components
	}
	return listenerHeader + w.paths.String() + components
}
