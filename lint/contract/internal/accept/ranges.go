package accept

import (
	"cmp"
	"math/big"
	"slices"

	"xmcplint/mapper/schema"
)

// bound is the lower or the upper end of a range. The zero bound is no limit.
type bound struct {
	// strictness rises as fewer values pass: it is the minimum, or the negated maximum.
	strictness *big.Rat
	exclusive  bool
	// written is the keyword and its value, for messages.
	written string
}

// compare is positive if b is the stricter bound.
func (b bound) compare(other bound) int {
	if b.strictness == nil || other.strictness == nil {
		return trueFirst(b.strictness != nil, other.strictness != nil)
	}
	return cmp.Or(b.strictness.Cmp(other.strictness), trueFirst(b.exclusive, other.exclusive))
}

// trueFirst compares two booleans, with true as the greater.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

func stricter(a, b bound) bound {
	if b.compare(a) > 0 {
		return b
	}
	return a
}

// roundedTo moves a bound inwards to a multiple of step, so that "< 10" and "<= 9" are equal for integers.
func (b bound) roundedTo(step *big.Rat) bound {
	if b.strictness == nil || step == nil {
		return b
	}
	quotient := new(big.Rat).Quo(b.strictness, step)
	multiple := new(big.Int).Div(quotient.Num(), quotient.Denom()) // rounds down
	if b.exclusive || !quotient.IsInt() {
		multiple.Add(multiple, big.NewInt(1))
	}
	return bound{strictness: quotient.Mul(quotient.SetInt(multiple), step), written: b.written}
}

// interval limits a number, or the size of a string, array or object.
type interval struct {
	lower, upper bound
	// step is what a number must be a multiple of, or nil. It is 1 for integers.
	step *big.Rat
	// multipleOf has the values of that keyword, for messages.
	multipleOf []string
}

// rangeOf returns what the limits of all parts together leave for values of one type.
func rangeOf(parts schema.Parts, t schema.Types) interval {
	var r interval
	if t == schema.Number {
		if slices.ContainsFunc(parts, func(s *Schema) bool { return s.Types.OnlyWholeNumbers() }) {
			r.step = big.NewRat(1, 1)
		}
		for _, e := range parts.Uses(schema.MultipleOf) {
			r.step, r.multipleOf = schema.CommonMultiple(r.step, schema.Rational(e.Text)), append(r.multipleOf, e.Text)
		}
	}
	r.lower = boundOf(parts.Bound(t, schema.ToGreatest)).roundedTo(r.step)
	r.upper = boundOf(parts.Bound(t, schema.ToLeast)).roundedTo(r.step)
	return r
}

func boundOf(e schema.Entry) bound {
	k := e.Keyword
	if k == nil || k.Holds == schema.Count && k.Narrows == schema.ToGreatest && e.Text == "0" {
		return bound{}
	}
	strictness := schema.Rational(e.Text)
	if k.Narrows == schema.ToLeast {
		strictness.Neg(strictness)
	}
	return bound{strictness, k.IsExclusive(), k.Name + " " + e.Text}
}

// isMultiple reports whether number is a multiple of step. Every number is a multiple of a nil step.
func isMultiple(number, step *big.Rat) bool {
	return step == nil || number != nil && new(big.Rat).Quo(number, step).IsInt()
}

func (r interval) isWhole() bool { return r.step != nil && r.step.IsInt() }

func (r interval) holds(number *big.Rat) bool {
	return isMultiple(number, r.step) &&
		r.contains(interval{lower: bound{strictness: number}, upper: bound{strictness: new(big.Rat).Neg(number)}})
}

// contains compares only the bounds.
func (r interval) contains(inner interval) bool {
	return r.lower.compare(inner.lower) <= 0 && r.upper.compare(inner.upper) <= 0
}

func (r interval) overlaps(other interval) bool {
	lower, upper := stricter(r.lower, other.lower), stricter(r.upper, other.upper)
	if lower.strictness == nil || upper.strictness == nil {
		return true
	}
	excess := new(big.Rat).Add(lower.strictness, upper.strictness).Sign()
	return excess < 0 || excess == 0 && !lower.exclusive && !upper.exclusive
}

const maxListedIntegers = 1000

// integers lists the numbers of a short range of integers, so that it can be compared with an enum.
func (r interval) integers() (values []schema.Value, isShort bool) {
	if !r.isWhole() || r.lower.strictness == nil || r.upper.strictness == nil {
		return nil, false
	}
	for n := new(big.Rat).Set(r.lower.strictness); r.holds(n); n.Add(n, r.step) {
		if len(values) == maxListedIntegers {
			return nil, false
		}
		values = append(values, schema.Value{Type: schema.Number, JSON: n.RatString()})
	}
	return values, true
}
