package fold

import (
	"cmp"
	"strings"

	"xmcplint/mapper/azure/internal/syntax"
)

// flow is how a statement ends.
type flow uint8

const (
	goesOn flow = iota
	// throws ends the app if nothing catches it. So after a branch that throws, the code is taken to run.
	throws
	returns
)

func (m *Machine) run(node *syntax.Node, s *scope) flow {
	m.depth++
	defer func() { m.depth-- }()
	if !m.spend(1, node.At) {
		return throws
	}
	switch node.Kind {
	case syntax.Block:
		for _, statement := range node.Items {
			if outcome := m.run(statement, s); outcome != goesOn {
				return outcome
			}
		}
	case syntax.Scope:
		return m.run(node.Right, m.newScope(s))
	case syntax.Declare, syntax.Field:
		if node.Right != nil {
			m.bindPattern(node.Left, m.eval(node.Right, s), s)
		}
	case syntax.If:
		return m.ifElse(node, s)
	case syntax.Try:
		return m.try(node, s)
	case syntax.For:
		return m.forEach(node, s)
	case syntax.Return:
		m.result = m.eval(node.Right, s)
		return returns
	case syntax.Throw:
		m.eval(node.Right, s)
		return throws
	case syntax.FromImport:
		if strings.HasPrefix(m.eval(node, s).Path, ".") { // a relative import of a file that the app doesn't have
			return throws
		}
	case syntax.UnsupportedStatement:
		m.skip(node, s)
		if m.calls > 0 && node.Uses("return") {
			m.branch = m.branchOn(node.Code[0].At)
		}
	default:
		m.eval(node, s)
	}
	return goesOn
}

// runIn follows code in a branch. If that may return, the rest of the function is a branch too.
func (m *Machine) runIn(inner *branch, node *syntax.Node, s *scope) flow {
	outer := m.branch
	m.branch = inner
	outcome := m.run(node, s)
	if outcome == returns {
		m.Escape(node.At, m.result)
	}
	if outcome == returns || m.branch != inner {
		outer = m.branchOn(cmp.Or(m.Condition(), node.At), m.branch.tests...)
	}
	m.branch = outer
	return outcome
}

func (m *Machine) ifElse(node *syntax.Node, s *scope) flow {
	taken, skipped := node.Left, node.Right
	test := m.eval(node.Test, s)
	switch holds, known := m.truth(test); {
	case !known:
		m.runIn(m.branchOn(node.Test.At, test), node.Left, s)
		m.runIn(m.branchOn(node.Test.At, test), node.Right, s)
		return goesOn
	case !holds:
		taken, skipped = skipped, taken
	}
	m.Skipped = append(m.Skipped, skipped.At)
	return m.run(taken, s)
}

// try takes the body to register its tools, unless an import in it may fail unnoticed.
// What the body or a handler changes is unknown afterwards.
func (m *Machine) try(node *syntax.Node, s *scope) flow {
	body := &branch{condition: m.Condition(), isTry: true, outer: m.branch}
	if syntax.SwallowsFailedImport(node) {
		body.condition = node.Code[0].At
	}
	outcome := m.runIn(body, node.Left, s)
	for _, handler := range node.Items {
		m.bindPattern(handler.Left, NewUnknown(handler.At), s)
		if outcome == throws && len(node.Items) == 1 {
			return m.run(handler.Right, s)
		}
		m.runIn(m.branchOn(handler.At), handler.Right, s)
	}
	return goesOn
}

// forEach follows the body for each item of a list. Once the items are unknown, it follows the body as a branch.
func (m *Machine) forEach(node *syntax.Node, s *scope) flow {
	list := m.eval(node.Test, s)
	isPlain := !node.Right.Uses("break", "continue")
	for i := 0; isPlain && list.Kind == List; i++ {
		if i >= len(list.Items) {
			return goesOn
		}
		inner := m.language.loopScope(s)
		m.bindPattern(node.Left, list.Items[i], inner)
		if outcome := m.run(node.Right, inner); outcome != goesOn {
			return outcome
		}
	}
	item, inner := m.lose(node.Test.At, list), m.language.loopScope(s)
	m.skip(&syntax.Node{Kind: syntax.UnsupportedStatement, Code: node.Right.Code, At: node.Right.At}, s)
	m.Maybe(item.At, func() { m.bindPattern(node.Left, item, inner) })
	m.runIn(m.branchOn(item.At, list), node.Right, inner)
	return goesOn
}
