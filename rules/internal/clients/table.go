package clients

import (
	"fmt"
	"strings"
)

// Table returns the limits as a Markdown table.
func Table() string {
	var table strings.Builder
	table.WriteString("| Id | Client | Limit | The client then | Source |\n|---|---|---|---|---|\n")
	for _, l := range limits {
		fmt.Fprintf(&table, "| `%s` | %s | %s | %s | %s |\n", l.Client, l.Who, l.describe(), l.Effect, l.Source)
	}
	return table.String()
}

func (l *Limit) describe() string {
	switch {
	case l.NameLength > 0:
		return fmt.Sprintf("a name over %d characters", l.NameLength)
	case l.DescriptionLength > 0:
		return fmt.Sprintf("a description over %d characters", l.DescriptionLength)
	case l.NeedsDescription:
		return "an empty description"
	case l.Tools > 0:
		return fmt.Sprintf("over %d tools", l.Tools)
	case l.NamePattern != nil:
		return "a name that doesn't match `" + l.NamePattern.Text + "`"
	case l.ArgumentPattern != nil:
		return "an argument name that doesn't match `" + l.ArgumentPattern.Text + "`"
	case l.Output != nil:
		return "an output schema with " + l.Output.What
	case l.Input != nil:
		return "an input with " + l.Input.What
	}
	return "a schema with " + l.Schema.What
}
