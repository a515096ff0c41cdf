package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/optin"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// Tools is a project's tool list.
type Tools struct {
	// Result must have previews. For Schemas it must keep the mapping, and for WhatIf the candidates.
	Result  *lint.Result
	Palette Palette
	// Schemas adds each tool's description and input.
	Schemas bool
	// WhatIf adds the operations that are not opted in.
	WhatIf bool
	// Tags, if there are any, narrow those to the operations that have one of them.
	Tags []string
	// Width is that of the terminal, or 0.
	Width int
}

// Write writes the list as tables.
func (t *Tools) Write(w Writer) {
	tools := t.Result.Summaries()
	listed := slices.DeleteFunc(slices.Clone(tools), func(tool *lint.Tool) bool { return tool.Verdict == mapper.Dropped })
	bytes := t.writeListed(w, listed)
	dropped := table{{"DROPPED", "WOULD BE", "BECAUSE"}}
	for _, tool := range tools {
		if tool.Verdict == mapper.Dropped {
			dropped = append(dropped, []string{tool.Origin.Label(), tool.Name, JoinCodes(tool.DropCodes())})
		}
	}
	dropped.writeWithin(w, t.Palette, t.Width)
	if t.WhatIf {
		t.writeCandidates(w)
	}
	needsFixing := len(listed) < len(tools)
	for l := range t.Result.Reported() {
		if l.State != lint.Loads {
			needsFixing = true
			fmt.Fprintln(w, Line(l.Fault))
		}
	}
	lines := verdictLines(t.Result, false)
	if len(listed) > 0 {
		// Four bytes to a token is the usual rule of thumb.
		lines = append(lines, fmt.Sprintf("%s, %d bytes in total (about %d tokens on every request); * marks required arguments",
			wording.Count(len(listed), "tool"), bytes, bytes/4))
	}
	lines = slices.Concat(lines, slugWarning(t.Result), conversionNotes(t.Result))
	if !t.WhatIf {
		lines = append(lines, firstSteps(t.Result)...)
	}
	if needsFixing {
		lines = append(lines, "Run xmcplint check to see what to fix.")
	}
	for _, line := range lines {
		fmt.Fprintln(w, Line(line))
	}
}

// slugWarning returns one line or none.
func slugWarning(result *lint.Result) []string {
	var slugs []string
	for l := range result.Reported() {
		if !mapper.IsValidSlug(l.Slug) && len(l.Tools)+len(candidatesOf(l)) > 0 {
			slugs = append(slugs, l.Slug)
		}
	}
	if len(slugs) == 0 {
		return nil
	}
	return []string{fmt.Sprintf(`The names under %s may be wrong: the vendor's page "Setting Up the HTTP Service" `+
		"allows only lower-case letters in a slug.", wording.ListOf(slugs, wording.Quote))}
}

// writeListed returns the total size of the tools.
func (t *Tools) writeListed(w Writer, tools []*lint.Tool) (bytes int) {
	rows := table{{"TOOL", "OPERATION", "ARGUMENTS", verdictColumn, "NAME FROM", "BYTES"}}
	for _, tool := range tools {
		p := tool.Preview
		bytes += p.Bytes
		rows = append(rows, []string{
			tool.Name, tool.Origin.Label(), arguments(p.Arguments), string(tool.Verdict), string(p.NameFrom), fmt.Sprint(p.Bytes),
		})
	}
	rows.without("NAME FROM", func(cell string) bool { return cell == string(tools[0].Preview.NameFrom) }).writeWithin(w, t.Palette, t.Width)
	if t.Schemas {
		for _, tool := range mapper.Listed(t.Result.Tools()) {
			fmt.Fprintf(w, "%s: %s\n", t.Palette.bold(Line(tool.Name)), Text(oneLine(tool.Description, 200)))
			fmt.Fprintln(w, argumentTree(tool.Input, "  "))
		}
	}
	return bytes
}

func (t *Tools) writeCandidates(w Writer) {
	rows := table{{"NOT OPTED IN", "WOULD BE", verdictColumn, "BECAUSE", "TAGS", "SUMMARY"}}
	verdicts, affected := map[mapper.Verdict]int{}, map[mapper.Code][]string{}
	for l := range t.Result.Reported() {
		for _, op := range optin.List(t.Result, l) {
			isChosen := t.Tags == nil || slices.ContainsFunc(op.Tags, func(tag string) bool { return slices.Contains(t.Tags, tag) })
			if op.Enabled || !isChosen {
				continue
			}
			verdicts[op.Verdict]++
			for _, code := range op.Codes {
				affected[code] = append(affected[code], op.Label)
			}
			rows = append(rows, []string{op.Label, op.Name, string(op.Verdict), JoinCodes(op.Codes), strings.Join(op.Tags, ", "), summaryOf(op)})
		}
	}
	rows.without("TAGS", func(cell string) bool { return cell == "" }).writeWithin(w, t.Palette, t.Width)
	causes := table{{"CAUSE", "COUNT", "OPERATIONS"}}
	mostFirst := func(a, b mapper.Code) int { return cmp.Or(len(affected[b])-len(affected[a]), cmp.Compare(a, b)) }
	for _, code := range slices.SortedFunc(maps.Keys(affected), mostFirst) {
		causes = append(causes, []string{string(code), fmt.Sprint(len(affected[code])), wording.List(affected[code])})
	}
	causes.writeWithin(w, t.Palette, t.Width)
	count := len(rows) - 1
	unread := unreadPartNotes(t.Result)
	for _, note := range unread {
		fmt.Fprintln(w, Line(note))
	}
	if count == 0 {
		if len(unread) == 0 {
			fmt.Fprintln(w, "There are no other operations.")
		}
		return
	}
	fmt.Fprintf(w, "%s not opted in. With an opt-in and a handler, %d would be published, %d uncertain and %d dropped.\n",
		wording.Count(count, "operation")+wording.Plural(count, " is", " are"),
		verdicts[mapper.Published], verdicts[mapper.Uncertain], verdicts[mapper.Dropped])
	fmt.Fprintln(w, `To opt one in, run xmcplint enable FILE "METHOD /path" --handler NAME.`)
}

func summaryOf(op optin.Operation) string {
	summary := oneLine(op.Summary, maxColumnWidth)
	if op.Deprecated {
		return "(deprecated) " + summary
	}
	return summary
}

// unreadPartNotes name the listeners that may have more operations in other files.
func unreadPartNotes(result *lint.Result) []string {
	var notes []string
	for l := range result.Reported() {
		if l.Bundle == nil && len(l.Parts) > 0 {
			notes = append(notes, l.File+" refers to other files, and operations in those are not listed. "+
				"To list them, give it bundle: true in the config; xmcplint init does that.")
		}
	}
	return notes
}

// conversionNotes name the Swagger 2 listeners in which an operation of the list is dropped for its body.
func conversionNotes(result *lint.Result) []string {
	hasBody := func(op *mapper.Operation) bool { return slices.Contains(op.Codes(), mapper.BodyParameter) }
	isDroppedForBody := func(tool *lint.Tool) bool { return slices.Contains(tool.Codes, mapper.BodyParameter) }
	var notes []string
	for l := range result.Reported() {
		if l.IsSwagger2 && (slices.ContainsFunc(l.Tools, isDroppedForBody) || slices.ContainsFunc(candidatesOf(l), hasBody)) {
			notes = append(notes, l.File+" is Swagger 2, so operations with a body are dropped. "+
				"After you opt in, xmcplint bundle FILE -o OUT converts it to OpenAPI 3.")
		}
	}
	return notes
}

func candidatesOf(l *lint.Listener) []*mapper.Operation {
	if l.Mapped == nil {
		return nil
	}
	return l.Mapped.Candidates
}

// JoinCodes puts commas between codes.
func JoinCodes(codes []mapper.Code) string {
	names := make([]string, len(codes))
	for i, code := range codes {
		names[i] = string(code)
	}
	return strings.Join(names, ", ")
}

// The table names arguments only up to this width, and counts the rest.
const argumentsWidth = 40

func arguments(all []lint.Argument) string {
	list := ""
	for i, p := range all {
		name := wording.Shorten(p.Name, argumentsWidth)
		if p.IsRequired {
			name += "*"
		}
		if i > 0 && len(list)+len(name) > argumentsWidth {
			return fmt.Sprintf("%s, +%d", list, len(all)-i)
		}
		list = strings.TrimPrefix(list+", "+name, ", ")
	}
	if list == "" {
		return "-"
	}
	return list
}

func oneLine(text string, limit int) string {
	return wording.Shorten(strings.Join(strings.Fields(wording.Shorten(text, 2*limit)), " "), limit)
}
