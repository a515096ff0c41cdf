// Package optin works out what an operation gets when it is opted in: its name, and the verdict under that name.
package optin

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// Several clients refuse a longer tool name.
const maxNameLength = 64

// Namer chooses readable values of x-mcp-name for the operations of one listener.
type Namer struct {
	listener *mapper.MappedListener
	taken    map[string]bool
	// uses counts the operations that would get each name from their operationId.
	uses map[string]int
}

// NewNamer avoids the names that the listener's operations have, and those of the tools of a project, which may be nil.
// Dropped tools count too, since they may be fixed.
func NewNamer(l *mapper.MappedListener, project *lint.Result) *Namer {
	n := &Namer{l, map[string]bool{}, map[string]int{}}
	for _, op := range l.Declared {
		n.uses[nameFromID(l.OriginOf(op), op.Node)]++
		if name := OwnName(op.Node); name != "" {
			n.Take(name)
		}
	}
	for _, op := range l.Operations {
		n.taken[op.Name] = true
	}
	if project != nil {
		for _, other := range project.Listeners {
			for _, tool := range other.Tools {
				n.taken[tool.Name] = true
			}
		}
	}
	return n
}

// OwnName returns an operation's x-mcp-name, or "" if that is missing or blank.
func OwnName(op *document.Node) string { return strings.TrimSpace(op.Get(mapper.NameKey).Scalar()) }

// ToolName returns the name of the tool that has an x-mcp-name.
func (n *Namer) ToolName(name string) string {
	return n.listener.Profile.Sanitize(n.listener.Slug + "_" + name)
}

// Take keeps a name from being chosen.
func (n *Namer) Take(name string) { n.taken[n.ToolName(name)] = true }

// Free returns the first free name of: the operationId, the method and path, and those with a number.
// The name that the tool has now, if any, counts as free.
func (n *Namer) Free(origin mapper.Origin, op *document.Node, current string) string {
	candidates := n.candidates(origin, op)
	for attempt := 0; ; attempt++ {
		base, suffix := candidates[0], "_"+strconv.Itoa(attempt-len(candidates)+2)
		if attempt < len(candidates) {
			base, suffix = candidates[attempt], ""
		}
		name := shortened(base, maxNameLength-len(n.ToolName(""))-len("_")-len(suffix)) + suffix
		tool := n.ToolName(name)
		if (!n.taken[tool] || tool == current) && !mapper.IsReserved(tool) || len(tool) >= mapper.MaxNameLength {
			return name
		}
	}
}

// candidates returns the names to try, the best first.
func (n *Namer) candidates(origin mapper.Origin, op *document.Node) []string {
	names := readableNames(origin, op)
	if id := nameFromID(origin, op); n.uses[id] > 1 && isFromFastAPI(origin, op) {
		names = names[len(names)-1:] // a name such as get_all, which many functions have, says less than the path
	}
	// The tool's name starts with the slug anyway.
	if short, hasSlug := strings.CutPrefix(names[0], mapper.Sanitize(origin.Slug)+"_"); hasSlug {
		names = slices.Insert(names, 0, short)
	}
	return names
}

// readableNames returns one or two, the best first.
func readableNames(origin mapper.Origin, op *document.Node) []string {
	if name := nameFromID(origin, op); name != "" {
		return []string{name, nameFromPath(origin)}
	}
	return []string{nameFromPath(origin)}
}

// nameFromID returns "" if the operationId gives no readable name.
func nameFromID(origin mapper.Origin, op *document.Node) string {
	id := op.Folded("operationId").Scalar()
	if strings.ContainsFunc(id, isOtherThanASCII) {
		return ""
	}
	return snakeCase(strings.TrimSuffix(id, fastAPIEnding(origin)))
}

// fastAPIEnding is what FastAPI's generate_unique_id puts after the name of a function.
func fastAPIEnding(origin mapper.Origin) string {
	asWord := func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}
	return strings.Map(asWord, origin.Path) + "_" + strings.ToLower(origin.Method)
}

func isFromFastAPI(origin mapper.Origin, op *document.Node) bool {
	return strings.HasSuffix(op.Folded("operationId").Scalar(), fastAPIEnding(origin))
}

func isOtherThanASCII(r rune) bool { return r > unicode.MaxASCII }

// shortened leaves out words from the middle, since the verb is at the start or at the end.
func shortened(name string, limit int) string {
	words := strings.Split(name, "_")
	for len(words) > 2 && len(strings.Join(words, "_")) > limit {
		words = slices.Delete(words, len(words)/2, len(words)/2+1)
	}
	return strings.Join(words, "_")
}

// snakeCase splits getHTTPStatus into get_http_status, and listDomainIDs into list_domain_ids.
func snakeCase(text string) string {
	var words strings.Builder
	isUpper := func(i int) bool { return i >= 0 && i < len(text) && text[i] >= 'A' && text[i] <= 'Z' }
	isLower := func(i int) bool { return i >= 0 && i < len(text) && text[i] >= 'a' && text[i] <= 'z' }
	for i := range len(text) {
		isPlural := isLower(i+1) && text[i+1] == 's' && !isLower(i+2)
		if isUpper(i) && (!isUpper(i-1) || isLower(i+1) && !isPlural) {
			words.WriteByte('_')
		}
		words.WriteByte(text[i])
	}
	return mapper.Sanitize(words.String())
}

// nameFromPath makes get_orders_by_order_id of GET /api/v1/orders/{orderId}.
func nameFromPath(op mapper.Origin) string {
	segments := strings.FieldsFunc(op.Path, func(r rune) bool { return r == '/' })
	for len(segments) > 1 && bundle.VersionPrefix.MatchString(segments[0]) {
		segments = segments[1:]
	}
	return snakeCase(strings.ToLower(op.Method) + "_" + strings.ReplaceAll(strings.Join(segments, "_"), "{", "_by_"))
}
