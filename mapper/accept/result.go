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
	below   []edge
	effects effects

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

// list returns the changes in and below r, the shallowest first.
func (r *result) list() []Change {
	var changes []Change
	listed, visited := map[Change]bool{}, map[*result]bool{r: true}
	var breaking, passing int
	visits := []*visit{{edge: edge{result: r}}}
	for i := 0; i < len(visits) && breaking < MaxChanges; i++ {
		v := visits[i]
		for _, change := range v.result.changes {
			count := &passing
			if change.Kind.Breaking() {
				count = &breaking
			}
			if *count == MaxChanges {
				continue
			}
			change.Path = strings.TrimPrefix(v.path()+change.Path, ".")
			if !listed[change] {
				listed[change], changes = true, append(changes, change)
				*count++
			}
		}
		for _, e := range v.result.below {
			if !visited[e.result] || len(visits) < maxRepeatedVisits && !v.passesThrough(e.result) {
				visited[e.result], visits = true, append(visits, &visit{e, v})
			}
		}
	}
	if len(changes) > MaxChanges {
		slices.SortStableFunc(changes, func(a, b Change) int { return trueFirst(b.Kind.Breaking(), a.Kind.Breaking()) })
		changes = changes[:MaxChanges]
	}
	return changes
}
