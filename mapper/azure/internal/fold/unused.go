package fold

import (
	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// UncalledBodies returns the bodies of the functions that the start-up code never calls, such as handlers.
func (m *Machine) UncalledBodies() []document.Span {
	// One body gives a closure each time that its definition is followed.
	isCalled := map[document.Span]bool{}
	for _, f := range m.closures {
		body := f.Function.body.Span()
		isCalled[body] = isCalled[body] || f.Function.called
	}
	var bodies []document.Span
	for body, called := range isCalled {
		if !called {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

// Statements splits the top level of a Python or JavaScript file.
func (m *Machine) Statements(code tokens.List) []tokens.List {
	if m.language == tokens.Python {
		return pythonStatements(code)
	}
	return javaScriptStatements(code)
}
