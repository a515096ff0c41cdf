package contract

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// formatVersion rises when a snapshot's meaning changes. [ReadSnapshot] must go on reading every earlier one.
const formatVersion = 1

// Snapshot is a tool list as JSON. It holds nothing, such as a line number, that an unrelated edit would change.
type Snapshot struct {
	FormatVersion int            `json:"formatVersion"`
	Tools         []snapshotTool `json:"tools"`
	Dropped       []absentTool   `json:"dropped"`
	NotChecked    []string       `json:"notChecked,omitempty"`
	Unreadable    []string       `json:"unreadable,omitempty"`
	NotOptedIn    []absentTool   `json:"notOptedIn,omitempty"`
}

type snapshotTool struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	InputSchema *mapper.Schema `json:"inputSchema"`
	Meta        snapshotMeta   `json:"_meta"`
}

type snapshotMeta struct {
	Verdict         mapper.Verdict `json:"verdict"`
	Rules           []mapper.Code  `json:"rules,omitempty"`
	Source          mapper.Origin  `json:"source,omitzero"`
	Handler         mapper.Handler `json:"handler,omitzero"`
	NameFrom        string         `json:"nameFrom,omitempty"`
	DescriptionFrom string         `json:"descriptionFrom,omitempty"`
	Bytes           int            `json:"bytes"`
}

type absentTool struct {
	Name    string         `json:"name"`
	Verdict mapper.Verdict `json:"verdict"`
	Rules   []mapper.Code  `json:"rules"`
	Source  mapper.Origin  `json:"source"`
}

// Snapshot returns the list for writing as JSON. Candidates are included if they were judged.
func (l *List) Snapshot() Snapshot {
	s := Snapshot{FormatVersion: formatVersion, NotChecked: l.Unchecked, Unreadable: slices.Sorted(maps.Keys(l.Unreadable))}
	sizes := Sizes{}
	for _, t := range l.Tools {
		if t.Verdict == mapper.Dropped {
			s.Dropped = append(s.Dropped, absentTool{t.Name, t.Verdict, t.Codes(), t.Origin})
			continue
		}
		meta := snapshotMeta{t.Verdict, t.Codes(), t.Origin, t.Handler, string(t.NameFrom), string(t.DescriptionFrom), sizes.Of(t)}
		s.Tools = append(s.Tools, snapshotTool{t.Name, t.Description, t.Input, meta})
	}
	for _, t := range l.Candidates {
		if t.Verdict != "" {
			s.NotOptedIn = append(s.NotOptedIn, absentTool{t.Name, t.Verdict, t.Codes(), t.Origin})
		}
	}
	return s
}

// ReadSnapshot reads what [List.Snapshot] gave, or any tool list that [ReadTools] takes.
func ReadSnapshot(name string, content []byte) (*List, error) {
	doc := document.ParseJSON(name, content)
	if version, _ := strconv.Atoi(doc.Root.Get("formatVersion").Scalar()); version > formatVersion {
		return nil, fmt.Errorf("%s is a snapshot of format %d, from a newer xmcplint than this one", name, version)
	}
	tools, nodes, err := readTools(doc)
	if err != nil {
		return nil, err
	}
	for i, tool := range tools {
		meta := nodes[i].Get("_meta")
		text := func(path ...string) string { return meta.Get(path...).Scalar() }
		tool.Origin = mapper.Origin{
			File: text("source", "file"), Slug: text("source", "slug"), Version: text("source", "version"),
			Method: text("source", "method"), Path: text("source", "path"), Function: text("source", "function"),
		}
		switch { // a snapshot has no kind, only the fields that go with one
		case tool.Origin.Method != "":
			tool.Origin.Kind = mapper.ListenerOperation
		case tool.Origin.Function != "":
			tool.Origin.Kind = mapper.Function
		}
		tool.Handler = mapper.Handler{Name: text("handler", "name"), WorkflowSpaceID: text("handler", "workflowSpaceId")}
		tool.NameFrom, tool.DescriptionFrom = mapper.TextSource(text("nameFrom")), mapper.TextSource(text("descriptionFrom"))
		if mapper.Verdict(text("verdict")) == mapper.Uncertain {
			tool.Verdict = mapper.Uncertain
		}
	}
	list := &List{Tools: tools}
	for folder := range doc.Root.Get("notChecked").Items() {
		list.Unchecked = append(list.Unchecked, folder.Scalar())
	}
	return list, nil
}
