package nswag

import (
	"slices"
	"strings"
	"unicode/utf8"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// yamlStep finds what our YAML library reads, but YamlDotNet either rejects or
// turns into JSON that Newtonsoft rejects.
type yamlStep struct {
	doc     *document.Document
	hasTabs bool
	seen    map[*document.Node]bool
	faults  []Fault
	// discarded is set inside a member that a later one replaces, which never becomes JSON.
	discarded bool

	// The previous scalar, how many brackets are around it, and if there are none, its map or list.
	last, lastBlock *document.Node
	lastFlowDepth   int
}

func checkYAMLStep(doc *document.Document) []Fault {
	s := yamlStep{doc: doc, hasTabs: strings.Contains(doc.Text, "\t"), seen: map[*document.Node]bool{}}
	if doc.SecondDocument.Source != nil {
		s.fault(SecondDocument, doc.SecondDocument, "NSwag reads only one YAML document, and a second one starts here",
			"remove the --- and what follows it")
	}
	s.check(doc.Root, nil, 0)
	if s.hasTabs && doc.SecondDocument.Source == nil {
		s.checkTabsAbove(len(doc.Text))
	}
	return s.faults
}

func (s *yamlStep) fault(kind Kind, at document.Span, message, help string) {
	s.faults = append(s.faults, Fault{Kind: kind, RejectedBy: AllReleases, At: at, Message: message, Help: help})
}

func (s *yamlStep) nodeFault(kind Kind, n *document.Node, message, help string) {
	s.fault(kind, s.doc.Span(n), message, help)
	s.faults[len(s.faults)-1].Member.Value = n
}

func (s *yamlStep) versionFault(l Limitation, n *document.Node, problem, help string) {
	s.faults = append(s.faults, l.fault(AllReleases, s.doc.Span(n), document.Member{Value: n}, problem, help))
}

// check takes the nearest enclosing map or list that is made by indentation, if any.
func (s *yamlStep) check(n, block *document.Node, flowDepth int) {
	if tag := s.doc.Tag(n); tag != "" {
		s.checkTag(n, tag)
	}
	if !n.IsContainer() {
		if !s.discarded || n.Shared() {
			s.checkCharacters(n)
		}
		if flowDepth > 0 {
			s.checkFlowPunctuation(n)
		}
		if block != nil && !n.Shared() && (n.Style != document.Plain || flowDepth > 0) {
			s.checkLayout(n, block, flowDepth > 0)
		}
		if s.hasTabs {
			s.advance(n, block, flowDepth)
		}
		return
	}
	if n.Shared() {
		if s.seen[n.Identity()] {
			return
		}
		s.seen[n.Identity()] = true
		defer func(discarded bool) { s.discarded = discarded }(s.discarded)
		s.discarded = false // an alias elsewhere may keep it
	}
	if n.Style == document.Flow || flowDepth > 0 {
		flowDepth++
	} else {
		block = n
	}
	for key, value := range n.WrittenMembers() {
		if key.IsContainer() || strings.Contains(key.Text, "\n") || key.Kind == document.Null && key.Text == "" {
			s.nodeFault(InvalidKey, key, "NSwag needs a key to be one line of text",
				"write a plain key; text that starts with { or [ needs quotes")
			continue
		}
		if key.Style == document.Plain && isNullText(key.Text) {
			s.versionFault(NullKey, key, "can't read the unquoted key "+wording.Quote(key.Text), "put the key in quotes")
		}
		s.checkKeyLayout(key, flowDepth > 0)
		discarded := s.discarded
		s.discarded = discarded || key.Replaced()
		s.check(key, block, flowDepth)
		s.check(value, block, flowDepth)
		s.discarded = discarded
	}
	for item := range n.Items() {
		s.check(item, block, flowDepth)
	}
}

var knownTags = map[string][]document.Kind{
	"!!map": {document.Map}, "!!bool": {document.Bool}, "!!int": {document.Number}, "!!float": {document.Number},
	"!!str": {document.String}, "!!timestamp": {document.String},
}

func (s *yamlStep) checkTag(n *document.Node, tag string) {
	if !slices.Contains(knownTags[tag], n.Kind) {
		s.nodeFault(UnknownTag, n, "NSwag can't read the YAML tag "+wording.Quote(tag)+" here",
			"remove the tag; text that starts with ! needs quotes")
	}
}

// checkLayout checks the indentation that YamlDotNet requires of a scalar and our library doesn't.
func (s *yamlStep) checkLayout(n, block *document.Node, inFlow bool) {
	const help = "indent the line further than the key that it belongs to"
	switch span := s.doc.Span(n); {
	case n.Style == document.DoubleQuoted:
		offset := span.Start
		for line := range strings.Lines(s.doc.Text[span.Start:span.End]) {
			content := strings.TrimLeft(line, " \t")
			indent := len(line) - len(content)
			if offset > span.Start && strings.TrimSpace(content) != "" && indent <= s.indentOf(block) {
				s.fault(UnindentedLine, s.doc.Range(offset+indent, offset+indent),
					"NSwag needs every line of quoted text to be indented", help)
				return
			}
			offset += len(line)
		}
	case n.Style == document.BlockText:
		s.checkBlankLines(span.Start, block)
	case n.Style == document.Plain && inFlow && n.Text != "":
		before := strings.TrimRight(s.doc.Text[:span.Start], " ")
		if strings.HasSuffix(before, "\n") && span.Start-len(before) <= s.indentOf(block) {
			s.fault(UnindentedLine, span, "NSwag needs unquoted text inside [ ] or { } to be indented", help)
		}
	}
}

// checkBlankLines takes the offset of a | or >, and looks at the lines of spaces that follow it. YamlDotNet measures
// them against the indentation that a digit gives. Without one, that is zero after a |, and the next line's after a >.
func (s *yamlStep) checkBlankLines(offset int, block *document.Node) {
	header, rest, _ := strings.Cut(s.doc.Text[offset:], "\n")
	indicators, _, _ := strings.Cut(header, " ")
	given := 0
	if digit := strings.IndexAny(indicators, "123456789"); digit >= 0 {
		given = s.indentOf(block) + int(indicators[digit]-'0')
	}
	offset += len(header) + 1
	var widest document.Span
	for line := range strings.Lines(rest) {
		content := strings.TrimLeft(line, " ")
		spaces, isBlank := s.doc.Range(offset, offset+len(line)-len(content)), content == "\n" || content == "\r\n"
		switch width := spaces.End - spaces.Start; {
		case header[0] == '|':
			if isBlank && width > given+1 {
				s.blankLineFault(spaces, "|")
			}
			return
		case !isBlank || given > 0 && width > given:
			if widest.End-widest.Start > width {
				s.blankLineFault(widest, ">")
			}
			return
		case width > widest.End-widest.Start:
			widest = spaces
		}
		offset += len(line)
	}
	if widest.End > widest.Start {
		s.blankLineFault(widest, ">")
	}
}

func (s *yamlStep) blankLineFault(at document.Span, indicator string) {
	s.fault(SpacesAfterBlockStart, at,
		"NSwag can't read this line with only spaces after a "+indicator, "remove the spaces from this line")
}

// YAML's limit for a key without a "?" before it.
const maxKeyLength = 1024

// checkKeyLayout finds the keys whose colon YamlDotNet does not look far enough for.
func (s *yamlStep) checkKeyLayout(key *document.Node, inFlow bool) {
	if !inFlow && len(key.Text) < maxKeyLength/8 || inFlow && key.Style != document.Plain || key.Shared() {
		return
	}
	span := s.doc.Span(key)
	after := strings.TrimLeft(s.doc.Text[span.End:], " \t\r")
	isExplicit := strings.HasSuffix(strings.TrimRight(s.doc.Text[:span.Start], " "), "?")
	switch {
	case inFlow && strings.HasPrefix(after, "\n") && strings.HasPrefix(strings.TrimLeft(after, " \t\r\n"), ":"):
		s.nodeFault(InvalidKey, key, "NSwag needs the colon to be on the same line as its key", "move the colon up")
	case !inFlow && !isExplicit && utf8.RuneCountInString(s.doc.Text[span.Start:span.End]) > maxKeyLength:
		s.nodeFault(InvalidKey, key, "NSwag can't read a key of over 1,024 characters", "shorten the key")
	}
}

func (s *yamlStep) advance(n, block *document.Node, flowDepth int) {
	if s.last != nil && n.Offset() <= s.last.Offset() {
		return // an alias
	}
	s.checkTabsAbove(n.Offset())
	s.last, s.lastBlock, s.lastFlowDepth = n, nil, flowDepth
	if flowDepth == 0 {
		s.lastBlock = block
	}
}

// checkTabsAbove looks at the blank lines and comments between the last scalar and offset.
func (s *yamlStep) checkTabsAbove(offset int) {
	if s.last == nil || s.last.Style == document.BlockText {
		return // nothing is indented yet, or they are its text
	}
	floor := s.doc.Span(s.last).End
	if floor > offset {
		return
	}
	gap := s.doc.Text[floor:offset]
	// Unquoted text swallows the white space after it, with those tabs that are indented.
	swallowedPast := -1
	if s.lastBlock != nil && s.last.Style == document.Plain && s.last.Text != "" &&
		!strings.HasPrefix(strings.TrimLeft(gap, " "), ":") {
		swallowedPast = s.indentOf(s.lastBlock)
	}
	offset, depth := floor, s.lastFlowDepth
	for line := range strings.Lines(gap) {
		content, _, hasComment := strings.Cut(line, "#")
		indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		tab := strings.IndexByte(indent, '\t')
		if tab >= 0 && offset > floor && depth <= 0 && (swallowedPast < 0 || tab <= swallowedPast) {
			s.fault(TabIndentation, s.doc.Range(offset+tab, offset+tab+1),
				"NSwag rejects a tab in the indentation, even of a blank line or a comment", "remove the tab")
		}
		if hasComment {
			swallowedPast = -1
		}
		depth += strings.Count(content, "[") + strings.Count(content, "{")
		depth -= strings.Count(content, "]") + strings.Count(content, "}")
		offset += len(line)
	}
}

func (s *yamlStep) indentOf(block *document.Node) int {
	return block.Offset() - strings.LastIndexByte(s.doc.Text[:block.Offset()], '\n') - 1
}
