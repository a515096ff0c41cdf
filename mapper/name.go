package mapper

import (
	"strings"
	"unicode"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

func (b *builder) readName(op *Operation, path, method *document.Node) {
	sanitize, isEmpty := b.profile.Sanitize, isBlank
	if b.profile.EmptyName == Ignores {
		isEmpty = func(text string) bool { return sanitize(text) == "" }
	}
	op.NameBase, op.NameFrom = method.Text+"_"+path.Text, FromMethodAndPath
	if source, member := firstUsable(op.Node, isEmpty, NameKey, nameFallbacks...); member.Key != nil {
		op.NameBase, op.NameFrom, op.NameAt = member.Value.Text, source, b.doc.MemberSpan(member)
	}
	if b.profile.SlugInNameLimit == Ignores {
		op.Name = strings.Trim(sanitize(b.listener.Slug)+"_"+sanitize(op.NameBase), "_")
	} else {
		op.Name = toolName(*b.profile, b.listener.Slug, op.NameBase)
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
	op.Add(reservedNameRule(op))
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
