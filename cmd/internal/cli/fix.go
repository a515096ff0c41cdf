package cli

import (
	"bytes"
	"fmt"
	"path/filepath"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/report"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// writeFixes writes the fixed files, or prints them as a patch. It returns the result for the files as they then are.
func (c *checker) writeFixes(w *workspace.Workspace) (*lint.Result, error) {
	var rewrites []files.Rewrite
	fixed := 0
	for _, rewrite := range w.Result.Rewrites() {
		encoded, err := encode(*rewrite, w.PathOf(rewrite.File))
		if err != nil {
			return w.Result, fmt.Errorf("%w, so nothing was fixed", files.Describe(rewrite.File, err))
		}
		rewrites, fixed = append(rewrites, encoded), fixed+len(rewrite.Fixed)
	}
	if err := c.checkSparseCheckout(rewrites); err != nil {
		return w.Result, err
	}
	count := wording.Count(fixed, "finding") + " in " + wording.Count(len(rewrites), "file")
	if c.dryRun {
		for _, r := range rewrites {
			c.printPatch(r)
		}
		c.note("would fix %s", count)
		return w.Result, nil
	}
	if written, err := files.RewriteAll(rewrites...); err != nil {
		if written > 0 {
			c.note("fixed %d of %s; the report shows them as they were before",
				written, wording.Count(len(rewrites), "file"))
		}
		return w.Result, err
	}
	c.note("fixed %s", count)
	return w.Result.AfterFixes(), nil
}

// encode reads a part or an overlay again, since only its decoded text was kept.
func encode(r lint.Rewrite, path string) (encoded files.Rewrite, err error) {
	if r.Original == nil {
		if r.Original, err = git.Disk().Read(path); err != nil {
			return encoded, err
		}
		if document.NewSource(r.File, r.Original).Text != r.Before {
			return encoded, files.ErrChanged
		}
	}
	content, err := r.Content()
	return files.Rewrite{Name: r.File, Path: path, Before: r.Original, After: content}, err
}

// checkSparseCheckout is needed because fixes are judged only with the listeners on the disk.
func (c *checker) checkSparseCheckout(rewrites []files.Rewrite) error {
	if !c.unsafeFixes || len(rewrites) == 0 {
		return nil
	}
	var names []string
	for _, r := range rewrites {
		names = append(names, filepath.Base(r.Path))
	}
	if path := git.MentionOutsideCheckout(c.folder, names); path != "" {
		return fmt.Errorf("%s is outside the sparse checkout, and may use a file that would change, so nothing was fixed; "+
			"add its folder with git sparse-checkout add", files.Relative(c.folder, path))
	}
	return nil
}

func (a *app) printPatch(r files.Rewrite) {
	name := report.Text(r.Name)
	fmt.Fprint(a.out, report.Patch(udiff.Unified("a/"+name, "b/"+name, patchText(r.Before), patchText(r.After))))
}

// patchText keeps a UTF-8 byte-order mark, which a patch must match. UTF-16 is shown decoded.
func patchText(content []byte) string {
	if utf8.Valid(content) && !bytes.Contains(content, []byte{0}) {
		return string(content)
	}
	return document.NewSource("", content).Text
}
