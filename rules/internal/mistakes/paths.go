package mistakes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// Placeholder is a part of a path that an argument fills in.
type Placeholder struct {
	// Written is all of its text. Name lacks the marks of ASP.NET's {*rest}, {id?} and {id:int}.
	Written, Name string
	// IsForeign is set for another framework's form, such as :id, which OpenAPI reads as plain text.
	IsForeign bool
}

var placeholder = lazy.Regexp(
	`\$?\{\{? *([^{}]*?) *\}?\}|/(:([A-Za-z_]\w*)|<(?:\w+:)?([\w-]+)>|\[([\w-]+)\]|\(([\w-]+)\))`)

// Placeholders returns those of a path.
func Placeholders(path string) (found []Placeholder) {
	if !strings.ContainsAny(path, ":<[($*? ") && !strings.Contains(path, "{{") {
		return usualPlaceholders(path)
	}
	for _, match := range placeholder().FindAllStringSubmatch(path, -1) {
		if match[2] != "" {
			found = append(found, Placeholder{match[2], strings.Join(match[3:], ""), true})
		} else {
			name, _, _ := strings.Cut(strings.Trim(match[1], "*?"), ":")
			found = append(found, Placeholder{match[0], name, match[0] != "{"+match[1]+"}"})
		}
	}
	return found
}

// usualPlaceholders is many times faster than the regular expression.
func usualPlaceholders(path string) (found []Placeholder) {
	for {
		_, rest, _ := strings.Cut(path, "{")
		name, after, isClosed := strings.Cut(rest, "}")
		if !isClosed {
			return found
		}
		found, path = append(found, Placeholder{Written: "{" + name + "}", Name: name}), after
	}
}

func (p Placeholder) isFilledBy(parameter *mapper.Parameter) bool {
	return parameter.In == mapper.InPath && (parameter.Name == p.Name || "{"+parameter.Name+"}" == p.Written)
}

// PathMistakes are those between an operation's path and its parameters.
type PathMistakes struct {
	// InPath are about the path's placeholders, and InParameters about parameters that it has no place for.
	InPath, InParameters []*Mistake
}

// InPaths compares each opted-in operation's path with its parameters.
func InPaths(l *mapper.MappedListener) map[*mapper.Operation]PathMistakes {
	found, c := map[*mapper.Operation]PathMistakes{}, pathChecker{listener: l, doc: l.Document, fixes: map[[2]string]*autofix.Fix{}}
	for _, op := range l.Operations {
		mayHideParameter := func(r *mapper.Reason) bool { return r.Code == mapper.FragileRef || r.LosesArguments }
		if mistakes := c.check(op); mistakes.InPath != nil && !slices.ContainsFunc(op.Reasons, mayHideParameter) || mistakes.InParameters != nil {
			found[op] = mistakes
		}
	}
	return found
}

type pathChecker struct {
	listener *mapper.MappedListener
	doc      *document.Document
	// fixes has the renaming of each path, which its operations share.
	fixes map[[2]string]*autofix.Fix
}

func (c pathChecker) check(op *mapper.Operation) (found PathMistakes) {
	route, query, hasQuery := cutQuery(op.Origin.Path)
	if hasQuery {
		found.InPath = append(found.InPath, c.queryString(op, route, query))
	}
	placeholders := Placeholders(route)
	var unplaced []*mapper.Parameter
	for _, p := range op.Parameters {
		isPlaced := func(placeholder Placeholder) bool { return placeholder.isFilledBy(p) }
		if p.In == mapper.InPath && p.Name != "" && !slices.ContainsFunc(Placeholders(op.Origin.Path), isPlaced) {
			unplaced = append(unplaced, p)
		}
	}
	unfilled := slices.DeleteFunc(placeholders, func(p Placeholder) bool {
		isFilled := slices.ContainsFunc(op.Parameters, p.isFilledBy)
		// Brackets are plain text in some real paths.
		return isFilled && !p.IsForeign || !isFilled && strings.ContainsAny(p.Written[:1], "[(")
	})
	for _, p := range unfilled {
		i := slices.IndexFunc(unplaced, func(parameter *mapper.Parameter) bool {
			return len(unplaced) == 1 && len(unfilled) == 1 || grammar.MeantName(parameter.Name, []string{p.Name}) != ""
		})
		if i < 0 || slices.ContainsFunc(op.Parameters, func(other *mapper.Parameter) bool { return other.Name == p.Name }) {
			found.InPath = append(found.InPath, c.unfilled(op, p))
		} else {
			found.InPath, unplaced = append(found.InPath, c.twoSpellings(op, p, unplaced[i])), slices.Delete(unplaced, i, i+1)
		}
	}
	for _, p := range unplaced {
		found.InParameters = append(found.InParameters, c.unplaced(p))
	}
	return found
}

// cutQuery doesn't take the ? of {id?} for the start of a query string.
func cutQuery(path string) (route, query string, found bool) {
	for i := range len(path) {
		if path[i] == '?' && !strings.HasPrefix(path[i:], "?}") {
			return strings.TrimSuffix(path[:i], "{"), path[i+1:], true
		}
	}
	return path, "", false
}

func (c pathChecker) queryString(op *mapper.Operation, route, query string) *Mistake {
	mistake := &Mistake{
		At: op.PathAt, Key: "query string", Loss: NoValidCall, Cause: "the path has a query string, which OpenAPI reads as a part of the path",
		Help: "remove it from the path, and declare each of its parameters with in: query",
	}
	for pair := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' || r == ',' }) {
		name, _, _ := strings.Cut(strings.Trim(pair, "{}"), "=")
		isDeclared := func(p *mapper.Parameter) bool { return p.Name == name && p.IsArgument() }
		if !slices.ContainsFunc(op.Parameters, isDeclared) {
			return mistake
		}
	}
	mistake.Help = "remove the query string from the path"
	mistake.Fix = c.renamePath(op, route, mistake.Help)
	return mistake
}

func (c pathChecker) renamePath(op *mapper.Operation, path, title string) *autofix.Fix {
	key := [2]string{op.Origin.Path, path}
	if _, isKnown := c.fixes[key]; !isKnown {
		c.fixes[key] = autofix.NewCorrection(title, edit.Retext(c.doc, c.doc.PathTo(op.PathAt.Start).Last().Key, path))
	}
	return c.fixes[key]
}

func (c pathChecker) unfilled(op *mapper.Operation, p Placeholder) *Mistake {
	name := wording.Shorten(p.Name, 80)
	mistake := &Mistake{
		At: op.PathAt, Key: p.Name, Loss: NoValidCall, Cause: "{" + name + "} has no path parameter, so agents can't fill it in",
		Help: "add the parameter {name: " + name + ", in: path, required: true, schema: {type: string}}",
	}
	switch i := slices.IndexFunc(op.Parameters, func(other *mapper.Parameter) bool { return other.Name == p.Name }); {
	case p.IsForeign:
		mistake.Key = p.Written
		mistake.Cause = wording.Shorten(p.Written, 80) + " is not a placeholder in OpenAPI, so agents can't fill it in"
		mistake.Help = "write {" + name + "} in the path"
		mistake.Fix = c.renamePath(op, strings.Replace(op.Origin.Path, p.Written, "{"+p.Name+"}", 1), mistake.Help)
	case i >= 0 && op.Parameters[i].In == mapper.InQuery:
		mistake.Cause = "{" + name + "} is in the path, but its parameter has in: query"
		mistake.Help = "write in: path"
		mistake.correct(edit.Retext(c.doc, op.Parameters[i].Node.Folded("in"), "path"))
	case i >= 0:
		mistake.Help = "give the parameter " + wording.Quote(name) + " in: path"
	}
	return mistake
}

// twoSpellings keeps the parameter's name, which is the argument's, unless it is only id, or other operations use
// the placeholder's.
func (c pathChecker) twoSpellings(op *mapper.Operation, p Placeholder, parameter *mapper.Parameter) *Mistake {
	mistake := &Mistake{
		At: op.PathAt, Key: p.Name, Loss: NoValidCall, Help: "write {" + parameter.Name + "} in the path",
		Cause: fmt.Sprintf("the path has %s, but its parameter is named %s", wording.Shorten(p.Written, 80), wording.Quote(parameter.Name)),
	}
	isUsual := (c.isInOtherPath(op, p.Name) || parameter.Name == "id") && !c.isInOtherPath(op, parameter.Name)
	if isUsual || c.isDeclaredOnPath(op, p.Name) || Placeholders("/"+parameter.Name) != nil {
		mistake.Help = "name the parameter " + wording.Quote(p.Name)
		return mistake.correct(edit.Retext(c.doc, parameter.Node.Folded("name"), p.Name))
	}
	mistake.Fix = c.renamePath(op, strings.Replace(op.Origin.Path, p.Written, "{"+parameter.Name+"}", 1), mistake.Help)
	return mistake
}

func (c pathChecker) isInOtherPath(op *mapper.Operation, name string) bool {
	return slices.ContainsFunc(c.listener.Declared, func(other nswag.Operation) bool {
		return other.Path.Text != op.Origin.Path && strings.Contains(other.Path.Text, "{"+name+"}")
	})
}

// isDeclaredOnPath reports whether any operation on the same path has a parameter with this name.
func (c pathChecker) isDeclaredOnPath(op *mapper.Operation, name string) (isDeclared bool) {
	var index document.Index
	document.Walk(c.doc.PathTo(op.PathAt.Start).Last().Value, func(path document.Path) bool {
		if n := path.Last().Value; path.Last().Key == nil {
			isDeclared = isDeclared || cmp.Or(index.Follow(c.doc.Root, n.Get("$ref").Scalar()), n).Get("name").Scalar() == name
		}
		return len(path) < 3
	})
	return isDeclared
}

// unplaced has a fix only for a parameter that is not required, as no path parameter can be.
func (c pathChecker) unplaced(p *mapper.Parameter) *Mistake {
	mistake := &Mistake{
		At: p.At, Key: p.Name + " path", Loss: Arguments,
		Cause: "the parameter " + wording.Quote(p.Name) + " has in: path, but the path has no placeholder for it",
		Help:  "add {" + wording.Shorten(p.Name, 80) + "} to the path, or write in: query",
	}
	if !nswag.True(p.Node.Folded("required")) {
		mistake.Help = "write in: query"
		mistake.correct(edit.Retext(c.doc, p.Node.Folded("in"), "query"))
	}
	return mistake
}
