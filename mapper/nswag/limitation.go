package nswag

import (
	"xmcplint/mapper/document"
)

// Limitation is something that [Newest] loads and some earlier release rejects.
// It is the [Kind] of its faults, so its values never change.
type Limitation Kind

// The limitations.
const (
	WideCharacter         Limitation = "wide-character"          // beyond U+FFFF, in YAML
	TildeEscape           Limitation = "tilde-escape"            // ~0 or ~1 in a reference
	PercentEscape         Limitation = "percent-escape"          // such as %20 in a reference
	PlusSign              Limitation = "plus-sign"               // in a reference, where it is read as a space
	RequestBodyTarget     Limitation = "request-body-target"     // a reference into components/requestBodies
	DeepJSON              Limitation = "deep-json"               // more than 64 levels
	NullKey               Limitation = "null-key"                // in YAML
	FlowPunctuation       Limitation = "flow-punctuation"        // ? or a leading : in unquoted text inside [ ] or { }
	NullExplode           Limitation = "null-explode"            // a parameter's explode without a value
	EnumDescriptionObject Limitation = "enum-description-object" // a map or list as an entry of x-enumDescriptions
)

// IsAboutReferences reports whether it keeps NSwag from following a reference.
func (l Limitation) IsAboutReferences() bool {
	return l == TildeEscape || l == PercentEscape || l == PlusSign || l == RequestBodyTarget
}

// Releases returns those that have the limitation.
func (l Limitation) Releases() Releases {
	switch l {
	case DeepJSON, NullKey, FlowPunctuation:
		return V13_20
	case WideCharacter, TildeEscape, RequestBodyTarget:
		return Before(V14_2)
	case PercentEscape:
		return Before(V14_3)
	case NullExplode:
		return Before(V14_5)
	case EnumDescriptionObject:
		return V14_5
	case PlusSign:
		return Since(V14_3) &^ Newest
	}
	return 0
}

// VersionFault is a reason why some releases reject a document, although [Newest] is not one of them.
type VersionFault struct {
	Fault
	Limitation Limitation
}

// fault returns the limitation's fault. The problem completes the sentence "NSwag 13.20 …".
// readBy are the releases that read this part of the document at all.
func (l Limitation) fault(readBy Releases, at document.Span, member document.Member, problem, help string) Fault {
	rejectedBy := readBy & l.Releases()
	return Fault{
		Kind: Kind(l), RejectedBy: rejectedBy, At: at, Member: member,
		Message: "NSwag " + rejectedBy.String() + " " + problem, Help: help,
	}
}

// record sorts faults into [Model.Faults] and [Model.VersionFaults].
func (m *Model) record(faults []Fault) {
	for _, fault := range finish(m.Document, faults) {
		switch {
		case fault.RejectedBy.Overlaps(Newest):
			m.Faults = append(m.Faults, fault)
		case fault.RejectedBy != 0:
			m.VersionFaults = append(m.VersionFaults, VersionFault{fault, Limitation(fault.Kind)})
		}
		m.rejectedBy |= fault.RejectedBy
	}
}

// LoadsIn reports whether we can read the document and predict that each of these releases loads it.
func (m *Model) LoadsIn(releases Releases) bool {
	return m.Document.Err == nil && !m.rejectedBy.Overlaps(releases)
}

// checkOlderTypes finds the values that don't fit the type that a field had in earlier releases.
func (w *walker) checkOlderTypes(at document.Member, f *field) {
	switch f.limitation {
	case NullExplode:
		if at.Value.Kind == document.Null || at.Value.Kind == document.String && at.Value.Text == "" {
			w.faults = append(w.faults, NullExplode.fault(w.readBy, w.spanOf(at), at,
				`needs true or false for "explode"`, "give it a value, or remove it"))
		}
	case EnumDescriptionObject:
		for item := range at.Value.Items() {
			if item.IsContainer() {
				w.faults = append(w.faults, EnumDescriptionObject.fault(w.readBy, w.spanOf(at), at,
					"needs a list of texts for "+f.name, "write each description as text, or remove the extension"))
				return
			}
		}
	default:
	}
}
