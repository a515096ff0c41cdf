package optin_test

import (
	"testing"

	"xmcplint/lint/optin"
	"xmcplint/mapper"
)

func TestANameLeavesOutWhatAGeneratorOrTheSlugRepeats(t *testing.T) {
	const content = `openapi: 3.0.3
paths:
  /api/meal-plans/{item_id}:
    get: {operationId: read_plan_api_meal_plans__item_id__get, x-want: read_plan}
    put: {operationId: update_one_api_meal_plans__item_id__put, x-want: put_meal_plans_by_item_id}
  /api/lists:
    put: {operationId: update_one_api_lists_put, x-want: put_lists}
    get: {operationId: depot_lists_read, x-want: lists_read}
    post: {operationId: addDepot, x-want: add_depot}
    patch: {operationId: depot, x-want: depot}
    delete: {operationId: lists_delete, x-want: lists_delete}
`
	l := mapper.Map(mapper.Listener{File: "a.yaml", Slug: "depot", Content: []byte(content)}).Listeners[0]
	if len(l.Declared) != 7 {
		t.Fatalf("got %d operations", len(l.Declared))
	}
	for _, op := range l.Declared {
		if got, want := optin.NewNamer(l, nil).Free(l.OriginOf(op), op.Node, ""), op.Node.Get("x-want").Text; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
