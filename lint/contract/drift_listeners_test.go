package contract

import (
	"slices"
	"testing"

	"xmcplint/mapper"
)

func TestAListenerThatIsMissingIsReportedOnce(t *testing.T) {
	var tools []*mapper.Tool
	for _, tool := range [][2]string{{"orders", "orders_a"}, {"orders", "orders_b"}, {"stock", "stock_a"}, {"stock", "stock_b"}} {
		tools = append(tools, &mapper.Tool{
			Name: tool[1], Verdict: mapper.Published, Origin: mapper.Origin{Kind: mapper.ListenerOperation, Slug: tool[0]},
		})
	}
	predicted := ListOfServed(tools)
	// The server has another tool of stock, so that listener is there.
	changes := Drift(predicted, []*mapper.Tool{{Name: "stock_c"}}, Scope{})
	var got []string
	for _, change := range changes {
		got = append(got, string(change.Kind)+" "+change.Tool)
	}
	if want := []string{"missing orders_*", "missing stock_a", "missing stock_b", "unexpected stock_c"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if !changes[0].Fails() || !slices.Equal(changes[0].Tools, []string{"orders_a", "orders_b"}) {
		t.Errorf("got %+v", changes[0])
	}
}
