package source

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// Digest returns a short hash of some texts. It doesn't depend on their line ends, which git may convert.
func Digest(texts ...string) string {
	sum := sha256.New()
	for _, text := range texts {
		text = strings.ReplaceAll(text, "\r\n", "\n")
		_, _ = fmt.Fprintf(sum, "%d:%s", len(text), text) // a hash never fails
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// WithoutSpaces returns some code in a form that doesn't depend on its layout.
func WithoutSpaces(at document.Span) string {
	return strings.Join(strings.Fields(at.Source.Text[at.Start:at.End]), "")
}

// digester collects the tokens of the code that may declare tools, so that comments and layout don't count.
type digester struct {
	texts []string
	// omitted has the end of each piece of code that is left out, by its start.
	omitted map[offset]int
	// fileNames are the last parts of the strings, any of which may name a data file.
	fileNames map[string]bool
}

type offset struct {
	source *document.Source
	start  int
}

// digest implements [Result.Digest]. It covers every file that was needed to find the tools.
func (r *reader) digest(known map[document.Span]bool) string {
	d := &digester{omitted: map[offset]int{}, fileNames: map[string]bool{}}
	isKnown := map[offset]bool{}
	for at := range known {
		isKnown[offset{at.Source, at.Start}] = true
	}
	for _, at := range r.irrelevantCode(isKnown) {
		start := offset{at.Source, at.Start}
		d.omitted[start] = max(d.omitted[start], at.End)
	}
	for _, source := range r.Sources {
		switch file, isNeeded := r.scanned[source]; {
		case !isNeeded && !r.mayLoadAnyFile:
		case !isNeeded || file.err != nil:
			d.texts = append(d.texts, source.Text)
		default:
			d.write(file.code, r.Language == tokens.Python)
		}
	}
	for _, file := range r.DataFiles(slices.Collect(maps.Keys(d.fileNames))) {
		d.texts = append(d.texts, file.Text)
	}
	return Digest(d.texts...)
}

func (d *digester) write(code tokens.List, indentMatters bool) {
	var omittedUpTo int
	var condition *tokens.Condition
	for i := range code {
		token := &code[i]
		omittedUpTo = max(omittedUpTo, d.omitted[offset{token.At.Source, token.At.Start}])
		if token.At.End <= omittedUpTo || token.Is(";") || token.Is(",") && i == len(code)-1 {
			continue
		}
		if token.Condition != condition {
			condition = token.Condition
			d.texts = append(d.texts, Digest(condition.String()))
		}
		if indentMatters && token.StartsLine {
			d.texts = append(d.texts, fmt.Sprint("\n", token.Indent))
		}
		d.texts = append(d.texts, token.Text)
		switch token.Kind {
		case tokens.Opaque:
			d.texts = append(d.texts, token.At.Source.Text[token.At.Start:token.At.End])
		case tokens.Group:
			d.write(token.Inside, false)
			d.texts = append(d.texts, ")")
		case tokens.String:
			if len(token.Parts) <= 1 && code.At(i-1).Is(":", "=") && code.At(i-2).Is("description") {
				continue // a new description breaks no call
			}
			for _, part := range token.Parts {
				d.fileNames[path.Base(strings.ReplaceAll(part.Text, `\`, "/"))] = true
				d.texts = append(d.texts, part.Text)
				d.write(part.Expression, false)
			}
		}
	}
}
