package azure

import (
	"encoding/xml"
	"io"
	"strings"

	"xmcplint/mapper/document"
)

// element is an XML element with its place. Attributes are children too, since
// MSBuild takes a version as either.
type element struct {
	name, text string
	at         document.Span
	children   []*element
}

// readXML returns what comes before the first syntax error, which the build will report. A nil source is empty.
func readXML(source *document.Source) *element {
	if source == nil {
		return &element{}
	}
	decoder := xml.NewDecoder(strings.NewReader(source.Text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*element{{}}
	for len(open) < document.MaxDepth {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		if err != nil {
			break
		}
		switch current := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, at: source.Range(start, int(decoder.InputOffset()))}
			for _, attribute := range token.Attr {
				child := &element{name: attribute.Name.Local, text: strings.TrimSpace(attribute.Value), at: e.at}
				e.children = append(e.children, child)
			}
			current.children, open = append(current.children, e), append(open, e)
		case xml.CharData:
			current.text += strings.TrimSpace(string(token))
		case xml.EndElement:
			current.at.End, open = int(decoder.InputOffset()), open[:len(open)-1]
		}
	}
	return open[0]
}

// child returns an empty element where there is none of that name.
func (e *element) child(name string) *element {
	for _, child := range e.children {
		if strings.EqualFold(child.name, name) {
			return child
		}
	}
	return &element{}
}

// all returns the elements of that name at any depth.
func (e *element) all(name string) []*element {
	var found []*element
	for _, child := range e.children {
		if strings.EqualFold(child.name, name) {
			found = append(found, child)
		}
		found = append(found, child.all(name)...)
	}
	return found
}
