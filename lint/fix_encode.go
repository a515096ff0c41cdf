package lint

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"xmcplint/mapper/document"
)

var encodingsWithMark = []encoding.Encoding{
	unicode.UTF8BOM,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// Content returns the new text in the encoding of the original. It fails where decoding
// the original lost something, since bytes outside the edits would then change.
func (r *Rewrite) Content() ([]byte, error) {
	if utf8.Valid(r.Original) && !bytes.HasPrefix(r.Original, []byte("\uFEFF")) {
		return []byte(r.Text), nil
	}
	decoded := []byte(document.NewSource("", r.Original).Text)
	for _, e := range encodingsWithMark {
		if again, err := e.NewEncoder().Bytes(decoded); err == nil && bytes.Equal(again, r.Original) {
			return e.NewEncoder().Bytes([]byte(r.Text))
		}
	}
	return nil, errors.New("the file is not valid Unicode, so writing it would change other bytes")
}
