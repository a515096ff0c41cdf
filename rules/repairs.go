package rules

import (
	"errors"
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/rules/internal/repair"
)

// repairable is a cause, with what it takes to repair it.
type repairable struct {
	cause
	*repair.Repairer
	operations *operationsByDetails
}

// repairs is [reasons] for a rule whose fixes come from package repair.
func repairs(code mapper.Code, advise func(repairable, *lint.Problem)) func(*lint.Pass, *mapper.MappedListener) {
	return func(pass *lint.Pass, l *mapper.MappedListener) {
		repairer, operations := repair.New(l.Model), &operationsByDetails{listener: l, code: code}
		// Operations that share a body have equal reasons of their own, which become one finding.
		advised := map[mapper.Details]lint.Problem{}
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
func (r repairable) affected() []*mapper.Operation { return r.operations.with(r.Details) }

type operationsByDetails struct {
	listener *mapper.MappedListener
	code     mapper.Code
	index    map[mapper.Details][]*mapper.Operation
}

func (o *operationsByDetails) with(details mapper.Details) []*mapper.Operation {
	if o.index == nil {
		o.index = map[mapper.Details][]*mapper.Operation{}
		for _, op := range o.listener.Operations {
			for _, reason := range op.Reasons {
				if reason.Code == o.code {
					o.index[reason.Details] = append(o.index[reason.Details], op)
				}
			}
		}
	}
	return o.index[details]
}

// bodyNeedsRedesign reports whether an operation is dropped for its body. Copying that body would
// only copy its errors, and removing its media types would cost other callers without making a tool.
func bodyNeedsRedesign(op *mapper.Operation) bool {
	return slices.ContainsFunc(op.CodesOf(mapper.Drop), func(code mapper.Code) bool {
		return code == mapper.NonJSONBody || code == mapper.BodyNotObject || code == mapper.ParamBodyCollision
	})
}

// offer gives a problem its repair, or else adds to the help why there is none.
func offer(p *lint.Problem, title string, change *edit.Change, obstacle error) {
	switch {
	case obstacle == nil:
		p.Fix = lint.RepairFix(title, change)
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
