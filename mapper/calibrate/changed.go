package calibrate

import (
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// IsChangedIn reports whether content is a copy of this listener with other operations or components.
// Layout, comments and the choice of handler don't count. Nor does a listener from another version of xmcplint.
func (l *Listener) IsChangedIn(content []byte) bool {
	doc := document.Parse(l.File, content)
	if doc.Err != nil || !strings.Contains(doc.Text, l.controls[0]) {
		return false
	}
	return !slices.Equal(probeValues(doc), probeValues(document.Parse(l.File, l.Content)))
}

type probeValue struct {
	depth     int
	kind      document.Kind
	key, text string
}

// probeValues lists all that the answers depend on, in document order.
func probeValues(doc *document.Document) []probeValue {
	var values []probeValue
	for _, section := range []string{"paths", "components"} {
		document.Walk(doc.Root.Get(section), func(path document.Path) bool {
			key, value := path.Last().Key.Scalar(), path.Last().Value
			isInHandler := len(path) > 1 && path[len(path)-2].Key.Scalar() == mapper.HandlerKey
			namesHandler := isInHandler && (key == "name" || key == "workflowSpaceId")
			if value != nil && !namesHandler {
				values = append(values, probeValue{len(path), value.Kind, key, value.Scalar()})
			}
			return true
		})
	}
	return values
}
