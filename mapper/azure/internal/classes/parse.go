// Package classes reads the types, members and annotations of C# and Java files, and finds their constants.
package classes

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// Kind is the kind of a type.
type Kind uint8

// The kinds of type. A C# record is a class, and a Java annotation type is an interface.
const (
	Class Kind = iota
	Struct
	Interface
	Enum
)

var kinds = map[string]Kind{"class": Class, "record": Class, "struct": Struct, "interface": Interface, "enum": Enum}

// File is one source file.
type File struct {
	Code tokens.List
	// Types are all of its types, nested ones too. The first has no name, and holds C#'s top-level statements.
	Types []*Type

	imports []importedName
	program *Program
}

// importedName is a using directive or an import.
type importedName struct {
	// alias is set for C#'s "using alias = name".
	name, alias        string
	isStatic, isGlobal bool
}

// Type is a class or another type.
type Type struct {
	Declaration
	Kind     Kind
	IsRecord bool
	Bases    []tokens.List
	Members  []*Declaration

	fullName string
	outer    *Type
	byName   map[string]*Declaration
}

// Declaration is a type, a field, a property, a method or a parameter.
type Declaration struct {
	Name        string
	At          document.Span
	Annotations []Annotation
	// Type is the type of a field, property or parameter. A constructor has none.
	Type tokens.List
	// Parameters is the bracket group of a method or of a primary constructor, or nil.
	Parameters *tokens.Token
	// Body is a method's statements, or a property's accessors. Value is an initializer or a default value.
	Body, Value tokens.List
	// Condition is set between #if and #endif.
	Condition *tokens.Condition
	// Whole is all of the declaration, with its annotations.
	Whole document.Span

	file      *File
	modifiers tokens.List
}

// Has reports whether the declaration has one of these modifiers.
func (d *Declaration) Has(modifiers ...string) bool { return d.modifiers.Index(modifiers...) >= 0 }

// Annotation is a C# attribute or a Java annotation.
type Annotation struct {
	// Name has no namespace. Target is "property" in C#'s [property: Name].
	Name, Target string
	At           document.Span
	Arguments    Arguments
}

// Annotation returns the annotation of that name, or nil.
func (d *Declaration) Annotation(name string) *Annotation {
	i := slices.IndexFunc(d.Annotations, func(a Annotation) bool { return a.Name == name || d.file.isAnnotation(a.Name, name) })
	if i < 0 {
		return nil
	}
	return &d.Annotations[i]
}

// parse reads the declarations of a file.
func (p *Program) parse(code tokens.List) *File {
	file := &File{Code: code, program: p}
	file.Types = []*Type{{Declaration: Declaration{file: file}, byName: map[string]*Declaration{}}}
	file.readMembers(code, file.Types[0], "")
	return file
}

// memberLength returns the number of tokens in the first declaration or statement.
func memberLength(code tokens.List) int {
	_, rest := readAnnotations(code)
	hasValue := false
	for i := len(code) - len(rest); i < len(code); i++ {
		hasValue = hasValue || code[i].Is("=", "=>")
		if code[i].Is(";") || code[i].Is("{") && !hasValue && !code.At(i+1).Is("=") {
			return i + 1
		}
	}
	return len(code)
}

func qualified(prefix, name string) string { return strings.TrimPrefix(prefix+"."+name, ".") }

func (f *File) readMembers(code tokens.List, owner *Type, prefix string) {
	for len(code) > 0 {
		length := memberLength(code)
		member, _, _ := code[:length].Cut(";")
		code = code[length:]
		declaration, rest := f.readModifiers(member)
		_, isType := kinds[rest.At(0).Text]
		switch first := member.At(0); {
		case first.Is("using", "import", "global"):
			alias, name, hasAlias := member.Skip("global", "using", "import", "static").Cut("=")
			if !hasAlias {
				alias, name = nil, alias
			}
			f.imports = append(f.imports, importedName{
				strings.TrimPrefix(name.Joined(), "global::"), alias.Joined(), member.Index("static") >= 0, first.Is("global"),
			})
		case first.Is("namespace") && member.Last().Is("{"):
			f.readMembers(member.Last().Inside, owner, qualified(prefix, member[1:len(member)-1].Joined()))
		case first.Is("namespace", "package"):
			prefix = member[1:].Joined()
		case isType && rest.At(1).Kind == tokens.Name:
			f.readType(declaration, rest, owner, prefix)
		default:
			owner.add(readDeclarators(declaration, rest)...)
		}
	}
}

func (t *Type) add(members ...*Declaration) {
	for _, member := range members {
		t.Members, t.byName[member.Name] = append(t.Members, member), member
	}
}

func (f *File) readType(declaration Declaration, code tokens.List, outer *Type, prefix string) {
	isRecord := code[0].Is("record")
	if code.At(1).Is("class", "struct") { // record struct
		code = code[1:]
	}
	t := &Type{Declaration: declaration, Kind: kinds[code[0].Text], IsRecord: isRecord, outer: outer, byName: map[string]*Declaration{}}
	t.Name, t.At, t.fullName = code.At(1).Text, code.At(1).At, qualified(prefix, code.At(1).Text)
	f.Types = append(f.Types, t)
	head := code.From(2).Skip("<")
	if head.At(0).Is("(") {
		t.Parameters, head = &head[0], head[1:]
	}
	if head.Last().Is("{") {
		t.Body, head = head.Last().Inside, head[:len(head)-1]
	}
	head, _, _ = head.Cut("where", "permits")
	for len(head) > 0 {
		head = head[1:]
		base, _, _ := head.Cut(",", "implements")
		head = head[len(base):]
		base, _, _ = base.Cut("(")
		t.Bases = append(t.Bases, base)
	}
	if t.Kind != Enum || f.program.language == tokens.Java {
		f.readMembers(t.Body, t, t.fullName)
		return
	}
	for _, entry := range t.Body.Split(",") {
		t.add(readDeclarators(f.readModifiers(entry))...)
	}
}

var modifiers = []string{"public", "private", "protected", "internal", "static", "const", "final", "readonly", "required",
	"abstract", "sealed", "partial", "virtual", "override", "new", "async", "file", "params", "this", "synchronized"}

// readModifiers reads the annotations and modifiers at the start of a declaration, and returns the rest.
func (f *File) readModifiers(code tokens.List) (Declaration, tokens.List) {
	d := Declaration{Condition: cmp.Or(code.At(0).Condition, code.Last().Condition), Whole: code.Span(), file: f}
	for {
		annotations, rest := readAnnotations(code)
		after := rest.Skip(modifiers...)
		d.Annotations = append(d.Annotations, annotations...)
		d.modifiers = append(d.modifiers, rest[:len(rest)-len(after)]...)
		if len(after) == len(code) {
			return d, after.Skip("@") // @interface
		}
		code = after
	}
}

func readAnnotations(code tokens.List) (annotations []Annotation, rest tokens.List) {
	for {
		switch {
		case code.At(0).Is("["):
			for _, attribute := range code[0].Inside.Split(",") {
				annotation, _ := readAnnotation(attribute)
				annotations = append(annotations, annotation)
			}
			code = code[1:]
		case code.At(0).Is("@") && code.At(1).Kind == tokens.Name && !code[1].Is("interface"):
			annotation, length := readAnnotation(code[1:])
			annotations, code = append(annotations, annotation), code[1+length:]
		default:
			return annotations, code
		}
	}
}

func readAnnotation(code tokens.List) (Annotation, int) {
	length := 1
	for code.At(length).Is(".", ":") && length+1 < len(code) {
		length += 2
	}
	annotation := Annotation{Name: code[length-1].Text, At: code[:length].Span()}
	if code.At(1).Is(":") {
		annotation.Target = code[0].Text
	}
	if code.At(length).Is("(") {
		annotation.Arguments = ReadArguments(code[length].Inside)
		length++
	}
	return annotation, length
}

// readDeclarators reads what follows the modifiers. That is several fields in: string a = "a", b = "b".
func readDeclarators(d Declaration, code tokens.List) []*Declaration {
	head, value, _ := code.Cut("=", "=>", "default")
	if head.Last().Is("{") {
		d.Body, head = head.Last().Inside, head[:len(head)-1]
	}
	if i := head.From(1).Index("("); i >= 0 { // the first token may be a tuple type
		d.Parameters, head = &head[i+1], head[:i+1]
		if head.Last().Is("<") {
			head = head[:len(head)-1]
		}
	}
	if head.Last().Kind != tokens.Name {
		return nil
	}
	d.Name, d.At, d.Type = head.Last().Text, head.Last().At, head[:len(head)-1]
	value, others, _ := value.Cut(",")
	d.Value = value
	declarations := []*Declaration{&d}
	for _, other := range others.Split(",") {
		next := d
		next.Name, next.At, next.Value = other[0].Text, other[0].At, other.From(2)
		declarations = append(declarations, &next)
	}
	return declarations
}

// ReadParameters returns the parameters of a method.
func (d *Declaration) ReadParameters() []*Declaration {
	if d.Parameters == nil {
		return nil
	}
	var parameters []*Declaration
	for _, code := range d.Parameters.Inside.Split(",") {
		parameters = append(parameters, readDeclarators(d.file.readModifiers(code))...)
	}
	return parameters
}

// Arguments are the arguments of an annotation or a call.
type Arguments []Argument

// Argument is one argument. Name is nil if it is positional.
type Argument struct {
	Name  *tokens.Token
	Value tokens.List
}

// ReadArguments reads what is between the brackets of an annotation or a call.
func ReadArguments(inside tokens.List) Arguments {
	var arguments Arguments
	for _, code := range inside.Split(",") {
		if code.At(1).Is("=", ":") && len(code) > 2 {
			arguments = append(arguments, Argument{&code[0], code[2:]})
		} else {
			arguments = append(arguments, Argument{nil, code})
		}
	}
	return arguments
}

// Find returns the argument that has this name or else this position, or nil. The name may start with a capital
// letter, as a property of a C# attribute does.
func (a Arguments) Find(position int, name string) tokens.List {
	for _, argument := range slices.Backward(a) {
		if argument.Name != nil && document.SameFolded(argument.Name.Text, name) {
			return argument.Value
		}
	}
	if position >= 0 && position < len(a) && a[position].Name == nil {
		return a[position].Value
	}
	return nil
}
