package mapper

import (
	"fmt"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// These are the types of [Reason.Details]. A reason has details only if its help or its fix depends on them.

// RejectedBySomeVersions is a fault that stops some releases of NSwag, but not the newest.
type RejectedBySomeVersions struct{ Fault *nswag.VersionFault }

// OtherMethod is a method that the gateway skips, as it is written.
type OtherMethod struct{ Method string }

// NoHandlerName has the operation's x-operation-handler, which may be absent.
type NoHandlerName struct{ Handler document.Member }

// RepeatedKey is the last of two equal keys.
type RepeatedKey struct {
	Kept, Lost document.Member
	// IsMerged is set where NSwag keeps both values.
	IsMerged bool
}

// RepeatedParameter is listed twice. Differs is set if the ignored one has another schema, or another required.
type RepeatedParameter struct{ Differs bool }

// MisspeltKey is a key that NSwag ignores, and the one that was meant.
type MisspeltKey struct {
	Key   *document.Node
	Meant string
}

// MergeKey is YAML's <<.
type MergeKey struct {
	Map *document.Node
	// IsAmongNames is set if the map's keys are names, as under properties.
	IsAmongNames bool
}

// CommentedRef is a $ref whose unquoted value is a YAML comment.
type CommentedRef struct{ Ref document.Member }

// ParameterWithoutSchema is an argument with neither a schema nor a type.
type ParameterWithoutSchema struct {
	Parameter *Parameter
	// Content is the member that the parameter has in place of a schema, if it has one.
	Content document.Member
}

// ParameterInBodyToo is a parameter with the name of a top-level body property.
type ParameterInBodyToo struct {
	Name string
	In   ParameterIn
}

// ReferencedBody is an operation's requestBody that is a $ref.
type ReferencedBody struct{ RequestBody document.Member }

// SeveralMediaTypes has the entry that is JSON, in a body that has others too.
type SeveralMediaTypes struct{ JSON document.Member }

// InexactMediaType is JSON in another letter case, or with parameters.
type InexactMediaType struct{ JSON document.Member }

// BodyOfOtherType is a body whose schema is not an object.
type BodyOfOtherType struct{ Schema *Schema }

// BodyWithoutProperties is a body with nothing to make arguments from.
type BodyWithoutProperties struct {
	Schema *Schema
	// Alternatives is its oneOf or anyOf, if it has one.
	Alternatives document.Member
}

// UnknownType is a type outside [Types].
type UnknownType struct {
	Name string
	// Written is the scalar with the name, in the type keyword or its list.
	Written *document.Node
}

// Composition is a schema with allOf, oneOf or anyOf.
type Composition struct{ Schema *Schema }

// NoType is a schema without a type.
type NoType struct{ Schema *Schema }

// SeveralTypes is a schema with more than one type besides null.
type SeveralTypes struct{ Schema *Schema }

// NoItems is an array without a schema for its items.
type NoItems struct{ Schema *Schema }

// UnfollowedRef is a $ref that NSwag loads, but whose target the gateway may not get.
type UnfollowedRef struct {
	Ref      document.Member
	Obstacle RefObstacle
}

// RefObstacle is why a $ref may not be followed.
type RefObstacle uint8

// The obstacles.
const (
	RemoteTarget RefObstacle = iota
	// UnvisitedPlace is inside an extension, $defs or a section of the other OpenAPI version.
	UnvisitedPlace
	ParameterBehindTwoRefs
	BodyBehindTwoRefs
	TargetIsNoParameter
	// CopiedPathItem is a path item that is a $ref, with more $refs inside.
	CopiedPathItem
)

// Feature is a part of an operation that we assume to work, unless a profile says otherwise.
type Feature string

// The features. Their values are part of a reason's key.
const (
	CapitalizedOptIn  Feature = "opt-in"
	HeaderParameter   Feature = Feature(InHeader)
	CookieParameter   Feature = Feature(InCookie)
	PathItemParameter Feature = "path-item"
	BodyOnMethod      Feature = "body"
	TypeWithNull      Feature = "null"
	FreeFormObject    Feature = "free-form"
	NonTextEnum       Feature = "enum"
)

// SharedName is a tool name that another operation has too.
type SharedName struct {
	Name   string
	Holder Origin
	// OtherListener is set where the holder is in another listener, so that the gateway's order is unknown.
	OtherListener bool
	// HolderIsDropped is set where the gateway was seen to give the name to an operation that it then drops.
	HolderIsDropped bool
	When            CollisionTime
}

// CollisionTime says when two equal names collide.
type CollisionTime uint8

// The times of a collision.
const (
	Now CollisionTime = iota
	OnceFixed
	OnceOptedIn
)

// Describe returns the reason's [Reason.Key] and [Reason.Cause].
func (d SharedName) Describe() (key, cause string) {
	name, holder := wording.Quote(d.Name), d.Holder.Label()
	if d.OtherListener {
		holder += fmt.Sprintf(" of %s %s (the gateway may keep either)", d.Holder.Slug, d.Holder.Version)
	}
	if d.HolderIsDropped {
		holder += ", which keeps its name on your gateway although it is dropped"
	}
	switch d.When {
	case OnceFixed:
		return d.Name, "once it is fixed, its name " + name + " will collide with " + holder
	case OnceOptedIn:
		return d.Name, "the name " + name + " would collide with " + holder + ", and the later of the two is dropped"
	default:
		return d.Name, "the name " + name + " is already used by " + holder
	}
}
