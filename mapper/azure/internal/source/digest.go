package source

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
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
		writeText(sum, text)
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// WithoutSpaces returns some code in a form that doesn't depend on its layout.
func WithoutSpaces(at document.Span) string {
	return strings.Join(strings.Fields(at.Source.Text[at.Start:at.End]), "")
}

func writeText(sum hash.Hash, text string) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	_, _ = fmt.Fprintf(sum, "%d:%s", len(text), text) // a hash never fails
}

// digester hashes the tokens of the code that may declare tools, so that comments and layout don't count.
type digester struct {
	sum hash.Hash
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
func (r *reader) digest(known []document.Span) string {
	d := &digester{sum: sha256.New(), omitted: map[offset]int{}, fileNames: map[string]bool{}}
	isKnown := map[offset]bool{}
	for _, at := range known {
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
			writeText(d.sum, source.Text)
		default:
			d.write(file.code, r.Language == tokens.Python)
		}
	}
	for _, file := range r.DataFiles(slices.Collect(maps.Keys(d.fileNames))) {
		writeText(d.sum, file.Text)
	}
	return hex.EncodeToString(d.sum.Sum(nil)[:8])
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
			writeText(d.sum, Digest(condition.String()))
		}
		if indentMatters && token.StartsLine {
			writeText(d.sum, fmt.Sprint("\n", token.Indent))
		}
		writeText(d.sum, token.Text)
		switch token.Kind {
		case tokens.Opaque:
			writeText(d.sum, token.At.Source.Text[token.At.Start:token.At.End])
		case tokens.Group:
			d.write(token.Inside, false)
			writeText(d.sum, ")")
		case tokens.String:
			if len(token.Parts) <= 1 && code.At(i-1).Is(":", "=") && code.At(i-2).Is("description") {
				continue // a new description breaks no call
			}
			for _, part := range token.Parts {
				d.fileNames[path.Base(strings.ReplaceAll(part.Text, `\`, "/"))] = true
				writeText(d.sum, part.Text)
				d.write(part.Expression, false)
			}
		}
	}
}
