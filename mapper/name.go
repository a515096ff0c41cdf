package mapper

import (
	"slices"
	"strings"
	"unicode"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// MaxNameLength is where a tool's name is cut, slug included.
const MaxNameLength = 128

// IsReserved reports whether name is that of a tool built into the gateway.
func IsReserved(name string) bool {
	return slices.Contains([]string{"echo", "calculator", "get_time"}, name)
}

// Sanitize lowercases text, turns each run of other characters than a-z and 0-9
// into one underscore, trims those from the ends, and cuts it to [MaxNameLength].
func Sanitize(text string) string { return Profile{}.Sanitize(text) }

// Sanitize is the function [Sanitize], but it keeps letters and digits outside ASCII if the gateway does.
func (p Profile) Sanitize(text string) string {
	var buffer [MaxNameLength + 2]rune
	name, gap := buffer[:0], false
	for _, r := range text {
		if len(name) >= MaxNameLength {
			break
		}
		isKept := r <= unicode.MaxASCII && isLetterOrDigit(r) || p.NonASCIIName == Reads && isForeignLetterOrDigit(r)
		if !isKept {
			gap = len(name) > 0
			continue
		}
		if gap {
			name, gap = append(name, '_'), false
		}
		name = append(name, unicode.ToLower(r))
	}
	return string(name[:min(len(name), MaxNameLength)])
}

func (b *builder) readName(op *Operation, path, method *document.Node) {
	sanitize, isEmpty := b.profile.Sanitize, isBlank
	if b.profile.EmptyName == Ignores {
		isEmpty = func(text string) bool { return sanitize(text) == "" }
	}
	op.NameBase, op.NameFrom = method.Text+"_"+path.Text, FromMethodAndPath
	if source, member := firstUsable(op.Node, isEmpty, NameKey, "operationId"); member.Key != nil {
		op.NameBase, op.NameFrom, op.NameAt = member.Value.Text, source, b.doc.MemberSpan(member)
	}
	if b.profile.SlugInNameLimit == Ignores {
		op.Name = strings.Trim(sanitize(b.listener.Slug)+"_"+sanitize(op.NameBase), "_")
	} else {
		op.Name = sanitize(b.listener.Slug + "_" + op.NameBase)
	}
}

func (b *builder) judgeName(op *Operation) {
	switch {
	case b.profile.NonASCIIName == NotObserved && strings.ContainsFunc(op.NameBase, isForeignLetterOrDigit):
		op.Add(doubt(AmbiguousName, op.NameAt, "non-ascii", "the name "+wording.Quote(op.NameBase)+
			" has letters or digits outside ASCII, which the gateway may keep or remove"))
	case b.profile.Sanitize(op.NameBase) == "":
		op.Add(doubt(AmbiguousName, op.NameAt, "empty", "the name "+wording.Quote(op.NameBase)+" has no letters or digits").
			answered(b.profile.EmptyName))
	}
	if IsReserved(op.Name) {
		op.Add(drop(ReservedName, op.NameAt, op.Name, wording.Quote(op.Name)+" is the name of a built-in tool"))
	}
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// .NET looks at UTF-16 units, so it takes nothing beyond U+FFFF for a letter.
func isForeignLetterOrDigit(r rune) bool {
	return r > unicode.MaxASCII && r <= 0xFFFF && isLetterOrDigit(r)
}

// IsValidSlug reports whether a slug has only lower-case letters, as the vendor's page
// "Setting Up the HTTP Service" requires. The mapping doesn't depend on it.
func IsValidSlug(slug string) bool {
	return !strings.ContainsFunc(slug, func(r rune) bool { return r < 'a' || r > 'z' })
}
