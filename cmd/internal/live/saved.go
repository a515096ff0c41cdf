package live

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strings"

	"xmcplint/lint/contract"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
)

// Reader turns replies into tools.
type Reader struct {
	Secrets Secrets
	// NeedsSchema is passed to [contract.ReadSomeSchemas].
	NeedsSchema func(name string) bool
}

// page is a tool list, or one part of it.
type page struct {
	tools []*mapper.Tool
	// nextCursor is nil on the last page.
	nextCursor *string
}

func (r Reader) readPage(doc *document.Document) (page, error) {
	if err := checkResultType(cmp.Or(doc.Root.Get("result"), doc.Root)); err != nil {
		return page{}, errors.New(r.Secrets.Redact(err.Error()))
	}
	needsSchema, hasHeaders := r.NeedsSchema, strings.Contains(doc.Text, headerKeyword)
	if hasHeaders {
		needsSchema = nil
	}
	tools, err := contract.ReadSomeSchemas(r.Secrets.redactDocument(doc, r.Secrets.redactDistinctive), needsSchema)
	if hasHeaders {
		excludeInvalidHeaders(tools)
	}
	p := page{tools: tools}
	// The cursor goes back to the server, so it is read from the reply as it came.
	for _, cursor := range []*document.Node{doc.Root.Folded("nextCursor"), doc.Root.Folded("result", "nextCursor")} {
		if cursor.IsScalar() {
			p.nextCursor = new(strings.Clone(cursor.Text))
		}
	}
	return p, err
}

// announcesMore is for a list whose next page can't be requested. Some servers end theirs with an empty cursor.
func (p page) announcesMore() bool { return p.nextCursor != nil && *p.nextCursor != "" }

var eventStream = lazy.Regexp(`\A\s*(event|data|id|retry)?:`)

// ReadSaved reads a reply that was saved as JSON, or as server-sent events.
func (r Reader) ReadSaved(name string, content []byte) ([]*mapper.Tool, error) {
	var tools []*mapper.Tool
	var last *page
	for doc := range savedPages(document.NewSource(name, content)) {
		p, err := r.readPage(doc)
		if err != nil {
			return nil, err
		}
		tools, last = append(tools, p.tools...), &p
	}
	switch {
	case last == nil:
		return nil, fmt.Errorf("%s is not a tool list: none of its events holds one", name)
	case last.announcesMore():
		return nil, fmt.Errorf("%s is only one page of a tool list (it has a nextCursor); "+
			"give the server's URL to read all pages", name)
	}
	return tools, nil
}

// savedPages skips the events that are notifications, or replies to other requests.
func savedPages(source *document.Source) iter.Seq[*document.Document] {
	return func(yield func(*document.Document) bool) {
		if !eventStream().MatchString(source.Text) {
			yield(document.ParseSource(source, document.JSON))
			return
		}
		for data := range eventData(source.Text) {
			doc := parseJSON(source.Name, data)
			isListOrError := doc.Root.Folded("result", "tools") != nil || doc.Root.Get("error") != nil
			isOtherMessage := doc.Root.Get("jsonrpc") != nil && !isListOrError
			if !isOtherMessage && !yield(doc) {
				return
			}
		}
	}
}

// eventData yields the data of each server-sent event that has any.
func eventData(stream string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var event strings.Builder
		for line := range strings.Lines(stream + "\n\n") { // the last event may lack its empty line
			if data, isData := strings.CutPrefix(line, "data:"); isData {
				event.WriteString(data)
			} else if strings.TrimRight(line, "\r\n") == "" {
				if strings.TrimSpace(event.String()) != "" && !yield(event.String()) {
					return
				}
				event.Reset()
			}
		}
	}
}
