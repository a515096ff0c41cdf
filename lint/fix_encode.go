package lint

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"xmcplint/mapper/document"
)

var encodings = []encoding.Encoding{
	unicode.UTF8,
	unicode.UTF8BOM,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// Content returns the new text in the encoding of the original. It fails where decoding
// the original lost something, since bytes outside the edits would then change.
func (r *Rewrite) Content() ([]byte, error) {
	decoded := []byte(document.NewSource("", r.Original).Text)
	for _, e := range encodings {
		if again, err := e.NewEncoder().Bytes(decoded); err == nil && bytes.Equal(again, r.Original) {
			return e.NewEncoder().Bytes([]byte(r.Text))
		}
	}
	return nil, errors.New("the file is not valid Unicode, so writing it would change other bytes")
}
