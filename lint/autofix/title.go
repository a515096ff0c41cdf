package autofix

import "strings"

// pastTenses has each verb that a clause of a title can start with.
var pastTenses = map[string]string{
	"add": "added", "change": "changed", "copy": "copied", "correct": "corrected", "give": "gave", "indent": "indented",
	"keep": "kept", "leave": "left", "list": "listed", "move": "moved", "put": "put", "refer": "referred", "remove": "removed",
	"rename": "renamed", "replace": "replaced", "set": "set", "use": "used", "write": "wrote",
}

// Done says what a fix has done. Its title would read as an order.
func (f *Fix) Done() string {
	const separator = ", and "
	clauses := strings.Split(f.Title, separator)
	for i, clause := range clauses {
		if verb, rest, _ := strings.Cut(clause, " "); pastTenses[verb] != "" {
			clauses[i] = pastTenses[verb] + " " + rest
		} else if i == 0 {
			return "done: " + f.Title
		}
	}
	return strings.Join(clauses, separator)
}
