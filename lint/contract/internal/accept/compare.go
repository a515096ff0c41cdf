package accept

import (
	"cmp"
	"regexp"
	"slices"

	"xmcplint/mapper/schema"
)

// Comparer compares inputs. It compares each pair of schemas once, however many tools share them.
// It is not safe for concurrent use.
type Comparer struct {
	// oldIsPreview is set where the old schemas may have had keywords that we don't see.
	oldIsPreview bool
	// NSwag ignores YAML's merge key, and other parsers don't. So once a comparer has met
	// one, it also asks withMerges, a second comparer in which appliesMerges is set.
	withMerges    *Comparer
	appliesMerges bool

	likenesses    likenesses
	shapes        map[*Schema]*shape
	results       map[pair]*result
	ids           map[*Schema]int
	intersections map[string]*Schema
	selections    map[pair]*Schema
	isSelected    map[*Schema]bool
	patterns      map[string]*regexp.Regexp

	round *round
	// steps measures the work on the current input.
	steps int
}

// NewComparer returns a comparer that has seen no schema yet.
func NewComparer() *Comparer {
	return &Comparer{
		likenesses: likenesses{}, shapes: map[*Schema]*shape{}, results: map[pair]*result{},
		ids: map[*Schema]int{}, intersections: map[string]*Schema{}, patterns: map[string]*regexp.Regexp{},
		selections: map[pair]*Schema{}, isSelected: map[*Schema]bool{},
	}
}

// After this much work on one input, the rest of its changes are undecided.
const maxSteps = 1_000_000

const tooComplexText = "has changed, and has too many combinations of branches to compare"

// A round is one pass over two inputs. A recursive schema needs its own result before that is ready,
// and gets the effects that are known so far. If more turn up, the round is discarded and repeated.
type round struct{ discarded bool }

// Compare returns the differences between two inputs: if there are over [MaxChanges], the breaking ones first.
func (c *Comparer) Compare(old, current Input) []Change {
	if old.BodyRequired == current.BodyRequired && c.likenesses.of(old.Parameters, current.Parameters) == identical &&
		c.likenesses.of(old.Body, current.Body) == identical {
		return nil
	}
	changes := c.compare(old, current)
	if c.withMerges != nil && !slices.ContainsFunc(changes, Change.isBreaking) {
		if others := c.withMerges.compare(old, current); len(changes) == 0 || slices.ContainsFunc(others, Change.isBreaking) {
			return others
		}
	}
	return changes
}

func (c *Comparer) compare(old, current Input) []Change {
	c.steps = 0
	for {
		c.round = &round{}
		r := c.inputs(old, current)
		if !c.round.discarded {
			return r.list()
		}
	}
}

func (c *Comparer) inputs(old, current Input) *result {
	r := &result{}
	was, is := c.callShape(old), c.callShape(current)
	if was.tooComplex || is.tooComplex || len(was.forms) == 0 || len(is.forms) == 0 {
		r.include("", c.schemas(orAnything(old.Body), orAnything(current.Body)))
		old.Body, current.Body = nil, nil
		was, is = c.callShape(old), c.callShape(current)
	}
	c.matchForms(r, was.forms, is.forms)
	c.compareDiscriminators(r, was, is)
	c.compareBodyRequired(r, old, current)
	// Agents don't see the description of a request body.
	if old.Parameters == nil && current.Parameters == nil {
		compareNotes(r, was, is)
	}
	return r
}

// compareBodyRequired matters only for a call that has no argument of the body. The
// gateway's manual doesn't say whether such a call is sent with an empty body or with none.
func (c *Comparer) compareBodyRequired(r *result, old, current Input) {
	mayBeEmpty := func(f *form) bool {
		o := c.objectOf(f)
		return f.interval().lower.strictness == nil &&
			!slices.ContainsFunc(o.names, func(name string) bool { return o.fields[name].required })
	}
	switch {
	case old.BodyRequired == current.BodyRequired, r.effects.has(breaks):
	case !slices.ContainsFunc(c.callShape(old).forms, mayBeEmpty):
	case current.BodyRequired:
		r.add("", Undecided,
			"now requires a request body, and the gateway may send none if a call has none of its properties")
	default:
		r.add("", Optional, "no longer requires a request body")
	}
}

func orAnything(s *Schema) *Schema { return cmp.Or(s, schema.Anything) }

// callShape returns the forms of a whole call, which is always an object.
func (c *Comparer) callShape(input Input) *shape {
	body := c.shapeOf(orAnything(input.Body))
	call := &shape{schema: body.schema, parts: body.parts, tooComplex: body.tooComplex}
	for _, f := range body.formsOf(schema.Object) {
		call.forms = append(call.forms, &form{
			shape: call, of: schema.Object, parts: f.parts, choices: f.choices, only: f.only,
			input: &input, object: c.objectOf(f),
		})
	}
	return call
}

var unchanged = &result{}

// schemas compares two schemas, and all below them.
func (c *Comparer) schemas(old, current *Schema) *result {
	c.steps++
	r := c.results[pair{old, current}]
	if r == nil {
		if c.likenesses.of(old, current) == identical {
			return unchanged
		}
		r = &result{}
		c.results[pair{old, current}] = r
	}
	if r.round != nil && (r.round == c.round || !r.round.discarded) {
		r.wasNeededEarly = r.wasNeededEarly || r.inProgress
		return r
	}
	r.round, r.inProgress, r.wasNeededEarly = c.round, true, false
	var fresh result
	c.compareSchemas(&fresh, old, current)
	if r.wasNeededEarly && fresh.effects&^r.effects != 0 {
		c.round.discarded = true
	}
	r.changes, r.sideEffects, r.below, r.inProgress = fresh.changes, fresh.sideEffects, fresh.below, false
	r.effects |= fresh.effects
	return r
}

func (c *Comparer) compareSchemas(r *result, old, current *Schema) {
	if c.steps > maxSteps {
		c.giveUp(r, old, current, tooComplexText)
		return
	}
	was, is := c.shapeOf(old), c.shapeOf(current)
	switch {
	case c.oldIsPreview && c.skipUnrecorded(r, old, current):
	case was.tooComplex || is.tooComplex:
		c.giveUp(r, old, current, tooComplexText)
	case was.contradictory:
		c.giveUp(r, old, current, "has changed, and the keywords of its old schema contradict each other")
	default:
		c.compareShapes(r, was, is)
		if was.unintended|is.unintended != 0 && r.effects&^rewords == 0 {
			c.compareUnintended(r, was, is)
		}
	}
}

func (c *Comparer) compareShapes(r *result, old, current *shape) {
	shared := compareTypes(r, old, current)
	if shared == 0 {
		return
	}
	for _, t := range jsonTypes {
		if shared.Has(t) {
			c.compareFormsOfType(r, old, current, t)
		}
	}
	c.compareValues(r, old, current, shared)
	c.compareDiscriminators(r, old, current)
	compareNotes(r, old, current)
	compareIdleLimits(r, old, current)
}

// compareUnintended mentions a change that concerns only the types that a schema is not written for.
func (c *Comparer) compareUnintended(r *result, old, current *shape) {
	everyType := func(schema.Parts) schema.Types { return schema.AnyType }
	var literal result
	c.compareShapes(&literal, c.expand(old.schema, everyType), c.expand(current.schema, everyType))
	if literal.effects&^rewords == 0 {
		return
	}
	r.effects |= specifies | widens
	switch {
	case current.unintended == 0:
		r.add("", Reworded, "now declares its type, "+current.typeName())
	case old.unintended == 0:
		r.add("", Reworded, "no longer declares its type, "+old.typeName())
	default:
		r.add("", Reworded, "has changed only for other types than "+old.typeName())
	}
}

func (c *Comparer) giveUp(r *result, old, current *Schema, text string) {
	if c.likenesses.of(old, current) == onlyNotesDiffer {
		r.add("", Reworded, "has a new description or other annotation")
	} else {
		r.add("", Undecided, text)
	}
}

// mergedInto returns what YAML's merge key adds to a schema, if this comparer applies that.
func (c *Comparer) mergedInto(s *Schema) *Schema {
	merged := s.Get(schema.Merged).Schema
	if merged == nil || c.appliesMerges {
		return merged
	}
	if c.withMerges == nil {
		c.withMerges = NewComparer()
		c.withMerges.appliesMerges = true
	}
	return nil
}

// equivalent reports whether two schemas accept the same values.
func (c *Comparer) equivalent(old, current *Schema) bool {
	return c.schemas(old, current).effects&^rewords == 0
}

func without[T comparable](items, others []T) []T {
	excluded := make(map[T]bool, len(others))
	for _, other := range others {
		excluded[other] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return excluded[item] })
}
