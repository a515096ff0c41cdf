package classes

import (
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// Program is the source files of an app. A file is parsed only when something in it is needed.
type Program struct {
	language tokens.Language
	sources  []*document.Source
	scan     func(*document.Source) tokens.List
	machine  *fold.Machine

	files     map[*document.Source]*File
	declared  map[string][]*document.Source
	types     map[string][]*Type
	constants map[*Declaration]*fold.Value
	global    []importedName
}

// NewProgram returns a program. scan returns the tokens of a file, or none if it can't be read.
func NewProgram(language tokens.Language, sources []*document.Source, scan func(*document.Source) tokens.List) *Program {
	p := &Program{
		language: language, sources: sources, scan: scan, machine: fold.New(language, nil),
		files: map[*document.Source]*File{}, declared: map[string][]*document.Source{}, types: map[string][]*Type{},
		constants: map[*Declaration]*fold.Value{},
	}
	for _, source := range sources {
		p.indexTypeNames(source)
	}
	for _, file := range p.FilesWith("global using") {
		for _, i := range file.imports {
			if i.isGlobal {
				p.global = append(p.global, i)
			}
		}
	}
	return p
}

// indexTypeNames notes the types that a file may declare, which is much faster than parsing it.
func (p *Program) indexTypeNames(source *document.Source) {
	for keyword := range kinds {
		for rest, found := source.Text, true; found; {
			_, rest, found = strings.Cut(rest, keyword)
			afterKeyword := len(rest)
			rest = strings.TrimLeft(rest, " \t\r\n")
			if len(rest) == afterKeyword { // part of a longer word
				continue
			}
			end := strings.IndexAny(rest, " \t\r\n<({:;")
			if end <= 0 {
				continue
			}
			if files := p.declared[rest[:end]]; len(files) == 0 || files[len(files)-1] != source {
				p.declared[rest[:end]] = append(files, source)
			}
		}
	}
}

func (p *Program) file(source *document.Source) *File {
	if p.files[source] == nil {
		p.files[source] = p.parse(p.scan(source))
	}
	return p.files[source]
}

// FilesWith returns the files whose text contains one of these words, in a comment or not.
func (p *Program) FilesWith(words ...string) []*File {
	var files []*File
	for _, source := range p.sources {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(source.Text, word) }) {
			files = append(files, p.file(source))
		}
	}
	return files
}

// Named returns all types that have a simple name.
func (p *Program) Named(name string) []*Type {
	types, known := p.types[name]
	if known {
		return types
	}
	for _, source := range p.declared[name] {
		for _, t := range p.file(source).Types {
			if t.Name == name {
				types = append(types, t)
			}
		}
	}
	p.types[name] = types
	return types
}

// Resolve returns the type that a dotted name means inside another type. A partial class has several parts.
// It returns none if the type is not in the app's source, or if the name is ambiguous.
func (p *Program) Resolve(name string, from *Type) []*Type {
	name = from.file.expandAlias(name)
	candidates := slices.DeleteFunc(slices.Clone(p.Named(name[strings.LastIndexByte(name, '.')+1:])), func(t *Type) bool {
		return !strings.HasSuffix("."+t.fullName, "."+name)
	})
	for _, fullName := range p.meanings(name, from) {
		parts := slices.DeleteFunc(slices.Clone(candidates), func(t *Type) bool { return t.fullName != fullName })
		if len(parts) > 0 {
			return parts
		}
	}
	// The project file can import namespaces too.
	if slices.ContainsFunc(candidates, func(t *Type) bool { return t.fullName != candidates[0].fullName }) {
		return nil
	}
	return candidates
}

// meanings returns the full names that a name may have, in the order that the compiler tries them.
func (p *Program) meanings(name string, from *Type) []string {
	var explicit, enclosing, imported []string
	for prefix := from.fullName; prefix != ""; prefix = prefix[:max(strings.LastIndexByte(prefix, '.'), 0)] {
		enclosing = append(enclosing, prefix+"."+name)
	}
	first, rest, _ := strings.Cut(name, ".")
	for _, i := range slices.Concat(from.file.imports, p.global) {
		if i.alias != "" {
			continue
		}
		if p.language == tokens.Java && strings.HasSuffix(i.name, "."+first) {
			explicit = append(explicit, strings.TrimSuffix(i.name+"."+rest, "."))
		}
		imported = append(imported, strings.TrimSuffix(i.name, ".*")+"."+name)
	}
	return slices.Concat(explicit, enclosing, []string{name}, imported)
}

// Constant folds an expression that is written inside a type. It returns nil if there is no expression.
func (p *Program) Constant(expression tokens.List, from *Type) *fold.Value {
	if len(expression) == 0 {
		return nil
	}
	return p.machine.Constant(expression, func(name tokens.List) *fold.Value { return p.lookUp(name, from) })
}

func (p *Program) lookUp(name tokens.List, from *Type) *fold.Value {
	simple := name.Last().Text
	var owners []*Type
	if len(name) > 1 {
		owners = p.Resolve(name[:len(name)-2].Joined(), from)
	} else {
		owners = p.visibleTypes(simple, from)
	}
	owner, field := p.member(owners, simple, map[*Type]bool{})
	if field == nil || !isConstant(field, owner) {
		return fold.NewUnknown(name.Span())
	}
	if field.Condition != nil {
		return fold.NewUnknown(field.Condition.At)
	}
	if p.constants[field] == nil {
		p.constants[field] = fold.NewUnknown(name.Span()) // for a constant that refers to itself
		p.constants[field] = p.Constant(field.Value, owner)
	}
	return p.constants[field]
}

func isConstant(field *Declaration, owner *Type) bool {
	isFixed := field.Has("const", "final") || field.Has("static") && field.Has("readonly") || owner.Kind == Interface
	return isFixed && field.Parameters == nil && len(field.Value) > 0
}

// visibleTypes returns the types whose members can be named without the type.
func (p *Program) visibleTypes(member string, from *Type) []*Type {
	var types []*Type
	for t := from; t != nil; t = t.outer {
		types = append(append(types, t), p.Resolve(t.fullName, t)...)
	}
	for _, i := range slices.Concat(from.file.imports, p.global) {
		name := strings.TrimSuffix(i.name, ".*")
		if p.language == tokens.Java {
			name = strings.TrimSuffix(name, "."+member)
		}
		if i.isStatic {
			types = append(types, p.Resolve(name, from)...)
		}
	}
	return types
}

// member finds a member in the first of some types that has it or inherits it.
func (p *Program) member(types []*Type, name string, seen map[*Type]bool) (*Type, *Declaration) {
	for _, t := range types {
		if seen[t] {
			continue
		}
		seen[t] = true
		if found := t.byName[name]; found != nil {
			return t, found
		}
		for _, base := range t.Bases {
			base, _, _ = base.Cut("<")
			if owner, found := p.member(p.Resolve(base.Joined(), t), name, seen); found != nil {
				return owner, found
			}
		}
	}
	return nil, nil
}
