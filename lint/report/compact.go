package report

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// CompactJSON is [JSON] on one line.
func CompactJSON(w Writer, value any) {
	// Our own types always encode, and w keeps its errors.
	_ = json.MarshalWrite(jsonEscaper{w}, value, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	fmt.Fprintln(w)
}
