package mistakes

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// typeWords has what people write for a type, with its format if it needs one.
var typeWords = byWord(map[string]string{
	"string":           "string str text varchar nvarchar char enum",
	"string date":      "date localdate dateonly",
	"string date-time": "datetime timestamp localdatetime datetimeoffset offsetdatetime instant",
	"string time":      "time",
	"string uuid":      "uuid guid",
	"string email":     "email",
	"string uri":       "uri url",
	"integer":          "integer int short smallint uint",
	"integer int32":    "int32",
	"integer int64":    "int64 long bigint",
	"number":           "number num numeric float float32 float64 double decimal bigdecimal real money",
	"boolean":          "boolean bool bit",
	"array":            "array list arraylist collection set",
	"object":           "object obj dict dictionary map hashmap json struct record",
})

var (
	listOfType = lazy.Regexp(`(?i)^(?:(.+)\[\]|\[(.+)\]|(?:array|list|set|arraylist|ienumerable)(?: of (.+)|[<(\[](.+)[>)\]]))$`)
	typeOrNull = lazy.Regexp(`^(.+?)(?:\?| ?[|,] ?null| or null)$`)
	// withFormat is how Swagger UI and Redoc show a type, as in string($date) and integer <int64>.
	withFormat = lazy.Regexp(`^(string|integer|number) ?[(<]\$?([a-z][a-z0-9-]*)[)>]$`)
	pluralName = lazy.Regexp(`(?i)[^sui]s$|list$`)
	enumType   = lazy.Regexp(`(?i)^enum ?[(\[{<](.+)[)\]}>]$`)
	sizedText  = lazy.Regexp(`(?i)^(?:string|n?varchar) ?\((\d+)\)$`)
)

// keywordsFor returns the keywords that a word such as date, string[] or Order stands for, or nil.
func (w *walker) keywordsFor(word string) []edit.Field {
	word = withoutCurlyQuotes(strings.TrimSpace(word))
	if match := listOfType().FindStringSubmatch(word); match != nil {
		if items := w.keywordsFor(strings.Join(match[1:], "")); items != nil {
			return []edit.Field{field("type", edit.String("array")), field("items", edit.Map(items...))}
		}
		return nil
	}
	if match := sizedText().FindStringSubmatch(word); match != nil {
		return []edit.Field{field("type", edit.String("string")), field("maxLength", edit.Number(match[1]))}
	}
	if match := withFormat().FindStringSubmatch(word); match != nil {
		return []edit.Field{field("type", edit.String(match[1])), field("format", edit.String(match[2]))}
	}
	if values := enumInType(word); values != nil {
		return []edit.Field{field("type", edit.String("string")), field("enum", *listOf(values, schema.String))}
	}
	if match := typeOrNull().FindStringSubmatch(word); match != nil {
		return w.orNull(typeWords[grammar.Letters(match[1])])
	}
	pointer := w.meantReference(word, nswag.Schemas)
	meant := typeWords[grammar.Letters(word)]
	// A schema may be named Date, but a type that exists is never taken for one.
	if pointer != "" && (meant == "" || strings.HasSuffix(pointer, "/"+word) && !slices.Contains(mapper.Types, strings.ToLower(word))) {
		return []edit.Field{field("$ref", edit.String(pointer))}
	}
	name, format := MeantType(word)
	if name == "" {
		return nil
	}
	keywords := []edit.Field{field("type", edit.String(name))}
	if format != "" {
		keywords = append(keywords, field("format", edit.String(format)))
	}
	return keywords
}

// enumInType returns the values of a type such as sms | email or enum(a, b), or nil.
func enumInType(text string) []string {
	if match := enumType().FindStringSubmatch(text); match != nil {
		text = match[1]
	} else if !strings.Contains(text, "|") {
		return nil
	}
	values := splitText(text)
	isNoValue := func(word string) bool {
		_, isNumber := document.CanonicalNumber(word)
		return isNumber || word == "null" || typeWords[grammar.Letters(word)] != "" && word != "email" && word != "text"
	}
	if len(values) < 2 || slices.ContainsFunc(values, isNoValue) {
		return nil
	}
	return values
}

// MeantType returns the type that a word stands for, or "", and the format that goes with it.
func MeantType(word string) (name, format string) {
	if strings.ContainsAny(word, "[]<>?|/") { // string[] is not a misspelling of string
		return "", ""
	}
	meant := typeWords[grammar.Letters(word)]
	if meant == "" && !strings.Contains(word, " ") {
		meant = wording.Closest(word, mapper.Types)
	}
	name, format, _ = strings.Cut(meant, " ")
	return name, format
}

func (w *walker) orNull(name string) []edit.Field {
	switch dialect := schema.DialectOf(w.listener.Model); {
	case !slices.Contains(mapper.Types, name):
		return nil
	case dialect == schema.OpenAPI31:
		return []edit.Field{field("type", edit.List(edit.String(name), edit.String("null")))}
	default:
		return []edit.Field{field("type", edit.String(name)), field(dialect.NullableKeyword().Name, edit.Bool(true))}
	}
}

// isTypeWord reports whether a value names a type beyond doubt, so that its key probably holds a schema.
func isTypeWord(n *document.Node) bool {
	word := strings.TrimSuffix(n.Scalar(), "[]")
	return slices.Contains(mapper.Types, strings.ToLower(word)) || slices.Contains([]string{"int", "bool", "str"}, word)
}

// TypeFix returns the help and the fix for a type that the gateway doesn't support, or "" if it is not clear what is meant.
func (f *Found) TypeFix(written *document.Node) (help string, change *edit.Change) {
	if m := f.atTypes[written]; m != nil {
		return m.Help, m.change
	}
	// The walk leaves out an input that is recursive or too large.
	if name, format := MeantType(written.Scalar()); name != "" && format == "" {
		return "write " + name, edit.Retext(f.doc, written, name)
	}
	return "", nil
}

// typeKeyword works out the fix for a type that the mapper reports.
func (w *walker) typeKeyword(n *document.Node, m document.Member, u use) {
	for item := range m.Value.Items() {
		if meant := w.keywordsFor(item.Scalar()); len(meant) == 1 && meant[0].Key == "type" && item.Text != "null" {
			w.atTypes[item] = &typeFix{"write " + meant[0].Value.Text(), edit.Retext(w.doc, item, meant[0].Value.Text())}
		}
	}
	// OpenAPI 3.1 allows a list of one type, so there only the name can show that several values are meant.
	mayMeanList := schema.DialectOf(w.listener.Model) != schema.OpenAPI31 ||
		u.array == nil && pluralName().MatchString(cmp.Or(u.name, u.parameter.Get("name").Scalar()))
	if only := m.Value.Item(0).Scalar(); m.Value.Len() == 1 && slices.Contains(mapper.Types, only) && only != "array" && mayMeanList {
		mistake := w.at(m, Type, "NSwag reads ["+only+"] as one "+only+", and not as a list",
			"for a list, write type: array, with the type under items; for one value, remove the brackets")
		if n.Get("items") == nil && n.Get("properties") == nil && n.Get("enum") == nil {
			mistake.correct(edit.ReplaceMember(w.doc, m, w.keywordsFor(only+"[]")...))
		}
		w.report(mistake)
	}
	if slices.Contains(mapper.Types, m.Value.Scalar()) || m.Value.Is(document.List) {
		return
	}
	keywords, help := w.keywordsFor(m.Value.Scalar()), ""
	if looksLikeSchema(m.Value) {
		keywords, help = kept(m.Value), "write the keywords directly in the schema, and not below type"
	}
	// A keyword that the schema has already says more than the word does.
	keywords = slices.DeleteFunc(keywords, func(f edit.Field) bool { return f.Key != "type" && n.Get(f.Key) != nil })
	switch {
	case len(keywords) == 0:
	case len(keywords) == 1 && keywords[0].Key == "type" && keywords[0].Value.Text() != "":
		name := keywords[0].Value.Text()
		w.atTypes[m.Value] = &typeFix{"write " + name, edit.Retext(w.doc, m.Value, name)}
	default:
		help = cmp.Or(help, "write "+strings.Trim(edit.Map(keywords...).String(), "{}"))
		w.atTypes[m.Value] = &typeFix{help, edit.ReplaceMember(w.doc, m, keywords...)}
	}
}

type typeFix struct {
	Help   string
	change *edit.Change
}

// typeOf returns a schema's own type if it has exactly one besides null, and otherwise 0.
func typeOf(n *document.Node) schema.Types {
	written := n.Get("type")
	types := schema.TypeNamed(written.Scalar())
	for item := range written.Items() {
		if named := schema.TypeNamed(item.Scalar()); named != schema.Null && !item.IsNull() {
			if types != 0 {
				return 0
			}
			types = named
		}
	}
	return types
}
