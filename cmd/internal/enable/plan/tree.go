package plan

import (
	"bytes"
	"errors"
	"io/fs"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint/overlay"
)

// editedTree has other contents for some files, by their real paths.
type editedTree struct {
	files.Tree
	contents map[string][]byte
}

func (t editedTree) Read(path string) ([]byte, error) {
	if content, isEdited := t.contents[t.Real(path)]; isEdited {
		return content, nil
	}
	return t.Tree.Read(path)
}

// withNewOverlays returns a tree in which the overlays that enable would create or that are blank exist, and have no actions.
// It also returns their names. The workspace was loaded from the given tree.
func withNewOverlays(tree files.Tree, w *workspace.Workspace) (files.Tree, []string) {
	var names []string
	contents := map[string][]byte{}
	for l := range w.Result.Reported() {
		if name := l.Overlay(); name != "" {
			content, err := tree.Read(w.PathOf(name))
			if errors.Is(err, fs.ErrNotExist) || err == nil && len(bytes.TrimSpace(content)) == 0 {
				names, contents[tree.Real(w.PathOf(name))] = append(names, name), overlay.Empty(name)
			}
		}
	}
	return editedTree{tree, contents}, names
}
