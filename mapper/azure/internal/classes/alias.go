package classes

import (
	"slices"
	"strings"
)

// expandAlias replaces a C# alias at the start of a dotted name: "using N = App.Names" makes App.Names.A of N.A.
func (f *File) expandAlias(name string) string {
	first, _, _ := strings.Cut(name, ".")
	for _, imports := range [][]importedName{f.imports, f.program.global} {
		if i := slices.IndexFunc(imports, func(i importedName) bool { return i.alias == first }); i >= 0 && first != "" {
			return imports[i].name + name[len(first):]
		}
	}
	return name
}

// isAnnotation reports whether a simple name in this file means an annotation. C# may leave out "Attribute".
func (f *File) isAnnotation(written, name string) bool {
	return isNamed(f.expandAlias(written), name) || isNamed(f.expandAlias(written+"Attribute"), name)
}

func isNamed(dotted, annotation string) bool {
	return strings.TrimSuffix(dotted[strings.LastIndexByte(dotted, '.')+1:], "Attribute") == annotation
}

// AttributeNames returns the ways in which a C# attribute may be written in the app, with its aliases.
func (p *Program) AttributeNames(name string) []string {
	names := []string{name, name + "Attribute"}
	for _, file := range p.FilesWith(name) {
		for _, i := range file.imports {
			if i.alias != "" && isNamed(i.name, name) && !slices.Contains(names, i.alias) {
				names = append(names, i.alias, strings.TrimSuffix(i.alias, "Attribute"))
			}
		}
	}
	return names
}
