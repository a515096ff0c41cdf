package optin_test

import (
	"testing"

	"xmcplint/lint/optin"
	"xmcplint/mapper"
)

func TestOnlyAMadeUpDescriptionIsRecognised(t *testing.T) {
	for members, want := range map[string]bool{
		"x-mcp-description: Post tag (POST /api/v1/tag).":                                          true,
		"x-mcp-description: Post tag (POST /api/v1/tag)., x-mcp-name: renamed":                     true,
		"x-mcp-description: Add tag (POST /api/v1/tag)., operationId: addTag, x-mcp-name: renamed": true,
		"x-mcp-description: Post tag 2 (POST /api/v1/tag)., x-mcp-name: post_tag_2":                true,
		"x-mcp-description: Adds a tag for films (POST /api/v1/tag).":                              false,
		"x-mcp-description: Post tag (POST /api/v1/tag). It returns the id.":                       false,
	} {
		content := "openapi: 3.0.3\npaths: {/api/v1/tag: {post: {x-mcp-enabled: true, responses: {}, " + members + "}}}"
		op := mapper.Map(mapper.Listener{File: "a.yaml", Slug: "a", Content: []byte(content)}).Listeners[0].Operations[0]
		if optin.HasMadeUpDescription(op) != want {
			t.Errorf("%s: got %v", members, !want)
		}
	}
}
