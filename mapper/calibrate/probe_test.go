package calibrate

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
)

func TestTheListenersLoadEverywhereAndWarnAgents(t *testing.T) {
	handler := mapper.Handler{Name: `Odd: "name" #1`, WorkflowSpaceID: "0012"}
	for _, l := range Listeners(handler) {
		mapped := mapper.Map(l.Listener).Listeners[0]
		if !mapped.Model.LoadsIn(nswag.AllReleases) || !regexp.MustCompile(`^[a-z]+$`).MatchString(l.Slug) {
			t.Errorf("%s: %v %v %v", l.Slug, mapped.Document.Err, mapped.Model.Faults, mapped.Model.VersionFaults)
		}
		if len(mapped.Operations) != len(mapped.Declared) {
			t.Errorf("%s: only %d of %d operations are opted in", l.Slug, len(mapped.Operations), len(mapped.Declared))
		}
		for _, op := range mapped.Operations {
			if !strings.HasPrefix(op.Description, "Do not call this tool.") || op.Handler != handler {
				t.Errorf("%s has the description %q and the handler %v", op.Origin.Label(), op.Description, op.Handler)
			}
		}
	}
}

func TestTheFirstListenerIsValidOpenAPI(t *testing.T) {
	doc, err := openapi3.NewLoader().LoadFromData(Listeners(mapper.Handler{Name: "H"})[0].Content)
	if err == nil {
		err = doc.Validate(t.Context())
	}
	if err != nil {
		t.Error(err)
	}
}

func TestAQuestionDependsOnlyOnEarlierOnes(t *testing.T) {
	var earlier []string
	for _, q := range Questions() {
		if slices.Contains(earlier, q.Key) {
			t.Errorf("%s is defined twice", q.Key)
		}
		for _, key := range q.after {
			if !slices.Contains(earlier, key) {
				t.Errorf("%s depends on %s", q.Key, key)
			}
		}
		earlier = append(earlier, q.Key)
	}
}
