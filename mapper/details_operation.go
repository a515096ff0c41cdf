package mapper

import (
	"fmt"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// Details of the reasons that are about an operation as a whole: its document, method, handler and name.

// RejectedDocument is the first fault that stops NSwag.
type RejectedDocument struct{ Fault *nswag.Fault }

// Describe implements [Details].
func (d RejectedDocument) Describe() (key, cause string) {
	return "", "the gateway can't load its document: " + d.Fault.Message
}

// RejectedBySomeVersions is a fault that stops some releases of NSwag, but not the newest.
type RejectedBySomeVersions struct{ Fault *nswag.VersionFault }

// Describe implements [Details].
func (d RejectedBySomeVersions) Describe() (key, cause string) {
	return d.Fault.Key, d.Fault.Message
}

// OtherMethod is a method that the gateway skips, as it is written.
type OtherMethod struct{ Method string }

// Describe implements [Details].
func (OtherMethod) Describe() (key, cause string) {
	return "", "the gateway takes only " + wording.Choices(supportedMethods)
}

// NoHandlerName has the operation's x-operation-handler, which may be absent.
type NoHandlerName struct{ Handler document.Member }

// Describe implements [Details].
func (d NoHandlerName) Describe() (key, cause string) {
	switch {
	case d.Handler.Key == nil:
		return "", "it has no " + HandlerKey
	case !d.Handler.Value.Is(document.Map):
		return "", HandlerKey + " is " + d.Handler.Value.Kind.String() + ", but it must be a map with a name"
	}
	return "", HandlerKey + " has no name"
}

// HandlerReadAsSchema is the key that makes NSwag read a handler as a schema.
type HandlerReadAsSchema struct{ Key string }

// Describe implements [Details].
func (d HandlerReadAsSchema) Describe() (key, cause string) {
	return d.Key, d.fact() + ", so NSwag reads it as a schema"
}

func (d HandlerReadAsSchema) fact() string { return "the handler has the key " + wording.Quote(d.Key) }

// NonASCIIName is a name with letters or digits outside ASCII.
type NonASCIIName struct{ Name string }

// Describe implements [Details].
func (d NonASCIIName) Describe() (key, cause string) {
	return "non-ascii", "the name " + wording.Quote(d.Name) +
		" has letters or digits outside ASCII, which the gateway may keep or remove"
}

// PunctuationName is a name that sanitizing leaves nothing of.
type PunctuationName struct{ Name string }

// Describe implements [Details].
func (d PunctuationName) Describe() (key, cause string) {
	return "empty", "the name " + wording.Quote(d.Name) + " has no letters or digits"
}

// BuiltInName is the name of one of the gateway's own tools.
type BuiltInName struct{ Name string }

// Describe implements [Details].
func (d BuiltInName) Describe() (key, cause string) {
	return d.Name, wording.Quote(d.Name) + " is the name of a built-in tool"
}

// SharedName is a tool name that another operation has too.
type SharedName struct {
	Name  string
	Rival Origin
	// OtherListener is set where the rival is in another listener, so that the gateway's order is unknown.
	OtherListener bool
	// RivalIsDropped is set where the gateway was seen to give the name to an operation that it then drops.
	RivalIsDropped bool
	When           CollisionTime
}

// CollisionTime says when two equal names collide.
type CollisionTime uint8

// The times of a collision.
const (
	Now CollisionTime = iota
	OnceFixed
	OnceOptedIn
)

// Describe implements [Details].
func (d SharedName) Describe() (key, cause string) {
	name, rival := wording.Quote(d.Name), d.Rival.Label()
	if d.OtherListener {
		rival += fmt.Sprintf(" of %s %s (the gateway may keep either)", d.Rival.Slug, d.Rival.Version)
	}
	if d.RivalIsDropped {
		rival += ", which keeps its name on your gateway although it is dropped"
	}
	switch d.When {
	case OnceFixed:
		return d.Name, "once it is fixed, its name " + name + " will collide with " + rival
	case OnceOptedIn:
		return d.Name, "the name " + name + " would collide with " + rival + ", and the later of the two is dropped"
	default:
		return d.Name, "the name " + name + " is already used by " + rival
	}
}
