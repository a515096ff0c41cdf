package enable

import (
	"errors"
	"fmt"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// Check returns an error unless enabling the operations has done nothing else to the project's tools.
func Check(before, after *lint.Result, enabled []Operation) error {
	for l := range after.Reported() {
		for _, f := range after.Findings {
			if l.State == lint.Unreadable && f.AffectsAll && f.Source == l.File { // the new action doesn't fit its target
				return fmt.Errorf("nothing was changed, because %s", f.Cause)
			}
		}
	}
	return errors.Join(keepsTools(enabled, before, after), addsOnly(enabled, before, after))
}

// addsOnly finds the operations that share their text with an enabled one, also in other listeners.
func addsOnly(enabled []Operation, before, after *lint.Result) error {
	had, requested := map[mapper.Origin]bool{}, map[string]bool{}
	for _, l := range before.Listeners {
		for _, tool := range l.Tools {
			had[tool.Origin] = true
		}
	}
	for _, op := range enabled {
		requested[op.Label] = true
	}
	isWritten := map[string]bool{}
	for l := range after.Reported() {
		isWritten[l.Overlay()] = true
	}
	var errs []error
	for _, l := range after.Listeners {
		why := "it shares an operation through a $ref, so write that out in place first"
		if l.Background && l.Overlay() != "" && isWritten[l.Overlay()] {
			why = "it has the same overlay, so give each listener its own"
		}
		for _, tool := range l.Tools {
			if !had[tool.Origin] && (l.Background || !requested[tool.Origin.Label()]) {
				errs = append(errs, fmt.Errorf("nothing was changed, because %s of %s would be opted in too: %s",
					tool.Origin.Label(), l.File, why))
			}
		}
	}
	return errors.Join(errs...)
}

// keepsTools finds a name that is lost. New names are chosen to be free, but an operation may have its own.
func keepsTools(enabled []Operation, before, after *lint.Result) error {
	done := map[string]Operation{}
	for _, op := range enabled {
		done[op.Label] = op
	}
	listed, holders := map[mapper.Origin]*lint.Tool{}, map[string]mapper.Origin{}
	newNames := map[mapper.Origin]string{}
	for _, l := range after.Listeners {
		for _, tool := range l.Tools {
			newNames[tool.Origin] = tool.Name
			if tool.Verdict != mapper.Dropped {
				listed[tool.Origin], holders[tool.Name] = tool, tool.Origin
			}
		}
	}
	var errs []error
	for _, l := range before.Listeners {
		for _, tool := range l.Tools {
			now := listed[tool.Origin]
			op := done[tool.Origin.Label()]
			isAskedFor := !l.Background && (op.IsOptedOut || now != nil && op.Name != "")
			if tool.Verdict == mapper.Dropped || now != nil && now.Name == tool.Name || isAskedFor {
				continue
			}
			err := fmt.Errorf("nothing was changed, because the tool %s (%s) would be lost", tool.Name, tool.Origin.Label())
			if holder, isTaken := holders[tool.Name]; isTaken {
				err = fmt.Errorf("%w: %s has the same name, so change its x-mcp-name first", err, holder.Label())
			} else if holder, isTaken := holders[newNames[tool.Origin]]; isTaken && holder != tool.Origin {
				err = fmt.Errorf("%w: %s has the new name already, so choose another", err, holder.Label())
			}
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}
