package mistakes

import (
	"fmt"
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

// synonyms has the words that people write for a key, as [grammar.Letters] returns them.
var synonyms = map[nswag.Role]map[string]string{
	nswag.OperationRole: byWord(map[string]string{
		"parameters": "params param args arguments inputs query queryparams queryparameters querystring queries " +
			"pathparams pathparameters uriparameters urlparams urlparameters routeparams",
		"requestBody": "body request payload input data reqbody requestbodies requestschema inputschema requestpayload",
		"operationId": "operation operationname opid",
	}),
	nswag.PathItemRole: byWord(map[string]string{
		"parameters": "params param args arguments pathparams pathparameters uriparameters queryparameters",
	}),
	nswag.ParameterRole: byWord(map[string]string{
		"name":        "key id param parameter paramname parametername field",
		"in":          "location paramtype parametertype source from place where position",
		"required":    requiredWords,
		"description": descriptionWords,
		"schema":      "model definition",
		"$ref":        "reference",
	}),
	nswag.SchemaRole: byWord(map[string]string{
		"type":       "datatype valuetype kind typename",
		"format":     "fmt",
		"properties": "props property fields attributes attrs members keys columns parameters params",
		"items":      "of element elements elementtype itemtype itemstype arrayof listof each itemschema",
		"required":   requiredWords + " requiredfields requiredproperties requiredprops mandatoryfields",
		"enum": "values value options choices allowed allowedvalues allowablevalues possiblevalues validvalues " +
			"acceptedvalues permittedvalues enumvalues enumeration in",
		"pattern":     "regex regexp regularexpression match matches",
		"default":     "defaultvalue defaultsto initial initialvalue fallback",
		"description": descriptionWords,
		"uniqueItems": "unique distinct",
		"multipleOf":  "step divisibleby increment",
		"$ref":        "reference href schemaref",
	}),
}

const (
	requiredWords    = "require requires isrequired mandatory ismandatory obligatory needed"
	descriptionWords = "desc descr doc docs documentation help comment summary"
)

func byWord(wordsByKey map[string]string) map[string]string {
	keys := map[string]string{}
	for key, words := range wordsByKey {
		for word := range strings.FieldsSeq(words) {
			keys[word] = key
		}
	}
	return keys
}

// locations has the words for a parameter's in. Which of the two "url" means depends on the path.
var locations = byWord(map[string]string{
	"path":   "path route pathparam pathparameter pathvariable routeparam fromroute",
	"query":  "query querystring qs queryparam queryparams queryparameter queryparameters search get fromquery requestparam",
	"url":    "url uri param params parameter parameters urlparam",
	"header": "header headers",
	"cookie": "cookie cookies",
	"body":   "body json requestbody payload frombody post",
})

var booleans = byWord(map[string]string{
	"true":  "true yes y on 1 required mandatory always",
	"false": "false no n off 0 optional never",
})

// LossOf returns what a tool lacks without a key.
func LossOf(key string) Loss {
	switch key {
	case "parameters", "requestBody", "content", "properties", "name", "in", "$ref", "allOf", "oneOf", "anyOf":
		return Arguments
	case "type", "schema", "items", "format":
		return Type
	case "required":
		return Required
	case "enum", "const":
		return Values
	case "description":
		return Description
	case "default":
		return Default
	}
	if slices.Contains(mapper.PreviewKeywords, schema.Lookup(key)) {
		return Limit
	}
	return Nothing
}

// meantKey returns the key of OpenAPI that an unknown one stands for, or "". A misspelling may be a typo.
func (w *walker) meantKey(key string, at grammar.Place) (meant string, isMisspelt bool) {
	if joinedMember().MatchString(key) {
		return "", false
	}
	if w.keysByPlace[at] == nil {
		w.keysByPlace[at] = at.Keys()
	}
	keys, letters := w.keysByPlace[at], grammar.Letters(key)
	if i := slices.IndexFunc(keys, func(known string) bool { return grammar.Letters(known) == letters }); i >= 0 {
		return keys[i], false
	}
	if synonym := synonyms[at.Role][letters]; synonym != "" && !at.IsHandler {
		return synonym, false
	}
	for _, known := range keys {
		if grammar.IsMisspelling(key, known) || grammar.IsMisspelling(letters, grammar.Letters(known)) {
			if meant != "" {
				return "", false
			}
			meant = known
		}
	}
	return meant, meant != ""
}

// ignored starts the mistake for an unknown key that stands for another.
func (w *walker) ignored(m document.Member, meant string) *Mistake {
	cause := fmt.Sprintf("the key %s is ignored, because OpenAPI calls it %q", wording.Quote(m.Key.Text), meant)
	return w.at(m, LossOf(meant), cause, fmt.Sprintf("rename %s to %q", wording.Quote(m.Key.Text), meant))
}

// joinedMember is maxLength:3 or maxLength = 3, between braces.
var joinedMember = lazy.Regexp(`^(\w+) *[:=] *(\S.*)$`)

// unknown starts the mistake for a key that we can't identify.
func (w *walker) unknown(m document.Member, loss Loss, where string) *Mistake {
	if joined := joinedMember().FindStringSubmatch(m.Key.Text); joined != nil && m.Value.IsNull() && LossOf(joined[1]).IsError() {
		cause := "YAML reads " + wording.Quote(m.Key.Text) + " as one key"
		mistake := w.at(m, LossOf(joined[1]), cause, "write "+joined[1]+": "+joined[2]).orTypo()
		if value := document.Parse(".yaml", []byte(joined[2])).Root; value.Is(document.Number) {
			mistake.correct(w.rename(m, joined[1], new(edit.Number(value.Text))))
		}
		return mistake
	}
	cause := fmt.Sprintf("the key %s is ignored, because %s has no such key", wording.Quote(m.Key.Text), where)
	return w.at(m, loss, cause, "correct or remove it; a key of your own must start with x-").orTypo()
}

// rename changes a key, and its value too unless that is nil.
func (w *walker) rename(m document.Member, key string, value *edit.Tree) *edit.Change {
	if value == nil {
		return edit.Retext(w.doc, m.Key, key)
	}
	return edit.ReplaceMember(w.doc, m, field(key, *value))
}
