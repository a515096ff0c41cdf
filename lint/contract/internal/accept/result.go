package accept

import (
	"slices"
	"strings"
)

// effects sum up the changes in and below a schema.
type effects uint8

const (
	// breaks means that a call that was valid may be refused.
	breaks effects = 1 << iota
	// widens means that a value that was refused may be accepted.
	widens
	// specifies means that a value may be refused, but only one that agents had no reason to send.
	specifies
	rewords
)

func (e effects) has(some effects) bool { return e&some != 0 }

func (k Kind) effects() effects {
	switch k {
	case Required, Narrowed:
		return breaks
	case Removed, Retyped, Undecided:
		return breaks | widens
	case Optional, Widened:
		return widens
	case Added:
		return specifies
	default:
		return rewords
	}
}

// result is the comparison of two schemas. Results are shared and may form cycles, as schemas do.
type result struct {
	// Each path is one step from here, such as ".name" or "[]", or is empty.
	changes []Change
	// sideEffects usually follow from another change. They are listed only if no change explains them.
	sideEffects []Change
	below       []edge
	effects     effects

	round                      *round
	inProgress, wasNeededEarly bool
}

type edge struct {
	step   string
	result *result
}

func (r *result) add(step string, kind Kind, text string) {
	r.changes = append(r.changes, Change{step, kind, text})
	r.effects |= kind.effects()
}

func (r *result) include(step string, other *result) {
	if other.effects != 0 {
		r.below = append(r.below, edge{step, other})
		r.effects |= other.effects
	}
}

const (
	// MaxChanges is the most changes that are listed for one input.
	MaxChanges = 100
	// A shared schema can appear in one tool millions of times. After this many visits, each is listed only once.
	maxRepeatedVisits = 2_000
)

// visit is a result, and the way to it from the top.
type visit struct {
	edge
	from *visit
}

func (v *visit) path() string {
	var steps []string
	for ; v != nil; v = v.from {
		steps = append(steps, v.step)
	}
	slices.Reverse(steps)
	return strings.Join(steps, "")
}

func (v *visit) passesThrough(r *result) bool {
	for ; v != nil; v = v.from {
		if v.result == r {
			return true
		}
	}
	return false
}

// visits returns r and the results below it, the shallowest first.
func (r *result) visits() []*visit {
	visits, visited := []*visit{{edge: edge{result: r}}}, map[*result]bool{r: true}
	for i := 0; i < len(visits); i++ {
		v := visits[i]
		for _, e := range v.result.below {
			if !visited[e.result] || len(visits) < maxRepeatedVisits && !v.passesThrough(e.result) {
				visited[e.result], visits = true, append(visits, &visit{e, v})
			}
		}
	}
	return visits
}

// changeList collects distinct changes: up to [MaxChanges] breaking ones, and as many others.
type changeList struct {
	changes           []Change
	listed            map[Change]bool
	breaking, passing int
	effects           effects
}

func (l *changeList) add(at *visit, change Change) {
	count := &l.passing
	if change.Kind.Breaking() {
		count = &l.breaking
	}
	if *count == MaxChanges {
		return
	}
	change.Path = strings.TrimPrefix(at.path()+change.Path, ".")
	if !l.listed[change] {
		l.listed[change], l.changes = true, append(l.changes, change)
		l.effects |= change.Kind.effects()
		*count++
	}
}

// list returns the changes in and below r.
func (r *result) list() []Change {
	l, visits := changeList{listed: map[Change]bool{}}, r.visits()
	for _, v := range visits {
		for _, change := range v.result.changes {
			l.add(v, change)
		}
	}
	explained := l.effects
	for _, v := range visits {
		for _, change := range v.result.sideEffects {
			if !explained.has(breaks) && (change.Kind.Breaking() || !explained.has(widens)) {
				l.add(v, change)
			}
		}
	}
	// A message is left out where the effects show that a better one exists. In a recursive
	// schema those effects can be the message's own, and then nothing has been said.
	switch {
	case r.effects.has(breaks) && l.breaking == 0:
		l.add(nil, Change{Kind: Undecided, Text: "has changed inside a recursive schema"})
	case r.effects != 0 && len(l.changes) == 0:
		l.add(nil, Change{Kind: Reworded, Text: "has changed inside a recursive schema"})
	}
	if len(l.changes) > MaxChanges {
		slices.SortStableFunc(l.changes, func(a, b Change) int { return trueFirst(b.Kind.Breaking(), a.Kind.Breaking()) })
	}
	return l.changes[:min(len(l.changes), MaxChanges)]
}
