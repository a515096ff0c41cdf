package fold

import (
	"slices"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// flow is how a statement ends.
type flow uint8

// The flows. The uncertain ones come last, so that the greater of two flows is the less certain one.
const (
	goesOn flow = iota
	continues
	breaks
	returns
	// throws ends the app if nothing catches it. So in a branch, the code after it is taken to run.
	throws
	mayLeaveLoop
	mayReturn
)

// uncertain returns the flow of a statement that has flow f only in a branch.
func (f flow) uncertain() flow {
	switch f {
	case continues, breaks:
		return mayLeaveLoop
	case returns:
		return mayReturn
	case throws:
		return goesOn
	}
	return f
}

// block follows a sequence of statements.
func (m *Machine) block(code tokens.List, s *scope) flow {
	m.depth++
	defer func() { m.depth-- }()
	if !m.spend(len(code), code.Span()) {
		return mayReturn
	}
	if m.language == tokens.Python {
		return m.sequence(pythonStatements(code), s, m.pythonStatement)
	}
	statements := javaScriptStatements(code)
	m.hoist(statements, s)
	return m.sequence(statements, s, m.javaScriptStatement)
}

func (m *Machine) sequence(statements []tokens.List, s *scope, follow func(tokens.List, *scope) flow) flow {
	for i, statement := range statements {
		outcome := follow(statement, s)
		if outcome == goesOn {
			continue
		}
		if outcome >= mayLeaveLoop {
			m.Maybe(statement[0].At, func() {
				for _, later := range statements[i+1:] {
					outcome = max(outcome, follow(later, s).uncertain())
				}
			})
		}
		return outcome
	}
	return goesOn
}

func (m *Machine) maybeFlow(condition document.Span, follow func() flow) (outcome flow) {
	m.Maybe(condition, func() { outcome = follow().uncertain() })
	return outcome
}

// when follows the side that a condition chooses, or both as branches if it is unknown.
func (m *Machine) when(condition tokens.List, s *scope, then, otherwise func() flow) flow {
	switch holds, known := m.truth(m.eval(condition, s)); {
	case known && holds:
		return then()
	case known:
		return otherwise()
	}
	first := m.maybeFlow(condition.Span(), then)
	return max(first, m.maybeFlow(condition.Span(), otherwise))
}

// ifElse follows an if statement, and records the side that never runs.
func (m *Machine) ifElse(condition, then, otherwise tokens.List, s *scope, followThen, followElse func(tokens.List) flow) flow {
	m.depth++
	defer func() { m.depth-- }()
	if !m.spend(1, condition.Span()) {
		return mayReturn
	}
	skipped := []tokens.List{then, otherwise}
	side := func(i int, follow func(tokens.List) flow) func() flow {
		return func() flow {
			code := skipped[i]
			skipped[i] = nil
			return follow(code)
		}
	}
	outcome := m.when(condition, s, side(0, followThen), side(1, followElse))
	for _, code := range skipped {
		if len(code) > 0 {
			m.Skipped = append(m.Skipped, code.Span())
		}
	}
	return outcome
}

// loop follows a body for each item of a list. If the items are unknown, it follows the body once, as a branch.
func (m *Machine) loop(list *Value, at document.Span, body func(item *Value) flow) flow {
	if list.Kind == Map && list.Rest == nil && m.language == tokens.Python {
		list = m.newList(at, list.Keys...)
	}
	if list.Kind != List {
		m.Escape(at, list)
		return m.unknownLoop(firstUnknown(at, list).At, body)
	}
	items := slices.Clone(list.Items)
	for i, item := range items {
		if !m.spend(1, at) {
			return mayReturn
		}
		switch outcome := body(item); outcome {
		case breaks:
			return goesOn
		case returns, throws:
			return outcome
		case mayLeaveLoop, mayReturn:
			for _, later := range items[i+1:] {
				outcome = max(outcome, m.maybeFlow(at, func() flow { return body(later) }))
			}
			return afterLoop(outcome)
		}
	}
	return goesOn
}

func (m *Machine) unknownLoop(at document.Span, body func(item *Value) flow) flow {
	return afterLoop(m.maybeFlow(at, func() flow { return body(NewUnknown(at)) }))
}

func afterLoop(outcome flow) flow {
	if outcome == mayLeaveLoop {
		return goesOn
	}
	return outcome
}

// tried follows the handlers of a try statement whose body ended with outcome.
func (m *Machine) tried(outcome flow, handlerAt document.Span, handler func() flow) flow {
	handled := m.maybeFlow(handlerAt, handler)
	if outcome == throws {
		outcome = goesOn
	}
	if handled == goesOn {
		return outcome
	}
	return max(outcome.uncertain(), handled)
}

// leave follows return, break, continue, raise and throw. It reports false for any other statement.
func (m *Machine) leave(code tokens.List, s *scope) (flow, bool) {
	switch first := code.At(0); {
	case first.Is("break"):
		return breaks, true
	case first.Is("continue"):
		return continues, true
	case first.Is("raise") && m.language == tokens.Python, first.Is("throw") && m.language != tokens.Python:
		return throws, true
	case !first.Is("return"):
		return goesOn, false
	}
	result := NewUnknown(code.Span())
	if len(code) > 1 {
		result = m.evalTuple(code[1:], s)
	}
	s = s.function()
	if s.born != m.branch {
		m.Escape(code.Span(), result)
	}
	m.Escape(code.Span(), s.result) // an earlier return is replaced, as by "finally"
	s.result = result
	return returns, true
}
