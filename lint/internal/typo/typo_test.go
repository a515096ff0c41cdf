package typo_test

import (
	"regexp"
	"strings"
	"testing"

	"xmcplint/lint/grammar"
	"xmcplint/lint/internal/typo"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

const listener = `openapi: 3.0.3
info:
  title: Depot
  version: "1"
paths:
  /crates:
    get:
      x-mcp-enabled: true
      x-operation-handler:
        name: ListCrates
      parameters:
        - name: bay
          in: query
          description: |
            The bay.

            # Format
            One letter.
          required: true
          schema:
            type: string
            enum:
              - north
              - south
        # Large depots need this.
        - name: limit
          in: query
          schema: &count
            type: integer
      responses:
        "200":
          description: OK
    post:
      x-mcp-enabled: true
      x-operation-handler:
        name: AddCrate
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Crate"
      responses:
        "200":
          description: OK
components:
  schemas:
    Crate:
      type: object
      properties:
        size: *count
        labels:
          type: array
          items:
            type: string
        description:
          type: string
      required:
        - size
`

func find(name, text string) []typo.Typo {
	return typo.Find(document.Parse(name, []byte(text)), typo.Hints{Root: grammar.Of(nswag.RootRole, false), Everywhere: true})
}

// moved returns the text with some lines, counted from 1, moved to the right or the left.
func moved(text string, first, last, spaces int) string {
	lines := strings.Split(text, "\n")
	for i := first - 1; i < last; i++ {
		if spaces < 0 {
			lines[i] = strings.TrimPrefix(lines[i], strings.Repeat(" ", -spaces))
		} else if lines[i] != "" {
			lines[i] = strings.Repeat(" ", spaces) + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

func replaced(old, text string) string { return strings.Replace(listener, old, text, 1) }

var mistakes = []struct {
	text, cause string
	line        int
}{
	{moved(listener, 7, 7, -2), `"get" is not indented enough`, 7},
	{moved(listener, 7, 32, -2), `"get" is not indented enough`, 7},
	{moved(listener, 5, 44, 2), `"paths" is indented too far`, 5},
	{moved(listener, 6, 44, -2), `"/crates" is not indented enough`, 6},
	{moved(listener, 11, 29, 2), `"parameters" is indented too far`, 11},
	{moved(listener, 12, 24, -2), `list item is not indented enough`, 12},
	{moved(listener, 13, 13, 1), `"in" is indented too far`, 13},
	{moved(listener, 14, 18, 2), `"description" is indented too far`, 14},
	{moved(listener, 19, 19, 2), `"required" is indented too far`, 19},
	{moved(listener, 24, 24, 2), `list item is indented too far`, 24},
	{moved(listener, 38, 41, -2), `"content" is not indented enough`, 38},
	{moved(listener, 42, 44, 2), `"responses" is indented too far`, 42},
	{moved(listener, 51, 54, -2), `"labels" is not indented enough`, 51},
	{moved(listener, 57, 58, 2), `"required" is indented too far`, 57},
	{replaced("paths", "pths"), `"pths" is a misspelling of "paths"`, 5},
	{replaced("get:", "gte:"), `"gte" is a misspelling of "get"`, 7},
	{replaced("name: ListCrates", "nme: ListCrates"), `"nme" is a misspelling of "name"`, 10},
	{replaced("properties", "propreties"), `"propreties" is a misspelling of "properties"`, 49},
	{replaced("  title", "\ttitle"), "indented with a tab", 3},
	{replaced("- name: limit", "  name: limit"), `"- " is missing`, 26},
	{replaced("- name: bay", "name: bay"), `"- " is missing`, 12},
	{replaced("- south", "  south"), `"- " is missing`, 24},
	{replaced("- south", "-south"), "the - of this list item has no space", 24},
	{replaced("required: true", "required:true"), "the colon after this key has no space", 19},
	{replaced("description: |", "description:|"), "the colon after this key has no space", 14},
	{replaced("requestBody:", "requestBody"), "has no colon", 37},
	{replaced("required: true", "required\uff1atrue"), "full-width colon", 19},
	{replaced("enum:", "enum\uff1a"), "full-width colon", 22},
	{replaced("in: query", "im: query"), `"im" is a misspelling of "in"`, 13},
}

func TestAMistakeIsFoundAtItsLineAndUndone(t *testing.T) {
	for _, m := range mistakes {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text, want := strings.ReplaceAll(m.text, "\n", lineEnd), strings.ReplaceAll(listener, "\n", lineEnd)
			found := find("a.yaml", text)
			if len(found) != 1 || len(found[0].Corrections) != 1 {
				t.Errorf("line %d, %s: got %+v", m.line, m.cause, found)
				continue
			}
			c := found[0].Corrections[0]
			if first, _ := c.Lines(); first != m.line || !strings.Contains(c.Cause, m.cause) || found[0].After.Text != want {
				t.Errorf("line %d, %s: got %s; %s", m.line, m.cause, c.Cause, c.Advice)
			}
		}
	}
}

const handWritten = `openapi: 3.0.3
paths:
  /a:
    post:
      x-mcp-enabled: true
      parameters:
      - name: view
        in: query
        description: >
          How much to show.
        schema:
          type: string
          enum:
          - short
      requestBody:
        content:
          application/json:
            schema:
              required: [a, b] # both
              properties:
                a: {type: string}
                b:
                  $ref: "#/components/schemas/Address"
      responses:
        '201':
          description: Made
components:
  schemas:
    Address:
      type: object
      properties:
        city:
          type: string
        kind:
          type: string
`

func TestMistakesInAHandWrittenListener(t *testing.T) {
	with := func(old, text string) string { return strings.Replace(handWritten, old, text, 1) }
	for _, text := range []string{
		with("schema:", "schema"), with("enum:", "enum"), with("in: query", "in query"),
		with("[a, b]", "[a, b"), with("{type: string}", "{type: string"), with("{type: string}", "{type:string}"),
		with("'201':", "'201'"), moved(handWritten, 31, 31, -2), moved(handWritten, 31, 35, -2),
	} {
		if found := find("a.yaml", text); len(found) != 1 || len(found[0].Corrections) != 1 || found[0].After.Text != handWritten {
			t.Errorf("got %+v in\n%s", found, text)
		}
	}
}

func TestAPropertyThatCouldAlsoBeAComponentIsFirstTakenForAProperty(t *testing.T) {
	if found := find("a.yaml", moved(handWritten, 34, 35, -2)); len(found) != 1 || found[0].After.Text != handWritten {
		t.Errorf("got %+v", found)
	}
}

func TestSeveralMistakesAreUndoneInTurn(t *testing.T) {
	text := moved(moved(replaced("items", "itms"), 11, 29, 2), 38, 41, -2)
	if found := find("a.yaml", text); len(found) != 3 || found[2].After.Text != listener {
		t.Errorf("got %+v", found)
	}
}

func TestAWholeFileIndentedWithTabsIsOneTypo(t *testing.T) {
	const text = "openapi: 3.0.3\npaths:\n  /a:\n    get:\n      x-mcp-enabled: true\n      responses: {}\ninfo:\n  title: A\n"
	if found := find("a.yaml", strings.ReplaceAll(text, "  ", "\t")); len(found) != 1 || found[0].After.Text != text {
		t.Errorf("got %+v", found)
	}
}

func TestAHandlerOnThePathIsATypoOnlyIfOneOperationLacksIt(t *testing.T) {
	const get = "openapi: 3.0.3\npaths:\n  /a:\n    get:\n      x-mcp-enabled: true\n      responses: {}\n"
	const handler = "    x-operation-handler:\n      name: H\n"
	if found := find("a.yaml", get+handler); len(found) != 1 || found[0].After.Text != moved(get+handler, 7, 8, 2) {
		t.Errorf("got %+v", found)
	}
	if found := find("a.yaml", get+"    put:\n      x-mcp-enabled: true\n      responses: {}\n"+handler); len(found) > 0 {
		t.Errorf("got %+v", found)
	}
}

func TestATextGetsBackExactlyItsOwnLines(t *testing.T) {
	text := "openapi: 3.0.3\npaths:\n  /a:\n    get:\n      description: |\n        Lists them.\n      parameters:\n" +
		"        - description: |\n            Give them in this form:\n            a=1&a=2\n          name: a\n          in: query\n" +
		"      x-sample:\n" + strings.Repeat("        - a: 1\n", 50) + "      responses: {}\n      x-mcp-enabled: true\n"
	for _, mistaken := range []string{moved(text, 5, 6, -2), moved(text, 8, 8, 2)} {
		if found := find("a.yaml", mistaken); len(found) != 1 || found[0].After.Text != text {
			t.Errorf("got %+v", found)
		}
	}
}

func TestAKeyIsCorrectedAlthoughTheExcerptHasOnlyAPartOfItsValue(t *testing.T) {
	text := "openapi: 3.0.3\npaths:\n  /a:\n    get:\n      responses: {}\n      x-mcp-enabled: true\n      x-a:\n        b: c\n      parameters:\n" +
		strings.Repeat("        - description: A.\n          in: query\n          name: a\n          schema:\n            type: string\n", 20)
	for _, mistaken := range []string{strings.Replace(text, "parameters", "arameters", 1), moved(text, 9, 109, 2)} {
		if found := find("a.yaml", mistaken); len(found) != 1 || found[0].After.Text != text {
			t.Errorf("got %+v", found)
		}
	}
}

func TestAnOptInThatHasSlippedIntoAnotherExtensionIsFound(t *testing.T) {
	const text = "openapi: 3.0.3\npaths:\n  /a:\n    get:\n      x-a:\n        b: c\n      x-mcp-enabled: true\n      responses: {}\n"
	if found := find("a.yaml", moved(text, 7, 7, 2)); len(found) != 1 || found[0].After.Text != text {
		t.Errorf("got %+v", found)
	}
}

func TestEachCorrectionThatFitsIsNamed(t *testing.T) {
	found := find("a.yaml", replaced("post:", "pot:"))
	if len(found) != 1 || len(found[0].Corrections) != 2 {
		t.Fatalf("got %+v", found)
	}
	if a, b := found[0].Corrections[0].Advice, found[0].Corrections[1].Advice; a+"; "+b != `rename "pot" to "post"; rename "pot" to "put"` {
		t.Errorf("got %s and %s", a, b)
	}
}

func TestATextIsPutInQuotes(t *testing.T) {
	for written, meant := range map[string]string{
		`Depot: north`: `Depot: north`, `"Depot`: `Depot`, `"North" or "South"`: `"North" or "South"`, `[old] Depot`: `[old] Depot`,
		`'Bo's depot'`: `Bo's depot`, `'Bo\'s depot'`: `Bo's depot`, `"The "new" depot"`: `The "new" depot`, `"^\d+$"`: `^\d+$`,
	} {
		found := find("a.yaml", replaced("title: Depot", "title: "+written))
		if len(found) != 1 || found[0].After.Root.Get("info", "title").Scalar() != meant {
			t.Errorf("%s: got %+v", written, found)
		}
	}
}

func TestWhatComesWithPastedTextIsUndone(t *testing.T) {
	for _, text := range []string{
		strings.ReplaceAll(handWritten, "  ", "\u00a0 "), strings.ReplaceAll(handWritten, "- ", "\u2013 "), "```yaml\n" + handWritten + "```\n",
	} {
		if found := find("a.yaml", text); len(found) != 1 || strings.TrimSpace(found[0].After.Text) != strings.TrimSpace(handWritten) {
			t.Errorf("got %+v in\n%s", found, text)
		}
	}
}

func TestJSON(t *testing.T) {
	text := document.Parse("a.yaml", []byte(listener)).Root.JSON()
	for old, mistake := range map[string]string{`"in"`: "in", `"x-mcp-enabled"`: "x-mcp-enabled", `"requestBody"`: `"requestBdy"`, `"type"`: `"tpye"`} {
		count := 1
		if strings.HasPrefix(mistake, `"`) {
			count = -1
		}
		if found := find("a.json", strings.Replace(text, old, mistake, count)); len(found) == 0 || found[len(found)-1].After.Text != text {
			t.Errorf("%s: got %+v", mistake, found)
		}
	}
}

func TestWhatIsNoTypo(t *testing.T) {
	for _, text := range []string{
		listener,
		replaced("One letter.", "default: north"),
		strings.Replace(handWritten, "How much to show.", "A filter, for example:\n          required: true", 1),
		handWritten + "        required: {type: array}\n      example:\n        city: Oslo\n        required:\n          - kind\n",
		handWritten + "    properties:\n      type: object\n",
		replaced("One letter.\n", "One letter.\n          maxlen: 5\n"),
		replaced("type: array", "type: array\n          $comment: a\n          prefixItems: []\n          examples: []"),
		replaced("type: array", "type: array\n          example:\n            size: 1\n            type: string"),
		replaced("type: array", "type: array\n          required: true"),
		replaced("x-operation-handler:\n        name: AddCrate", "x-note: |\n        text\n      x-operation-handler: AddCrate"),
		replaced("type: array", "type: array\n          x-enumDescriptions:\n            north: The north bay."),
		replaced("type: integer\n", "type: integer\n        - $ref: \"#/paths/~1crates/get/parameters/0\"\n          summary: The bay.\n"),
		replaced("One letter.", "One\u2028letter."),
	} {
		if found := find("a.yaml", text); len(found) > 0 {
			t.Errorf("got %+v in\n%s", found[0].Corrections, text)
		}
	}
}

// FuzzFind checks that a correction keeps every line, and changes nothing but white space, punctuation or one key.
func FuzzFind(f *testing.F) {
	for _, m := range mistakes {
		f.Add(m.text, false)
	}
	f.Add(`{"paths": {"/a": {"gt": {x-mcp-enabled: true}}}}`, true)
	words := strings.NewReplacer(" ", "", "\t", "", "-", "", ":", "", `"`, "", "\uff1a", "", "]", "", "}", "")
	isLayout := regexp.MustCompile(`\d+ spaces?|space after|colon`)
	f.Fuzz(func(t *testing.T, text string, isJSON bool) {
		name := "a.yaml"
		if isJSON {
			name = "a.json"
		}
		before := document.NewSource(name, []byte(text))
		for _, found := range find(name, text) {
			for _, c := range found.Corrections {
				if at := c.At(before); c.Cause == "" || c.Advice == "" || at.Start > at.End {
					t.Fatalf("got %+v", c)
				}
			}
			old, corrected := before.Text, found.After.Text
			isRespelt := !isLayout.MatchString(found.Corrections[0].Advice)
			if old == corrected || strings.Count(old, "\n") != strings.Count(corrected, "\n") ||
				!isRespelt && words.Replace(old) != words.Replace(corrected) || typo.Apply(before, found.Steps()...).Text != corrected {
				t.Fatalf("%s: %q became %q", found.Corrections[0].Advice, old, corrected)
			}
			before = found.After.Source
		}
	})
}

func BenchmarkFind(b *testing.B) {
	for b.Loop() {
		for _, m := range mistakes {
			find("a.yaml", m.text)
		}
	}
}
