package enable

import (
	"errors"
	"fmt"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// KeepsTools returns an error unless every tool that agents see before is still there after, with its name.
// New names are chosen to be free, but an operation may bring an x-mcp-name of its own.
func KeepsTools(before, after *lint.Result) error {
	listed, holders := map[lint.Subject]bool{}, map[string]mapper.Origin{}
	for _, l := range after.Listeners {
		for _, tool := range l.Tools {
			if tool.Verdict != mapper.Dropped {
				listed[*tool.Subject], holders[tool.Name] = true, tool.Origin
			}
		}
	}
	var errs []error
	for _, l := range before.Listeners {
		for _, tool := range l.Tools {
			if tool.Verdict == mapper.Dropped || listed[*tool.Subject] {
				continue
			}
			err := fmt.Errorf("nothing was changed, because the tool %s (%s) would be lost", tool.Name, tool.Origin.Label())
			if holder, isTaken := holders[tool.Name]; isTaken {
				err = fmt.Errorf("%w: %s has the same name, so change its x-mcp-name first", err, holder.Label())
			}
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}
