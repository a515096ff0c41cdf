// Package repair rewrites parts of an OpenAPI document in a form that the gateway reads,
// so that each JSON call stays valid or invalid as before.
//
// A repair that can't be exact returns an error. Its text is a clause for the finding's help.
package repair

import (
	"errors"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
)

// A repair copies what a $ref refers to, and the next repair may copy that copy. These limits keep
// a small document from becoming huge, and keep the work small when nobody applies the repairs.
const (
	// maxExpandedBytes is for one schema with all its $refs written out.
	maxExpandedBytes = 1 << 20
	// maxCopiesBytes is for one target, if every $ref to it became a copy.
	maxCopiesBytes = 4 << 20
	// maxRoundBytes is for all that one Repairer copies. The next round of fixes goes on from there.
	maxRoundBytes = 4 << 20
	// maxDocumentBytes ends those rounds.
	maxDocumentBytes = 32 << 20
)

// ErrPostponed is the error for a repair that has to wait for the next round of fixes.
var ErrPostponed = errors.New("too much has been copied already")

var (
	errLayout     = errors.New("it has a YAML anchor, a tag or a comment that would be affected")
	errMergeKey   = errors.New("it uses the YAML merge key <<")
	errReferredTo = errors.New("a $ref elsewhere points into it")
	errUnfollowed = errors.New("one of its $refs can't be followed")
	errTooLarge   = errors.New("the result would be recursive or very large")
)

// Repairer works out the repairs of one document. It is not safe for concurrent use.
type Repairer struct {
	doc     *document.Document
	schemas *schema.Reader
	index   document.Index
	sizes   document.Sizes

	copiedBytes int64
	// measured has the sizes of nodes as they are written, and expanded those of schemas with their $refs written out.
	measured map[*document.Node]int64
	expanded map[*schema.Schema]int64
	// merging has the measured nodes with a merge key at any depth.
	merging map[*document.Node]bool
	// withoutNull has the branches that are known to reject null.
	withoutNull map[*schema.Schema]bool
}

// New returns a Repairer. It does no work until it is asked for a repair.
func New(model *nswag.Model) *Repairer {
	return &Repairer{
		doc: model.Document, schemas: schema.NewOpenAPIReader(model),
		withoutNull: map[*schema.Schema]bool{}, merging: map[*document.Node]bool{},
		measured: map[*document.Node]int64{}, expanded: map[*schema.Schema]int64{},
	}
}

// NewWithRefSiblings is like [New], but takes the keywords beside a $ref to count in every version of OpenAPI.
func NewWithRefSiblings(model *nswag.Model) *Repairer {
	r := New(model)
	r.schemas.CountsRefSiblings = true
	return r
}

// spend counts a node that is about to be copied, or says why it can't be.
func (r *Repairer) spend(n *document.Node) error {
	if len(r.doc.Text) > maxDocumentBytes {
		return errTooLarge
	}
	size, known := r.measured[n]
	if !known {
		size = r.sizes.Of(n).Bytes
		r.measured[n] = size
		if size <= maxExpandedBytes && edit.HasMergeKey(n) {
			r.merging[n] = true
		}
	}
	switch {
	case size > maxExpandedBytes, size*int64(r.doc.Referred().Uses[n]) > maxCopiesBytes:
		return errTooLarge
	case r.merging[n]:
		return errMergeKey
	case r.copiedBytes > maxRoundBytes:
		return ErrPostponed
	}
	r.copiedBytes += size
	return nil
}

// written turns the edit package's way of declining into an error.
func written(change *edit.Change) (*edit.Change, error) {
	if change == nil {
		return nil, errLayout
	}
	return change, nil
}

func members(n *document.Node) []document.Member {
	all := make([]document.Member, 0, n.Len())
	for key, value := range n.Members() {
		all = append(all, document.Member{Key: key, Value: value})
	}
	return all
}
