package mapper

import "slices"

// Claim is an operation's wish for a tool name.
type Claim struct {
	Name   string
	Origin *Origin
	// Dropped is set where it has another drop reason, and so takes no name.
	Dropped bool
	// KeepsNameIfDropped is [MappedListener.KeepsDroppedNames] for its listener.
	KeepsNameIfDropped bool
	// WhatIf is set where it is not opted in. These claims come after all others.
	WhatIf bool
}

// Collision is a claim that loses to another, or will once its operation is fixed.
type Collision struct {
	// Loser and Holder are indexes of claims.
	Loser, Holder int
	Code          Code
	Effect        Effect
	Details       SharedName
}

// FindCollisions gives each name to the first claim that has no other drop reason.
func FindCollisions(claims []Claim) []Collision {
	holders := firstWithEachName(claims)
	var collisions []Collision
	firstDropped := map[string]int{}
	for i, claim := range claims {
		holder, isHeld := holders[claim.Name]
		if claim.Dropped && (!isHeld || claims[holder].WhatIf && !claim.WhatIf) {
			if _, found := firstDropped[claim.Name]; !found {
				firstDropped[claim.Name] = i
			}
			holder = firstDropped[claim.Name]
		}
		if holder != i {
			collisions = append(collisions, newCollision(claims, i, holder))
		}
	}
	return collisions
}

func newCollision(claims []Claim, loser, holder int) Collision {
	claim, other := claims[loser], *claims[holder].Origin
	c := Collision{Loser: loser, Holder: holder, Code: DuplicateName, Effect: Drop}
	c.Details = SharedName{Name: claim.Name, Holder: other, OtherListener: !claim.Origin.SameListener(other)}
	c.Details.HolderIsDropped = claims[holder].Dropped && !claim.Dropped
	switch {
	case claim.Dropped:
		c.Code, c.Effect, c.Details.When = LatentCollision, Remark, OnceFixed
	case claim.WhatIf:
		c.Details.When = OnceOptedIn
	}
	return c
}

// ReasonOf returns the reason for the tool that loses.
func (c Collision) ReasonOf(loser *Tool) *Reason {
	key, cause := c.Details.Describe()
	return &Reason{Code: c.Code, Effect: c.Effect, Key: key, Cause: cause, Details: c.Details, Place: Place{At: loser.NameAt}}
}

// Labels returns the labels for the loser's name and for the holder's.
func (c Collision) Labels() (loser, holder string) {
	return "becomes " + c.Details.Name, c.Details.Holder.Label() + " has the same name"
}

// KeepsDroppedNames reports whether the listener's operations take their names even if they are dropped.
func (l *MappedListener) KeepsDroppedNames() bool {
	return l.Profile.DroppedOperationName == Reads && l.Loads()
}

// Settle drops the operations that lose their name. It works on copies, so a listener can be settled again.
func Settle(listeners []*MappedListener) *Catalog {
	catalog := &Catalog{Listeners: make([]*MappedListener, len(listeners))}
	var optedIn, candidates []*Operation
	keepsName := map[*Operation]bool{}
	for i, original := range listeners {
		l := *original
		l.Operations, l.Candidates = copyOperations(l.Operations), copyOperations(l.Candidates)
		optedIn, candidates = append(optedIn, l.Operations...), append(candidates, l.Candidates...)
		catalog.Listeners[i] = &l
		if l.KeepsDroppedNames() {
			for _, op := range l.Operations {
				keepsName[op] = true
			}
		}
	}
	operations := slices.Concat(optedIn, candidates)
	claims := make([]Claim, len(operations))
	for i, op := range operations {
		claims[i] = Claim{
			Name: op.Name, Origin: &op.Origin, WhatIf: i >= len(optedIn),
			Dropped: op.Verdict == Dropped, KeepsNameIfDropped: keepsName[op],
		}
	}
	for _, c := range FindCollisions(claims) {
		op, holder := operations[c.Loser], operations[c.Holder]
		label, holderLabel := c.Labels()
		op.Add(c.ReasonOf(&op.Tool).labelled(label).relatedTo(holder.NameAt, holderLabel))
	}
	return catalog
}

func copyOperations(originals []*Operation) []*Operation {
	copies := make([]*Operation, len(originals))
	for i, original := range originals {
		op := *original
		op.Reasons = slices.Clip(op.Reasons)
		copies[i] = &op
	}
	return copies
}
