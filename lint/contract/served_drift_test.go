package contract

import (
	"strings"
	"testing"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

func toolWithArgument(t *testing.T, schema string) *mapper.Tool {
	t.Helper()
	tools, err := ReadTools(document.ParseJSON("", []byte(`[{"name": "a", "inputSchema": {"properties": {"q": `+schema+`}}}]`)))
	if err != nil {
		t.Fatal(err)
	}
	return tools[0]
}

func TestOnlyKeywordsThatTheGatewayCopiesAreDrift(t *testing.T) {
	predicted := toolWithArgument(t, `{"type": "integer", "enum": [1, 2], "maximum": 10, "format": "int32"}`)
	predicted.Origin.Kind = mapper.ListenerOperation
	copies := mapper.KeywordProfile{Enum: mapper.Reads, Range: mapper.Reads, Default: mapper.Reads}
	for served, want := range map[string]string{
		`{"enum": ["2", 1.0], "maximum": 1e1, "default": 1}`: "",
		`{"maximum": 10}`:                `"q" is no longer limited to a list of values`,
		`{"enum": [1], "maximum": 10}`:   `"q" no longer accepts 2`,
		`{"enum": [1, 2], "maximum": 9}`: `"q" now has maximum 9, not maximum 10`,
	} {
		list, tools := ListOfServed([]*mapper.Tool{predicted}), []*mapper.Tool{toolWithArgument(t, served)}
		var got string
		for _, change := range Drift(list, tools, Scope{Keywords: copies}) {
			got += strings.TrimPrefix(change.Message, "on the server, the argument ")
		}
		if got != want {
			t.Errorf("%s: got %q", served, got)
		}
		if changes := Drift(list, tools, Scope{}); len(changes) > 0 {
			t.Errorf("%s: without a profile, got %+v", served, changes)
		}
	}
}

func TestTheValuesOfAMapAreDriftIfTheyArePredicted(t *testing.T) {
	const plain, texts, numbers = `{"type": "object"}`, `{"additionalProperties": {"type": "string"}}`, `{"additionalProperties": {"type": "number"}}`
	for _, c := range []struct {
		predicted, served string
		isDrift           bool
	}{{texts, numbers, true}, {texts, plain, true}, {plain, texts, false}, {texts, strings.Replace(texts, "}", `, "title": "T"}`, 1), false}} {
		predicted := toolWithArgument(t, c.predicted)
		predicted.Origin.Kind = mapper.ListenerOperation
		changes := Drift(ListOfServed([]*mapper.Tool{predicted}), []*mapper.Tool{toolWithArgument(t, c.served)}, Scope{})
		if len(changes) > 0 != c.isDrift {
			t.Errorf("%s served as %s: got %+v", c.predicted, c.served, changes)
		}
	}
}

func TestADefaultIsComparedByItsMeaning(t *testing.T) {
	for _, c := range []struct {
		predicted, served string
		isDrift           bool
	}{
		{`[1, 2]`, `["1", "2"]`, false},
		{`{"a": [true], "b": 1}`, `{"b": "1", "a": ["true"]}`, false},
		{`"2020-01-01T10:00:00+02:00"`, `"2020-01-01T08:00:00+00:00"`, false},
		{`["2020-01-01T10:00:00.000Z"]`, `["2020-01-01T10:00:00Z"]`, false},
		{`"2020-01-01T10:00:00+02:00"`, `"2020-01-01T10:00:00+00:00"`, true},
		{`[1, 2]`, `[2, 1]`, true},
		{`[1, 2]`, `["1,2"]`, true},
		{`[]`, `[""]`, true},
	} {
		predicted := toolWithArgument(t, `{"default": `+c.predicted+`}`)
		predicted.Origin.Kind = mapper.ListenerOperation
		served := []*mapper.Tool{toolWithArgument(t, `{"default": `+c.served+`}`)}
		scope := Scope{Keywords: mapper.KeywordProfile{Default: mapper.Reads}}
		if changes := Drift(ListOfServed([]*mapper.Tool{predicted}), served, scope); len(changes) > 0 != c.isDrift {
			t.Errorf("%s served as %s: got %+v", c.predicted, c.served, changes)
		}
	}
}

func TestAnUnresolvedToolIsNoDrift(t *testing.T) {
	unresolved := &mapper.Tool{Name: "<expression>", Verdict: mapper.Uncertain, Unresolved: true}
	changes := Drift(ListOfServed([]*mapper.Tool{unresolved}), []*mapper.Tool{toolWithArgument(t, "{}")}, Scope{})
	if len(changes) > 0 {
		t.Errorf("got %+v", changes)
	}
}

func TestAFunctionThatMayNotBeRegisteredIsComparedIfItIsServed(t *testing.T) {
	predicted := toolWithArgument(t, `{"type": "string"}`)
	predicted.Origin.Kind, predicted.Verdict = mapper.Function, mapper.Uncertain
	list := ListOfServed([]*mapper.Tool{predicted})
	if changes := Drift(list, nil, Scope{}); len(changes) != 1 || changes[0].Fails() {
		t.Errorf("absent: got %+v", changes)
	}
	changes := Drift(list, []*mapper.Tool{toolWithArgument(t, `{"type": "integer"}`)}, Scope{})
	if len(changes) != 1 || !changes[0].Fails() {
		t.Errorf("retyped: got %+v", changes)
	}
}
