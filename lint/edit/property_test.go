package edit_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/mappertest"
)

// author writes documents in the many layouts that people use.
type author struct {
	*rapid.T
	anchors  []string
	comments int
}

func pick[T any](a *author, choices ...T) T { return rapid.SampledFrom(choices).Draw(a.T, "choice") }

func (a *author) oneIn(n int) bool { return rapid.IntRange(1, n).Draw(a.T, "chance") == n }

// comment returns a comment that no other equals, or nothing.
func (a *author) comment(format string) string {
	if !a.oneIn(4) {
		return ""
	}
	a.comments++
	return fmt.Sprintf(format, fmt.Sprintf("note%d.", a.comments))
}

func (a *author) block(indent string, isList bool, depth int) string {
	var text string
	for i := range pick(a, 1, 2, 3) {
		text += a.comment(indent+pick(a, "", "     ")+"# %s\n") + pick(a, "", "", "", "\n") + indent
		switch {
		case isList && depth < 3 && a.oneIn(3):
			text += "- k: 1" + a.comment(" # %s") + "\n" + a.block(indent+"  ", false, depth+1)
		case isList:
			text += "-" + a.blockValue(indent, depth)
		default:
			text += string(rune('a'+i)) + ":" + a.blockValue(indent, depth)
		}
	}
	return text
}

func (a *author) blockValue(indent string, depth int) string {
	inner := indent + pick(a, "  ", "    ")
	var text string
	switch kind := pick(a, "flow", "map", "map", "list", "text", "text", "folded", "missing", "below"); {
	case kind == "text":
		text = " " + pick(a, "|", "|+", "|-", ">", ">+") + a.comment(" # %s") + "\n" + inner + "one\n" +
			pick(a, "", "\n", inner+"# two\n", inner+"  deep\n\n")
	case kind == "folded":
		text = " one\n" + inner + "two" + a.comment(" # %s") + "\n"
	case kind == "missing":
		return a.comment(" # %s") + "\n"
	case kind == "below":
		text = a.comment(" # %s") + "\n" + inner + "1\n"
	case kind == "flow" || depth >= 3:
		return " " + a.flow(pick(a, " ", "\n"+inner), depth) + a.comment(" # %s") + "\n"
	default:
		text = a.comment(" # %s") + "\n" + a.block(inner, kind == "list", depth+1)
	}
	if a.oneIn(8) {
		a.anchors = append(a.anchors, fmt.Sprint("n", len(a.anchors)))
		return " &" + a.anchors[len(a.anchors)-1] + text
	}
	return text
}

func (a *author) flow(space string, depth int) string {
	if len(a.anchors) > 0 && a.oneIn(4) {
		return "*" + pick(a, a.anchors...)
	}
	if depth >= 4 || a.oneIn(2) {
		return pick(a, "1", "x y", "'#'", `"a # \" b"`, "null", "!!str 2", "{}", "[]")
	}
	brackets, count := pick(a, "{}", "[]"), pick(a, 1, 2, 3)
	text := brackets[:1] + space
	for i := range count {
		if brackets == "{}" {
			text += string(rune('a'+i)) + ": "
		}
		text += a.flow(space, depth+1)
		if i < count-1 || a.oneIn(4) {
			text += ","
		}
		if space != " " {
			text += a.comment(" # %s")
		}
		text += space
	}
	return text + brackets[1:]
}

func (a *author) json(margin, unit string, depth int) string {
	if depth >= 3 || depth > 0 && a.oneIn(2) {
		return pick(a, "1", `"// x"`, "null", "{}", "[]")
	}
	brackets, count := pick(a, "{}", "{}", "[]"), pick(a, 1, 2, 3)
	text := brackets[:1]
	for i := range count {
		text += margin + unit
		if brackets == "{}" {
			text += fmt.Sprintf(`"%c":%s`, 'a'+i, unit[:min(1, len(unit))])
		}
		text += a.json(margin+unit, unit, depth+1) + a.comment("/* %s */")
		if i < count-1 {
			text += ","
		}
		if margin != "" {
			text += a.comment(" // %s")
		}
	}
	return text + margin + brackets[1:]
}

func (a *author) document() *document.Document {
	name, text := "a.json", ""
	switch pick(a, "yaml", "yaml", "yaml", "json", "minified") {
	case "yaml":
		name, text = "a.yaml", a.block("", false, 0)
	case "json":
		text = a.json("\n", "  ", 0)
	default:
		text = a.json("", "", 0)
	}
	if a.oneIn(4) {
		text = strings.TrimSuffix(text, "\n")
	}
	return document.Parse(name, []byte(strings.ReplaceAll(text, "\n", pick(a, "\n", "\r\n"))))
}

// spot is a member or item, and the map or list that it is in.
type spot struct {
	parent *document.Node
	document.Member
}

func (a *author) tree(spots []spot, depth int) edit.Tree {
	switch kind := pick(a, "text", "boolean", "existing", "existing", "map", "list"); {
	case kind == "existing":
		return edit.Existing(pick(a, spots...).Value)
	case kind == "map" && depth < 2:
		return edit.Map(a.fields(spots, depth+1)...)
	case kind == "list" && depth < 2:
		return edit.List(a.tree(spots, depth+1), a.tree(spots, depth+1))
	case kind == "boolean":
		return edit.Bool(true)
	}
	return edit.String(pick(a, "plain", "no", "a: b # c", "two\nlines", "\u0085\u007f", ""))
}

func (a *author) fields(spots []spot, depth int) []edit.Field {
	fields := []edit.Field{{Key: "new", Value: a.tree(spots, depth)}}
	if other := pick(a, spots...); other.Key != nil {
		fields = append(fields, edit.Keep(other.Member))
	}
	return fields
}

func (a *author) change(doc *document.Document) *edit.Change {
	var spots []spot
	document.Walk(doc.Root, func(path document.Path) bool {
		parent := doc.Root
		if len(path) > 1 {
			parent = path[len(path)-2].Value
		}
		spots = append(spots, spot{parent, path.Last().Member})
		return true
	})
	s := pick(a, spots...)
	if s.Key == nil {
		return pick(a, edit.AddItems(doc, s.parent, a.tree(spots, 0)), edit.Replace(doc, s.Value, a.tree(spots, 0)))
	}
	switch pick(a, "add", "remove", "move", "set", "retext", "replace", "member", "rewrite") {
	case "add":
		return edit.Add(doc, pick(a, s.parent, s.Value), s.Key.Text, a.fields(spots, 0)...)
	case "remove":
		return edit.Remove(doc, s.parent, s.Member, s.parent.Member(pick(a, s.Key.Text, "a", "c")))
	case "move":
		return edit.Move(doc, s.parent, s.Member, pick(a, spots...).Value)
	case "set":
		return edit.Set(doc, s.Member, pick(a, edit.String("set"), edit.Number("-1.5"), a.tree(spots, 0)))
	case "retext":
		return edit.Retext(doc, pick(a, s.Key, s.Value), "other")
	case "replace":
		return edit.Replace(doc, s.Value, a.tree(spots, 0))
	case "member":
		return edit.ReplaceMember(doc, s.Member, a.fields(spots, 0)...)
	}
	var fields []edit.Field
	for key, value := range s.parent.Members() {
		if a.oneIn(3) {
			fields = append(fields, edit.Field{Key: "new" + key.Text, Value: a.tree(spots, 0)})
		}
		if !a.oneIn(3) {
			fields = append(fields, edit.Keep(document.Member{Key: key, Value: value}))
		}
	}
	return edit.Rewrite(doc, s.parent, fields...)
}

func TestEveryChangeThatIsOfferedDoesWhatItSays(t *testing.T) {
	made, tried := 0, 0
	mappertest.Check(t, func(t *rapid.T) {
		for range 10 {
			a := &author{T: t}
			doc := a.document()
			if doc.Err != nil {
				continue
			}
			after := applied(t, doc, a.change(doc))
			for i := range a.comments {
				if note := fmt.Sprintf("note%d.", i+1); !strings.Contains(after, note) && !isInText(doc, note) {
					t.Fatalf("%s is lost:\n%s\n=====\n%s", note, doc.Text, after)
				}
			}
			if strings.Contains(doc.Text, "\r\n") && strings.Count(after, "\n") != strings.Count(after, "\r\n") {
				t.Fatalf("line ends have changed:\n%q\n%q", doc.Text, after)
			}
			if tried++; after != doc.Text {
				made++
			}
		}
	})
	if !testing.Short() && (made < tried/2 || tried < 900) {
		t.Errorf("only %d of %d changes were made", made, tried)
	}
}

// isInText reports whether what the author wrote as a comment is really a line of block text.
func isInText(doc *document.Document, note string) bool {
	found := false
	document.Walk(doc.Root, func(path document.Path) bool {
		found = found || strings.Contains(path.Last().Value.Text, note)
		return true
	})
	return found
}
