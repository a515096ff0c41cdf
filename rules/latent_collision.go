package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.LatentCollision),
	Severity: lint.Warning,
	Basis:    lint.Assumed,
	Summary:  "A dropped operation will collide with another once it is fixed.",
	Doc: `
xmcplint assumes that a dropped operation takes no name. Once its other problems are fixed, it does. Then either it or
the other operation is dropped as a duplicate.

## How to fix it

Give one of the two operations another ´x-mcp-name´, before you fix the other problems.`,
	OnProject: collisions(mapper.LatentCollision),
})
