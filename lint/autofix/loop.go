package autofix

import "slices"

const (
	// One fix can uncover the next, and two that touch each other take a round each.
	maxRounds = 100
	// Finding the fixes that fail takes a check each, so a round gives up after this many.
	maxChecksInRound = 64
	// Each check after a typo's correction searches for the next typos, which is slow in comparison.
	maxTypoRounds = 8
)

// Offer is a fix, with what it is for.
type Offer struct {
	*Fix
	// File is the name of the source that it edits.
	File string
	// ID must be comparable, and the same in each round.
	ID any
	// Operations are those that its findings are about.
	Operations Operations
}

// Operations holds labels such as "GET /orders".
type Operations map[string]bool

// Listener is what [Apply] works on. A State is the listener, checked, with some fixes applied.
type Listener[State any] interface {
	// Offers returns the fixes to apply to a state.
	Offers(State) []Offer
	// Judge returns the judge for one round.
	Judge(before State) Judge[State]
	// Keep is told each round's fixes, and the state that they were made for.
	Keep(before State, kept []Offer)
}

// Judge applies some fixes to the state of its round, and says whether they may be kept.
// If not, it names the operations whose fixes are to blame, where it can.
type Judge[State any] func([]Offer) (after State, blamed Operations, isAccepted bool)

// Apply fixes until no more can be fixed. It also returns the IDs of the fixes that have failed.
// In a trial, all rounds share the checks of one, since it only decides which fixes are offered.
func Apply[State any](l Listener[State], state State, isTrial bool) (last State, refused map[any]bool) {
	refused, checksLeft := map[any]bool{}, maxChecksInRound
	for rounds, typoRounds := 0, 0; rounds < maxRounds && typoRounds <= maxTypoRounds; rounds++ {
		offers := l.Offers(state)
		if len(offers) == 0 {
			break
		}
		r := round[State]{judge: l.Judge(state), refused: refused}
		for _, candidates := range inTurns(offers, refused) {
			if len(r.accepted) == 0 && len(candidates) > 0 {
				r.checksLeft = checksLeft
				r.try(compatible(candidates))
			}
		}
		if len(r.accepted) == 0 {
			break
		}
		if isTrial {
			checksLeft = r.checksLeft
		}
		if r.accepted[0].UndoesTypo {
			typoRounds++
		}
		l.Keep(state, r.accepted)
		state = r.best
		for _, offer := range r.accepted {
			delete(refused, offer.ID)
		}
	}
	return state, refused
}

// round applies as many fixes as it can to one state.
type round[State any] struct {
	judge      Judge[State]
	accepted   []Offer
	refused    map[any]bool
	best       State
	checksLeft int
}

// try takes the fixes all at once, or else looks for the faulty ones.
func (r *round[State]) try(candidates []Offer) {
	if r.checksLeft == 0 || len(candidates) == 0 {
		return
	}
	r.checksLeft--
	together := slices.Concat(r.accepted, candidates)
	after, blamed, isAccepted := r.judge(together)
	if isAccepted {
		r.accepted, r.best = together, after
		return
	}
	others, suspects, areFaulty := separateSuspects(candidates, blamed)
	switch half := len(candidates) / 2; {
	case len(others) > 0 && len(suspects) > 0:
		r.try(others)
		r.try(suspects)
	case half > 0 && !areFaulty:
		r.try(candidates[:half])
		r.try(candidates[half:])
	default:
		for _, offer := range candidates {
			r.refused[offer.ID] = true
		}
	}
}
