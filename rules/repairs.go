package rules

import (
	"errors"
	"slices"
	"sync"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/rules/internal/repair"
)

// repairable is a cause, with what it takes to repair it.
type repairable struct {
	cause
	*repair.Repairer
	operationsByDetails func() map[any][]*mapper.Operation
}

// repairs is [reasons] for a rule whose fixes come from package repair.
func repairs(code mapper.Code, advise func(repairable, *lint.Problem)) func(*lint.Pass, *mapper.MappedListener) {
	return func(pass *lint.Pass, l *mapper.MappedListener) {
		repairer := repair.New(l.Model)
		operations := sync.OnceValue(func() map[any][]*mapper.Operation { return groupByDetails(l, code) })
		// Operations that share a body have equal reasons of their own, which become one finding.
		advised := map[any]lint.Problem{}
		reasons(code, func(c cause, p *lint.Problem) {
			if earlier, found := advised[c.Details]; found && earlier.At == p.At {
				p.Help, p.Fix = earlier.Help, earlier.Fix
				return
			}
			advise(repairable{c, repairer, operations}, p)
			advised[c.Details] = *p
		})(pass, l)
	}
}

// affected returns the operations that have this cause.
func (r repairable) affected() []*mapper.Operation { return r.operationsByDetails()[r.Details] }

func groupByDetails(l *mapper.MappedListener, code mapper.Code) map[any][]*mapper.Operation {
	groups := map[any][]*mapper.Operation{}
	for _, op := range l.Operations {
		for _, reason := range op.Reasons {
			if reason.Code == code {
				groups[reason.Details] = append(groups[reason.Details], op)
			}
		}
	}
	return groups
}

// bodyNeedsRedesign reports whether an operation is dropped for its body. Copying that body would
// only copy its errors, and removing its media types would break other callers and publish no tool.
func bodyNeedsRedesign(op *mapper.Operation) bool {
	return slices.ContainsFunc(op.CodesOf(mapper.Drop), func(code mapper.Code) bool {
		return code == mapper.NonJSONBody || code == mapper.BodyNotObject || code == mapper.ParamBodyCollision
	})
}

// offer gives a problem its repair, or else adds to the help why there is none.
func offer(p *lint.Problem, title string, change *edit.Change, obstacle error) {
	switch {
	case obstacle == nil:
		p.Fix = autofix.NewRepair(title, change)
	case !errors.Is(obstacle, repair.ErrPostponed):
		p.Help += " (there is no automatic fix, because " + obstacle.Error() + ")"
	}
}

// offerForAllCallers is [offer] for a repair that changes how other HTTP callers must send their requests.
func offerForAllCallers(p *lint.Problem, title string, change *edit.Change, obstacle error) {
	offer(p, title, change, obstacle)
	if p.Fix != nil {
		p.Fix.ChangesCalls = true
	}
}
