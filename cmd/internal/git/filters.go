package git

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
)

// unfiltered returns what a checkout of a blob would have, given that it differs from the working file.
// A clean filter can store anything in place of a file, and we run no filter.
func (r *repository) unfiltered(id, workingPath string, stored, working []byte) ([]byte, error) {
	name := files.Relative(r.root, workingPath)
	filters, err := r.filters()
	isEncrypted := strings.HasPrefix(string(stored), "\x00GITCRYPT\x00")
	switch filter := filters[name]; {
	case err != nil:
		return nil, err
	case filter == "" && !isEncrypted:
		return stored, nil
	case r.isCheckoutOf(id, name, workingPath):
		return working, nil
	case filter != "" && !r.hasDriver(filter) && lint.MayBeListener(string(stored)): // git doesn't filter it here either
		return stored, nil
	case !isEncrypted && lint.HasAnnotations(working) && lint.MayBeListener(string(working)) && r.isUnfilteredNow(name):
		return stored, nil // the base reads it as a listener too, so the user can accept the change
	}
	return nil, errors.New("git stores it through a filter, such as git-crypt, so its earlier content is unknown; " +
		useSnapshot + ", or exclude the file in an earlier change if no config lists it")
}

// readFilters returns the filter attribute that each of the commit's files has there, since a change may remove it.
func (r *repository) readFilters() (map[string]string, error) {
	names := make([]string, len(r.files))
	for i, n := range r.files {
		names[i] = n.name
	}
	if r.commit == "" {
		return r.currentFilters(names...)
	}
	rules := map[string][]byte{}
	for _, n := range r.files {
		if path.Base(n.name) == ".gitattributes" && !n.isFolder() {
			rules[n.name] = r.attributes(n)
		}
	}
	return filtersIn(r.askWithRules(rules, names, "check-attr", "filter"))
}

func (r *repository) attributes(n *node) []byte {
	if working := regularFile(n.path); isCheckedOutBlob(n.id, working) {
		return working
	}
	content, err := r.blob(n.id)
	if err != nil { // as in a partial clone
		return []byte("* filter=unknown")
	}
	return content
}

// filtersIn reads the answers of git check-attr. LFS files are recognised by content.
func filtersIn(answers []string, err error) (map[string]string, error) {
	filters := map[string]string{}
	for record := range slices.Chunk(answers, 3) { // the path, the attribute and its value
		if len(record) == 3 && !slices.Contains([]string{"unspecified", "unset", "set", "lfs"}, record[2]) {
			filters[record[0]] = record[2]
		}
	}
	return filters, err
}

// currentFilters goes by the attributes in the working tree.
func (r *repository) currentFilters(names ...string) (map[string]string, error) {
	return filtersIn(ask(r.command("check-attr", "filter"), names))
}

func (r *repository) isUnfilteredNow(name string) bool {
	filters, err := r.currentFilters(name)
	return err == nil && len(filters) == 0
}

// IsLocked reports whether a working file is as a filter has stored it, because this clone lacks the filter.
func (r *Revision) IsLocked(path string) bool {
	n, err := r.find(path)
	if err != nil || n.repository == nil {
		return false
	}
	filters, _ := n.repository.filters() // reading a changed file reports the error
	return filters[n.name] != "" && !n.repository.hasDriver(filters[n.name])
}

func (r *repository) hasDriver(filter string) bool {
	return slices.ContainsFunc([]string{"clean", "smudge", "process"}, func(key string) bool {
		_, err := r.output("config", "--get", "filter."+filter+"."+key)
		return !errors.Is(err, errNo)
	})
}

// isCheckoutOf reports whether the index has a blob for a working file that has not been touched since. It compares
// the recorded time and size itself, because git status runs the filter on a file that is as young as the index.
func (r *repository) isCheckoutOf(id, name, workingPath string) bool {
	info, err := os.Stat(workingPath)
	if err != nil {
		return false
	}
	entry, _ := r.output("--literal-pathspecs", "ls-files", "--stage", "--debug", "--", name)
	modified := info.ModTime()
	return strings.Contains(entry, " "+id+" 0\t") && strings.Contains(entry, fmt.Sprintf(" size: %d\t", info.Size())) &&
		strings.Contains(entry, fmt.Sprintf(" mtime: %d:%d\n", modified.Unix(), modified.Nanosecond()))
}
