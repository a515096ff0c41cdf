package enable

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
)

// Several clients refuse a longer tool name.
const maxNameLength = 64

func (a *annotator) toolName(name string) string {
	return mapper.Sanitize(a.Listener.Slug + "_" + name)
}

// chooseName returns the first free name of: the operationId, the method and path, and those with a number.
func (a *annotator) chooseName(op nswag.Operation) string {
	var candidates []string
	id := operationID(op)
	if name := snakeCase(id); name != "" && !strings.ContainsFunc(id, isOtherThanASCII) {
		candidates = append(candidates, name)
	}
	candidates = append(candidates, nameFromPath(op))
	for attempt := 0; ; attempt++ {
		base, suffix := candidates[0], "_"+strconv.Itoa(attempt-len(candidates)+2)
		if attempt < len(candidates) {
			base, suffix = candidates[attempt], ""
		}
		name := shortened(base, maxNameLength-len(a.toolName(""))-len("_")-len(suffix)) + suffix
		if tool := a.toolName(name); !a.takenNames[tool] && !mapper.IsReserved(tool) || len(tool) == mapper.MaxNameLength {
			a.takenNames[tool] = true
			return name
		}
	}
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

var commonPrefix = lazyPattern(`^(?i:api|v?\d+(\.\d+)*|v\{\w+\})$`)

// nameFromPath makes get_orders_by_order_id of GET /api/v1/orders/{orderId}.
func nameFromPath(op nswag.Operation) string {
	segments := strings.FieldsFunc(op.Path.Text, func(r rune) bool { return r == '/' })
	for len(segments) > 1 && commonPrefix().MatchString(segments[0]) {
		segments = segments[1:]
	}
	return snakeCase(strings.ToLower(op.Method.Text) + "_" + strings.ReplaceAll(strings.Join(segments, "_"), "{", "_by_"))
}
