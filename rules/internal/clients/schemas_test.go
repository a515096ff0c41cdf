package clients

import (
	"fmt"
	"strings"
	"testing"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

func TestLengthsAtTheirLimits(t *testing.T) {
	for _, c := range []struct {
		values, length           int
		isLongEnum, hasLongNames bool
	}{{250, 480, false, false}, {250, 481, false, true}, {300, 50, false, false}, {300, 51, true, false}} {
		values := make([]string, c.values)
		for i := range values {
			values[i] = fmt.Sprintf(`"é%0*d"`, c.length-1, i)
		}
		doc := document.ParseJSON("", []byte(`{"type": "string", "enum": [`+strings.Join(values, ",")+`]}`))
		s := mapper.ReadSchema(doc, doc.Root)
		if longEnum.IsBrokenBy(s) != c.isLongEnum || longNames.IsBrokenBy(s, Sizes{}) != c.hasLongNames {
			t.Errorf("%d values of %d characters are judged wrongly", c.values, c.length)
		}
	}
}
